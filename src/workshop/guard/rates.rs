//! How often a line says that something happens, and whether the source says so too.

use regex::Match;

use super::ground::{Ground, Line};
use super::{Fault, Found};
use crate::text::{Figure, Pattern};

/// One group for each period.
static RATE: Pattern = Pattern::new(
    r"(/s(?:ec)?\b|(?:\b(?:per|a|each|every) |/)second\b|\bper sec\b|\b[qtr]ps\b|[每/]秒)
    |((?:\b(?:per|a|each|every) |/)min(?:ute)?\b|\brpm\b|每分钟)
    |((?:\b(?:per|an|each|every) |/)(?:hour|hr)\b|\bhourly|[每/]小时)
    |((?:\b(?:per|a|each|every) |/)(?:day|night)\b|\b(?:daily|nightly|daus?\b)|[每/][天日]|日[均活]|单日)
    |((?:\b(?:per|a|each|every) |/)(?:week|wk)\b|\b(?:weekly|waus?\b)|[每/]周|周[均活])
    |((?:\b(?:per|a|each|every) |/)(?:month|mo)\b|\b(?:monthly|maus?\b|mrr\b)|[每/]月|月[均活])
    |(\b(?:per|each|every) quarter\b|\bquarterly|每季度)
    |((?:\b(?:per|a|each|every) |/)(?:year|yr|annum)\b|\b(?:annual\w*|yearly|arr\b)|[每/]年|年[均化])",
);

/// The rates that the line adds.
pub fn check(line: &Line, ground: &Ground) -> Vec<Found> {
    let is_added = |(period, words): &(usize, Match)| {
        let subject = line.clause_at(words.start()).replace(words.as_str(), " ");
        let mut known = ground.related(line, &subject).flat_map(|source| rates(source.text));
        is_rate(words, line) && !known.any(|(known, _)| known == *period)
    };
    let added = rates(line.text).filter(is_added);
    added.map(|(_, words)| (Fault::Figure, words.as_str().to_owned())).collect()
}

/// A figure's period, as the words beside it have it.
pub fn period(figure: &Figure, line: &Line) -> Option<usize> {
    let text = line.text;
    let reach = text.floor_char_boundary(figure.span.start.saturating_sub(15));
    let led = &text[reach..figure.span.start];
    let rest = &text[figure.span.start..text.floor_char_boundary(figure.span.end + 24)];
    let rest = rest.split(['，', ';', '；']).flat_map(|part| part.split(", ")).next()?;
    let is_label = !led.is_ascii() || led.contains("PS");
    rates(rest).chain(rates(led).filter(|_| is_label)).next().map(|(period, _)| period)
}

fn rates(text: &str) -> impl Iterator<Item = (usize, Match<'_>)> {
    RATE.captures_iter(text).filter_map(|found| {
        found.iter().skip(1).enumerate().find_map(|(period, words)| Some((period, words?)))
    })
}

/// "A day" is a rate only straight after a figure.
fn is_rate(words: &Match, line: &Line) -> bool {
    !words.as_str().to_lowercase().starts_with("a ") && !words.as_str().starts_with("an ")
        || line.figures.iter().any(|figure| figure.span.end + 1 == words.start())
}
