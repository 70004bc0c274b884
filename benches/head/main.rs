//! Fits the embedded grader's head on the answers beside this file, which a model wrote and
//! labelled, and measures it on questions that it was not fitted on.

#[path = "../common/auc.rs"]
mod auc;
#[path = "../common/grader.rs"]
mod grader;
mod regression;

use std::fs;
use std::path::PathBuf;

use auc::auc;
use clap::Parser;
use rayon::prelude::*;
use regression::Example;
use serde::Deserialize;
use viva::domain::Criterion;
use viva::grade::embedded::{Embedded, Reading};
use viva::text::{has_term, parse_toml, read_text};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The head starts from this share of the model's own log-odds, and learns what to add.
const ENTAILMENT_WEIGHT: f32 = 0.25;

#[derive(Parser)]
struct Options {
    /// The folder of labelled answers
    #[arg(long, default_value = "benches/head/answers")]
    answers: PathBuf,
    /// Fit again on every question, and save the weights here
    #[arg(long)]
    write: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Deserialize)]
struct Sheet {
    questions: Vec<Question>,
}

#[derive(Deserialize)]
struct Question {
    ask: String,
    criteria: Vec<Criterion>,
    /// A label, then the text. The label has a letter for each criterion: `y` said, `n` not said,
    /// `x` denied, `?` arguable.
    answers: Vec<(String, String)>,
}

struct Pair {
    premise: String,
    claim: String,
    said: bool,
    held_out: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut paths = fs::read_dir(&options.answers)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut questions = Vec::new();
    for path in paths {
        questions.extend(parse_toml::<Sheet>(path.display(), &read_text(&path)?)?.questions);
    }
    let pairs = pairs(&questions);
    println!("{} questions, {} pairs of an answer and a claim", questions.len(), pairs.len());
    let readings = read(&pairs)?;

    let examples = |wanted: fn(&Pair) -> bool| -> Vec<_> {
        let chosen = pairs.iter().zip(&readings).filter(|(pair, _)| wanted(pair));
        let example = |(pair, reading)| example(pair, reading);
        chosen.map(example).collect()
    };
    let head = regression::fit(&examples(|pair| !pair.held_out));
    let held_out = examples(|pair| pair.held_out);
    let measure = |score: &dyn Fn(&Example) -> f32| {
        auc(held_out.iter().map(|example| (f64::from(score(example)), example.label)).collect())
    };
    println!("AUC on {} held-out pairs", held_out.len());
    println!("entailment {:.3}", measure(&|example| example.offset));
    println!("head       {:.3}", measure(&|example| head.log_odds(example)));

    if let Some(path) = options.write {
        let head = regression::fit(&examples(|_| true));
        let weights = head.weights.iter().chain([&ENTAILMENT_WEIGHT, &head.constant]);
        fs::write(path, weights.flat_map(|weight| weight.to_le_bytes()).collect::<Vec<_>>())?;
    }
    Ok(())
}

/// Each answer with one phrasing, in rotation, of each criterion that the grader would read.
fn pairs(questions: &[Question]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (number, question) in questions.iter().enumerate() {
        for (turn, (label, answer)) in question.answers.iter().enumerate() {
            let labelled = question.criteria.iter().zip(label.chars());
            let read = labelled.filter(|(c, letter)| *letter != '?' && has_term(answer, &c.terms));
            pairs.extend(read.map(|(criterion, letter)| Pair {
                premise: format!("{} {answer}", question.ask),
                claim: criterion.says[turn % criterion.says.len()].clone(),
                said: letter == 'y',
                held_out: number % 4 == 0,
            }));
        }
    }
    pairs
}

fn read(pairs: &[Pair]) -> Result<Vec<Reading>> {
    let files = grader::files()?;
    let grader = Embedded::load(&files)?;
    let read = |pair: &Pair| grader.network().read(&pair.premise, &pair.claim);
    Ok(rten::thread_pool()
        .run(|| pairs.par_iter().map(read).collect::<viva::error::Result<_>>())?)
}

fn example<'a>(pair: &Pair, reading: &'a Reading) -> Example<'a> {
    let offset = ENTAILMENT_WEIGHT * reading.entailment;
    Example { inputs: &reading.state, offset, label: pair.said }
}
