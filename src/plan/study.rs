//! The study plan: day by day to a date, within the user's minutes.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use super::Planner;
use super::due::{LAST_DAYS, RETURNS, SAFE_CHANCE};
use crate::content::Point;
use crate::domain::{Level, Mix, PointId, Scope, days_after};
use crate::infer::Gate;

#[derive(Clone, Debug, PartialEq)]
pub struct StudyPlan {
    pub days: Vec<StudyDay>,
    /// Points for which there was no room, the most useful first.
    pub left_out: Vec<PointId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StudyDay {
    pub date: Date,
    pub tasks: Vec<Task>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub point: PointId,
    pub level: Level,
    pub work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    Read,
    /// A first question, to find out.
    Test,
    Drill,
    Retest,
}

impl Work {
    pub const fn minutes(self) -> u32 {
        match self {
            Self::Read => 10,
            Self::Test | Self::Drill | Self::Retest => 6,
        }
    }
}

impl StudyDay {
    pub fn minutes(&self) -> u32 {
        self.tasks.iter().map(|task| task.work.minutes()).sum()
    }
}

impl Planner<'_> {
    /// From today through `last_day`. The most useful points get the earliest room.
    pub fn study(&self, scopes: &[Scope], last_day: Date, minutes: u32) -> StudyPlan {
        let dates =
            (0..).map(|days| days_after(self.today(), days)).take_while(|date| *date <= last_day);
        let mut schedule = Schedule {
            planner: self,
            minutes,
            last_day,
            points: self.askable(scopes),
            first_days: BTreeMap::new(),
            plan: StudyPlan {
                days: dates.map(|date| StudyDay { date, tasks: Vec::new() }).collect(),
                left_out: Vec::new(),
            },
        };
        let valued = schedule
            .points
            .iter()
            .map(|point| (self.candidate(point, Mix::Drill, None).value, *point));
        let mut ranked: Vec<_> = valued.collect();
        let class = |point: &Point| {
            (self.is_weak(point), self.background.need(&point.id).map(|(_, need)| need.must))
        };
        ranked.sort_by(|a, b| class(b.1).cmp(&class(a.1)).then(b.0.total_cmp(&a.0)));
        ranked.into_iter().for_each(|(_, point)| _ = schedule.place(point));
        schedule.plan
    }

    fn is_weak(&self, point: &Point) -> bool {
        matches!(self.conclusion(&point.id).verdict.gate(), Gate::Suspected | Gate::Gap)
    }

    /// What the point needs: each piece of work, with the days to leave after the one before.
    fn course(&self, point: &Point, last_day: Date) -> Vec<(Work, usize)> {
        let conclusion = self.conclusion(&point.id);
        let days_until = |day: Date| self.days_until(day).max(0) as usize;
        match conclusion.verdict.gate() {
            Gate::Suspected | Gate::Gap => {
                let due_in = self.next_due(&point.id).map_or(0, |due| days_until(due.on));
                // Reading on the day of the drill would keep the answer from counting.
                let first = match self.is_untaught(&point.id) {
                    true => vec![(Work::Read, 0), (Work::Drill, 1)],
                    false => vec![(Work::Drill, due_in)],
                };
                let later =
                    RETURNS.windows(2).map(|days| (Work::Drill, (days[1] - days[0]) as usize));
                first.into_iter().chain(later).collect()
            }
            Gate::Untested => vec![(Work::Test, 0)],
            Gate::Pending => vec![(Work::Drill, self.was_asked_today(&conclusion).into())],
            Gate::Met => {
                let due = self.next_due(&point.id).map(|due| due.on).filter(|on| *on <= last_day);
                let in_doubt = self.chance_on(&point.id, last_day) < SAFE_CHANCE;
                let rested = conclusion.last_asked.map(|at| self.rested(self.day_of(at)));
                let late = rested
                    .max(Some(days_after(last_day, -LAST_DAYS)))
                    .filter(|on| in_doubt && *on <= last_day);
                due.or(late).map(|on| (Work::Retest, days_until(on))).into_iter().collect()
            }
        }
    }
}

struct Schedule<'a> {
    planner: &'a Planner<'a>,
    minutes: u32,
    last_day: Date,
    points: Vec<&'a Point>,
    /// For each point dealt with, the day on which others may build on it. `None` if left out.
    first_days: BTreeMap<&'a PointId, Option<usize>>,
    plan: StudyPlan,
}

impl<'a> Schedule<'a> {
    /// Places the point's prerequisites, then the point.
    fn place(&mut self, point: &'a Point) -> Option<usize> {
        if let Some(known) = self.first_days.get(&point.id) {
            return *known;
        }
        // Marked before recursing, so that a cycle in a user's catalog ends here.
        self.first_days.insert(&point.id, Some(0));
        let course = self.planner.course(point, self.last_day);
        let Some((first_work, _)) = course.first() else { return Some(0) };
        let is_retest = *first_work == Work::Retest;
        let required: Vec<_> = self
            .points
            .iter()
            .copied()
            .filter(|p| !is_retest && point.requires.contains(&p.id))
            .collect();
        let earliest =
            required.into_iter().try_fold(0, |day, required| Some(day.max(self.place(required)?)));
        let first_day = earliest.and_then(|day| self.book(point, &course, day));
        self.plan.left_out.extend(first_day.is_none().then(|| point.id.clone()));
        // A prerequisite that is held blocks nothing, whenever its retest falls.
        let ready = if is_retest { Some(0) } else { first_day };
        self.first_days.insert(&point.id, ready);
        ready
    }

    /// Books as much of the course as fits, and returns its first day.
    fn book(&mut self, point: &Point, course: &[(Work, usize)], mut day: usize) -> Option<usize> {
        let level = self.planner.conclusion(&point.id).level_to_ask();
        let mut first_day = None;
        for &(work, wait) in course {
            let has_room =
                |day: &usize| self.plan.days[*day].minutes() + work.minutes() <= self.minutes;
            let Some(free) = (day + wait..self.plan.days.len()).find(has_room) else { break };
            self.plan.days[free].tasks.push(Task { point: point.id.clone(), level, work });
            first_day.get_or_insert(free);
            day = free;
        }
        first_day
    }
}
