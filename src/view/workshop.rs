//! A tailored resume as a diff, the facts behind it, and what the guard found.

use serde::Serialize;

use crate::domain::documents::unmarked;
use crate::domain::material::{Change, Edit, Fact, Version};
use crate::domain::{FindingId, SourceRef};
use crate::workshop::diff;
pub use crate::workshop::guard::Problem;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CheckView {
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FactsView {
    /// Said in interviews, and not used until the user confirms them.
    pub drafts: Vec<DraftFact>,
    pub confirmed: Vec<ConfirmedFact>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DraftFact {
    pub id: FindingId,
    #[serde(flatten)]
    pub fact: Fact,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ConfirmedFact {
    /// Forgetting it takes the fact back.
    #[serde(rename = "ref")]
    pub source: SourceRef,
    #[serde(flatten)]
    pub fact: Fact,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VersionView {
    #[serde(rename = "ref")]
    pub source: SourceRef,
    pub resume: SourceRef,
    pub job: SourceRef,
    pub rows: Vec<RowView>,
    /// Those that it was made from.
    pub facts: Vec<Fact>,
    pub unfinished: Vec<String>,
    /// With the accepted changes made. Any problem blocks the export.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RowView {
    /// The resume's line that it is, replaces or follows, counted from 0.
    pub line: usize,
    pub text: String,
    pub mark: Mark,
    pub change: Option<ChangeView>,
    pub draft: Option<FindingId>,
    pub failed: Option<Failure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Kept,
    Lifted,
    Dropped,
    Added,
    Reworded,
    /// A fact that the user has yet to confirm.
    Draft,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChangeView {
    /// Counted from 1.
    pub number: usize,
    pub accepted: bool,
    pub why: String,
    pub objections: Vec<String>,
    pub suggestions: Vec<String>,
}

/// How a line fared in an interview.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Failure {
    pub summary: String,
    /// The questions and follow-ups, with what the user said.
    pub chain: Vec<String>,
    /// The topic of an interview that would retest it.
    pub practise: String,
}

impl RowView {
    /// `drafts` are each beside the line that they would follow.
    pub fn all(
        version: &Version,
        drafts: &[(usize, DraftFact)],
        mut failure: impl FnMut(usize) -> Option<Failure>,
    ) -> Vec<Self> {
        let mut rows = Vec::new();
        let laid_out = diff::rows(&version.lines, &version.changes);
        for of_line in laid_out.chunk_by(|a, b| a.line == b.line) {
            let line = of_line[0].line;
            let first = rows.len();
            rows.extend(of_line.iter().map(|row| Self::new(version, *row)));
            rows[first].failed = failure(line);
            let offered = drafts.iter().filter(|(after, _)| *after == line);
            rows.extend(offered.map(|(_, DraftFact { id, fact })| Self {
                draft: Some(id.clone()),
                ..Self::plain(line, format!("- {}", fact.text), Mark::Draft)
            }));
        }
        rows
    }

    fn new(version: &Version, diff::Row { line, change }: diff::Row) -> Self {
        let old = version.lines[line].clone();
        let Some(position) = change else { return Self::plain(line, old, Mark::Kept) };
        let Change { edit, why, accepted, objections, suggestions, .. } =
            version.changes[position].clone();
        let (text, mark) = match edit {
            Edit::Lift { .. } => (old, Mark::Lifted),
            Edit::Drop => (old, Mark::Dropped),
            Edit::Add(new) => (format!("- {new}"), Mark::Added),
            Edit::Reword(new) => (old.replacen(unmarked(&old), &new, 1), Mark::Reworded),
        };
        let change = ChangeView { number: position + 1, accepted, why, objections, suggestions };
        Self { change: Some(change), ..Self::plain(line, text, mark) }
    }

    fn plain(line: usize, text: String, mark: Mark) -> Self {
        Self { line, text, mark, change: None, draft: None, failed: None }
    }

    /// Such as `[x] ↑`, always five cells wide.
    pub fn gutter(&self) -> String {
        let choice = match &self.change {
            Some(change) if !change.objections.is_empty() => " ✗ ",
            Some(change) if change.accepted => "[x]",
            Some(_) => "[ ]",
            None => "   ",
        };
        format!("{choice} {}", [' ', '↑', '−', '+', '~', '?'][self.mark as usize])
    }

    /// What there is to say of it, each with its label.
    pub fn remarks(&self) -> Vec<(&'static str, &str)> {
        let label = ["", "Move up", "Leave out", "Add", "Reword", "Draft"][self.mark as usize];
        let mut remarks = Vec::new();
        if let Some(ChangeView { why, objections, suggestions, .. }) = &self.change {
            remarks.push((label, why.as_str()));
            remarks.extend(objections.iter().map(|text| ("Refused", text.as_str())));
            remarks.extend(suggestions.iter().map(|text| ("Suggestion", text.as_str())));
        }
        if self.draft.is_some() {
            remarks.push((label, "you said this in an interview; it is used once you confirm it"));
        }
        if let Some(Failure { summary, chain, .. }) = &self.failed {
            remarks.push(("At risk", summary));
            remarks.extend(chain.iter().map(|link| ("", link.as_str())));
        }
        remarks
    }
}
