//! Finds which of the source's experiences each part of a draft is about.
//!
//! A draft may reorder, retitle and merge entries, or have no sections at all.

use std::collections::{HashMap, HashSet};

use super::ground::{Ground, Line, Text, has_run};
use super::{Fault, Found};
use crate::domain::documents::{Entry, EntryKind, SectionKind, heading_level, is_bullet, unmarked};
use crate::text::{self, ADDRESS, Pattern, squeezed};
use crate::workshop::stems::Stems;

static LEGAL_FORM: Pattern = Pattern::new(
    r"\b(?:inc|ltd|llc|gmbh|corp|corporation|co|company|limited|the)\b|(?:股份)?有限|公司|集团",
);
/// A name, or dates, or two fifths of the words: less than that is no likeness.
const LEAST_LIKENESS: f64 = 1.2;

pub struct Passage<'a> {
    pub lines: Vec<usize>,
    pub header: Vec<usize>,
    /// The draft's entry, where it was read as one.
    pub entry: Option<&'a Entry>,
    pub ground: Ground<'a>,
}

pub fn find<'a>(draft: &'a Text, source: &'a Text) -> Vec<Passage<'a>> {
    let entries = &draft.resume.entries;
    let known: Vec<_> =
        source.resume.entries.iter().map(|entry| Outline::new(entry, source)).collect();
    // Most entries of a draft keep their heading, and need no wider search.
    let mut by_heading = HashMap::<_, Vec<_>>::new();
    known.iter().for_each(|other| by_heading.entry(&other.heading).or_default().push(other));
    let origin = |entry: &'a Entry| {
        let own = Outline::new(entry, draft);
        let namesake = by_heading.get_mut(&own.heading).and_then(|namesakes| {
            let unchanged = namesakes.iter().position(|other| other.lines == own.lines);
            let position = unchanged.or_else(|| own.closest(namesakes.iter().copied()))?;
            // To the back, so that of several that fit alike the next entry gets another.
            namesakes[position..].rotate_left(1);
            Some(namesakes.last()?.entry)
        });
        namesake.or_else(|| Some(known[own.closest(known.iter())?].entry))
    };
    let closest: Vec<_> = entries.iter().map(origin).collect();
    let taken: HashSet<_> = closest.iter().flatten().map(|own| own.lines.start).collect();
    let free: Vec<_> =
        source.resume.entries.iter().filter(|entry| !taken.contains(&entry.lines.start)).collect();
    let of_entries = entries.iter().zip(&closest).map(|(entry, own)| {
        let header = draft.header(entry);
        let ground = match own {
            Some(own) => {
                let heading = heading(entry, draft);
                let others = free.iter().copied();
                let merged = others.filter(|other| is_merged(entry, &heading, own, other));
                source.ground([*own].into_iter().chain(merged).collect(), |_| false)
            }
            None => unlisted(entry, source),
        };
        Passage { lines: entry.lines.clone().collect(), header, entry: Some(entry), ground }
    });
    of_entries.chain(outside_entries(draft, source)).collect()
}

/// A line that retells a deed of another experience, or that has not one word of its own.
pub fn foreign(line: &Line, ground: &Ground, source: &Text) -> Option<Found> {
    let is_its_origin = |other: &Line| {
        other.in_entry
            && line.stems.shared(&other.stems) >= 3
            && line.stems.share_in(&other.stems) >= 0.7
    };
    if ground.entries.is_empty() || line.stems.share_in(&ground.stems) >= 0.6 {
        return None;
    }
    let is_new = line.stems.count() >= 4
        && line.stems.shared(&ground.stems) == 0
        && line.figures.is_empty()
        && line.technologies.is_empty();
    let moved = source.lines.iter().any(is_its_origin).then_some(Fault::Moved);
    moved.or(is_new.then_some(Fault::Deed)).map(|fault| (fault, line.text.to_owned()))
}

/// Whether the text has the entry's organisation or, for a project, its title.
pub fn names(text: &str, entry: &Entry) -> bool {
    let text = ADDRESS.replace_all(text, "|");
    spellings(entry).iter().any(|name| has_run(&text, name))
}

/// The letters of each of the entry's names, with and without its legal form.
fn spellings(entry: &Entry) -> Vec<String> {
    let title = Some(&entry.title).filter(|title| entry.position.as_ref() != Some(*title));
    let title = title.filter(|_| entry.kind != EntryKind::Education);
    let both = |name: &String| [squeezed(name), squeezed(&LEGAL_FORM.replace_all(name, ""))];
    let mut spellings: Vec<_> = entry.organisation.iter().chain(title).flat_map(both).collect();
    spellings.dedup();
    spellings
}

fn heading(entry: &Entry, text: &Text) -> String {
    let header = text.header(entry);
    if header.is_empty() { entry.title.clone() } else { text.joined(&header) }
}

/// What is compared of an entry, worked out once because each may meet every other.
struct Outline<'a> {
    entry: &'a Entry,
    lines: &'a [String],
    /// Without addresses.
    heading: String,
    spellings: Vec<String>,
    title: Stems,
    body: Stems,
}

