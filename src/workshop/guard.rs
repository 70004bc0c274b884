//! The fact guard: whatever a draft states needs a ground in the same experience of its source.
//!
//! `passages` finds the source's experience for each part of the draft, and that is its `Ground`.
//! The other modules each hold one kind of statement against it.

mod claims;
mod disputes;
mod ground;
mod headers;
mod names;
mod numbers;
mod passages;
mod quantity;
mod rates;
mod roles;
mod skills;
mod titles;

pub use disputes::{corrections, disputed};
use ground::Text;
use serde::Serialize;

use crate::domain::documents::{Resume, unmarked};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub kind: ProblemKind,
    /// The draft's own words.
    pub text: String,
    pub fault: Fault,
    /// Counted from 1, in the draft as it was read.
    pub line: usize,
    pub why: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    Number,
    Skill,
    Organisation,
    Project,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Figure,
    Dates,
    Skill,
    SkillLevel,
    Organisation,
    /// A higher position or degree.
    Title,
    Project,
    /// A deed that the source tells of another experience.
    Moved,
    /// A deed that the source does not tell at all.
    Deed,
    Role,
    /// An honour, a reach or an outcome that has no figure to check.
    Claim,
    /// A figure of the source itself that the user has given differently elsewhere.
    Disputed,
}

/// A fault, and the words that have it.
type Found = (Fault, String);

/// `year` is the present one, up to which a job that still lasts counts as experience.
pub fn check(draft: &Resume, source: &Resume, year: u16) -> Vec<Problem> {
    let (draft, source) = (Text::new(draft), Text::new(source));
    let mut problems: Vec<Problem> = Vec::new();
    for passage in passages::find(&draft, &source) {
        let ground = &passage.ground;
        let mut found = headers::check(&passage, &draft, &source);
        for line in passage.lines.iter().map(|at| &draft.lines[*at]) {
            let mut faults = numbers::check(line, ground, year);
            faults.extend(skills::check(line, ground));
            if !line.is_header {
                faults.extend(names::check(line, ground, &source));
                faults.extend(roles::check(line, ground));
                if faults.is_empty() {
                    faults.extend(passages::foreign(line, ground, &source));
                }
            }
            // These would mostly repeat a fault that is already found, in other words.
            let is_clean = faults.is_empty() && found.iter().all(|(at, _)| *at != line.at);
            if is_clean && !line.opens_section && !ground.has(line) {
                faults.extend(rates::check(line, ground));
                faults.extend(titles::check(line, ground));
                faults.extend(claims::check(line, ground));
            }
            found.extend(faults.into_iter().map(|fault| (line.at, fault)));
        }
        for (at, (fault, text)) in found {
            let problem = Problem::new(fault, &text, at, &ground.name());
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
    }
    problems.sort_by_key(|problem| problem.line);
    problems
}

impl Problem {
    /// `at` is the line's position, and `ground` names where a ground was looked for.
    fn new(fault: Fault, text: &str, at: usize, ground: &str) -> Self {
        use ProblemKind::*;
        let (kind, why) = match fault {
            Fault::Figure => (Number, format!("no such figure in {ground}")),
            Fault::Dates => (Number, format!("not the dates of {ground}")),
            Fault::Disputed => (Number, format!("differs from {ground}")),
            Fault::Skill => (Skill, format!("not shown in {ground}")),
            Fault::SkillLevel => (Skill, format!("a higher level than in {ground}")),
            Fault::Organisation => (Organisation, format!("not named in {ground}")),
            Fault::Title => (Organisation, format!("a higher title than in {ground}")),
            Fault::Project => (Project, format!("not named in {ground}")),
            Fault::Moved => (Project, format!("told of another experience than {ground}")),
            Fault::Deed | Fault::Claim => (Project, format!("nothing like it in {ground}")),
            Fault::Role => (Project, format!("a stronger role than in {ground}")),
        };
        Self { kind, text: unmarked(text).trim().to_owned(), fault, line: at + 1, why }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "“{}”: {}", self.text, self.why)
    }
}
