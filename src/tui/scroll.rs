//! Shows a part of a long text.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Text};

use super::list::Move;
use super::prose::clip;
use super::theme::ACCENT;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    top: usize,
    page: usize,
    /// Stays at the end as the text grows, until the user scrolls.
    follows: bool,
}

impl Scroll {
    pub const AT_END: Self = Self { top: 0, page: 0, follows: true };

    pub fn step(&mut self, step: Move) {
        self.top = step.from(self.top, self.page.saturating_sub(1).max(1), usize::MAX);
        self.follows = step == Move::Last;
    }

    /// Scrolls no further than it takes to show these lines, or as many of them as fit.
    pub fn reveal(&mut self, lines: Range<usize>, area: Rect) {
        self.top = self.top.max(lines.end.saturating_sub(area.height.into())).min(lines.start);
        self.follows = false;
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, lines: &[Line]) {
        self.page = area.height.into();
        let last_top = lines.len().saturating_sub(self.page);
        self.top = if self.follows { last_top } else { self.top.min(last_top) };
        let shown = lines[self.top..].iter().take(self.page);
        frame
            .render_widget(Text::from_iter(shown.map(|line| clip(line.clone(), area.width))), area);
        mark_more(frame, area, self.top, lines.len());
    }
}

/// Puts arrows in the margin to the right of the area when there is more above or below.
pub fn mark_more(frame: &mut Frame, area: Rect, top: usize, length: usize) {
    let more_below = top + usize::from(area.height) < length;
    for (more, y, arrow) in
        [(top > 0, area.y, "▲"), (more_below, area.bottom().saturating_sub(1), "▼")]
    {
        let cell = frame.buffer_mut().cell_mut(Position::new(area.right(), y));
        if let Some(cell) = cell.filter(|_| more && !area.is_empty()) {
            cell.set_symbol(arrow).set_style(ACCENT);
        }
    }
}
