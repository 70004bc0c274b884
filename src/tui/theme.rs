//! The terminal's own foreground with a few ANSI accents, so that light and dark both work.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding};

use super::prose::fit;
use crate::view::Gate;

/// From this many columns, panes stand side by side. No line of prose is longer.
pub const WIDE: u16 = 110;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dim();
pub const ACCENT: Style = Style::new().cyan();
pub const GOOD: Style = Style::new().green();
pub const BAD: Style = Style::new().red();
pub const CAUTION: Style = Style::new().magenta();
pub const QUOTED: Style = Style::new().underlined();

/// Too little evidence and weakness never share a colour.
pub fn gate(gate: Gate) -> Style {
    match gate {
        Gate::Untested => FAINT,
        Gate::Pending => ACCENT,
        Gate::Suspected => CAUTION,
        Gate::Gap => BAD,
        Gate::Met => GOOD,
    }
}

/// Draws a titled box and returns the room inside.
pub fn pane(frame: &mut Frame, area: Rect, title: &str) -> Rect {
    let title = fit(title, area.width.saturating_sub(4).into());
    let title = Span::styled(format!(" {} ", title.trim_end()), STRONG.not_dim());
    let block = Block::bordered().border_style(FAINT).padding(Padding::horizontal(1)).title(title);
    frame.render_widget(&block, area);
    block.inner(area)
}

/// A pane for prose, which is hard to read in very long lines.
pub fn reading_pane(frame: &mut Frame, area: Rect, title: &str) -> Rect {
    pane(frame, area.centered_horizontally(Constraint::Max(WIDE + 4)), title)
}

/// A pane with this much room, in the middle of the area, which fades behind it.
pub fn popup(frame: &mut Frame, area: Rect, title: &str, width: usize, rows: usize) -> Rect {
    let length = |cells: usize| Constraint::Length(cells.try_into().unwrap_or(u16::MAX));
    let width = width.max(Span::raw(title).width());
    let middle = area.centered(length(width + 4), length(rows + 2));
    frame.buffer_mut().set_style(area, FAINT);
    frame.render_widget(Clear, middle);
    pane(frame, middle, title)
}

pub fn pointer(selected: bool) -> Span<'static> {
    Span::styled(if selected { "› " } else { "  " }, ACCENT.bold())
}

pub fn selectable(mut row: Line<'_>, selected: bool) -> Line<'_> {
    row.spans.insert(0, pointer(selected));
    if selected { row.patch_style(STRONG) } else { row }
}
