//! Parses TOML, and says in a user's words where and why TOML or JSON goes wrong.

use std::fmt::Display;

use serde::de::DeserializeOwned;

use super::Pattern;
use crate::error::{Error, Result};

/// What web pages, chats and word processors put into text, where it looks right and is not.
static SLIPS: [(Pattern, &str); 6] = [
    (Pattern::new(r"^\s*```"), "a code fence; delete it"),
    (Pattern::new(r"[\p{Zs}&&[^ ]]"), "a no-break or wide space; type a plain one"),
    (Pattern::new(r"[“”„‘’]"), "a curly quote; type a straight one"),
    (Pattern::new(r"[：，＝［］｛｝]"), "full-width punctuation; type it in ASCII"),
    (Pattern::new(r"[\p{Cf}\p{Cc}&&[^\t]]"), "an invisible character; type it again"),
    (Pattern::new(r#""[a-z]:\\[^\\]"#), r"a path with single backslashes; write each as \\"),
];
static MISMATCH: Pattern = Pattern::new(r"(?s)^invalid (type|value): (.*), expected (.*)$");
/// How serde names each kind of value, and how a user would.
static KINDS: [(Pattern, &str); 9] = [
    (Pattern::new(r"^a nonzero u16$"), "a whole number from 1 to 65535"),
    (Pattern::new(r"^(?:a nonzero )?u(?:\d+|size)$"), "a positive whole number"),
    (Pattern::new(r"^i\d+$"), "a whole number"),
    (Pattern::new(r"^(?:f\d+$|integer)"), "a number"),
    (Pattern::new(r"^floating point"), "a number with a point"),
    (Pattern::new(r"^(?:a )?string\b"), "text in quotes"),
    (Pattern::new(r"^(?:a )?boolean"), "true or false"),
    (Pattern::new(r"^(?:a )?sequence"), "a list in [ ]"),
    (Pattern::new(r"^(?:(?:a )?map|struct )"), "a table"),
];
static KEY: Pattern = Pattern::new(r"^\s*([\w.-]+)\s*=\s*[^\s{]");

/// No error repeats a value of the wrong kind or a line, since either may be an API key.
pub fn parse_toml<T: DeserializeOwned>(file: impl Display, text: &str) -> Result<T> {
    let mut text = std::borrow::Cow::from(text);
    loop {
        let error = match toml::from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let span = error.span().unwrap_or_default();
        // A keyword such as "drill" counts in any letter case.
        let typed = text.get(span.clone()).unwrap_or_default();
        if error.message().starts_with("unknown variant") && typed != typed.to_ascii_lowercase() {
            text.to_mut()[span].make_ascii_lowercase();
            continue;
        }
        let number = line_at(&text, span.start);
        let line = text.lines().nth(number - 1).unwrap_or_default();
        let cause = match text.parse::<toml::Table>() {
            Err(_) => syntax_fault("TOML", error.message(), line),
            Ok(_) => {
                value_fault(error.message(), KEY.captures(line).map(|key| key.extract::<1>().1[0]))
            }
        };
        return Err(Error::input(cause).at(format!("{file}:{number}")));
    }
}

/// `line` is where the parser of `language` gave up with `message`.
pub fn syntax_fault(language: &str, message: &str, line: &str) -> String {
    match SLIPS.iter().find(|(slip, _)| slip.is_match(line)) {
        Some((_, slip)) => format!("not valid {language} ({message}): the line has {slip}"),
        None => format!("not valid {language}: {message}"),
    }
}

/// serde's `message` without the names of Rust's types.
pub fn value_fault(message: &str, key: Option<&str>) -> String {
    let Some(found) = MISMATCH.captures(message) else { return message.to_owned() };
    let plain =
        |kind: &str| KINDS.iter().find(|(name, _)| name.is_match(kind)).map(|known| known.1);
    let wanted = plain(&found[3]).unwrap_or(&found[3]);
    let subject = key.map_or("expected".to_owned(), |key| format!("`{key}` needs"));
    match &found[1] {
        "type" => format!("{subject} {wanted}, not {}", plain(&found[2]).unwrap_or(&found[2])),
        _ => format!("{subject} {wanted}, and this one is out of range"),
    }
}

/// The line, counted from 1, that holds a byte.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}
