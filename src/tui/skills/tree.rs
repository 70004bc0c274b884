//! The list of findings, technologies, topics and points, and its fuzzy search.

use std::cmp::Reverse;

use crossterm::event::Event;
use jiff::civil::Date;
use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::domain::Scope;
use crate::text::count;
use crate::tui::editor::Editor;
use crate::tui::list::{List, Move};
use crate::tui::prose::fit;
use crate::tui::standing::{axis, band, finding_mark};
use crate::tui::theme::{self, ACCENT, FAINT, PLAIN, STRONG};
use crate::view::Gate;
use crate::view::evidence::BAND_WIDTH;
use crate::view::skills::{SkillRow, SkillsView};

pub struct Tree {
    view: Option<SkillsView>,
    shown: Vec<Shown>,
    list: List,
    search: Editor,
    pub is_typing: bool,
}

/// A position in the view's findings or rows.
#[derive(Clone, Copy)]
enum Shown {
    Finding(usize),
    Row(usize),
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            view: None,
            shown: Vec::new(),
            list: List::default(),
            search: Editor::new("any technology or point"),
            is_typing: false,
        }
    }
}

impl Tree {
    pub fn show(&mut self, view: SkillsView) {
        self.view = Some(view);
        self.filter();
    }

    pub fn selected(&self) -> Option<Scope> {
        let view = self.view.as_ref()?;
        Some(match *self.shown.get(self.list.selected)? {
            Shown::Finding(finding) => view.findings[finding].finding.about.as_str().into(),
            Shown::Row(row) => view.rows[row].id.clone(),
        })
    }

    pub fn has_ladder(&self, id: &Scope) -> bool {
        self.view.iter().flat_map(|view| &view.rows).any(|row| row.id == *id && row.has_ladder)
    }

    pub fn step(&mut self, step: Move) {
        self.list.step(step, self.shown.len());
    }

    pub fn is_filtered(&self) -> bool {
        !self.search.text().trim().is_empty()
    }

    pub fn type_in(&mut self, event: &Event) {
        self.search.type_in(event);
        self.list = List::default();
        self.filter();
    }

    pub fn clear_search(&mut self) {
        self.search.replace("");
        (self.is_typing, self.list) = (false, List::default());
        self.filter();
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let title = match self.view.as_ref().map_or(0, |view| view.more_findings) {
            0 => "Skills".to_owned(),
            more => format!("Skills · `viva gaps` lists {}", count(more, "more finding")),
        };
        let inner = theme::pane(frame, area, &title);
        let [top, body] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(inner);
        let name_width = usize::from(inner.width).saturating_sub(BAND_WIDTH + 24).min(48);
        frame.render_widget(axis(name_width + 3, BAND_WIDTH), top);
        let searching = self.is_filtered();
        if searching || self.is_typing {
            let [slash, field] =
                Layout::horizontal([2, name_width as u16].map(Constraint::Length)).areas(top);
            frame.render_widget(Span::styled("/", ACCENT), slash);
            self.search.draw(frame, field, self.is_typing);
        }
        let Some(view) = &self.view else { return };
        if self.shown.is_empty() {
            frame.render_widget(
                Line::styled("Nothing matches. Esc clears the search.", FAINT),
                body,
            );
        }
        self.list.draw(frame, body, &self.shown, |shown| match *shown {
            Shown::Finding(finding) => {
                let view = &view.findings[finding];
                Line::from(vec![finding_mark(view), view.summary.as_str().into()])
            }
            Shown::Row(row) => line(&view.rows[row], view.today, name_width, searching),
        });
    }

    /// A search reaches the whole catalog. Without one, the user sees their own technologies.
    fn filter(&mut self) {
        let Some(view) = &self.view else { return };
        let rows = view.rows.iter().enumerate();
        if !self.is_filtered() {
            let mine =
                rows.filter(|(_, row)| row.is_mine).map(|(position, _)| Shown::Row(position));
            self.shown = (0..view.findings.len()).map(Shown::Finding).chain(mine).collect();
            return;
        }
        let pattern =
            Pattern::parse(&self.search.text(), CaseMatching::Ignore, Normalization::Smart);
        let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT), Vec::new());
        let scored = rows.filter_map(|(position, row)| {
            let score = pattern.score(Utf32Str::new(&row.searchable, &mut buffer), &mut matcher)?;
            Some((Reverse(score), row.depth > 0, position))
        });
        let mut scored: Vec<_> = scored.collect();
        scored.sort();
        self.shown = scored.into_iter().map(|(.., position)| Shown::Row(position)).collect();
    }
}

fn line(row: &SkillRow, today: Date, name_width: usize, searching: bool) -> Line<'static> {
    let name = match row.depth {
        1.. if searching => format!("{} › {}", row.technology, row.name),
        depth => "  ".repeat(depth) + &row.name,
    };
    let style = match (&row.point, row.depth) {
        (_, 0) => STRONG,
        (Some(point), _) if point.answers > 0 => PLAIN,
        (Some(_), _) => FAINT,
        (None, _) => PLAIN.italic(),
    };
    let mut line = Line::from(Span::styled(fit(&name, name_width) + " ", style));
    line.extend(
        row.point
            .as_ref()
            .map_or(vec![fit("", BAND_WIDTH).into()], |point| band(point, BAND_WIDTH)),
    );
    let gate = if row.point.is_none() && row.gate == Gate::Untested { "" } else { row.gate.name() };
    line.push_span(Span::styled(format!(" {gate:<10}"), theme::gate(row.gate)));
    line.push_span(match row.due {
        _ if row.avoided => Span::styled("not asked", FAINT),
        Some(due) if due <= today => Span::styled("due now", ACCENT.bold()),
        Some(due) => Span::styled(due.strftime("due %-d %b").to_string(), FAINT),
        None if row.point.is_some() && !row.has_ladder => Span::styled("no ladder", FAINT),
        None => Span::raw(""),
    });
    line
}
