//! A resume prepared for comparing, and the part of one that may bear a statement out.

use super::quantity::{self, Quantity};
use crate::domain::documents::{Claimed, Entry, Mention, Resume, SectionKind, unmarked};
use crate::domain::{Level, Scope};
use crate::text::{ADDRESS, Figure, Pattern, is_in, squeezed};
use crate::workshop::stems::Stems;

static CONTACT: Pattern = Pattern::new(
    r"\+\d[\d ().-]{7,}\d|\d{3}\)?[ .-]?\d{3,4}[ .-]?\d{4}|\b(?:phone|tel|mobile|address|qq) ?[:：]
    |电话|手机[:：]|\b\d+ (?:\w+ ){1,3}(?:st|street|ave|avenue|road|rd)\b|(?-i:\b[A-Z]{2}),? \d{5}\b",
);

pub static CLAUSE_END: Pattern = Pattern::new(r"[;，；。]|[,.] | and ");

pub struct Text<'a> {
    pub resume: &'a Resume,
    pub lines: Vec<Line<'a>>,
}

pub struct Line<'a> {
    pub at: usize,
    pub text: &'a str,
    pub section: Option<SectionKind>,
    pub opens_section: bool,
    pub in_entry: bool,
    /// It heads an entry.
    pub is_header: bool,
    /// Its digits are a phone number or an address, and measure nothing.
    pub is_contact: bool,
    pub stems: Stems,
    pub figures: Vec<Figure>,
    /// What its figures state, and what follows from them.
    pub quantities: Vec<Quantity>,
    pub technologies: Vec<&'a Mention>,
    pub levels: Vec<(&'a Scope, Level, &'a str)>,
}

pub struct Ground<'a> {
    /// Empty for the resume as a whole.
    pub entries: Vec<&'a Entry>,
    pub lines: Vec<&'a Line<'a>>,
    pub stems: Stems,
    pub source: &'a Resume,
}

impl<'a> Text<'a> {
    pub fn new(resume: &'a Resume) -> Self {
        let line = |(at, text): (usize, &'a String)| {
            let section = resume.sections.iter().find(|s| s.lines.contains(&at));
            let (entry, figures) = (resume.entry_at(at), quantity::figures(text));
            let is_short = text.split(" | ").all(|cell| cell.len() < 80);
            Line {
                at,
                text,
                section: section.map(|section| section.kind),
                opens_section: section.is_some_and(|section| section.lines.start == at),
                in_entry: entry.is_some(),
                is_header: entry.is_some_and(|entry| entry.header().contains(&at)),
                is_contact: entry.is_none()
                    && is_short
                    && (CONTACT.is_match(text) || ADDRESS.is_match(text)),
                stems: Stems::of(text),
                quantities: quantity::known(text, &figures),
                figures,
                technologies: Vec::new(),
                levels: Vec::new(),
            }
        };
        let mut lines: Vec<_> = resume.lines.iter().enumerate().map(line).collect();
        for mention in resume.mentions.iter().filter(|m| m.about.as_str() == m.about.technology()) {
            lines[mention.line].technologies.push(mention);
        }
        for claim in &resume.claims {
            if let Claimed::Skill { about, level } = &claim.claimed {
                lines[claim.line].levels.push((about, *level, claim.quote.text()));
            }
        }
        Self { resume, lines }
    }

    pub fn header(&self, entry: &Entry) -> Vec<usize> {
        entry.header().filter(|at| !self.lines[*at].text.is_empty()).collect()
    }

    pub fn joined(&self, lines: &[usize]) -> String {
        lines.iter().map(|at| unmarked(self.lines[*at].text)).collect::<Vec<_>>().join(" | ")
    }

    pub fn ground(&'a self, entries: Vec<&'a Entry>, takes: impl Fn(&Line) -> bool) -> Ground<'a> {
        let is_theirs = |line: &Line| entries.iter().any(|entry| entry.lines.contains(&line.at));
        let lines: Vec<_> = self.lines.iter().filter(|l| is_theirs(l) || takes(l)).collect();
        let stems = lines.iter().map(|line| &line.stems).collect();
        Ground { entries, lines, stems, source: self.resume }
    }
}

impl Line<'_> {
    /// The clause in which this byte lies.
    pub fn clause_at(&self, at: usize) -> &str {
        let start = CLAUSE_END.find_iter(&self.text[..at]).last().map_or(0, |end| end.end());
        &self.text
            [start..CLAUSE_END.find_at(self.text, at).map_or(self.text.len(), |end| end.start())]
    }
}

impl Ground<'_> {
    pub fn name(&self) -> String {
        self.entries.first().map_or("the resume".to_owned(), |e| crate::workshop::entry_name(e))
    }

    pub fn has(&self, line: &Line) -> bool {
        self.lines.iter().any(|own| unmarked(own.text) == unmarked(line.text))
    }

    /// The lines that this one retells: the closest, and each that it has merged in good part.
    pub fn retold(&self, line: &Line) -> impl Iterator<Item = &Line<'_>> {
        let closest = self.lines.iter().map(|source| line.stems.shared(&source.stems)).max();
        self.lines.iter().copied().filter(move |source| {
            let shared = line.stems.shared(&source.stems);
            Some(shared) == closest || shared > 1 && source.stems.share_in(&line.stems) >= 0.4
        })
    }

    /// Those, and the lines that have one of its figures or any of these words of it.
    pub fn related(&self, line: &Line, words: &str) -> impl Iterator<Item = &Line<'_>> {
        let stems = Stems::of(words);
        let touched = self.lines.iter().copied().filter(move |source| {
            let is_repeated = |own: &Figure| line.figures.iter().any(|f| f.value == own.value);
            stems.shared(&source.stems) > 0 || source.figures.iter().any(is_repeated)
        });
        self.retold(line).chain(touched)
    }

    /// Whether it has the name however spaced, or its initials, or the words behind its initials.
    pub fn spells(&self, name: &str) -> bool {
        let (letters, short) = (squeezed(name), initials(name));
        let is_initials = (2..=6).contains(&letters.len()) && !name.contains(char::is_lowercase);
        self.lines.iter().any(|line| {
            has_run(line.text, &letters)
                || is_initials && initials(line.text).contains(&letters)
                || short.len() > 1
                    && line.text.contains(&short.to_uppercase())
                    && line.stems.has(&short)
        })
    }
}

/// Whether whole neighbouring words of the text spell these squeezed letters.
pub fn has_run(text: &str, letters: &str) -> bool {
    if !letters.is_ascii() {
        return squeezed(text).contains(letters);
    }
    let words: Vec<_> = text.split(|c: char| !c.is_ascii_alphanumeric()).collect();
    let spells_from = |start: usize| {
        let mut rest = letters;
        words[start..]
            .iter()
            .map_while(|word| {
                let (head, tail) = rest.split_at_checked(word.len())?;
                rest = tail;
                head.eq_ignore_ascii_case(word).then_some(tail)
            })
            .any(str::is_empty)
    };
    !letters.is_empty() && (0..words.len()).any(spells_from)
}

/// Of its capitalised words. Any other word breaks the run.
fn initials(text: &str) -> String {
    let words = text.split([' ', '-']).filter(|word| !is_in("of and the in &", word));
    let firsts = words.filter_map(|word| word.chars().next());
    firsts.map(|c| if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { ' ' }).collect()
}
