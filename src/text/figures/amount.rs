//! Finds numbers with their scale and unit, and leaves out those that measure nothing.

use std::ops::Range;

use super::metric::is_filler;
use crate::text::dates::DATE;
use crate::text::pattern::{head, tail};
use crate::text::{ADDRESS, Pattern, is_unspaced};

#[derive(Clone, Debug)]
pub(super) struct Amount {
    pub value: f64,
    pub unit: String,
    pub span: Range<usize>,
}

/// A unit's one spelling, what it measures, its size, and how else it is written.
const UNITS: &[(&str, &str, f64, &str)] = &[
    ("pp", "pp", 1.0, "percentage points|percentage point|个百分点|百分点"),
    ("%", "%", 1.0, "％|percent|per cent"),
    ("x", "x", 1.0, "×|times|fold|倍"),
    ("ns", "time", 1e-9, "nanoseconds|纳秒"),
    ("µs", "time", 1e-6, "μs|microseconds|微秒"),
    ("ms", "time", 1e-3, "milliseconds|millisecond|msec|毫秒"),
    ("s", "time", 1.0, "seconds|second|secs|sec|秒"),
    ("min", "time", 60.0, "minutes|minute|mins|分钟"),
    ("h", "time", 3_600.0, "hours|hour|hrs|hr|个小时|小时"),
    ("day", "time", 86_400.0, "days|天"),
    ("week", "time", 604_800.0, "weeks|周"),
    ("month", "time", 2_629_800.0, "months|个月"),
    ("year", "time", 31_557_600.0, "years|yrs|年"),
    ("KB", "size", 1e3, "kib|kilobytes"),
    ("MB", "size", 1e6, "mib|megabytes"),
    ("GB", "size", 1e9, "gib|gigabytes|gigs"),
    ("TB", "size", 1e12, "tib|terabytes"),
    ("PB", "size", 1e15, "petabytes"),
    (
        "qps",
        "qps",
        1.0,
        "rps|tps|req/s|requests/s|requests/sec|requests per second|requests a second|queries per second|transactions per second",
    ),
    ("USD", "USD", 1.0, "$|dollars|美元"),
    ("CNY", "CNY", 1.0, "¥|￥|rmb|yuan|元"),
    ("EUR", "EUR", 1.0, "€|euros|欧元"),
    ("GBP", "GBP", 1.0, "£|pounds"),
    ("user", "user", 1.0, "users|名用户|个用户|用户"),
    ("person", "person", 1.0, "people|个人|人"),
];
const ONES: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const CHINESE_DIGITS: &str = "一二三四五六七八九";

static NUMBER: Pattern = Pattern::new(
    r"(?<currency>[$€£¥￥] ?)?(?:(?<digits>\d{1,3}(?:,\d\d)*(?:[,\x{a0}\x{202f}]\d{3})+\b(?:\.\d+)?
    |\d{1,3}(?<comma>,)\d{1,2}\b|\d+(?:\.\d+)*)|\b(?<word>(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[ -](?:one|two|three
    |four|five|six|seven|eight|nine))?|two|three|four|five|six|seven|eight|nine|ten|eleven
    |twelve|(?:thir|four|fif|six|seven|eigh|nine)teen)\b
    |(?<han>[二两三四五六七八九]?十[一二三四五六七八九]?
    |[二两三四五六七八九]))(?<scale> ?(?:hundred|thousand|million|billion|mn|bn|k)\b|(?:mm?|b
    |w)\b| ?[百千]?[万亿]| ?[百千])?[+多余]?",
);
static PHONE: Pattern = Pattern::new(
    r"\+\d[\d ().-]{7,}\d|\(\d{3}\) ?\d{3}[ .-]\d{4}|\b\d{3}[ .-]\d{3,4}[ .-]\d{4}\b
    |\b1[3-9]\d{9}\b|\b0\d{2,4}[ -]\d{3,8}(?: \d{3,4})?\b|\b24/7\b|\b\d{1,2}:\d\d(?::\d\d)?\b",
);
static LABEL_BEFORE: Pattern = Pattern::new(
    r"(?:\b(?:version|v|no\.|iso|rfc|port|room|step|phase|round|level|tier|series|chapter|http
    |error|status)\s|[#第]|[a-z][-/_]|[a-z]|^\s*[(（])$",
);
static NAME_BEFORE: Pattern = Pattern::new(r"(?-i)(?:^|[^\w])([A-Z][\w.+#]*|iOS|macOS) $");
static LIST_NUMBER: Pattern = Pattern::new(r"^[.)、]\s*[^\d\s]");
static NOUN: Pattern = Pattern::new(r"^[ -]([a-z]+)(?:[ -]([a-z]+))?(?: ([a-z]+))?");
static CHINESE_NOUN: Pattern = Pattern::new(r"^ ?([个名位条次台家张项笔单页行篇款套])");

