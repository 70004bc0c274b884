//! Findings and verdicts on whole topics, in words.

use serde::Serialize;

use super::{PointView, StatusView};
use crate::content::Catalog;
use crate::domain::Scope;
use crate::infer::{Conclusions, Condition, Experience, Finding, FindingKind, Gate};
use crate::text::{Facet, Role};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FindingView {
    #[serde(flatten)]
    pub finding: Finding,
    pub summary: String,
    /// The two that disagree, as they were worded, if it is about figures.
    #[serde(skip)]
    pub figures: Option<[String; 2]>,
}

/// The verdict on a topic or a technology.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ScopeView {
    pub id: Scope,
    pub name: String,
    /// `None` until enough of its points have one.
    pub level: Option<u8>,
    pub gate: Gate,
    pub conditions: Vec<Condition>,
    pub next: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GapsView {
    /// The open ones.
    pub findings: Vec<FindingView>,
    /// Misses that await a second day. They are no findings.
    pub suspected: Vec<PointView>,
}

impl FindingView {
    pub fn all(catalog: &Catalog, conclusions: &Conclusions) -> Vec<Self> {
        conclusions
            .findings()
            .into_iter()
            .map(|finding| Self::new(finding, catalog, conclusions))
            .collect()
    }

    pub fn new(finding: Finding, catalog: &Catalog, conclusions: &Conclusions) -> Self {
        let mut experiences = conclusions.experiences().iter();
        let experience = experiences.find(|e| Some(&e.id) == finding.experience.as_ref());
        let clash = experience.and_then(|experience| experience.clash(&finding));
        let figures = clash.map(|pair| pair.map(|reading| reading.worded().to_owned()));
        let mut summary = match experience {
            Some(experience) => of_experience(&finding, experience),
            None => of_skill(&finding, catalog),
        };
        if let Some(job) =
            conclusions.jobs().iter().find(|job| Some(&job.source) == finding.job.as_ref())
        {
            summary = format!("For {}: {summary}", job.name());
        }
        Self { finding, summary, figures }
    }
}

fn of_skill(finding: &Finding, catalog: &Catalog) -> String {
    let name = title(&finding.about, catalog);
    let level = finding.level.map(|level| level.to_string()).unwrap_or_default();
    match finding.kind {
        FindingKind::ReviewDue => format!("{name} was held at {level} and has faded"),
        FindingKind::Overstated => format!("{name} is claimed at {level}; answers show less"),
        FindingKind::Understated => format!("{name} is claimed at {level}; answers show more"),
        _ => format!("{name} fell below {level} on two days"),
    }
}

fn of_experience(finding: &Finding, experience: &Experience) -> String {
    let words = |ground: usize| finding.grounds.get(ground).map_or("", |g| g.words.as_str());
    let (first, second) = (words(0), words(1));
    let claimed = experience.claimed_role().map_or("", |(role, _)| role_name(role));
    let facets: Vec<_> = finding.facets.iter().copied().map(facet_name).collect();
    let says = match finding.kind {
        FindingKind::Overstated => {
            format!("the resume says “{claimed}”, but you described a smaller part: “{second}”")
        }
        FindingKind::Understated => {
            format!("the resume says “{claimed}”, but you described a larger part: “{second}”")
        }
        FindingKind::Inconsistent => format!("“{first}” does not match “{second}”"),
        FindingKind::AccuracyRisk => format!("you said “{first}” and then “{second}”"),
        FindingKind::SupplementFact => format!("worth adding to the resume: “{first}”"),
        _ => format!("not yet told clearly: {}", facets.join(", ")),
    };
    format!("{}: {says}", experience.latest().name.title)
}

pub fn role_name(role: Role) -> &'static str {
    ["contributed", "owned", "led", "built alone"][role as usize]
}

pub fn facet_name(facet: Facet) -> &'static str {
    ["background", "task", "action", "trade-off", "result", "your own part"][facet as usize]
}

impl ScopeView {
    pub fn new(id: &Scope, catalog: &Catalog, conclusions: &Conclusions) -> Self {
        let verdict = conclusions.scope(id, conclusions.bar());
        Self {
            id: id.clone(),
            name: title(id, catalog),
            level: conclusions.level(id),
            gate: verdict.gate(),
            conditions: verdict.conditions().to_vec(),
            next: verdict.next().to_string(),
        }
    }
}

impl GapsView {
    pub fn new(status: StatusView) -> Self {
        let StatusView { points: mut suspected, mut findings, .. } = status;
        findings.retain(|view| view.finding.state.is_open());
        suspected.retain(|point| point.gate == Gate::Suspected);
        Self { findings, suspected }
    }
}

/// "Redis", "Redis › persistence" or "Redis › AOF rewrite".
pub fn title(scope: &Scope, catalog: &Catalog) -> String {
    let id = scope.as_str();
    let (technology, rest) = id.split_once('.').unwrap_or((id, ""));
    match (catalog.technology(technology), catalog.point(id)) {
        (_, Some(point)) => catalog.title(&point.id),
        (Some(technology), _) if rest.is_empty() => technology.name.clone(),
        (Some(technology), _) => format!("{} › {}", technology.name, rest.replace('_', " ")),
        (None, None) => id.to_owned(),
    }
}
