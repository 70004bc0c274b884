//! One piece of work with a provider: its retries, its time limit, its cancelling and its cost.

use std::ops::ControlFlow;
use std::sync::PoisonError;
use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBuilder};
use serde_json::Value;

use super::adapter::{Dialect, Message};
use super::failure::{Failure, excerpt};
use super::reply::{Finish, Reply, Watcher};
use super::{Cancel, Client, Request};
use crate::domain::provider::{Call, Provider};
use crate::error::{Context, Error, Kind, Result};
use crate::text;

/// A server that asks for a longer wait is reported, and the user decides.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

const BACK_OFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(400))
    .with_max_times(2)
    .with_jitter();

pub struct Session<'a> {
    client: &'a Client,
    calls_before: u32,
    cancel: Cancel,
    calls: Vec<Call>,
    deadline: Option<Instant>,
}

/// What a model said, without its reasoning.
pub(super) struct Said {
    pub text: String,
    pub cut_off: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(client: &'a Client, calls_before: u32, cancel: Cancel) -> Self {
        Self { client, calls_before, cancel, calls: Vec::new(), deadline: None }
    }

    /// For work that is worthless when late: all of it, retries too, must end within `patience`.
    pub fn limit_wait(&mut self, patience: Duration) {
        self.deadline = Some(Instant::now() + patience);
    }

    /// A reply in prose. `watch` is given all of it so far, ready to print, and may stop it there.
    /// Each text replaces the one before: a retry starts again from nothing.
    pub fn stream(
        &mut self,
        request: &Request,
        mut watch: impl FnMut(&str) -> ControlFlow<()>,
    ) -> Result<String> {
        let ready = |text: &str| text::printable(&request.contacts.restore(text));
        let said = self.ask(request, &request.system, None, &mut |text| watch(&ready(text)))?;
        if said.cut_off || said.text.is_empty() {
            return Err(self.unusable(request, if said.cut_off { CUT_OFF } else { EMPTY }));
        }
        Ok(ready(&said.text))
    }

    pub fn provider(&self) -> &Provider {
        self.client.provider()
    }

    /// Every request so far, failed ones too, for the caller to keep.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    pub(super) fn ask(
        &mut self,
        request: &Request,
        system: &str,
        schema: Option<&Value>,
        watcher: Watcher,
    ) -> Result<Said> {
        let client = self.client;
        let accepted = || client.dialects.lock().unwrap_or_else(PoisonError::into_inner);
        let model = client.provider.model_for(request.task);
        let fullest = Dialect { shape: client.provider.preset.shape, extras: true };
        let dialect = accepted().get(model).copied().unwrap_or(fullest);
        let mut message = Message { model, system, user: &request.data, schema, dialect };
        let mut delays = BACK_OFF.build();
        loop {
            match self.call(request, &message, watcher) {
                Ok(said) => {
                    accepted().insert(model.to_owned(), message.dialect);
                    return Ok(said);
                }
                Err(Failure::Final(error)) => return Err(error),
                Err(Failure::Refused(error)) => {
                    message.dialect = message.plainer(&error.to_string()).ok_or(error)?;
                }
                Err(Failure::Passing(error, Some(wait))) if wait > LONGEST_WAIT => {
                    return Err(error.with_hint(format!("Try again in {} s.", wait.as_secs())));
                }
                Err(Failure::Passing(error, wait)) => {
                    let delay = delays.next().ok_or(error)?.max(wait.unwrap_or_default());
                    self.wait_for(async { tokio::time::sleep(delay).await })?;
                }
            }
        }
    }

    pub(super) fn unusable(&self, request: &Request, problem: &str) -> Error {
        let model = self.provider().label(request.task);
        Error::new(Kind::Model, format!("{model} gave nothing usable: {problem}"))
            .with_hint("Try again, or choose a stronger model.")
    }

    fn call(
        &mut self,
        request: &Request,
        message: &Message,
        watcher: Watcher,
    ) -> Result<Said, Failure> {
        self.check_allowed()?;
        let (started, mut reply) = (Instant::now(), Reply::new(watcher));
        let seconds = self.provider().timeout_seconds();
        let model = self.provider().label(request.task);
        let sending = self.client.transport.send(message, &mut reply);
        let limit = Duration::from_secs(seconds.into());
        let sent = self.wait_for(async { tokio::time::timeout(limit, sending).await });
        self.calls.push(Call {
            prompt: request.prompt.label(),
            model: model.clone(),
            tokens: reply.tokens,
            seconds: started.elapsed().as_secs_f64(),
            answered: matches!(sent, Ok(Ok(Ok(())))),
        });
        sent?.map_err(|_| {
            Error::new(Kind::Network, format!("{model} did not finish within {seconds} s"))
                .with_hint("Try again, or raise `provider.timeout_seconds`.")
        })??;
        if let Some(Finish::Withheld(reason)) = &reply.finish {
            let problem = format!("it stopped early ({})", excerpt(reason, None));
            return Err(self.unusable(request, &problem).into());
        }
        check_prompt_was_read(message, reply.tokens.input)?;
        Ok(Said { cut_off: reply.finish == Some(Finish::CutOff), text: reply.into_text() })
    }

    fn check_allowed(&self) -> Result<()> {
        let cap = self.provider().daily_calls();
        if self.cancel.is_cancelled() {
            Err(cancelled())
        } else if self.calls_before as usize + self.calls.len() >= cap as usize {
            Err(Error::input(format!(
                "today's cap of {} is used up",
                text::count(cap as usize, "call")
            ))
            .with_hint("Try again tomorrow, or raise `provider.daily_calls`."))
        } else {
            Ok(())
        }
    }

    /// The runtime ends with the work. That closes the connection, so a cancelled model stops.
    fn wait_for<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.context(Kind::System, "cannot start the call")?;
        let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        let outcome = runtime.block_on(async {
            tokio::select! {
                biased;
                () = self.cancel.cancelled() => Err(cancelled()),
                () = tokio::time::sleep(left.unwrap_or_default()), if left.is_some() => {
                    Err(Error::new(Kind::Network, "the provider took too long"))
                }
                value = work => Ok(value),
            }
        });
        // Dropping it would wait for a name look-up that hangs.
        runtime.shutdown_background();
        outcome
    }
}

pub(super) const CUT_OFF: &str = "the reply was cut off";
pub(super) const EMPTY: &str = "the reply was empty";

fn cancelled() -> Error {
    Error::new(Kind::Model, "the call was cancelled")
}

/// Some servers drop what does not fit their context window, and only their count shows it.
fn check_prompt_was_read(message: &Message, tokens_read: u64) -> Result<()> {
    // No window is smaller. A lower count leaves out what the server had cached.
    const SMALLEST_WINDOW: u64 = 1_000;
    let fewest_tokens =
        |text: &str| text.split_whitespace().count() + text.matches(text::is_unspaced).count() / 2;
    let sent = (fewest_tokens(message.system) + fewest_tokens(message.user)) as u64;
    if (SMALLEST_WINDOW..sent).contains(&tokens_read) {
        let problem = format!("the model read only {tokens_read} of at least {sent} tokens");
        return Err(Error::new(Kind::Model, problem)
            .with_hint("Raise the server's context length (in Ollama, OLLAMA_CONTEXT_LENGTH)."));
    }
    Ok(())
}
