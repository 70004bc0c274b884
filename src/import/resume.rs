//! Text to a resume: its sections, its entries, and what it mentions and claims.

mod entries;
mod header;
mod sections;

use std::collections::BTreeSet;

pub(super) use header::POSITION;
pub(super) use sections::section_kind;

use super::{Read, Vocabulary, extract};
use crate::domain::documents::{Claim, Claimed, EntryKind, Mention, Resume, unmarked};
use crate::domain::{Level, Scope};
use crate::error::Result;
use crate::text::{self, ADDRESS, Pattern, Quote, Term, Voice};

/// "GitHub" there is a link to a profile and no skill.
static PROFILE: Pattern = Pattern::new(r"^(?:github|gitlab|linkedin|gitee)$");

static NUMERIC_DATE: Pattern = Pattern::new(r"\b\d{1,2}[-./]\d{1,2}[-./]\d{4}\b");

pub fn resume(text: &str, vocabulary: &Vocabulary) -> Result<Read<Resume>> {
    let lines = extract::lines(text)?;
    let sections = sections::find(&lines);
    let entries = sections.iter().flat_map(|section| entries::find(&lines, section)).collect();
    let mut resume = Resume { lines, sections, entries, ..Resume::default() };

    let named: Vec<_> =
        (0..resume.lines.len()).map(|line| technologies(&resume, line, vocabulary)).collect();
    let in_document: BTreeSet<_> = named.iter().flatten().map(|term| term.id.clone()).collect();
    for (line, mut terms) in named.into_iter().enumerate() {
        let points = vocabulary.points(&resume.lines[line], &in_document).into_iter();
        let points =
            points.filter(|point| !point.negated && in_document.contains(point.id.technology()));
        terms.extend(points.map(|t| Term { id: Scope::from(&t.id), span: t.span, negated: false }));
        let mentions = terms.iter().filter_map(|term| {
            let quote = Quote::at(&resume.lines[line], term.span.clone())?;
            Some(Mention { about: term.id.clone(), line, quote })
        });
        resume.mentions.extend(mentions);
        resume.claims.extend(claims(&resume, line, &terms));
    }
    Ok(Read { warnings: warnings(&resume), value: resume })
}

/// Those that the line offers as the writer's: not denied, not an employer, not a link.
fn technologies(resume: &Resume, line: usize, vocabulary: &Vocabulary) -> Vec<Term<Scope>> {
    let text = &resume.lines[line];
    let entry = resume.entry_at(line).filter(|entry| entry.bullets.binary_search(&line).is_err());
    let employer = entry.and_then(|entry| entry.organisation.as_deref());
    let employer = employer.and_then(|name| text.find(name).map(|at| at..at + name.len()));
    let at_top = resume.sections.first().is_some_and(|first| line < first.lines.start);
    let mut terms = vocabulary.technologies(text);
    terms.retain(|term| {
        let is_link = PROFILE.is_match(&text[term.span.clone()])
            && (at_top || ADDRESS.is_match(text) || text[..term.span.start].ends_with('-'));
        !term.negated
            && !is_link
            && !employer.as_ref().is_some_and(|at| at.contains(&term.span.start))
    });
    terms
}

fn claims(resume: &Resume, line: usize, terms: &[Term<Scope>]) -> Vec<Claim> {
    let text = &resume.lines[line];
    let mut claims = Vec::new();
    for term in terms {
        // "Proficient in Java collections" claims the point, and not all of Java.
        let is_narrowed = terms.iter().any(|other| {
            other
                .id
                .as_str()
                .strip_prefix(term.id.as_str())
                .is_some_and(|rest| rest.starts_with('.'))
                && (term.span.start..=term.span.end + 1).contains(&other.span.start)
        });
        if let Some((level, words)) = text::skill_level(text, &term.span).filter(|_| !is_narrowed) {
            let span = words.start.min(term.span.start)..words.end.max(term.span.end);
            claims.push((
                span,
                Claimed::Skill { about: term.id.clone(), level: Level::clamped(level) },
            ));
        }
    }
    let entry = resume.entry_at(line);
    let is_deed = entry
        .is_some_and(|e| e.kind != EntryKind::Education && e.bullets.binary_search(&line).is_ok());
    if is_deed {
        let role = text::role(text, Voice::Resume).map(|(role, _)| Claimed::Role(role));
        claims.extend(role.map(|role| (text.len() - unmarked(text).len()..text.len(), role)));
    }
    if is_deed || sections::is_summary(&resume.sections, line) {
        claims
            .extend(text::figures(text).into_iter().map(|f| (f.span.clone(), Claimed::Figure(f))));
    }
    let quoted = |(span, claimed)| Some(Claim { line, quote: Quote::at(text, span)?, claimed });
    claims.into_iter().filter_map(quoted).collect()
}

fn warnings(resume: &Resume) -> Vec<String> {
    let mut warnings = Vec::new();
    if resume.experiences().next().is_none() {
        warnings.push("No job or project was found. Put `## Experience` or `## Projects` above them, and `###` before each title.".to_owned());
    }
    if resume.mentions.is_empty() {
        warnings.push("It names no technology that the catalog has.".to_owned());
    }
    let undated = resume.entries.iter().filter(|e| e.kind == EntryKind::Work && e.dates.is_none());
    warnings.extend(undated.map(|entry| format!("No dates were found for “{}”.", entry.title)));
    for (at, line) in resume.lines.iter().enumerate() {
        let has_no_month = |date: &&str| {
            text::period(date)
                .and_then(|(period, _)| period.end)
                .is_some_and(|end| end.month.is_none())
        };
        if let Some(date) =
            NUMERIC_DATE.find_iter(line).map(|date| date.as_str()).find(has_no_month)
        {
            warnings.push(format!(
                "Line {}: only the year of {date} is certain. Write it as YYYY-MM.",
                at + 1
            ));
        }
    }
    warnings
}
