//! `viva add interview`, which has the user confirm each turn of a typed debrief.

use std::io::IsTerminal;
use std::path::Path;

use clap::Args;
use serde_json::json;

use super::{Source, plain, warn};
use crate::cli::{Common, evidence, output};
use crate::coach::Coach;
use crate::coach::documents::Interviews;
use crate::coach::evidence::{Overrides, Stored};
use crate::domain::Setting;
use crate::domain::documents::TurnResult;
use crate::error::{Error, Result};
use crate::text::count;
use crate::view::documents::DebriefView;

const SPELL_OUT: &str = "write `Point: ID` and `Result: passed` or `failed` under its question";

#[derive(Args)]
pub struct Options {
    /// For notes: accept viva's guess of each point, and leave out turns with no point or result
    #[arg(long, short)]
    yes: bool,
    /// For notes: show how they are read, and add nothing
    #[arg(long, conflicts_with = "yes")]
    preview: bool,
    /// For notes: it was a practice interview
    #[arg(long)]
    mock: bool,
}

pub fn add(source: &Source, options: &Options, common: &Common) -> Result<()> {
    let coach = common.live_coach()?;
    let overrides = Overrides { source: source.name.clone(), at: source.at.clone() };
    let mut debrief = match coach.read_interviews(&source.file)? {
        Interviews::Typed(debrief) => debrief,
        Interviews::Lines { .. } if options.preview || options.mock => {
            return Err(Error::usage("--preview and --mock are for notes, not for JSON Lines"));
        }
        Interviews::Lines { file, text } => {
            return common
                .print(&coach.add_interview_lines(&file, &text, &overrides)?, evidence::stored);
        }
    };
    warn(&debrief.warnings);
    if options.mock {
        debrief.setting = Setting::Mock;
    }
    if options.preview {
        common.print(&debrief, plain::debrief)?;
        if !debrief.turns.iter().all(|turn| debrief.counts(turn)) {
            output::note(&format!("For a turn to count, {SPELL_OUT}."));
        }
        return Ok(());
    } else if !debrief.speakers_told_apart {
        return common.print(&Stored::default(), evidence::stored);
    }

    if !options.yes && std::io::stdin().is_terminal() && source.file != Path::new("-") {
        (0..debrief.turns.len()).try_for_each(|turn| confirm(&mut debrief, turn, &coach))?;
    } else if !options.yes {
        refuse_unconfirmed(&debrief)?;
    }
    let (source, stored) = coach.add_debrief(&debrief, &source.naming())?;
    let Stored { added, updated, unchanged } = stored;
    let view = json!({
        "ref": source, "added": added, "updated": updated, "unchanged": unchanged, "turns": debrief.turns,
    });
    common.print(&view, |_| {
        format!("{}\n`{source}`: {}", plain::debrief(&debrief), evidence::stored(&stored))
    })
}

/// With nobody to ask, only what the notes spell out is the user's word.
fn refuse_unconfirmed(debrief: &DebriefView) -> Result<()> {
    let open = debrief.turns.iter().filter(|turn| turn.is_guess || !debrief.counts(turn));
    match open.count() {
        0 => Ok(()),
        open => {
            output::note(&plain::debrief(debrief));
            let problem = format!("{} to confirm, and no terminal to ask in", count(open, "turn"));
            Err(Error::input(problem)
                .with_hint(format!("Add --yes to accept the above, or {SPELL_OUT}.")))
        }
    }
}

fn confirm(debrief: &mut DebriefView, position: usize, coach: &Coach) -> Result<()> {
    let turn = &debrief.turns[position];
    if !turn.is_guess && debrief.counts(turn) {
        return Ok(());
    }
    output::note(&format!("\n{} of {}: {}", position + 1, debrief.turns.len(), turn.question));
    let guess = turn.subject.clone();
    let shown = guess.as_ref().map_or("leave out", |subject| subject.id());
    let subject =
        ask(&format!("  Point or experience, or - to leave out [{shown}]"), |typed| match typed {
            "" | "y" | "yes" => Ok(guess.clone()),
            "-" => Ok(None),
            id => coach.debrief_subject(id).map(Some),
        })?;
    let needs_result = subject.as_ref().is_some_and(|subject| !subject.is_experience());
    debrief.set_subject(position, subject);

    let turn = &mut debrief.turns[position];
    if needs_result {
        let question = format!(
            "  (p)assed, (f)ailed or (d)idn't know, and a level to change it [{}]",
            turn.outcome()
        );
        (turn.result, turn.level) = ask(&question, |typed| {
            let (mut result, mut level) = (turn.result, turn.level);
            for word in typed.to_lowercase().split_whitespace() {
                match word {
                    "p" | "pass" | "passed" => result = Some(TurnResult::Passed),
                    "f" | "fail" | "failed" => result = Some(TurnResult::Failed),
                    "d" | "didn't" | "know" => result = Some(TurnResult::DontKnow),
                    _ => {
                        level = word.parse().map_err(|_| {
                            Error::input("type p, f or d, and perhaps a level: `p 3`")
                        })?
                    }
                }
            }
            Ok((result, level))
        })?;
    }
    Ok(())
}

/// Asks until `read` accepts the reply.
fn ask<T>(question: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
    loop {
        let reply = evidence::ask(question)?.ok_or_else(|| Error::input("nothing was added"))?;
        match read(reply.trim()) {
            Ok(value) => return Ok(value),
            Err(error) => output::note(&format!("  {error}")),
        }
    }
}
