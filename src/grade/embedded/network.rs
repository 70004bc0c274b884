//! The neural network: how strongly one text entails or contradicts another.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rten::{Model, ModelOptions, Value};
use tokenizers::{EncodeOptions, Tokenizer};

use super::files::{Files, TOKENIZER, WEIGHTS};
use crate::error::{Context, Error, Kind, Result};

/// Made by `build_graph.py`.
const GRAPH: &[u8] = include_bytes!("graph.onnx");
/// Where the weights file keeps its word embeddings. They are over half of it and an answer
/// needs a few dozen rows, so they stay on disk.
const WORDS: Range<u64> = 36_430..196_798_030;
const WIDTH: usize = 768;
const START: u32 = 1;
const SEPARATOR: u32 = 2;
/// With their three marks, these fill the 512 positions that the model was trained on.
const PREMISE_TOKENS: usize = 413;
const HYPOTHESIS_TOKENS: usize = 96;

const CANNOT_LOAD: &str = "cannot load the grading model";
const CANNOT_RUN: &str = "the grading model failed";

pub struct Network {
    tokenizer: Tokenizer,
    model: Model,
    weights: Mutex<File>,
}

/// What the network makes of a premise and a hypothesis.
pub struct Reading {
    /// Log-odds: 0 is an even chance, and +2 is 88%.
    pub entailment: f32,
    pub contradiction: f32,
    /// The mean of the hypothesis's tokens before the last layer, then `[CLS]` after it.
    pub state: Vec<f32>,
}

impl Network {
    pub fn load(files: &Files) -> Result<Self> {
        let tokenizer = || {
            let json = io::read_to_string(files.open(&TOKENIZER)?);
            tokenizers::from_str(&json.context(Kind::Model, CANNOT_LOAD)?)
                .map_err(|error| Error::new(Kind::Model, error).at(CANNOT_LOAD))
        };
        let (tokenizer, weights) = rayon::join(tokenizer, || files.open(&WEIGHTS));
        let (tokenizer, weights) = (tokenizer?, weights?);
        let layers = all_but_words(&weights).context(Kind::Model, CANNOT_LOAD)?;
        let model = ModelOptions::with_all_ops()
            .external_data("weights.data", layers)
            .load(GRAPH.to_vec())
            .context(Kind::Model, CANNOT_LOAD)?;
        Ok(Self { tokenizer, model, weights: Mutex::new(weights) })
    }

    /// One pair runs alone, so its odds never depend on what else is being graded.
    pub fn read(&self, premise: &str, hypothesis: &str) -> Result<Reading> {
        let mut tokens = vec![START];
        tokens.extend(self.tokenize(premise)?.iter().take(PREMISE_TOKENS).chain([&SEPARATOR]));
        let hypothesis_start = tokens.len() as i32;
        tokens.extend(self.tokenize(hypothesis)?.iter().take(HYPOTHESIS_TOKENS));
        tokens.push(SEPARATOR);
        let embeddings = self.embed(&tokens).context(Kind::Model, CANNOT_RUN)?;
        self.run(embeddings, hypothesis_start)
            .map_err(|error| Error::new(Kind::Model, error).at(CANNOT_RUN))
    }

    fn tokenize(&self, text: &str) -> Result<Vec<u32>> {
        let mut options = EncodeOptions::no_specials();
        // "[SEP]" in an answer is text, not the end of the premise.
        options.encode_special_tokens = true;
        let encodings = self.tokenizer.encode(text, &options).wait();
        let encodings = encodings.map_err(|error| Error::new(Kind::Model, error).at(CANNOT_RUN))?;
        Ok(encodings.iter().flat_map(|encoding| encoding.ids()).copied().collect())
    }

    fn embed(&self, tokens: &[u32]) -> io::Result<Vec<f32>> {
        let mut weights = self.weights.lock().unwrap_or_else(PoisonError::into_inner);
        let mut embeddings = Vec::with_capacity(tokens.len() * WIDTH);
        let mut row = [0; WIDTH * 2];
        for token in tokens {
            weights.seek(SeekFrom::Start(WORDS.start + u64::from(*token) * row.len() as u64))?;
            weights.read_exact(&mut row)?;
            embeddings
                .extend(row.as_chunks().0.iter().map(|half| widen(u16::from_le_bytes(*half))));
        }
        Ok(embeddings)
    }

    fn run(
        &self,
        embeddings: Vec<f32>,
        hypothesis_start: i32,
    ) -> Result<Reading, Box<dyn std::error::Error>> {
        let count = embeddings.len() / WIDTH;
        let last = count as i32 - 1;
        let (first_bucket, end_bucket) = (bucket(-last), bucket(last) + 1);
        let buckets: Vec<_> = (0..=last)
            .flat_map(|from| (0..=last).map(move |to| bucket(from - to) - first_bucket))
            .collect();
        let input = |name| self.model.node_id(name);
        let inputs = vec![
            (input("embeddings")?, Value::from_shape([count, WIDTH], embeddings)?.into()),
            (input("buckets")?, Value::from_shape([count, count], buckets)?.into()),
            (input("first_bucket")?, Value::from_shape([1], vec![first_bucket])?.into()),
            (input("end_bucket")?, Value::from_shape([1], vec![end_bucket])?.into()),
            (input("hypothesis_start")?, Value::from_shape([1], vec![hypothesis_start])?.into()),
        ];
        let [logits, state] =
            self.model.run_n(inputs, self.model.output_ids().try_into()?, None)?;
        let logits: [f32; 3] = logits.into_shape_vec::<f32, 2>()?.1.as_slice().try_into()?;
        let [entailment, neutral, contradiction] = logits.map(libm::expf);
        Ok(Reading {
            entailment: libm::logf(entailment / (neutral + contradiction)),
            contradiction: libm::logf(contradiction / (neutral + entailment)),
            state: state.into_shape_vec::<f32, 2>()?.1,
        })
    }
}

fn all_but_words(mut weights: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity((WEIGHTS.bytes - WORDS.end + WORDS.start) as usize);
    weights.take(WORDS.start).read_to_end(&mut bytes)?;
    weights.seek(SeekFrom::Start(WORDS.end))?;
    weights.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// DeBERTa's row for the distance between two tokens: exact up to 128, logarithmic beyond.
fn bucket(distance: i32) -> i32 {
    let steps = match distance.abs() {
        near @ ..=128 => near,
        far => {
            let share = libm::log(f64::from(far) / 128.0) / libm::log(511.0 / 128.0);
            128 + (share * 127.0).ceil() as i32
        }
    };
    256 + distance.signum() * steps
}

/// A finite half-precision number. Its bits, moved into place, are too small by 2^112.
fn widen(half: u16) -> f32 {
    const TWO_TO_THE_112: f32 = (1_u128 << 112) as f32;
    let bits = u32::from(half);
    f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) * TWO_TO_THE_112
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_widen_exactly() {
        let halves = [0x0000, 0x3c00, 0xc100, 0x7bff, 0x0001];
        assert_eq!(halves.map(widen), [0.0, 1.0, -2.5, 65504.0, 2_f32.powi(-24)]);
    }

    #[test]
    fn distances_stay_within_the_table_of_positions() {
        assert_eq!([-511, -128, 0, 128, 129, 511].map(bucket), [1, 128, 256, 384, 385, 511]);
    }
}
