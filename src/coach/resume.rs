//! The resume beside its evidence, and the defense outline.

use std::collections::BTreeSet;

use super::{Coach, Knowledge};
use crate::domain::Transcript;
use crate::error::{Error, Result};
use crate::plan::{Defences, WorkLine};
use crate::view::panes::{OutlineView, outline};
use crate::view::resume::{self, LineView, ResumeReview};

/// How many of the latest deep-dives are read for how each line stood up.
const DEEP_DIVES: usize = 100;

impl Coach {
    /// For a job by its ref or company, or else for the most pressing one.
    pub fn outline(&self, job: Option<&str>) -> Result<OutlineView> {
        let job = self.find_job(job)?;
        let knowledge = &self.knowledge_for(job.as_ref())?;
        let scopes = self.usual_scopes(job.as_ref())?;
        Ok(OutlineView {
            outline: outline(&scopes, &self.defences(knowledge)?, &self.planner(knowledge)),
        })
    }

    pub fn resume_review(&self) -> Result<ResumeReview> {
        let knowledge = &self.knowledge()?;
        Ok(ResumeReview::new(
            &self.chosen_scopes()?,
            &self.defences(knowledge)?,
            &self.planner(knowledge),
        ))
    }

    /// The lines of that review alone.
    pub(super) fn reviewed_lines(&self) -> Result<Vec<LineView>> {
        let knowledge = &self.knowledge()?;
        let Some(newest) = knowledge.conclusions.resumes().last() else { return Ok(Vec::new()) };
        Ok(resume::lines(newest, &self.defences(knowledge)?, &self.planner(knowledge)))
    }

    pub(super) fn defences(&self, knowledge: &Knowledge) -> Result<Defences> {
        let experiences = knowledge.conclusions.experiences().iter();
        let mut tellings: Vec<_> =
            experiences.flat_map(|experience| &experience.tellings).collect();
        tellings.sort_by_key(|telling| (telling.at, &telling.place));
        let mut seen = BTreeSet::new();
        let latest = tellings
            .iter()
            .rev()
            .map(|telling| &telling.place.source)
            .filter(|source| seen.insert(*source));
        let mut interviews = Vec::new();
        for source in latest.take(DEEP_DIVES) {
            let mut fragments = self.store()?.fragments(source)?;
            fragments.retain(|fragment| fragment.at <= knowledge.now.timestamp());
            interviews.extend(Transcript::replay(fragments));
        }
        Ok(Defences::new(interviews.into_iter().rev()))
    }

    /// The lines of the newest resume that a deep-dive should take, the most useful first.
    pub(super) fn lines_to_defend(&self, knowledge: &Knowledge) -> Result<Vec<WorkLine>> {
        let Some(resume) = knowledge.conclusions.resumes().last() else { return Ok(Vec::new()) };
        let planner = self.planner(knowledge);
        let mut lines = planner.work_lines(resume, &self.defences(knowledge)?);
        lines.sort_by_key(|line| {
            let is_fresh =
                line.defence.as_ref().is_some_and(|d| planner.day_of(d.at) == planner.today());
            (is_fresh, line.is_held())
        });
        Ok(lines)
    }

    /// A line as `viva outline` names it: `resume:12`.
    pub(super) fn find_line(&self, typed: &str, knowledge: &Knowledge) -> Result<WorkLine> {
        let (planner, defences) = (self.planner(knowledge), self.defences(knowledge)?);
        let resumes = knowledge.conclusions.resumes().iter();
        let mut lines = resumes.flat_map(|resume| planner.work_lines(resume, &defences));
        lines.find(|line| line.topic == typed.trim()).ok_or_else(|| {
            Error::input(format!("`{typed}` is no line of a resume that tells of work"))
                .with_hint("`viva outline` names the lines that are worth a deep-dive.")
        })
    }
}
