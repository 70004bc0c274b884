//! What the user says about themselves and about viva's conclusions. None of it is an answer.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ApplicationStep, EntryRef, Level, Place, PointId, Scope, SourceRef};
use crate::text::Figure;

/// Derived from a finding's kind, object and goal, so it survives re-inference.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FindingId(pub String);

/// Each note is a source of its own, so forgetting that source takes the note back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    /// A self-rating.
    Rated {
        scope: Scope,
        level: Level,
    },
    /// Findings were shown on one screen or by one command.
    Shown {
        findings: Vec<FindingId>,
        on: String,
    },
    /// The finding's preparation item was ticked.
    Ticked(FindingId),
    Ignored(FindingId),
    /// The conclusion is hidden until there is a new answer.
    MarkedWrong(Scope),
    /// The level to show, whatever the estimate.
    Pinned {
        point: PointId,
        level: Level,
    },
    /// Another result for one layer of an imported question. It names the point too, so that it
    /// lapses if an edit puts another question in that place.
    Contested {
        place: Place,
        point: PointId,
        level: Level,
        passed: bool,
    },
    /// Two entries are one experience.
    Merged([EntryRef; 2]),
    /// An entry is not the same experience as any of the others.
    Split {
        entry: EntryRef,
        from: Vec<EntryRef>,
    },
    /// A resume does not offer a technology or point that it was read to name.
    Rejected {
        resume: SourceRef,
        about: Scope,
    },
    /// The right value of a metric, or that its values differ only in their basis.
    Figure {
        entry: EntryRef,
        figure: Figure,
        is_the_right_one: bool,
    },
    Step(ApplicationStep),
    /// A question that the user starred, and the technologies that it touches.
    Starred {
        point: PointId,
        technologies: Vec<String>,
    },
    /// "Don't ask me about this."
    Avoided(Scope),
    /// The user has taken back the liking that was inferred for a technology.
    Unliked(String),
    /// The user has read a rung's model answer.
    Studied {
        point: PointId,
        level: Level,
    },
    /// A preparation item that is no finding was ticked.
    Prepared(String),
}

impl Note {
    /// The kind of source that it is listed as.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Rated { .. } => "self_rating",
            Self::Shown { .. } => "disclosure",
            Self::Ticked(_) | Self::Prepared(_) => "tick",
            Self::Step(_) => "application",
            Self::Starred { .. } => "star",
            Self::Avoided(_) | Self::Unliked(_) => "preference",
            Self::Studied { .. } => "reading",
            _ => "correction",
        }
    }

    /// The id of the point, topic or technology that it is about, if it is about one.
    pub fn about(&self) -> Option<&str> {
        match self {
            Self::Rated { scope, .. } | Self::MarkedWrong(scope) | Self::Avoided(scope) => {
                Some(scope.as_str())
            }
            Self::Pinned { point, .. } | Self::Contested { point, .. } => Some(point.as_str()),
            Self::Ticked(finding) | Self::Ignored(finding) => Some(FindingId::subject(&finding.0)),
            _ => None,
        }
    }

    /// Whether it speaks of that resume or posting, and so is forgotten with it.
    pub fn rests_on(&self, source: &SourceRef) -> bool {
        let is_in = |entry: &EntryRef| entry.resume == *source;
        match self {
            Self::Merged(entries) => entries.iter().any(is_in),
            Self::Split { entry, from } => is_in(entry) || from.iter().all(is_in),
            Self::Figure { entry, .. } => is_in(entry),
            Self::Rejected { resume: own, .. } | Self::Step(ApplicationStep { job: own, .. }) => {
                own == source
            }
            _ => false,
        }
    }
}

impl FindingId {
    /// The object in `kind:object`, `kind:object:key` or `kind:object@job`. The kind may be left out.
    pub fn subject(id: &str) -> &str {
        let id = id.split_once('@').map_or(id, |(before, _)| before);
        id.split(':').nth(1).unwrap_or(id)
    }

    pub fn job(&self) -> Option<&str> {
        self.0.split_once('@').map(|(_, job)| job)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rated { scope, level } => write!(f, "rated {scope} at {level}"),
            Self::Shown { findings, on } => {
                let ids: Vec<_> = findings.iter().map(|finding| finding.0.as_str()).collect();
                write!(f, "{on} showed {}", ids.join(", "))
            }
            Self::Ticked(finding) => write!(f, "practised {}", finding.0),
            Self::Ignored(finding) => write!(f, "ignored {}", finding.0),
            Self::MarkedWrong(scope) => write!(f, "marked {scope} wrong"),
            Self::Pinned { point, level } => write!(f, "pinned {point} at {level}"),
            Self::Contested { place: Place { source, index }, level, passed, .. } => {
                let result = if *passed { "passed" } else { "missed" };
                write!(f, "{result} {level} of question {index} in {source}")
            }
            Self::Merged([a, b]) => {
                write!(f, "merged “{}” of {} with “{}” of {}", a.title, a.resume, b.title, b.resume)
            }
            Self::Split { entry, from } => {
                let others: Vec<_> = from.iter().map(|other| other.title.as_str()).collect();
                write!(
                    f,
                    "split “{}” of {} from “{}”",
                    entry.title,
                    entry.resume,
                    others.join("”, “")
                )
            }
            Self::Rejected { resume, about } => write!(f, "{resume} does not offer {about}"),
            Self::Figure { entry, figure, is_the_right_one: true } => {
                write!(
                    f,
                    "{} in “{}” is {} {}",
                    figure.metric, entry.title, figure.value, figure.unit
                )
            }
            Self::Figure { entry, figure, .. } => {
                write!(f, "{} in “{}” was measured in two ways", figure.metric, entry.title)
            }
            Self::Step(step) => write!(f, "{}: {step}", step.job),
            Self::Starred { point, .. } => write!(f, "starred {point}"),
            Self::Avoided(scope) => write!(f, "don't ask about {scope}"),
            Self::Unliked(technology) => write!(f, "no bonus for {technology}"),
            Self::Studied { point, level } => write!(f, "studied {level} of {point}"),
            Self::Prepared(item) => write!(f, "prepared {item}"),
        }
    }
}
