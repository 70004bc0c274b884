//! What the workshop keeps: facts that the user confirmed, and tailored versions of a resume.

use serde::{Deserialize, Serialize};

use super::documents::{Entry, Resume};
use super::{FindingId, Fragment, Record, SourceRef};
use crate::text::Month;

/// A fact is a source of its own. A version is a source that opens with `Heading`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    Fact(Fact),
    Heading {
        resume: SourceRef,
        job: SourceRef,
        unfinished: Vec<String>,
    },
    Line(String),
    Change(Change),
    /// `change` is a position among the changes so far.
    Decided {
        change: usize,
        accepted: bool,
    },
}

/// Something true of one experience that its resume entry leaves out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact {
    /// The title and organisation of the entry.
    pub title: String,
    pub organisation: Option<String>,
    /// When the job began, which finds it again after it is retitled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Month>,
    /// Worded as a line of a resume.
    pub text: String,
    /// The interview in which it was said and the finding that offered it, unless it was typed.
    pub said: Option<(SourceRef, FindingId)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    pub resume: SourceRef,
    pub job: SourceRef,
    /// The resume as it stood.
    pub lines: Vec<String>,
    /// Those that were confirmed when it was made.
    pub facts: Vec<Fact>,
    pub changes: Vec<Change>,
    /// The steps that did not finish, each with its cause.
    pub unfinished: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// A position in the version's `lines`.
    pub line: usize,
    pub edit: Edit,
    pub why: String,
    pub accepted: bool,
    /// While there is any, the change cannot be accepted.
    pub objections: Vec<String>,
    pub suggestions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// Lines lifted to one place keep the order of their changes.
    Lift {
        above: usize,
    },
    Drop,
    /// A new bullet after the line.
    Add(String),
    Reword(String),
}

impl Fact {
    pub fn new(entry: &Entry, text: String) -> Self {
        Self {
            title: entry.title.clone(),
            organisation: entry.organisation.clone(),
            start: entry.dates.and_then(|dates| dates.start),
            text,
            said: None,
        }
    }

    /// The entry that it is about.
    pub fn entry_in<'a>(&self, resume: &'a Resume) -> Option<&'a Entry> {
        let likeness = |entry: &&Entry| {
            let is_job = self.organisation.is_some() && self.start.is_some();
            let start = entry.dates.and_then(|dates| dates.start);
            (self.title == entry.title, is_job && self.start == start)
        };
        let entries = resume.entries.iter().filter(|entry| entry.organisation == self.organisation);
        entries.rev().max_by_key(likeness).filter(|entry| likeness(entry) != (false, false))
    }
}

impl Change {
    pub fn new(line: usize, edit: Edit, why: impl Into<String>, accepted: bool) -> Self {
        let (objections, suggestions) = Default::default();
        Self { line, edit, why: why.into(), accepted, objections, suggestions }
    }
}

impl Version {
    pub fn records(&self) -> Vec<Record> {
        let Self { resume, job, lines, facts, changes, unfinished } = self.clone();
        let parts = [Material::Heading { resume, job, unfinished }].into_iter();
        let parts = parts.chain(lines.into_iter().map(Material::Line));
        let parts = parts.chain(facts.into_iter().map(Material::Fact));
        parts.chain(changes.into_iter().map(Material::Change)).map(Record::Material).collect()
    }

    /// `None` if the fragments are those of another kind of source.
    pub fn replay(fragments: &[Fragment]) -> Option<Self> {
        let mut records = fragments.iter().map(|fragment| fragment.record.clone());
        let Record::Material(Material::Heading { resume, job, unfinished }) = records.next()?
        else {
            return None;
        };
        let (lines, facts, changes) = Default::default();
        let mut version = Self { resume, job, lines, facts, changes, unfinished };
        for record in records {
            match record {
                Record::Material(Material::Line(line)) => version.lines.push(line),
                Record::Material(Material::Fact(fact)) => version.facts.push(fact),
                Record::Material(Material::Change(change)) if change.line < version.lines.len() => {
                    version.changes.push(change);
                }
                Record::Material(Material::Decided { change, accepted }) => {
                    version.changes.get_mut(change)?.accepted = accepted;
                }
                _ => return None,
            }
        }
        Some(version)
    }
}

impl Material {
    /// The kind of the source that it opens, and what that is about.
    pub fn describe(&self) -> (&'static str, String) {
        match self {
            Self::Fact(fact) => ("fact", fact.text.clone()),
            Self::Heading { resume, job, .. } => ("version", format!("{resume} for {job}")),
            _ => ("unreadable", String::new()),
        }
    }
}
