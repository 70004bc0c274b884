//! Brings any text to one form: `#` headings, `- ` bullets, and one line for each paragraph.

use unicode_normalization::UnicodeNormalization;

use super::html;
use super::limits::unreadable;
use crate::domain::FRAGMENT_CHARS;
use crate::domain::documents::{heading_level, is_bullet};
use crate::error::Result;
use crate::text::{self, ADDRESS, Pattern, is_unspaced};

static COLOUR_CODE: Pattern = Pattern::new(r"\x1b\[[\d;]*m");
static COMMENT: Pattern = Pattern::new(r"(?s)<!--.*?-->|<style[\s>].*?</style>");
static FRONT_MATTER: Pattern = Pattern::new(r"(?s)\A\s*---\n(\w+:.*?)\n---\n");
static FRONT_FIELD: Pattern = Pattern::new(r#"(?m)^(title|name|company|date): *["']?(.+?)["']?$"#);
static MARKUP: Pattern = Pattern::new(
    r"</?(?:a|b|i|u|p|em|strong|span|div|br|hr|img|h\d|ul|ol|li|table|tr|td|th|center|small|sub
    |sup|font)(?:\s[^<>]*)?/?>|&(?:#x?[\da-f]+|amp|nbsp|e[mn]sp|[lg]t|quot|[mn]dash|middot|bull
    |[lr][sd]quo);",
);
static INLINE: Pattern = Pattern::new(
    r"!\[[^\[\]]*\]\([^)\[]*\)|\[([^\[\]]*)\]\([^)\[]*\)|\*\*|`|(^|[\s(|])(?:\*([^\s*][^*]*)\*
    |__?([^\s_][^_]*)__?\b)|\\([-+.#()|&$<~])",
);
static RULE: Pattern = Pattern::new(r"^[-=_*~─━═—|:+ ]*$");
static BULLET: Pattern = Pattern::new(
    r"^(?:[-*+–—>»o] +|[•●○◦▪▫■□◆◇►▶▸‣⁃∙·・➢➤❖✦★☆✓✔→§] *|\d{1,2}[.)] +
    |[(（]?\d{1,2}[、）] *|\(\d{1,2}\) *|\d{1,2}\.(\p{Han})|-(\p{Han}|(?-i:[A-Z][a-z])))",
);
static HEADING: Pattern = Pattern::new(r"^(#{1,6})(?: +|(\p{Han}))");
static COLUMN_GAP: Pattern = Pattern::new(r"[ |]*(?:\|| {3})[ |]*");
static UNFINISHED: Pattern = Pattern::new(
    r"(?:[,，、]|(?-i:\b(?:and|or|with|of|in|the|a|an|to|for|as|on|by|from|using|including|like
    |via)))$",
);
static LABELLED: Pattern = Pattern::new(r"^[^:： ]{1,14}[:：]");

/// Tidying them again changes nothing.
pub fn lines(mut text: String) -> Result<Vec<String>> {
    // Taking off one layer of marks can bare another, as in "**1. Redis**".
    for _ in 0..8 {
        let tidied = tidy(&text)?;
        if tidied == text {
            break;
        }
        text = tidied;
    }
    if !text.contains(char::is_alphanumeric) {
        return Err(unreadable("it has no text"));
    }
    Ok(text.lines().map(str::to_owned).collect())
}

fn tidy(text: &str) -> Result<String> {
    let text = characters(text);
    let text = FRONT_MATTER.replace(&text, |found: &regex::Captures| {
        let fields = FRONT_FIELD.captures_iter(&found[1]).map(|field| match &field[1] {
            "title" | "name" => format!("# {}\n", &field[2]),
            _ => format!("{}\n", &field[0]),
        });
        fields.collect::<String>()
    });
    let mut lines: Vec<String> = Vec::new();
    let mut list_indent = 0;
    for raw in COMMENT.replace_all(&text, "").lines() {
        let rendered = if MARKUP.is_match(raw) { &html::render(raw)? } else { raw };
        for raw in rendered.split('\n').filter(|part| rendered == raw || !part.is_empty()) {
            let indent = raw.len() - raw.trim_start().len();
            let line = marks(raw);
            let previous = lines.last().map_or("", String::as_str);
            if is_bullet(&line) {
                let in_list =
                    lines.iter().rfind(|line| !line.is_empty()).is_some_and(|l| is_bullet(l));
                list_indent = if in_list { list_indent.min(indent) } else { indent };
                lines.push(if indent > list_indent + 1 { format!("  {line}") } else { line });
            } else if continues(previous, &line, indent > list_indent) {
                let last = lines.len() - 1;
                join(&mut lines[last], &line);
            } else if !(line.is_empty() && previous.is_empty()) {
                lines.push(line);
            }
        }
    }
    let lines: Vec<_> = lines.iter().flat_map(|line| bounded(line)).collect();
    Ok(lines.join("\n").trim_end().to_owned())
}

