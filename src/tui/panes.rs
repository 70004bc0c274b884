//! Draws the side panes (the estimate or the story, the gate, the outline), or the one line that they fold into.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};

use super::prose::{Prose, fit};
use super::scroll::Scroll;
use super::standing::{arrow, axis, band, conditions, gate};
use super::theme::{self, ACCENT, FAINT, PLAIN, STRONG};
use super::turn::symbol;
use crate::text::Facet;
use crate::view::evidence::{BAND_WIDTH, PointView};
use crate::view::panes::{OutlineLine, Panes, PointPanes, SubjectPanes};
use crate::view::story::StoryView;

pub fn draw(frame: &mut Frame, area: Rect, panes: &Panes, outline_line: Option<usize>) {
    let room = area.width.saturating_sub(4);
    let neighbours = if area.height < 30 { 2 } else { usize::MAX };
    let (first, point) = match &panes.subject {
        SubjectPanes::Point(panes) => {
            (("Estimate".to_owned(), estimate(panes, neighbours, room.into())), Some(&panes.point))
        }
        SubjectPanes::Story(story, competency) => {
            (("Your story so far".to_owned(), parts(story, room.into())), competency.as_ref())
        }
    };
    let gate = point.map(|point| (format!("Gate · bar {}", point.bar), gate_lines(point, room)));
    let mut rest = area;
    for (title, lines) in [first].into_iter().chain(gate) {
        let height = Constraint::Length(lines.len() as u16 + 2);
        let [top, below] = Layout::vertical([height, Constraint::Fill(1)]).areas(rest);
        let inner = theme::pane(frame, top, &title);
        frame.render_widget(Text::from(lines), inner);
        rest = below;
    }
    let inner = theme::pane(frame, rest, "Defense outline");
    Scroll::default().draw(frame, inner, &outline(&panes.outline, inner, outline_line));
}

pub fn status_line(panes: &Panes) -> Line<'static> {
    match &panes.subject {
        SubjectPanes::Point(panes) => {
            let mut line = Line::styled(" Estimate ", PLAIN);
            line.extend(band(&panes.point, BAND_WIDTH));
            line.extend([arrow(panes.moved), " ".into(), gate(panes.point.gate)]);
            line.push_span(Span::styled(format!(" · next: {}", panes.point.next), FAINT));
            line
        }
        SubjectPanes::Story(story, _) => {
            let facets = story.parts.iter().take(Facet::ALL.len());
            let spans = facets.flat_map(|part| {
                [" ".into(), symbol(part.score), format!("{} ", part.name).into()]
            });
            spans.collect::<Vec<Span>>().into()
        }
    }
}

fn parts(story: &StoryView, width: usize) -> Vec<Line<'static>> {
    let rows = story.parts.iter().map(|part| {
        let name = fit(&part.name, width.saturating_sub(16).min(24));
        Line::from(vec![
            symbol(part.score),
            name.into(),
            Span::styled(format!(" {}", part.state), FAINT),
        ])
    });
    rows.collect()
}

fn estimate(panes: &PointPanes, neighbours: usize, width: usize) -> Vec<Line<'static>> {
    let band_width = if width < 40 { 16 } else { BAND_WIDTH };
    let name_width = width.saturating_sub(band_width + 3).min(28);
    let row = |point: &PointView, style| {
        let mut line = Line::from(Span::styled(fit(&point.name, name_width) + " ", style));
        line.extend(band(point, band_width));
        line
    };
    let mut current = row(&panes.point, STRONG);
    current.push_span(arrow(panes.moved));
    let others = panes
        .neighbours
        .iter()
        .take(neighbours)
        .map(|p| row(p, if p.answers == 0 { FAINT } else { PLAIN }));
    [axis(name_width + 1, band_width), current].into_iter().chain(others).collect()
}

fn gate_lines(point: &PointView, width: u16) -> Vec<Line<'static>> {
    let mut prose = Prose::new(width);
    let level = point.level.filter(|level| *level > 0).map(|level| format!(" · about L{level}"));
    prose.item("", [gate(point.gate), level.unwrap_or_default().into()]);
    conditions(&mut prose, &point.conditions, point.gate);
    prose.item(Span::styled("Next: ", FAINT), [Span::raw(&point.next)]);
    prose.lines
}

/// The follow-ups share the rows that the lines leave, and the selected one always has two.
fn outline(lines: &[OutlineLine], area: Rect, selected: Option<usize>) -> Vec<Line<'static>> {
    let width = usize::from(area.width);
    if lines.is_empty() {
        let mut prose = Prose::new(area.width);
        prose.paragraph("Nothing left to defend here. Add a technology in Settings.", FAINT);
        return prose.lines;
    }
    let kept = if selected.is_some() { 2 } else { 0 };
    let room = usize::from(area.height).saturating_sub(kept);
    let spare = room.saturating_sub(lines.len());
    let hidden = selected.map_or(0, |line| (line + 1).saturating_sub(room));
    let rows = lines.iter().enumerate().skip(hidden).flat_map(|(position, line)| {
        let heading = Line::from(vec![
            match selected == Some(position) {
                true => theme::pointer(true),
                false => Span::styled(format!("{} ", position + 1), ACCENT),
            },
            fit(&line.line, width.saturating_sub(line.standing.len() + 3)).into(),
            Span::styled(
                format!(" {}", line.standing),
                if line.holds.is_some() { PLAIN } else { FAINT },
            ),
        ]);
        let rows = spare / lines.len() + usize::from(position < spare % lines.len());
        let rows = if selected == Some(position) { rows + kept } else { rows };
        let mut follow_up = Prose::new(area.width);
        follow_up.item("  ", [Span::styled(&line.follow_up, FAINT)]);
        if follow_up.lines.len() > rows {
            follow_up.lines.truncate(rows);
            follow_up.append(Span::styled("…", FAINT));
        }
        [heading].into_iter().chain(follow_up.lines)
    });
    rows.collect()
}
