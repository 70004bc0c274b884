//! The study plan, in words.

use jiff::civil::Date;
use serde::Serialize;

use super::document::{Block, Document};
use super::evidence::PointView;
use crate::domain::{Level, PointId};
use crate::plan::{Planner, StudyPlan, Task, Work};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlanView {
    pub title: String,
    pub until: Date,
    pub minutes_a_day: u32,
    /// Only those with work.
    pub days: Vec<DayView>,
    pub did_not_fit: Vec<PointView>,
    /// Where the planned points that have answers stand now.
    pub points: Vec<PointView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DayView {
    pub date: Date,
    pub minutes: u32,
    pub tasks: Vec<TaskView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TaskView {
    pub point: PointId,
    pub level: Level,
    pub work: Work,
    pub text: String,
}

impl PlanView {
    pub fn new(
        title: String,
        plan: &StudyPlan,
        until: Date,
        minutes_a_day: u32,
        planner: &Planner,
    ) -> Self {
        let view = |point| PointView::new(point, &planner.content.catalog, planner.conclusions);
        let planned: std::collections::BTreeSet<_> =
            plan.days.iter().flat_map(|day| &day.tasks).map(|task| &task.point).collect();
        let days = plan.days.iter().filter(|day| !day.tasks.is_empty()).map(|day| DayView {
            date: day.date,
            minutes: day.minutes(),
            tasks: day.tasks.iter().map(|task| TaskView::new(task, planner)).collect(),
        });
        Self {
            title,
            until,
            minutes_a_day,
            days: days.collect(),
            did_not_fit: plan.left_out.iter().map(view).collect(),
            points: planned.into_iter().map(view).filter(|point| point.answers > 0).collect(),
        }
    }

    pub fn document(&self) -> Document {
        let mut page = Document::new(&self.title);
        page.push(Block::Aside(format!(
            "Until {}, at most {} minutes a day. Each answer changes the plan, so look again tomorrow.",
            day_name(self.until),
            self.minutes_a_day,
        )));
        if self.days.is_empty() && self.did_not_fit.is_empty() {
            page.push(Block::Paragraph(
                "Nothing needs work before then. `viva interview --topic ID` tries something new."
                    .into(),
            ));
        }
        for day in &self.days {
            let heading = format!("{} · {} minutes", day_name(day.date), day.minutes);
            page.push_list(&heading, day.tasks.iter().map(|task| task.text.clone()));
        }
        let left_out = self
            .did_not_fit
            .iter()
            .map(|point| format!("{} ({}): {}", point.name, point.id, point.gate.name()));
        page.push_list(&format!("Did not fit: {}", self.did_not_fit.len()), left_out);
        page.blocks.extend(
            (!self.points.is_empty()).then(|| Block::Heading("Where these stand now".into())),
        );
        page.push_bands(&self.points);
        page
    }
}

impl TaskView {
    fn new(Task { point, level, work }: &Task, planner: &Planner) -> Self {
        let title = planner.content.catalog.title(point);
        let text = match work {
            Work::Read => {
                let address =
                    planner.content.ladders.get(point).and_then(|ladder| ladder.read.first());
                let more = address.map(|address| format!(", then {address}")).unwrap_or_default();
                format!("Read {title}: `viva learn {point}`{more}")
            }
            Work::Test => format!("Test {title} at {level}"),
            Work::Drill => format!("Drill {title} at {level}"),
            Work::Retest => format!("Retest {title} at {level}"),
        };
        Self { point: point.clone(), level: *level, work: *work, text }
    }
}

pub fn day_name(day: Date) -> String {
    day.strftime("%a %-d %B").to_string()
}
