//! Tailors by rules: chooses and orders the resume's own lines, and writes no word of its own.

use std::cmp::Reverse;

use super::stems::Stems;
use super::{Reader, addition};
use crate::domain::documents::{
    EntryKind, Need, Posting, Requirement, Resume, SectionKind, unmarked,
};
use crate::domain::material::{Change, Edit, Fact, Version};
use crate::text::{self, Pattern};

/// An entry keeps this many bullets even if the posting asks for none of them.
const BULLETS_KEPT: usize = 4;

static LABELLED: Pattern = Pattern::new(r"^[^:：,，]{1,24}[:：]");

/// A line's worth to one posting, and the weightiest requirement that it speaks to.
struct Fit<'a> {
    score: usize,
    requirement: Option<&'a Requirement>,
}

pub fn by_rules(resume: &Resume, posting: &Posting, facts: &[Fact], read: Reader) -> Vec<Change> {
    let mut changes = Vec::new();
    for run in runs(resume) {
        let mut ranked: Vec<_> = run.iter().map(|at| (*at, fit(resume, *at, posting))).collect();
        ranked.sort_by_key(|(_, fit)| Reverse(fit.score));
        changes.extend(lifts(&run, &ranked));
        if resume.entry_at(run[0]).is_some() {
            changes.extend(drops(resume, &ranked));
        }
    }
    let said = |fact: &&Fact| resume.lines.iter().any(|line| line.ends_with(&fact.text));
    for fact in facts.iter().filter(|fact| !said(fact)) {
        let asked = read(&fact.text).ok().and_then(|line| fit(&line, 0, posting).requirement);
        changes.extend(addition(resume, fact).map(|change| match asked {
            Some(requirement) => {
                Change { why: format!("{}; {}", change.why, why(requirement)), ..change }
            }
            None => Change { accepted: false, ..change },
        }));
    }
    changes
}

/// `corrections` are lines of the resume, each with its wording once a wrong figure is put right.
pub fn corrected(resume: &Resume, corrections: Vec<(String, Fact)>) -> Vec<Change> {
    let change = |(wrong, right): (String, Fact)| {
        let line = resume.lines.iter().position(|line| unmarked(line) == wrong)?;
        Some(Change::new(line, Edit::Reword(right.text), "the figure that you ruled right", true))
    };
    corrections.into_iter().filter_map(change).collect()
}

/// Keeps the user's decisions and accepted wordings, on each line that the resume still has.
pub fn carry_over(earlier: &Version, lines: &[String], changes: &mut Vec<Change>) {
    for old in &earlier.changes {
        // A resume may have the same line under two jobs.
        let text = &earlier.lines[old.line];
        let repeats = earlier.lines[..old.line].iter().filter(|line| *line == text).count();
        let Some(line) = (0..lines.len()).filter(|at| lines[*at] == *text).nth(repeats) else {
            continue;
        };
        let is_lift = |change: &Change| matches!(change.edit, Edit::Lift { .. });
        let is_same = |new: &&mut Change| {
            new.line == line && (new.edit == old.edit || is_lift(new) && is_lift(old))
        };
        match changes.iter_mut().find(is_same) {
            Some(new) => new.accepted = old.accepted,
            None if old.accepted && matches!(old.edit, Edit::Reword(_)) => {
                changes.push(Change { line, ..old.clone() });
            }
            None => {}
        }
    }
}

/// Neighbouring lines that may change places: those with no label, and nothing nested under them.
fn runs(resume: &Resume) -> Vec<Vec<usize>> {
    let lines = &resume.lines;
    let is_marked = |at: &usize| lines[*at].starts_with("- ");
    let is_movable = |at: &usize| {
        let is_item = match resume.entry_at(*at) {
            Some(entry) => {
                entry.kind != EntryKind::Education
                    && *at != entry.lines.start
                    && entry.bullets.contains(at)
                    && (is_marked(at) || !entry.bullets.iter().any(is_marked))
            }
            None => {
                let mut skills = resume.sections.iter().filter(|s| s.kind == SectionKind::Skills);
                is_marked(at) && skills.any(|section| section.lines.contains(at))
            }
        };
        is_item
            && !LABELLED.is_match(&lines[*at])
            && !lines.get(at + 1).is_some_and(|next| next.starts_with(' '))
    };
    let filled: Vec<_> = (0..lines.len()).filter(|at| !lines[*at].is_empty()).collect();
    let runs = filled.split(|at| !is_movable(at)).filter(|run| run.len() > 1);
    runs.map(<[usize]>::to_vec).collect()
}

fn fit<'a>(resume: &Resume, line: usize, posting: &'a Posting) -> Fit<'a> {
    let stems = Stems::of(&resume.lines[line]);
    let named: Vec<_> = resume.mentions.iter().filter(|mention| mention.line == line).collect();
    let worth = |requirement: &Requirement| {
        let weight = match requirement.need {
            Need::Must => 4,
            Need::Nice => 2,
            Need::Context => 1,
        };
        let is_named = named.iter().any(|mention| requirement.any_of.contains(&mention.about));
        let is_touched = Stems::of(requirement.quote.text()).shared(&stems) >= 2;
        weight * if is_named { 3 } else { usize::from(is_touched) }
    };
    let worths: Vec<_> = posting.requirements.iter().map(|r| (worth(r), r)).collect();
    let best = worths.iter().rev().max_by_key(|(worth, _)| *worth).filter(|(worth, _)| *worth > 0);
    Fit { score: worths.iter().map(|(worth, _)| worth).sum(), requirement: best.map(|best| best.1) }
}

/// The fewest lifts that put the run in its ranked order.
fn lifts(run: &[usize], ranked: &[(usize, Fit)]) -> Vec<Change> {
    let settled = run.iter().zip(ranked).take_while(|(at, (line, _))| *at == line).count();
    let in_order = ranked.windows(2).rev().take_while(|pair| pair[0].0 < pair[1].0).count() + 1;
    let lifted = ranked.get(settled..ranked.len() - in_order).unwrap_or_default();
    let lift = |(line, fit): &(usize, Fit)| {
        Some(Change::new(*line, Edit::Lift { above: run[settled] }, why(fit.requirement?), true))
    };
    lifted.iter().filter_map(lift).collect()
}

/// A line with a figure is worth keeping for any job.
fn drops(resume: &Resume, ranked: &[(usize, Fit)]) -> Vec<Change> {
    let spare = ranked
        .iter()
        .rev()
        .filter(|(line, fit)| fit.score == 0 && text::figures(&resume.lines[*line]).is_empty());
    let spare = spare.take(ranked.len().saturating_sub(BULLETS_KEPT));
    let why = "it has no figure, and speaks to no requirement";
    spare.map(|(line, _)| Change::new(*line, Edit::Drop, why, true)).collect()
}

fn why(requirement: &Requirement) -> String {
    let verb = match requirement.need {
        Need::Must => "asks for",
        Need::Nice => "would like",
        Need::Context => "mentions",
    };
    format!("the posting {verb} “{}”", requirement.quote.text())
}
