//! Holds a line's numbers against the source: their value, their unit and what they measure.

use std::ops::Range;

use super::ground::{Ground, Line};
use super::quantity::{Quantity, is_measure, is_money, is_ratio, is_vague};
use super::{Fault, Found, rates};
use crate::domain::documents::EntryKind;
use crate::text::{self, ADDRESS, Figure, Pattern, is_in};
use crate::workshop::stems::Stems;

static DIGITS: Pattern = Pattern::new(r"\b\d+(?:[.,]\d+)*");
static AT_LEAST: Pattern = Pattern::new(r"(?:\b(?:over|more than|above|at least)|超过?|逾|>) ?$");
static ROUGHLY: Pattern = Pattern::new(
    r"(?:\b(?:about|around|roughly|nearly|almost|approximately|approx\.|under|below) |[约近~≈] ?)$",
);
/// As against "led to 40% savings".
static NO_NOUN: Pattern = Pattern::new(r"^(?:$|[,.;]| (?:through|by|with|via|using|across|and)\b)");
/// A figure that was a ceiling or a forecast is not a result.
static HEDGED: Pattern = Pattern::new(
    r"(?:\b(?:by up to|as much as|an estimated|projected|expected to|forecast\w*|potential(?:ly)?
    |could|would)\b(?: \w+){0,4} ~?|(?:最高|最多|预计)\p{Han}{0,8} ?)$",
);
static HEDGE: Pattern = Pattern::new(
    r"\b(?:up to|as much as|est|project(?:ed|ing)|expect|forecast|potential|could|would|about|around
    |roughly|approx)|[~约]|最高|最多|预计",
);
/// What a percentage can be of. One about costs is no ground for one about revenue.
static TOPICS: [Pattern; 7] = [
    Pattern::new(
        r"latenc|\btimes?\b|fast|quick|speed|sped|slow|accelerat|duration|\bp\d\d\b|respons|perform
        |efficien|\d ?(?:ms|s|sec|min|h)|second|minute|hour|耗时|延迟|时间|速度|性能|效率",
    ),
    Pattern::new(r"throughput|\b[qtr]ps\b|capacity|traffic|per second|perform|吞吐|并发|性能"),
    Pattern::new(r"cost|spend|\bbill|expens|budget|saving|[$€£¥]|成本|费用"),
    Pattern::new(r"revenue|sales|profit|\b(?:gmv|arr)\b|[$€£¥]|收入|营收|销售"),
    Pattern::new(r"conver|retention|churn|engage|sign-?up|interact|satisf|转化|留存|互动|活跃"),
    Pattern::new(r"coverage|\btest|覆盖"),
    Pattern::new(
        r"error|bug|defect|incident|crash|fail|outage|uptime|availab|reliab|故障|错误|可用",
    ),
];
/// Things that one count may be said to be of.
const SAME_THINGS: [&str; 8] = [
    "person developer engineer member programmer dev colleague teammate employee report junior \
     intern hire mentee contributor student",
    "user customer client subscriber member visitor account person player",
    "transaction payment order purchase",
    "request call query hit",
    "service microservice application app system",
    "server machine host node instance",
    "download install installation",
    "record row entry item event message",
];

pub fn check(line: &Line, ground: &Ground, year: u16) -> Vec<Found> {
    let figures = line.figures.iter().filter(|f| !(line.is_contact && f.unit.is_empty()));
    let unfounded = figures.filter(|figure| {
        let start = figure.before.map(|value| Figure { value, ..(*figure).clone() });
        let all_known = start.iter().chain([*figure]).all(|part| is_known(part, line, ground));
        (!all_known || is_reversed(figure, ground)) && !is_career(figure, ground, year)
    });
    let mut spans: Vec<_> = unfounded.map(|figure| figure.span.clone()).collect();
    let has_dates = line.is_header && ground.entries.iter().any(|entry| entry.dates.is_some());
    if !line.is_contact {
        let dates = text::period(line.text).map_or(0..0, |(_, span)| span);
        spans.extend(other_numbers(line).filter(|span| match dates.contains(&span.start) {
            true => !has_dates && !has_year(&line.text[span.clone()], ground),
            false => !has_digits(&line.text[span.clone()], ground),
        }));
    }
    spans.into_iter().map(|span| (Fault::Figure, line.text[span].to_owned())).collect()
}

