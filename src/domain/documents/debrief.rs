//! The user's notes or transcript of a real interview, before they confirm what it shows.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::domain::{Level, PointId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Debrief {
    /// Joined by line breaks, they read back to this same debrief.
    pub lines: Vec<String>,
    pub company: Option<String>,
    pub date: Option<Date>,
    /// If not, nobody knows whose words are whose, and it must move nothing.
    pub speakers_told_apart: bool,
    pub turns: Vec<DebriefTurn>,
}

/// One question or one follow-up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DebriefTurn {
    pub line: usize,
    /// Whether it goes deeper into the question before it.
    pub follow_up: bool,
    pub question: String,
    pub answer: String,
    /// What `Point:` says, in lower case: the id of a point or of an experience.
    pub written_id: Option<String>,
    /// A suggestion for the user to confirm.
    pub point: Option<PointId>,
    /// Only where the text gives it.
    pub level: Option<Level>,
    pub result: Option<TurnResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TurnResult {
    Passed,
    Failed,
    DontKnow,
}
