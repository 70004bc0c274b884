//! The rules for writing one rung.

use super::stems::Wording;
use crate::content::Rung;
use crate::text;

pub fn problems(rung: &Rung) -> Vec<String> {
    let mut problems = Vec::new();
    let fewest = if rung.level.get() == 1 { 2 } else { 3 };
    if !(fewest..=5).contains(&rung.criteria.len()) {
        problems.push(format!("it needs {fewest} to 5 criteria, and has {}", rung.criteria.len()));
    }
    let asked: Vec<_> = rung.ask.iter().flat_map(|ask| Wording::all_in(ask)).collect();
    let claims: Vec<_> = rung.criteria.iter().map(|c| text::words(c.claim())).collect();
    for (position, criterion) in rung.criteria.iter().enumerate() {
        let claim = criterion.claim();
        let phrasings: Vec<_> = criterion.says.iter().map(|says| Wording::of(says)).collect();
        let states_it = |sentence: &Wording| phrasings.iter().any(|says| sentence.states(says));
        let probed = Wording::all_in(criterion.probe.as_deref().unwrap_or_default());
        let lacks_terms =
            |text: &String| !criterion.terms.is_empty() && !text::has_term(text, &criterion.terms);
        let faults = [
            (claims[..position].contains(&claims[position]), "repeats an earlier criterion"),
            (asked.iter().any(states_it), "is given away by the question"),
            (probed.iter().any(states_it), "is given away by its probe"),
            (lacks_terms(&rung.answer), "has no term that the model answer uses"),
            (rung.examples.good.iter().any(lacks_terms), "has no term that a good example uses"),
        ];
        let found = faults.into_iter().filter(|(holds, _)| *holds);
        problems.extend(found.map(|(_, fault)| format!("“{claim}” {fault}")));
    }
    problems
}