fn is_known(figure: &Figure, line: &Line, ground: &Ground) -> bool {
    ground.lines.iter().filter(|source| !source.is_contact).any(|source| {
        let bears_out = |known: &Quantity| {
            value_as(known, source, figure, line).is_some_and(|v| agrees(figure, line, v, known))
                && has_same_topic(figure, line, known, source)
                && !swaps_level_and_change(figure, line, known, source)
                && !drops_hedge(&known.figure, source, line)
                && !is_anothers(figure, line, &known.figure, ground)
        };
        // The source may have the number where it was read as part of a name: "Fortune 500".
        let is_named = || {
            (figure.unit.is_empty() || !is_measure(&figure.unit) && source.stems.has(&figure.unit))
                && other_numbers(source).any(|at| source.text[at].parse() == Ok(figure.value))
        };
        source.quantities.iter().any(bears_out) || is_named()
    })
}

/// The known value in the figure's unit, if they can be of the same thing.
fn value_as(known: &Quantity, source: &Line, figure: &Figure, line: &Line) -> Option<f64> {
    let known = &known.figure;
    let rates = rates::period(known, source).zip(rates::period(figure, line));
    let (a, b) = (known.unit.as_str(), figure.unit.as_str());
    // "Downloaded 500 times" is a count, and "3 times faster" is not.
    let is_often = |unit| unit == "x" && figure.value >= 100.0;
    let is_count = |unit| !is_measure(unit) || unit == "qps" && rates.is_some() || is_often(unit);
    // A Chinese measure word, like no word at all, says nothing of what is counted.
    let is_open = |unit: &str| unit.is_empty() || !unit.is_ascii() || is_in("qps x", unit);
    let count_the_same = || {
        is_open(a)
            || is_open(b)
            || source.stems.has(b) && line.stems.has(a)
            || source.text[known.span.clone()].contains(b)
            || SAME_THINGS.iter().any(|things| is_in(things, a) && is_in(things, b))
    };
    // "Saved millions" names no currency.
    let is_sum = is_money(a) && b.is_empty() && is_vague(&line.text[figure.span.clone()]);
    let counted =
        || (is_sum || is_count(a) && is_count(b) && count_the_same()).then_some(known.value);
    known.value_in(b).or_else(counted).filter(|_| is_ratio(b) || rates.is_none_or(|(a, b)| a == b))
}

/// Whether the figure is the known value, or that value honestly rounded.
fn agrees(figure: &Figure, line: &Line, value: f64, known: &Quantity) -> bool {
    let (before, written) = (&line.text[..figure.span.start], &line.text[figure.span.clone()]);
    let (said, off) = (figure.value, (figure.value - value).abs());
    // The place of its last digit that is not zero.
    let places = (-4..12).rev().map(|power| 10f64.powi(power));
    let is_whole = |n: f64| n >= 1.0 && (n - n.round()).abs() < 1e-9;
    let place = places.into_iter().find(|place| is_whole(said / place)).unwrap_or(0.0);
    let is_worded = !written.contains(|c: char| c.is_ascii_digit());
    let is_round =
        is_worded || place >= 10.0 || (said >= 10.0 && said % 5.0 == 0.0) || known.derived;
    let is_floor = AT_LEAST.is_match(before)
        || written.contains(['+', '多', '余'])
        || line.text[figure.span.end..].starts_with(['+', '以', '多']);
    off <= value.abs() * 1e-9
        || known.derived && off < place.min(1.0) * if said < value { 1.0 } else { 0.51 }
        || said >= 10.0 * place && (place <= 1.0 || said >= 1e4) && off < place / 2.0
        || is_round && is_floor && (said..=said * 1.25).contains(&value)
        || is_round && ROUGHLY.is_match(before) && off <= value * 0.06
        || is_vague(written) && (said..said * 1e3).contains(&value)
}

/// "By 85%" for "to 85%", or the other way round.
fn swaps_level_and_change(figure: &Figure, line: &Line, known: &Quantity, source: &Line) -> bool {
    let is_change = |figure: &Figure, line: &Line| line.text[..figure.span.start].ends_with(" by ");
    let is_level = |figure: &Figure, line: &Line| {
        let (before, after) = (&line.text[..figure.span.start], &line.text[figure.span.end..]);
        before.ends_with(" to ") && !before.ends_with("up to ") && NO_NOUN.is_match(after)
    };
    figure.unit == "%"
        && !known.derived
        && (is_change(figure, line) && is_level(&known.figure, source)
            || is_level(figure, line) && is_change(&known.figure, source))
}

