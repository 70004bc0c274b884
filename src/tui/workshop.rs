//! The Workshop screen: a tailored resume as a diff, to accept line by line and export.

mod drawing;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::chooser::{self, Chooser};
use super::editor::{self, Edit, Editor};
use super::form::field::typed_path;
use super::keys::{self, Key, key, quiet};
use super::link::{Link, Message, Slot};
use super::list::{List, MOVES, Move};
use super::screen::Screen;
use super::scroll::Scroll;
use crate::coach::providers::Cancel;
use crate::coach::workshop::Destination;
use crate::coach::{Coach, Request};
use crate::domain::FindingId;
use crate::domain::documents::unmarked;
use crate::error::Result;
use crate::view::workshop::{Mark, RowView, VersionView};

#[derive(Default)]
pub struct WorkshopScreen {
    /// An error says what is missing before there can be a version.
    view: Option<Result<VersionView>>,
    opened: Slot<Result<VersionView>>,
    /// A failure here leaves the version as it is.
    changed: Slot<Result<VersionView>>,
    export_path: Slot<PathBuf>,
    list: List,
    details: Scroll,
    typing: Option<(Purpose, Editor)>,
    rewording: Option<(Instant, Cancel)>,
    /// Asks before the version, with the user's own wordings in it, is made again.
    redo: Option<Chooser<Action>>,
}

#[derive(Clone)]
enum Purpose {
    Line(usize),
    Fact { line: usize, draft: Option<FindingId> },
    Export,
}

#[derive(Clone, Copy)]
pub enum Action {
    Move(Move),
    ScrollDetails(Move),
    NextChange,
    Toggle,
    EditLine,
    AddFact,
    Practise,
    Export,
    AskToRedo { by_rules: bool },
    Confirm(chooser::Action),
    Tailor,
    Reword,
    NextJob,
    Submit,
    Edit(Edit),
    Cancel,
    Leave,
}

impl WorkshopScreen {
    fn version(&self) -> Option<&VersionView> {
        self.view.as_ref()?.as_ref().ok()
    }

    fn row(&self) -> Option<&RowView> {
        self.version()?.rows.get(self.list.selected)
    }

    fn change(
        &self,
        link: &Link,
        job: impl FnOnce(&Coach) -> Result<VersionView> + Send + 'static,
    ) {
        link.fetch(&self.changed, move |coach| Ok(job(coach)));
    }

    fn start_typing(&mut self, purpose: Purpose, text: &str) {
        let mut editor = Editor::new("");
        editor.replace(text);
        self.typing = Some((purpose, editor));
    }

    /// The editor stays open until the coach has taken its text, so that an error loses nothing.
    fn submit(&mut self, version: String, link: &Link) {
        let Some((purpose, editor)) = &self.typing else { return };
        let (purpose, text, notify) = (purpose.clone(), editor.text(), link.clone());
        self.change(link, move |coach| match purpose {
            Purpose::Line(line) => coach.reword(&version, line, &text),
            Purpose::Fact { line, draft } => coach.confirm_in(&version, line, draft, &text),
            Purpose::Export => {
                let path = typed_path(&text);
                coach
                    .export_resume(Some(&version), Destination { path: &path, overwrite: false })?;
                notify.notice(format!("Wrote {}", path.display()));
                coach.version(Some(&version))
            }
        });
    }

    fn reword(&mut self, shown: VersionView, link: &Link) {
        let (cancel, changed, waker) = (Cancel::default(), self.changed.clone(), link.clone());
        self.rewording = Some((Instant::now(), cancel.clone()));
        link.run(move |session| {
            session.tailor(&shown, cancel, move |version| {
                changed.put(version);
                waker.send(Message::Arrived);
            });
            Ok(())
        });
    }

    fn act_on(&mut self, action: Action, shown: VersionView, row: RowView, link: &Link) {
        let (version, line) = (shown.source.to_string(), row.line);
        match action {
            Action::Move(step) => self.list.step(step, shown.rows.len()),
            Action::NextChange => {
                let after =
                    (1..=shown.rows.len()).map(|n| (self.list.selected + n) % shown.rows.len());
                let mut marked = after.filter(|at| !shown.rows[*at].remarks().is_empty());
                self.list.selected = marked.next().unwrap_or(self.list.selected);
            }
            Action::Toggle => match row.change {
                Some(change) => self.change(link, move |coach| {
                    coach.decide(Some(&version), &[change.number], !change.accepted)
                }),
                None => {
                    self.start_typing(Purpose::Fact { line, draft: row.draft }, unmarked(&row.text))
                }
            },
            Action::EditLine => self.start_typing(Purpose::Line(line), unmarked(&row.text)),
            Action::AddFact => self.start_typing(Purpose::Fact { line, draft: None }, ""),
            Action::Practise => {
                let topics = row.failed.into_iter().map(|failure| failure.practise).collect();
                link.send(Message::Practise(Request { topics, ..Request::default() }));
            }
            Action::Export => {
                link.fetch(&self.export_path, move |coach| Ok(coach.export_path(&version)))
            }
            Action::AskToRedo { by_rules } => {
                let redo = if by_rules { Action::Tailor } else { Action::Reword };
                let (no, yes) = ("Keep this version", "Redo it; my edits stay");
                self.redo = Some(Chooser::confirm("Tailor again?", no, yes, redo));
            }
            Action::Confirm(action) => {
                if let Some(redo) = chooser::act(&mut self.redo, action) {
                    self.act(redo, link);
                }
            }
            Action::Tailor => self.change(link, move |coach| {
                coach.tailor(Some(shown.job.as_str()), Some(shown.resume.as_str()), true)
            }),
            Action::Reword => self.reword(shown, link),
            Action::NextJob => self.change(link, move |coach| coach.next_job(&shown)),
            Action::Submit => self.submit(version, link),
            Action::ScrollDetails(_) | Action::Edit(_) | Action::Cancel | Action::Leave => {}
        }
        self.details = Scroll::default();
    }
}