pub(super) fn amounts(text: &str) -> Vec<Amount> {
    let mut excluded = vec![false; text.len()];
    let dates = DATE.find_iter(text).filter(|date| !is_count(text, date.range()));
    for other in ADDRESS.find_iter(text).chain(PHONE.find_iter(text)).chain(dates) {
        excluded[other.range()].fill(true);
    }
    let numbers = NUMBER.captures_iter(text).filter(|found| !excluded[found.get_match().start()]);
    numbers.filter_map(|found| amount(text, &found)).collect()
}

/// "2000 users" and "from 2000 ms" only look like years.
fn is_count(text: &str, span: Range<usize>) -> bool {
    let (before, after) = (tail(&text[..span.start]), head(&text[span.end..]));
    let dated = ["in ", "since ", "of ", "the "].iter().any(|word| before.ends_with(word));
    let measured = known_unit(after).is_some() || after.starts_with(['+', '万']);
    let counted = !dated && noun(after).is_some() || CHINESE_NOUN.is_match(after);
    span.len() == 4 && (measured || counted || before.ends_with(['$', '€', '£', '¥']))
}

fn amount(text: &str, found: &regex::Captures) -> Option<Amount> {
    let mut span = found.get_match().range();
    let (before, after) = (tail(&text[..span.start]), head(&text[span.end..]));
    let scale = found.name("scale").map(|scale| scale.as_str().trim().to_lowercase());
    let value = rounded(number(found)? * scale.as_deref().map_or(1.0, factor));
    let currency = found.name("currency").and_then(|sign| known_unit(sign.as_str()));
    let known = currency.map(|(unit, _)| (unit, 0)).or_else(|| known_unit(after));
    let is_measure = known.is_some() || scale.is_some();
    let is_glued = after.starts_with(|c: char| c.is_alphabetic() && !is_unspaced(c));
    let opens_line = before.rsplit('\n').next().unwrap_or_default().trim().is_empty();
    // "QPS5000" is a figure, but "P99 ms" and "EC2" are not.
    let after_metric = ["qps", "tps", "dau"].iter().any(|m| before.to_lowercase().ends_with(m));
    let in_name = before.ends_with(|c: char| c.is_ascii_alphabetic()) && !after_metric;
    let is_label = !after_metric && LABEL_BEFORE.is_match(before) || is_version(before, value);
    if !value.is_finite()
        || in_name
        || before.ends_with('第')
        || (is_glued && known.is_none())
        || (!is_measure && (is_label || (opens_line && LIST_NUMBER.is_match(after))))
    {
        return None;
    }
    let (unit, length) = known.or_else(|| noun(after)).unwrap_or_default();
    if found.name("digits").is_none() && unit.is_empty() && scale.is_none() {
        return None;
    }
    span.end += length;
    Some(Amount { value, unit, span })
}

