//! The one place that asks what time it is.

use std::str::FromStr;

use jiff::civil::{DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::domain::SourceRef;
use crate::error::{Error, Kind, Result};
use crate::text::day;

#[derive(Clone, Debug)]
pub enum Clock {
    System,
    /// A present that stands still.
    Fixed(ZonedDateTime),
    /// A look at another time, which ignores whatever came later.
    AsOf(ZonedDateTime),
}

impl Clock {
    /// `VIVA_NOW` pins the time, for tests and for trying out what a later day would show.
    pub fn from_environment() -> Result<Self> {
        match std::env::var("VIVA_NOW") {
            Ok(time) if !time.is_empty() => {
                Ok(Self::Fixed(time.parse::<Self>().map_err(|error| error.at("VIVA_NOW"))?.now()))
            }
            _ => Ok(Self::System),
        }
    }

    /// The present, or a later moment that the log already has. A clock that was set back must
    /// hide nothing.
    pub(super) fn not_before(&self, latest: Option<(Timestamp, &SourceRef)>) -> ZonedDateTime {
        let now = self.now();
        match latest {
            Some((at, _)) if at > now.timestamp() && !matches!(self, Self::AsOf(_)) => {
                at.to_zoned_datetime(now.time_zone().clone())
            }
            _ => now,
        }
    }

    /// The same, unless the clock is a day or more behind: then nobody knows which is wrong.
    pub(super) fn checked(&self, latest: Option<(Timestamp, &SourceRef)>) -> Result<ZonedDateTime> {
        let (now, present) = (self.now(), self.not_before(latest));
        let Some((at, source)) = latest.filter(|_| now.duration_until(&present).as_hours() >= 24)
        else {
            return Ok(present);
        };
        Err(Error::new(
            Kind::System,
            format!("the clock says {}, but `{source}` is from {at}", now.date()),
        )
        .with_hint(format!(
            "Set the clock right. If it was wrong then, run `viva forget {source}`."
        )))
    }

    pub fn now(&self) -> ZonedDateTime {
        match self {
            Self::System => ZonedDateTime::now(),
            Self::Fixed(now) | Self::AsOf(now) => now.clone(),
        }
    }
}

/// An RFC 3339 time, a local time, or a date, which means the end of that day.
impl FromStr for Clock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (text, zone) = (text.trim(), TimeZone::system());
        let local = || match text.contains(':') {
            true => text.parse::<DateTime>().ok(),
            false => day(text).ok().map(|day| day.to_datetime(Time::MAX)),
        };
        let time = match text.parse::<Timestamp>() {
            Ok(instant) => Some(instant.to_zoned_datetime(zone)),
            Err(_) => local().and_then(|local| local.to_zoned_datetime(zone).ok()),
        };
        time.map(Self::AsOf).ok_or_else(|| {
            Error::usage(format!(
                "`{text}` is neither a date like 2026-03-10 nor a time like 2026-03-10T18:00:00Z"
            ))
        })
    }
}
