//! One error type: what failed, why, and what the user can do next.

use std::fmt;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: Kind,
    message: String,
    hint: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The command line asks for something that makes no sense.
    Usage,
    /// A file or an answer cannot be used as it is.
    Input,
    /// The disk, the database or the terminal failed.
    System,
    Network,
    /// A model could not be loaded, or gave nothing usable.
    Model,
}

impl Error {
    pub fn new(kind: Kind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), hint: None }
    }

    pub fn usage(message: impl fmt::Display) -> Self {
        Self::new(Kind::Usage, message)
    }

    pub fn input(message: impl fmt::Display) -> Self {
        Self::new(Kind::Input, message)
    }

    /// Adds the next step for the user.
    pub fn with_hint(mut self, hint: impl fmt::Display) -> Self {
        self.hint = Some(hint.to_string());
        self
    }

    /// Says where it happened, such as a file and a line.
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The cause and the next step, as one paragraph.
    pub fn explained(&self) -> String {
        let cause = self.message.trim_end_matches('.');
        self.hint().map_or(format!("{cause}."), |hint| format!("{cause}. {hint}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Turns a library's error into ours, keeping its chain of causes.
pub trait Context<T> {
    fn context(self, kind: Kind, what: impl fmt::Display) -> Result<T>;
}

impl<T, E: std::error::Error> Context<T> for Result<T, E> {
    fn context(self, kind: Kind, what: impl fmt::Display) -> Result<T> {
        self.map_err(|error| {
            let mut message = format!("{what}: {error}");
            for cause in std::iter::successors(error.source(), |cause| cause.source()) {
                let cause = cause.to_string();
                // Many libraries repeat their source in their own message.
                if !message.contains(&cause) {
                    message = format!("{message}: {cause}");
                }
            }
            Error::new(kind, message)
        })
    }
}
