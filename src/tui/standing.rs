//! Where a point stands: its band, gate, conditions and findings, in the colour of the gate.

use ratatui::text::{Line, Span};

use super::prose::{Prose, fit};
use super::theme::{self, ACCENT, BAD, FAINT, PLAIN, STRONG};
use crate::view::evidence::{self, FindingKind, FindingView, PointView};
use crate::view::{Condition, Gate};

pub fn band(point: &PointView, width: usize) -> Vec<Span<'static>> {
    coloured(&point.drawn(width), point.gate)
}

pub fn coloured(band: &str, gate: Gate) -> Vec<Span<'static>> {
    let style =
        |cell| if cell == '┃' && gate != Gate::Untested { PLAIN } else { theme::gate(gate) };
    band.chars().map(|cell| Span::styled(cell.to_string(), style(cell))).collect()
}

/// The level numbers, over bands that begin at this column.
pub fn axis(column: usize, width: usize) -> Line<'static> {
    Span::styled(fit("", column) + &evidence::axis(width), FAINT).into()
}

pub fn gate(gate: Gate) -> Span<'static> {
    Span::styled(gate.name(), theme::gate(gate).bold())
}

/// What holds on the way to a gap is no success, so its ticks are not green.
pub fn conditions(prose: &mut Prose, conditions: &[Condition], gate: Gate) {
    for condition in conditions {
        let mark = match condition.holds {
            true => Span::styled("✓ ", theme::gate(gate)),
            false => Span::styled("○ ", FAINT),
        };
        prose.item(mark, [Span::raw(&condition.text)]);
    }
}

/// What has only faded, or is better than claimed, is no weakness.
pub fn finding_mark(view: &FindingView) -> Span<'static> {
    let style = match view.finding.kind {
        _ if !view.finding.state.is_open() => FAINT,
        FindingKind::ReviewDue | FindingKind::Understated | FindingKind::SupplementFact => ACCENT,
        _ => BAD,
    };
    Span::styled("! ", style)
}

/// Which way a mean has moved, if it has to speak of.
pub fn arrow(moved: f64) -> Span<'static> {
    let arrow = match moved {
        0.05.. => " ↑",
        ..-0.05 => " ↓",
        _ => "  ",
    };
    Span::styled(arrow, STRONG)
}
