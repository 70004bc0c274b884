//! Holds what heads an entry against the source: its name, its rank and its dates.

use super::ground::{Ground, Text};
use super::passages::{self, Passage};
use super::{Fault, Found, names, titles};
use crate::domain::documents::{Entry, EntryKind};
use crate::text::{self, ADDRESS, Month, Pattern};
use crate::workshop::stems::{Stems, is_chinese};

static CHINESE_ORDINARY: Pattern = Pattern::new(r"股份|有限|公司|集团|项目|平台|系统");

/// Each fault with its line.
pub fn check(passage: &Passage, draft: &Text, source: &Text) -> Vec<(usize, Found)> {
    let Some(entry) = passage.entry else { return Vec::new() };
    let (ground, at) = (&passage.ground, entry.lines.start);
    let is_project = entry.kind == EntryKind::Project;
    let fault = if is_project { Fault::Project } else { Fault::Organisation };
    if ground.lines.is_empty() {
        let name = entry.organisation.as_ref().filter(|_| !is_project).unwrap_or(&entry.title);
        return vec![(at, (fault, name.clone()))];
    }
    let heading = draft.joined(&passage.header);
    let mut found =
        new_names(passage, entry, draft, source).map(|n| (fault, n)).collect::<Vec<_>>();
    found.extend(higher_title(entry, &heading, ground, source).map(|title| (Fault::Title, title)));
    if !has_known_dates(entry, ground) {
        found.extend(text::period(&heading).map(|(_, at)| (Fault::Dates, heading[at].to_owned())));
    }
    found.into_iter().map(|found| (at, found)).collect()
}

fn new_names(
    passage: &Passage,
    entry: &Entry,
    draft: &Text,
    source: &Text,
) -> impl Iterator<Item = String> {
    let (ground, heading) = (&passage.ground, draft.joined(&passage.header));
    let is_project = entry.kind == EntryKind::Project;
    let keeps_name = ground.entries.iter().any(|own| passages::names(&heading, own));
    // The town in the source's contact lines may stand beside a job too.
    let places = source.ground(Vec::new(), |line| line.section.is_none() || line.is_contact);
    let mut names = Vec::new();
    for line in passage.header.iter().map(|at| &draft.lines[*at]) {
        let position = entry.position.as_ref().and_then(|p| Some((line.text.find(p)?, p.len())));
        let is_name = |span: &std::ops::Range<usize>| {
            let word = &line.text[span.clone()];
            word.contains(char::is_uppercase)
                && position.is_none_or(|(at, length)| !(at..at + length).contains(&span.start))
                && !titles::is_rank(word)
        };
        let unknown = names::unknown(line, ground, is_name).into_iter();
        names.extend(unknown.map(|span| line.text[span].to_owned()).filter(|n| !places.spells(n)));
    }
    // A project that keeps its name may be described in any words, unless they replace a name.
    let (kept, old) =
        (Stems::of(&heading), ground.entries.iter().flat_map(|own| source.header(own)));
    let old = source.joined(&old.take(1).collect::<Vec<_>>());
    let is_lost = |cell: &str| {
        let is_name = text::period(cell).is_none() && !ADDRESS.is_match(cell);
        is_name && cell.split(' ').count() <= 3 && Stems::of(cell).shared(&kept) == 0
    };
    if is_project && keeps_name && !old.split(" | ").any(is_lost) {
        names.retain(|name| entry.organisation.as_ref().is_some_and(|own| own.contains(name)));
    }
    let name = entry.organisation.as_ref().filter(|_| !is_project).unwrap_or(&entry.title);
    let had_name = ground.entries.iter().any(|own| is_project || own.organisation.is_some());
    let is_new = if name.contains(is_chinese) {
        let stems = Stems::of(&CHINESE_ORDINARY.replace_all(name, " "));
        stems.count() > 0 && stems.share_in(&ground.stems) < 0.7
    } else {
        // An employer may be made of ordinary words, or share its name with a technology.
        !is_project && had_name && Stems::of(name).share_in(&ground.stems) < 0.5
    };
    let is_named = is_project || entry.organisation.is_some();
    let is_reported = names.iter().any(|new| name.contains(new) || new.contains(name));
    if is_new && is_named && !keeps_name && !is_reported && !ground.spells(name) {
        names.push(name.clone());
    }
    names.into_iter()
}

fn higher_title(entry: &Entry, heading: &str, ground: &Ground, source: &Text) -> Option<String> {
    let headers: Vec<_> = ground.entries.iter().flat_map(|own| source.header(own)).collect();
    let lines = || ground.lines.iter().map(|line| line.at).collect::<Vec<_>>();
    let held = source.joined(&if headers.is_empty() { lines() } else { headers });
    if entry.kind == EntryKind::Education && !heading.is_empty() {
        return titles::is_higher_degree(&entry.title, &held).then(|| entry.title.clone());
    }
    let title = entry.position.as_deref().filter(|_| !heading.is_empty())?;
    let hides = |own: &&Entry| {
        entry.kind == EntryKind::Work && own.kind == EntryKind::Internship
            || own
                .position
                .as_ref()
                .is_some_and(|position| titles::is_less_modest(heading, position))
    };
    let hides_all = !ground.entries.is_empty() && ground.entries.iter().all(hides);
    (hides_all || titles::is_higher_rank(title, &held)).then(|| title.to_owned())
}

/// A merged entry starts with one of its parts and ends with one.
fn has_known_dates(entry: &Entry, ground: &Ground) -> bool {
    let known: Vec<_> = ground.entries.iter().filter_map(|own| own.dates).collect();
    let Some(dates) = entry.dates.filter(|_| !known.is_empty()) else { return true };
    let same = |a: Option<Month>, b: Option<Month>| match a.zip(b) {
        Some((a, b)) => a.year == b.year && a.month.zip(b.month).is_none_or(|(a, b)| a == b),
        None => a == b,
    };
    let starts = known.iter().any(|own| same(own.start, dates.start));
    let ends = known.iter().any(|own| same(own.end, dates.end));
    // A degree is often dated by its end alone.
    starts && ends || dates.start == dates.end && (starts || ends)
}