fn characters(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text::printable(&COLOUR_CODE.replace_all(text, "").replace('\u{c}', "\n")).nfc() {
        match c {
            '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\u{fe0f}' => {}
            // Word's bullets in the Symbol and Wingdings fonts. Other private characters are icons.
            '\u{f0b7}' | '\u{f0a7}' | '\u{f0d8}' | '\u{f0fc}' | '\u{f06c}' => plain.push('•'),
            '\u{e000}'..='\u{f8ff}' => {}
            '\u{2010}' | '\u{2011}' | '\u{2212}' => plain.push('-'),
            '，' | '；' | '：' | '（' | '）' | '！' | '？' | '\n' => plain.push(c),
            // Ligatures, full-width letters, and the radicals that PDFs put for Chinese characters.
            '\u{fb00}'..='\u{fb06}' | '\u{ff01}'..='\u{ff5e}' | '\u{2e80}'..='\u{2fdf}' => {
                plain.extend([c].into_iter().nfkc());
            }
            _ if c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain
}

/// One line with its heading or bullet mark in the one form, and no other markup.
fn marks(line: &str) -> String {
    let line = line.trim().trim_start_matches("> ").trim_matches(['|', ' ']);
    if RULE.is_match(line) || line == ">" {
        return String::new();
    }
    let (mark, rest) = if let Some(found) = HEADING.captures(line) {
        (format!("{} ", &found[1]), HEADING.replace(line, "$2"))
    } else if BULLET.is_match(line) {
        ("- ".to_owned(), BULLET.replace(line, "$1$2"))
    } else {
        (String::new(), line.into())
    };
    let rest = INLINE.replace_all(&rest, "$1$2$3$4$5");
    let rest = COLUMN_GAP.replace_all(rest.trim_matches(['|', ' ']), " | ").replace("  ", " ");
    if rest.is_empty() { rest } else { mark + &rest }
}

/// Whether a line is the rest of a paragraph that was wrapped by hand.
fn continues(previous: &str, line: &str, is_indented: bool) -> bool {
    const WRAPPED_BYTES: usize = 32;
    let may_join = previous.len() >= WRAPPED_BYTES
        && previous.len() + line.len() < FRAGMENT_CHARS
        && !line.is_empty()
        && heading_level(previous).or(heading_level(line)).is_none()
        && !LABELLED.is_match(line)
        && !line.contains(" | ")
        && ADDRESS.find(line).is_none_or(|address| address.start() > 0);
    // "iOS Engineer" and "eBay" begin lines of their own.
    let first_word = line.split(' ').next().unwrap_or_default();
    let is_small =
        first_word.starts_with(char::is_lowercase) && !first_word.contains(char::is_uppercase);
    let runs_on = (is_small || first_word.starts_with('(') && text::period(line).is_none())
        && !previous.ends_with(['.', '?', '!', ':'])
        && !previous.contains(" | ");
    may_join && (runs_on || UNFINISHED.is_match(previous) || (is_indented && is_bullet(previous)))
}

/// Adds a wrapped line to its paragraph.
pub fn join(paragraph: &mut String, line: &str) {
    let is_wide = |c: char| is_unspaced(c) || ('\u{ff00}'..='\u{ffef}').contains(&c);
    let is_hyphenated = paragraph.ends_with('-') && !paragraph.ends_with(" -");
    if !(is_hyphenated || paragraph.ends_with(is_wide) && line.starts_with(is_wide)) {
        paragraph.push(' ');
    }
    paragraph.push_str(line);
}

/// A line in pieces that each fit a fragment, cut between sentences where it has any.
fn bounded(line: &str) -> Vec<String> {
    if line.chars().count() <= FRAGMENT_CHARS {
        return vec![line.to_owned()];
    }
    let pieces = text::sentences(line).into_iter().flat_map(|s| text::chunks(s, FRAGMENT_CHARS));
    pieces.map(str::to_owned).collect()
}
