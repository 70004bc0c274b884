//! Lists jobs, matches one against the evidence, and notes the steps of an application.

use super::{find_resume, unknown};
use crate::coach::Coach;
use crate::domain::{ApplicationStep, Note, SourceRef, StepKind, typed_day};
use crate::error::{Error, Result};
use crate::infer::{Conclusions, Demand, Job, is_same_company};
use crate::view::documents::{JobsView, MatchView};

impl Coach {
    pub fn jobs(&self) -> Result<JobsView> {
        let conclusions = &self.knowledge()?.conclusions;
        let demand = |scope| Demand {
            any_of: vec![scope],
            points: Vec::new(),
            level: conclusions.bar(),
            must: true,
        };
        let chosen: Vec<_> = self.chosen_scopes()?.into_iter().map(demand).collect();
        let (resume, findings) = (conclusions.resumes().last(), conclusions.findings());
        let card = |job| MatchView::new(job, resume, &findings, &self.content, conclusions);
        let jobs = conclusions.jobs().iter().map(card).collect();
        Ok(JobsView { jobs, profile: conclusions.readiness(&chosen), bar: conclusions.bar() })
    }

    /// Without names, the most pressing job against the newest resume.
    pub fn match_card(&self, job: Option<&str>, resume: Option<&str>) -> Result<MatchView> {
        let conclusions = &self.knowledge()?.conclusions;
        let resume = match resume {
            None => conclusions.resumes().last(),
            named => Some(find_resume(conclusions.resumes(), named)?),
        };
        let job = find(conclusions, job)?;
        Ok(MatchView::new(job, resume, &conclusions.findings(), &self.content, conclusions))
    }

    /// Returns the step's own ref. Forgetting that takes it back.
    pub fn add_step(
        &self,
        job: &str,
        kind: StepKind,
        on: Option<&str>,
        passed: Option<bool>,
    ) -> Result<(SourceRef, ApplicationStep)> {
        let conclusions = &self.knowledge()?.conclusions;
        let (job, today) = (find(conclusions, Some(job))?.source.clone(), conclusions.now().date());
        let on = on.map_or(Ok(today), |typed| typed_day(typed, today))?;
        if passed.is_some() && !kind.asks_questions() {
            return Err(Error::usage("only a test or an interview is passed or failed"));
        } else if on > today && (passed.is_some() || kind.ends_application()) {
            return Err(Error::input(format!(
                "{on} is in the future, so its outcome is not known"
            )));
        }
        let step = ApplicationStep { job, kind, on, passed };
        Ok((self.note(Note::Step(step.clone()))?, step))
    }
}

pub(super) fn find<'a>(conclusions: &'a Conclusions, typed: Option<&str>) -> Result<&'a Job> {
    let (jobs, typed) = (conclusions.jobs(), typed.map(str::trim));
    let by_ref = jobs.iter().find(|job| typed.is_none_or(|typed| job.source.as_str() == typed));
    let by_company = || {
        let typed = typed?;
        let named = jobs.iter().filter(|job| is_same_company(job.name(), typed));
        let rank = |job: &&Job| (job.is_open, job.name().eq_ignore_ascii_case(typed));
        let best = named.clone().max_by_key(rank)?;
        (named.filter(|job| rank(job) == rank(&best)).count() == 1).then_some(best)
    };
    by_ref.or_else(by_company).ok_or_else(|| {
        unknown("job", typed, jobs.iter().map(|job| job.source.as_str()))
            .with_hint("`viva jobs` lists them, and `viva add job FILE` adds one.")
    })
}
