//! Why a request failed, sorted by what is worth doing next.

use std::time::Duration;

use crate::domain::provider::Key;
use crate::error::{Error, Kind};
use crate::text::{self, Pattern};

#[derive(Debug)]
pub enum Failure {
    /// Asking again would not help.
    Final(Error),
    /// It may pass, perhaps after a wait that the server named.
    Passing(Error, Option<Duration>),
    /// The server did not accept the request as it was put.
    Refused(Error),
}

impl Failure {
    /// `said` is the server's own message.
    pub fn of_status(status: u16, place: &str, said: &str, wait: Option<Duration>) -> Self {
        let error = |kind, hint| {
            let message = format!("{place} answered {status}: {said}");
            Error::new(kind, message.trim_end_matches([':', ' '])).with_hint(hint)
        };
        let bad_key = || error(Kind::Input, "Check the key. `viva config` shows where it is from.");
        match status {
            401 | 403 => Self::Final(bad_key()),
            // Gemini reports a wrong key as a bad request.
            400 if said.to_lowercase().contains("api key") => Self::Final(bad_key()),
            400 | 422 => Self::Refused(error(Kind::Model, "Check `provider.model`.")),
            402 => Self::Final(error(Kind::Input, "Check your credit with the provider.")),
            429 => Self::Passing(error(Kind::Network, "A rate limit. Try again later."), wait),
            408 | 500.. => Self::Passing(error(Kind::Network, "Try again later."), wait),
            _ => Self::Final(error(Kind::Input, "Check `provider.base_url` and `provider.model`.")),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Final(error)
    }
}

/// Someone else's message as one short, printable line with no key in it.
pub fn excerpt(message: &str, key: Option<&Key>) -> String {
    const CHARS: usize = 300;
    const HIDDEN: &str = "[key]";
    // Servers echo a wrong key with its middle starred out, and commands have keys of their own.
    static KEY_LIKE: Pattern = Pattern::new(r"[\w-]*\*{3,}[\w-]+|\b(?:sk-|AIza)[\w*-]{6,}");
    let mut message = text::printable(message);
    if let Some(key) = key {
        message = message.replace(key.reveal(), HIDDEN);
    }
    let line = text::one_line(&message);
    KEY_LIKE.replace_all(&line, HIDDEN).chars().take(CHARS).collect()
}
