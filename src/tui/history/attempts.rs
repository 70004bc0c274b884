//! Two attempts at one rung, side by side.

use jiff::civil::Date;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use crate::tui::keys::{Key, key, nested};
use crate::tui::link::Link;
use crate::tui::list::{MOVES, Move};
use crate::tui::prose::Prose;
use crate::tui::scroll::Scroll;
use crate::tui::theme::{self, STRONG};
use crate::tui::turn::layer_words;
use crate::view::evidence::{LayerView, WhyView};
use crate::view::history::Repeated;

pub struct Attempts {
    title: String,
    /// Latest first. The latest stays on the right.
    all: Vec<(Date, LayerView)>,
    left: usize,
    scrolls: [Scroll; 2],
}

#[derive(Clone, Copy)]
pub enum Action {
    Earlier,
    Later,
    Scroll(Move),
}

pub fn keys() -> Vec<Key<Action>> {
    [
        vec![key("← h", "earlier", Action::Earlier), key("→ l", "later", Action::Later)],
        nested(MOVES, Action::Scroll),
    ]
    .concat()
}

impl Attempts {
    pub fn new(rung: &Repeated, why: WhyView) -> Self {
        let layers = why
            .evidence
            .into_iter()
            .flat_map(|ground| ground.layers.into_iter().map(move |layer| (ground.day, layer)));
        let all = layers.filter(|(_, layer)| layer.level == rung.level).collect();
        Self { title: rung.title.clone(), all, left: 1, scrolls: Default::default() }
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Earlier => self.left = (self.left + 1).min(self.all.len().saturating_sub(1)),
            Action::Later => self.left = self.left.saturating_sub(1).max(1),
            Action::Scroll(step) => self.scrolls.iter_mut().for_each(|scroll| scroll.step(step)),
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, link: &Link) {
        let halves: [Rect; 2] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
        for ((position, half), scroll) in
            [self.left, 0].into_iter().zip(halves).zip(&mut self.scrolls)
        {
            let Some((day, layer)) = self.all.get(position) else { continue };
            let inner = theme::pane(
                frame,
                half,
                &format!("{day} · attempt {} of {}", self.all.len() - position, self.all.len()),
            );
            let mut prose = Prose::new(inner.width);
            prose.paragraph(&self.title, STRONG);
            layer_words(&mut prose, layer, &link.highlighter);
            scroll.draw(frame, inner, &prose.lines);
        }
    }
}
