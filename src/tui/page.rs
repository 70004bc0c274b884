//! Shows a document, such as a lesson or a plan, as a page that scrolls.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::link::Link;
use super::prose::{Prose, fit};
use super::scroll::Scroll;
use super::standing::{axis, coloured};
use super::theme::{self, ACCENT, FAINT, PLAIN, STRONG};
use crate::text;
use crate::view::document::{Band, Block, Document};
use crate::view::evidence::BAND_WIDTH;

pub struct Page {
    document: Document,
    pub scroll: Scroll,
}

impl Page {
    pub fn new(document: Document) -> Self {
        Self { document, scroll: Scroll::default() }
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, link: &Link) {
        let inner = theme::reading_pane(frame, area, &self.document.title);
        let mut prose = Prose::new(inner.width);
        let markdown = |prose: &mut Prose, label: &'static str, text: &str, style| {
            prose.markdown(Span::styled(label, FAINT), text, style, &[], &link.highlighter);
        };
        for block in &self.document.blocks {
            if !prose.lines.is_empty()
                && matches!(block, Block::Heading(_) | Block::Subheading(_) | Block::Aside(_))
            {
                prose.blank();
            }
            match block {
                Block::Heading(text) => prose.paragraph(text, ACCENT.bold()),
                Block::Subheading(text) => prose.paragraph(text, STRONG),
                Block::Paragraph(text) => markdown(&mut prose, "", text, PLAIN),
                Block::Aside(text) => markdown(&mut prose, "", text, FAINT),
                Block::Quoted(text) => markdown(&mut prose, "› ", text, PLAIN),
                Block::Code(code) => markdown(&mut prose, "", &format!("```\n{code}\n```"), PLAIN),
                Block::List(items) => {
                    items.iter().for_each(|item| markdown(&mut prose, "• ", item, PLAIN))
                }
                Block::Table(rows) => prose.lines.extend(table(rows, inner.width)),
                Block::Bands(all) => prose.lines.extend(bands(all)),
            }
        }
        self.scroll.draw(frame, inner, &prose.lines);
    }
}

/// The first column gives way where the table is too wide.
fn table(rows: &[Vec<String>], width: u16) -> Vec<Line<'static>> {
    let widest = text::columns(rows).lines().map(str::width).max().unwrap_or(0);
    let first =
        rows.iter().filter_map(|row| row.first()).map(|cell| cell.width()).max().unwrap_or(0);
    let room = first.saturating_sub(widest.saturating_sub(width.into())).max(first.min(12));
    let mut rows = rows.to_vec();
    rows.iter_mut().filter_map(|row| row.first_mut()).for_each(|cell| *cell = fit(cell, room));
    let style = |position| if position == 0 { FAINT } else { PLAIN };
    text::columns(&rows)
        .lines()
        .enumerate()
        .map(|(position, row)| Line::styled(row.to_owned(), style(position)))
        .collect()
}

fn bands(all: &[Band]) -> Vec<Line<'static>> {
    let label_width = all.iter().map(|band| band.label.width()).max().unwrap_or(0).min(36);
    let rows = all.iter().map(|band| {
        let mut line = Line::from(fit(&band.label, label_width) + " ");
        line.extend(coloured(&band.drawn, band.gate));
        line.push_span(format!("  {}", band.caption));
        line
    });
    [axis(label_width + 1, BAND_WIDTH)].into_iter().chain(rows).collect()
}
