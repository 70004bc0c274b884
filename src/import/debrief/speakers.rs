//! Says of each line of a debrief whether it is a question, an answer or a note.

use std::collections::BTreeMap;

use crate::domain::documents::{heading_level, is_bullet, unmarked};
use crate::text::{self, Pattern};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Company,
    Date,
    Question,
    FollowUp,
    Answer,
    Result,
    Level,
    Point,
}

static LABELLED: Pattern = Pattern::new(
    r"^(?:[\[(]?\d[\d:]+[\])]? )?(?:([^:：?？,，]{1,24}?)(?: ?[\[(]\d[\d:]+[\])])?(?:[:：]| [-–—] )
    |([QA]\d{1,2}|(?-i:[QA]))[.)、])\s*(.*)$",
);
/// Meeting tools put the speaker and the time on a line of their own.
static TIMED_SPEAKER: Pattern =
    Pattern::new(r"^([^:?,|]{1,24}?) (?:\| )?[\[(]?\d{1,2}(?::\d\d){1,2}[\])]?$");
/// In subtitles, under the cue's number.
static CUE: Pattern = Pattern::new(r"^[\d:.,]+ --> ");
static LABELS: [(Part, Pattern); 8] = [
    (Part::Company, Pattern::new(r"^(?:company|公司)$")),
    (Part::Date, Pattern::new(r"^(?:date|日期|时间)$")),
    (Part::FollowUp, Pattern::new(r"^(?:follow[ -]?up(?: question)?|fu?|追问|q\d+[.a-z])[ \d]*$")),
    (
        Part::Question,
        Pattern::new(r"^(?:q|question|interviewer|they asked|问题?|面试官|题目)[ \d]*$"),
    ),
    (
        Part::Answer,
        Pattern::new(
            r"^(?:a|(?:my )?answer|me|I said|candidate|interviewee|回?答|我的?(?:回答)?|候选人)[ \d]*$",
        ),
    ),
    (Part::Result, Pattern::new(r"^(?:result|outcome|verdict|结果)$")),
    (Part::Level, Pattern::new(r"^(?:level|depth|深度|级别)$")),
    (Part::Point, Pattern::new(r"^(?:point|知识点)$")),
];
static ASKS: Pattern = Pattern::new(
    r"[?？]|^(?:(?:then |they )*asked|explain|describe|tell me|walk me|design|implement|write|how
    |why|what)\b|^(?:问了?|讲|说说|介绍|手写)",
);
static GOES_DEEPER: Pattern = Pattern::new(
    r"^(?:and|but|so|then|why\b.{0,12}$|what if|what about|how so|you (?:said|mentioned))\b|^(?:那
    |如果|为什么.{0,4}$)",
);

/// The parts with their lines and words, and whether it is known who said what.
pub fn parts(lines: &[String]) -> (Vec<(usize, Part, &str)>, bool) {
    let named = named_speakers(lines);
    let part_of = |label: &str| known(label).or_else(|| named.get(label).copied());
    let labels = || lines.iter().filter_map(|line| part_of(labelled(line)?.0));
    let has_questions = labels().any(|part| part == Part::Question);
    let is_list = lines.iter().any(|line| is_item(line) && ASKS.is_match(unmarked(line)));
    let mut parts: Vec<(usize, Part, &str)> = Vec::new();
    let mut announced = None;
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
        let is_cue = |line: &String| CUE.is_match(line);
        if is_cue(line) || !line.contains(' ') && lines.get(at + 1).is_some_and(is_cue) {
            continue;
        }
        let said = unmarked(line);
        match labelled(line).and_then(|(label, said)| Some((part_of(label)?, said))) {
            Some((part, "")) => announced = Some(part),
            Some((part, said)) => parts.push((at, part, said)),
            None if announced.is_some() => {
                parts.extend(announced.take().map(|part| (at, part, said)))
            }
            None if heading_level(line).is_some() && (has_questions || !ASKS.is_match(said)) => {}
            None if has_questions => parts.push((at, Part::Answer, said)),
            None if is_list => parts.push((at, listed(line), said)),
            None => parts.extend(text::sentences(said).into_iter().map(|sentence| {
                (
                    at,
                    if sentence.ends_with(['?', '？']) { Part::Question } else { Part::Answer },
                    sentence,
                )
            })),
        }
    }
    for (_, part, said) in &mut parts {
        if *part == Part::Question && GOES_DEEPER.is_match(said) {
            *part = Part::FollowUp;
        }
    }
    (parts, has_questions || is_list || labels().any(|part| part == Part::Answer))
}

/// In a list of questions, an indented question is a follow-up.
fn listed(line: &str) -> Part {
    match (line.starts_with(' '), is_item(line)) {
        (true, _) if ASKS.is_match(unmarked(line)) => Part::FollowUp,
        (false, true) => Part::Question,
        _ => Part::Answer,
    }
}

fn is_item(line: &str) -> bool {
    is_bullet(line) || heading_level(line).is_some()
}

fn labelled(line: &str) -> Option<(&str, &str)> {
    if let Some(speaker) = TIMED_SPEAKER.captures(line).and_then(|found| found.get(1)) {
        return Some((speaker.as_str(), ""));
    }
    let found = LABELLED.captures(unmarked(line))?;
    Some((found.get(1).or(found.get(2))?.as_str().trim(), found.get(3)?.as_str()))
}

fn known(label: &str) -> Option<Part> {
    LABELS.iter().find(|(_, names)| names.is_match(label)).map(|(part, _)| *part)
}

/// Of two people who take turns under their own names, the one who asks more is the interviewer.
fn named_speakers(lines: &[String]) -> BTreeMap<&str, Part> {
    let mut speakers: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    let said = lines.iter().enumerate().filter_map(|(at, line)| match labelled(line)? {
        (label, "") => {
            Some((label, lines[at + 1..].iter().find(|line| !line.is_empty())?.as_str()))
        }
        whole => Some(whole),
    });
    for (label, said) in said.filter(|(label, _)| matches!(known(label), None | Some(Part::Answer)))
    {
        let (turns, questions) = speakers.entry(label).or_default();
        *turns += 1;
        *questions += usize::from(said.contains(['?', '？']));
    }
    speakers.retain(|_, (turns, _)| *turns > 1);
    let part = |(turns, questions): (usize, usize)| {
        if questions * 2 > turns { Part::Question } else { Part::Answer }
    };
    let parts: BTreeMap<_, _> =
        speakers.into_iter().map(|(name, counts)| (name, part(counts))).collect();
    let has_both =
        [Part::Question, Part::Answer].iter().all(|part| parts.values().any(|p| p == part));
    if has_both { parts } else { BTreeMap::new() }
}
