//! The text box of a form: an editor that also takes text from a file or the user's own editor.

use std::ffi::OsStr;
use std::path::PathBuf;

use ratatui::Frame;
use ratatui::layout::Rect;

use crate::coach::Coach;
use crate::coach::documents::Rereadable;
use crate::coach::providers::Cancel;
use crate::error::Result;
use crate::tui::editor::{self, Edit, Editor};
use crate::tui::keys::{Key, key, nested};
use crate::tui::link::{Link, Message, Slot};
use crate::tui::theme;

pub struct Field {
    pub editor: Editor,
    /// The file that the text came from, and what its reader warned of.
    pub file: Option<(PathBuf, Vec<String>)>,
    /// The text of a document that is in the log.
    pub stored: Slot<String>,
    /// From the user's own editor.
    edited: Slot<String>,
    loaded: Slot<(PathBuf, (String, Vec<String>))>,
    /// Text that Esc may drop at once: it is kept elsewhere, or Esc has warned of it.
    expendable: Option<String>,
    /// Of the provider's reading, if one is under way.
    cancel: Cancel,
}

#[derive(Clone, Copy)]
pub enum Action {
    OwnEditor,
    Edit(Edit),
}

impl Field {
    pub fn new(placeholder: &str) -> Self {
        let (stored, edited, loaded) = Default::default();
        Self {
            editor: Editor::new(placeholder),
            file: None,
            stored,
            edited,
            loaded,
            expendable: None,
            cancel: Cancel::default(),
        }
    }

    pub fn keys() -> Vec<Key<Action>> {
        [vec![key("F2", "editor", Action::OwnEditor)], nested(editor::KEYS, Action::Edit)].concat()
    }

    pub fn act(&mut self, action: Action, link: &Link) {
        match action {
            Action::OwnEditor => link.send(Message::Edit(self.editor.text(), self.edited.clone())),
            Action::Edit(edit) => self.editor.apply(edit),
        }
    }

    /// What is there, if it is one line that looks like a path.
    pub fn path(&self) -> Option<PathBuf> {
        let text = self.editor.text();
        let path = typed_path(&text);
        let is_extension = |end: &OsStr| {
            (2..=5).contains(&end.len())
                && end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic)
        };
        let is_path =
            path.extension().is_some_and(is_extension) || path.has_root() || path.starts_with(".");
        (is_path && !text.trim().contains('\n')).then_some(path)
    }

    pub fn load(&self, path: PathBuf, link: &Link) {
        link.fetch(&self.loaded, move |_| Coach::text_of(&path).map(|read| (path, read)));
    }

    /// Reads the text by rules, then with the provider if there is one, and hands the result to `done`.
    pub fn read<T: Rereadable>(
        &mut self,
        link: &Link,
        by_rules: impl FnOnce(&Coach, &str) -> Result<T> + Send + 'static,
        done: impl FnOnce(&Coach, T) -> Result<()> + Send + 'static,
    ) {
        std::mem::take(&mut self.cancel).cancel();
        let (text, cancel, [before, after]) =
            (self.editor.text(), self.cancel.clone(), [link.clone(), link.clone()]);
        link.run(move |session| {
            let read = by_rules(&session.coach, &text)?;
            let is_waiting = session.reread(read, cancel, move |session, read| {
                done(&session.coach, read).inspect(|()| after.send(Message::Arrived))
            })?;
            if is_waiting {
                before.notice("The provider is reading it too.");
            }
            Ok(())
        });
    }

    /// Whether the text was replaced.
    pub fn refresh(&mut self) -> bool {
        let loaded = self.loaded.take().map(|(path, (text, warnings))| {
            self.file = Some((path, warnings));
            text
        });
        let kept =
            loaded.or(self.stored.take()).inspect(|text| self.expendable = Some(text.clone()));
        kept.or(self.edited.take()).map(|text| self.editor.replace(&text)).is_some()
    }

    pub fn has_unsaved_text(&self) -> bool {
        let text = self.editor.text();
        !text.trim().is_empty() && self.expendable != Some(text)
    }

    /// Typed text takes a second Esc.
    pub fn may_discard(&mut self, link: &Link) -> bool {
        let may = !self.has_unsaved_text();
        if !may {
            self.expendable = Some(self.editor.text());
            link.notice("This is not saved. Esc again discards it.");
        }
        may
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, title: &str) {
        let inner = theme::pane(frame, area, title);
        self.editor.draw(frame, inner, true);
    }
}

impl Drop for Field {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// A path as typed, or as dropped on the terminal. No shell has seen its quotes or its `~/`.
pub fn typed_path(text: &str) -> PathBuf {
    let typed =
        text.trim().trim_matches(['\'', '"']).trim_start_matches("file://").replace("\\ ", " ");
    let in_home =
        typed.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    in_home.unwrap_or(typed.into())
}
