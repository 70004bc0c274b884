//! Wraps styled text under a hanging label, measured in cells.

use std::ops::Range;

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::highlight::Highlighter;
use super::theme::{ACCENT, FAINT, QUOTED};
use crate::text;

pub struct Prose {
    width: usize,
    pub lines: Vec<Line<'static>>,
}

impl Prose {
    pub fn new(width: u16) -> Self {
        Self { width: width.into(), lines: Vec::new() }
    }

    pub fn blank(&mut self) {
        self.lines.push(Line::default());
    }

    /// The cells that are free on the last line.
    pub fn room_left(&self) -> usize {
        self.width.saturating_sub(self.lines.last().map_or(0, Line::width))
    }

    /// Adds to the last line, without wrapping.
    pub fn append(&mut self, span: Span<'static>) {
        self.lines.last_mut().into_iter().for_each(|line| line.push_span(span.clone()));
    }

    pub fn paragraph(&mut self, text: &str, style: Style) {
        self.item("", [Span::styled(text, style)]);
    }

    /// Lines after the first are indented to clear the label.
    pub fn item<'a>(
        &mut self,
        label: impl Into<Line<'static>>,
        body: impl IntoIterator<Item = Span<'a>>,
    ) {
        let mut label = label.into();
        let indent = label.width();
        let pieces: Vec<_> =
            body.into_iter().map(|span| (text::printable(&span.content), span.style)).collect();
        let cells: Vec<_> = pieces
            .iter()
            .flat_map(|(text, style)| text.graphemes(true).map(|g| (g, *style)))
            .collect();
        for mut rest in cells.split(|(grapheme, _)| *grapheme == "\n") {
            loop {
                let (row, after) =
                    rest.split_at(first_row(rest, self.width.saturating_sub(indent)));
                let mut line = std::mem::replace(&mut label, Line::raw(" ".repeat(indent)));
                for run in row.chunk_by(|a, b| a.1 == b.1) {
                    line.push_span(Span::styled(
                        run.iter().map(|cell| cell.0).collect::<String>(),
                        run[0].1,
                    ));
                }
                self.lines.push(line);
                rest = &after[after.iter().take_while(|cell| cell.0 == " ").count()..];
                if rest.is_empty() {
                    break;
                }
            }
        }
    }

    /// Text as people write it in a chat: fenced code is highlighted and `code` stands out.
    /// `quoted` bytes are underlined.
    pub fn markdown(
        &mut self,
        label: Span<'static>,
        text: &str,
        style: Style,
        quoted: &[Range<usize>],
        highlighter: &Highlighter,
    ) {
        let indent = Span::raw(" ".repeat(label.width()));
        let mut label = Some(label);
        let mut next_label = || label.take().unwrap_or_else(|| indent.clone());
        let mut lines = text.trim_end().split('\n');
        while let Some(line) = lines.next() {
            if let Some(language) = fence(line) {
                let code: Vec<_> =
                    lines.by_ref().take_while(|line| fence(line).is_none()).collect();
                for spans in highlighter.lines(language, &code.join("\n")) {
                    self.item(vec![next_label(), Span::styled("▏ ", FAINT)], spans);
                }
            } else {
                let (margin, line) = line.split_at(line.len() - line.trim_start_matches(' ').len());
                let margin = " ".repeat(margin.len().min(self.width / 2));
                let start = line.as_ptr().addr() - text.as_ptr().addr();
                self.item(
                    vec![next_label(), margin.into()],
                    inline(line, style, |at| quoted.iter().any(|q| q.contains(&(start + at)))),
                );
            }
        }
    }
}

/// Pads or shortens to exactly `width` cells.
pub fn fit(text: &str, width: usize) -> String {
    let mut fitted = text::printable(text).replace('\n', " ");
    if fitted.width() > width {
        let mut used = 1;
        let fits = |grapheme: &&str| {
            used += grapheme.width();
            used <= width
        };
        fitted =
            fitted.graphemes(true).take_while(fits).chain((width > 0).then_some("…")).collect();
    }
    let padding = " ".repeat(width.saturating_sub(fitted.width()));
    fitted + &padding
}

/// Ends a line that is too long with an ellipsis, where the terminal would just cut it.
pub fn clip(mut line: Line<'_>, width: u16) -> Line<'_> {
    let mut room = usize::from(width);
    if line.width() > room {
        line.spans.retain_mut(|span| {
            let is_shown = room > 0;
            if span.width() >= room {
                span.content = fit(&format!("{}…", span.content), room).into();
            }
            room = room.saturating_sub(span.width());
            is_shown
        });
    }
    line
}

fn fence(line: &str) -> Option<&str> {
    line.trim().strip_prefix("```").filter(|language| !language.contains('`'))
}

fn inline(line: &str, style: Style, is_quoted: impl Fn(usize) -> bool) -> Vec<Span<'_>> {
    let is_balanced = line.matches('`').count().is_multiple_of(2);
    let mut in_code = false;
    let styled = line.grapheme_indices(true).filter_map(|(at, grapheme)| {
        if grapheme == "`" && is_balanced {
            in_code = !in_code;
            return None;
        }
        let style = if in_code { style.patch(ACCENT) } else { style };
        Some(Span::styled(grapheme, if is_quoted(at) { style.patch(QUOTED) } else { style }))
    });
    styled.collect()
}

/// How many graphemes go on the first row: up to the last space or Chinese character that fits.
fn first_row(cells: &[(&str, Style)], width: usize) -> usize {
    let (mut used, mut last_break) = (0, None);
    for (position, (grapheme, _)) in cells.iter().enumerate() {
        if position > 0 && (*grapheme == " " || grapheme.starts_with(text::is_unspaced)) {
            last_break = Some(position);
        }
        used += grapheme.width();
        if used > width {
            return last_break.unwrap_or(position).max(1);
        }
    }
    cells.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_counts_cells_and_hangs_under_the_label() {
        let mut prose = Prose::new(12);
        prose.item("L2 ", [Span::raw("it forks a child\n子进程写新文件 unbreakableword")]);
        let lines: Vec<_> = prose.lines.iter().map(Line::to_string).collect();
        assert_eq!(
            lines,
            ["L2 it forks", "   a child", "   子进程写", "   新文件", "   unbreakab", "   leword"]
        );
    }

    #[test]
    fn a_clipped_line_ends_in_an_ellipsis() {
        let clipped = |width| clip(Line::from_iter(["ab", "消息", "c"]), width).to_string();
        assert_eq!([7, 6, 3, 2, 0].map(clipped), ["ab消息c", "ab消… ", "ab…", "a…", ""]);
    }

    #[test]
    fn fitting_counts_cells() {
        assert_eq!([fit("消息队列", 6), fit("ab", 4), fit("abc", 0)], ["消息… ", "ab  ", ""]);
    }
}
