//! The box in which one setting is changed: a list to choose from, or a line to type.

use crossterm::event::Event;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::domain::provider::Setting;
use crate::tui::editor::{self, Edit, Editor};
use crate::tui::keys::{Key, key, nested};
use crate::tui::list::{List, MOVES, Move};
use crate::tui::theme::{self, FAINT};
use crate::view::providers::SettingView;

pub struct Field {
    setting: SettingView,
    list: List,
    editor: Editor,
}

#[derive(Clone, Copy)]
pub enum Action {
    Move(Move),
    Edit(Edit),
    Clear,
}

impl Field {
    pub fn new(setting: SettingView) -> Self {
        let current = setting.choices.iter().position(|choice| *choice == setting.value);
        let mut editor = Editor::new("Empty means the default");
        if setting.name != Setting::Key {
            editor.replace(&setting.value);
        }
        Self { list: List::at(current.unwrap_or(0)), editor, setting }
    }

    /// `None` if it was left as it was.
    pub fn changed_value(&self) -> Option<String> {
        let chosen = self.setting.choices.get(self.list.selected);
        let value = chosen.map_or_else(|| self.editor.text(), |choice| (*choice).to_owned());
        let before = if self.setting.name == Setting::Key { "" } else { &self.setting.value };
        (value != before).then_some(value)
    }

    pub fn is_typing(&self) -> bool {
        self.setting.choices.is_empty()
    }

    pub fn keys(&self) -> Vec<Key<Action>> {
        if !self.is_typing() {
            return nested(MOVES, Action::Move);
        }
        let on_one_line =
            |key: &Key<Edit>| !matches!(key.action, Edit::NewLine | Edit::Undo | Edit::Redo);
        let edits = nested(editor::KEYS.into_iter().filter(on_one_line), Action::Edit);
        [vec![key("^U", "clear", Action::Clear)], edits].concat()
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Move(step) => self.list.step(step, self.setting.choices.len()),
            Action::Edit(edit) => self.editor.apply(edit),
            Action::Clear => self.editor.replace(""),
        }
    }

    pub fn type_in(&mut self, event: &Event) {
        match event {
            Event::Paste(text) => {
                self.editor.type_in(&Event::Paste(text.replace(['\r', '\n'], "")))
            }
            key => self.editor.type_in(key),
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let rows = self.setting.choices.len().max(2);
        let inner = theme::popup(frame, area, self.setting.name.title(), 66, rows);
        if !self.is_typing() {
            self.list.draw(frame, inner, &self.setting.choices, |choice| (*choice).into());
        } else if self.setting.name == Setting::Key {
            frame.render_widget(masked(self.editor.text().chars().count()), inner);
        } else {
            self.editor.draw(frame, inner, true);
        }
    }
}

fn masked(length: usize) -> Line<'static> {
    match length {
        0 => Line::styled("Paste the key. It is never shown.", FAINT),
        _ => "•".repeat(length).into(),
    }
}
