//! What holds for any input at all.

use proptest::prelude::*;
use viva::{import, text};

use super::samples::{docx, pdf};
use super::{RESUME, VOCABULARY};

/// Text made of the pieces that the readers react to, with any character between them.
fn document() -> impl Strategy<Value = String> {
    let pieces = "\n~\n~\n\n~ ~ ~## ~### ~- ~  • ~1. ~**~ | ~: ~, ~. ~(~)~，~。~<b>~&amp;~\nExperience\n~\nProjects\n~\nRequirements:\n~\
                  \nQ: ~\nA: ~Follow-up: ~?~Engineer~Mar 2021~ - ~2020~至今~Go~C~Redis~ or ~no ~I led ~we ~我~负责~expert in ~\
                  from ~ to ~800 ms~1.2~万~%~$~ is a plus~because~İ~ﬁ";
    let piece = prop::sample::select(pieces.split('~').collect::<Vec<_>>()).prop_map(str::to_owned);
    let piece = prop_oneof![12 => piece, 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(crate::parsers::seeded(256))]

    #[test]
    fn a_resume_reads_back_and_its_quotes_are_in_its_lines(text in document()) {
        if let Ok(read) = import::resume(&text, &VOCABULARY) {
            let resume = &read.value;
            prop_assert_eq!(&import::resume(&resume.lines.join("\n"), &VOCABULARY)?, &read);
            for claim in &resume.claims {
                prop_assert_eq!(&resume.lines[claim.line][claim.quote.span()], claim.quote.text());
            }
        }
    }

    #[test]
    fn a_posting_reads_back(text in document()) {
        if let Ok(read) = import::posting(&text, &VOCABULARY) {
            prop_assert_eq!(import::posting(&read.value.lines.join("\n"), &VOCABULARY)?, read);
        }
    }

    #[test]
    fn a_debrief_reads_back(text in document()) {
        if let Ok(read) = import::debrief(&text, &VOCABULARY) {
            prop_assert_eq!(import::debrief(&read.value.lines.join("\n"), &VOCABULARY)?, read);
        }
    }

    #[test]
    fn whatever_is_found_lies_in_the_text(said in document()) {
        let story = text::telling(&said);
        let terms = VOCABULARY.technologies(&said).into_iter().map(|term| term.span);
        let figures = story.figures.into_iter().map(|(figure, _)| figure.span);
        for span in terms.chain(figures).chain(text::period(&said).map(|(_, span)| span)) {
            prop_assert!(said.get(span).is_some_and(|found| !found.trim().is_empty()));
        }
        for told in story.facets {
            prop_assert_eq!(told.quote.is_none(), told.clarity == text::Clarity::Unclear);
        }
    }

    #[test]
    fn a_damaged_file_is_an_error_or_printable_text(kind in 0..4usize, at: prop::sample::Index, byte: u8) {
        let mut file = match kind {
            0 => pdf(&[(40, "Work\nTester 2020\n- Ran it")], 1, ""),
            1 => docx(RESUME),
            2 => br#"{"work":[{"name":"Acme","highlights":["Ran it"]}]}"#.to_vec(),
            _ => b"<html><h2>Work</h2><table><td>Tester<ul><li>Ran it</table>".to_vec(),
        };
        *at.get_mut(&mut file) = byte;
        if let Ok(read) = import::text_of(file) {
            prop_assert_eq!(text::printable(&read.value), read.value);
        }
    }
}
