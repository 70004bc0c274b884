//! One conclusion opened: its gate, its band over time, and the user's own words.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::chart;
use crate::tui::link::Link;
use crate::tui::prose::{Prose, fit};
use crate::tui::scroll::Scroll;
use crate::tui::standing::{axis, band, conditions, finding_mark, gate};
use crate::tui::theme::{self, ACCENT, FAINT, PLAIN};
use crate::tui::turn::layer_words;
use crate::view::evidence::{BAND_WIDTH, PointView, WhyView};
use crate::view::study::day_name;

/// The page is laid out for each frame, so it quotes only the latest answers.
const QUOTED_ANSWERS: usize = 20;
const NAME_WIDTH: usize = 30;

pub struct EvidencePage {
    pub why: WhyView,
    pub scroll: Scroll,
}

impl EvidencePage {
    pub fn new(why: WhyView) -> Self {
        Self { why, scroll: Scroll::default() }
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, link: &Link) {
        let (why, inner) = (&self.why, theme::reading_pane(frame, area, &self.why.name));
        let mut prose = Prose::new(inner.width);
        verdict(&mut prose, why);
        if let Some(question) = &why.question {
            heading(&mut prose, "This would settle it (p asks it)");
            let level = Span::styled(format!("{}  ", question.level), ACCENT);
            prose.markdown(level, &question.text, PLAIN, &[], &link.highlighter);
        }
        prose.lines.push(axis(NAME_WIDTH + 1, BAND_WIDTH));
        prose.lines.extend(why.points.iter().map(row));
        if why.history.len() > 1 {
            heading(&mut prose, "Your level after each answer (●), its 80% band, and the bar (━)");
            prose.lines.extend(chart::lines(why, inner));
        }
        for ground in why.evidence.iter().take(QUOTED_ANSWERS) {
            heading(
                &mut prose,
                &format!("{} · {}, question {}", ground.day, ground.source, ground.question),
            );
            ground
                .layers
                .iter()
                .for_each(|layer| layer_words(&mut prose, layer, &link.highlighter));
        }
        if why.evidence.len() > QUOTED_ANSWERS {
            prose.blank();
            prose
                .paragraph(&format!("`viva why {}` lists the earlier answers too.", why.id), FAINT);
        }
        self.scroll.draw(frame, inner, &prose.lines);
    }
}

fn verdict(prose: &mut Prose, why: &WhyView) {
    let due =
        why.due.map(|day| format!(" · in the queue from {}", day_name(day))).unwrap_or_default();
    prose.item("", [gate(why.gate), format!(" · next: {}{due}", why.next).into()]);
    conditions(prose, &why.conditions, why.gate);
    for view in &why.findings {
        let state = view.finding.state;
        let closed = (!state.is_open()).then(|| format!(" ({})", state.name()));
        prose.item(
            finding_mark(view),
            [Span::raw(&view.summary), closed.unwrap_or_default().into()],
        );
    }
    for (_, note) in &why.notes {
        prose.item(Span::styled("You ", FAINT), [Span::raw(note)]);
    }
}

fn row(point: &PointView) -> Line<'static> {
    let pinned = if point.pinned { ", pinned" } else { "" };
    let mut line = Line::from(fit(&point.name, NAME_WIDTH) + " ");
    line.extend(band(point, BAND_WIDTH));
    line.extend([" ".into(), gate(point.gate)]);
    line.extend(point.level.map(|level| Span::raw(format!(" · L{level}{pinned}"))));
    line
}

fn heading(prose: &mut Prose, text: &str) {
    prose.blank();
    prose.paragraph(text, ACCENT.bold());
}
