//! What was read from a resume, a posting or a debrief.
//!
//! Each keeps its text as `lines`. A `line` field is a position in them, and a quote's span
//! counts from the start of that line.

mod debrief;
mod line;
mod posting;
mod resume;

pub use debrief::*;
pub use line::*;
pub use posting::*;
pub use resume::*;
