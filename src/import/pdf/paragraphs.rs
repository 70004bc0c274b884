//! Turns rows of placed text into headings, bullets and unwrapped paragraphs.

use std::collections::HashMap;

use super::{Piece, Row};
use crate::domain::documents::SectionKind;
use crate::import::resume::section_kind;
use crate::import::tidy;
use crate::text::{self, Pattern, is_unspaced};

static MARK: Pattern =
    Pattern::new(r"^(?:[•●○◦▪■◆►▸‣∙·\x{e000}-\x{f8ff}]|[-‑–*] |\d{1,2}[.)] |\d{1,2}、)[ |]*");

type WordCounts = HashMap<String, usize>;

struct Line {
    text: String,
    /// Its first piece that is no bullet mark.
    first: Piece,
    left: f32,
    right: f32,
    is_marked: bool,
}

pub fn write(blocks: &[Vec<Row>]) -> String {
    let blocks: Vec<Vec<_>> =
        blocks.iter().map(|rows| rows.iter().flat_map(|row| lines(row)).collect()).collect();
    let all = || blocks.iter().flatten();
    let known =
        all().filter(|line| matches!(section_kind(&line.text), Some(SectionKind::Entries(_))));
    let heading = known.max_by(|a, b| a.first.size.total_cmp(&b.first.size));
    // A style marks headings only if few other lines have it.
    let heading = heading.filter(|style| {
        let alike = all().filter(|line| is_alike(line, style));
        let (known, unknown): (Vec<_>, Vec<_>) =
            alike.partition(|l| section_kind(&l.text).is_some());
        unknown.len() * 2 <= known.len()
    });
    let mut words = WordCounts::new();
    for word in all().flat_map(|line| text::words(&line.text)) {
        *words.entry(word).or_default() += 1;
    }
    blocks.iter().map(|lines| block(lines, heading, &words)).collect::<Vec<_>>().join("\n\n")
}

fn block(lines: &[Line], heading: Option<&Line>, words: &WordCounts) -> String {
    let margin = lines.iter().map(|line| line.right).fold(0.0, f32::max);
    let mut written: Vec<String> = Vec::new();
    let (mut previous, mut flush, mut in_unmarked_list): (Option<&Line>, f32, bool) =
        (None, f32::MAX, false);
    for line in lines {
        let is_heading = heading.is_some_and(|style| is_alike(line, style));
        let wraps =
            previous.is_some_and(|previous| wraps(previous, line, margin, in_unmarked_list));
        // Browsers draw bullets as shapes, so that only the indentation is left of them.
        let indent = (line.left - flush) / line.first.size;
        match written.last_mut() {
            _ if is_heading => {
                written.push(format!("\n## {}", line.text));
                flush = f32::MAX;
            }
            Some(paragraph) if wraps => unwrap(paragraph, &line.text, words),
            _ => {
                in_unmarked_list =
                    !line.is_marked && (0.6..4.5).contains(&indent) && !line.text.contains(" | ");
                if line.is_marked || in_unmarked_list {
                    written.push(format!("- {}", line.text));
                } else {
                    written.push(line.text.clone());
                    flush = line.left;
                }
            }
        }
        previous = Some(line).filter(|_| !is_heading);
    }
    written.join("\n")
}

/// Whether a line is there only because its first word did not fit on the one before.
fn wraps(previous: &Line, line: &Line, margin: f32, in_unmarked_list: bool) -> bool {
    let size = line.first.size;
    let first_word = line.text.split(|c| c == ' ' || is_unspaced(c)).next().unwrap_or_default();
    let is_full = previous.right + (first_word.len() as f32 * 0.6 + 2.0) * size > margin;
    let hang = (line.left - previous.left) / size;
    let is_new_item = previous.text.ends_with(['.', '。']) && (in_unmarked_list || hang < 0.3)
        || hang < 0.3
            && (previous.first.font != line.first.font
                || previous.is_marked && text::period(&line.text).is_some());
    is_full
        && previous.right - previous.left > 0.55 * (margin - previous.left)
        && text::period(&line.text).is_none_or(|(_, at)| at.len() < line.text.len())
        && !is_new_item
        && !line.is_marked
        && (-0.3..3.0).contains(&hang)
        && (previous.first.size - size).abs() < 0.3
        && line.first.y - previous.first.y < 1.9 * size
        && ![previous, line].iter().any(|line| line.text.contains(" | "))
        && section_kind(&line.text).is_none()
        && text::period(&previous.text).is_none_or(|(_, at)| at.end < previous.text.len())
}

/// A hyphen at the end of a line stays only if the word is made of two that stand alone.
fn unwrap(paragraph: &mut String, line: &str, words: &WordCounts) {
    if let Some(stem) = paragraph.strip_suffix(['-', '‑', '‐']) {
        let start = stem.rsplit(' ').next().unwrap_or_default().to_lowercase();
        let stands_alone = words.get(&start) > Some(&1);
        let keeps = start.is_empty()
            || (stands_alone && start.len() > 3)
            || !line.starts_with(char::is_lowercase);
        paragraph.truncate(stem.len());
        if !keeps {
            return paragraph.push_str(line);
        }
        paragraph.push('-');
    }
    tidy::join(paragraph, line);
}

/// One line, or two when a section's heading stands in the margin beside it.
fn lines(row: &[Piece]) -> Vec<Line> {
    let cut = row.windows(2).position(|pair| is_apart(&pair[0], &pair[1])).map_or(0, |at| at + 1);
    let (label, rest) = row.split_at(cut);
    let in_margin = match section_kind(&text(label)) {
        Some(SectionKind::Entries(_)) => true,
        Some(_) => {
            label[0].size > rest[0].size + 0.5 || !label[0].text.contains(char::is_lowercase)
        }
        None => false,
    };
    let parts = if in_margin { vec![label, rest] } else { vec![row] };
    parts.into_iter().filter_map(line).collect()
}

fn line(row: &[Piece]) -> Option<Line> {
    let whole = text(row);
    let first = row.iter().find(|piece| piece.text.contains(char::is_alphanumeric))?.clone();
    let mut text = MARK.replace(&whole, "").into_owned();
    let is_heading = section_kind(&text).is_some();
    let is_marked = text.len() < whole.len() && !is_heading;
    if is_heading && text.split(' ').all(|letters| letters.len() <= 3) {
        // "S K I L L S".
        text.retain(|c| c != ' ');
    }
    Some(Line { text, first, left: row[0].left, right: row.last()?.right, is_marked })
}

/// A row's text, with ` | ` for each wide gap.
pub fn text(row: &[Piece]) -> String {
    let mut text = row.first().map(|piece| piece.text.clone()).unwrap_or_default();
    for pair in row.windows(2) {
        if is_apart(&pair[0], &pair[1]) {
            text.push_str(" | ");
        } else if pair[1].left - pair[0].right > 0.15 * pair[1].size {
            text.push(' ');
        }
        text.push_str(&pair[1].text);
    }
    text::one_line(&text)
}

fn is_apart(left: &Piece, right: &Piece) -> bool {
    right.left - left.right > 0.95 * right.size.max(left.size)
}

fn is_alike(a: &Line, b: &Line) -> bool {
    // Small capitals can come out with a stray small letter.
    let in_capitals = |line: &Line| line.text.matches(char::is_lowercase).count() < 2;
    a.first.font == b.first.font
        && (a.first.size - b.first.size).abs() < 0.2
        && in_capitals(a) == in_capitals(b)
}
