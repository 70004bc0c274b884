//! Compares two wordings by the words that carry their meaning.

use std::collections::BTreeSet;

use crate::text::{Digest, is_in, is_unspaced};

const SMALL_WORDS: &str = "a an and are as at be by for from i in into is it its my of on or our \
    over per that the their this through to using via was we were which while with";

/// English words without their endings, and Chinese as pairs of neighbouring characters. They are
/// kept as digests, which compare faster than text.
#[derive(Clone, Debug, Default)]
pub struct Stems(BTreeSet<Digest>);

impl Stems {
    pub fn of(text: &str) -> Self {
        let text = text.to_lowercase();
        let words = text.split(|c: char| !c.is_alphanumeric() || is_unspaced(c));
        let words = words.filter(|w| w.contains(char::is_alphabetic) && !is_in(SMALL_WORDS, w));
        let letters: Vec<_> = text.chars().collect();
        let pairs = letters.windows(2).filter(|p| p.iter().all(|c| is_chinese(*c)));
        let stems = words.map(stem).chain(pairs.map(String::from_iter));
        Self(stems.map(|stem| Digest::of([stem])).collect())
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(&Digest::of([stem(&word.to_lowercase())]))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn shared(&self, other: &Self) -> usize {
        self.0.intersection(&other.0).count()
    }

    /// How much of this is in the other, from 0 to 1.
    pub fn share_in(&self, other: &Self) -> f64 {
        self.shared(other) as f64 / self.count().max(1) as f64
    }
}

impl<'a> FromIterator<&'a Stems> for Stems {
    fn from_iter<T: IntoIterator<Item = &'a Stems>>(parts: T) -> Self {
        Self(parts.into_iter().flat_map(|part| &part.0).copied().collect())
    }
}

fn stem(word: &str) -> String {
    let endings = ["ations", "ation", "ating", "ated", "ments", "ment", "ing", "ies", "ed", "s"];
    let bare = endings.iter().filter_map(|end| word.strip_suffix(end)).find(|rest| rest.len() > 2);
    let bare = bare.unwrap_or(word);
    bare.strip_suffix(['e', 'y']).filter(|rest| rest.len() > 3).unwrap_or(bare).to_owned()
}

pub fn is_chinese(c: char) -> bool {
    is_unspaced(c) && c.is_alphabetic()
}
