//! Reads dates, however they are spelled: the period of a job, or one day.

use std::ops::Range;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Pattern;
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Month {
    pub year: u16,
    /// From 1 to 12, unless only the year is given.
    pub month: Option<u8>,
}

/// A single date is a period that starts and ends there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    pub start: Option<Month>,
    /// `None` while it lasts.
    pub end: Option<Month>,
}

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub(super) static DATE: Pattern = Pattern::new(
    r"\b(?:\d{1,2}(?:st|nd|rd|th)?[ -])?(?<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?
    |may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?
    |spring|summer|fall|autumn|winter|q[1-4])\b\.?(?: \d{1,2}(?:st|nd|rd|th)?,? |,? ?
    |[-/])(?:(?<y1>(?:19|20)\d\d)|['’](?<short>\d\d))\b|\b(?<y2>(?:19
    |20)\d\d)(?: ?年 ?(?:(?<m1>1[0-2]|0?[1-9]) ?月(?:\d{1,2}日)?)?|[-./](?<m2>1[0-2]
    |0?[1-9])(?:[-./]\d{1,2})?\b|\b)|\b(?:(?<day>\d{1,2})[-./])?(?<m3>\d{1,2})[-./](?<y3>(?:19
    |20)\d\d)\b",
);
static UNTIL: Pattern =
    Pattern::new(r"^\s*(?:[-–—~～−至到→>]+|(?:\s*(?:to|until|till|through)\b))+\s*");
static NOW: Pattern =
    Pattern::new(r"^\s*(?:(?:present|current(?:ly)?|now|today|ongoing|date)\b|至?今|现在)");
static UNKNOWN_START: Pattern = Pattern::new(r"(?:\?+ ?)?[-–—] ?(?:present|now)\b");
static MONTH_ONLY: Pattern = Pattern::new(r"\b([a-z]{3})[a-z]{0,6}\.? ?(?:[-–—]|to) ?$");
/// The end of "2022–24".
static SHORT_END: Pattern = Pattern::new(r"^[-–—/](\d\d)\b");
/// "07/18" and "Jul-18" could be days, so they count only as the ends of a range.
static SHORT_RANGE: Pattern = Pattern::new(
    r"(?:^|[^\w/.-])(?<all>(?<from>\d{1,2}/\d\d|[a-z]{3,4}[ -]\d\d) ?(?:[-–—]|to) ?
    (?:(?<to>\d{1,2}/\d\d|[a-z]{3,4}[ -]\d\d)|present|current|now))(?:$|[^\w/])",
);
static DAY_PART: Pattern = Pattern::new(r"(\d+)(?:st|nd|rd|th)?|[a-z]+");
static WEEKDAY: Pattern = Pattern::new(r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|of|the)$");

/// The first period in a text, and where it stands.
pub fn period(text: &str) -> Option<(Period, Range<usize>)> {
    let Some((first, mut span)) = date(text) else {
        let unknown = Period { start: None, end: None };
        return short_range(text).or_else(|| Some((unknown, UNKNOWN_START.find(text)?.range())));
    };
    let mut period = Period { start: Some(first), end: Some(first) };
    let next = span.end + UNTIL.find(&text[span.end..]).map_or(0, |until| until.end());
    if let Some(now) = NOW.find(&text[next..]) {
        (period.end, span.end) = (None, next + now.end());
    } else if let Some((last, at)) = date(&text[next..]).filter(|(_, at)| at.start == 0) {
        (period.end, span.end) = (Some(last), next + at.end);
    } else if let Some(short) = SHORT_END.captures(&text[span.end..])
        && let Some(year) = full_year(&short[1])
        && first.month.is_none()
        && (first.year..first.year + 20).contains(&year)
    {
        (period.end, span.end) = (Some(Month { year, month: None }), span.end + short[0].len());
    } else if let Some(opening) = MONTH_ONLY.captures(&text[..span.start])
        && let Some(month) = month_named(&opening[1])
    {
        // "Jun - Aug 2019" gives its year once.
        period.start = Some(Month { month: Some(month), ..first });
        span.start -= opening[0].len();
    } else if text[..span.start].to_lowercase().ends_with("since ") {
        period.end = None;
    }
    Some((period, span))
}

/// One day with its year in full. `03/02/2026` is refused, since it reads two ways.
pub fn day(typed: &str) -> Result<Date> {
    let (mut numbers, mut name, mut is_plain) = (Vec::<i16>::new(), None, true);
    for part in DAY_PART.captures_iter(typed) {
        match (part.get(1).and_then(|digits| digits.as_str().parse().ok()), month_named(&part[0])) {
            (Some(number), _) => numbers.push(number),
            (_, Some(month)) => name = Some(i16::from(month)),
            _ => is_plain &= WEEKDAY.is_match(&part[0]),
        }
    }
    let readings = match (&numbers[..], name) {
        _ if !is_plain => vec![],
        (&[year @ 1900..=9999, month, day], None) => vec![(year, month, day)],
        (&[a, b, year @ 1900..=9999], None) => vec![(year, b, a), (year, a, b)],
        (&[day, year @ 1900..=9999] | &[year @ 1900..=9999, day], Some(month)) => {
            vec![(year, month, day)]
        }
        _ => vec![],
    };
    let real = |(year, month, day): (i16, i16, i16)| {
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
    };
    let problem = match readings.into_iter().filter_map(real).collect::<Vec<_>>()[..] {
        [a, b] if a != b => format!("could be {a} or {b}"),
        [day, ..] => return Ok(day),
        [] => "is no date".to_owned(),
    };
    Err(Error::input(format!("`{}` {problem}", typed.trim())).with_hint("Write it as 2026-03-10."))
}

fn short_range(text: &str) -> Option<(Period, Range<usize>)> {
    let found = SHORT_RANGE.captures(text)?;
    let read = |written: regex::Match| {
        let (month, year) = written.as_str().split_once(['/', ' ', '-'])?;
        let month = month.parse().ok().filter(|n| (1..=12).contains(n)).or(month_named(month))?;
        Some(Month { year: full_year(year)?, month: Some(month) })
    };
    let start = read(found.name("from")?)?;
    let end = match found.name("to") {
        Some(to) => Some(read(to).filter(|end| *end >= start)?),
        None => None,
    };
    Some((Period { start: Some(start), end }, found.name("all")?.range()))
}

fn full_year(two_digits: &str) -> Option<u16> {
    two_digits.parse::<u16>().ok().map(|year| year + if year < 70 { 2000 } else { 1900 })
}

fn date(text: &str) -> Option<(Month, Range<usize>)> {
    let found = DATE.captures(text)?;
    let numbers = |names: &'static [&str]| {
        names.iter().filter_map(|name| found.name(name)?.as_str().parse::<u16>().ok())
    };
    let short = || full_year(found.name("short")?.as_str());
    let year = numbers(&["y1", "y2", "y3"]).next().or_else(short)?;
    let mut months: Vec<_> = numbers(&["m1", "m2", "m3", "day"]).collect();
    months.retain(|month| (1..=12).contains(month));
    // 01/02/2024 is January or February, so only its year is known.
    let numbered = match months[..] {
        [month] => Some(month as u8),
        [a, b] if a == b => Some(a as u8),
        _ => None,
    };
    let month = found.name("name").and_then(|name| month_named(name.as_str())).or(numbered);
    Some((Month { year, month }, found.get_match().range()))
}

fn month_named(name: &str) -> Option<u8> {
    let name = name.to_lowercase();
    (1..).zip(MONTHS).find(|(_, month)| name.starts_with(month)).map(|(number, _)| number)
}
