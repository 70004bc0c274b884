//! Draws an interview under way: the transcript, the editor and the panes.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders};

use super::live::{Live, Overlay};
use crate::tui::link::Link;
use crate::tui::prose::{Prose, clip};
use crate::tui::theme::{self, ACCENT, BAD, CAUTION, FAINT, STRONG};
use crate::tui::{chrome, panes, turn};
use crate::view::interview::{Phase, Ungraded};
use crate::view::turn::Outcome;

pub fn draw(live: &mut Live, frame: &mut Frame, area: Rect, focused: bool, link: &Link) {
    let outline_line = match &live.overlay {
        Some(Overlay::Panes(list)) => Some(list.selected),
        _ => None,
    };
    let main = if area.width >= theme::WIDE {
        let side = Constraint::Length((area.width / 3).clamp(40, 56));
        let [main, side] = Layout::horizontal([Constraint::Fill(1), side]).areas(area);
        panes::draw(frame, side, &live.view.panes, outline_line);
        main
    } else if outline_line.is_some() {
        return panes::draw(frame, area, &live.view.panes, outline_line);
    } else {
        let [main, status] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        frame.render_widget(clip(panes::status_line(&live.view.panes), status.width), status);
        main
    };

    let inner = theme::pane(frame, main, &live.view.title);
    if let Some(form) = &mut live.check {
        form.draw(frame, inner, link);
    } else {
        let rows = live.composer.editor.rows(inner.width).clamp(3, (inner.height / 2).max(3));
        let room = inner.height.saturating_sub(if live.has_editor() { rows + 1 } else { 0 });
        // The editor follows the question, however tall the terminal is.
        let transcript = transcript(live, inner.width, link);
        let height = Constraint::Length((transcript.len() + 1).min(room.into()) as u16);
        let [top, bottom] = Layout::vertical([height, Constraint::Fill(1)]).areas(inner);
        live.scroll.draw(frame, top, &transcript);
        if live.has_editor() && !bottom.is_empty() {
            divider(live, frame, Rect { x: main.x, width: main.width, height: 1, ..bottom });
            let editor = Rect { y: bottom.y + 1, height: bottom.height - 1, ..bottom };
            live.composer.editor.draw(frame, editor, focused && live.is_typing());
        }
    }
    if let Some(Overlay::Menu(list)) = &live.overlay {
        chrome::menu(frame, main, "Menu", &live.menu(), list.selected);
    }
    live.confirm.iter_mut().for_each(|confirm| confirm.draw(frame, main));
}

fn transcript(live: &Live, width: u16, link: &Link) -> Vec<Line<'static>> {
    let mut turns = live.view.turns.clone();
    if let (Some(wording), Some(turn), Phase::Answering) =
        (&live.wording, turns.last_mut(), &live.view.phase)
    {
        *turn.probe.as_mut().unwrap_or(&mut turn.question) = format!("{wording}…");
    }
    let mut prose = Prose::new(width);
    prose.paragraph(&live.view.reason, FAINT);
    for turn in &turns {
        prose.blank();
        turn::exchange(&mut prose, turn, &link.highlighter);
        turn::marks(&mut prose, turn);
        // Advice on a story would answer its follow-ups, so it waits for the end.
        let teaches = turn.level.is_some() || live.view.phase == Phase::Feedback;
        if let Some(result) =
            turn.result.as_ref().filter(|r| teaches && r.outcome != Outcome::Passed)
        {
            turn::model_answer(&mut prose, turn, &link.highlighter);
            turn::reading(&mut prose, &result.read);
        }
    }
    match &live.view.phase {
        Phase::Grading => {
            let seconds = live.phase_began.elapsed().as_secs();
            let waited = if seconds > 1 { format!(" {seconds} s") } else { String::new() };
            prose.item(turn::INDENT, [Span::styled(format!("Saved. Grading…{waited}"), ACCENT)]);
        }
        Phase::Ungraded(Ungraded::Failed(error)) => {
            prose.item(turn::INDENT, [Span::styled("Not graded: ", BAD), error.explained().into()]);
            prose.item(
                turn::INDENT,
                [Span::styled("Your answer is saved. If you quit, it is graded next time.", FAINT)],
            );
        }
        _ => {}
    }
    prose.lines
}

fn divider(live: &Live, frame: &mut Frame, area: Rect) {
    let clock = |seconds: u32| format!("{:02}:{:02}", seconds / 60, seconds % 60);
    let spent = live.composer.seconds();
    let time = match live.view.seconds_left {
        None => Span::styled(format!(" {} ", clock(spent)), FAINT),
        Some(left) if left > spent => {
            Span::styled(format!(" {} left ", clock(left - spent)), ACCENT.not_dim())
        }
        Some(_) => Span::styled(" time is up: finish this answer ", CAUTION.not_dim()),
    };
    let end = |symbol| Span::styled(symbol, FAINT);
    let block = Block::new()
        .borders(Borders::TOP)
        .border_style(FAINT)
        .title(vec![end("├"), Span::styled(" Your answer ", STRONG.not_dim())])
        .title(Line::from(vec![time, end("─┤")]).right_aligned());
    frame.render_widget(block, area);
}
