//! The log: everything that happened, as fragments of sources.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{ImportedPart, Note, PostingPart, ResumePart, SourceRef, Stage, Step};

/// The most characters of the user's text in one fragment. Longer text is split, never cut.
pub const FRAGMENT_CHARS: usize = 2_000;

/// Identified by its place and version, so storing it twice adds nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fragment {
    pub place: Place,
    /// A source's highest version supersedes all its others, in whatever order they arrived.
    pub version: u32,
    pub at: Timestamp,
    pub record: Record,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub source: SourceRef,
    /// Counted from 0 within the source.
    pub index: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    /// Something that happened in an interview held by viva.
    Step(Step),
    Imported(ImportedPart),
    Note(Note),
    Resume(ResumePart),
    Posting(PostingPart),
    Material(super::material::Material),
}

/// One version of one source, whole. An export has one on each line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edition {
    #[serde(rename = "ref")]
    pub source: SourceRef,
    pub version: u32,
    pub entries: Vec<Entry>,
}

/// The settings that conclusions and interviews depend on. An export has them on its first line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub stage: Stage,
    pub role: Option<String>,
    pub technologies: Vec<String>,
}

/// A fragment that has yet to be given its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub at: Timestamp,
    pub record: Record,
}

impl Record {
    pub fn step(&self) -> Option<&Step> {
        match self {
            Self::Step(step) => Some(step),
            _ => None,
        }
    }

    /// Whether both belong to the same kind of source.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

impl Edition {
    pub fn fragments(self) -> Vec<Fragment> {
        let Self { source, version, entries } = self;
        let fragment = |(index, Entry { at, record })| Fragment {
            place: Place { source: source.clone(), index },
            version,
            at,
            record,
        };
        (0..).zip(entries).map(fragment).collect()
    }
}

impl Entry {
    pub fn all_of(fragments: &[Fragment]) -> Vec<Self> {
        fragments.iter().map(|kept| Self { at: kept.at, record: kept.record.clone() }).collect()
    }

    pub fn all_at(at: Timestamp, records: Vec<Record>) -> Vec<Self> {
        records.into_iter().map(|record| Self { at, record }).collect()
    }
}
