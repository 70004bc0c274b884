//! Experiences: the pieces of work behind resume entries, and what interviews have shown of each.

mod assessment;
mod figures;
mod linking;

use std::collections::BTreeMap;

pub(super) use assessment::Facets;
pub use assessment::{FacetConclusion, RoleBelief};
pub use figures::Reading;
use jiff::Timestamp;

use super::Params;
use super::notes::Notes;
use crate::domain::documents::{Claim, Claimed, Entry, Resume};
use crate::domain::{EntryRef, ExperienceId, Filed, Telling};
use crate::text::{self, Figure, Role};

#[derive(Clone, Debug, PartialEq)]
pub struct Experience {
    /// Made from the title of its oldest entry, so a later resume does not change it.
    pub id: ExperienceId,
    /// Oldest first, and never empty.
    pub entries: Vec<Listing>,
    /// Oldest first.
    pub tellings: Vec<Telling>,
    /// The rest comes from interviews alone.
    pub role: RoleBelief,
    /// From 1, chores, to 5, setting direction.
    pub weight: Option<u8>,
    /// From 1, what it is, to 4, failure and scale.
    pub technical_depth: Option<u8>,
    pub business_depth: Option<u8>,
    /// In the order of [`text::Facet::ALL`].
    pub facets: [FacetConclusion; 6],
    /// What the user has ruled on its figures, oldest first.
    pub rulings: Vec<FigureRuling>,
}

/// An experience as one resume lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub name: EntryRef,
    /// When the resume was added.
    pub at: Timestamp,
    pub entry: Entry,
    /// Its bullets, without their marks.
    pub text: String,
    /// Each with its whole line.
    pub claims: Vec<(Claim, String)>,
    /// Why it is taken for the same work as an earlier entry.
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FigureRuling {
    pub at: Timestamp,
    pub figure: Figure,
    /// If not, the figures of this metric differ only in their basis.
    pub is_the_right_one: bool,
}

const ID_WORDS: usize = 5;

/// `resumes` are oldest first.
pub(super) fn gather(
    resumes: &[Filed<Resume>],
    tellings: &[Telling],
    notes: &Notes,
    params: &Params,
    now: Timestamp,
) -> Vec<Experience> {
    let linked = linking::Linked::new(resumes, &notes.links, params.stories.merge);
    let mut tellings: Vec<_> = tellings.iter().filter(|telling| telling.at <= now).collect();
    tellings.sort_by_key(|telling| (telling.at, &telling.place));
    let homes: Vec<_> = tellings.iter().map(|telling| linked.group_of(&telling.entry)).collect();

    let (mut experiences, mut ids) = (Vec::new(), BTreeMap::new());
    for (group, entries) in linked.groups() {
        let own = tellings.iter().zip(&homes).filter(|(_, home)| **home == Some(group));
        let tellings: Vec<_> = own.map(|(telling, _)| (*telling).clone()).collect();
        let rulings = notes.rulings.iter().filter(|(of, _)| linked.group_of(of) == Some(group));
        let level = |sign| assessment::level(&tellings, sign, params);
        experiences.push(Experience {
            id: free_id(&entries[0].name.title, &mut ids),
            role: RoleBelief::after(&tellings, params),
            // "I led it" names a role, and says nothing of how much there was to lead.
            weight: level(|told| {
                let role = told.role.as_ref().map(|(_, quote)| quote);
                told.weight.as_ref().filter(|sign| Some(&sign.quote) != role)
            }),
            technical_depth: level(|told| told.technical_depth.as_ref()),
            business_depth: level(|told| told.business_depth.as_ref()),
            facets: Facets::after(&tellings, params).conclusions(),
            rulings: rulings.map(|(_, ruling)| ruling.clone()).collect(),
            entries,
            tellings,
        });
    }
    experiences
}

impl Experience {
    /// As the newest resume lists it.
    pub fn latest(&self) -> &Listing {
        &self.entries[self.entries.len() - 1]
    }

    /// The largest role that the newest resume claims in it, and the line that does.
    pub fn claimed_role(&self) -> Option<(Role, &str)> {
        let roles = self.latest().claims.iter().filter_map(|(claim, line)| match claim.claimed {
            Claimed::Role(role) => Some((role, line.as_str())),
            _ => None,
        });
        roles.max_by_key(|(role, _)| *role)
    }
}

/// `taken` has each id so far, with the last number that was tried after it.
fn free_id(title: &str, taken: &mut BTreeMap<String, usize>) -> ExperienceId {
    let words: Vec<_> = text::words(title).into_iter().take(ID_WORDS).collect();
    let plain = format!("exp-{}", words.join("-").replace(['.', ':'], ""));
    let (mut id, mut number) = (plain.clone(), taken.get(&plain).copied().unwrap_or(1));
    while taken.contains_key(&id) {
        number += 1;
        id = format!("{plain}-{number}");
    }
    taken.extend([(id.clone(), 1), (plain, number)]);
    id.as_str().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_title_takes_the_first_free_number() {
        let mut taken = BTreeMap::new();
        let titles = ["QA", "QA 3", "QA", "QA", "QA 2", "QA"];
        let ids = titles.map(|title| free_id(title, &mut taken).as_str().replace("exp-", ""));
        assert_eq!(ids, ["qa", "qa-3", "qa-2", "qa-4", "qa-2-2", "qa-5"]);
    }
}
