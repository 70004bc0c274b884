//! Turns keys and signals into messages.

use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind};

use super::keys;
use super::link::Message;
use crate::error::Result;

/// Events this close together are one batch. With no wait at all, crossterm would not even look.
const BATCH_GAP: Duration = Duration::from_millis(1);

/// Sends events in batches. After each it waits for a word on the returned channel.
pub fn forward_events(messages: Sender<Message>) -> Sender<()> {
    let (handled, go_on) = mpsc::channel();
    std::thread::spawn(move || {
        while let Ok(batch) = read_batch() {
            if messages.send(Message::Input(batch)).is_err() || go_on.recv().is_err() {
                return;
            }
        }
        messages.send(Message::Quit).ok();
    });
    handled
}

fn read_batch() -> std::io::Result<Vec<Event>> {
    let mut batch = vec![event::read()?];
    while event::poll(BATCH_GAP)? {
        batch.push(event::read()?);
    }
    batch.retain(|event| event.as_key_event().is_none_or(|key| key.kind != KeyEventKind::Release));
    keep_pasted_tabs(&mut batch);
    Ok(batch)
}

pub fn is_text(event: &Event) -> bool {
    event.as_key_event().is_some_and(|key| keys::is_text(&key))
}

/// The text of a batch that is a paste without brackets: nobody types this many keys at once.
pub fn burst(batch: &[Event]) -> Option<String> {
    let keys = batch.iter().filter_map(Event::as_key_event).filter(keys::is_text);
    Some(keys.filter_map(|key| key.code.as_char()).collect::<String>())
        .filter(|text| text.chars().count() > 6)
}

/// Without bracketed paste, a tab in pasted code would open the menu and the letters after it
/// would choose from it.
fn keep_pasted_tabs(batch: &mut [Event]) {
    if burst(batch).is_some() {
        let last = batch.len() - 1;
        for event in &mut batch[..last] {
            if event.as_key_event().is_some_and(|key| key.code == KeyCode::Tab) {
                *event = Event::Paste("\t".to_owned());
            }
        }
    }
}

/// A signal to stop ends the app the usual way, with the draft saved and the terminal restored.
#[cfg(unix)]
pub fn forward_signals(messages: Sender<Message>) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    use super::terminal::is_lent;

    use crate::error::{Context, Kind};

    let signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT]);
    let mut signals = signals.context(Kind::System, "cannot listen for signals")?;
    std::thread::spawn(move || {
        // Ctrl+C in the user's editor reaches viva too, and is not meant for it.
        let mut ours = signals.forever().filter(|signal| *signal != SIGINT || !is_lent());
        ours.try_for_each(|_| messages.send(Message::Quit).ok())
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn forward_signals(_: Sender<Message>) -> Result<()> {
    Ok(())
}
