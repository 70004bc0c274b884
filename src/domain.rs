//! Plain data that every layer shares. Nothing here reads a file, a clock or a model.

mod application;
mod competency;
mod day;
pub mod documents;
mod evidence;
mod filed;
mod format;
mod grade;
mod id;
mod imported;
mod level;
mod log;
pub mod material;
mod note;
pub mod provider;
mod rubric;
mod story;
mod telling;
mod transcript;

pub use application::*;
pub use competency::*;
pub use day::*;
pub use evidence::*;
pub use filed::*;
pub use format::*;
pub use grade::*;
pub use id::*;
pub use imported::*;
pub use level::*;
pub use log::*;
pub use note::*;
pub use rubric::*;
pub use story::*;
pub use telling::*;
pub use transcript::*;
