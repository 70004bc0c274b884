//! Reads how someone tells of their own work: what is clear, what part was theirs, how deep it goes.
//!
//! It judges the telling, never whether the story is true.

mod cues;

pub use cues::UNKNOWN;
use serde::{Deserialize, Serialize};

use super::{Figure, Pattern, Quote, Role, Voice, figures, role, sentences, words};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Telling {
    /// In the order of [`Facet::ALL`]. Only a facet that was asked about is held against anyone.
    pub facets: [Told; 6],
    /// What the speaker says of themselves. "We" says nothing.
    pub role: Option<(Role, Quote)>,
    /// Each with its sentence. Spans count from the start of the answer.
    pub figures: Vec<(Figure, Quote)>,
    /// From 1, chores, to 5, setting direction.
    pub weight: Option<Sign>,
    /// From 1, what it is, to 4, failure and scale.
    pub technical_depth: Option<Sign>,
    pub business_depth: Option<Sign>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Facet {
    Background,
    Task,
    Action,
    Tradeoff,
    Result,
    /// Which part was the speaker's.
    Boundary,
}

impl Facet {
    pub const ALL: [Self; 6] =
        [Self::Background, Self::Task, Self::Action, Self::Tradeoff, Self::Result, Self::Boundary];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Clarity {
    Unclear,
    Partial,
    Clear,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Told {
    pub facet: Facet,
    pub clarity: Clarity,
    /// The sentence that tells it best. `None` exactly when it is unclear.
    pub quote: Option<Quote>,
}

/// The highest level that the answer shows signs of, and the sentence that shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sign {
    pub level: u8,
    pub quote: Quote,
}

pub fn telling(answer: &str) -> Telling {
    let said = Sentence::all(answer);
    let roles = said.iter().filter_map(|s| Some((role(s.text, Voice::Spoken)?.0, s)));
    // A follow-up such as "well, I only did the tests" takes back a larger claim.
    let roles: Vec<_> = roles.collect();
    let admitted = roles.iter().find(|(_, sentence)| cues::ONLY.is_match(sentence.text));
    let role = admitted.or(roles.iter().max_by_key(|(role, _)| *role));
    let figures =
        said.iter().filter(|sentence| !sentence.figures.is_empty()).flat_map(|sentence| {
            let quote = sentence.quote(answer);
            sentence.figures.iter().filter_map(move |figure| Some((figure.clone(), quote.clone()?)))
        });
    let own: Vec<_> = said.iter().filter(|sentence| sentence.has(&cues::SPEAKER)).collect();
    let all: Vec<_> = said.iter().filter(|sentence| !sentence.has(&cues::VAGUE)).collect();
    Telling {
        facets: Facet::ALL.map(|facet| told(answer, &said, facet)),
        role: role.and_then(|(role, sentence)| Some((*role, sentence.quote(answer)?))),
        figures: figures.collect(),
        weight: sign(answer, &own, &cues::WEIGHT),
        technical_depth: sign(answer, &all, &cues::TECHNICAL_DEPTH),
        business_depth: sign(answer, &all, &cues::BUSINESS_DEPTH),
    }
}

struct Sentence<'a> {
    text: &'a str,
    start: usize,
    figures: Vec<Figure>,
    /// How many words it has that could not be said of any project.
    substance: usize,
}

impl<'a> Sentence<'a> {
    fn all(answer: &'a str) -> Vec<Self> {
        let mut from = 0;
        let read = |text: &'a str| {
            from += answer[from..].find(text).unwrap_or_default();
            let mut figures = figures(text);
            for figure in &mut figures {
                figure.span = from + figure.span.start..from + figure.span.end;
            }
            let start = from;
            from += text.len();
            let specific = words(&cues::GENERIC.replace_all(text, " "));
            // A Chinese word is about two characters.
            let halves = specific.iter().map(|word| if word.is_ascii() { 2 } else { 1 });
            Self { text, start, substance: halves.sum::<usize>() / 2 + figures.len(), figures }
        };
        sentences(answer).into_iter().map(read).collect()
    }

    fn has(&self, cue: &Pattern) -> bool {
        cue.is_match(self.text)
    }

    fn quote(&self, answer: &str) -> Option<Quote> {
        Quote::at(answer, self.start..self.start + self.text.len())
    }
}

