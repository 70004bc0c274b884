//! Draws the diff, and beside or under it what there is to say of the selected line.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};

use super::{Purpose, WorkshopScreen};
use crate::domain::documents::{heading_level, unmarked};
use crate::text::count;
use crate::tui::prose::Prose;
use crate::tui::theme::{self, ACCENT, BAD, CAUTION, FAINT, GOOD, PLAIN, STRONG};
use crate::view::workshop::{Mark, RowView, VersionView};

const LEGEND: &str = "↑ move up   − leave out   + add   ~ reword   ? draft   ! at risk";

pub fn draw(screen: &mut WorkshopScreen, frame: &mut Frame, area: Rect) {
    let Some(Ok(view)) = &screen.view else {
        let inner = theme::pane(frame, area, "Workshop");
        let mut prose = Prose::new(inner.width);
        if let Some(Err(error)) = &screen.view {
            prose.paragraph("The workshop tailors your resume to a posting.", STRONG);
            prose.paragraph(&format!("It cannot start: {}", error.explained()), PLAIN);
            prose.blank();
            prose.paragraph("Here, 4 then a adds a resume, and 5 then a adds a posting.", FAINT);
        }
        return frame.render_widget(Text::from(prose.lines), inner);
    };
    let editor_rows = if screen.typing.is_some() { 4 } else { 0 };
    let [area, below] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(editor_rows)]).areas(area);
    let [diff, details] = match area.width >= theme::WIDE {
        true => Layout::horizontal([Constraint::Fill(2), Constraint::Fill(1)]).areas(area),
        false => {
            Layout::vertical([Constraint::Fill(1), Constraint::Length(9 - editor_rows)]).areas(area)
        }
    };

    let changes = view.rows.iter().filter_map(|row| row.change.as_ref());
    let (accepted, all) =
        (changes.clone().filter(|change| change.accepted).count(), changes.count());
    let title =
        format!("Workshop · {} · {accepted} of {} accepted", view.source, count(all, "change"));
    let inner = theme::pane(frame, diff, &title);
    screen.list.draw(frame, inner, &view.rows, row);

    let status = match (&screen.rewording, view.problems.len()) {
        (Some((began, _)), _) => format!("Drafting and reviewing, {} s", began.elapsed().as_secs()),
        (None, 0) => "Ready to export".to_owned(),
        (None, problems) => format!("Export blocked by {}", count(problems, "problem")),
    };
    let inner = theme::pane(frame, details, &status);
    let remarks = remarks(view, view.rows.get(screen.list.selected), inner.width);
    screen.details.draw(frame, inner, &remarks.lines);

    if let Some((purpose, editor)) = &mut screen.typing {
        let title = match purpose {
            Purpose::Line(_) => "Your wording",
            Purpose::Fact { .. } => "A fact about this experience, worded as a resume line",
            Purpose::Export => "Export to a .docx, .html or .md file",
        };
        let inner = theme::pane(frame, below, title);
        editor.draw(frame, inner, true);
    }
}

fn row(row: &RowView) -> Line<'_> {
    let is_accepted = row.change.as_ref().is_some_and(|change| change.accepted);
    let (text, style) = match row.mark {
        _ if heading_level(&row.text).is_some() => (unmarked(&row.text), STRONG),
        Mark::Dropped if is_accepted => (&*row.text, FAINT.crossed_out()),
        Mark::Added | Mark::Reworded if is_accepted => (&*row.text, GOOD),
        Mark::Added | Mark::Reworded | Mark::Draft => (&*row.text, FAINT),
        Mark::Kept | Mark::Lifted | Mark::Dropped => (&*row.text, PLAIN),
    };
    Line::from(vec![
        Span::styled(row.gutter(), ACCENT),
        Span::styled(if row.failed.is_some() { "! " } else { "  " }, BAD),
        Span::styled(text, style),
    ])
}

fn remarks(view: &VersionView, row: Option<&RowView>, width: u16) -> Prose {
    let mut prose = Prose::new(width);
    view.unfinished.iter().for_each(|step| prose.paragraph(step, CAUTION));
    for problem in &view.problems {
        prose.item(Span::styled("✗ ", BAD), [Span::raw(problem.to_string())]);
    }
    let Some(row) = row else { return prose };
    prose.paragraph(unmarked(&row.text), STRONG);
    for (label, text) in row.remarks() {
        let style = if matches!(label, "Refused" | "At risk") { BAD } else { ACCENT };
        match label {
            "" => prose.item("  ", [Span::raw(text)]),
            _ => prose.item("", [Span::styled(format!("{label}: "), style), Span::raw(text)]),
        }
    }
    if row.remarks().is_empty() {
        prose.blank();
        prose.paragraph(LEGEND, FAINT);
    }
    prose
}
