//! The one path to a reply in JSON: a schema, or else JSON mode, then repair, then asking again.

use std::ops::ControlFlow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::reasoning::Strings;
use super::request::edit_strings;
use super::session::{CUT_OFF, EMPTY};
use super::{Request, Session};
use crate::error::Result;

const ATTEMPTS: usize = 3;

impl Session<'_> {
    /// Asks until `read` accepts a reply, which it gets with contact details restored.
    ///
    /// The problem that `read` names is told to the model, and to the user if it lasts. It joins
    /// the instructions, so it must not repeat the user's text. A failure of the network or the
    /// key is returned as it is.
    pub fn structured<T>(
        &mut self,
        request: &Request,
        schema: &Value,
        mut read: impl FnMut(Value) -> Result<T, String>,
    ) -> Result<T> {
        // JSON mode needs the word "JSON", and a grammar does not tell the model what it enforces.
        let form = format!("Reply with one JSON object and nothing else. Its schema: {schema}");
        let mut system = format!("{}\n{form}", request.system);
        let mut problem = String::new();
        for _ in 0..ATTEMPTS {
            let said =
                self.ask(request, &system, Some(schema), &mut |_| ControlFlow::Continue(()))?;
            // Repair would close a cut-off reply and pass it for a whole one.
            let found = if said.cut_off { Err(CUT_OFF) } else { find_object(&said.text, schema) };
            let outcome = found.map_err(str::to_owned).and_then(|mut object| {
                edit_strings(&mut object, &mut |text| request.contacts.restore(text));
                read(object)
            });
            match outcome {
                Ok(value) => return Ok(value),
                Err(found) => problem = found,
            }
            system += &format!("\nAn earlier reply was rejected: {problem}. Avoid that.");
        }
        Err(self.unusable(request, &problem))
    }

    /// For a reply that needs no check but its type.
    pub fn typed<T: DeserializeOwned + JsonSchema>(&mut self, request: &Request) -> Result<T> {
        self.structured(request, &schema_of::<T>(), |reply| {
            T::deserialize(reply).map_err(|_| "the reply does not follow the schema".to_owned())
        })
    }
}

/// A type's schema in the subset that every provider's strict mode accepts.
pub fn schema_of<T: JsonSchema>() -> Value {
    let restrict = |schema: &mut Schema| {
        for keyword in ["title", "format", "default", "minimum", "maximum"] {
            schema.remove(keyword);
        }
        if let Some(Value::Object(fields)) = schema.remove("properties")
            && let Value::Object(closed) = object_of(fields)
        {
            schema.ensure_object().extend(closed);
        }
    };
    let mut settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(restrict));
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// The schema of an object that has exactly these fields.
pub fn object_of(fields: impl IntoIterator<Item = (String, Value)>) -> Value {
    let fields: Map<_, _> = fields.into_iter().collect();
    let names: Vec<_> = fields.keys().collect();
    json!({"type": "object", "properties": fields, "required": names, "additionalProperties": false})
}

/// The last object with a field of the schema, whatever fences or prose surround it.
fn find_object(text: &str, schema: &Value) -> Result<Value, &'static str> {
    if text.is_empty() {
        return Err(EMPTY);
    }
    let is_wanted = |object: &Value| {
        let mut names = object.as_object().into_iter().flat_map(Map::keys);
        names.any(|name| schema["properties"].get(name).is_some())
    };
    let repaired = |json| serde_json::from_str(&jsonrepair_rs::jsonrepair(json).ok()?).ok();
    let parsed = |json| serde_json::from_str(json).ok().or_else(|| repaired(json));
    let mut objects = outermost_braces(text).ok_or(CUT_OFF)?.into_iter().filter_map(parsed);
    objects.rfind(is_wanted).ok_or("the reply was not the JSON object that was asked for")
}

/// `None` if the text ends inside an object.
fn outermost_braces(text: &str) -> Option<Vec<&str>> {
    let (mut spans, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let mut strings = Strings::default();
    for (at, c) in text.char_indices() {
        // A raw line end inside a string is a slip that repair mends.
        let quoted = depth > 0 && strings.step(if c == '\n' { ' ' } else { c });
        match (c, depth) {
            _ if quoted => {}
            ('{', 0) => (start, depth) = (at, 1),
            ('{', _) => depth += 1,
            ('}', 1) => {
                spans.push(&text[start..=at]);
                depth = 0;
            }
            ('}', 2..) => depth -= 1,
            _ => {}
        }
    }
    (depth == 0).then_some(spans)
}
