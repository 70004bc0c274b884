//! Marks one criterion from the model's odds. docs/grading.md says how the numbers were chosen.

use super::head::credit;
use super::network::Reading;
use super::passages::Passage;
use crate::error::Result;

/// Each of these, over the phrasings run so far, earns full credit and stops the rest.
const SURE_CREDIT: f32 = 1.5;
const SETTLED_BY_ONE: Bar = Bar { credit: 0.0, entailment: 1.0 };
const SETTLED_BY_MORE: Bar = Bar { credit: 0.0, entailment: -1.0 };
/// So does this in any one phrasing.
const DECISIVE: Bar = Bar { credit: 0.5, entailment: 2.0 };
/// Two phrasings under both of these stop the rest too.
const HOPELESS: Bar = Bar { credit: 0.0, entailment: -6.0 };

// The rest are means over all that were run.
const FULL_CREDIT: f32 = 0.5;
/// Where the words come near to entailing the claim, the head need only not object.
const NEARLY_ENTAILED: Bar = Bar { credit: -0.25, entailment: -1.8 };
const DENIED: f32 = 3.5;
/// Either half is enough.
const PARTIAL: Bar = Bar { credit: -0.25, entailment: -5.0 };

#[derive(Clone, Copy)]
struct Bar {
    credit: f32,
    entailment: f32,
}

/// Log-odds for one phrasing, or their mean over several.
#[derive(Clone, Copy, Default)]
pub struct Odds {
    pub credit: f32,
    pub entailment: f32,
    pub contradiction: f32,
}

/// The odds for a premise and a claim.
pub type Weigh<'a> = &'a (dyn Fn(&str, &str) -> Result<Odds> + Sync);

/// What the answer does with one criterion, and in which sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard<'a> {
    Nothing,
    Denied(&'a str),
    Partly(&'a str),
    Fully(&'a str),
}

pub fn hear<'a>(
    weigh: Weigh,
    phrasings: &[String],
    passages: Vec<Passage<'a>>,
) -> Result<Heard<'a>> {
    let mut heard = Heard::Nothing;
    for passage in passages {
        match hear_in(weigh, phrasings, &passage)? {
            fully @ Heard::Fully(_) => return Ok(fully),
            less if heard == Heard::Nothing => heard = less,
            _ => {}
        }
    }
    Ok(heard)
}

/// Runs the phrasings in order, and stops once the rest are unlikely to matter.
fn hear_in<'a>(weigh: Weigh, phrasings: &[String], passage: &Passage<'a>) -> Result<Heard<'a>> {
    let mut mean = Odds::default();
    for (count, phrasing) in (1_u16..).zip(phrasings) {
        let odds = weigh(&passage.premise, phrasing)?;
        mean.include(odds, count);
        let settled = if count == 1 { SETTLED_BY_ONE } else { SETTLED_BY_MORE };
        if mean.above(settled) || mean.credit > SURE_CREDIT || odds.above(DECISIVE) {
            return Ok(Heard::Fully(passage.sentence));
        } else if count > 1
            && mean.credit < HOPELESS.credit
            && mean.entailment < HOPELESS.entailment
        {
            break;
        }
    }
    Ok(if mean.credit > FULL_CREDIT || mean.above(NEARLY_ENTAILED) {
        Heard::Fully(passage.sentence)
    } else if mean.contradiction > DENIED {
        Heard::Denied(passage.sentence)
    } else if mean.credit > PARTIAL.credit || mean.entailment > PARTIAL.entailment {
        Heard::Partly(passage.sentence)
    } else {
        Heard::Nothing
    })
}

impl Odds {
    fn above(self, bar: Bar) -> bool {
        self.credit > bar.credit && self.entailment > bar.entailment
    }

    /// Makes this the mean of `count` odds, the last of which is `next`.
    fn include(&mut self, next: Self, count: u16) {
        self.credit += (next.credit - self.credit) / f32::from(count);
        self.entailment += (next.entailment - self.entailment) / f32::from(count);
        self.contradiction += (next.contradiction - self.contradiction) / f32::from(count);
    }
}

impl From<Reading> for Odds {
    fn from(reading: Reading) -> Self {
        let Reading { entailment, contradiction, .. } = reading;
        Self { credit: credit(&reading), entailment, contradiction }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A phrasing is its own credit and entailment, and the model refuses any other.
    #[track_caller]
    fn check(phrasings: &[&str], expected: Heard) {
        let weigh = |_: &str, claim: &str| {
            let odds: Vec<f32> = claim.split(' ').map(|odds| odds.parse().unwrap()).collect();
            Ok(Odds { credit: odds[0], entailment: odds[1], contradiction: 0.0 })
        };
        let phrasings: Vec<_> = phrasings.iter().map(|phrasing| (*phrasing).to_owned()).collect();
        let passage = Passage { premise: String::new(), sentence: "" };
        assert_eq!(hear_in(&weigh, &phrasings, &passage).unwrap(), expected);
    }

    #[test]
    fn phrasings_are_run_only_until_the_mark_is_clear() {
        check(&["1 1.5", "unread"], Heard::Fully(""));
        check(&["1 -1", "0 0", "unread"], Heard::Fully(""));
        check(&["-2 -8", "1 3", "unread"], Heard::Fully(""));
        check(&["-2 -8", "-1 -7", "unread"], Heard::Nothing);
        check(&["0 0", "0 -4", "0 -5"], Heard::Partly(""));
    }

    #[test]
    fn the_head_overrules_entailment_both_ways() {
        check(&["1 -4"], Heard::Fully(""));
        check(&["-1 4"], Heard::Partly(""));
    }
}
