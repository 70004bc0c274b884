//! Whatever is written in a known form is read back as it was meant.

use jiff::civil::Date;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use viva::text::{self, Month, Quote, Role, Spelling, Terms, Voice};

const DAY_FORMS: [&str; 6] =
    ["%Y-%m-%d", "%Y/%-m/%-d", "%Y年%-m月%-d日", "%-d %b %Y", "%A, %B %-d, %Y", "%d-%^b-%Y"];
const MONTH_FORMS: [&str; 7] =
    ["%b %Y", "%B, %Y", "%m/%Y", "%Y-%m", "%Y.%-m", "%Y年%-m月", "%b '%y"];

fn date() -> impl Strategy<Value = Date> {
    (1990..2040i16, 1..=12i8, 1..=28i8)
        .prop_map(|(year, month, day)| Date::new(year, month, day).unwrap())
}

fn spelled(date: Date, form: &str) -> String {
    jiff::fmt::strtime::format(form, date).unwrap()
}

proptest! {
    #![proptest_config(super::seeded(128))]

    #[test]
    fn a_day_is_read_rightly_or_refused(day in date(), form in select(&DAY_FORMS[..])) {
        prop_assert_eq!(text::day(&spelled(day, form))?, day);
        let is_clear = day.day() > 12 || day.day() == day.month();
        for form in ["%d.%m.%Y", "%-m/%-d/%Y"] {
            prop_assert_eq!(text::day(&spelled(day, form)).ok(), is_clear.then_some(day));
        }
    }

    #[test]
    fn a_period_has_both_its_months(
        ends in [date(), date()],
        form in select(&MONTH_FORMS[..]),
        until in select(&[" - ", "–", " to ", " ~ "][..]),
    ) {
        let written = ends.map(|end| spelled(end, form)).join(until);
        let line = format!("Tester, Acme | {written} | Oslo");
        let (period, span) = text::period(&line).unwrap();
        let month = |end: Date| Some(Month { year: end.year() as u16, month: Some(end.month() as u8) });
        prop_assert_eq!(([period.start, period.end], &line[span]), (ends.map(month), &*written));
    }

    #[test]
    fn a_figure_has_one_value_in_every_spelling(thousands in 1..1_000u32, unit in select(&["ms", "GB", "users"][..])) {
        let forms = [",000", "000", "k", " thousand", "\u{202f}000"].map(|end| format!("{thousands}{end}"));
        for written in forms.into_iter().chain([format!("{} million", f64::from(thousands) / 1e3)]) {
            let figures = text::figures(&format!("It reached {written} {unit} at peak"));
            let found: Vec<_> = figures.iter().map(|figure| figure.value).collect();
            prop_assert_eq!(found, [f64::from(thousands) * 1e3], "{}", written);
        }
    }

    #[test]
    fn a_name_is_found_in_any_case_and_only_as_a_whole_word(name in "z[a-z]{3,8}", before in "[,;(/ 用]", after in "[,;.)/ 的]") {
        let terms = Terms::new([(name.as_str(), (), Spelling::Distinctive)]);
        let spans = |text: String| Vec::from_iter(terms.find(&text).into_iter().map(|term| text[term.span].to_owned()));
        let capitals = name.to_uppercase();
        prop_assert_eq!(spans(format!("x{before}{capitals}{after} x")), [capitals]);
        let inside = spans(format!("x{before}un{name}{after} {name}ed"));
        prop_assert!(inside.is_empty());
    }

    #[test]
    fn a_role_or_level_is_only_what_the_speaker_claims(
        (verb, role) in select(&[("led", Role::Led), ("owned", Role::Owned), ("helped", Role::Contributed)][..]),
        (words, level) in select(&[("Familiar with", 2), ("Proficient in", 3), ("Expert in", 4)][..]),
        thing in "z[a-z]{3,8}",
    ) {
        for (who, expected) in [("I", Some(role)), ("We", None), ("I never", None)] {
            let found = text::role(&format!("{who} {verb} the {thing}"), Voice::Spoken);
            prop_assert_eq!(found.map(|found| found.0), expected);
        }
        for (denial, expected) in [("", Some(level)), ("Not ", None)] {
            let line = format!("{denial}{words} {thing}");
            let found = text::skill_level(&line, &(line.len() - thing.len()..line.len()));
            prop_assert_eq!(found.map(|found| found.0), expected);
        }
    }

    #[test]
    fn a_quote_holds_however_it_is_spaced_and_never_with_a_new_word(
        words in prop::collection::vec("[a-yé]{1,6},?", 1..20),
        ends: [Index; 2],
    ) {
        let [a, b] = ends.map(|end| end.index(words.len()));
        let (source, run) = (words.join(" "), &words[a.min(b)..=a.max(b)]);
        let quote = Quote::verify(&source, &run.join("\n  ")).unwrap();
        prop_assert_eq!((quote.text(), &source[quote.span()]), (&*run.join(" "), quote.text()));
        prop_assert!(Quote::verify(&source, &(run.join(" ") + " z")).is_err());
    }

    #[test]
    fn cutting_loses_no_word(said in "[a-c0-9 .!?;\n。中]{0,80}", size in 1..9usize) {
        prop_assert_eq!(text::squeezed(&text::sentences(&said).concat()), text::squeezed(&said));
        let chunks = text::chunks(&said, size);
        prop_assert!(chunks.iter().all(|chunk| chunk.chars().count() <= size));
        prop_assert_eq!(&chunks.concat(), &said);
    }

    #[test]
    fn printable_text_keeps_its_words_and_no_control(said in "[\\x00-\\xff\u{202a}-\u{202e}\u{2066}中]{0,60}") {
        let safe = text::printable(&said);
        let acts = |c: char| c.is_control() && c != '\n' || ('\u{202a}'..='\u{2069}').contains(&c);
        prop_assert!(!safe.contains(acts));
        prop_assert_eq!(text::squeezed(&safe), text::squeezed(&said));
    }

    #[test]
    fn unicode_is_decoded_with_any_line_ends(said in "[a-z é中😀\n]{0,60}", end in select(&["\n", "\r\n", "\r"][..])) {
        let saved = said.replace('\n', end);
        let marked = format!("\u{feff}{saved}");
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        for bytes in [saved.into_bytes(), marked.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            prop_assert_eq!(&text::decode(&bytes), &said);
        }
    }
}
