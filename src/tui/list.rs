//! A selection in a list of one-line rows.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

use super::keys::{Key, quiet};
use super::prose::clip;
use super::theme;

#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    pub selected: usize,
    top: usize,
    page: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
}

pub const MOVES: [Key<Move>; 6] = [
    quiet("↓ j", "down", Move::Down),
    quiet("↑ k", "up", Move::Up),
    quiet("PgDn", "a page down", Move::PageDown),
    quiet("PgUp", "a page up", Move::PageUp),
    quiet("g Home", "to the top", Move::First),
    quiet("G End", "to the bottom", Move::Last),
];

impl Move {
    pub fn from(self, position: usize, page: usize, last: usize) -> usize {
        let moved = match self {
            Self::Up => position.saturating_sub(1),
            Self::Down => position.saturating_add(1),
            Self::PageUp => position.saturating_sub(page),
            Self::PageDown => position.saturating_add(page),
            Self::First => 0,
            Self::Last => last,
        };
        moved.min(last)
    }
}

impl List {
    pub fn at(selected: usize) -> Self {
        Self { selected, ..Self::default() }
    }

    pub fn step(&mut self, step: Move, length: usize) {
        self.selected = step.from(self.selected, self.page, length.saturating_sub(1));
    }

    /// Builds only the rows in view, however long the list.
    pub fn draw<'a, 'line, T>(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        items: &'a [T],
        row: impl Fn(&'a T) -> Line<'line>,
    ) {
        self.page = usize::from(area.height).max(1);
        self.selected = self.selected.min(items.len().saturating_sub(1));
        self.top = self.top.min(items.len().saturating_sub(self.page));
        self.top = self.top.clamp((self.selected + 1).saturating_sub(self.page), self.selected);
        let shown = items.iter().enumerate().skip(self.top).take(self.page);
        let rows =
            shown.map(|(position, item)| theme::selectable(row(item), position == self.selected));
        frame.render_widget(Text::from_iter(rows.map(|row| clip(row, area.width))), area);
        super::scroll::mark_more(frame, area, self.top, items.len());
    }
}
