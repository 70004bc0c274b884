//! Graders, and the one verifier that all their claims go through.

pub mod embedded;
pub mod provider;
pub mod self_check;
pub mod story;
mod verifier;

pub use verifier::{Claim, Verified, check_input, verify};
