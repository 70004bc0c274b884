//! Preparing for one job: the list of what to practise, and the study plan.

use std::collections::BTreeSet;

use super::{Coach, Knowledge};
use crate::domain::{
    FindingId, Imported, ImportedPart, Note, Record, Setting, SourceRef, days_after, typed_day,
};
use crate::error::{Error, Result};
use crate::infer::is_same_company;
use crate::plan::{Goal, Work};
use crate::view::document::Document;
use crate::view::prep::{PrepItem, PrepKind, PrepView};
use crate::view::study::PlanView;

/// How far a plan looks when no interview has a date.
const USUAL_PLAN_DAYS: i64 = 14;
const LONGEST_PLAN_DAYS: i64 = 366;

/// What is left out is taken from the most pressing job and the settings.
#[derive(Clone, Debug, Default)]
pub struct PlanRequest {
    pub job: Option<String>,
    pub until: Option<String>,
    pub minutes: Option<u32>,
}

impl Coach {
    pub fn prep(&self, job: Option<&str>) -> Result<PrepView> {
        let knowledge = self.preparing_for(job)?;
        let goal = knowledge.background.goals.first();
        let real = self.real_interviews(goal, &knowledge)?;
        Ok(PrepView::new(goal, &real, &self.planner(&knowledge), &knowledge.evidence))
    }

    pub fn last_hour(&self, job: Option<&str>) -> Result<Document> {
        let knowledge = self.preparing_for(job)?;
        Ok(self.prep(job)?.brief(knowledge.background.goals.first(), &self.planner(&knowledge)))
    }

    pub fn tick(&self, item: &PrepItem) -> Result<()> {
        let note = match item.kind {
            PrepKind::Finding => Note::Ticked(FindingId(item.id.clone())),
            PrepKind::Retest | PrepKind::Asked => Note::Prepared(item.id.clone()),
        };
        self.note(note).map(drop)
    }

    pub fn plan(&self, request: &PlanRequest) -> Result<PlanView> {
        let knowledge = self.preparing_for(request.job.as_deref())?;
        let (goal, planner) = (knowledge.background.goals.first(), self.planner(&knowledge));
        let today = planner.today();
        // The day of the interview itself is left free, unless it is today.
        let eve = goal
            .and_then(|goal| goal.date)
            .filter(|date| *date >= today)
            .and_then(|date| date.yesterday().ok());
        let usual = days_after(today, USUAL_PLAN_DAYS - 1);
        let typed = request.until.as_deref().map(|typed| typed_day(typed, today)).transpose()?;
        let until = typed.or(eve.map(|eve| eve.max(today))).unwrap_or(usual);
        if !(0..=LONGEST_PLAN_DAYS).contains(&planner.days_until(until)) {
            return Err(Error::input(format!(
                "a plan ends between today and a year from now, not on {until}"
            )));
        }
        let minutes = request.minutes.unwrap_or(self.config.minutes());
        if minutes < Work::Read.minutes() {
            return Err(Error::input(format!(
                "a plan needs at least {} minutes a day",
                Work::Read.minutes()
            )));
        }
        let scopes = match goal {
            Some(goal) => {
                // What a real interview has asked matters, whatever the posting calls it.
                let real = knowledge
                    .evidence
                    .observations
                    .iter()
                    .filter(|asked| asked.setting == Setting::Real);
                let asked: BTreeSet<_> = real.flat_map(|asked| &asked.points).collect();
                goal.needs
                    .iter()
                    .map(|need| need.scope.clone())
                    .chain(asked.into_iter().map(Into::into))
                    .collect()
            }
            None => {
                [self.chosen_scopes()?, knowledge.conclusions.tested().map(Into::into).collect()]
                    .concat()
            }
        };
        let title =
            goal.map_or("Study plan".to_owned(), |goal| format!("Study plan for {}", goal.name));
        Ok(PlanView::new(title, &planner.study(&scopes, until, minutes), until, minutes, &planner))
    }

    /// With the goal's company, or with any.
    fn real_interviews(
        &self,
        goal: Option<&Goal>,
        knowledge: &Knowledge,
    ) -> Result<Vec<(SourceRef, Imported)>> {
        let mut real = Vec::new();
        for heading in self.headings()?.iter().filter(|h| h.at <= knowledge.now.timestamp()) {
            let Record::Imported(ImportedPart::Heading { setting: Setting::Real, company }) =
                &heading.record
            else {
                continue;
            };
            if goal.is_none_or(|goal| {
                // A debrief that names no company can only be for the one job there is.
                let is_only_job = knowledge.conclusions.jobs().len() == 1;
                company.as_ref().map_or(is_only_job, |company| is_same_company(company, &goal.name))
            }) {
                let interview = Imported::replay(&self.store()?.fragments(&heading.place.source)?);
                real.extend(interview.map(|interview| (heading.place.source.clone(), interview)));
            }
        }
        Ok(real)
    }

    /// With the job named, or else the most pressing, as its first goal.
    fn preparing_for(&self, typed: Option<&str>) -> Result<Knowledge> {
        let job = self.find_job(typed)?;
        let knowledge = self.knowledge_for(job.as_ref())?;
        match job {
            Some(job) if knowledge.background.goals.iter().all(|goal| goal.source != job) => {
                Err(Error::input(format!("the application to `{job}` has ended"))
                    .with_hint(format!("`viva add step {job} interview --on DATE` reopens it.")))
            }
            _ => Ok(knowledge),
        }
    }
}
