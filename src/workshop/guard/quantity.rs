//! What a line's figures state, and what follows from them by arithmetic.

use std::ops::Range;

use crate::text::{self, Figure, Pattern, is_in};

#[derive(Clone, Debug)]
pub struct Quantity {
    pub figure: Figure,
    /// Worked out, so it may be rounded.
    pub derived: bool,
}

/// Figures in words, each group with its value and unit.
static WORDED: Pattern = Pattern::new(
    r"(\b(?:doubl(?:ed|ing)|twice as|twofold)\b|翻倍|翻了?一[倍番])|(\b(?:tripl(?:ed|ing)|threefold)\b)
    |(\b(?:quadrupl(?:ed|ing)|fourfold)\b)|(\bfivefold\b)|(\b(?:tenfold|orders? of magnitude)\b)
    |(\bhalv(?:ed|ing)\b|\b(?:by|in) half\b|\bhalf the\b|减半|一半)|(\bby (?:a|one)[ -]third\b)
    |(\btwo[ -]thirds\b)|(\bby (?:a|one)[ -]quarter\b)|(\bby three[ -]quarters\b)
    |(\b(?:a|one) decade\b)|(\ba dozen\b)|(\bhalf a million\b)|(\b(?:a|one)[ -]million\b)
    |(\b(?:a|one)[ -]billion\b)|(\b(?:a|one) thousand\b)|(\b(?:a|one) hundred\b)",
);
const WORDED_AS: [(f64, &str); 17] = [
    (2.0, "x"),
    (3.0, "x"),
    (4.0, "x"),
    (5.0, "x"),
    (10.0, "x"),
    (50.0, "%"),
    (33.0, "%"),
    (67.0, "%"),
    (25.0, "%"),
    (75.0, "%"),
    (10.0, "year"),
    (12.0, ""),
    (5e5, ""),
    (1e6, ""),
    (1e9, ""),
    (1e3, ""),
    (1e2, ""),
];
/// An amount that gives only its order. The least that it means is the product of its `ORDERS`.
static VAGUE: Pattern = Pattern::new(
    r"\b(?:(?:tens|hundreds) of )?(?:dozens|hundreds|thousands|millions|billions)\b(?: of\b)?
    |\b(?:multi-?[mb]illion|(?:six|seven|eight)[ -]figures?)\b
    |(?<other>[线以]上|[参函]数)|[数上几](?:[十百千]?[万亿]|[十百千])|[十百千]?[万亿]级",
);
const ORDERS: [(&str, f64); 14] = [
    ("tens", 1e1),
    ("dozen", 2e1),
    ("hundred", 1e2),
    ("thousand", 1e3),
    ("million", 1e6),
    ("billion", 1e9),
    ("six", 1e5),
    ("seven", 1e6),
    ("eight", 1e7),
    ("十", 1e1),
    ("百", 1e2),
    ("千", 1e3),
    ("万", 1e4),
    ("亿", 1e8),
];
static TEAM_OF: Pattern = Pattern::new(r"\b(?:team|group|squad) of ([a-z]+)\b");
/// 三成 is three tenths, and 百分之三十 is thirty per cent.
static CHINESE_SHARE: Pattern =
    Pattern::new(r"([二两三四五六七八九])成(?:[^员功本果]|$)|百分之([一二三四五六七八九十]+)");
static ONE: Pattern =
    Pattern::new(r"\b(?:one|an?|a single)[ -](second|minute|hour|day|week|month|year)\b");
static RANGE: Pattern = Pattern::new(r"^ ?(?:[-–~]|to) ?$");