fn drops_hedge(known: &Figure, source: &Line, line: &Line) -> bool {
    (is_ratio(&known.unit) || is_money(&known.unit))
        && HEDGED.is_match(&source.text[..known.span.start])
        && !HEDGE.is_match(line.text)
}

fn has_same_topic(figure: &Figure, line: &Line, known: &Quantity, source: &Line) -> bool {
    if !is_ratio(&figure.unit) {
        return true;
    }
    let mut topics = TOPICS.iter().filter(|topic| topic.is_match(&figure.metric)).peekable();
    let has_topic = |text: &str| TOPICS.iter().any(|topic| topic.is_match(text));
    // A ratio that was worked out is about its own change, whatever else the line tells.
    let clause = Some(source.clause_at(known.figure.span.start));
    let told = clause.filter(|clause| known.derived && has_topic(clause)).unwrap_or(source.text);
    topics.peek().is_none()
        || topics.any(|topic| topic.is_match(told))
        || !has_topic(told) && line.stems.shared(&source.stems) > 0
}

/// Whether the source gives another value for this very metric, and this value for another.
fn is_anothers(figure: &Figure, line: &Line, known: &Figure, ground: &Ground) -> bool {
    let metric = Stems::of(&figure.metric);
    let is_rival = |rival: &Figure| {
        rival.unit == figure.unit
            && line.figures.iter().all(|own| own.value != rival.value)
            && metric.share_in(&Stems::of(&rival.metric)) >= 0.5
    };
    is_measure(&figure.unit)
        && !known.metric.is_empty()
        && metric.shared(&Stems::of(&known.metric)) == 0
        && ground.lines.iter().flat_map(|source| &source.figures).any(is_rival)
}

fn is_reversed(figure: &Figure, ground: &Ground) -> bool {
    if figure.before.is_none() {
        return false;
    }
    let changes = || ground.lines.iter().flat_map(|line| &line.figures);
    let goes = |from: Option<f64>, to| changes().any(|c| c.before == from && Some(c.value) == to);
    goes(Some(figure.value), figure.before) && !goes(figure.before, Some(figure.value))
}

/// Years of experience follow from the dates, unless the source states its own.
fn is_career(figure: &Figure, ground: &Ground, year: u16) -> bool {
    let is_stated = |line: &&Line| !line.in_entry && line.figures.iter().any(|f| f.unit == "year");
    let jobs = ground.source.entries.iter().filter(|entry| {
        matches!(entry.kind, EntryKind::Work | EntryKind::Internship)
            && ground.lines.iter().any(|line| line.at == entry.lines.start)
    });
    let spans = jobs.filter_map(|job| {
        Some(job.dates?.start?.year..job.dates?.end.map_or(year, |end| end.year))
    });
    let worked: std::collections::BTreeSet<_> = spans.flatten().collect();
    figure.unit == "year"
        && figure.before.is_none()
        && figure.value <= worked.len() as f64
        && !ground.lines.iter().any(is_stated)
}

/// Digits that are no figure: versions, ranks and dates.
fn other_numbers<'a>(line: &'a Line) -> impl Iterator<Item = Range<usize>> + 'a {
    let figures = line.figures.iter().map(|figure| figure.span.clone());
    let taken: Vec<_> = figures.chain(ADDRESS.find_iter(line.text).map(|at| at.range())).collect();
    let spans = DIGITS.find_iter(line.text).map(|digits| digits.range());
    spans.filter(move |span| !taken.iter().any(|other| other.contains(&span.start)))
}

fn has_digits(digits: &str, ground: &Ground) -> bool {
    let mut lines = ground.lines.iter().filter(|line| !line.is_contact);
    lines.any(|line| {
        line.text.split(|c: char| !c.is_ascii_digit() && !".,".contains(c)).any(|own| {
            let rest = own.trim_start_matches(['.', ',']).strip_prefix(digits);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.') || rest == ",")
        }) || line.figures.iter().any(|figure| digits.parse() == Ok(figure.value))
    })
}

/// Days and months are spelled too many ways to compare.
fn has_year(digits: &str, ground: &Ground) -> bool {
    digits.split('.').filter(|part| part.len() == 4).all(|year| has_digits(year, ground))
}