fn told(answer: &str, said: &[Sentence], facet: Facet) -> Told {
    let judged = said.iter().enumerate().map(|(at, sentence)| {
        let passage = &said[at.saturating_sub(1)..said.len().min(at + 3)];
        (clarity(facet, sentence, passage), sentence)
    });
    let best = judged.max_by_key(|(clarity, sentence)| (*clarity, sentence.substance));
    let best = best.filter(|(clarity, _)| *clarity > Clarity::Unclear);
    match best.and_then(|(clarity, sentence)| Some((clarity, sentence.quote(answer)?))) {
        Some((clarity, quote)) => Told { facet, clarity, quote: Some(quote) },
        None => Told { facet, clarity: Clarity::Unclear, quote: None },
    }
}

/// A facet is partial when a sentence touches it, and clear when it also has what makes it specific.
fn clarity(facet: Facet, sentence: &Sentence, passage: &[Sentence]) -> Clarity {
    let nearby = |cue| passage.iter().any(|s| s.has(cue) && !s.has(&cues::VAGUE));
    let substance: usize = passage.iter().map(|sentence| sentence.substance).sum();
    let measured = !sentence.figures.is_empty();
    let (touched, specific) = match facet {
        Facet::Background => (
            sentence.has(&cues::SETTING) || sentence.has(&cues::PROBLEM),
            nearby(&cues::PROBLEM) && sentence.substance >= 4 && substance >= 8,
        ),
        Facet::Task => (sentence.has(&cues::GOAL), sentence.substance >= 4 || measured),
        Facet::Action => {
            let steps = passage.iter().map(|s| cues::DEED.find_iter(s.text).count()).sum::<usize>();
            let is_step = sentence.has(&cues::DEED) && !sentence.has(&cues::GOAL);
            (is_step, sentence.substance >= 4 && substance >= 8 && (steps > 1 || substance >= 11))
        }
        Facet::Tradeoff => (
            sentence.has(&cues::ALTERNATIVE) || sentence.has(&cues::CHOICE),
            nearby(&cues::ALTERNATIVE) && nearby(&cues::REASON) && substance >= 7,
        ),
        Facet::Result => {
            let changed = sentence.figures.iter().any(|figure| figure.before.is_some());
            let is_outcome =
                (changed || sentence.has(&cues::OUTCOME)) && !sentence.has(&cues::GOAL);
            (is_outcome, measured || sentence.has(&cues::OBSERVED))
        }
        Facet::Boundary => {
            let claims =
                sentence.has(&cues::OWN_PART) || role(sentence.text, Voice::Spoken).is_some();
            let acts = sentence.has(&cues::SPEAKER) && sentence.has(&cues::DEED);
            let alone = matches!(role(sentence.text, Voice::Spoken), Some((Role::Solo, _)));
            let divided = nearby(&cues::OTHERS_PART) && substance >= 5;
            (
                claims || acts,
                alone || divided || (sentence.has(&cues::OWN_PART) && sentence.substance >= 4),
            )
        }
    };
    match (touched && !sentence.has(&cues::UNKNOWN), specific && !sentence.has(&cues::VAGUE)) {
        (true, true) => Clarity::Clear,
        (true, false) => Clarity::Partial,
        (false, _) => Clarity::Unclear,
    }
}

/// `levels` holds the cues of level 1, 2 and so on.
fn sign(answer: &str, said: &[&Sentence], levels: &[Pattern]) -> Option<Sign> {
    levels.iter().enumerate().rev().find_map(|(below, cue)| {
        // A bare buzzword shows no depth.
        let shows = |s: &&&Sentence| s.has(cue) && !s.has(&cues::UNKNOWN) && s.substance > below;
        Some(Sign { level: below as u8 + 1, quote: said.iter().find(shows)?.quote(answer)? })
    })
}
