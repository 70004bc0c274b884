//! Key tables. The same rows drive dispatch, the footer and the help page.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug)]
pub struct Key<A> {
    /// As [`name`] spells them, separated by spaces, or a range such as `1-7`. The footer shows
    /// the first.
    pub names: &'static str,
    pub does: &'static str,
    pub action: A,
    pub in_footer: bool,
}

pub const fn key<A>(names: &'static str, does: &'static str, action: A) -> Key<A> {
    Key { names, does, action, in_footer: true }
}

/// A key that only the help page lists.
pub const fn quiet<A>(names: &'static str, does: &'static str, action: A) -> Key<A> {
    Key { names, does, action, in_footer: false }
}

impl<A> Key<A> {
    fn map<B>(self, wrap: impl FnOnce(A) -> B) -> Key<B> {
        Key {
            names: self.names,
            does: self.does,
            action: wrap(self.action),
            in_footer: self.in_footer,
        }
    }

    pub fn first_name(&self) -> &'static str {
        self.names.split(' ').next().unwrap_or_default()
    }
}

/// Takes a part's keys into the table of the screen that holds it.
pub fn nested<A, B>(keys: impl IntoIterator<Item = Key<A>>, wrap: fn(A) -> B) -> Vec<Key<B>> {
    keys.into_iter().map(|key| key.map(wrap)).collect()
}

/// The first row that has the key wins.
pub fn find<A: Copy>(keys: &[Key<A>], pressed: &KeyEvent) -> Option<A> {
    let pressed = name(pressed);
    let is_pressed = |name: &str| match (name.as_bytes(), pressed.as_bytes()) {
        ([first, b'-', last], [one]) => (first..=last).contains(&one),
        _ => name == pressed,
    };
    keys.iter().find(|key| key.names.split(' ').any(is_pressed)).map(|key| key.action)
}

/// Ctrl and Alt together are how Windows reports AltGr, which types a character.
pub fn is_text(key: &KeyEvent) -> bool {
    let held = |modifier| key.modifiers.contains(modifier);
    matches!(key.code, KeyCode::Char(_)) && held(KeyModifiers::CONTROL) == held(KeyModifiers::ALT)
}

fn name(key: &KeyEvent) -> String {
    let plain = match key.code {
        KeyCode::Char(' ') => "Space".to_owned(),
        KeyCode::Char(c) => c.to_string(),
        KeyCode::F(n) => format!("F{n}"),
        KeyCode::Up => "↑".to_owned(),
        KeyCode::Down => "↓".to_owned(),
        KeyCode::Left => "←".to_owned(),
        KeyCode::Right => "→".to_owned(),
        KeyCode::PageUp => "PgUp".to_owned(),
        KeyCode::PageDown => "PgDn".to_owned(),
        code => format!("{code:?}"),
    };
    match key.modifiers {
        _ if is_text(key) => plain,
        held if held.contains(KeyModifiers::CONTROL) => format!("^{}", plain.to_uppercase()),
        held if held.contains(KeyModifiers::ALT) => format!("Alt+{plain}"),
        _ => plain,
    }
}
