//! Divides a section into its jobs, projects or degrees.

use super::header;
use crate::domain::documents::{
    Entry, EntryKind, Section, SectionKind, heading_level, is_bullet, lists_facts, unmarked,
};
use crate::text::{self, Pattern};

/// What leads up to the work that an entry tells of.
static LABEL: Pattern = Pattern::new(
    r"^(?:(?:key )?(?:responsibilities|achievements|accomplishments|highlights)|description
    |项目(?:描述|简介|背景|成果|职责)|(?:工作|主要)(?:内容|职责|业绩|成果))\s*(?:[:：]|$)",
);
static DEED: Pattern = Pattern::new(
    r"^(?:(?:\w{3,}ed|built|led|wrote|ran|made|cut|drove|grew|took|won|set
    |responsible) (?-i:[a-z\d])|负责|参与|主导|使用|基于.*实现|实现|完成)",
);
/// "Name: what it is", as projects are often listed.
static NAMED: Pattern = Pattern::new(r"^(?:[^\s:：,]+ ?){1,5}(?:: |：| [-–—] )\S");
static TOWN: Pattern =
    Pattern::new(r"^(?-i:[A-Z][^\s,]*(?: [A-Z][^\s,]*)*(?:, [^,]+)+|.* Area|Remote)(?: · .*)?$");
static PAGE_NUMBER: Pattern = Pattern::new(r"^page \d+ of \d+$");
static COLUMN_NAMES: Pattern = Pattern::new(
    r"^(?:project|name|title|company|employer|role|position|period|dates?|years?|项目|名称
    |时间)(?: \| [^|\d]{1,16})+$",
);

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Heading(usize),
    /// Short and no sentence: a title, an employer, a place.
    Title,
    /// A title with dates, or dates alone.
    Dated,
    Body,
}

pub fn find(lines: &[String], section: &Section) -> Vec<Entry> {
    let SectionKind::Entries(kind) = section.kind else { return Vec::new() };
    let mut filled = telling_lines(lines, section);
    let is_table = filled.first().is_some_and(|first| COLUMN_NAMES.is_match(&lines[*first]));
    filled.drain(..usize::from(is_table));
    let texts: Vec<_> = filled.iter().map(|at| lines[*at].as_str()).collect();
    let is_row = |text: &str| is_table && text.contains(" | ");
    let shapes: Vec<_> =
        texts.iter().map(|text| if is_row(text) { Shape::Body } else { shape(text) }).collect();
    let starts = match is_table {
        true => (0..texts.len()).filter(|at| is_row(texts[*at])).collect(),
        false => starts(&texts, &shapes, kind),
    };
    let ends = starts.iter().skip(1).copied().chain([texts.len()]);
    let mut entries: Vec<Entry> = Vec::new();
    for (start, end) in starts.iter().copied().zip(ends) {
        let length = header_length(&shapes[start..end]);
        let mut entry = header::read(&texts[start..start + length], kind);
        entry.lines = filled[start]..filled[end - 1] + 1;
        // A project that is told in one line is its own bullet.
        let is_told = shapes[start] == Shape::Body;
        entry.bullets = filled[if is_told { start } else { start + length }..end].to_vec();
        entry.bullets.retain(|at| !is_bare_label(unmarked(&lines[*at])));
        // Further positions at one employer name it only once.
        if kind == EntryKind::Work && entry.organisation.is_none() && entry.position.is_some() {
            entry.organisation = entries.last().and_then(|last| last.organisation.clone());
        }
        entries.push(entry);
    }
    entries
}

/// The section's lines that say something of an entry.
fn telling_lines(lines: &[String], section: &Section) -> Vec<usize> {
    let mut after_tenure = false;
    let tells = |at: &usize| {
        let (line, tenure) = (&lines[*at], header::TENURE.find(&lines[*at]));
        let is_town = after_tenure && TOWN.is_match(line) && is_title(line);
        let is_town = is_town && !header::POSITION.is_match(line);
        after_tenure = tenure.is_some();
        !is_town && tenure.is_none_or(|tenure| tenure.start() > 0) && !PAGE_NUMBER.is_match(line)
    };
    section.lines.clone().skip(1).filter(|at| !lines[*at].is_empty()).filter(tells).collect()
}