impl<'a> Outline<'a> {
    fn new(entry: &'a Entry, text: &Text<'a>) -> Self {
        let heading = heading(entry, text);
        Self {
            entry,
            lines: &text.resume.lines[entry.lines.clone()],
            spellings: spellings(entry),
            title: Stems::of(&heading),
            body: entry.bullets.iter().map(|at| &text.lines[*at].stems).collect(),
            heading: ADDRESS.replace_all(&heading, "|").into_owned(),
        }
    }

    fn likeness(&self, other: &Outline) -> f64 {
        let (own, theirs) = (self.entry, other.entry);
        let start = |entry: &Entry| Some(entry.dates?.start?.year);
        let is_school = |entry: &Entry| entry.kind == EntryKind::Education;
        4.0 * f64::from(other.spellings.iter().any(|name| has_run(&self.heading, name)))
            + 1.0 * f64::from(start(own).is_some() && start(own) == start(theirs))
            + 0.5 * f64::from(own.dates.is_some() && own.dates == theirs.dates)
            + self.title.share_in(&other.title)
            + other.title.share_in(&self.title)
            + 3.0 * self.body.share_in(&other.body)
            - 2.0 * f64::from(is_school(own) != is_school(theirs))
    }

    /// The position of the first of the likest, if any is alike at all.
    fn closest<'o>(&self, others: impl Iterator<Item = &'o Outline<'o>>) -> Option<usize> {
        let scored = others.map(|other| self.likeness(other)).enumerate();
        let best = scored.min_by(|a, b| b.1.total_cmp(&a.1));
        best.filter(|(_, likeness)| *likeness >= LEAST_LIKENESS).map(|(position, _)| position)
    }
}

/// Whether the draft's entry, which is mainly `own`, takes in `other` too.
fn is_merged(entry: &Entry, heading: &str, own: &Entry, other: &Entry) -> bool {
    let years = |entry: &Entry| {
        let dates = entry.dates?;
        Some((dates.start?.year, dates.end.map_or(u16::MAX, |end| end.year)))
    };
    let is_within = years(entry).zip(years(other)).is_none_or(|(a, b)| a.0 <= b.0 && b.1 <= a.1);
    let are_projects = own.kind == EntryKind::Project && other.kind == EntryKind::Project;
    let is_hinted = || {
        let title = Stems::of(&other.title);
        title.shared(&Stems::of(heading)) > title.shared(&Stems::of(&own.title))
    };
    is_within && (names(heading, other) && names(heading, own) || are_projects && is_hinted())
}

/// For an entry that the source has only as text, such as under a heading that was not understood.
/// It is empty if the source does not have the entry at all.
fn unlisted<'a>(entry: &Entry, source: &'a Text) -> Ground<'a> {
    let mentions = source.lines.iter().filter(|line| names(line.text, entry));
    let mentions: Vec<_> = mentions.collect();
    let entries = mentions.iter().filter_map(|line| source.resume.entry_at(line.at)).collect();
    source.ground(entries, |line| {
        !line.in_entry && mentions.iter().any(|m| !m.in_entry && m.section == line.section)
    })
}

/// A summary or a list of skills may draw on the whole resume, unless it names an experience.
fn outside_entries<'a>(draft: &'a Text, source: &'a Text) -> Vec<Passage<'a>> {
    let passage = |ground| Passage { lines: Vec::new(), header: Vec::new(), entry: None, ground };
    let mut passages = vec![passage(source.ground(Vec::new(), |_| true))];
    // The passage that the latest title opened.
    let mut open = 0;
    for line in draft.lines.iter().filter(|line| !line.in_entry && !line.text.is_empty()) {
        let is_named = |entry: &&Entry| {
            entry.kind != EntryKind::Education && !line.is_contact && names(line.text, entry)
        };
        let named: Vec<_> = source.resume.entries.iter().filter(is_named).collect();
        let is_title = unmarked(line.text).len() < 100
            && !is_bullet(line.text)
            && !line.text.ends_with(['.', '。'])
            && (heading_level(line.text).is_some()
                || text::period(line.text).is_some()
                || line.figures.is_empty());
        if line.opens_section || heading_level(line.text).is_some() {
            open = 0;
        }
        let is_about_all =
            line.section == Some(SectionKind::Skills) || text::sentences(line.text).len() > 1;
        let mut position = open;
        if !named.is_empty() && !is_about_all && (is_title || open == 0) {
            // A sentence may join what the source says in general to the experience that it names.
            passages.push(passage(source.ground(named, |other| !is_title && !other.in_entry)));
            position = passages.len() - 1;
            open =
                if is_title && line.section != Some(SectionKind::Summary) { position } else { 0 };
        }
        // The source's own line is its own ground, wherever a title has put it.
        let is_unchanged =
            source.lines.iter().any(|s| !s.in_entry && unmarked(s.text) == unmarked(line.text));
        if !is_unchanged {
            passages[position].lines.push(line.at);
        }
    }
    passages
}
