//! Everything that the evidence allows viva to say, as questions that other layers can ask.

use std::borrow::Cow;
use std::sync::OnceLock;

use jiff::{Timestamp, ZonedDateTime};

use super::gate::{Case, Gatekeeper};
use super::notes::Notes;
use super::track::{Track, days_between};
use super::{
    Answer, Basis, Estimate, Experience, Finding, Job, Params, Verdict, engine, experiences, jobs,
    resumes,
};
use crate::domain::documents::Resume;
use crate::domain::{Evidence, Filed, Level, Observation, PointId, Scope};

#[derive(Clone, Debug, PartialEq)]
pub struct Conclusions {
    /// Sorted by id.
    pub(super) tracks: Vec<Track>,
    pub(super) notes: Notes,
    pub(super) resumes: Vec<Filed<Resume>>,
    pub(super) experiences: Vec<Experience>,
    pub(super) jobs: Vec<Job>,
    /// Worked out on first use.
    pub(super) findings: OnceLock<Vec<Finding>>,
    pub(super) params: Params,
    pub(super) bar: Level,
    pub(super) now: ZonedDateTime,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PointConclusion {
    /// From answers alone. A claim moves only `chance` and `information`, which choose questions.
    pub mean: f64,
    pub sd: f64,
    /// From 0 to 5. `None` without a recent full question.
    pub level: Option<u8>,
    /// Whether `level` is the user's choice.
    pub pinned: bool,
    /// The bar that was asked for, or the point's deepest level if that is lower.
    pub bar: Level,
    pub verdict: Verdict,
    /// The direct answers that count.
    pub answers: usize,
    /// The probability of being at the bar or above, as of the latest answer.
    pub at_bar: f64,
    pub last_asked: Option<Timestamp>,
}

impl Conclusions {
    pub(super) fn new(tracks: Vec<Track>, notes: Notes, evidence: &Evidence, basis: Basis) -> Self {
        let Basis { params, bar, now, .. } = basis;
        let mut resumes = filed_until(now.timestamp(), &evidence.resumes);
        for Filed { source, document, .. } in &mut resumes {
            resumes::reject(document, |about| notes.rejects(source, about));
        }
        let experiences =
            experiences::gather(&resumes, &evidence.tellings, &notes, params, now.timestamp());
        let postings = filed_until(now.timestamp(), &evidence.postings);
        let jobs = jobs::gather(postings, &notes.steps, bar, now.date());
        Self {
            tracks,
            notes,
            resumes,
            experiences,
            jobs,
            findings: OnceLock::new(),
            params: params.clone(),
            bar,
            now: now.clone(),
        }
    }

    pub fn now(&self) -> &ZonedDateTime {
        &self.now
    }

    pub fn bar(&self) -> Level {
        self.bar
    }

    pub fn params(&self) -> &Params {
        &self.params
    }

    /// Against the bar that the user's jobs or stage set for it.
    pub fn point(&self, point: &PointId) -> PointConclusion {
        self.point_against(point, self.bar_for(point))
    }

    /// Against another bar, such as a claim's.
    pub fn point_against(&self, point: &PointId, bar: Level) -> PointConclusion {
        let track = self.track(point);
        let (bar, Estimate { mean, sd }) = (bar.min(track.depth), track.shown);
        let case = self.case(&track, bar);
        let disputed = self.is_disputed(&track);
        let pinned = case.and(self.notes.pinned.get(point)).map(|level| level.get());
        let earned = case.is_some_and(|case| case.has_full_question(self.now.timestamp()));
        let level = mean.round().clamp(0.0, f64::from(track.depth.get())) as u8;
        PointConclusion {
            mean,
            sd,
            level: pinned.or((earned && !disputed).then_some(level)),
            pinned: pinned.is_some(),
            bar,
            verdict: self.gatekeeper().point(&track, bar, disputed),
            answers: track.answers.len(),
            at_bar: case.map_or_else(|| track.shown.reaches(bar), |case| case.at_bar()),
            last_asked: track.last_asked,
        }
    }

    /// The verdict on a topic or a technology, against the same bar as its points.
    pub fn scope(&self, scope: &Scope) -> Verdict {
        self.scope_against(scope, self.bar_within(scope))
    }

    /// Against another bar, such as a claim's.
    pub fn scope_against(&self, scope: &Scope, bar: Level) -> Verdict {
        let tracks = self.tracks_in(scope);
        self.gatekeeper().scope(&tracks, bar, self.is_scope_disputed(scope, &tracks))
    }

    /// The points that were ever asked, whether or not the answer counted, by id.
    pub fn tested(&self) -> impl Iterator<Item = &PointId> {
        self.tracks.iter().filter(|track| track.last_asked.is_some()).map(|track| &track.id)
    }