fn shape(line: &str) -> Shape {
    let text = unmarked(line);
    let (period, dates) = text::period(text).unzip();
    let is_range = period.is_some_and(|period| period.start != period.end);
    let is_set_apart = dates.as_ref().is_some_and(|at| at.start == 0 || text.len() - at.end < 2);
    match heading_level(line) {
        Some(level) if !is_labelled(text) => Shape::Heading(level),
        _ if is_labelled(text) || (DEED.is_match(text) && (!is_range || text.ends_with('.'))) => {
            Shape::Body
        }
        _ if is_bullet(line) && !(is_range && is_set_apart && is_title(text)) => Shape::Body,
        _ if dates.is_some()
            && (is_title(text) || is_range && (is_set_apart || text.contains(" | "))) =>
        {
            Shape::Dated
        }
        _ if is_title(text) => Shape::Title,
        _ => Shape::Body,
    }
}

fn is_labelled(text: &str) -> bool {
    LABEL.is_match(text) || lists_facts(text)
}

fn is_bare_label(text: &str) -> bool {
    is_labelled(text) && !text.trim_end_matches([':', '：']).contains([':', '：'])
}

fn is_title(text: &str) -> bool {
    static ABBREVIATION: Pattern = Pattern::new(r"\b(?:inc|ltd|co|corp|llc|[a-z])\.$");
    let longest = text.split(" | ").map(unicode_width::UnicodeWidthStr::width).max();
    let is_sentence =
        text.ends_with(['.', '。', ';', '；', '!', ':', '：']) && !ABBREVIATION.is_match(text);
    longest < Some(85) && !is_sentence && !text.contains('，')
}

/// Where entries begin: at headings if there are any, else by their dates and titles.
fn starts(texts: &[&str], shapes: &[Shape], kind: EntryKind) -> Vec<usize> {
    let all = || 0..shapes.len();
    let is_job = matches!(kind, EntryKind::Work | EntryKind::Internship);
    let mut starts: Vec<_> = all()
        .filter(|at| match (at.checked_sub(1).map(|before| shapes[before]), shapes[*at]) {
            (Some(Shape::Heading(outer)), Shape::Heading(inner)) => inner <= outer,
            (_, shape) => matches!(shape, Shape::Heading(_)),
        })
        .collect();
    if !starts.is_empty() {
        return starts;
    }
    // Every entry has as many lines above its dates as the first has.
    let dated: Vec<_> = all().filter(|at| shapes[*at] == Shape::Dated).collect();
    let titles_above =
        |at: usize| shapes[..at].iter().rev().take_while(|s| **s == Shape::Title).count();
    let lead = dated.first().map_or(0, |first| titles_above(*first).min(3));
    starts.extend(dated.iter().map(|at| at - titles_above(*at).min(lead)));
    // An employer's line with its whole span, straight above its first position, is no entry.
    let spans_next = |at: usize| {
        is_job
            && shapes[at..=at + 1] == [Shape::Dated; 2]
            && header::is_employer_of(texts[at], texts[at + 1])
    };
    starts.retain(|at| *at == 0 || !spans_next(at - 1));
    if !is_job || dated.is_empty() {
        let opens = |at: &usize| {
            let after_body = *at == 0 || shapes[at - 1] == Shape::Body;
            let opens_titles = *at == 0 || shapes[at - 1] != Shape::Title;
            let rest = || shapes[*at..].iter().find(|shape| **shape != Shape::Title);
            let is_named =
                !is_bullet(texts[*at]) && NAMED.is_match(texts[*at]) && !is_labelled(texts[*at]);
            match shapes[*at] {
                Shape::Title if opens_titles && rest() == Some(&Shape::Dated) => false,
                Shape::Title => {
                    after_body && (*at == 0 || rest().is_some()) || is_named && dated.is_empty()
                }
                Shape::Body => is_named && after_body && kind == EntryKind::Project,
                _ => false,
            }
        };
        starts.extend(all().filter(opens));
        starts.sort_unstable();
        starts.dedup();
    }
    if starts.is_empty() {
        starts.extend(all().filter(|at| texts[*at].starts_with("- ")));
    }
    starts
}

fn header_length(entry: &[Shape]) -> usize {
    const MOST_LINES: usize = 4;
    let titles = entry.iter().skip(1).take_while(|shape| **shape != Shape::Body);
    1 + titles.take(MOST_LINES - 1).count()
}
