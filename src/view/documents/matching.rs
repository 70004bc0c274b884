//! The match card: for each requirement, what the resume shows beside what interviews show.

use jiff::civil::Date;
use serde::Serialize;

use super::{OnResume, Readiness, Ready, RequirementView, joined};
use crate::content::Content;
use crate::domain::documents::{Need, Requirement, Resume};
use crate::domain::{ApplicationStep, Filed, Level, Scope, SourceRef, Stage};
use crate::infer::{Conclusions, Demand, Finding, Gate, Job};
use crate::text::count;
use crate::view::evidence::{FindingView, PointView};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct JobsView {
    /// Open ones first, and the most pressing first among those.
    pub jobs: Vec<MatchView>,
    /// For the user's chosen technologies, at `bar`.
    pub profile: Readiness,
    /// That of the user's stage.
    pub bar: Level,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchView {
    #[serde(rename = "ref")]
    pub source: SourceRef,
    pub company: Option<String>,
    pub title: Option<String>,
    pub stage: Option<Stage>,
    pub resume: Option<SourceRef>,
    pub open: bool,
    pub steps: Vec<ApplicationStep>,
    pub next_interview: Option<Date>,
    /// "interview in 12 days", "applied" or "saved".
    pub status: String,
    pub readiness: Readiness,
    /// The musts, then the wishes, then what viva has no questions for. Context is left out.
    pub requirements: Vec<MatchRow>,
    /// The open ones that this job's bar brings out.
    pub findings: Vec<FindingView>,
    /// The points of its requirements that have answers, each against the level asked.
    pub points: Vec<PointView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchRow {
    /// Its level is the one that it is held to, even where the posting gives none.
    #[serde(flatten)]
    pub requirement: RequirementView,
    /// `None` with no resume, and for a requirement that names no technology.
    pub resume: Option<OnResume>,
    pub interviews: Option<Held>,
    /// The level that answers have shown, if they have shown one.
    pub holds: Option<u8>,
    /// What to ask about. `None` where there is no ladder.
    pub practise: Option<Scope>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Held {
    Met,
    Gap,
    NotEnoughEvidence,
}

impl MatchView {
    pub fn new(
        job: &Job,
        resume: Option<&Filed<Resume>>,
        findings: &[Finding],
        content: &Content,
        conclusions: &Conclusions,
    ) -> Self {
        let asked = job.requirements().filter(|(requirement, _)| requirement.need != Need::Context);
        let row = |(requirement, demand)| {
            MatchRow::new(requirement, demand, resume, content, conclusions)
        };
        let mut requirements: Vec<_> = asked.map(row).collect();
        requirements.sort_by_key(|row| (row.interviews.is_none(), row.requirement.need));
        let own =
            findings.iter().filter(|f| f.job.as_ref() == Some(&job.source) && f.state.is_open());
        let answered = |point| {
            let level = job.level_where(|wanted| wanted.covers(point))?;
            Some(PointView::against(point, level, &content.catalog, conclusions))
                .filter(|view| view.answers > 0)
        };
        Self {
            source: job.source.clone(),
            company: job.posting.company.clone(),
            title: job.posting.title.clone(),
            stage: job.posting.stage,
            resume: resume.map(|resume| resume.source.clone()),
            open: job.is_open,
            steps: job.steps.clone(),
            next_interview: job.next_interview,
            status: status(job, conclusions.now().date()),
            readiness: conclusions.readiness(&job.demands),
            requirements,
            points: conclusions.tested().filter_map(answered).collect(),
            findings: own
                .map(|f| FindingView::new(f.clone(), &content.catalog, conclusions))
                .collect(),
        }
    }

    /// "Acme · Backend Engineer".
    pub fn heading(&self) -> String {
        let unnamed = self.company.is_none().then(|| self.source.to_string());
        joined([self.company.clone(), unnamed, self.title.clone()])
    }
}

impl MatchRow {
    fn new(
        requirement: &Requirement,
        demand: Option<&Demand>,
        resume: Option<&Filed<Resume>>,
        content: &Content,
        conclusions: &Conclusions,
    ) -> Self {
        let mut view = RequirementView::new(requirement, &content.catalog);
        let Some(demand) = demand else {
            return Self {
                requirement: view,
                resume: None,
                interviews: None,
                holds: None,
                practise: None,
            };
        };
        view.level = Some(demand.level);
        let on_resume = resume.and_then(|resume| {
            let each = demand.any_of.iter().map(|t| {
                OnResume::new(t, demand.level, requirement, &resume.document, &content.catalog)
            });
            each.min_by_key(|found| found.shown)
        });
        let standing = conclusions.standing(demand);
        let technology = &standing.scope;
        let named = demand.points.iter().filter(|point| technology.includes(point));
        let unsettled =
            named.filter(|point| conclusions.verdict(point, demand.level).gate() != Gate::Met);
        Self {
            requirement: view,
            interviews: Some(match standing.gate {
                Gate::Met => Held::Met,
                Gate::Gap => Held::Gap,
                _ => Held::NotEnoughEvidence,
            }),
            holds: conclusions.level(&standing.scope),
            practise: unsettled
                .chain([technology])
                .chain(&demand.any_of)
                .find(|scope| content.can_ask(scope))
                .cloned(),
            resume: on_resume,
        }
    }
}

impl Held {
    pub fn name(self) -> &'static str {
        ["met", "gap", "not enough evidence"][self as usize]
    }
}

/// "medium · 2 met, 1 gap of 4 · coverage 75%".
pub fn readiness(&Readiness { level, coverage, met, gaps, demands }: &Readiness) -> String {
    let level = if level == Ready::Insufficient { "not enough evidence" } else { level.name() };
    format!(
        "{level} · {met} met, {} of {demands} · coverage {:.0}%",
        count(gaps, "gap"),
        coverage * 100.0
    )
}

fn status(job: &Job, today: Date) -> String {
    let next = job
        .steps
        .iter()
        .find(|step| Some(step.on) == job.next_interview && step.kind.asks_questions());
    let last = job.steps.iter().rfind(|step| step.kind.ends_application() != job.is_open);
    match (next, last) {
        (Some(next), _) => match (next.on - today).get_days() {
            0 => format!("{} today", next.kind.name()),
            days => format!("{} in {}", next.kind.name(), count(days as usize, "day")),
        },
        (None, Some(last)) => last.to_string(),
        (None, None) => "saved".to_owned(),
    }
}
