//! Compares job titles and degrees, and holds a title that prose gives its writer against the source.

use super::ground::{Ground, Line};
use super::{Fault, Found};
use crate::domain::documents::unmarked;
use crate::text::Pattern;

/// A draft may reword a title, but each of these needs one of its own group in the source.
static RANKS: [Pattern; 12] = [
    Pattern::new(r"\b(?:senior|sr|staff|principal|distinguished)\b|高级|资深|专家|首席"),
    Pattern::new(r"\b(?:staff|principal|distinguished)\b|专家|首席"),
    Pattern::new(r"\b(?:principal|distinguished)\b|首席"),
    Pattern::new(r"\b(?:lead|leader|head)\b|负责人|组长|主管"),
    Pattern::new(r"\bmanager\b|经理"),
    Pattern::new(r"\barchitect\b|架构师"),
    Pattern::new(r"\b(?:director|vp|vice president)\b|总监"),
    Pattern::new(r"\b(?:chief|c[eto]o)\b"),
    Pattern::new(r"\b(?:co-?)?found(?:er|ing)\b|创始"),
    Pattern::new(r"\b(?:scientist|science|research(?:er)?)\b|科学家|研究员"),
    Pattern::new(r"\b(?:ii|iii|iv|2|3|4)\b"),
    Pattern::new(r"\b(?:iii|iv|3|4)\b"),
];
static DEGREES: [Pattern; 2] = [
    Pattern::new(r"\b(?:master(?:'?s)?|m\.?(?:sc?|a|eng|tech|ba)(?:cs)?)\b|硕士"),
    Pattern::new(r"\b(?:doctor\w*|ph\.? ?d)\b|博士"),
];
/// A title grows when it loses one of these.
static MODESTIES: [Pattern; 5] = [
    Pattern::new(r"\b(?:junior|jr|associate|assistant|trainee|apprentice)\b|初级|助理|见习"),
    Pattern::new(r"\b(?:deputy|vice|acting|interim|vp)\b|副|代理"),
    Pattern::new(r"\b(?:contract(?:or)?|freelancer?|consultant|volunteer)\b|外包|兼职|志愿"),
    Pattern::new(r"\b(?:qa|test(?:er|ing)?|quality|sdet)\b|测试"),
    Pattern::new(r"\b(?:analy\w+|technician|support|help ?desk)\b|分析|技术支持"),
];

static TITLE: Pattern = Pattern::new(
    r"\b(?:(?:senior|sr\.?|staff|principal|distinguished|lead|chief|founding)(?:[ -][^\s,;|]+){0,3}?
    [ -](?:engineer|developer|programmer|scientist|analyst|architect|consultant|sre|officer)
    |(?:tech|technical|team|engineering|project|backend|frontend) lead|[\w-]+ architect
    |(?:engineering|product|project|program|development|team|technical|delivery) manager
    |(?:data|research|applied) scientist|director|head of \w+|vp|vice president|c[eto]o)\b
    |(?:高级|资深|首席)[^，。；]{0,12}?(?:工程师|开发|专家)|架构师|技术(?:总监|专家|经理|负责人)",
);
static SENTENCE_END: Pattern = Pattern::new(r"[|;·•。；]|\. ");
static WISHED: Pattern = Pattern::new(
    r"\b(?:seeking|looking|aspiring|aiming|towards?|becom\w+|pursuing|objective|target)\b|求职|期望
    |应聘|意向|成为",
);
static OWN: Pattern = Pattern::new(
    r"(?:\b(?:as|promoted to|now|currently|formerly|former|am|was)(?: an?| the)?(?: \w+)? |担任|作为|晋升为?)$",
);
static ANOTHERS: Pattern = Pattern::new(
    r"\b(?:with|for|to|by|from|alongside|under|the|our|their|who|that|certified)\b|[与和向]|协助|配合",
);

pub fn check(line: &Line, ground: &Ground) -> Vec<Found> {
    let mut claimed = own_titles(line.text, !line.in_entry).filter(|_| !line.is_header).peekable();
    if claimed.peek().is_none() {
        return Vec::new();
    }
    // A line that is too short for a sentence may head a job that was not read as one.
    let heads = |line: &Line| {
        line.is_header || !line.in_entry && line.stems.count() <= 6 && !line.stems.has("certified")
    };
    let headers = ground.lines.iter().filter(|line| heads(line)).map(|line| line.text);
    let held: Vec<_> =
        headers.chain(ground.lines.iter().flat_map(|line| own_titles(line.text, true))).collect();
    let held = held.join(" | ");
    let higher = claimed.filter(|title| is_higher_rank(title, &held));
    higher.map(|title| (Fault::Title, title.to_owned())).collect()
}

pub fn is_rank(word: &str) -> bool {
    RANKS.iter().chain(&DEGREES).any(|rank| rank.is_match(word))
}

pub fn is_higher_rank(title: &str, held: &str) -> bool {
    has_more(&RANKS, title, held)
}

pub fn is_higher_degree(title: &str, held: &str) -> bool {
    has_more(&DEGREES, title, held)
}

pub fn is_less_modest(title: &str, held: &str) -> bool {
    has_more(&MODESTIES, held, title)
}

fn has_more(groups: &[Pattern], text: &str, other: &str) -> bool {
    groups.iter().any(|group| group.is_match(text) && !group.is_match(other))
}

/// As against those of colleagues, and of the job that the writer wants. A deed has other people
/// in it, so there a title is the writer's only if it opens the sentence or is said to be theirs.
fn own_titles(line: &str, describes_writer: bool) -> impl Iterator<Item = &str> {
    let text = unmarked(line);
    let own = TITLE.find_iter(text).filter(move |title| {
        let before = SENTENCE_END.split(&text[..title.start()]).last().unwrap_or_default();
        let is_anothers = ANOTHERS.is_match(before) || ANOTHERS.is_match(title.as_str());
        let is_subject = !is_anothers && (before.is_empty() || describes_writer);
        !WISHED.is_match(before) && (is_subject || OWN.is_match(before))
    });
    own.map(|title| title.as_str())
}
