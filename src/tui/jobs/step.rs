//! Notes a step of an application, such as the date of an interview.

use crossterm::event::Event;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use crate::domain::{SourceRef, StepKind};
use crate::tui::editor::Editor;
use crate::tui::form::Closed;
use crate::tui::keys::{Key, key, quiet};
use crate::tui::link::{Link, Slot};
use crate::tui::list::{List, Move};
use crate::tui::theme;
use crate::view::documents::MatchView;

/// The interview date comes first, because it is what drives practice.
const CHOICES: [(&str, StepKind, Option<bool>); 11] = [
    ("An interview is planned", StepKind::Interview, None),
    ("A written test is planned", StepKind::Test, None),
    ("I applied", StepKind::Applied, None),
    ("I passed an interview", StepKind::Interview, Some(true)),
    ("I failed an interview", StepKind::Interview, Some(false)),
    ("I passed a test", StepKind::Test, Some(true)),
    ("I failed a test", StepKind::Test, Some(false)),
    ("I have an offer", StepKind::Offer, None),
    ("I accepted (ends it)", StepKind::Accepted, None),
    ("I was rejected (ends it)", StepKind::Rejected, None),
    ("I withdrew (ends it)", StepKind::Withdrawn, None),
];

pub struct StepForm {
    job: SourceRef,
    list: List,
    date: Editor,
    closed: Slot<Closed>,
}

#[derive(Clone, Copy)]
pub enum Action {
    Save,
    Cancel,
    Move(Move),
}

impl StepForm {
    pub fn new(job: &MatchView) -> Self {
        let date = Editor::new("today, tomorrow, +12 for in 12 days, or a date such as 2026-03-24");
        Self { job: job.source.clone(), list: List::default(), date, closed: Slot::default() }
    }

    pub fn keys(&self) -> Vec<Key<Action>> {
        vec![
            key("Enter", "save", Action::Save),
            key("↓", "another step", Action::Move(Move::Down)),
            quiet("↑", "the step above", Action::Move(Move::Up)),
            key("Esc", "cancel", Action::Cancel),
        ]
    }

    pub fn act(&mut self, action: Action, link: &Link) {
        let (date, (_, kind, passed)) = (self.date.text(), CHOICES[self.list.selected]);
        match action {
            // What has happened is dated today by default, but a plan for today is seldom meant.
            Action::Save if date.trim().is_empty() && kind.asks_questions() && passed.is_none() => {
                link.notice("Type its date first.")
            }
            Action::Save => {
                let job = self.job.clone();
                link.fetch(&self.closed, move |coach| {
                    let on = Some(date.trim()).filter(|date| !date.is_empty());
                    coach.add_step(job.as_str(), kind, on, passed).map(|_| Closed::Saved(job))
                });
            }
            Action::Cancel => self.closed.put(Closed::Cancelled),
            Action::Move(step) => self.list.step(step, CHOICES.len()),
        }
    }

    pub fn type_in(&mut self, event: &Event) {
        self.date.type_in(event);
    }

    pub fn refresh(&self) -> Option<Closed> {
        self.closed.take()
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [date, steps] =
            Layout::vertical([Constraint::Length(3), Constraint::Fill(1)]).areas(area);
        let date = theme::pane(frame, date, "Date");
        self.date.draw(frame, date, true);
        let steps = theme::pane(frame, steps, &format!("Step · {}", self.job));
        self.list.draw(frame, steps, &CHOICES, |(label, ..)| (*label).into());
    }
}
