//! Verdicts on a topic or a technology, which no single point or answer can carry.

use jiff::Timestamp;

use super::case::{Case, are_apart};
use super::{Condition, Gate, Gatekeeper, Next, Verdict, open};
use crate::domain::Level;
use crate::infer::track::Track;
use crate::infer::{Answer, Estimate, Params};

/// The recently answered points of a scope, as of one moment.
pub struct Panel<'a> {
    cases: Vec<Case<'a>>,
    bar: Level,
    params: &'a Params,
}

impl Gatekeeper<'_> {
    pub fn scope(self, tracks: &[&Track], bar: Level, disputed: bool) -> Verdict {
        if tracks.iter().all(|track| track.answers.is_empty()) {
            return open(Gate::Untested, "a direct answer", bar);
        } else if disputed {
            return open(Gate::Pending, "an answer since you objected", bar);
        }
        self.panel(&Panel::new(tracks, self.now.timestamp(), bar, self.params))
    }

    pub fn panel(self, panel: &Panel) -> Verdict {
        let (bar, at_bar) = (panel.bar, panel.at_bar());
        let (gate, next, conditions) = if at_bar < 0.5 {
            let conditions = vec![
                self.confidence(1.0 - at_bar, "below the bar"),
                Condition::new(are_two(panel.low()), "two points missed"),
                self.two_days(panel.fell_twice()),
            ];
            (Gate::Gap, Next::Study(bar), conditions)
        } else {
            let two = Condition::new(are_two(panel.high()), "two points passed at the bar");
            (Gate::Met, Next::Rest, vec![self.confidence(at_bar, "at the bar"), two])
        };
        if conditions.iter().all(|condition| condition.holds) {
            Verdict { gate, conditions, next }
        } else {
            Verdict { gate: Gate::Pending, conditions, next: Next::Answer(bar) }
        }
    }
}

impl<'a> Panel<'a> {
    pub fn new(tracks: &[&'a Track], at: Timestamp, bar: Level, params: &'a Params) -> Self {
        let cases = tracks.iter().filter_map(|track| Case::at(track, at, bar, params));
        Self { cases: cases.collect(), bar, params }
    }

    /// The answers that speak for the low side: each point's own latest.
    pub fn low(&self) -> impl Iterator<Item = &'a Answer> {
        self.cases.iter().filter(|case| case.fell_below()).map(|case| case.latest)
    }

    pub fn high(&self) -> impl Iterator<Item = &'a Answer> {
        let passed = |case: &&Case| case.latest.highest_pass >= Some(case.bar);
        self.cases.iter().filter(passed).filter(|c| c.passes_are_trusted()).map(|case| case.latest)
    }

    /// The probability that the points are, on average, at the bar or above.
    fn at_bar(&self) -> f64 {
        if self.cases.is_empty() {
            return 0.5;
        }
        let (mut sum, mut variance) = (0.0, 0.0);
        for case in &self.cases {
            // A shallow point is held to its own deepest level.
            sum += case.latest.after.mean + f64::from(self.bar.get() - case.bar.get());
            variance += case.latest.after.variance();
        }
        let count = self.cases.len() as f64;
        Estimate::new(sum / count, variance / (count * count)).reaches(self.bar)
    }

    fn fell_twice(&self) -> bool {
        let mut falls = self.cases.iter().filter(|case| case.fell_below()).flat_map(Case::falls);
        let latest = self.low().max_by_key(|answer| answer.at);
        latest.is_some_and(|latest| falls.any(|fall| are_apart(fall, latest, self.params)))
    }
}

/// Whether the points' answers are at least two different ones.
fn are_two<'a>(mut answers: impl Iterator<Item = &'a Answer>) -> bool {
    answers.next().is_some_and(|first| answers.any(|other| other.place != first.place))
}
