//! Reads the two JSON Lines files, interviews and exported logs. One bad line refuses the file.

mod interviews;

pub use interviews::{Overrides, read_interviews};
use jiff::{Timestamp, ZonedDateTime, civil};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::domain::{Edition, Entry, Profile, SourceRef};
use crate::error::{Context, Error, Kind, Result};
use crate::text::{self, Pattern};

/// The largest file of either kind.
pub const MEGABYTES: u64 = 500;
const REF_CHARS: usize = 200;

/// Editors and `jq` wrap the values in an array, and chats in a code fence.
static BETWEEN_VALUES: Pattern = Pattern::new(r"^(?:[\s,\[\]\x{feff}]|(?:```|//).*)*");

/// What `viva export` wrote.
pub struct Backup {
    pub editions: Vec<Edition>,
    /// Older exports have none, nor do those of a home that was never set up.
    pub settings: Option<Profile>,
}

#[derive(Deserialize)]
#[serde(expecting = "a source, as `viva export` writes it")]
struct ExportedLine {
    #[serde(rename = "ref")]
    source: SourceRef,
    version: u32,
    entries: Vec<Entry>,
    settings: Option<Profile>,
}

/// Whether a text that begins so is meant as JSON.
pub fn is_json(start: &str) -> bool {
    next_value(start).chars().next().is_none_or(|first| first == '{')
}

/// Points that are not in the catalog are kept. Of exports joined together, the last one's
/// settings are taken.
pub fn read_log(file: &str, text: &str, now: Timestamp) -> Result<Backup> {
    let mut found = None;
    let editions =
        each_value(file, text, |ExportedLine { source, version, entries, settings }| {
            check_ref(source.as_str())?;
            let latest = entries.iter().map(|entry| entry.at).max();
            check_time(latest.ok_or_else(|| Error::input("`entries` is empty"))?, now)?;
            found = settings.or(found.take());
            Ok(Edition { source, version, entries })
        })?;
    Ok(Backup { editions, settings: found })
}

/// A value may be spread over lines.
fn each_value<T: DeserializeOwned, U>(
    file: &str,
    text: &str,
    mut convert: impl FnMut(T) -> Result<U>,
) -> Result<Vec<U>> {
    let (mut rest, mut values) = (text, Vec::new());
    loop {
        rest = next_value(rest);
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter();
        let Some(value) = stream.next() else { return Ok(values) };
        let line = || format!("{file}: line {}", text::line_at(text, text.len() - rest.len()));
        let value = value.map_err(|error| cause(&error, rest)).and_then(&mut convert);
        values.push(value.map_err(|error| error.at(line()))?);
        rest = &rest[stream.byte_offset()..];
    }
}

fn next_value(text: &str) -> &str {
    &text[BETWEEN_VALUES.find(text).map_or(0, |gap| gap.end())..]
}

/// serde_json counts lines from the start of the value, which would contradict ours.
fn cause(error: &serde_json::Error, value: &str) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let line = value.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    // A line may hold whole answers, with curly quotes that do no harm.
    let around = |by: isize| line.ceil_char_boundary(error.column().saturating_add_signed(by));
    Error::input(match error.is_data() {
        true => text::value_fault(cause, None),
        false => text::syntax_fault("JSON", cause, &line[around(-4)..around(3)]),
    })
}

pub fn check_ref(name: &str) -> Result<SourceRef> {
    let name = name.trim();
    let fits = (1..=REF_CHARS).contains(&name.chars().count());
    if fits && !name.contains('\n') && text::printable(name) == name {
        return Ok(name.into());
    }
    Err(Error::input(format!("`ref` must be one line of 1 to {REF_CHARS} printable characters")))
}

/// A time with no offset is local, and a date alone is the start of that local day.
pub fn past_time(typed: &str, now: &ZonedDateTime) -> Result<Timestamp> {
    let typed = typed.trim();
    let local = || {
        // jiff reads ISO 8601. Other spellings of the day may have a time after them too.
        let timed = typed.rsplit_once(' ').filter(|(_, time)| time.contains(':'));
        let timed = timed.and_then(|(day, time)| Some((day, time.parse().ok()?)));
        let (day, time) = timed.unwrap_or((typed, civil::Time::MIN));
        let local = typed.parse().or_else(|_| text::day(day).map(|day| day.to_datetime(time)))?;
        now.time_zone().to_timestamp(local).context(Kind::Input, format!("`{typed}` is no date"))
    };
    let at = typed.parse().or_else(|_| local());
    let at =
        at.map_err(|error| error.with_hint("Write it as 2026-03-10 or 2026-03-10T10:00:00Z."))?;
    check_time(at, now.timestamp())
}

fn check_time(at: Timestamp, now: Timestamp) -> Result<Timestamp> {
    if at > now {
        let error = Error::input(format!("the date {at} is in the future"));
        return Err(error.with_hint("Check the date, its time zone, and this computer's clock."));
    }
    Ok(at)
}
