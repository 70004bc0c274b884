//! The preparation list, with its ticks.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};

use crate::coach::Request;
use crate::tui::keys::{Key, key, nested};
use crate::tui::link::{Link, Message, Slot};
use crate::tui::list::{List, MOVES, Move};
use crate::tui::prose::Prose;
use crate::tui::theme::{self, FAINT, GOOD, PLAIN};
use crate::view::document::Document;
use crate::view::prep::{PrepKind, PrepView};

#[derive(Default)]
pub struct Prep {
    arriving: Slot<PrepView>,
    view: Option<PrepView>,
    list: List,
}

#[derive(Clone, Copy)]
pub enum Action {
    Practise,
    Tick,
    Brief,
    Move(Move),
}

pub fn keys() -> Vec<Key<Action>> {
    let own = vec![
        key("Enter", "practise", Action::Practise),
        key("Space x", "tick", Action::Tick),
        key("b", "last-hour brief", Action::Brief),
    ];
    [own, nested(MOVES, Action::Move)].concat()
}

impl Prep {
    pub fn new(link: &Link) -> Self {
        let prep = Self::default();
        link.fetch(&prep.arriving, |coach| coach.prep(None));
        prep
    }

    pub fn refresh(&mut self) {
        self.view = self.arriving.take().or(self.view.take());
    }

    pub fn act(&mut self, action: Action, page: &Slot<Document>, link: &Link) {
        let items = self.view.as_ref().map_or(&[][..], |view| &view.items);
        match (action, items.get(self.list.selected).cloned()) {
            (Action::Move(step), _) => self.list.step(step, items.len()),
            (Action::Brief, _) => link.fetch(page, |coach| coach.last_hour(None)),
            (Action::Practise, None) => link.send(Message::Practise(Request::default())),
            (Action::Practise, Some(item)) => match item.topic {
                Some(topic) => link.send(Message::Practise(Request::drill(&[topic]))),
                None => {
                    link.notice("This one is about your resume. The Resume screen practises it.")
                }
            },
            (Action::Tick, Some(item)) if !item.ticked => link
                .fetch(&self.arriving, move |coach| {
                    coach.tick(&item).and_then(|()| coach.prep(None))
                }),
            (Action::Tick, _) => {}
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let inner =
            theme::pane(frame, area, self.view.as_ref().map_or("Preparation", |view| &view.title));
        let Some(view) = &self.view else { return };
        let mut detail = Prose::new(inner.width);
        match view.items.get(self.list.selected) {
            Some(item) => detail.item(
                "",
                [Span::raw(&item.text), Span::styled(format!(" ({})", item.origin()), FAINT)],
            ),
            None => detail.paragraph(PrepView::EMPTY, PLAIN),
        }
        detail.blank();
        detail.paragraph("A tick marks practice. Only answers resolve anything.", FAINT);
        let [list, below] = Layout::vertical([
            Constraint::Max(view.items.len().min(200) as u16),
            Constraint::Min(4),
        ])
        .spacing(u16::from(!view.items.is_empty()))
        .areas(inner);
        self.list.draw(frame, list, &view.items, |item| {
            let kind = match item.kind {
                PrepKind::Finding => "finding ",
                PrepKind::Retest => "retest  ",
                PrepKind::Asked => "asked   ",
            };
            let tick = if item.ticked { Span::styled("[x] ", GOOD) } else { "[ ] ".into() };
            Line::from(vec![tick, Span::styled(kind, FAINT), item.text.as_str().into()])
        });
        frame.render_widget(Text::from(detail.lines), below);
    }
}