/// A small number straight after a name: "Java 17", "Vue 3". After "Mentored" it is a count.
fn is_version(before: &str, value: f64) -> bool {
    const VERBS: &str = "Led Built Wrote Ran Cut Won Grew Drove Taught Made Sold Oversaw Rebuilt \
                         Over About Around Top Only With For All The From To GPA QPS TPS DAU";
    let is_name = |word: &str| {
        !word.ends_with("ed")
            && !word.ends_with(['.'])
            && !VERBS.split(' ').any(|verb| verb == word)
    };
    value < 100.0 && NAME_BEFORE.captures(before).is_some_and(|found| is_name(&found[1]))
}

fn number(found: &regex::Captures) -> Option<f64> {
    if let Some(digits) = found.name("digits") {
        // Before one or two digits, a comma is a decimal point: "2,5 million".
        let mark = if found.name("comma").is_some() { "." } else { "" };
        return digits.as_str().replace([',', '\u{a0}', '\u{202f}'], mark).parse().ok();
    }
    if let Some(word) = found.name("word") {
        let value = |part: &str| {
            let mut named = (1..).zip(ONES.split(' ')).chain((20..).step_by(10).zip(TENS));
            named
                .find(|(_, name)| name.eq_ignore_ascii_case(part))
                .map(|(value, _)| f64::from(value))
        };
        return word.as_str().split([' ', '-']).map(value).sum();
    }
    let digit = |c| CHINESE_DIGITS.chars().position(|d| d == c).map_or(2.0, |at| at as f64 + 1.0);
    let add = |sum: f64, c| if c == '十' { sum.max(1.0) * 10.0 } else { sum + digit(c) };
    Some(found.name("han")?.as_str().chars().fold(0.0, add))
}

fn factor(scale: &str) -> f64 {
    match scale {
        "hundred" | "百" => 1e2,
        "k" | "thousand" | "千" => 1e3,
        "w" | "万" => 1e4,
        "m" | "mm" | "mn" | "million" | "百万" => 1e6,
        "千万" => 1e7,
        "亿" => 1e8,
        "百亿" => 1e10,
        "千亿" => 1e11,
        _ => 1e9,
    }
}

/// The unit that a text begins with, and how many bytes it takes.
fn known_unit(text: &str) -> Option<(String, usize)> {
    let rest = text.strip_prefix([' ', '-', '\u{a0}']).unwrap_or(text);
    let is_there = |spelling: &&str| {
        rest.get(..spelling.len()).is_some_and(|start| start.eq_ignore_ascii_case(spelling))
            && !(spelling.is_ascii()
                && rest[spelling.len()..].starts_with(|c: char| c.is_ascii_alphabetic()))
    };
    UNITS.iter().find_map(|(unit, _, _, others)| {
        let spelling = others.split('|').chain([*unit]).find(is_there)?;
        Some(((*unit).to_owned(), text.len() - rest.len() + spelling.len()))
    })
}

/// What is counted: the first plural in "1,200 registered users", as a singular.
fn noun(text: &str) -> Option<(String, usize)> {
    if let Some(found) = CHINESE_NOUN.captures(text) {
        return Some((found[1].to_owned(), found[0].len()));
    }
    let found = NOUN.captures(text)?;
    let mut words = found.iter().skip(1).flatten().take_while(|word| !is_filler(word.as_str()));
    let plural =
        words.find(|word| word.as_str().ends_with('s') && !word.as_str().ends_with("ss"))?;
    let word = plural.as_str().to_lowercase();
    let singular = word.strip_suffix("ies").map(|stem| format!("{stem}y"));
    Some((singular.unwrap_or_else(|| word[..word.len() - 1].to_owned()), plural.end()))
}

/// What a unit measures, and its size among the units of that kind.
pub(super) fn size(unit: &str) -> (&str, f64) {
    let known = UNITS.iter().find(|known| known.0 == unit);
    known.map_or((unit, 1.0), |(_, kind, size, _)| (kind, *size))
}

/// Without the noise of binary fractions, so that 1.1 × 1,000 equals 1,100.
pub(super) fn rounded(value: f64) -> f64 {
    format!("{value:.12e}").parse().unwrap_or(value)
}
