//! Days as the user lives them: local, and counted on the calendar.

use jiff::civil::Date;
use jiff::{Span, Timestamp, ZonedDateTime};

use crate::error::Result;
use crate::text;

/// The day of a moment, in the zone where the user is `now`.
pub fn local_day(at: Timestamp, now: &ZonedDateTime) -> Date {
    now.time_zone().to_datetime(at).date()
}

pub fn days_after(day: Date, days: i64) -> Date {
    day.saturating_add(Span::new().days(days))
}

pub fn days_from(first: Date, last: Date) -> i64 {
    last.duration_since(first).as_hours() / 24
}

/// 2026-03-24, `today`, `tomorrow`, `yesterday`, or a number of days ahead such as +12.
pub fn typed_day(typed: &str, today: Date) -> Result<Date> {
    let typed = typed.trim().to_lowercase();
    let ahead = match typed.as_str() {
        "yesterday" => Some(-1),
        "today" => Some(0),
        "tomorrow" => Some(1),
        other => other.strip_prefix('+').and_then(|days| days.parse::<i16>().ok()),
    };
    let counted = ahead.map(|days| days_after(today, days.into()));
    counted.map_or_else(|| text::day(&typed), Ok).map_err(|error| {
        error.with_hint("Write it as 2026-03-24, tomorrow, or +12 for twelve days from now.")
    })
}
