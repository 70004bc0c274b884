//! Jobs: what each posting demands, where its application stands, and how ready the user is.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use serde::Serialize;

use super::{Conclusions, Gate};
use crate::domain::documents::{Need, Posting, Requirement};
use crate::domain::{ApplicationStep, Filed, Level, PointId, Scope, SourceRef, Stage};
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub source: SourceRef,
    pub at: Timestamp,
    pub posting: Posting,
    /// What it asks of the candidate and viva can ask about, in the posting's order.
    pub demands: Vec<Demand>,
    /// By date.
    pub steps: Vec<ApplicationStep>,
    /// Its next test or interview, today included.
    pub next_interview: Option<Date>,
    /// Until it is accepted, rejected or withdrawn.
    pub is_open: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Demand {
    /// Technologies of which one is enough.
    pub any_of: Vec<Scope>,
    /// The points of those that the posting singles out.
    pub points: Vec<Scope>,
    /// As the posting words it, or else the bar of its stage.
    pub level: Level,
    pub must: bool,
}

/// The technology that stands best among those of a demand, and what interviews show of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    pub gate: Gate,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Readiness {
    pub level: Ready,
    /// The share of the demands on which interviews have given a verdict.
    pub coverage: f64,
    pub met: usize,
    pub gaps: usize,
    pub demands: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ready {
    /// Too little is covered to say.
    Insufficient,
    Low,
    Medium,
    High,
}

/// Open jobs first: by their next interview, then the newest. `steps` are in the order noted.
pub(super) fn gather(
    postings: Vec<Filed<Posting>>,
    steps: &[ApplicationStep],
    bar: Level,
    today: Date,
) -> Vec<Job> {
    let job = |Filed { source, at, document: posting }: Filed<Posting>| {
        let mut own = BTreeMap::new();
        own.extend(steps.iter().filter(|s| s.job == source).map(|s| ((s.on, s.kind), s.clone())));
        let ending = own.values().rfind(|step| step.kind.ends_application() && step.on <= today);
        // Only a step that is noted after the ending, and not dated before it, takes it back.
        let is_open = ending.is_none_or(|ending| {
            let since = steps.iter().rev().take_while(|step| *step != ending);
            since
                .filter(|s| s.job == source)
                .any(|s| s.on >= ending.on && s.passed.is_none() && !s.kind.ends_application())
        });
        let steps: Vec<_> = own.into_values().collect();
        let ahead =
            |s: &&ApplicationStep| s.kind.asks_questions() && s.on >= today && s.passed.is_none();
        let next_interview = steps.iter().find(ahead).filter(|_| is_open).map(|step| step.on);
        let bar = posting.stage.map_or(bar, Stage::bar);
        let demands = posting.requirements.iter().filter_map(|r| Demand::new(r, bar)).collect();
        Job { source, at, posting, demands, steps, next_interview, is_open }
    };
    let mut jobs: Vec<_> = postings.into_iter().rev().map(job).collect();
    jobs.sort_by_key(|job| (!job.is_open, job.next_interview.unwrap_or(Date::MAX)));
    jobs
}

impl Job {
    /// The company, or failing that the ref.
    pub fn name(&self) -> &str {
        self.posting.name(&self.source)
    }

    /// The strictest of its demands that apply. A must outranks a wish.
    pub fn level_where(&self, applies: impl Fn(&Scope) -> bool) -> Option<Level> {
        let demands = self.demands.iter().filter(|demand| demand.any_of.iter().any(&applies));
        demands.map(|demand| (demand.must, demand.level)).max().map(|(_, level)| level)
    }

    /// Its requirements, each with its demand if it makes one.
    pub fn requirements(&self) -> impl Iterator<Item = (&Requirement, Option<&Demand>)> {
        let mut demands = self.demands.iter();
        let requirements = self.posting.requirements.iter();
        requirements.map(move |r| (r, Demand::is_made_by(r).then(|| demands.next()).flatten()))
    }
}

impl Demand {
    fn new(requirement: &Requirement, bar: Level) -> Option<Self> {
        Self::is_made_by(requirement).then(|| Self {
            any_of: requirement.any_of.clone(),
            points: requirement.points.iter().map(Scope::from).collect(),
            level: requirement.level.unwrap_or(bar),
            must: requirement.need == Need::Must,
        })
    }

