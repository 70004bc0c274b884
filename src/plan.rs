//! What to ask next, and why. Pure: the time comes with the conclusions, and is also the seed.

mod agenda;
mod background;
mod candidate;
mod defence;
mod due;
mod outline;
mod stories;
mod study;
mod telling;
mod wording;

pub use agenda::Brief;
pub use background::{Background, Goal, Liking, Target};
pub use defence::{Defence, Defences, WorkLine};
pub use due::{Due, Why};
use jiff::civil::Date;
use jiff::{Timestamp, ZonedDateTime};
pub use outline::{Exposed, Skill};
pub use study::{StudyDay, StudyPlan, Task, Work};
pub use telling::measurements;

use crate::content::{Content, Point};
use crate::domain::{Level, PointId, Scope, local_day};
use crate::infer::{Conclusions, PointConclusion};

#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub content: &'a Content,
    pub conclusions: &'a Conclusions,
    pub background: &'a Background,
}

impl<'a> Planner<'a> {
    pub fn now(&self) -> &'a ZonedDateTime {
        self.conclusions.now()
    }

    pub fn today(&self) -> Date {
        self.now().date()
    }

    /// The user's local day.
    pub fn day_of(&self, at: Timestamp) -> Date {
        local_day(at, self.now())
    }

    /// The level that a job needs of the point, or else the stage's.
    pub fn bar(&self, point: &PointId) -> Level {
        self.conclusions.bar_for(point)
    }

    pub fn conclusion(&self, point: &PointId) -> PointConclusion {
        self.conclusions.point(point)
    }

    fn was_asked_today(&self, conclusion: &PointConclusion) -> bool {
        conclusion.last_asked.is_some_and(|at| self.day_of(at) == self.today())
    }

    /// The points within the scopes that have a ladder and that the user does not mind being asked.
    fn askable(&self, scopes: &[Scope]) -> Vec<&'a Point> {
        let within = |point: &&Point| {
            scopes.iter().any(|scope| scope.covers(&point.id)) && !self.background.avoids(&point.id)
        };
        let points = self.content.catalog.points().filter(within);
        points.filter(|point| self.content.ladders.has(&point.id)).collect()
    }

    /// Of passing the point's bar at the start of a day, with no practice until then.
    fn chance_on(&self, point: &PointId, day: Date) -> f64 {
        let start = day.to_zoned_datetime(self.now().time_zone().clone());
        let at = start
            .map_or(self.now().timestamp(), |start| start.timestamp().max(self.now().timestamp()));
        self.conclusions.chance_on(point, self.conclusion(point).bar, at)
    }
}
