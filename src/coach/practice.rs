//! The daily loop: what is due, lessons, the preparation list and the study plan.

use jiff::civil::Date;

use super::{Coach, Knowledge, Request};
use crate::domain::{
    FindingId, Imported, ImportedPart, Note, PointId, Record, Setting, SourceRef, Transcript,
};
use crate::error::{Error, Result};
use crate::plan::{Goal, Work};
use crate::text;
use crate::view::document::Document;
use crate::view::lesson::{self, Card};
use crate::view::prep::{PrepItem, PrepKind, PrepView};
use crate::view::skills::SkillsView;
use crate::view::study::PlanView;
use crate::view::today::{DueView, TodayView, deadlines};

/// How far a plan looks when no interview has a date.
const USUAL_PLAN_DAYS: i64 = 14;
const LONGEST_PLAN_DAYS: i64 = 366;

/// What is left out is taken from the most pressing job and the settings.
#[derive(Clone, Debug, Default)]
pub struct PlanRequest {
    pub job: Option<String>,
    pub until: Option<Date>,
    pub minutes: Option<u32>,
}

impl Request {
    pub fn drill<T: ToString>(topics: &[T]) -> Self {
        Self {
            format: Some("drill".into()),
            topics: topics.iter().map(T::to_string).collect(),
            ..Self::default()
        }
    }
}

impl Coach {
    pub fn today(&self) -> Result<TodayView> {
        let knowledge = self.knowledge()?;
        Ok(TodayView::new(&self.planner(&knowledge), &knowledge.evidence, self.config.minutes()))
    }

    /// The next real interview, in words.
    pub fn deadline(&self) -> Result<Option<String>> {
        Ok(deadlines(&self.planner(&self.knowledge()?)).into_iter().next())
    }

    pub fn due(&self, all: bool) -> Result<DueView> {
        Ok(DueView::new(&self.planner(&self.knowledge()?), (!all).then_some(self.config.minutes())))
    }

    pub fn skills(&self) -> Result<SkillsView> {
        Ok(SkillsView::new(&self.chosen_scopes()?, &self.planner(&self.knowledge()?)))
    }

    /// Teaches the rung that the user last missed, or else the one at their bar. It is logged as
    /// shown, so that repeating it today is no evidence.
    pub fn learn(&self, typed: &str) -> Result<Document> {
        let (point, knowledge) = (&self.content.catalog.find_point(typed)?.id, self.knowledge()?);
        let ladder =
            self.content.ladders.get(point).ok_or_else(|| super::bank::no_ladder(&point.into()))?;
        let latest = knowledge.conclusions.answers(point).last();
        let bar = self.planner(&knowledge).conclusion(point).bar;
        let rung = ladder.nearest(latest.and_then(|answer| answer.lowest_miss).unwrap_or(bar));

        let fragments =
            latest.map(|answer| self.store()?.fragments(&answer.place.source)).transpose()?;
        let transcript = Transcript::replay(&fragments.unwrap_or_default());
        let turns = transcript
            .iter()
            .flat_map(|t| t.questions())
            .find(|turns| Some(turns[0].step) == latest.map(|a| a.place.index));
        let missed = turns
            .into_iter()
            .flatten()
            .find(|turn| turn.layer().is_some_and(|l| !l.passed && l.level == rung.level));
        self.note(Note::Studied { point: point.clone(), level: rung.level })?;
        Ok(lesson::lesson(&self.content.catalog.title(point), rung, &ladder.read, missed))
    }

    pub fn missed_rungs(&self) -> Result<Vec<Card>> {
        let knowledge = self.knowledge()?;
        Ok(lesson::missed_rungs(&self.content, &knowledge.evidence, &knowledge.conclusions))
    }

    pub fn prep(&self, job: Option<&str>) -> Result<PrepView> {
        let knowledge = self.knowledge()?;
        let goal = find_goal(job, &knowledge)?;
        let real = self.real_interviews(goal, &knowledge)?;
        Ok(PrepView::new(goal, &real, &self.planner(&knowledge), &knowledge.evidence))
    }

    pub fn last_hour(&self, job: Option<&str>) -> Result<Document> {
        let knowledge = self.knowledge()?;
        Ok(self.prep(job)?.brief(find_goal(job, &knowledge)?, &self.planner(&knowledge)))
    }

