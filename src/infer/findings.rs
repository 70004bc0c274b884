//! Findings: verdicts that ask something of the user, each with its life so far.

mod experiences;
mod jobs;
mod life;

use std::collections::BTreeSet;

use jiff::Timestamp;
use life::Life;
use serde::Serialize;

use super::gate::{Case, Panel};
use super::track::{Track, days_between};
use super::{Answer, Conclusions, Gate, Job};
use crate::domain::{ExperienceId, FindingId, Level, Scope, SkillClaim, SourceRef};
use crate::text::Facet;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub id: FindingId,
    pub kind: FindingKind,
    /// The id of a point, topic or technology, or that of the experience.
    pub about: Scope,
    pub experience: Option<ExperienceId>,
    /// Its goal, if only that job's bar brings it out.
    pub job: Option<SourceRef>,
    pub state: FindingState,
    /// The bar that was missed or is to be retested, or the level that was claimed.
    pub level: Option<Level>,
    /// When it last appeared, or was resolved.
    pub since: Timestamp,
    pub sources: BTreeSet<SourceRef>,
    /// The resume's line and the spoken words that it rests on, in that order.
    pub grounds: Vec<Ground>,
    /// Those that were told unclearly.
    pub facets: Vec<Facet>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ground {
    pub source: SourceRef,
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    KnowledgeGap,
    Overstated,
    ReviewDue,
    Understated,
    Inconsistent,
    AccuracyRisk,
    UnclearTelling,
    SupplementFact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingState {
    Appeared,
    Disclosed,
    Practicing,
    Resolved,
    Relapsed,
    /// Its answers are too old to say anything, or its application has ended.
    Dormant,
}

impl Conclusions {
    /// The only way to findings, so what the user has ignored or marked wrong shows nowhere.
    /// Open ones come first, by kind and id.
    pub fn findings(&self) -> Vec<Finding> {
        self.findings.get_or_init(|| self.find_all()).clone()
    }

    fn find_all(&self) -> Vec<Finding> {
        let tracks = self.tracks.iter().filter(|track| !self.is_disputed(track));
        let of_points = tracks.flat_map(|track| {
            let bar = self.general_bar(track);
            [self.gap(track, bar), self.review(track, bar, None)]
        });
        let of_claims = self.notes.claims.values().flat_map(|claim| {
            [FindingKind::Overstated, FindingKind::Understated].map(|k| self.misstated(claim, k))
        });
        let mut findings: Vec<_> = of_points.chain(of_claims).flatten().collect();
        let for_jobs: Vec<_> =
            self.jobs.iter().flat_map(|job| self.findings_for(job, &findings)).collect();
        findings.extend(for_jobs);
        findings
            .extend(self.experiences.iter().flat_map(|experience| self.findings_of(experience)));
        findings.retain(|finding| !self.notes.ignored.contains_key(&finding.id));
        findings.sort_by_key(|finding| (!finding.state.is_open(), finding.kind));
        findings
    }

    /// Whether the user has ignored a gap here, so that no verdict may bring it back.
    pub fn ignores_gap_in(&self, scope: &Scope) -> bool {
        let mut gaps = self.notes.ignored.keys().map(|id| id.0.as_str());
        gaps.any(|id| {
            id.starts_with(FindingKind::KnowledgeGap.name())
                && scope.includes(&FindingId::subject(id).into())
        })
    }

    /// The stage's bar, unless a job lowers it. What a higher one brings out belongs to that job.
    fn general_bar(&self, track: &Track) -> Level {
        self.bar.min(self.bar_for(&track.id))
    }

    /// Appears with `gap`, and is resolved by `met` and nothing less.
    fn gap(&self, track: &Track, bar: Level) -> Option<Finding> {
        let (mut life, mut last_gap, mut resolving) = (Life::default(), None, None);
        for case in self.cases(track, bar) {
            if case.is_gap() {
                life.appear(case.latest.at);
                (last_gap, resolving) = (Some(case), None);
            } else if life.is_open() && case.is_held() {
                life.resolve(case.latest.at);
                resolving = Some(case.latest);
            }
        }
        let gap = last_gap?;
        let grounds = sources(gap.falls().chain(resolving));
        self.finding(
            FindingKind::KnowledgeGap,
            &Scope::from(&track.id),
            gap.bar,
            life,
            grounds,
            None,
        )
    }

    /// The latest time that a held point faded. Any answer after that is the retest.
    fn review(&self, track: &Track, bar: Level, job: Option<&Job>) -> Option<Finding> {
        let mut retest: Option<&Answer> = None;
        for case in self.cases(track, bar).rev() {
            let until = retest.map_or(self.now.timestamp(), |answer| answer.at);
            if case.has_faded(days_between(case.latest.at, until)) && case.is_held() {
                let mut life = Life::default();
                life.appear(case.due());
                retest.inspect(|answer| life.resolve(answer.at));
                let grounds = sources(retest.into_iter().chain([case.latest]));
                let about = Scope::from(&track.id);
                return self.finding(FindingKind::ReviewDue, &about, case.bar, life, grounds, job);
            }
            retest = Some(case.latest);
        }
        None
    }

    /// A claim is overstated by a gap at its level, and understated when the next level is met.
    fn misstated(&self, claim: &SkillClaim, kind: FindingKind) -> Option<Finding> {
        let (bar, appears, resolves) = match kind {
            FindingKind::Overstated => (claim.level, Gate::Gap, Gate::Met),
            _ => (Level::try_from(i64::from(claim.level.get()) + 1).ok()?, Gate::Met, Gate::Gap),
        };
        let mut tracks = self.tracks_in(&claim.scope);
        if self.is_scope_disputed(&claim.scope, &tracks) {
            return None;
        }
        tracks.retain(|track| track.depth >= bar);
        let (life, mut sources) =
            self.life_at(&claim.scope, &tracks, bar, claim.at, [appears, resolves]);
        sources.insert(claim.place.source.clone());
        let finding = self.finding(kind, &claim.scope, claim.level, life, sources, None)?;
        Some(Finding { grounds: self.line_of(claim).into_iter().collect(), ..finding })
    }

    /// Follows a scope's gate from a moment on. Returns the sources of what moved it too.
    fn life_at(
        &self,
        scope: &Scope,
        tracks: &[&Track],
        bar: Level,
        from: Timestamp,
        [appears, resolves]: [Gate; 2],
    ) -> (Life, BTreeSet<SourceRef>) {
        let answers = tracks.iter().flat_map(|track| &track.answers);
        let moments: BTreeSet<_> = answers.map(|answer| answer.at.max(from)).collect();

        let (mut life, mut grounds) = (Life::default(), BTreeSet::new());
        for at in moments {
            let (gate, answers) = self.settled(scope, tracks, bar, at);
            if gate == appears {
                life.appear(at);
                grounds = sources(answers);
            } else if gate == resolves && life.is_open() {
                life.resolve(at);
                grounds.extend(sources(answers));
            }
        }
        (life, grounds)
    }

    /// The gate of a point, topic or technology just after an answer, and the answers behind it.
    fn settled<'a>(
        &'a self,
        scope: &Scope,
        tracks: &[&'a Track],
        bar: Level,
        at: Timestamp,
    ) -> (Gate, Vec<&'a Answer>) {
        if let [track] = tracks
            && track.id.as_str() == scope.as_str()
        {
            return match Case::at(track, at, bar, &self.params) {
                Some(case) if case.is_gap() => (Gate::Gap, case.falls().collect()),
                Some(case) if case.is_held() => (Gate::Met, vec![case.latest]),
                _ => (Gate::Pending, Vec::new()),
            };
        }
        let panel = Panel::new(tracks, at, bar, &self.params);
        match self.gatekeeper().panel(&panel).gate() {
            Gate::Gap => (Gate::Gap, panel.low().collect()),
            gate => (gate, panel.high().collect()),
        }
    }

    /// The point as it stood after each of its answers.
    fn cases<'a>(
        &'a self,
        track: &'a Track,
        bar: Level,
    ) -> impl DoubleEndedIterator<Item = Case<'a>> {
        (1..=track.answers.len()).filter_map(move |n| Case::new(track, n, bar, &self.params))
    }

    fn finding(
        &self,
        kind: FindingKind,
        about: &Scope,
        level: Level,
        life: Life,
        sources: BTreeSet<SourceRef>,
        job: Option<&Job>,
    ) -> Option<Finding> {
        let id = jobs::id(kind, about, job);
        let (state, since) = life.state(&id, &self.notes)?;
        // A retest only becomes more due with age.
        let expired = kind != FindingKind::ReviewDue && state.is_open() && self.has_expired(about);
        Some(Finding {
            id,
            kind,
            about: about.clone(),
            experience: None,
            job: job.map(|job| job.source.clone()),
            state: state.dormant_if(expired || job.is_some_and(|job| !job.is_open)),
            level: Some(level),
            since,
            sources,
            grounds: Vec::new(),
            facets: Vec::new(),
        })
    }

    fn has_expired(&self, scope: &Scope) -> bool {
        let age = |answer: &Answer| days_between(answer.at, self.now.timestamp());
        let mut latest = self.tracks_in(scope).into_iter().filter_map(|track| track.answers.last());
        latest.all(|answer| age(answer) > self.params.gate.valid_days)
    }
}

