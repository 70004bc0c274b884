//! Decides which entries of different resumes are one piece of work.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::Listing;
use crate::domain::documents::{Resume, unmarked};
use crate::domain::{EntryRef, Filed, SourceRef};
use crate::text::{self, Month, Period};

/// Every entry, oldest first, each in a group that is numbered by its oldest member.
pub struct Linked {
    listings: Vec<Listing>,
    profiles: Vec<Profile>,
    groups: Vec<usize>,
    /// Of each group, in order. Empty once the group has joined an older one.
    members: Vec<Vec<usize>>,
    threshold: f64,
}

impl Linked {
    /// `links` are the user's merges (true) and splits (false), oldest first.
    pub fn new(resumes: &[Filed<Resume>], links: &[([EntryRef; 2], bool)], threshold: f64) -> Self {
        let listings: Vec<_> = resumes.iter().flat_map(listings).collect();
        let positions = 0..listings.len();
        let mut linked = Self {
            profiles: listings.iter().map(|own| Profile::new(&own.name, &own.text)).collect(),
            groups: positions.clone().collect(),
            members: positions.clone().map(|position| vec![position]).collect(),
            listings,
            threshold,
        };

        // The user's latest word comes first, and nothing after it may undo it.
        let mut apart = Vec::new();
        for ([a, b], same) in links.iter().rev() {
            match (linked.find(a).zip(linked.find(b)), same) {
                (Some(pair), true) => linked.join(pair, &apart, "you merged them"),
                (Some(pair), false) => apart.push(pair),
                (None, _) => {}
            }
        }

        let pairs = positions.flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let across = pairs.filter(|&(a, b)| linked.resume(a) != linked.resume(b));
        let likeness = |(a, b): (usize, usize)| {
            let found = Likeness::of(&linked.profiles[a], &linked.profiles[b])?;
            (found.probability >= threshold).then_some(((a, b), found))
        };
        let mut likely: Vec<_> = across.filter_map(likeness).collect();
        likely.sort_by(|a, b| b.1.probability.total_cmp(&a.1.probability));
        for (pair, found) in likely {
            // One resume does not list the same work twice.
            if !linked.groups_share_a_resume(pair) {
                linked.join(pair, &apart, &found.reason());
            }
        }
        linked
    }

    pub fn groups(&self) -> impl Iterator<Item = (usize, Vec<Listing>)> {
        let groups = self.members.iter().enumerate().filter(|(_, members)| !members.is_empty());
        groups.map(|(group, members)| {
            (group, members.iter().map(|member| self.listings[*member].clone()).collect())
        })
    }

    pub fn group_of(&self, name: &EntryRef) -> Option<usize> {
        self.find(name).map(|position| self.groups[position])
    }

    /// The entry itself, or what it has been reworded to.
    fn find(&self, name: &EntryRef) -> Option<usize> {
        self.listings.iter().position(|listing| listing.name == *name).or_else(|| {
            let sought = Profile::new(name, "");
            let scored = self.listings.iter().enumerate().filter_map(|(position, listing)| {
                let kept_title =
                    listing.name.resume == name.resume && listing.name.title == name.title;
                let found = Likeness::of(&sought, &self.profiles[position]);
                let probability = found.map_or(0.0, |found| found.probability);
                let score = probability + f64::from(kept_title);
                (score >= self.threshold).then_some((score, position))
            });
            scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, position)| position)
        })
    }

    fn resume(&self, position: usize) -> &SourceRef {
        &self.listings[position].name.resume
    }

    fn groups_share_a_resume(&self, (a, b): (usize, usize)) -> bool {
        let [a, b] = [a, b].map(|position| &self.members[self.groups[position]]);
        a.iter().any(|a| b.iter().any(|b| self.resume(*a) == self.resume(*b)))
    }

    fn join(&mut self, (a, b): (usize, usize), apart: &[(usize, usize)], reason: &str) {
        let groups = |a: usize, b: usize| {
            (self.groups[a].min(self.groups[b]), self.groups[a].max(self.groups[b]))
        };
        let (kept, absorbed) = groups(a, b);
        if kept != absorbed && apart.iter().all(|&(x, y)| groups(x, y) != (kept, absorbed)) {
            self.listings[absorbed].reason = Some(reason.to_owned());
            for member in std::mem::take(&mut self.members[absorbed]) {
                self.groups[member] = kept;
                self.members[kept].push(member);
            }
            self.members[kept].sort_unstable();
        }
    }
}

