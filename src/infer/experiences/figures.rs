//! The figures given for one experience, on paper and aloud, and how two of them compare.

use jiff::Timestamp;

use super::Experience;
use crate::domain::documents::Claimed;
use crate::domain::{SourceRef, Telling};
use crate::infer::Finding;
use crate::text::{self, Facet, Figure, Pattern, Quote};

/// Words that make a figure a share of the whole, or a figure from another time.
static BASES: [Pattern; 3] = [
    Pattern::new(
        r"\b(?:per|each|single|one) (?:node|instance|machine|server|pod|host|shard)\b|单[机台]|每台",
    ),
    Pattern::new(r"\b(?:load.test\w*|benchmark\w*|staging)\b|压测"),
    Pattern::new(r"\b(?:before|originally|used to|at first|initially)\b|原来|原先|之前|最初"),
];

/// One figure where it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading<'a> {
    pub source: &'a SourceRef,
    pub at: Timestamp,
    pub figure: &'a Figure,
    /// Its line or sentence.
    pub words: &'a str,
    /// `None` on a resume.
    pub telling: Option<&'a Telling>,
}

impl Experience {
    /// The resumes' figures, then the spoken ones, each oldest first. A goal is not among them.
    pub fn readings(&self) -> Vec<Reading<'_>> {
        let mut readings = Vec::new();
        for listing in &self.entries {
            for (claim, words) in &listing.claims {
                if let Claimed::Figure(figure) = &claim.claimed {
                    let (source, at) = (&listing.name.resume, listing.at);
                    readings.push(Reading { source, at, figure, words, telling: None });
                }
            }
        }
        for telling in &self.tellings {
            let figures = telling.told.figures.iter();
            let reached = figures.filter(|(_, said)| !tells(telling, Facet::Task, said.text()));
            readings.extend(reached.map(|(figure, said)| Reading {
                source: &telling.place.source,
                at: telling.at,
                figure,
                words: said.text(),
                telling: Some(telling),
            }));
        }
        readings
    }

    /// A figure from each of the finding's two grounds: of one metric, and the furthest apart.
    pub fn clash(&self, finding: &Finding) -> Option<[Reading<'_>; 2]> {
        let [first, second] = &finding.grounds[..] else { return None };
        let readings = self.readings();
        let [first, second] = [first, second]
            .map(|ground| readings.iter().filter(|reading| reading.words == ground.words));
        let pairs = first.flat_map(|a| second.clone().map(move |b| [*a, *b]));
        let apart = |[a, b]: &[Reading; 2]| a.distance(b.figure);
        pairs.filter(|[a, b]| a.measures_same(b)).max_by(|x, y| apart(x).total_cmp(&apart(y)))
    }
}

impl Reading<'_> {
    /// The figure alone, in the words that gave it.
    pub fn worded(&self) -> &str {
        let is_it =
            |found: &Figure| (found.value, found.before) == (self.figure.value, self.figure.before);
        text::figures(self.words)
            .into_iter()
            .find(is_it)
            .map_or(self.words, |found| &self.words[found.span])
    }

    /// Whether both are of one metric. A sentence may name it further from the number than the
    /// figure's reader looks.
    pub fn measures_same(&self, other: &Self) -> bool {
        let names = |named: &Self, sentence: &Self| {
            let (metric, words) = (text::words(&named.figure.metric), text::words(sentence.words));
            metric.len() > 1
                && metric.iter().all(|word| words.contains(word))
                && sentence.figure.unit.is_empty()
                && text::figures(sentence.words).len() == 1
        };
        self.figure.measures_same(other.figure) || names(self, other) || names(other, self)
    }

    pub fn shares_basis(&self, other: &Self) -> bool {
        // A change carries both its times, so "before" sets nothing apart there.
        let bases =
            &BASES[..if self.figure.before.or(other.figure.before).is_some() { 2 } else { 3 }];
        bases.iter().all(|basis| basis.is_match(self.words) == basis.is_match(other.words))
    }

    /// By how much they differ, as a share of the larger. A lone value may be either end of a change.
    pub fn distance(&self, other: &Figure) -> f64 {
        let own = self.figure;
        let scale =
            own.value_in(&other.unit).filter(|_| own.value != 0.0).map_or(1.0, |v| v / own.value);
        let apart = |own: f64, other: f64| {
            (own * scale - other).abs()
                / (own * scale).abs().max(other.abs()).max(f64::MIN_POSITIVE)
        };
        let ends = apart(own.value, other.value);
        match (own.before, other.before) {
            (Some(own), Some(other)) => ends.max(apart(own, other)),
            (Some(before), None) => ends.min(apart(before, other.value)),
            (None, Some(before)) => ends.min(apart(own.value, before)),
            (None, None) => ends,
        }
    }

    /// Whether it was said as something done or achieved, and not as the setting.
    pub fn is_achievement(&self) -> bool {
        self.telling.is_some_and(|telling| {
            let asked_for = matches!(telling.facet, Some(Facet::Action | Facet::Result));
            self.figure.before.is_some()
                || tells(telling, Facet::Result, self.words)
                || asked_for && !tells(telling, Facet::Background, self.words)
        })
    }
}

fn tells(telling: &Telling, facet: Facet, sentence: &str) -> bool {
    telling.told.facets[facet as usize].quote.as_ref().map(Quote::text) == Some(sentence)
}
