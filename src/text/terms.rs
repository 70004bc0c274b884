//! The one term matcher: whole words, the longest match, context and negation.

mod context;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::ADDRESS;
use super::words::{fold, in_word};

/// Names to look for, each standing for an id. Building it costs one hash insertion a name.
#[derive(Clone, Debug)]
pub struct Terms<T> {
    by_letters: HashMap<String, Vec<Name<T>>>,
    most_tokens: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Distinctive,
    /// Also an everyday word or a single letter, such as Go or C, so it needs context.
    Ordinary,
}

/// A name found in a text. A name that several ids share is found once for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term<T> {
    pub id: T,
    pub span: Range<usize>,
    /// As in "never used Go" or "no Kafka experience needed".
    pub negated: bool,
}

#[derive(Clone, Debug)]
struct Name<T> {
    id: T,
    written: String,
    spelling: Spelling,
    /// Where in its letters a text may put a space or a mark. "no SQL" is not "NoSQL".
    breaks: Vec<usize>,
}

impl<T: Clone + PartialEq> Terms<T> {
    pub fn new<'a>(names: impl IntoIterator<Item = (&'a str, T, Spelling)>) -> Self {
        let names = Vec::from_iter(names);
        let mut terms = Self { by_letters: HashMap::with_capacity(names.len()), most_tokens: 0 };
        for (written, id, spelling) in names {
            let tokens = tokens(written);
            let (letters, breaks) = spell(&tokens);
            terms.most_tokens = terms.most_tokens.max(tokens.len());
            let name = Name { id, written: written.to_owned(), spelling, breaks };
            // Few spellings have a second name, and a list would otherwise make room for four.
            terms.by_letters.entry(letters).or_insert_with(|| Vec::with_capacity(1)).push(name);
        }
        terms
    }

    /// In the order of the text, and never inside a web or mail address.
    pub fn find(&self, text: &str) -> Vec<Term<T>> {
        let candidates = self.candidates(text);
        let spans: Vec<_> = candidates.iter().map(|(span, _)| span.clone()).collect();
        let mut found: Vec<Term<T>> = Vec::new();
        for (position, (span, names)) in candidates.into_iter().enumerate() {
            let surroundings = context::Surroundings::new(text, &spans, position);
            let negated = surroundings.negates(found.last().filter(|t| t.negated).map(|t| &t.span));
            for name in names {
                let term = Term { id: name.id.clone(), span: span.clone(), negated };
                let counts = name.spelling == Spelling::Distinctive
                    || surroundings.show_a_name(&name.written);
                if counts && found.last() != Some(&term) {
                    found.push(term);
                }
            }
        }
        found
    }

    fn candidates(&self, text: &str) -> Vec<(Range<usize>, Vec<&Name<T>>)> {
        let mut tokens = tokens(text);
        let mut addresses = ADDRESS.find_iter(text).peekable();
        tokens.retain(|token| {
            while addresses.next_if(|address| address.end() <= token.span.start).is_some() {}
            addresses.peek().is_none_or(|address| token.span.start < address.start())
        });
        let (mut candidates, mut rest) = (Vec::new(), &tokens[..]);
        while !rest.is_empty() {
            let pairs = rest.windows(2).take(self.most_tokens.saturating_sub(1));
            let joined = pairs.take_while(|p| joins(&text[p[0].span.end..p[1].span.start])).count();
            let runs = (1..=joined + 1).rev().map(|length| (length, self.named(&rest[..length])));
            let longest = runs.into_iter().find(|(_, names)| !names.is_empty());
            let length = longest.as_ref().map_or(1, |(length, _)| *length);
            let span = rest[0].span.start..rest[length - 1].span.end;
            // The ending of an unknown name, as in "Octo.js", is no name of its own.
            let stem = text[..span.start].strip_suffix('.').unwrap_or_default();
            let is_ending = stem.ends_with(|c: char| c.is_ascii_alphanumeric()) && span.len() < 4;
            candidates.extend(longest.filter(|_| !is_ending).map(|(_, names)| (span, names)));
            rest = &rest[length..];
        }
        candidates
    }

    /// The names that the tokens spell: exactly, or else with a version or a plural added.
    fn named(&self, tokens: &[Token]) -> Vec<&Name<T>> {
        let (letters, breaks) = spell(tokens);
        let unversioned = letters.trim_end_matches(|c: char| c.is_ascii_digit());
        let singular = letters.strip_suffix('s').unwrap_or_default();
        let stems = [unversioned, singular].into_iter().filter(|stem| stem.len() > 2);
        let names = [&*letters].into_iter().chain(stems).find_map(|key| self.by_letters.get(key));
        let fits = |name: &&Name<T>| breaks.iter().all(|at| name.breaks.contains(at));
        names.into_iter().flatten().filter(fits).collect()
    }
}

/// A word with the marks that belong to it (C++, C#, .NET), or one Chinese character.
struct Token<'a> {
    span: Range<usize>,
    letters: Cow<'a, str>,
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let mut end = start + first.len_utf8();
        let after_gap = !text[..start].ends_with(|c: char| in_word(c) || c == ')');
        if in_word(first) || (first == '.' && after_gap && text[end..].starts_with(['N', 'n'])) {
            end = text.len() - text[end..].trim_start_matches(in_word).len();
            if end - start == 1 {
                end += ["++", "#"]
                    .iter()
                    .find(|m| text[end..].starts_with(**m))
                    .map_or(0, |m| m.len());
            }
        } else if !first.is_alphanumeric() {
            start = end;
            continue;
        }
        tokens.push(Token { span: start..end, letters: fold(&text[start..end]) });
        start = end;
    }
    tokens
}

/// The letters of the tokens, and the places where one token ends and the next begins.
fn spell(tokens: &[Token]) -> (String, Vec<usize>) {
    let (mut letters, mut breaks) = (String::new(), Vec::new());
    for token in tokens {
        if !letters.is_empty() {
            breaks.push(letters.len());
        }
        letters.push_str(&token.letters);
    }
    (letters, breaks)
}

fn joins(gap: &str) -> bool {
    matches!(gap, "" | " " | "-" | "‑" | "." | "/" | " / " | "_" | "&" | " & " | "'" | "’")
}
