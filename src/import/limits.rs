//! How large a document may be, and what is said of one that is refused.

use crate::error::Error;

pub const MOST_MEGABYTES: u64 = 20;
pub const MOST_UNPACKED_BYTES: u64 = 100_000_000;
pub const MOST_PAGES: usize = 50;
/// Fifty dense pages.
pub const MOST_CHARS: usize = 300_000;

pub fn too_long() -> Error {
    Error::input(format!("longer than {MOST_PAGES} pages ({MOST_CHARS} characters)"))
}

pub fn too_large_unpacked() -> Error {
    unreadable(format!("it unpacks to more than {} MB", MOST_UNPACKED_BYTES / 1_000_000))
}

pub fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::input(cause).with_hint("Paste its text instead, or save it again as PDF, DOCX or text.")
}
