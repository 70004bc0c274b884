//! What the words around a term say about it: whether it is a name, and whether it is denied.

use std::ops::Range;

use crate::text::pattern::{head, tail};
use crate::text::{Pattern, is_unspaced};

static LIST_GAP: Pattern = Pattern::new(
    r"^(?: ?\d[\d.]*\+?)?\s*(?:[,/|、，·•+(（]|,? ?\b(?:and/or|and|or|nor)\b|&|或者?|和|及|与)\s*$",
);
static ITEM_START: Pattern = Pattern::new(r"(?:^|[\n,;:/|、，：(（·•]|^\s*-|\band|\bor)\s*$");
static ITEM_END: Pattern =
    Pattern::new(r"^(?: \d[\d.]{0,2}\+?)?\s*(?:$|[\n,;:/|、，()）·•]|\.(?:$|\s)|[-–—] )");
static TOOL_BEFORE: Pattern = Pattern::new(
    r"\b(?:in|with|using|uses?|used|know|knows|learn(?:ed|ing|t)?|write|writing|wrote|modern
    |embedded|idiomatic|strong|solid|expert|expert-level|(?:knowledge|understanding|years
    |command) of|(?:migrated|ported|moved|rewrote|rewritten)\b.* (?:to|from))\s$",
);
static TOOL_AFTER: Pattern = Pattern::new(
    r"^[ -](?:developers?|engineers?|programm\w+|language|code\w*|(?:micro)?services?|apps?
    |experience|applications?|framework|librar\w+|components?|hooks|backend|back-end|frontend
    |apis?|sdk|cli|scripts?|scripting|modules?|packages?|clusters?|jobs?|pipelines?|charts?
    |servers?|database|based|skills|expertise|knowledge|fundamentals|development|proficiency
    |preferred|or similar|(?:is|being|as|would be) (?:an? (?:plus|bonus|must|advantage)|required
    |preferred))\b",
);
static OTHER_SENSE_BEFORE: Pattern = Pattern::new(
    r"\b(?:series|plan|grade|vitamin|class|type|section|appendix|option|level|round|tier)[ -]$
    |\w&$|\dº?°$",
);
static OTHER_SENSE_AFTER: Pattern = Pattern::new(
    r"^(?:&\w|['’]\w|[ -](?:level|suite|to-market|live|getter|semester|term|quarter)\b|-to\b
    |,? (?:19|20)\d\d\b| ?[端轮类级位])",
);
static DENIED_BEFORE: Pattern = Pattern::new(
    r"(?:\b(?:no|never|not|without|zero|neither|lack(?:s|ing)?|\w+n['’]t)(?:\s+(?:any|prior
    |previous|professional|production|real|really|actually|hands-on|much|yet|ever|have|had
    |need(?:ed)?|requir(?:e|ed|ing)|expect(?:ed)?|you|to|be|an?|expert|know(?:ledge)?|us(?:e|ed
    |ing)|work(?:ed)?|written|write|touched|tried|experience|familiar(?:ity)?|background
    |exposure|with|in|of|on|for))*\s+|(?:无需|无须|不需要?|不要求|不必|没有?|从未|未曾?
    |不)(?:具备|有|使?用|接触|学|写|熟悉|了解|掌握|懂|会|过)*\s*)$",
);
static DENIED_AFTER: Pattern = Pattern::new(
    r"^-free\b|^(?:(?:,| or| and|/) ?[\w.+#]+)*(?: (?:experience|knowledge|background
    |skills))?\s*[(:-]?\s*(?:(?:is|are) )?(?:not|isn['’]t|aren['’]t) (?:a )?(?:required|needed
    |necessary|requirement|expected|must|essential)|^\s*(?:相关)?(?:经验)?(?:不是必须|非必[须需]
    |不[作做]要求|不限)",
);

pub(super) struct Surroundings<'a> {
    text: &'a str,
    span: Range<usize>,
    before: &'a str,
    after: &'a str,
    /// The text between it and the candidates on either side.
    gaps: [Option<&'a str>; 2],
}

impl<'a> Surroundings<'a> {
    pub fn new(text: &'a str, candidates: &[Range<usize>], position: usize) -> Self {
        let span = candidates[position].clone();
        let previous = position.checked_sub(1).map(|p| &text[candidates[p].end..span.start]);
        let next = candidates.get(position + 1).map(|next| &text[span.end..next.start]);
        let (before, after) = (tail(&text[..span.start]), head(&text[span.end..]));
        Self { text, span, before, after, gaps: [previous, next] }
    }

    /// Whether an everyday word is used here as the name `written`.
    pub fn show_a_name(&self, written: &str) -> bool {
        let (word, before, after) = (&self.text[self.span.clone()], self.before, self.after);
        if OTHER_SENSE_BEFORE.is_match(before) || OTHER_SENSE_AFTER.is_match(after) {
            return false;
        }
        let gaps = || self.gaps.iter().flatten();
        let listed = gaps().any(|gap| LIST_GAP.is_match(gap));
        let (opens, closes) = (ITEM_START.is_match(before), ITEM_END.is_match(after));
        let in_chinese = !word.starts_with(is_unspaced)
            && (before.trim_end().ends_with(is_unspaced)
                || after.trim_start().starts_with(is_unspaced));
        let (led, followed) = (TOOL_BEFORE.is_match(before), TOOL_AFTER.is_match(after));
        let is_capitalised = word.starts_with(written) || word == written.to_uppercase();
        if !is_capitalised || !word.contains(char::is_uppercase) {
            return in_chinese || (listed && (opens || led) && (closes || followed));
        }
        let is_initial = word.len() == 1 && after.starts_with(". ") && !listed && !led;
        let beside_a_term = gaps().any(|gap| *gap == " ");
        let in_sentence = word.len() > 1
            && before.strip_suffix(' ').is_some_and(ends_in_small_word)
            && (word.len() > 3 || !after.trim_start().starts_with(char::is_uppercase));
        // As in "Swift Logistics". The compounds that do mean the tool are among its aliases.
        let next_word = after.strip_prefix(' ').filter(|_| self.gaps[1] != Some(" ") && !followed);
        let begins_a_longer_name = next_word.is_some_and(is_title_case);
        !is_initial
            && !begins_a_longer_name
            && (listed
                || beside_a_term
                || in_chinese
                || led
                || followed
                || in_sentence
                || (opens && closes))
    }

    /// `denied` is the previous term if that was denied: one "no" covers a whole list.
    pub fn negates(&self, denied: Option<&Range<usize>>) -> bool {
        denied.is_some_and(|denied| LIST_GAP.is_match(&self.text[denied.end..self.span.start]))
            && !self.after.starts_with(" is ")
            || DENIED_BEFORE.is_match(self.before)
            || DENIED_AFTER.is_match(self.after)
    }
}

fn ends_in_small_word(text: &str) -> bool {
    let word = text.rsplit([' ', '(']).next().unwrap_or_default();
    // A capitalised verb that opens a resume line is no part of a longer name.
    (word.starts_with(char::is_lowercase) || word.ends_with("ed") || word == "Built")
        && !word.ends_with(['.', '!', '?'])
}

fn is_title_case(text: &str) -> bool {
    matches!(text.as_bytes(), [first, second, ..] if first.is_ascii_uppercase() && second.is_ascii_lowercase())
}
