//! Turns what a grader claims into marks. Credit without a quote from this answer is no credit.

use crate::domain::{ANSWER_CHARS, Mark, Rubric};
use crate::error::{Error, Result};
use crate::text::{Quote, QuoteFault};

/// What a grader says of one criterion, before anyone believes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim<'a> {
    Unheard,
    Partial(&'a str),
    Full(&'a str),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verified {
    pub marks: Vec<Mark>,
    /// One for each criterion that lost its credit.
    pub faults: Vec<QuoteFault>,
}

pub fn verify<'a>(answer: &str, claims: impl IntoIterator<Item = Claim<'a>>) -> Verified {
    let mut verified = Verified::default();
    for claim in claims {
        let mark = match claim {
            Claim::Unheard => Ok(Mark::Unheard),
            Claim::Partial(quote) => Quote::verify(answer, quote).map(Mark::Partial),
            Claim::Full(quote) => Quote::verify(answer, quote).map(Mark::Full),
        };
        verified.faults.extend(mark.as_ref().err());
        verified.marks.push(mark.unwrap_or(Mark::Unheard));
    }
    verified
}

/// Refuses what no grader should be given, before any model is loaded.
pub fn check_input(rubric: &Rubric, answer: &str) -> Result<()> {
    if rubric.criteria.is_empty() {
        return Err(Error::input("the rubric has no criteria"));
    }
    if let Some(silent) = rubric.criteria.iter().position(|c| c.claim().trim().is_empty()) {
        return Err(Error::input(format!("criterion {} says nothing", silent + 1)));
    }
    if answer.chars().nth(ANSWER_CHARS).is_some() {
        return Err(Error::input(format!("the answer is over {ANSWER_CHARS} characters")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_verified_quote_means_no_credit() {
        let claims = [Claim::Full("forks"), Claim::Full("a thorough answer"), Claim::Partial("")];
        let verified = verify("It forks.", claims);
        assert_eq!(verified.marks.iter().map(Mark::points).collect::<Vec<_>>(), [2, 0, 0]);
        assert_eq!(verified.faults, [QuoteFault::Missing; 2]);
    }
}
