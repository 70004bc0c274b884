//! The command that asks the assistant one question.

use clap::Subcommand;

use super::{Common, output};
use crate::coach::assistant::Question;
use crate::error::Result;
use crate::view::assistant::Citation;

#[derive(Subcommand)]
pub enum Command {
    /// Ask about your skills or a job, and get an answer that cites its evidence
    Ask {
        #[arg(required = true)]
        question: Vec<String>,
        /// Send the provider nothing about you
        #[arg(long)]
        general: bool,
    },
}

pub fn run(Command::Ask { question, general }: Command, common: &Common) -> Result<()> {
    let (mut printed, waiting) = (String::new(), output::spinner("Thinking…"));
    let answer = common.coach()?.ask(&Question { text: question.join(" "), general }, |so_far| {
        if !common.json {
            waiting.finish_and_clear();
            output::piece(&rest(so_far.trim(), &mut printed));
        }
    });
    drop(waiting);
    if answer.is_err() && !printed.is_empty() {
        output::text("\n[unfinished]")?;
    }
    common.print(&answer?, |answer| {
        // An answer that code wrote is its own list of sources.
        let cited = answer.citations.iter().filter(|_| !printed.is_empty());
        let sources = output::table(cited.map(|Citation { number, conclusion }| {
            [
                format!("[{number}]"),
                conclusion.text.clone(),
                format!("viva why {}", conclusion.about),
            ]
        }));
        format!("{}\n\n{sources}", rest(answer.text.trim(), &mut printed))
    })
}

/// What has yet to be printed of the text. A retry starts again on a new line.
fn rest(text: &str, printed: &mut String) -> String {
    let rest = match text.strip_prefix(printed.as_str()) {
        Some(rest) => rest.to_owned(),
        None if printed.starts_with(text) => return String::new(),
        None => format!("\n[starting again]\n{text}"),
    };
    *printed = text.to_owned();
    rest
}