    pub fn tick(&self, item: &PrepItem) -> Result<()> {
        let note = match item.kind {
            PrepKind::Finding => Note::Ticked(FindingId(item.id.clone())),
            PrepKind::Retest | PrepKind::Asked => Note::Prepared(item.id.clone()),
        };
        self.note(note).map(drop)
    }

    pub fn plan(&self, request: &PlanRequest) -> Result<PlanView> {
        let knowledge = self.knowledge()?;
        let goal = find_goal(request.job.as_deref(), &knowledge)?;
        let aimed = knowledge.clone().aimed_at(goal.map(|goal| &goal.source));
        let planner = self.planner(&aimed);
        let today = planner.today();
        // The day of the interview itself is left free, unless it is today.
        let eve = goal
            .and_then(|goal| goal.date)
            .filter(|date| *date >= today)
            .and_then(|date| date.yesterday().ok());
        let usual = today.saturating_add(jiff::Span::new().days(USUAL_PLAN_DAYS - 1));
        let until = request.until.or(eve.map(|eve| eve.max(today))).unwrap_or(usual);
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
            Some(goal) => goal.needs.iter().map(|need| need.scope.clone()).collect(),
            None => {
                [self.chosen_scopes()?, knowledge.conclusions.tested().map(Into::into).collect()]
                    .concat()
            }
        };
        let title =
            goal.map_or("Study plan".to_owned(), |goal| format!("Study plan for {}", goal.name));
        Ok(PlanView::new(title, &planner.study(&scopes, until, minutes), until, minutes, &planner))
    }

    /// Remembers the technologies of a question that the user liked.
    pub fn star(&self, point: &PointId, question: &str) -> Result<()> {
        let mentions = crate::import::Vocabulary::new(&self.content.catalog).technologies(question);
        let named = mentions.iter().filter(|term| !term.negated).map(|term| term.id.technology());
        let technologies: std::collections::BTreeSet<_> =
            named.chain([point.technology()]).map(str::to_owned).collect();
        self.note(Note::Starred {
            point: point.clone(),
            technologies: technologies.into_iter().collect(),
        })
        .map(drop)
    }

    /// Removes the bonus that stars and postings have given a technology.
    pub fn unlike(&self, typed: &str) -> Result<SourceRef> {
        self.note(Note::Unliked(self.content.catalog.find_scope(typed)?.technology().to_owned()))
    }

    /// "Don't ask me about this", by any id, name or alias. Forgetting the returned ref takes it back.
    pub fn avoid(&self, typed: &str) -> Result<SourceRef> {
        self.note(Note::Avoided(self.content.catalog.find_scope(typed)?))
    }

    /// With the goal's company, or with any.
    fn real_interviews(
        &self,
        goal: Option<&Goal>,
        knowledge: &Knowledge,
    ) -> Result<Vec<(SourceRef, Imported)>> {
        let mut real = Vec::new();
        for heading in
            self.store()?.headings()?.into_iter().filter(|h| h.at <= knowledge.now.timestamp())
        {
            let Record::Imported(ImportedPart::Heading { setting: Setting::Real, company }) =
                &heading.record
            else {
                continue;
            };
            if goal.is_none_or(|goal| {
                company.as_ref().is_some_and(|company| is_same_company(company, &goal.name))
            }) {
                let interview = Imported::replay(&self.store()?.fragments(&heading.place.source)?);
                real.extend(interview.map(|interview| (heading.place.source, interview)));
            }
        }
        Ok(real)
    }
}

/// The job named, or else the most pressing.
fn find_goal<'a>(typed: Option<&str>, knowledge: &'a Knowledge) -> Result<Option<&'a Goal>> {
    let goals = &knowledge.background.goals;
    let Some(typed) = typed.map(str::trim) else { return Ok(goals.first()) };
    let found = goals.iter().find(|goal| goal.source.as_str() == typed);
    found
        .or_else(|| goals.iter().find(|goal| is_same_company(&goal.name, typed)))
        .map(Some)
        .ok_or_else(|| {
            Error::input(format!("there is no open job `{typed}`"))
                .with_hint("`viva sources` lists the postings; `viva add job FILE` adds one.")
        })
}

/// "Acme" is "ACME Inc.".
fn is_same_company(a: &str, b: &str) -> bool {
    let (a, b) = (text::words(a), text::words(b));
    !a.is_empty() && !b.is_empty() && (a.starts_with(&b) || b.starts_with(&a))
}
