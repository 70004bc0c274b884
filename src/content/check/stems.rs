//! Compares what two texts are about, by the beginnings of their telling words.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use crate::text;

const LETTERS: usize = 4;
/// Words that say nothing of a subject, though generous key terms include some of them.
const PLAIN_WORDS: &str = "about after also and are before but can could did does each first for \
    from had has have how into its just may mentioned not now one only out said say should than \
    that the their them then there they this those through use used uses was were what when \
    where which while who why will with would you your";

/// Whether the text has a claim nearly word for word. Sharing its vocabulary is not enough: a
/// question has to name its subject.
pub fn states(text: &str, claim: &str) -> bool {
    // Turning a claim into a question moves or drops only these.
    let wording = |text: &str| {
        text::stems(text, LETTERS, |word| !text::is_in("a an the is are do does", word))
    };
    let (prose, claim) = (text.split("```").step_by(2).collect::<String>(), wording(claim));
    let has_claim = |sentence| wording(sentence).windows(claim.len()).any(|run| run == claim);
    claim.len() >= 2 && text::sentences(&prose).into_iter().any(has_claim)
}

pub fn subject_stems(text: &str) -> BTreeSet<String> {
    text::stems(text, LETTERS, |word| word.len() > 2 && !is_plain(word)).into_iter().collect()
}

pub fn is_plain(word: &str) -> bool {
    static PLAIN: LazyLock<HashSet<&str>> = LazyLock::new(|| PLAIN_WORDS.split(' ').collect());
    PLAIN.contains(word.trim_matches(|c: char| !c.is_alphanumeric()).to_ascii_lowercase().as_str())
}
