//! A resume: its text, its entries, and the claims that it makes.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::domain::{Level, Scope};
use crate::text::{Figure, Period, Quote, Role};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Resume {
    /// Joined by line breaks, they read back to this same resume.
    pub lines: Vec<String>,
    pub sections: Vec<Section>,
    pub entries: Vec<Entry>,
    pub mentions: Vec<Mention>,
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    pub kind: SectionKind,
    /// From its heading on.
    pub lines: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SectionKind {
    Summary,
    Skills,
    Entries(EntryKind),
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub kind: EntryKind,
    pub title: String,
    pub organisation: Option<String>,
    /// The job title, which may also be the entry's title.
    pub position: Option<String>,
    pub dates: Option<Period>,
    pub lines: Range<usize>,
    /// The lines that say what was done, with or without a bullet mark.
    pub bullets: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    Work,
    Internship,
    Project,
    /// Student societies and volunteering.
    Campus,
    Education,
}

/// A technology or a point that a line names and does not deny.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mention {
    pub about: Scope,
    pub line: usize,
    pub quote: Quote,
}

/// Something that the resume says of its writer. Only answers can bear it out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub line: usize,
    pub quote: Quote,
    pub claimed: Claimed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Claimed {
    Skill { about: Scope, level: Level },
    Role(Role),
    Figure(Figure),
}

impl Entry {
    /// The lines above its first deed. One that is told in a single line has none.
    pub fn header(&self) -> Range<usize> {
        self.lines.start..self.bullets.first().copied().unwrap_or(self.lines.end)
    }
}

impl Resume {
    /// The ids of the technologies that it names.
    pub fn technologies(&self) -> BTreeSet<&str> {
        self.mentions.iter().map(|mention| mention.about.technology()).collect()
    }

    pub fn entry_at(&self, line: usize) -> Option<&Entry> {
        let next = self.entries.partition_point(|entry| entry.lines.end <= line);
        self.entries.get(next).filter(|entry| entry.lines.contains(&line))
    }

    /// Its jobs, internships, projects and campus work.
    pub fn experiences(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.kind != EntryKind::Education)
    }
}
