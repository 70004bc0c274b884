//! Lets a citation stand only if its number was sent.

use super::{Answer, Citation};
use crate::text::Pattern;

const UNVERIFIED: &str = "[unverified]";

/// Code comes first, so that `items[0]` in it is left alone.
static MARKS: Pattern = Pattern::new(
    r"(?s)```.*?(?:```|\z)|`[^`\n]*`|[\[【［]\^? ?(?<numbers>\d+(?: ?[-–,;，、] ?\d+)*) ?[\]】］]",
);
static HALF_WRITTEN: Pattern = Pattern::new(r"(?:[\[【［][\^\d ,;，、–-]*|`[^`\n]*)\z");

pub fn check(text: &str, sent: &[Citation]) -> Answer {
    let mut citations: Vec<Citation> = Vec::new();
    let text = MARKS.replace_all(text, |found: &regex::Captures| {
        let Some(numbers) = found.name("numbers") else { return found[0].to_owned() };
        let mut marks = Vec::new();
        for part in numbers.as_str().split([',', ';', '，', '、']) {
            let mut ends =
                part.split(['-', '–']).map(|end| end.trim().parse().unwrap_or(usize::MAX));
            let first = ends.next().unwrap_or_default();
            let range = first..=ends.next_back().unwrap_or(first);
            let cited: Vec<_> = sent.iter().filter(|c| range.contains(&c.number)).collect();
            marks.extend(cited.iter().map(|citation| format!("[{}]", citation.number)));
            if cited.len() <= range.end().saturating_sub(first) {
                marks.push(UNVERIFIED.to_owned());
            }
            citations.extend(cited.into_iter().cloned());
        }
        marks.dedup();
        marks.concat()
    });
    citations.sort_by_key(|citation| citation.number);
    citations.dedup();
    Answer { text: text.into_owned(), citations }
}

/// A reply so far, without a mark that cannot be judged until it is whole.
pub fn settled(so_far: &str) -> &str {
    let code = MARKS.find_iter(so_far).filter(|mark| mark.as_str().starts_with('`'));
    let judged = code.last().map_or(0, |code| code.end());
    &so_far[..HALF_WRITTEN.find_at(so_far, judged).map_or(so_far.len(), |mark| mark.start())]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::assistant::Conclusion;

    #[test]
    fn only_a_number_that_was_sent_is_a_citation() {
        let conclusion = Conclusion { about: String::new(), text: String::new() };
        let sent = [1, 2, 4].map(|number| Citation { number, conclusion: conclusion.clone() });
        for (said, shown, cited) in [
            ("a [2] b [3]", "a [2] b [unverified]", &[2][..]),
            ("a [4, 9, 1]", "a [4][unverified][1]", &[1, 4]),
            ("缓存【1-2】[^4]", "缓存[1][2][4]", &[1, 2, 4]),
            ("[2-4] [4-1]", "[2][4][unverified] [unverified]", &[2, 4]),
            ("[99999999999999999999999]", "[unverified]", &[]),
            ("`a[1]`\n```\nb[7]\n```", "`a[1]`\n```\nb[7]\n```", &[]),
        ] {
            let answer = check(said, &sent);
            let numbers: Vec<_> = answer.citations.iter().map(|c| c.number).collect();
            assert_eq!((answer.text.as_str(), &numbers[..]), (shown, cited));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_mark_that_is_shown_was_sent(said in r"([a ]|\[[0-6]([,-][0-6])?\]|【[0-6]】){0,12}") {
            let conclusion = Conclusion { about: String::new(), text: String::new() };
            let sent = [1, 2, 4].map(|number| Citation { number, conclusion: conclusion.clone() });
            let answer = check(&said, &sent);
            for number in 0..=6 {
                let is_cited = answer.citations.iter().any(|citation| citation.number == number);
                prop_assert_eq!(answer.text.contains(&number.to_string()), is_cited);
                prop_assert!(!is_cited || [1, 2, 4].contains(&number));
            }
            prop_assert_eq!(check(&answer.text, &sent).citations, answer.citations);
        }
    }

    #[test]
    fn a_half_written_mark_is_held_back() {
        assert_eq!(
            ["a [1] b [1", "`a` b `c[1]", "a [1]"].map(settled),
            ["a [1] b ", "`a` b ", "a [1]"]
        );
    }
}
