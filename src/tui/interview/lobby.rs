//! The choice of a format, before an interview.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};

use crate::coach::Request;
use crate::tui::keys::{Key, key, nested};
use crate::tui::link::{Link, Message, Slot};
use crate::tui::list::{List, MOVES, Move};
use crate::tui::prose::{Prose, fit};
use crate::tui::theme::{self, FAINT};
use crate::view::setup::LobbyView;

#[derive(Default)]
pub struct Lobby {
    arriving: Slot<LobbyView>,
    view: Option<LobbyView>,
    list: List,
}

#[derive(Clone, Copy)]
pub enum Action {
    Start,
    Move(Move),
}

impl Lobby {
    pub fn new(link: &Link) -> Self {
        let lobby = Self::default();
        lobby.fetch(link);
        lobby
    }

    pub fn fetch(&self, link: &Link) {
        link.fetch(&self.arriving, |coach| coach.lobby());
    }

    pub fn refresh(&mut self) {
        self.view = self.arriving.take().or(self.view.take());
    }

    pub fn keys(&self) -> Vec<Key<Action>> {
        [vec![key("Enter", "start", Action::Start)], nested(MOVES, Action::Move)].concat()
    }

    pub fn act(&mut self, action: Action, link: &Link) {
        let formats = self.view.as_ref().map_or(&[][..], |view| &view.formats);
        match action {
            Action::Start => {
                let format = formats.get(self.list.selected).map(|(id, _)| id.clone());
                link.send(Message::Practise(Request { format, ..Request::default() }));
            }
            Action::Move(step) => self.list.step(step, formats.len()),
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let inner = theme::pane(frame, area, "Start an interview");
        let Some(view) = &self.view else { return };
        let rows = Constraint::Length(view.formats.len() as u16);
        let [list, about] = Layout::vertical([rows, Constraint::Fill(1)]).spacing(1).areas(inner);
        self.list.draw(frame, list, &view.formats, |(_, format)| {
            Line::from(vec![fit(&format.name, 18).into(), Span::styled(&format.about, FAINT)])
        });
        let mut prose = Prose::new(about.width);
        if let Some((_, format)) = view.formats.get(self.list.selected) {
            prose.item(Span::styled("Format ", FAINT), [Span::raw(&format.about)]);
        }
        let bar = view.stage.bar();
        prose.item(Span::styled("About  ", FAINT), [view.technologies.join(", ").into()]);
        prose.item(
            Span::styled("Bar    ", FAINT),
            [format!("{bar}, {} ({})", bar.theme(), view.stage.name()).into()],
        );
        prose.blank();
        prose.paragraph(
            "Settings changes the last two. In Skills, p asks about any one thing.",
            FAINT,
        );
        frame.render_widget(Text::from(prose.lines), about);
    }
}
