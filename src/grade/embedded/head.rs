//! A last layer fitted to marking. Entailment asks whether a claim must be true, which a sloppy
//! right answer fails and a fluent wrong one can pass. The head asks whether it would get credit.

use super::network::Reading;

/// Little-endian `f32`s, written by `benches/head`: one for each number of the state, one for
/// the entailment, and a constant.
const WEIGHTS: &[u8] = include_bytes!("head.f32");

/// The log-odds that a fair marker would credit the hypothesis.
pub fn credit(reading: &Reading) -> f32 {
    let weights = WEIGHTS.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes));
    let inputs = reading.state.iter().chain([&reading.entailment, &1.0]);
    weights.zip(inputs).map(|(weight, input)| weight * input).sum()
}
