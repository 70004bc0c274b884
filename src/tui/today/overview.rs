//! Draws Today: what to do, what is due and what has changed.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::tui::list::List;
use crate::tui::prose::{Prose, fit};
use crate::tui::scroll::Scroll;
use crate::tui::standing::{arrow, axis, band, gate};
use crate::tui::theme::{self, FAINT};
use crate::view::evidence::BAND_WIDTH;
use crate::view::study::day_name;
use crate::view::today::{DueView, TodayView};

pub fn draw(frame: &mut Frame, area: Rect, view: &TodayView, list: &mut List) {
    let room = area.width.saturating_sub(4);
    let (due, changed) = (due(&view.due, room), changed(view, room));
    let height = |rows: usize| rows.min(200) as u16 + 2;
    let [top, middle, bottom] = Layout::vertical([
        Constraint::Length(height(view.suggestions.len().min(7))),
        Constraint::Length(height(due.len()).min(area.height / 2 - area.height / 8)),
        Constraint::Fill(1),
    ])
    .areas(area);

    let title = [vec![day_name(view.date)], view.deadlines.clone()].concat().join(" · ");
    let inner = theme::pane(frame, top, &title);
    let widest = view
        .suggestions
        .iter()
        .map(|suggestion| Span::raw(&suggestion.text).width())
        .max()
        .unwrap_or(0);
    let width = widest.min(usize::from(room) / 2) + 2;
    list.draw(frame, inner, &view.suggestions, |suggestion| {
        Line::from(vec![
            fit(&suggestion.text, width).into(),
            Span::styled(&suggestion.detail, FAINT),
        ])
    });
    let waiting = if view.due.waiting > 0 {
        format!(" · {} more can wait", view.due.waiting)
    } else {
        String::new()
    };
    let inner = theme::pane(frame, middle, &format!("Due{waiting}"));
    Scroll::default().draw(frame, inner, &due);
    let inner = theme::pane(frame, bottom, "Changed today");
    Scroll::default().draw(frame, inner, &changed);
}

fn due(view: &DueView, width: u16) -> Vec<Line<'static>> {
    if view.due.is_empty() {
        let next = view.next.map(|day| format!(" until {}", day_name(day))).unwrap_or_default();
        return faint(&format!("Nothing is due{next}. A miss comes back the next day."), width);
    }
    let title_width = (usize::from(width) * 2 / 5).min(44);
    let rows = view.due.iter().map(|item| {
        let reason = if item.has_ladder {
            &item.reason
        } else {
            "it has no ladder; Skills offers to write one"
        };
        Line::from(vec![
            format!("{} {} ", fit(&item.title, title_width), item.level).into(),
            Span::styled(reason.to_owned(), FAINT),
        ])
    });
    rows.collect()
}

fn changed(view: &TodayView, width: u16) -> Vec<Line<'static>> {
    if view.changed.is_empty() {
        return faint("No answers yet today. Each one moves a band here.", width);
    }
    let name_width = (usize::from(width) / 4).min(32);
    let rows = view.changed.iter().map(|(point, moved)| {
        let mut line = Line::from(fit(&point.name, name_width) + " ");
        line.extend(band(point, BAND_WIDTH));
        let next = Span::styled(format!(" · {}", point.next), FAINT);
        line.extend([arrow(*moved), " ".into(), gate(point.gate), next]);
        line
    });
    [axis(name_width + 1, BAND_WIDTH)].into_iter().chain(rows).collect()
}

fn faint(text: &str, width: u16) -> Vec<Line<'static>> {
    let mut prose = Prose::new(width);
    prose.paragraph(text, FAINT);
    prose.lines
}
