//! Finds the parts of an answer that bear on a claim, so that the model reads only those.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::sift::{Shape, is_echo, is_instruction, shape, stems};
use crate::text::{has_term, sentences};

/// About 55 words. Time grows with length, and the model is less sure of long premises.
const PASSAGE_BYTES: usize = 320;
/// An answer this short is read whole, which costs less than reading it in two passages.
const WHOLE_BYTES: usize = 400;
const QUESTION_BYTES: usize = 280;

pub struct Passages<'a> {
    pub shape: Shape,
    question: &'a str,
    sentences: Vec<&'a str>,
}

pub struct Passage<'a> {
    /// The question, which tells the model what "it" is, then the sentence among its neighbours.
    pub premise: String,
    pub sentence: &'a str,
}

impl<'a> Passages<'a> {
    pub fn new(question: &'a str, answer: &'a str) -> Self {
        let mut said = sentences(answer);
        said.retain(|sentence| !is_echo(sentence, question) && !is_instruction(sentence));
        let shape = shape(&said.join("\n"));
        if shape == Shape::Keywords {
            said.clear();
        }
        Self {
            shape,
            question: &question[..cut(question, QUESTION_BYTES)],
            sentences: said.into_iter().flat_map(pieces).collect(),
        }
    }

    /// Passages round the likeliest sentences, best first. With terms, a sentence must hold one.
    pub fn about(&self, claims: &[String], terms: &[String], most: usize) -> Vec<Passage<'a>> {
        let claimed: BTreeSet<_> = claims.iter().flat_map(|claim| stems(claim)).collect();
        let likeness = |(at, sentence): (usize, &&str)| {
            let held = terms.chunks(1).filter(|term| has_term(sentence, term)).count();
            let shared = stems(sentence).intersection(&claimed).count();
            (terms.is_empty() || held > 0).then_some((Reverse(held + shared), at))
        };
        let ranked: BTreeSet<_> = self.sentences.iter().enumerate().filter_map(likeness).collect();
        let mut read: Vec<Range<usize>> = Vec::new();
        let mut passages = Vec::new();
        // A key term earns a further passage. One shared word does not.
        let enough = if terms.is_empty() { 2 } else { 1 };
        for (Reverse(likeness), at) in ranked {
            if passages.len() == most || (likeness < enough && !passages.is_empty()) {
                break;
            }
            if !read.iter().any(|window| window.contains(&at)) {
                let window = self.around(at);
                let text = self.sentences[window.clone()].join(" ");
                let premise = format!("{} {text}", self.question);
                passages.push(Passage { premise, sentence: self.sentences[at] });
                read.push(window);
            }
        }
        passages
    }

    /// Grows backwards first, because pronouns point back.
    fn around(&self, at: usize) -> Range<usize> {
        if self.sentences.iter().map(|sentence| sentence.len()).sum::<usize>() <= WHOLE_BYTES {
            return 0..self.sentences.len();
        }
        let fits = |window: Range<usize>| {
            self.sentences.get(window).is_some_and(|run| run.concat().len() <= PASSAGE_BYTES)
        };
        let mut window = at..at + 1;
        loop {
            let before = window.len();
            window.start -= usize::from(window.start > 0 && fits(window.start - 1..window.end));
            window.end += usize::from(fits(window.start..window.end + 1));
            if window.len() == before {
                return window;
            }
        }
    }
}

/// A run-on sentence in pieces small enough that a passage holds three, and so spans each cut.
fn pieces(sentence: &str) -> Vec<&str> {
    if sentence.len() <= PASSAGE_BYTES {
        return vec![sentence];
    }
    let (mut pieces, mut rest) = (Vec::new(), sentence);
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(cut(rest, PASSAGE_BYTES / 3));
        pieces.push(piece);
        rest = after.trim_start();
    }
    pieces
}

/// Where to end the text within a length, between words if there are any.
fn cut(text: &str, bytes: usize) -> usize {
    let end = text.floor_char_boundary(bytes);
    text[..end].rfind(char::is_whitespace).filter(|_| end < text.len()).unwrap_or(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(answer: &str, count: usize, quoted: &str) {
        let (claims, terms) = (["A child process writes.".to_owned()], ["fork".to_owned()]);
        let found = Passages::new("Who writes?", answer).about(&claims, &terms, 3);
        assert_eq!(found.len(), count);
        assert!(found[0].sentence.contains(quoted), "{}", found[0].sentence);
        assert!(found.iter().all(|passage| passage.premise.len() < 2 * PASSAGE_BYTES));
    }

    #[test]
    fn a_short_answer_is_one_passage_quoted_by_its_likeliest_sentence() {
        check("A fork is cheap. It forks a child process. Then it is done.", 1, "forks a child");
    }

    #[test]
    fn an_answer_a_little_over_one_passage_is_read_whole() {
        check(&"Then it forks again. ".repeat(19), 1, "forks");
    }

    #[test]
    fn the_end_of_a_long_answer_is_found_with_or_without_full_stops() {
        for filler in ["We had a long day. ", "we had a long day ", "é"] {
            check(&format!("{} and it forks", filler.repeat(1000)), 1, "forks");
        }
    }

    #[test]
    fn the_work_on_a_long_answer_is_bounded() {
        check(&"Then it forks again. ".repeat(900), 3, "forks");
    }
}
