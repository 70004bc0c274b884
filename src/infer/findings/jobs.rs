//! Findings that only a job's higher bar brings out. They sleep once its application has ended.

use std::collections::{BTreeMap, BTreeSet};

use super::{Finding, FindingKind};
use crate::domain::{FindingId, Level, Scope};
use crate::infer::{Conclusions, Gate, Job};

impl Conclusions {
    /// `general` are the findings that belong to no job, which are not repeated.
    pub(super) fn findings_for(&self, job: &Job, general: &[Finding]) -> Vec<Finding> {
        let mut bars = BTreeMap::<Scope, Level>::new();
        for demand in job.demands.iter().filter(|demand| demand.must) {
            // Of "Go or Java", only the better one is held to the bar.
            let tracks = self.tracks_in(&self.standing(demand).scope);
            let answered = tracks.iter().filter(|track| {
                !track.answers.is_empty() && demand.level > self.general_bar(track)
            });
            let ids = answered.flat_map(|track| [Some(track.id.as_str()), track.id.topic()]);
            for id in ids.flatten() {
                let bar = bars.entry(id.into()).or_insert(demand.level);
                *bar = demand.level.max(*bar);
            }
        }
        let known: BTreeSet<_> = (general.iter().filter(|finding| finding.state.is_open()))
            .map(|finding| (finding.kind, &finding.about))
            .collect();

        let mut findings = Vec::new();
        for (scope, bar) in bars {
            let tracks = self.tracks_in(&scope);
            if self.is_scope_disputed(&scope, &tracks) {
                continue;
            }
            let (life, sources) =
                self.life_at(&scope, &tracks, bar, job.at, [Gate::Gap, Gate::Met]);
            let gap =
                self.finding(FindingKind::KnowledgeGap, &scope, bar, life, sources, Some(job));
            let point = tracks.iter().find(|track| track.id.as_str() == scope.as_str());
            findings
                .extend(gap.into_iter().chain(point.and_then(|p| self.review(p, bar, Some(job)))));
        }
        findings.retain(|finding| !known.contains(&(finding.kind, &finding.about)));
        findings
    }
}

/// The goal is part of the id, so that ignoring a finding for one job hides it for no other.
pub(super) fn id(kind: FindingKind, about: &Scope, job: Option<&Job>) -> FindingId {
    let goal = job.map(|job| format!("@{}", job.source)).unwrap_or_default();
    FindingId(format!("{}:{about}{goal}", kind.name()))
}
