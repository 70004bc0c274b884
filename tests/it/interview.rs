//! Interviews, from the state machine to the real binary in a pseudo-terminal.

mod graded;
mod routing;
mod screens;
mod self_check;
mod slips;
#[cfg(unix)]
mod survival;
mod typing;