fn listings(Filed { source, at, document }: &Filed<Resume>) -> impl Iterator<Item = Listing> {
    let line = |line: usize| unmarked(&document.lines[line]);
    document.experiences().map(move |entry| Listing {
        name: EntryRef::new(source, entry),
        at: *at,
        entry: entry.clone(),
        text: entry.bullets.iter().map(|bullet| line(*bullet)).collect::<Vec<_>>().join("\n"),
        claims: (document.claims.iter())
            .filter(|claim| entry.lines.contains(&claim.line))
            .map(|claim| (claim.clone(), line(claim.line).to_owned()))
            .collect(),
        reason: None,
    })
}

/// What is compared of an entry, split into words once.
struct Profile {
    organisation: Option<Words>,
    dates: Option<Period>,
    title: Words,
    bullets: Words,
}

type Words = BTreeSet<String>;

impl Profile {
    fn new(name: &EntryRef, bullets: &str) -> Self {
        let words = |text: &str| text::words(text).into_iter().collect::<Words>();
        Self {
            organisation: name.organisation.as_deref().map(words),
            dates: name.dates,
            title: words(&name.title),
            bullets: words(bullets),
        }
    }
}

struct Likeness {
    probability: f64,
    /// Which of the `SIGNS` hold.
    signs: [bool; 4],
}

const SIGNS: [&str; 4] =
    ["same organisation", "overlapping dates", "similar title", "same wording"];

impl Likeness {
    /// `None` unless two of the signs hold.
    fn of(a: &Profile, b: &Profile) -> Option<Self> {
        let organisation = a.organisation.as_ref().zip(b.organisation.as_ref());
        let organisation = organisation.map(|(a, b)| shared_words(a, b) > 0.75);
        let dates = a.dates.zip(b.dates).and_then(|(a, b)| shared_months(a, b));
        let title = shared_words(&a.title, &b.title);
        // The costly part, which most pairs never reach.
        let bullets = LazyCell::new(|| shared_words(&a.bullets, &b.bullets));
        // A personal project often has a title and nothing else.
        let is_copy = title == 1.0 && *bullets >= 0.8;
        let signs = [organisation == Some(true), dates > Some(0.0), title >= 0.5, is_copy];
        if signs.iter().filter(|holds| **holds).count() < 2 {
            return None;
        }
        // In log-odds. Two projects of one job share its organisation and dates, so those two
        // alone must fall short.
        let odds = -3.5
            + organisation.map_or(0.0, |same| if same { 2.0 } else { -1.5 })
            + dates.map_or(0.0, |share| if share > 0.0 { 2.5 * share } else { -3.0 })
            + 3.0 * title
            + 2.5 * (*bullets - 0.2).max(0.0)
            + f64::from(is_copy);
        Some(Self { probability: 1.0 / (1.0 + libm::exp(-odds)), signs })
    }

    fn reason(&self) -> String {
        let held = SIGNS.into_iter().zip(self.signs).filter(|(_, holds)| *holds);
        held.map(|(sign, _)| sign).collect::<Vec<_>>().join(", ")
    }
}

/// The share of the shorter text's words that the other has too.
fn shared_words(a: &Words, b: &Words) -> f64 {
    a.intersection(b).count() as f64 / a.len().min(b.len()).max(1) as f64
}

/// The share of their joint span that both cover. Work that was still going on when one resume
/// was written is taken to end when the other says.
fn shared_months(a: Period, b: Period) -> Option<f64> {
    let number =
        |Month { year, month }, unknown| i32::from(year) * 12 + i32::from(month.unwrap_or(unknown));
    let [a_start, b_start] = [number(a.start?, 1), number(b.start?, 1)];
    let [a_end, b_end] = [a.end, b.end].map(|end| end.map(|end| number(end, 12)));
    let open_end = a_end.or(b_end).unwrap_or(a_start.max(b_start) + 12).max(a_start.max(b_start));
    let [a_end, b_end] = [a_end, b_end].map(|end| end.unwrap_or(open_end));
    let both = a_end.min(b_end) - a_start.max(b_start) + 1;
    let either = a_end.max(b_end) - a_start.min(b_start) + 1;
    Some(f64::from(both.max(0)) / f64::from(either.max(1)))
}
