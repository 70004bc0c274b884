//! Turns a posting's statements into requirements, keeping alternatives together.

use std::collections::BTreeSet;

use super::zones::{Statement, WISH};
use crate::domain::documents::{Need, Requirement, is_bullet};
use crate::domain::{Level, Scope};
use crate::import::Vocabulary;
use crate::text::{self, Pattern, Quote, Term};

/// What stands between two items of one list, which may be an item that the catalog lacks.
static LISTED: Pattern = Pattern::new(
    r"^(?: ?\d[\d.]*\+?| \w+| ?\([^()]*\))?(?:\s*(?:[,、，/]|,? ?\(?\b(?:and/or|or)\b(?: (?:an? )?(?:similar|(?:an)?other
    |equivalent|comparable))?|或者?)\s*(?:(?-i:[A-Z][\w.+#]*) ?){0,2})+$",
);
static OR: Pattern = Pattern::new(r"\bor\b|或");
static CHOICE_BEFORE: Pattern = Pattern::new(
    r"(?:\b(?:such as|e\.?g\.?|for example|like|either|(?:one
    |any) (?:or more )?of(?: the following| these)?|at least one [\w -]+)|例如|比如|如|(?:至少
    |任意?)一\p{Han}*)[\s,:：，(（]*$",
);
static CHOICE_AFTER: Pattern = Pattern::new(
    r"^,? ?(?:or\b|或|,? etc\b)|^[^，。]{0,20}(?:至少|任意?|其中|之)一|^[^，。]{0,20}一[种门个]",
);
static CHOICE_BELOW: Pattern = Pattern::new(
    r"(?:\b(?:(?:one|any) (?:or more )?of|at least one)\b|(?:至少|任意?|之)一)[^.。]*[:：]$",
);

pub fn find(
    lines: &[String],
    statements: &[Statement],
    vocabulary: &Vocabulary,
) -> Vec<Requirement> {
    let named: Vec<_> = statements.iter().map(|s| vocabulary.technologies(s.text)).collect();
    let in_document: BTreeSet<_> =
        named.iter().flatten().filter(|t| !t.negated).map(|t| t.id.clone()).collect();
    let mut found = Vec::new();
    for (statement, mut terms) in statements.iter().zip(named) {
        let &Statement { line, text, need } = statement;
        let names_none = terms.is_empty();
        // "Not required, but a plus" is still a wish.
        terms.retain(|term| !term.negated || WISH.is_match(text));
        if terms.is_empty() && (!names_none || need == Need::Context) {
            continue;
        }
        let Ok(quote) = Quote::verify(&lines[line], text) else { continue };
        let plain =
            Requirement { line, quote, need, any_of: Vec::new(), points: Vec::new(), level: None };
        let points = vocabulary.points(text, &in_document);
        for group in alternatives(text, &terms) {
            let any_of = distinct(group.iter().map(|term| term.id.clone()));
            let points =
                points.iter().filter(|p| !p.negated && any_of.iter().any(|t| t.covers(&p.id)));
            let points = distinct(points.map(|point| point.id.clone()));
            let level =
                text::skill_level(text, &group[0].span).map(|(level, _)| Level::clamped(level));
            found.push(Requirement { any_of, points, level, ..plain.clone() });
        }
        // Words that lead up to a list ask for nothing themselves.
        found.extend((names_none && !text.ends_with([':', '：'])).then_some(plain));
    }
    without_repeats(with_listed_choices(found, lines))
}

/// Makes one requirement of the bullets under "one of the following:".
fn with_listed_choices(mut found: Vec<Requirement>, lines: &[String]) -> Vec<Requirement> {
    let depth = |line: &str| usize::from(is_bullet(line)) + usize::from(line.starts_with(' '));
    let mut lead: Option<usize> = None;
    let lead_of = |(at, line): (usize, &String)| {
        let own = lead.filter(|lead| line.is_empty() || depth(line) > depth(&lines[*lead]));
        lead = if CHOICE_BELOW.is_match(line) { Some(at) } else { own };
        own
    };
    let leads: Vec<_> = lines.iter().enumerate().map(lead_of).collect();
    found.dedup_by(|next, first| {
        let is_choice = leads[next.line].is_some()
            && (leads[next.line], next.need) == (leads[first.line], first.need);
        if is_choice {
            first.any_of = distinct(first.any_of.drain(..).chain(next.any_of.drain(..)));
            first.points.append(&mut next.points);
        }
        is_choice
    });
    found
}

/// Groups of which any one member is enough. A technology that is simply needed stands alone.
fn alternatives<'a>(text: &str, terms: &'a [Term<Scope>]) -> Vec<&'a [Term<Scope>]> {
    let gap = |a: &Term<Scope>, b: &Term<Scope>| text.get(a.span.end..b.span.start).unwrap_or("/");
    let lists =
        terms.chunk_by(|a, b| LISTED.is_match(gap(a, b)) || gap(a, b) == " " && a.id == b.id);
    let groups = lists.flat_map(|list| {
        let (start, end) = (list[0].span.start, list[list.len() - 1].span.end);
        let (before, after) = (&text[..start], &text[end..]);
        // "Stream processing (Kafka, Flink)" gives examples, and "AWS (EKS, RDS)" gives parts.
        let names_whole =
            terms.iter().any(|term| (term.span.end..term.span.end + 4).contains(&start));
        let are_examples =
            !names_whole && before.ends_with(['(', '（']) && after.starts_with([')', '）']);
        let is_choice = OR.is_match(&text[start..end])
            || CHOICE_BEFORE.is_match(before)
            || CHOICE_AFTER.is_match(after)
            || are_examples;
        list.chunk_by(move |a, b| is_choice || gap(a, b).trim() == "/" && !go_together(a, b))
    });
    groups.collect()
}

/// A slash offers a choice, except between things of which one is no use without the other.
fn go_together(a: &Term<Scope>, b: &Term<Scope>) -> bool {
    [a, b].iter().any(|term| ["html", "css", "dotnet"].contains(&term.id.as_str()))
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

/// Keeps the strongest mention of each thing asked, in the posting's order.
fn without_repeats(found: Vec<Requirement>) -> Vec<Requirement> {
    let mut ranked: Vec<_> = found.into_iter().enumerate().collect();
    ranked.sort_by_key(|(_, r)| (r.need, std::cmp::Reverse(r.level)));
    let mut seen = BTreeSet::new();
    ranked.retain(|(_, r)| {
        let is_new = seen.insert((r.any_of.clone(), r.points.clone()));
        seen.insert((r.any_of.clone(), Vec::new()));
        r.any_of.is_empty() || is_new
    });
    ranked.sort_by_key(|(at, _)| *at);
    ranked.into_iter().map(|(_, requirement)| requirement).collect()
}
