//! Guesses what a turn of a debrief was about and how deep it went, for the user to confirm.

use std::collections::BTreeSet;

use crate::content::Catalog;
use crate::domain::Level;
use crate::domain::documents::DebriefTurn;
use crate::infer::Experience;
use crate::text::{self, Pattern};
use crate::view::documents::{Subject, TurnDraft};

static OWN_WORK: Pattern =
    Pattern::new(r"\b(?:your|did you|(?:tell|walk|talk) me|you (?:did|built|led|worked))\b|你");

/// Most questions open with how and why.
const USUAL_OPENING: Level = Level::clamped(2);

/// `written` is the subject that the notes name, which is no guess.
pub fn draft(
    turn: &DebriefTurn,
    written: Option<Subject>,
    previous: Option<&TurnDraft>,
    catalog: &Catalog,
    experiences: &[Experience],
) -> TurnDraft {
    let previous = previous.filter(|_| turn.follow_up);
    let point = turn.point.as_ref().map(|point| Subject::point(point, catalog));
    // A question with a result was about knowledge, and a story has none.
    let story = turn.result.is_none().then(|| {
        let continued = previous.and_then(|p| p.subject.clone()).filter(Subject::is_experience);
        continued.or(asked_about(&turn.question, experiences).map(Subject::experience))
    });
    let inherited = previous.and_then(|previous| previous.subject.clone());
    let subject = written.clone().or(story.flatten()).or(point).or(inherited);
    let previous = previous.filter(|previous| previous.subject == subject);

    let depth = subject.as_ref().and_then(|s| catalog.point(s.id())).map(|point| point.depth);
    let usual = previous.map_or(USUAL_OPENING, |p| Level::clamped(p.level.get() + 1));
    TurnDraft {
        line: turn.line + 1,
        follow_up: turn.follow_up,
        question: turn.question.clone(),
        answer: turn.answer.clone(),
        is_guess: written.is_none() && previous.is_none_or(|previous| previous.is_guess),
        subject,
        level: turn.level.unwrap_or(depth.map_or(usual, |depth| usual.min(depth))),
        result: turn.result,
    }
}

/// The one experience whose title or organisation a question about the user's own work names.
fn asked_about<'a>(question: &str, experiences: &'a [Experience]) -> Option<&'a Experience> {
    let asked: BTreeSet<_> = text::words(question).into_iter().collect();
    let score = |experience: &Experience| {
        let names = experience
            .entries
            .iter()
            .flat_map(|l| [Some(&l.name.title), l.name.organisation.as_ref()]);
        let shares = names.flatten().map(|name| {
            let words = text::words(name);
            100 * words.iter().filter(|word| asked.contains(*word)).count() / words.len().max(1)
        });
        shares.max().unwrap_or(0)
    };
    let best = experiences.iter().max_by_key(|experience| score(experience));
    best.filter(|best| score(best) == 100 || score(best) >= 50 && OWN_WORK.is_match(question))
}
