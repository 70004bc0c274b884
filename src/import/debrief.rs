//! Text to a debrief: typed notes or a transcript, with each question and follow-up as its own turn.

mod speakers;

use std::collections::BTreeSet;

use super::{Read, Vocabulary, extract};
use crate::domain::documents::{Debrief, DebriefTurn, TurnResult};
use crate::error::{Error, Result};
use crate::text::{self, Pattern};
use speakers::Part;

static LEVEL: Pattern =
    Pattern::new(r"[(\[（]\s*(?:L|level )([1-5])\s*[)\]）]|^(?:L|level )([1-5])\b[:：]?");
/// A result set apart at the end: "… (passed)", "…? → failed", "… ✓".
static NOTE: Pattern = Pattern::new(
    r"[(\[（]([^()\[\]（）]+)[)\]）]\.?$|(?:->|=>|→| [-–—|] |——)([^→>–—|]+)$|([✓✔✅✗✘❌])$
    |\b((?-i:Went) \w+)\.?$",
);
/// Words for a result that may as well be what was answered: "Is this code right?" "Wrong."
static REPLY: Pattern =
    Pattern::new(r"^(?:(?:ok|good|fine|(?:in)?correct|wrong|fail|pass|miss)\b|错|正确)");
static TIME: Pattern = Pattern::new(r"(?: at|T)? ?\d{1,2}(?::\d\d| ?[ap]m\b).*");
static RESULTS: [(TurnResult, Pattern); 3] = [
    (
        TurnResult::DontKnow,
        Pattern::new(
            r"^(?:(?:sorry|um|honestly),? )?(?:I )?(?:said I )?(?:(?:did|do)(?:n['’]?t| not) know
            |(?:had |have )?no idea|blanked|declined)(?: (?:it|that|this))?$|^我?不(?:知道|会
            |了解|清楚)$",
        ),
    ),
    (
        TurnResult::Failed,
        Pattern::new(
            r"^(?:I )?(?:fail(?:ed)?|miss(?:ed)?(?: it)?|wrong|incorrect|got (?:it wrong|stuck)
            |stuck|(?:bombed|botched|blew)(?: it| this| that)?(?: one)?|went (?:badly|poorly)
            |(?:could|did)(?:n['’]?t| not) (?:answer|pass|get it)|not passed|[✗✘❌])$
            |^(?:没答(?:上来?|出来?|好|对)|答错了?|答不上来|未通过|不通过|错误?)$",
        ),
    ),
    (
        TurnResult::Passed,
        Pattern::new(
            r"^(?:I )?(?:pass(?:ed)?|ok|correct|good|fine|(?:got|nailed) it(?: right)?
            |answered(?: (?:it )?(?:well|correctly|fine))?|went (?:well|fine|ok)|[✓✔✅])$|^(?:答(?:上来?
            |出来?|对)了?|通过|正确)$",
        ),
    ),
];

