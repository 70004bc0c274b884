//! A debrief as it was read, for the user to confirm turn by turn.

use jiff::civil::Date;
use serde::Serialize;

use crate::content::Catalog;
use crate::domain::documents::TurnResult;
use crate::domain::{EntryRef, ExperienceId, Level, PointId, Setting};
use crate::infer::Experience;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DebriefView {
    pub company: Option<String>,
    pub date: Option<Date>,
    pub setting: Setting,
    pub speakers_told_apart: bool,
    pub turns: Vec<TurnDraft>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TurnDraft {
    /// Counted from 1.
    pub line: usize,
    pub follow_up: bool,
    pub question: String,
    pub answer: String,
    pub subject: Option<Subject>,
    /// Whether viva chose the subject, and the text does not name it.
    pub is_guess: bool,
    pub level: Level,
    pub result: Option<TurnResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Subject {
    Point {
        id: PointId,
        name: String,
    },
    Experience {
        id: ExperienceId,
        name: String,
        #[serde(skip)]
        entry: EntryRef,
    },
}

impl DebriefView {
    /// A question about a point needs a result, and one about an experience needs the answer.
    pub fn counts(&self, turn: &TurnDraft) -> bool {
        self.speakers_told_apart
            && turn.subject.as_ref().is_some_and(|subject| match subject {
                Subject::Point { .. } => turn.result.is_some(),
                Subject::Experience { .. } => !turn.answer.is_empty(),
            })
    }

    /// Its follow-ups go with it, as far as they shared its subject.
    pub fn set_subject(&mut self, position: usize, subject: Option<Subject>) {
        let old = self.turns[position].subject.clone();
        let follow_ups = self.turns[position + 1..].iter();
        let following = follow_ups.take_while(|turn| turn.follow_up && turn.subject == old).count();
        for turn in &mut self.turns[position..=position + following] {
            turn.subject.clone_from(&subject);
        }
    }
}

impl TurnDraft {
    /// "L2 passed", or what is missing.
    pub fn outcome(&self) -> String {
        match (&self.subject, self.result) {
            (None, _) => "no point".to_owned(),
            (Some(Subject::Experience { .. }), _) if self.answer.is_empty() => {
                "no answer".to_owned()
            }
            (Some(Subject::Experience { .. }), _) => "your story".to_owned(),
            (_, None) => format!("{} no result", self.level),
            (_, Some(TurnResult::Passed)) => format!("{} passed", self.level),
            (_, Some(TurnResult::Failed)) => format!("{} failed", self.level),
            (_, Some(TurnResult::DontKnow)) => format!("{} didn't know", self.level),
        }
    }
}

impl Subject {
    pub fn point(id: &PointId, catalog: &Catalog) -> Self {
        Self::Point { id: id.clone(), name: catalog.title(id) }
    }

    pub fn experience(experience: &Experience) -> Self {
        let entry = experience.latest().name.clone();
        Self::Experience { id: experience.id.clone(), name: entry.full_title(), entry }
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Point { id, .. } => id.as_str(),
            Self::Experience { id, .. } => id.as_str(),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Point { name, .. } | Self::Experience { name, .. } => name,
        }
    }

    pub fn is_experience(&self) -> bool {
        matches!(self, Self::Experience { .. })
    }
}