pub fn figures(line: &str) -> Vec<Figure> {
    // "Mentoring 5 interns" would be read like "Java 5".
    let mut plain = line.to_owned();
    if let Some(first) = line.find(char::is_alphabetic).and_then(|at| plain.get_mut(at..=at)) {
        first.make_ascii_lowercase();
    }
    let mut figures = text::figures(&plain);
    for at in (1..figures.len()).rev() {
        let gap = line.get(figures[at - 1].span.end..figures[at].span.start).unwrap_or_default();
        if figures[at - 1].unit.is_empty() && RANGE.is_match(gap) {
            figures[at - 1].unit = figures[at].unit.clone();
        }
    }
    let worded = WORDED.captures_iter(line).filter_map(|found| {
        let (group, (value, unit)) =
            found.iter().skip(1).zip(WORDED_AS).find(|(g, _)| g.is_some())?;
        Some(bare(value, unit, group?.range()))
    });
    let vague = VAGUE.captures_iter(line).filter(|found| found.name("other").is_none());
    let vague = vague.map(|found| vague_figure(line, found.get_match().range()));
    let worded: Vec<_> = worded.chain(vague).collect();
    // The "two" of "two thirds" counts nothing.
    figures.retain(|figure| !worded.iter().any(|words| words.span.contains(&figure.span.start)));
    let teams = TEAM_OF.captures_iter(line).filter_map(|found| {
        let size = text::figures(&format!("{} people", &found[1])).pop()?;
        Some(Figure { span: found.get(1)?.range(), ..size })
    });
    let shares = CHINESE_SHARE.captures_iter(line).filter_map(|found| {
        let (digits, scale) = found.get(1).map(|d| (d, 10.0)).or(found.get(2).map(|d| (d, 1.0)))?;
        let number = text::figures(&format!("{}个", digits.as_str())).pop()?;
        let end = if scale > 1.0 { digits.end() + '成'.len_utf8() } else { digits.end() };
        Some(bare(number.value * scale, "%", found.get_match().start()..end))
    });
    for extra in worded.into_iter().chain(teams).chain(shares) {
        if figures.iter().all(|f| f.span.end <= extra.span.start || extra.span.end <= f.span.start)
        {
            figures.push(extra);
        }
    }
    figures
}

/// Its unit is what it would be after a plain number.
fn vague_figure(line: &str, span: Range<usize>) -> Figure {
    let words = line[span.clone()].to_lowercase();
    let orders = ORDERS.iter().filter(|(word, _)| words.contains(word));
    let plain = format!("2{}", &line[span.end..line.floor_char_boundary(span.end + 60)]);
    let counted = text::figures(&plain).into_iter().find(|figure| figure.span.start == 0);
    let unit = counted.map(|figure| figure.unit).unwrap_or_default();
    bare(orders.map(|(_, order)| order).product(), &unit, span)
}

pub fn known(line: &str, figures: &[Figure]) -> Vec<Quantity> {
    let mut known = Vec::new();
    let mut add = |from: &Figure, value: f64, unit: &str, derived| {
        let figure = Figure { value, unit: unit.to_owned(), before: None, ..from.clone() };
        known.extend(value.is_finite().then_some(Quantity { figure, derived }));
    };
    for (at, figure) in figures.iter().enumerate() {
        let (value, unit) = (figure.value, figure.unit.as_str());
        add(figure, value, unit, false);
        figure.before.inspect(|before| add(figure, *before, unit, false));
        match unit {
            "x" => add(figure, (value - 1.0) * 100.0, "%", true),
            // Up by 200% is three times as much, and is also said to be "up 2x".
            "%" if value >= 100.0 => {
                add(figure, value / 100.0 + 1.0, "x", true);
                add(figure, value / 100.0, "x", true);
            }
            _ => {}
        }
        let previous = at.checked_sub(1).map(|at| &figures[at]).filter(|p| p.before.is_none());
        let gap = previous.and_then(|p| line.get(p.span.end..figure.span.start));
        if let (Some(part), Some(" of " | " out of " | " of the " | "/")) = (previous, gap) {
            add(figure, part.value / value * 100.0, "%", true);
        }
        // "It took 800 ms and now takes 200 ms" is a change too.
        let earlier = previous.filter(|_| is_measure(unit) && !is_ratio(unit));
        if let Some(before) = figure.before.or(earlier.and_then(|p| p.value_in(unit))) {
            let difference = (value - before).abs();
            add(figure, difference / before * 100.0, "%", true);
            add(figure, value.max(before) / value.min(before), "x", true);
            add(figure, difference, unit, true);
            if unit == "%" {
                add(figure, difference, "pp", true);
            }
        }
    }
    for one in ONE.captures_iter(line).flat_map(|found| text::figures(&format!("1 {}", &found[1])))
    {
        add(&bare(1.0, "", 0..0), 1.0, &one.unit, false);
    }
    known
}

pub fn is_ratio(unit: &str) -> bool {
    is_in("% pp x", unit)
}

pub fn is_money(unit: &str) -> bool {
    is_in("USD CNY EUR GBP", unit)
}

/// Whether the words give only the least that an amount is.
pub fn is_vague(words: &str) -> bool {
    VAGUE.is_match(words) || words.ends_with("magnitude")
}

/// As against a count of things.
pub fn is_measure(unit: &str) -> bool {
    let one = bare(1.0, unit, 0..0);
    is_ratio(unit)
        || is_money(unit)
        || unit == "qps"
        || one.value_in("s").or(one.value_in("GB")).is_some()
}

fn bare(value: f64, unit: &str, span: Range<usize>) -> Figure {
    Figure { value, unit: unit.to_owned(), before: None, metric: String::new(), span }
}