pub fn debrief(text: &str, vocabulary: &Vocabulary) -> Result<Read<Debrief>> {
    let lines = extract::lines(text)?;
    let (parts, speakers_told_apart) = speakers::parts(&lines);
    let mut debrief = Debrief { speakers_told_apart, ..Debrief::default() };
    let mut warnings = Vec::new();
    for (line, part, said) in parts {
        let mut warn = |problem: String| warnings.push(format!("Line {}: {problem}.", line + 1));
        match (part, debrief.turns.last_mut()) {
            (Part::Company, _) => debrief.company = Some(said.to_owned()),
            (Part::Date, turn) => match (text::day(&TIME.replace(said, "")), turn) {
                (Ok(day), _) => debrief.date = Some(day),
                (Err(error), Some(_)) => warn(error.to_string()),
                // Going on would date an old interview today.
                (Err(error), None) => return Err(error.at(format!("line {}", line + 1))),
            },
            (Part::Question | Part::FollowUp, previous) => {
                let follow_up = part == Part::FollowUp && previous.is_some();
                let mut turn = DebriefTurn { line, follow_up, ..DebriefTurn::default() };
                let question = take_notes(said, &mut turn);
                // Notes often have the answer on the question's line.
                let cut = question.rfind(['?', '？']).map(|at| question.ceil_char_boundary(at + 1));
                let (question, answer) = question.split_at(cut.unwrap_or(question.len()));
                turn.question = question.to_owned();
                add_answer(answer, &mut turn);
                debrief.turns.push(turn);
            }
            (_, None) => {}
            (Part::Answer, Some(turn)) => add_answer(said, turn),
            (Part::Result, Some(turn)) => match result(said) {
                None => warn(format!("a result is passed, failed or don't know, not `{said}`")),
                // A question above it was probably missed, so either result may be that one's.
                known
                    if turn
                        .result
                        .is_some_and(|first| is_pass(first) != known.is_some_and(is_pass)) =>
                {
                    warn("a second result for one question, so neither is used".to_owned());
                    turn.result = None;
                }
                known => turn.result = known,
            },
            (Part::Level, Some(turn)) => turn.level = said.parse().map_err(warn).ok(),
            (Part::Point, Some(turn)) => {
                let id = turn.written_id.insert(said.to_lowercase());
                turn.point = vocabulary.catalog().point(id).map(|point| point.id.clone());
            }
        }
    }
    if debrief.turns.is_empty() {
        return Err(Error::input("no question was found in it")
            .with_hint("Begin each question with `Q:`, each follow-up with `Follow-up:` and each answer with `A:`."));
    }
    suggest_points(&mut debrief.turns, vocabulary);
    if !speakers_told_apart {
        debrief.turns.iter_mut().for_each(|turn| turn.result = None);
        warnings.push("It does not say who is speaking, so it will move nothing. Begin lines with `Q:` and `A:`.".to_owned());
    }
    Ok(Read { value: Debrief { lines, ..debrief }, warnings })
}

fn is_pass(result: TurnResult) -> bool {
    result == TurnResult::Passed
}

fn add_answer(said: &str, turn: &mut DebriefTurn) {
    let answer = take_notes(said, turn);
    let is_report = |result: &TurnResult| {
        *result == TurnResult::DontKnow || answer.len() < 20 && !REPLY.is_match(&answer)
    };
    turn.result = turn.result.or(result(&answer).filter(is_report));
    if !answer.is_empty() && !turn.answer.is_empty() {
        turn.answer.push('\n');
    }
    turn.answer.push_str(&answer);
}

/// Moves a level and a result from the words to the turn.
fn take_notes(said: &str, turn: &mut DebriefTurn) -> String {
    if let Some(found) = LEVEL.captures(said) {
        turn.level = found.get(1).or(found.get(2)).and_then(|level| level.as_str().parse().ok());
    }
    let mut said = LEVEL.replace(said, "").trim().to_owned();
    if let Some(note) = NOTE.captures(&said)
        && let Some(result) = note.iter().skip(1).flatten().find_map(|words| result(words.as_str()))
    {
        turn.result = Some(result);
        said.truncate(note.get_match().start());
    }
    said.trim().to_owned()
}

fn result(words: &str) -> Option<TurnResult> {
    let verdict = text::sentences(words).first().copied().unwrap_or(words);
    let verdict = verdict.trim().trim_end_matches(['.', '。', '!']);
    let known = |words: &str| {
        RESULTS.iter().find(|(_, known)| known.is_match(words)).map(|(result, _)| *result)
    };
    known(verdict).or_else(|| known(verdict.split([',', '，']).next()?))
}

/// A follow-up stays with its question's technology, and with its point unless it names another.
fn suggest_points(turns: &mut [DebriefTurn], vocabulary: &Vocabulary) {
    let (mut subjects, mut previous) = (BTreeSet::new(), None);
    for turn in turns {
        let named = vocabulary.technologies(&turn.question);
        if !turn.follow_up {
            subjects.clear();
            previous = None;
        }
        subjects.extend(named.into_iter().map(|term| term.id));
        let suggested = || vocabulary.suggest(&turn.question, &subjects);
        turn.point = turn.point.take().or_else(suggested).or(previous);
        previous = turn.point.clone();
    }
}
