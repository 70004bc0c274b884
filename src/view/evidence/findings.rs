//! Findings and verdicts on whole topics, in words.

use serde::Serialize;

use super::{PointView, StatusView};
use crate::content::Catalog;
use crate::domain::{PointId, Scope};
use crate::infer::{Conclusions, Condition, Experience, Finding, FindingKind, Gate, Reading};
use crate::text::{Facet, Role, count};

const ABBREVIATIONS: [&str; 5] = ["APIs", "DOM", "GC", "I/O", "REST"];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FindingView {
    #[serde(flatten)]
    pub finding: Finding,
    pub summary: String,
    /// The two that disagree, as they were worded, if it is about figures.
    #[serde(skip)]
    pub figures: Option<[String; 2]>,
    /// Whether the latest resume still has a figure that the user has ruled wrong.
    pub needs_edit: bool,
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
    /// Those that a ruling resolved, while the resume has yet to follow it.
    pub to_edit: Vec<FindingView>,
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
        let is_settled = finding.kind == FindingKind::Inconsistent && !finding.state.is_open();
        let ruled = experience.zip(clash).filter(|_| is_settled);
        let wrong = ruled.and_then(|(experience, [written, _])| overruled(experience, &written));
        let mut summary = match experience {
            Some(experience) => of_experience(&finding, experience, wrong),
            None => of_skill(&finding, catalog),
        };
        if let Some(job) =
            conclusions.jobs().iter().find(|job| Some(&job.source) == finding.job.as_ref())
        {
            summary = format!("For {}: {summary}", job.name());
        }
        Self { finding, summary, figures, needs_edit: wrong.is_some() }
    }
}

/// The latest resume's figure for this metric, if the user has ruled another one right.
fn overruled<'a>(experience: &'a Experience, metric: &Reading) -> Option<Reading<'a>> {
    let ruling = experience.rulings.iter().rfind(|r| r.figure.measures_same(metric.figure));
    let right = &ruling.filter(|ruling| ruling.is_the_right_one)?.figure;
    let mut readings = experience.readings();
    readings.retain(|r| *r.source == experience.latest().name.resume && r.measures_same(metric));
    readings.first().copied().filter(|_| readings.iter().all(|own| own.distance(right) > 0.0))
}

fn of_skill(finding: &Finding, catalog: &Catalog) -> String {
    let name = title(&finding.about, catalog);
    let level = finding.level.map(|level| level.to_string()).unwrap_or_default();
    match finding.kind {
        FindingKind::ReviewDue => format!("{name} was held at {level} and has faded"),
        FindingKind::Overstated => format!("{name} is claimed at {level}; answers show less"),
        FindingKind::Understated => format!("{name} is claimed at {level}; answers show more"),
        _ => format!("{name} was missed on two days (the bar is {level})"),
    }
}

fn of_experience(finding: &Finding, experience: &Experience, wrong: Option<Reading>) -> String {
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
        FindingKind::Inconsistent => match wrong {
            Some(wrong) => {
                format!("the resume still says “{}”, which you ruled wrong", wrong.worded())
            }
            None => format!("“{first}” does not match “{second}”"),
        },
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
        let verdict = conclusions.scope(id);
        let is_unsettled = |point: &&PointId| {
            id.covers(point)
                && !matches!(conclusions.point(point).verdict.gate(), Gate::Met | Gate::Untested)
        };
        let unsettled = match verdict.gate() {
            Gate::Met => conclusions.tested().filter(is_unsettled).count(),
            _ => 0,
        };
        Self {
            id: id.clone(),
            name: title(id, catalog),
            level: conclusions.level(id),
            gate: verdict.gate(),
            conditions: verdict.conditions().to_vec(),
            next: match unsettled {
                0 => verdict.next().to_string(),
                _ => format!("settle {}: it is met only on average", count(unsettled, "point")),
            },
        }
    }
}

impl GapsView {
    pub fn new(status: StatusView) -> Self {
        let StatusView { points: mut suspected, mut findings, .. } = status;
        let to_edit = findings.iter().filter(|view| view.needs_edit).cloned().collect();
        findings.retain(|view| view.finding.state.is_open());
        suspected.retain(|point| point.gate == Gate::Suspected);
        Self { findings, suspected, to_edit }
    }
}

/// "Redis", "Redis › Persistence" or "Redis › AOF rewrite".
pub fn title(scope: &Scope, catalog: &Catalog) -> String {
    let id = scope.as_str();
    let (technology, rest) = id.split_once('.').unwrap_or((id, ""));
    match (catalog.technology(technology), catalog.point(id)) {
        (_, Some(point)) => catalog.title(&point.id),
        (Some(technology), _) if rest.is_empty() => technology.name.clone(),
        (Some(technology), _) => format!("{} › {}", technology.name, topic_name(rest)),
        (None, None) => id.to_owned(),
    }
}

/// A topic has no name but the last part of its id: "data_types" reads "Data types".
pub fn topic_name(part: &str) -> String {
    let words = part.split('_').map(|word| {
        let is_it = |name: &&str| name.replace('/', "").eq_ignore_ascii_case(word);
        ABBREVIATIONS.into_iter().find(is_it).unwrap_or(word)
    });
    let words = words.collect::<Vec<_>>().join(" ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
