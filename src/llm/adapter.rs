//! The wire formats of the three HTTP APIs. Each adapter only builds and reads JSON.

mod anthropic;
mod gemini;
mod openai;

use serde_json::Value;

use super::reply::{Finish, Reply};
use crate::domain::provider::{Api, Shape};
use crate::error::Result;

pub trait Adapter {
    /// What follows the base URL.
    fn route(&self, model: &str) -> Route;
    fn headers(&self, key: Option<&str>) -> Vec<(&'static str, String)>;
    fn body(&self, message: &Message) -> Value;
    /// Takes in one streamed event, or the whole reply of a server that does not stream.
    fn read(&self, event: &Value, reply: &mut Reply) -> Result<()>;
}

pub struct Route {
    /// Added only to a base URL that has no path.
    pub version: &'static str,
    pub path: String,
    pub query: Option<(&'static str, &'static str)>,
}

pub struct Message<'a> {
    pub model: &'a str,
    pub system: &'a str,
    pub user: &'a str,
    /// For a reply in JSON.
    pub schema: Option<&'a Value>,
    pub dialect: Dialect,
}

/// Which optional parameters a request carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub shape: Shape,
    /// The temperature, the request for token counts, and a generous token limit.
    pub extras: bool,
}

pub fn of(api: Api) -> &'static dyn Adapter {
    match api {
        // OpenAI's reasoning models refuse any temperature but their own.
        Api::OpenAi => &openai::ChatCompletions { sets_temperature: false },
        Api::Compatible => &openai::ChatCompletions { sets_temperature: true },
        Api::Anthropic => &anthropic::Messages,
        Api::Gemini => &gemini::GenerateContent,
    }
}

impl Message<'_> {
    /// The schema, if the provider is to be held to it as firmly as `shape`.
    fn held_to(&self, shape: Shape) -> Option<&Value> {
        self.schema.filter(|_| self.dialect.shape >= shape)
    }

    /// The next thing to try after a refusal that said `complaint`.
    pub fn plainer(&self, complaint: &str) -> Option<Dialect> {
        let Dialect { shape, extras } = self.dialect;
        let blames_extras =
            ["temperature", "stream_options", "max_tokens"].iter().any(|p| complaint.contains(p));
        if self.held_to(Shape::Json).is_some() && !(extras && blames_extras) {
            let shape = if shape == Shape::Schema { Shape::Json } else { Shape::Text };
            Some(Dialect { shape, extras })
        } else {
            extras.then_some(Dialect { shape, extras: false })
        }
    }
}

/// Sorts a provider's reason for stopping, given its names for the two usual ones.
fn note_finish(reply: &mut Reply, reason: &Value, complete: &[&str], cut_off: &[&str]) {
    let Some(reason) = reason.as_str().filter(|reason| !reason.is_empty()) else { return };
    reply.finish.get_or_insert_with(|| match reason {
        _ if complete.contains(&reason) => Finish::Complete,
        _ if cut_off.contains(&reason) => Finish::CutOff,
        _ => Finish::Withheld(reason.to_owned()),
    });
}

/// Counts are running totals, and not every event has them.
fn note_tokens(reply: &mut Reply, usage: &Value, input: &[&str], output: &[&str]) {
    let sum = |names: &[&str]| {
        names.iter().filter_map(|name| usage[name].as_u64()).fold(0, u64::saturating_add)
    };
    reply.tokens.input = reply.tokens.input.max(sum(input));
    reply.tokens.output = reply.tokens.output.max(sum(output));
}

/// The `text` of each part that is not reasoning.
fn push_parts(reply: &mut Reply, parts: &Value) -> Result<()> {
    let spoken = parts.as_array().into_iter().flatten().filter(|part| part["thought"] != true);
    spoken.filter_map(|part| part["text"].as_str()).try_for_each(|text| reply.push(text))
}
