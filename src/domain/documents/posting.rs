//! A job posting: a target, which is never evidence about the user.

use serde::{Deserialize, Serialize};

use crate::domain::{Level, PointId, Scope, SourceRef, Stage};
use crate::text::Quote;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Posting {
    /// Joined by line breaks, they read back to this same posting.
    pub lines: Vec<String>,
    pub company: Option<String>,
    pub title: Option<String>,
    pub stage: Option<Stage>,
    /// The fewest years of experience that it accepts.
    pub years: Option<u8>,
    pub requirements: Vec<Requirement>,
}

impl Posting {
    /// What the user is told that it is called.
    pub fn name<'a>(&'a self, source: &'a SourceRef) -> &'a str {
        self.company.as_deref().unwrap_or(source.as_str())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Requirement {
    pub line: usize,
    /// The clause that asks for it. "Java and SQL" is two requirements with one quote.
    pub quote: Quote,
    pub need: Need,
    /// Technologies of which one is enough. Empty when it names none that the catalog has.
    pub any_of: Vec<Scope>,
    /// The points of those technologies that it singles out.
    pub points: Vec<PointId>,
    pub level: Option<Level>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    Must,
    Nice,
    /// Part of the job, but not asked of the candidate.
    Context,
}
