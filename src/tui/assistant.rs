//! The Assistant screen: a conversation whose citations open their evidence.

use std::time::{Duration, Instant};

use crossterm::event::Event;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;

use super::editor::{self, Edit, Editor};
use super::keys::{self, Key, key, quiet};
use super::link::{Link, Message, Slot};
use super::list::{MOVES, Move};
use super::prose::Prose;
use super::screen::Screen;
use super::scroll::Scroll;
use super::theme::{self, ACCENT, BAD, FAINT, PLAIN, STRONG};
use crate::coach::assistant::{Conversation, Question};
use crate::coach::providers::Cancel;
use crate::error::Result;
use crate::view::assistant::{Answer, Citation};

const WELCOME: &str = "Ask about a technology, a point or a job. The answer rests on your own \
    interviews, and each number in it opens the evidence.";
const EXAMPLE: &str = "Type a question, such as: How am I doing on Redis?";

pub struct AssistantScreen {
    conversation: Conversation,
    turns: Vec<Turn>,
    editor: Editor,
    general: bool,
    waiting: Option<Waiting>,
    scroll: Scroll,
    /// An answer has come whole, and is read from its start.
    show_latest: bool,
    evidence: Option<Evidence>,
}

struct Turn {
    question: String,
    answer: Answer,
    /// Why the answer is not whole.
    failure: Option<String>,
}

struct Waiting {
    began: Instant,
    cancel: Cancel,
    so_far: Slot<String>,
    outcome: Slot<Result<(Conversation, Answer)>>,
}

/// One of the conversation's citations, opened.
struct Evidence {
    position: usize,
    lines: Vec<String>,
    arriving: Slot<Vec<String>>,
    scroll: Scroll,
}

#[derive(Clone, Copy)]
pub enum Action {
    Ask,
    Stop,
    SwitchMode,
    NextCitation,
    CloseEvidence,
    Scroll(Move),
    Edit(Edit),
    Leave,
}

impl Default for AssistantScreen {
    fn default() -> Self {
        Self {
            conversation: Conversation::default(),
            turns: Vec::new(),
            editor: Editor::new(EXAMPLE),
            general: false,
            waiting: None,
            scroll: Scroll::AT_END,
            show_latest: false,
            evidence: None,
        }
    }
}

impl AssistantScreen {
    fn ask(&mut self, link: &Link) {
        let text = self.editor.text().trim().to_owned();
        if text.is_empty() {
            return;
        }
        self.editor = Editor::new(EXAMPLE);
        self.scroll = Scroll::AT_END;
        self.turns.push(Turn { question: text.clone(), answer: Answer::default(), failure: None });
        let (cancel, so_far, outcome): (Cancel, Slot<_>, Slot<_>) = Default::default();
        self.waiting = Some(Waiting {
            began: Instant::now(),
            cancel: cancel.clone(),
            so_far: so_far.clone(),
            outcome: outcome.clone(),
        });
        let (conversation, question) =
            (self.conversation.clone(), Question { text, general: self.general });
        let (streaming, finished) = (link.clone(), link.clone());
        link.run(move |session| {
            let show = move |text: &str| {
                so_far.put(text.to_owned());
                streaming.send(Message::Arrived);
            };
            session.ask(conversation, question, cancel, show, move |answered| {
                outcome.put(answered);
                finished.send(Message::Arrived);
            });
            Ok(())
        });
    }

    fn stop(&mut self) {
        if let Some((waiting, turn)) = self.waiting.take().zip(self.turns.last_mut()) {
            waiting.cancel.cancel();
            turn.failure = Some("you stopped it".to_owned());
        }
    }

    /// The latest answer's first.
    fn citations(&self) -> Vec<&Citation> {
        let mut citations: Vec<&Citation> = Vec::new();
        for citation in self.turns.iter().rev().flat_map(|turn| &turn.answer.citations) {
            if !citations.contains(&citation) {
                citations.push(citation);
            }
        }
        citations
    }

    fn open_next_citation(&mut self, link: &Link) {
        let citations = self.citations();
        let position =
            self.evidence.as_ref().map_or(0, |open| (open.position + 1) % citations.len());
        let (about, arriving) = (citations[position].conclusion.about.clone(), Slot::default());
        link.fetch(&arriving, move |coach| coach.evidence_for(&about));
        self.evidence =
            Some(Evidence { position, lines: Vec::new(), arriving, scroll: Scroll::default() });
    }

