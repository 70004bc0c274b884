//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{Adapter, Message, Route, note_finish, note_tokens, push_parts};
use crate::domain::provider::Shape;
use crate::error::Result;
use crate::llm::reply::Reply;

/// The API requires a limit. This one has room for a whole ladder and the thinking before it.
const MAX_TOKENS: u32 = 16_000;
/// For a model that refuses so many.
const FEWER_TOKENS: u32 = 4_096;

pub struct Messages;

impl Adapter for Messages {
    fn route(&self, _: &str) -> Route {
        Route { version: "v1", path: "messages".to_owned(), query: None }
    }

    fn headers(&self, key: Option<&str>) -> Vec<(&'static str, String)> {
        let version = ("anthropic-version", "2023-06-01".to_owned());
        key.map(|key| ("x-api-key", key.to_owned())).into_iter().chain([version]).collect()
    }

    fn body(&self, message: &Message) -> Value {
        let mut body = json!({
            "model": message.model,
            "max_tokens": if message.dialect.extras { MAX_TOKENS } else { FEWER_TOKENS },
            "system": message.system,
            "messages": [{"role": "user", "content": message.user}],
            "stream": true,
        });
        if let Some(schema) = message.held_to(Shape::Schema) {
            body["output_config"] = json!({"format": {"type": "json_schema", "schema": schema}});
        }
        body
    }

    fn read(&self, event: &Value, reply: &mut Reply) -> Result<()> {
        const INPUT: [&str; 3] =
            ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
        const CUT_OFF: [&str; 2] = ["max_tokens", "model_context_window_exceeded"];
        // `message_start` wraps a message, and a reply that is not streamed is one.
        let message = event.get("message").unwrap_or(event);
        let delta = event.get("delta").unwrap_or(message);
        push_parts(reply, &message["content"])?;
        reply.push(delta["text"].as_str().unwrap_or_default())?;
        note_finish(reply, &delta["stop_reason"], &["end_turn", "stop_sequence"], &CUT_OFF);
        note_tokens(reply, &message["usage"], &INPUT, &["output_tokens"]);
        Ok(())
    }
}
