//! A belief about one ability, in levels: a normal distribution.

use std::f64::consts::SQRT_2;

use serde::Serialize;

use crate::domain::Level;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub sd: f64,
}

impl Estimate {
    pub(super) fn new(mean: f64, variance: f64) -> Self {
        Self { mean, sd: variance.sqrt() }
    }

    pub(super) fn variance(self) -> f64 {
        self.sd * self.sd
    }

    /// Holds the true ability with probability 0.8.
    pub fn band(self) -> (f64, f64) {
        let reach = 1.281_551_565_544_6 * self.sd;
        (self.mean - reach, self.mean + reach)
    }

    /// The probability that the ability is at this level or above.
    pub fn reaches(self, level: Level) -> f64 {
        0.5 * libm::erfc((level.threshold() - self.mean) / (self.sd * SQRT_2))
    }

    /// The chance of a good answer at this level.
    pub(super) fn chance(self, level: Level, slope: f64) -> f64 {
        // A logistic curve is within 0.01 of a normal one with this spread.
        let luck = 1.702 / slope;
        Self::new(self.mean, self.variance() + luck * luck).reaches(level)
    }

    /// What is left after some days without an answer.
    pub(super) fn faded(self, prior: Self, days: f64, stability: f64) -> Self {
        let kept = libm::exp(-days / stability);
        let variance = prior.variance() + kept * kept * (self.variance() - prior.variance());
        Self::new(prior.mean + kept * (self.mean - prior.mean), variance)
    }
}
