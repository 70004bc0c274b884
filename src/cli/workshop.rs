//! Commands that check, tailor and export a resume.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{Common, output};
use crate::coach::workshop::{Confirmation, Destination};
use crate::domain::material::Fact;
use crate::error::{Error, Result};
use crate::text::count;
use crate::view::workshop::{ChangeView, CheckView, FactsView, Problem, RowView, VersionView};

#[derive(Subcommand)]
pub enum Command {
    /// Check, tailor and export a resume without inventing anything
    #[command(subcommand)]
    Resume(Action),
}

#[derive(Subcommand)]
pub enum Action {
    /// List what a draft states that your resume and confirmed facts do not
    Check {
        /// Any kind of file that `add resume` reads; - is standard input
        draft: PathBuf,
        /// The resume to hold it against [default: the newest]
        #[arg(long, value_name = "REF")]
        against: Option<String>,
    },
    /// Propose changes for a job, as a version to accept line by line
    Tailor {
        /// [default: the most pressing]
        job: Option<String>,
        /// [default: the newest]
        #[arg(long, value_name = "REF")]
        resume: Option<String>,
        /// Only choose and order lines, even if a provider is chosen
        #[arg(long)]
        rules: bool,
    },
    /// Show a version as a diff
    Diff {
        /// [default: the newest]
        version: Option<String>,
    },
    /// Accept changes of a version
    Accept(Decision),
    /// Reject changes of a version
    Reject(Decision),
    /// List confirmed facts, and drafts from your interviews
    Facts,
    /// Confirm a draft fact, or state a fact about an experience
    Confirm {
        /// A draft's id, or an experience's id or title
        about: String,
        /// The fact, worded as a line of a resume
        text: Option<String>,
    },
    /// Write a version or a resume, if the guard finds no problem
    Export {
        /// [default: the newest version]
        #[arg(value_name = "REF")]
        source: Option<String>,
        /// A .md, .docx or .html file [default: Markdown on standard output]
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
        /// Overwrite the file
        #[arg(long, requires = "out")]
        force: bool,
    },
}

#[derive(Args)]
pub struct Decision {
    #[arg(required_unless_present = "all")]
    numbers: Vec<usize>,
    /// Every change that was not refused
    #[arg(long, conflicts_with = "numbers")]
    all: bool,
    /// The version [default: the newest]
    #[arg(long = "in", value_name = "REF")]
    version: Option<String>,
}

pub fn run(Command::Resume(action): Command, common: &Common) -> Result<()> {
    let decide = |Decision { numbers, version, .. }, accepted| {
        let view = common.live_coach()?.decide(version.as_deref(), &numbers, accepted)?;
        let is_decided =
            |change: &ChangeView| numbers.is_empty() || numbers.contains(&change.number);
        common.print(&view, |view| diff_of(view, |row| row.change.as_ref().is_some_and(is_decided)))
    };
    match action {
        Action::Check { draft, against } => {
            let view = common.coach()?.check_draft(&draft, against.as_deref())?;
            common.print(&view, check)?;
            match view.problems.len() {
                0 => Ok(()),
                n => Err(Error::input(format!("the draft has {}", count(n, "problem")))
                    .with_hint("If one of them is true, `viva resume confirm` makes it a fact.")),
            }
        }
        Action::Tailor { job, resume, rules } => {
            let coach = common.live_coach()?;
            let spinner = output::spinner("Tailoring…");
            let version = coach.tailor(job.as_deref(), resume.as_deref(), rules);
            drop(spinner);
            common.print(&version?, diff)
        }
        Action::Diff { version } => {
            common.print(&common.coach()?.version(version.as_deref())?, diff)
        }
        Action::Accept(decision) => decide(decision, true),
        Action::Reject(decision) => decide(decision, false),
        Action::Facts => common.print(&common.coach()?.facts()?, facts),
        Action::Confirm { about, text } => {
            let fact = common.live_coach()?.confirm(Confirmation { about, text })?;
            common.print(&fact, |f| format!("Confirmed. `viva forget {}` takes it back.", f.source))
        }
        Action::Export { source, out: Some(path), force } => {
            let to = Destination { path: &path, overwrite: force };
            common.coach()?.export_resume(source.as_deref(), to)?;
            let name = path.display().to_string();
            common.print(&serde_json::json!({"file": name}), |_| format!("Wrote {name}."))
        }
        Action::Export { source, .. } => {
            let markdown = common.coach()?.resume_markdown(source.as_deref())?;
            common.print(&serde_json::json!({"markdown": markdown}), |_| markdown.clone())
        }
    }
}

fn check(view: &CheckView) -> String {
    match view.problems.is_empty() {
        true => "No problems found. The guard compares words, so read the draft too.".to_owned(),
        false => problems(&view.problems),
    }
}

fn problems(problems: &[Problem]) -> String {
    output::table(problems.iter().map(|p| [format!("line {}", p.line), p.to_string()]))
}

fn diff(view: &VersionView) -> String {
    diff_of(view, |_| true)
}

fn diff_of(view: &VersionView, is_shown: impl Fn(&RowView) -> bool) -> String {
    let (mut text, mut told) = (format!("{}\n\n", view.source), Vec::new());
    for mut shown in view.rows.iter().filter(|row| is_shown(row)).cloned() {
        // Several lines may have failed on one answer.
        match &mut shown.failed {
            Some(failure) if told.contains(failure) => failure.chain.clear(),
            failure => told.extend(failure.clone()),
        }
        text += &row(&shown);
    }
    text.extend(view.unfinished.iter().map(|step| format!("\n{step}\n")));
    text + &match view.problems.is_empty() {
        true => "\n`viva resume accept N` and `reject N` decide. `viva resume export -o FILE` writes it.".to_owned(),
        false => format!("\nThese block the export:\n{}", problems(&view.problems)),
    }
}

fn row(row: &RowView) -> String {
    let number = row.change.as_ref().map(|change| change.number.to_string()).unwrap_or_default();
    let remarks = row.remarks().into_iter().map(|(label, text)| match label {
        "" => format!("  {}", text.replace('\n', " ")),
        _ => format!("{label}: {text}"),
    });
    let practise = row.failed.iter().map(|f| format!("viva interview --topic {}", f.practise));
    let confirm = row.draft.iter().map(|id| format!("viva resume confirm {}", id.0));
    let remarks = remarks.chain(practise).chain(confirm).map(|line| format!("{:13}{line}\n", ""));
    format!("{number:>2} {} {}\n{}", row.gutter(), row.text, remarks.collect::<String>())
}

fn facts(FactsView { drafts, confirmed }: &FactsView) -> String {
    let row = |state: &str, id: String, fact: &Fact| {
        [state.to_owned(), id, fact.title.clone(), fact.text.clone()]
    };
    let drafts = drafts.iter().map(|draft| row("draft", draft.id.0.clone(), &draft.fact));
    let confirmed = confirmed.iter().map(|own| row("confirmed", own.source.to_string(), &own.fact));
    Some(output::table(drafts.chain(confirmed))).filter(|table| !table.is_empty()).unwrap_or_else(
        || "No facts yet. `viva resume confirm EXPERIENCE TEXT` states one.".to_owned(),
    )
}
