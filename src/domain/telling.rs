//! What an answer about the user's own work is evidence of.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Place, Setting, SourceRef, documents};
use crate::text::{self, Facet, Period, Quote};

/// One answer. A follow-up is a telling of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Telling {
    pub place: Place,
    pub at: Timestamp,
    pub setting: Setting,
    pub entry: EntryRef,
    /// What the question asked for. Only that can be held against the answer.
    pub facet: Option<Facet>,
    pub told: text::Telling,
    pub stances: Vec<Stance>,
}

/// Names an entry of a resume. It describes the entry too, so that what was said or corrected
/// still finds it after the resume is reworded or replaced.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntryRef {
    pub resume: SourceRef,
    pub title: String,
    pub organisation: Option<String>,
    pub dates: Option<Period>,
}

/// A sentence that takes one side of a pair that cannot both hold, such as "synchronous".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stance {
    /// The first side's word, which names the pair.
    pub pair: String,
    pub is_first_side: bool,
    /// The words that say what it is about. Empty when it points back: "that same link".
    pub subject: Vec<String>,
    pub quote: Quote,
}

impl EntryRef {
    /// With the organisation, unless the title has it.
    pub fn full_title(&self) -> String {
        match &self.organisation {
            Some(name) if !self.title.contains(name) => format!("{} at {name}", self.title),
            _ => self.title.clone(),
        }
    }

    pub fn new(resume: &SourceRef, entry: &documents::Entry) -> Self {
        Self {
            resume: resume.clone(),
            title: entry.title.clone(),
            organisation: entry.organisation.clone(),
            dates: entry.dates,
        }
    }
}
