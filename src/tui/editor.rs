//! The wrapping text editor. Only this file knows the library behind it.

use crossterm::event::{Event, KeyCode};
use ratatui::Frame;
use ratatui::layout::Rect;
use tui_textarea::{CursorMove, CursorRenderMode, TextArea, WrapMode};
use unicode_segmentation::UnicodeSegmentation;

use super::keys::{self, Key, quiet};
use super::theme::{FAINT, PLAIN};
use crate::text;

pub struct Editor {
    input: TextArea<'static>,
    /// Of the latest frame.
    height: u16,
}

#[derive(Clone, Copy)]
pub enum Edit {
    NewLine,
    Indent,
    Undo,
    Redo,
    Left,
    Right,
    Move(CursorMove),
    DeleteBack,
    DeleteForward,
    DeleteWord,
    DeleteToEnd,
}

/// Those that the help page lists. Enter never submits.
pub const KEYS: [Key<Edit>; 9] = [
    quiet("Enter ^J", "new line", Edit::NewLine),
    quiet("^U", "undo", Edit::Undo),
    quiet("^R", "redo", Edit::Redo),
    quiet("Home ^A", "start of the line", Edit::Move(CursorMove::Head)),
    quiet("End ^E", "end of the line", Edit::Move(CursorMove::End)),
    quiet("^← Alt+b", "a word back", Edit::Move(CursorMove::WordBack)),
    quiet("^→ Alt+f", "a word on", Edit::Move(CursorMove::WordForward)),
    quiet("^W", "delete a word", Edit::DeleteWord),
    quiet("^K", "delete to the line's end", Edit::DeleteToEnd),
];

const OBVIOUS_KEYS: [Key<Edit>; 7] = [
    quiet("←", "", Edit::Left),
    quiet("→", "", Edit::Right),
    quiet("↑", "", Edit::Move(CursorMove::Up)),
    quiet("↓", "", Edit::Move(CursorMove::Down)),
    quiet("Backspace ^H", "", Edit::DeleteBack),
    quiet("Alt+Backspace", "", Edit::DeleteWord),
    quiet("Delete", "", Edit::DeleteForward),
];

impl Editor {
    pub fn new(placeholder: &str) -> Self {
        let mut area = TextArea::default();
        area.set_wrap_mode(WrapMode::Word);
        // The terminal's own cursor marks the caret, which is where input methods open.
        area.set_cursor_render_mode(CursorRenderMode::Hidden);
        area.set_cursor_line_style(PLAIN);
        area.set_placeholder_text(placeholder);
        area.set_placeholder_style(FAINT);
        area.set_undo_coalescing(true);
        area.set_max_histories(1_000);
        Self { input: area, height: 0 }
    }

    pub fn text(&self) -> String {
        self.input.lines().join("\n")
    }

    /// Can be undone.
    pub fn replace(&mut self, text: &str) {
        self.input.clear();
        self.input.insert_str(text::printable(text));
    }

    pub fn type_in(&mut self, event: &Event) {
        match event {
            Event::Paste(pasted) => _ = self.input.insert_str(text::printable(pasted)),
            Event::Key(key) => match key.code {
                KeyCode::Char(c) if keys::is_text(key) => {
                    text::printable(&c.to_string()).chars().for_each(|c| self.input.insert_char(c));
                }
                _ => keys::find(&OBVIOUS_KEYS, key).into_iter().for_each(|edit| self.apply(edit)),
            },
            _ => {}
        }
    }

    pub fn apply(&mut self, edit: Edit) {
        let (before, after) = self.graphemes_at_caret();
        let area = &mut self.input;
        match edit {
            Edit::NewLine => area.insert_newline(),
            Edit::Indent => _ = area.insert_str("    "),
            Edit::Undo => _ = area.undo(),
            Edit::Redo => _ = area.redo(),
            Edit::Left => (0..before).for_each(|_| area.move_cursor(CursorMove::Back)),
            Edit::Right => (0..after).for_each(|_| area.move_cursor(CursorMove::Forward)),
            Edit::Move(to) => area.move_cursor(to),
            Edit::DeleteBack => (0..before).for_each(|_| _ = area.delete_char()),
            Edit::DeleteForward => _ = area.delete_str(after),
            Edit::DeleteWord => _ = area.delete_word(),
            Edit::DeleteToEnd => _ = area.delete_line_by_end(),
        }
    }

    /// Whether the caret is in the margin under some text, where Tab means to indent code.
    pub fn is_at_indent(&self) -> bool {
        let (row, column) = self.input.cursor();
        let lines = self.input.lines();
        lines[..row].iter().any(|above| !above.trim().is_empty())
            && lines[row].chars().take(column).all(|c| c == ' ')
    }

    /// The rows that the text takes at this width.
    pub fn rows(&mut self, width: u16) -> u16 {
        self.input.measure(width).content_rows
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, focused: bool) {
        // The library stays scrolled when it is given more rows.
        if std::mem::replace(&mut self.height, area.height) < area.height {
            let (row, column) = self.input.cursor();
            self.input.scroll((-i16::MAX, 0));
            self.input.move_cursor(CursorMove::Jump(row as u16, column as u16));
        }
        frame.render_widget(&self.input, area);
        if focused && !area.is_empty() {
            frame.set_cursor_position(
                self.input.rendered_cursor_position().unwrap_or(area.as_position()),
            );
        }
    }

    /// The library steps by character, which would split an accent or an emoji.
    fn graphemes_at_caret(&self) -> (usize, usize) {
        let (row, column) = self.input.cursor();
        let line = &self.input.lines()[row];
        let caret = line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
        let length = |grapheme: Option<&str>| grapheme.map_or(1, |g| g.chars().count());
        (
            length(line[..caret].graphemes(true).next_back()),
            length(line[caret..].graphemes(true).next()),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_steps_over_whole_graphemes() {
        let mut editor = Editor::new("");
        editor.replace("中e\u{301}👨‍👩‍👧文x");
        for edit in [Edit::Left, Edit::Left, Edit::DeleteBack, Edit::Left, Edit::DeleteForward] {
            editor.apply(edit);
        }
        assert_eq!(editor.text(), "中文x");
    }
}
