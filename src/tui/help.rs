//! The help page: the keys that apply now, and what the symbols and words mean.

use crossterm::event::KeyEvent;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::chrome::key_row;
use super::keys::{self, Key};
use super::list::MOVES;
use super::prose::{Prose, fit};
use super::scroll::Scroll;
use super::theme::{self, STRONG};

const LEGEND: [(&str, &str); 10] = [
    ("├──●─┃┤", "your likely level (●), its 80% band, and the bar to reach (┃)"),
    ("✓ ~ ○", "heard in your answer; half heard, for half the credit; not heard"),
    ("L1 to L5", "what it is; how and why; trade-offs; failure and scale; extremes"),
    ("untested", "never answered, so no level is shown and the band is dotted"),
    ("pending", "not enough evidence yet; the Gate says what would settle it"),
    ("suspected", "the latest answer fell under the bar; another day will tell"),
    ("gap", "fell under the bar on two different days"),
    ("met", "your own answers put you at or above the bar"),
    ("L2 / 4", "your answers hold L2, where L4 is claimed or asked for"),
    ("ladder", "the questions on one point, a level at a time"),
];

#[derive(Default)]
pub struct Help(Scroll);

impl Help {
    /// Whether the key was one that scrolls.
    pub fn scrolls(&mut self, pressed: &KeyEvent) -> bool {
        keys::find(&MOVES, pressed).map(|step| self.0.step(step)).is_some()
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, keys: &[Key<()>]) {
        let inner = theme::reading_pane(frame, area, "Help · ^ means Ctrl");
        let mut prose = Prose::new(inner.width);
        let row = |key: &Key<()>| key_row(key.names, key.does, 11);
        let (left, right) = keys.split_at(keys.len().div_ceil(2));
        let column = left.iter().map(|key| row(key).width() + 2).max().unwrap_or(0);
        for (position, key) in left.iter().enumerate() {
            let mut line = row(key);
            if let Some(key) = right.get(position) {
                line.push_span(fit("", column - line.width()));
                line.extend(row(key));
            }
            prose.lines.push(line);
        }
        prose.blank();
        for (term, meaning) in LEGEND {
            prose.item(Span::styled(fit(term, 10), STRONG), [Span::raw(meaning)]);
        }
        self.0.draw(frame, inner, &prose.lines);
    }
}
