//! Reads documents by rules, in two steps: bytes to editable text, and text to its meaning.
//!
//! The text between the steps is a small part of Markdown: `#` headings, `- ` bullets and plain
//! lines. The user may correct it, and reading it again gives the same result.

mod debrief;
mod docx;
mod extract;
mod html;
mod json_resume;
mod limits;
mod ocr;
mod pdf;
mod posting;
mod resume;
mod tidy;
mod vocabulary;

pub use debrief::debrief;
pub use extract::{text_of, text_of_file};
pub use limits::MOST_MEGABYTES;
pub use posting::posting;
pub use resume::resume;
pub use vocabulary::Vocabulary;

/// What was read, and what the user should look at before trusting it.
#[derive(Clone, Debug, PartialEq)]
pub struct Read<T> {
    pub value: T,
    pub warnings: Vec<String>,
}
