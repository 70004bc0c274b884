//! A small box in which the user picks one of several things.

use ratatui::Frame;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::keys::{Key, key, nested};
use super::list::{List, MOVES, Move};
use super::theme;

pub struct Chooser<T> {
    title: String,
    /// `None` does nothing.
    choices: Vec<(String, Option<T>)>,
    list: List,
}

#[derive(Clone, Copy)]
pub enum Action {
    Choose,
    Cancel,
    Move(Move),
}

pub fn keys() -> Vec<Key<Action>> {
    [
        vec![key("Enter", "choose", Action::Choose), key("Esc", "cancel", Action::Cancel)],
        nested(MOVES, Action::Move),
    ]
    .concat()
}

/// Closes the chooser on a choice or a cancel, and returns the choice.
pub fn act<T>(open: &mut Option<Chooser<T>>, action: Action) -> Option<T> {
    let mut chooser = open.take()?;
    match action {
        Action::Choose => {
            return chooser
                .choices
                .into_iter()
                .nth(chooser.list.selected)
                .and_then(|(_, choice)| choice);
        }
        Action::Cancel => {}
        Action::Move(step) => {
            chooser.list.step(step, chooser.choices.len());
            *open = Some(chooser);
        }
    }
    None
}

impl<T> Chooser<T> {
    pub fn new(title: impl Into<String>, choices: impl IntoIterator<Item = (String, T)>) -> Self {
        let choices = choices.into_iter().map(|(text, choice)| (text, Some(choice))).collect();
        Self { title: title.into(), choices, list: List::default() }
    }

    /// Asks before something that cannot be undone. Enter alone says no.
    pub fn confirm(question: impl Into<String>, no: &str, yes: &str, choice: T) -> Self {
        let choices = vec![(no.to_owned(), None), (yes.to_owned(), Some(choice))];
        Self { title: question.into(), choices, list: List::default() }
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let widest = self.choices.iter().map(|(text, _)| text.width() + 2).max().unwrap_or(0);
        let inner = theme::popup(frame, area, &self.title, widest, self.choices.len());
        self.list.draw(frame, inner, &self.choices, |(text, _)| text.as_str().into());
    }
}
