//! Bytes to editable text, by what the bytes are and not by the file's name.

use std::panic;
use std::path::Path;
use std::sync::{Once, mpsc};
use std::thread;
use std::time::Duration;

use super::limits::{MOST_CHARS, MOST_MEGABYTES, too_long, unreadable};
use super::{Read, docx, html, json_resume, ocr, pdf, tidy};
use crate::error::{Context, Kind, Result};
use crate::text;

const PARSER_THREAD: &str = "document parser";
const PARSER_STACK_BYTES: usize = 64 << 20;
const PARSER_TIME: Duration = Duration::from_secs(20);

/// `-` is standard input.
pub fn text_of_file(path: &Path) -> Result<Read<String>> {
    text_of(text::read_bytes(path, MOST_MEGABYTES)?)
        .map_err(|error| error.at(text::file_name(path)))
}

/// From PDF, DOCX, HTML, JSON Resume, Markdown, text or an image.
pub fn text_of(bytes: Vec<u8>) -> Result<Read<String>> {
    let (text, warnings) = match contained(move || parse(bytes))? {
        Parsed::Text(text, warnings) => (text, warnings),
        Parsed::Pictures(pictures) => (ocr::recognise(&pictures)?, vec![ocr::WARNING.to_owned()]),
    };
    Ok(Read { value: lines(&text)?.join("\n"), warnings })
}

pub(super) enum Parsed {
    /// With warnings.
    Text(String, Vec<String>),
    /// Image files, for want of any text.
    Pictures(Vec<Vec<u8>>),
}

fn parse(bytes: Vec<u8>) -> Result<Parsed> {
    match &bytes[..] {
        start if start.trim_ascii_start().starts_with(b"%PDF-") => pdf::parse(bytes),
        [0x89, b'P', b'N', b'G', ..]
        | [0xff, 0xd8, 0xff, ..]
        | [b'I', b'I', b'*', 0, ..]
        | [b'M', b'M', 0, b'*', ..]
        | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            Ok(Parsed::Pictures(vec![bytes]))
        }
        [b'P', b'K', 3, 4, ..] => docx::parse(bytes),
        // Word keeps a document with a password in the container of its old format.
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Err(unreadable("it is encrypted, or in Word's old .doc format"))
        }
        [b'{', b'\\', b'r', b't', b'f', ..] => Err(unreadable("viva does not read RTF")),
        _ => Ok(Parsed::Text(plain(&bytes)?, Vec::new())),
    }
}

fn plain(bytes: &[u8]) -> Result<String> {
    let text = text::decode(bytes);
    let start = || text.chars().take(4_096);
    if start().filter(|c| c.is_control() && !c.is_whitespace()).count() * 20 > start().count() {
        return Err(unreadable("it is damaged, or no kind of document that viva reads"));
    }
    unpack(&text)
}

/// The tidy lines of a text, pasted or extracted. Reading them again changes nothing.
pub(super) fn lines(text: &str) -> Result<Vec<String>> {
    tidy::lines(unpack(text)?)
}

/// A whole HTML page or JSON Resume as text. Any other text stays as it is.
fn unpack(text: &str) -> Result<String> {
    let text = match json_resume::within(text) {
        Some(json) => json_resume::text(json)?,
        None if html::is_page(text) => html::page(text)?,
        None => text.to_owned(),
    };
    if text.chars().nth(MOST_CHARS).is_some() { Err(too_long()) } else { Ok(text) }
}

/// Runs a parser so that its panic or endless loop is an error, and prints nothing.
fn contained(parser: impl FnOnce() -> Result<Parsed> + Send + 'static) -> Result<Parsed> {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if thread::current().name() != Some(PARSER_THREAD) {
                usual(panic);
            }
        }));
    });
    let (sender, receiver) = mpsc::channel();
    let thread = thread::Builder::new().name(PARSER_THREAD.into()).stack_size(PARSER_STACK_BYTES);
    thread
        .spawn(move || sender.send(parser()).is_ok())
        .context(Kind::System, "cannot start reading")?;
    receiver.recv_timeout(PARSER_TIME).map_err(|error| match error {
        mpsc::RecvTimeoutError::Timeout => unreadable("it takes too long to read"),
        mpsc::RecvTimeoutError::Disconnected => unreadable("it is damaged"),
    })?
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_parser_that_panics_gives_an_error() {
        let error = super::contained(|| panic!("a bad font")).err().unwrap();
        assert_eq!(error.to_string(), "it is damaged");
    }
}
