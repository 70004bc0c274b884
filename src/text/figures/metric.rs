//! Names what a figure measures, from the words beside it.

use std::ops::Range;

use crate::text::pattern::{head, tail};
use crate::text::{Pattern, stems};

static FILLER: Pattern = Pattern::new(
    r"^(?:a|an|the|our|my|its|their|this|that|it|we|i|is|are|was|were|be|been|has|have|had|of|to
    |from|by|in|on|at|for|with|as|and|or|per|than|more|less|about|around|roughly|nearly|almost
    |approximately|over|under|up|down|only|just|across|into|through|during|after|before|while
    |when|which|using|via|stays?|went|go(?:es)?|got|fell|rose|grew|cut(?:ting)?|brought|took|hit
    |keeps?|plus|(?:reduc|improv|increas|decreas|rais|sav|serv|handl|achiev)(?:e|es|ed|ing)
    |(?:lower|boost|lift|reach|support|grow|dropp?)(?:s|ed|ing)?)$",
);
static CHINESE_FILLER: Pattern = Pattern::new(
    r"降低|下降|减少|缩短|提升|提高|增长|增加|优化|达到|超过|支撑|支持|大约|大概|左右|我们|[将把使从由到至为了约达近的降是我]",
);
static CLAUSE_END: Pattern =
    Pattern::new(r"[;:，。；：、()（）\n]|[,.](?:\s|$)|\b(?:and|but|while|with|which)\b");
static OBJECT: Pattern = Pattern::new(r"^ (?:\w+ )?(?:in|of) ");

const MOST_WORDS: usize = 4;

/// A count is named by what it counts, and any other figure by the words that lead up to it.
pub(super) fn near(text: &str, span: &Range<usize>, unit: &str) -> String {
    let before = tail(&text[..span.start]).trim_end_matches([' ', ':', '：']);
    let before = CLAUSE_END.split(before).last().unwrap_or_default();
    let after = CLAUSE_END.split(head(&text[span.end..])).next().unwrap_or_default();
    let mut leading = content(before);
    leading.drain(..leading.len().saturating_sub(MOST_WORDS));
    let is_count = !unit.is_empty()
        && (unit == "user" || super::amount::size(unit) == (unit, 1.0))
        && unit.len() > 3;
    let mut named = if is_count {
        content(&text[span.clone()].replacen('-', " ", 1))
    } else if leading.is_empty() || (unit == "%" && OBJECT.is_match(after)) {
        content(after).into_iter().take(MOST_WORDS).collect()
    } else {
        leading
    };
    if unit == "qps" && !named.iter().any(|word| word == unit) {
        named.push(unit.to_owned());
    }
    named.dedup();
    named.join(" ")
}

fn content(text: &str) -> Vec<String> {
    let text = CHINESE_FILLER.replace_all(text, " ").to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    let words = words.filter(|word| word.starts_with(char::is_alphabetic) && !is_filler(word));
    words.map(str::to_owned).collect()
}

pub(super) fn is_filler(word: &str) -> bool {
    FILLER.is_match(word)
}

/// Whether half of the shorter name's words are in the other. P50 is never P99, nor peak average.
pub(super) fn agree(a: &str, b: &str) -> bool {
    static BASIS: Pattern =
        Pattern::new(r"\b(?:p\d+|peak|average|median|daily|monthly)\b|峰值|平均");
    if let (Some(a), Some(b)) = (BASIS.find(a), BASIS.find(b))
        && a.as_str() != b.as_str()
    {
        return false;
    }
    let [a, b] = [a, b].map(|name| stems(name, usize::MAX, |_| true));
    let shared = a.iter().filter(|word| b.contains(word)).count();
    shared > 0 && shared * 2 >= a.len().min(b.len())
}
