//! Lays changes over a resume's lines, to show them or to apply them.

use crate::domain::documents::unmarked;
use crate::domain::material::{Change, Edit};
use crate::text;

/// A line of the resume, or a new text for it, with the position of the change that concerns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    pub change: Option<usize>,
}

/// The resume with the accepted changes made.
pub fn apply(lines: &[String], changes: &[Change]) -> String {
    let accepted = changes.iter().filter(|change| change.accepted && change.objections.is_empty());
    let accepted: Vec<_> = accepted.cloned().collect();
    let mut text = String::new();
    for at in order(lines.len(), &accepted) {
        let edits = || accepted.iter().filter(|change| change.line == at).map(|c| &c.edit);
        let line = &lines[at];
        let mark = &line[..line.len() - unmarked(line).len()];
        match edits().rev().find(|edit| matches!(edit, Edit::Reword(_))) {
            _ if edits().any(|edit| *edit == Edit::Drop) => {}
            Some(Edit::Reword(new)) => text += &format!("{mark}{new}\n"),
            _ => text += &format!("{line}\n"),
        }
        for edit in edits() {
            if let Edit::Add(new) = edit {
                text += &format!("- {new}\n");
            }
        }
    }
    text
}

/// Every line in its proposed place, each followed by the texts that are proposed for it.
pub fn rows(lines: &[String], changes: &[Change]) -> Vec<Row> {
    let mut rows = Vec::new();
    for line in order(lines.len(), changes).into_iter().filter(|at| !lines[*at].is_empty()) {
        let own = (0..changes.len()).filter(|at| changes[*at].line == line);
        let (moves, mut texts): (Vec<_>, Vec<_>) =
            own.partition(|at| matches!(changes[*at].edit, Edit::Lift { .. } | Edit::Drop));
        texts.sort_by_key(|at| matches!(changes[*at].edit, Edit::Add(_)));
        rows.push(Row { line, change: moves.first().copied() });
        rows.extend(texts.into_iter().map(|at| Row { line, change: Some(at) }));
    }
    rows
}

/// Someone's text as the words of a single line, with no mark of its own.
pub fn one_line(text: &str) -> String {
    let line = text::one_line(&text::printable(text));
    unmarked(line.trim_start_matches(['•', '*', ' '])).to_owned()
}

fn order(length: usize, changes: &[Change]) -> Vec<usize> {
    let place = |line: usize| {
        let lift = changes.iter().enumerate().find_map(|(rank, change)| match change.edit {
            Edit::Lift { above } if change.line == line => Some((above, rank)),
            _ => None,
        });
        lift.unwrap_or((line, usize::MAX))
    };
    let mut lines: Vec<_> = (0..length).collect();
    lines.sort_by_cached_key(|line| place(*line));
    lines
}
