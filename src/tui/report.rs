//! The report of an interview, from which any answer can be checked again.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::check::{self, CheckForm};
use super::keys::{Key, key, nested, quiet};
use super::link::Link;
use super::list::{MOVES, Move};
use super::prose::{Prose, fit};
use super::scroll::Scroll;
use super::standing::{axis, band, gate};
use super::theme::{self, ACCENT, FAINT, STRONG};
use super::turn;
use crate::view::report::{QuestionReport, ReportView};
use crate::view::turn::TurnView;

/// Narrow, to leave room for the result at 80 columns.
const BAND_WIDTH: usize = 16;

pub struct Report {
    pub view: ReportView,
    /// A turn's index.
    selected: Option<usize>,
    jump_to_selected: bool,
    scroll: Scroll,
    check: Option<CheckForm>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Scroll(Move),
    Select(Move),
    Check,
    Form(check::Action),
    CloseForm,
}

impl Report {
    pub fn new(view: ReportView) -> Self {
        Self {
            view,
            selected: None,
            jump_to_selected: false,
            scroll: Scroll::default(),
            check: None,
        }
    }

    pub fn is_checking(&self) -> bool {
        self.check.is_some()
    }

    pub fn keys(&self) -> Vec<Key<Action>> {
        if let Some(form) = &self.check {
            return [
                nested(form.keys(), Action::Form),
                vec![key("Esc", "back", Action::CloseForm)],
            ]
            .concat();
        }
        let check = self.to_check().map(|turn| {
            key(
                "c",
                if turn.needs_checking() { "check an answer" } else { "contest" },
                Action::Check,
            )
        });
        let select = [
            key(
                "Tab →",
                if self.selected.is_some() { "next answer" } else { "pick an answer to contest" },
                Action::Select(Move::Down),
            ),
            quiet("BackTab ←", "previous answer", Action::Select(Move::Up)),
        ];
        check.into_iter().chain(select).chain(nested(MOVES, Action::Scroll)).collect()
    }

    pub fn act(&mut self, action: Action, link: &Link) {
        match action {
            Action::Scroll(step) => self.scroll.step(step),
            Action::Select(step) => {
                let last = self.view.turns().count().saturating_sub(1);
                self.selected = Some(self.selected.map_or(0, |turn| step.from(turn, 1, last)));
                self.jump_to_selected = true;
            }
            Action::Check => {
                self.check = self
                    .to_check()
                    .and_then(|turn| CheckForm::new(&self.view.source, turn, check::CONTEST));
            }
            Action::Form(action) => {
                self.check.iter_mut().for_each(|form| form.act(action, link));
                self.check.take_if(|_| action == check::Action::Done);
            }
            Action::CloseForm => self.check = None,
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, link: &Link) {
        let area = theme::reading_pane(frame, area, &format!("Report · {}", self.view.format));
        if let Some(form) = &mut self.check {
            return form.draw(frame, area, link);
        }
        let mut prose = self.overview(area.width);
        for question in &self.view.questions {
            prose.item(
                "",
                [
                    Span::styled(&question.title, ACCENT.bold()),
                    Span::styled(format!(" · {}", question.result), FAINT),
                ],
            );
            for turn in &question.turns {
                let selected = self.selected == Some(turn.index);
                let first_line = prose.lines.len();
                let is_last = question.turns.last().is_some_and(|last| last.index == turn.index);
                prose.lines.extend(turn_lines(turn, selected, is_last, area.width, link));
                if selected && std::mem::take(&mut self.jump_to_selected) {
                    self.scroll.reveal(first_line - 1..prose.lines.len(), area);
                }
            }
        }
        self.scroll.draw(frame, area, &prose.lines);
    }

    fn overview(&self, width: u16) -> Prose {
        let title_width = usize::from(width).saturating_sub(BAND_WIDTH + 31).min(44);
        let row = |question: &QuestionReport| {
            let mut line = Line::from(format!(
                "{} {} ",
                fit(&question.title, title_width),
                fit(&question.result, 18)
            ));
            match (&question.point, &question.story) {
                (Some(point), _) => {
                    line.extend(band(point, BAND_WIDTH));
                    line.extend(["  ".into(), gate(point.gate)]);
                }
                (None, story) => {
                    let parts = story.iter().flat_map(|story| &story.parts);
                    line.extend(parts.map(|part| turn::symbol(part.score)));
                }
            }
            line
        };
        let mut prose = Prose::new(width);
        prose.paragraph(&self.view.summary, STRONG);
        let has_bands = self.view.questions.iter().any(|question| question.point.is_some());
        prose.lines.push(if has_bands {
            axis(title_width + 20, BAND_WIDTH)
        } else {
            Line::default()
        });
        prose.lines.extend(self.view.questions.iter().map(row));
        prose.blank();
        prose.paragraph("What to do next", ACCENT.bold());
        self.view.next_steps.iter().for_each(|step| prose.item("• ", [Span::raw(step)]));
        prose.blank();
        prose
    }

    /// The selected answer, or else the first that is waiting for the user.
    fn to_check(&self) -> Option<&TurnView> {
        let selected =
            self.view.turns().find(|turn| Some(turn.index) == self.selected && turn.is_checkable);
        selected.or_else(|| self.view.turns().find(|turn| turn.needs_checking()))
    }
}

fn turn_lines(
    turn: &TurnView,
    selected: bool,
    is_last: bool,
    width: u16,
    link: &Link,
) -> Vec<Line<'static>> {
    let mut prose = Prose::new(width.saturating_sub(2));
    turn::exchange(&mut prose, turn, &link.highlighter);
    turn::marks(&mut prose, turn);
    turn::model_answer(&mut prose, turn, &link.highlighter);
    if let Some(result) = turn.result.as_ref().filter(|_| is_last) {
        turn::reading(&mut prose, &result.read);
    }
    for line in &mut prose.lines {
        line.spans.insert(0, Span::styled(if selected { "┃ " } else { "  " }, ACCENT));
    }
    prose.blank();
    prose.lines
}