    /// With the line at which the latest turn begins.
    fn transcript(&self, width: u16, link: &Link) -> (Prose, usize) {
        let (mut prose, mut latest) = (Prose::new(width), 0);
        prose.paragraph(WELCOME, FAINT);
        for Turn { question, answer, failure } in &self.turns {
            prose.blank();
            latest = prose.lines.len();
            prose.item(Span::styled("You  ", STRONG), [Span::styled(question, STRONG)]);
            if !answer.text.is_empty() {
                let label = Span::styled("viva ", ACCENT);
                prose.markdown(label, &answer.text, PLAIN, &[], &link.highlighter);
            }
            let unquoted =
                answer.citations.iter().filter(|c| !answer.text.contains(&c.conclusion.text));
            for Citation { number, conclusion } in unquoted {
                let label = Span::styled(format!("     [{number}] "), ACCENT);
                prose.item(label, [Span::styled(&conclusion.text, FAINT)]);
            }
            if let Some(failure) = failure {
                prose.item(Span::styled("     Did not finish: ", BAD), [Span::raw(failure)]);
            }
        }
        if let Some(waiting) = &self.waiting {
            prose.paragraph(
                &format!("     answering, {} s", waiting.began.elapsed().as_secs()),
                FAINT,
            );
        }
        (prose, latest)
    }
}

impl Screen for AssistantScreen {
    type Action = Action;

    fn keys(&self) -> Vec<Key<Action>> {
        if self.evidence.is_some() {
            let own = [
                key("Tab", "next citation", Action::NextCitation),
                key("Esc", "close", Action::CloseEvidence),
            ];
            return [own.to_vec(), keys::nested(MOVES, Action::Scroll)].concat();
        }
        let mut keys = match self.waiting {
            Some(_) => vec![key("Esc", "stop", Action::Stop)],
            None => vec![key("^D ^S", "ask", Action::Ask), key("Esc", "back", Action::Leave)],
        };
        if self.waiting.is_none() && !self.citations().is_empty() {
            keys.push(key("Tab", "evidence", Action::NextCitation));
        }
        let other_mode = if self.general { "use my history" } else { "general mode" };
        keys.push(key("F3", other_mode, Action::SwitchMode));
        keys.push(quiet("PgUp", "a page up", Action::Scroll(Move::PageUp)));
        let scroll = key("PgDn", "scroll", Action::Scroll(Move::PageDown));
        keys.push(Key { in_footer: !self.turns.is_empty(), ..scroll });
        [keys, keys::nested(editor::KEYS, Action::Edit)].concat()
    }

    fn act(&mut self, action: Action, link: &Link) {
        match action {
            Action::Ask => self.ask(link),
            Action::Stop => self.stop(),
            Action::SwitchMode => self.general = !self.general,
            Action::NextCitation => self.open_next_citation(link),
            Action::CloseEvidence => self.evidence = None,
            Action::Scroll(step) => {
                self.evidence.as_mut().map_or(&mut self.scroll, |open| &mut open.scroll).step(step);
            }
            Action::Edit(edit) => self.editor.apply(edit),
            Action::Leave => link.send(Message::Back),
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, link: &Link) {
        let opened = self.evidence.as_ref().map(|open| self.citations()[open.position].clone());
        if let Some((Citation { number, conclusion }, open)) = opened.zip(self.evidence.as_mut()) {
            let inner = theme::reading_pane(frame, area, &format!("Evidence for [{number}]"));
            let mut prose = Prose::new(inner.width);
            prose.paragraph(&conclusion.text, STRONG);
            prose.blank();
            for line in &open.lines {
                match line.split_once(": ") {
                    Some((lead, rest)) => {
                        prose.item("  ", [Span::styled(format!("{lead}: "), STRONG), rest.into()])
                    }
                    None => prose.paragraph(line, ACCENT),
                }
            }
            return open.scroll.draw(frame, inner, &prose.lines);
        }
        let rows = self.editor.rows(area.width.saturating_sub(4)).clamp(1, 6);
        let [above, below] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows + 2)]).areas(area);
        let inner = theme::pane(frame, above, "Assistant");
        let (transcript, latest) = self.transcript(inner.width, link);
        if std::mem::take(&mut self.show_latest) {
            self.scroll.reveal(latest..transcript.lines.len(), inner);
        }
        self.scroll.draw(frame, inner, &transcript.lines);
        let mode = if self.general { "general: no history is sent" } else { "about you" };
        let inner = theme::pane(frame, below, &format!("Your question · {mode}"));
        self.editor.draw(frame, inner, true);
    }

    fn is_typing(&self) -> bool {
        self.evidence.is_none()
    }

    fn type_in(&mut self, event: &Event, _: &Link) {
        self.editor.type_in(event);
    }

    fn close(&mut self, _: &Link) {
        self.stop();
        self.evidence = None;
    }

    fn refresh(&mut self, _: &Link) {
        if let Some(open) = &mut self.evidence {
            open.arriving.take().into_iter().for_each(|lines| open.lines = lines);
        }
        let Some((waiting, turn)) = self.waiting.as_ref().zip(self.turns.last_mut()) else {
            return;
        };
        waiting.so_far.take().into_iter().for_each(|text| turn.answer.text = text);
        match waiting.outcome.take() {
            None => return,
            Some(Ok((conversation, answer))) => {
                (self.conversation, turn.answer) = (conversation, answer)
            }
            Some(Err(error)) => turn.failure = Some(error.explained()),
        }
        (self.waiting, self.show_latest) = (None, true);
    }

    fn wakes_in(&self) -> Option<Duration> {
        self.waiting.as_ref().map(|_| Duration::from_secs(1))
    }
}