impl Screen for WorkshopScreen {
    type Action = Action;

    fn keys(&self) -> Vec<Key<Action>> {
        let back = key("Esc", "back", Action::Leave);
        let Some(row) = self.row() else { return vec![back] };
        if let Some((purpose, _)) = &self.typing {
            let submit = match purpose {
                Purpose::Line(_) => key("^D ^S", "save", Action::Submit),
                Purpose::Fact { .. } => key("^D ^S", "confirm as true", Action::Submit),
                Purpose::Export => key("Enter ^D ^S", "export", Action::Submit),
            };
            let own = vec![submit, key("Esc", "cancel", Action::Cancel)];
            return [own, keys::nested(editor::KEYS, Action::Edit)].concat();
        } else if self.rewording.is_some() {
            return vec![key("Esc", "stop", Action::Cancel)];
        } else if self.redo.is_some() {
            return keys::nested(chooser::keys(), Action::Confirm);
        }
        let toggle = match &row.change {
            Some(change) if !change.objections.is_empty() => None,
            Some(change) => Some(if change.accepted { "reject" } else { "accept" }),
            None => row.draft.as_ref().map(|_| "confirm"),
        };
        let is_new = matches!(row.mark, Mark::Added | Mark::Draft);
        let keys = [
            Some(key("n Tab", "next change", Action::NextChange)),
            toggle.map(|does| key("Space Enter", does, Action::Toggle)),
            row.failed.as_ref().map(|_| key("p", "practise", Action::Practise)),
            Some(key("x", "export", Action::Export)),
            Some(back),
            (!is_new).then_some(key("e", "edit", Action::EditLine)),
            Some(key("f", "add a fact", Action::AddFact)),
            Some(key("r", "redo with the provider", Action::AskToRedo { by_rules: false })),
            Some(quiet("t", "redo by rules", Action::AskToRedo { by_rules: true })),
            Some(quiet("o", "another job", Action::NextJob)),
            Some(quiet("J", "details down", Action::ScrollDetails(Move::Down))),
            Some(quiet("K", "details up", Action::ScrollDetails(Move::Up))),
        ];
        keys.into_iter().flatten().chain(keys::nested(MOVES, Action::Move)).collect()
    }

    fn act(&mut self, action: Action, link: &Link) {
        match action {
            Action::Leave => link.send(Message::Back),
            Action::Cancel => {
                self.typing = None;
                self.close(link);
            }
            Action::Edit(edit) => self.typing.iter_mut().for_each(|(_, editor)| editor.apply(edit)),
            Action::ScrollDetails(step) => self.details.step(step),
            _ => {
                if let Some((shown, row)) = self.version().cloned().zip(self.row().cloned()) {
                    self.act_on(action, shown, row, link);
                }
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &Link) {
        drawing::draw(self, frame, area);
        self.redo.iter_mut().for_each(|redo| redo.draw(frame, area));
    }

    fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    fn has_unsaved_text(&self) -> bool {
        matches!(self.typing, Some((Purpose::Line(_) | Purpose::Fact { .. }, _)))
    }

    fn type_in(&mut self, event: &Event, _: &Link) {
        self.typing.iter_mut().for_each(|(_, editor)| editor.type_in(event));
    }

    fn open(&mut self, link: &Link) {
        let shown = self.version().map(|version| version.source.to_string());
        link.fetch(&self.opened, move |coach| {
            let again = shown.and_then(|source| coach.version(Some(&source)).ok());
            Ok(again.map_or_else(|| coach.open_workshop(), Ok))
        });
    }

    fn close(&mut self, _: &Link) {
        self.rewording.take().into_iter().for_each(|(_, cancel)| cancel.cancel());
    }

    fn refresh(&mut self, link: &Link) {
        self.view = self.opened.take().or(self.view.take());
        if let Some(changed) = self.changed.take() {
            self.rewording = None;
            match changed {
                Ok(version) => (self.view, self.typing) = (Some(Ok(version)), None),
                Err(error) => link.send(Message::Failed(error)),
            }
        }
        if let Some(path) = self.export_path.take() {
            self.start_typing(Purpose::Export, &path.to_string_lossy());
        }
    }

    fn wakes_in(&self) -> Option<Duration> {
        self.rewording.as_ref().map(|_| Duration::from_secs(1))
    }
}
