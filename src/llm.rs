//! Calls to a language-model provider that the user chose.
//!
//! A [`Client`] holds the settings, and each piece of work opens a [`Session`] on it. A session
//! blocks, so it belongs on a worker thread. [`Session::structured`] and [`Session::stream`] are
//! the only two ways to reach a model, and both take a [`Request`], which has no contact details.

mod adapter;
mod address;
mod cancel;
mod command;
mod contacts;
mod failure;
mod http;
pub mod ladder;
pub mod reading;
mod reasoning;
mod reply;
mod request;
mod session;
mod structured;
pub mod wording;

use std::collections::BTreeMap;
use std::sync::Mutex;

use adapter::{Dialect, Message};
pub use address::parse_base_url;
pub use cancel::Cancel;
use failure::Failure;
use reply::Reply;
pub use request::{Prompt, Request};
pub use session::Session;
pub use structured::{object_of, schema_of};

use crate::domain::provider::{Key, Provider, Task};
use crate::error::{Error, Result};
use crate::text::Digest;

pub struct Client {
    provider: Provider,
    transport: Transport,
    /// What each model has been seen to accept, so that it refuses a parameter only once.
    dialects: Mutex<BTreeMap<String, Dialect>>,
}

enum Transport {
    Http(http::Server),
    Command(command::Program),
}

impl Client {
    /// Checks the settings and finds the key. Nothing is sent yet.
    pub fn new(provider: &Provider) -> Result<Self> {
        let transport = match provider.preset.api {
            None => Transport::Command(command::Program::new(provider)?),
            Some(_) if Task::ALL.iter().any(|task| provider.model_for(*task).is_empty()) => {
                return Err(unset("model"));
            }
            Some(api) => {
                let base_url = provider.base_url().ok_or_else(|| unset("base_url"))?;
                Transport::Http(http::Server::new(api, base_url, find_key(provider)?)?)
            }
        };
        Ok(Self { provider: provider.clone(), transport, dialects: Mutex::default() })
    }

    pub fn provider(&self) -> &Provider {
        &self.provider
    }

    /// `calls_today` is the caller's count toward the daily cap.
    pub fn session(&self, calls_today: u32, cancel: &Cancel) -> Session<'_> {
        Session::new(self, calls_today, cancel.clone())
    }
}

/// Names the prompt and the model. It changes whenever their output could.
pub fn version(provider: &Provider, prompt: &Prompt) -> String {
    let version = format!("{} {}", prompt.label(), provider.label(prompt.task));
    match &provider.command {
        // A command line may hold a key.
        Some(line) if provider.preset.api.is_none() => format!("{version} {}", Digest::of([line])),
        _ => version,
    }
}

impl Transport {
    async fn send(&self, message: &Message<'_>, reply: &mut Reply<'_>) -> Result<(), Failure> {
        match self {
            Self::Http(server) => server.send(message, reply).await,
            Self::Command(program) => program.run(message, reply).await,
        }
    }
}

fn find_key(provider: &Provider) -> Result<Option<Key>> {
    let (None, Some(variable)) = (&provider.key, provider.key_variable()) else {
        return Ok(provider.key.clone());
    };
    let hint = format!("Set {variable}, or save a key in Settings or with `viva config`.");
    let value = std::env::var(variable).ok().filter(|value| !value.trim().is_empty());
    let key = value.ok_or("not set").and_then(|value| value.parse());
    key.map(Some).map_err(|problem| {
        Error::input(format!("no key for {}: {variable}: {problem}", provider.preset.name))
            .with_hint(hint)
    })
}

fn unset(setting: &str) -> Error {
    Error::input(format!("the provider has no `{setting}`"))
        .with_hint(format!("Set it with `viva config set provider.{setting} VALUE`."))
}