    /// Of passing that level now.
    pub fn chance(&self, point: &PointId, level: Level) -> f64 {
        self.chance_on(point, level, self.now.timestamp())
    }

    /// Of passing that level on a later date, with no practice until then.
    pub fn chance_on(&self, point: &PointId, level: Level, at: Timestamp) -> f64 {
        self.band_from(|track| track.believed, point, at).chance(level, self.params.answers.slope)
    }

    /// The band over time: in the past from the point's own answers, in the future a forecast.
    pub fn estimate_on(&self, point: &PointId, at: Timestamp) -> Estimate {
        self.band_from(|track| track.shown, point, at)
    }

    fn band_from(
        &self,
        present: fn(&Track) -> Estimate,
        point: &PointId,
        at: Timestamp,
    ) -> Estimate {
        let (track, now) = (self.track(point), self.now.timestamp());
        let latest = track.answers_until(at).last();
        let stability = latest.map_or(self.params.stability.first, |answer| answer.stability);
        let (from, since) = match latest {
            _ if at >= now => (present(&track), now),
            Some(answer) => (answer.after, answer.at),
            None => (track.prior, at),
        };
        from.faded(track.prior, days_between(since, at), stability)
    }

    /// The bits that asking this level is expected to give about the point, from 0 to 1.
    pub fn information(&self, point: &PointId, level: Level) -> f64 {
        engine::information(self.track(point).believed, level, &self.params)
    }

    /// When a point that was held at its latest answer needs a retest. It may be in the past.
    pub fn due(&self, point: &PointId) -> Option<Timestamp> {
        let track = self.track(point);
        self.case(&track, self.bar_for(point)).filter(Case::is_held).map(|case| case.due())
    }

    /// The direct answers that count, oldest first, each with the estimate just after it.
    pub fn answers(&self, point: &PointId) -> &[Answer] {
        self.find(point).map_or(&[], |track| &track.answers)
    }

    /// The observation as it was counted, with the results that the user has contested.
    pub fn amended<'a>(&self, observation: &'a Observation) -> Cow<'a, Observation> {
        self.notes.amend(observation)
    }

    pub(super) fn gatekeeper(&self) -> Gatekeeper<'_> {
        Gatekeeper { params: &self.params, now: &self.now }
    }

    pub(super) fn is_disputed(&self, track: &Track) -> bool {
        self.notes.disputes(track.id.as_str(), track.answers.last().map(|answer| answer.at))
    }

    pub(super) fn is_scope_disputed(&self, scope: &Scope, tracks: &[&Track]) -> bool {
        let latest = tracks.iter().filter_map(|track| Some(track.answers.last()?.at)).max();
        self.notes.disputes(scope.as_str(), latest)
    }

    pub(super) fn tracks_in(&self, scope: &Scope) -> Vec<&Track> {
        let first = self.tracks.partition_point(|track| track.id.as_str() < scope.as_str());
        let begins_so = |track: &&Track| track.id.as_str().starts_with(scope.as_str());
        self.tracks[first..].iter().take_while(begins_so).filter(|t| scope.covers(&t.id)).collect()
    }

    fn case<'a>(&'a self, track: &'a Track, bar: Level) -> Option<Case<'a>> {
        Case::new(track, track.answers.len(), bar, &self.params)
    }

    fn find(&self, point: &PointId) -> Option<&Track> {
        let position = self.tracks.binary_search_by(|track| track.id.cmp(point));
        position.ok().map(|position| &self.tracks[position])
    }

    /// A point that neither the catalog nor the log knows is simply untested.
    fn track(&self, point: &PointId) -> Cow<'_, Track> {
        self.find(point).map(Cow::Borrowed).unwrap_or_else(|| {
            let prior = Estimate::new(self.params.prior.mean, self.params.prior.variance);
            Cow::Owned(Track::new(point.clone(), Level::clamped(5), prior))
        })
    }
}

impl PointConclusion {
    /// The level that would settle it, or else its bar.
    pub fn level_to_ask(&self) -> Level {
        self.verdict.next().level().unwrap_or(self.bar)
    }

    /// Holds the true ability with probability 0.8.
    pub fn band(&self) -> (f64, f64) {
        Estimate { mean: self.mean, sd: self.sd }.band()
    }
}

/// Oldest first.
fn filed_until<T: Clone>(now: Timestamp, documents: &[Filed<T>]) -> Vec<Filed<T>> {
    let mut filed: Vec<_> = documents.iter().filter(|filed| filed.at <= now).cloned().collect();
    filed.sort_by(|a, b| (a.at, &a.source).cmp(&(b.at, &b.source)));
    filed
}
