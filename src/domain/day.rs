//! Days as the user lives them: local, and counted on the calendar.

use jiff::civil::Date;
use jiff::{Span, Timestamp, ZonedDateTime};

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
