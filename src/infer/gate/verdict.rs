//! What the gate hands out: a verdict, its conditions, and the step that would settle it.

use std::fmt;

use serde::Serialize;

use crate::domain::Level;

/// Only the gate can make one.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub(super) gate: Gate,
    pub(super) conditions: Vec<Condition>,
    pub(super) next: Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Gate {
    /// No direct answer.
    Untested,
    /// Not enough evidence either way.
    Pending,
    /// The latest answer fell below the bar, and that is all that is known.
    Suspected,
    Gap,
    Met,
}

/// One thing that `met` or `gap` needs, in words that fit a side pane.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Condition {
    pub holds: bool,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Answer(Level),
    /// A miss needs a second day, and so does a pass that is self-checked or leaves doubt.
    Confirm(Level, When),
    /// The user has yet to accept or contest the embedded grader's miss.
    Review(Level),
    Study(Level),
    Retest(Level),
    /// Nothing, until a retest falls due.
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Now,
    LaterToday,
    Tomorrow,
}

impl Verdict {
    pub fn gate(&self) -> Gate {
        self.gate
    }

    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    pub fn next(&self) -> Next {
        self.next
    }
}

impl Gate {
    pub fn name(self) -> &'static str {
        match self {
            Self::Untested => "untested",
            Self::Pending => "pending",
            Self::Suspected => "suspected",
            Self::Gap => "gap",
            Self::Met => "met",
        }
    }
}

impl Condition {
    pub(super) fn new(holds: bool, text: impl Into<String>) -> Self {
        Self { holds, text: text.into() }
    }
}

impl Next {
    /// The level to ask.
    pub fn level(self) -> Option<Level> {
        match self {
            Self::Answer(level)
            | Self::Confirm(level, _)
            | Self::Review(level)
            | Self::Study(level)
            | Self::Retest(level) => Some(level),
            Self::Rest => None,
        }
    }
}

impl fmt::Display for Next {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer(level) => write!(f, "answer {level}"),
            Self::Confirm(level, When::Now) => write!(f, "confirm {level}"),
            Self::Confirm(level, When::LaterToday) => write!(f, "confirm {level} later today"),
            Self::Confirm(level, When::Tomorrow) => write!(f, "confirm {level} tomorrow"),
            Self::Review(level) => write!(f, "review the {level} answer"),
            Self::Study(level) => write!(f, "study, then answer {level}"),
            Self::Retest(level) => write!(f, "retest {level}"),
            Self::Rest => f.write_str("nothing for now"),
        }
    }
}
