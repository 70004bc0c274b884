//! Takes questions out of an interview, leaving what the observers read from the rest unchanged.

use crate::domain::documents::Posting;
use crate::domain::{Entry, Filed, Fragment, Imported, Question, Record, SourceRef, Step, Theme};

/// The source without the questions that begin at these places.
pub fn without_questions(fragments: &[Fragment], places: &[u32]) -> Vec<Entry> {
    match Imported::replay(fragments) {
        Some(mut imported) => {
            let numbered = (1..).zip(&mut imported.questions);
            numbered
                .filter(|(place, _)| places.contains(place))
                .for_each(|(_, asked)| *asked = None);
            Entry::all_at(fragments[0].at, imported.records())
        }
        None => without_steps(fragments, places),
    }
}

/// An interview without the questions that quote a resume. `None` if it has no such question.
pub fn without_resume(fragments: &[Fragment], resume: &SourceRef) -> Option<Vec<Entry>> {
    let quotes_it =
        |theme: &Theme| matches!(theme, Theme::Project(Some(line)) if line.entry.resume == *resume);
    let asks_it = |fragment: &&Fragment| matches!(fragment.record.step(), Some(Step::Asked(ask)) if ask.story().is_some_and(|story| quotes_it(&story.theme)));
    let places: Vec<_> =
        fragments.iter().filter(asks_it).map(|fragment| fragment.place.index).collect();
    let mut kept = without_steps(fragments, &places);
    let Some(heading) = kept.first_mut() else { return Some(kept) };
    let Record::Step(Step::Started(agenda)) = &mut heading.record else { return None };
    let mut changed = false;
    for question in &mut agenda.questions {
        if let Question::Story(story) = question
            && quotes_it(&story.theme)
        {
            (story.theme, story.reason, changed) =
                (Theme::Project(None), "its resume was forgotten".into(), true);
        }
    }
    changed.then_some(kept)
}

/// An interview whose agenda no longer names a job. `None` if it never did. A reason knows the job
/// only by name, so it stays while another of the `postings` has that name.
pub fn without_job(
    fragments: &[Fragment],
    job: &Filed<Posting>,
    postings: &[Filed<Posting>],
) -> Option<Vec<Entry>> {
    let name = job.document.name(&job.source);
    let name_stays = postings
        .iter()
        .any(|other| other.source != job.source && other.document.name(&other.source) == name);
    let (asks, doubts) = (format!("{name} asks for"), format!("in doubt for {name}"));
    let names_it = |reason: &str| {
        let after_doubt = reason.split_once(&doubts).map(|(_, after)| after);
        reason.starts_with(&asks)
            || after_doubt.is_some_and(|after| after.is_empty() || after.starts_with(", and "))
    };
    let mut kept = Entry::all_of(fragments);
    let Record::Step(Step::Started(agenda)) = &mut kept.first_mut()?.record else { return None };
    let mut changed = agenda.job.take_if(|aim| *aim == job.source).is_some();
    for reason in agenda.questions.iter_mut().map(Question::reason_mut) {
        if !name_stays && names_it(reason) {
            (*reason, changed) = ("a posting that was forgotten asked for it".into(), true);
        }
    }
    changed.then_some(kept)
}

fn without_steps(fragments: &[Fragment], places: &[u32]) -> Vec<Entry> {
    // For each turn so far, its number among those that are kept.
    let mut renumbered: Vec<Option<usize>> = Vec::new();
    let (mut dropped_question, mut kept) = (None, Vec::new());
    for Fragment { place, at, record, .. } in fragments {
        let mut record = record.clone();
        let keep = match &mut record {
            Record::Step(Step::Asked(ask)) => {
                if places.contains(&place.index) {
                    dropped_question = Some(ask.question);
                }
                let keep = dropped_question != Some(ask.question);
                renumbered.push(keep.then(|| renumbered.iter().flatten().count()));
                keep
            }
            Record::Step(Step::Reviewed { turn, .. } | Step::Regraded { turn, .. }) => {
                renumbered.get(*turn).copied().flatten().map(|number| *turn = number).is_some()
            }
            Record::Step(Step::Started(_) | Step::Ended(_)) => true,
            _ => renumbered.last().is_none_or(Option::is_some),
        };
        kept.extend(keep.then_some(Entry { at: *at, record }));
    }
    let lost_every_turn = dropped_question.is_some() && renumbered.iter().all(Option::is_none);
    if lost_every_turn { Vec::new() } else { kept }
}