    fn is_made_by(requirement: &Requirement) -> bool {
        requirement.need != Need::Context && !requirement.any_of.is_empty()
    }
}

impl Conclusions {
    /// Open ones first, and the most pressing first among those.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// Makes this job the most pressing, so that it sets the bars.
    pub fn aim_at(&mut self, source: &SourceRef) {
        self.jobs.sort_by_key(|job| !(job.is_open && job.source == *source));
        self.findings.take();
    }

    /// What the most pressing open job that needs the point asks of it, or else the stage's bar.
    /// Every alternative counts, or a point's bar would move with the answers about another.
    pub fn bar_for(&self, point: &PointId) -> Level {
        self.bar_where(|wanted| wanted.covers(point))
    }

    /// The same for a topic or a technology.
    pub fn bar_within(&self, scope: &Scope) -> Level {
        self.bar_where(|wanted| wanted.includes(scope))
    }

    fn bar_where(&self, applies: impl Fn(&Scope) -> bool) -> Level {
        let mut open = self.jobs.iter().filter(|job| job.is_open);
        open.find_map(|job| job.level_where(&applies)).unwrap_or(self.bar)
    }

    pub fn standing(&self, demand: &Demand) -> Alternative {
        let standings = demand.any_of.iter().map(|scope| {
            let named =
                demand.points.iter().filter(|point| point.technology() == scope.technology());
            let gate_of = |point: &Scope| {
                self.point_against(&point.as_str().into(), demand.level).verdict.gate()
            };
            let named: Vec<_> = named.map(gate_of).collect();
            let gate = match self.scope_against(scope, demand.level).gate() {
                // A point that the posting names counts against it on its own.
                _ if named.contains(&Gate::Gap) => Gate::Gap,
                Gate::Met if named.contains(&Gate::Suspected) => Gate::Pending,
                gate => gate,
            };
            Alternative { gate, scope: scope.clone() }
        });
        // "Go or Java" is a gap only when both are.
        let rank = |s: &Alternative| {
            [Gate::Met, Gate::Pending, Gate::Untested]
                .iter()
                .position(|g| *g == s.gate)
                .unwrap_or(3)
        };
        // Of alternatives that stand alike, the user would defend the one on their resume.
        let mentions = self.resumes().last().map_or(&[][..], |resume| &resume.document.mentions);
        let is_own = |standing: &Alternative| {
            mentions.iter().any(|mention| standing.scope.includes(&mention.about))
        };
        standings
            .min_by_key(|standing| (rank(standing), !is_own(standing)))
            .expect("a demand names a technology")
    }

    /// Judged on what must be held. Wishes count only where nothing is a must.
    pub fn readiness(&self, demands: &[Demand]) -> Readiness {
        let has_musts = demands.iter().any(|demand| demand.must);
        let counted = demands.iter().filter(|demand| demand.must == has_musts);
        let gates: Vec<_> = counted.map(|demand| self.standing(demand).gate).collect();
        let count = |gate| gates.iter().filter(|other| **other == gate).count();
        let (met, gaps, rule) = (count(Gate::Met), count(Gate::Gap), self.params.readiness);
        let share = |count: usize| count as f64 / gates.len().max(1) as f64;
        let coverage = share(met + gaps);
        let level = match () {
            () if coverage < rule.coverage => Ready::Insufficient,
            () if gaps >= met => Ready::Low,
            () if gaps == 0 && share(met) >= rule.high => Ready::High,
            () => Ready::Medium,
        };
        Readiness { level, coverage, met, gaps, demands: gates.len() }
    }
}

impl Ready {
    pub fn name(self) -> &'static str {
        ["insufficient", "low", "medium", "high"][self as usize]
    }
}

/// "Acme" is "ACME Inc.".
pub fn is_same_company(a: &str, b: &str) -> bool {
    let (a, b) = (text::words(a), text::words(b));
    !a.is_empty() && !b.is_empty() && (a.starts_with(&b) || b.starts_with(&a))
}