impl FindingKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::KnowledgeGap => "knowledge_gap",
            Self::Overstated => "overstated",
            Self::ReviewDue => "review_due",
            Self::Understated => "understated",
            Self::Inconsistent => "inconsistent",
            Self::AccuracyRisk => "accuracy_risk",
            Self::UnclearTelling => "unclear_telling",
            Self::SupplementFact => "supplement_fact",
        }
    }
}

impl Ground {
    pub(super) fn new(source: &SourceRef, words: &str) -> Self {
        Self { source: source.clone(), words: words.to_owned() }
    }
}

impl FindingState {
    fn dormant_if(self, sleeps: bool) -> Self {
        if sleeps && self.is_open() { Self::Dormant } else { self }
    }

    pub fn is_open(self) -> bool {
        !matches!(self, Self::Resolved | Self::Dormant)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Appeared => "appeared",
            Self::Disclosed => "disclosed",
            Self::Practicing => "practicing",
            Self::Resolved => "resolved",
            Self::Relapsed => "relapsed",
            Self::Dormant => "dormant",
        }
    }
}

fn sources<'a>(answers: impl IntoIterator<Item = &'a Answer>) -> BTreeSet<SourceRef> {
    answers.into_iter().map(|answer| answer.place.source.clone()).collect()
}
