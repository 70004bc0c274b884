//! The settings that `viva config` and the Settings screen change one at a time.

use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::{Provider, Task};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Stage,
    Provider,
    Command,
    Model,
    BaseUrl,
    Key,
    KeyEnv,
    Grader,
    Reword,
    ModelFor(Task),
    Timeout,
    DailyCalls,
    Minutes,
}

impl Setting {
    pub const ALL: [Self; 19] = [
        Self::Stage,
        Self::Provider,
        Self::Command,
        Self::Model,
        Self::BaseUrl,
        Self::Key,
        Self::KeyEnv,
        Self::Grader,
        Self::Reword,
        Self::Timeout,
        Self::DailyCalls,
        Self::ModelFor(Task::Grade),
        Self::ModelFor(Task::Word),
        Self::ModelFor(Task::Draft),
        Self::ModelFor(Task::Read),
        Self::ModelFor(Task::Tailor),
        Self::ModelFor(Task::Review),
        Self::ModelFor(Task::Ask),
        Self::Minutes,
    ];

    /// Its place in `config.toml`.
    pub fn name(self) -> &'static str {
        self.wordings().0
    }

    pub fn title(self) -> &'static str {
        self.wordings().1
    }

    pub fn applies_to(self, provider: Option<&Provider>) -> bool {
        match (self, provider) {
            (Self::Stage | Self::Provider | Self::Minutes, _) => true,
            (_, None) => false,
            (Self::Command, Some(provider)) => provider.preset.api.is_none(),
            (Self::BaseUrl | Self::Key | Self::KeyEnv, Some(provider)) => {
                provider.preset.api.is_some()
            }
            _ => true,
        }
    }

    fn wordings(self) -> (&'static str, &'static str) {
        match self {
            Self::Stage => ("stage", "Role, stage and technologies"),
            Self::Provider => ("provider.name", "Provider"),
            Self::Command => ("provider.command", "Command"),
            Self::Model => ("provider.model", "Model"),
            Self::BaseUrl => ("provider.base_url", "Address"),
            Self::Key => ("provider.key", "Key"),
            Self::KeyEnv => ("provider.key_env", "Variable that holds the key"),
            Self::Grader => ("grader", "Who grades"),
            Self::Reword => ("provider.reword", "Follow up in my own words"),
            Self::ModelFor(Task::Grade) => ("provider.models.grade", "Model for grading"),
            Self::ModelFor(Task::Word) => ("provider.models.word", "Model for follow-ups"),
            Self::ModelFor(Task::Draft) => ("provider.models.draft", "Model for drafting ladders"),
            Self::ModelFor(Task::Read) => ("provider.models.read", "Model for reading documents"),
            Self::ModelFor(Task::Tailor) => ("provider.models.tailor", "Model for tailoring"),
            Self::ModelFor(Task::Review) => {
                ("provider.models.review", "Model that checks tailoring")
            }
            Self::ModelFor(Task::Ask) => ("provider.models.ask", "Model for the assistant"),
            Self::Timeout => ("provider.timeout_seconds", "Seconds to wait"),
            Self::Minutes => ("minutes", "Minutes of practice a day"),
            Self::DailyCalls => ("provider.daily_calls", "Calls a day, at most"),
        }
    }
}

impl FromStr for Setting {
    type Err = String;

    /// The `provider.` in front may be left out, and `provider` alone is its name.
    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = typed.trim().to_lowercase().replace('-', "_");
        let spellings = [typed.clone(), format!("provider.{typed}"), format!("{typed}.name")];
        let known = Self::ALL.into_iter().find(|known| spellings.iter().any(|s| s == known.name()));
        known.ok_or_else(|| {
            let nearest = text::nearest(&typed, Self::ALL.map(Self::name)).unwrap_or_default();
            format!("there is no such setting; the nearest is `{nearest}`")
        })
    }
}

impl Serialize for Setting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
