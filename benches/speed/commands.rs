//! Every command, as the median of several runs on the same history.

use std::process::Stdio;

use serde_json::Value;

use super::history::POINT;
use super::{Timing, Viva, timed};

const REPEATS: usize = 5;
/// These run no model and read no document, so the limits hold for them.
const QUICK: &str = "--version
    status
    status --json
    gaps
    due
    outline
    why POINT
    why redis
    learn POINT
    report mock-0
    report
    prep
    prep --brief
    prep --tick 1
    plan
    plan --calendar
    anki
    avoid kafka
    unlike redis
    calibration
    sources
    export
    params
    params compare params.toml
    correct ignore knowledge_gap:POINT
    correct tick knowledge_gap:POINT
    correct wrong POINT
    correct pin POINT 2
    correct rate redis 3
    correct contest real-1 1 1 passed
    correct merge WORK PROJECT
    correct split WORK older
    correct reject redis
    correct figure FIGURES both
    add interview new.jsonl
    add step job interview --on +12
    jobs
    match
    experiences
    resume tailor
    resume diff
    resume accept --all
    resume reject --all
    resume facts
    resume confirm WORK Mentored
    resume export plain
    ask what is weak in redis
    regrade --quotes mock-0
    config
    config set minutes 30
    config unset minutes
    catalog list
    catalog check redis
    completions bash
    man";
/// These read a document or the whole bank, or run a model. No provider is chosen.
const SLOW: &str = "add resume cv.md --ref new
    add job job.md --ref new
    add interview notes.txt
    resume check cv.md
    catalog check
    draft POINT";
/// These cannot be repeated, or take too long to be.
const SLOW_ONCE: &str = "grade
    doctor
    regrade mock-1";
const QUICK_ONCE: &str = "regrade --quotes
    catalog new redis.mine
    forget mock-2 --yes
    forget older --yes
    correct delete POINT --yes
    forget --all --yes";
/// Timed with the history, and in the app.
const ELSEWHERE: &str = "import\ninterview\ndrill\ndemo";

pub fn time(viva: &Viva, has_history: bool) -> Vec<Timing> {
    assert_none_is_missing(viva);
    let names = names(viva);
    let groups = [
        (QUICK, REPEATS, true),
        (SLOW, REPEATS, false),
        (SLOW_ONCE, 1, false),
        (QUICK_ONCE, 1, true),
    ];
    let mut timings = Vec::new();
    for (lines, repeats, has_limit) in groups {
        for line in lines.lines().map(str::trim) {
            let filled =
                names.iter().fold(line.to_owned(), |line, (name, id)| line.replace(name, id));
            let mut runs: Vec<_> = (0..repeats).map(|_| run(viva, &filled, repeats > 1)).collect();
            runs.sort();
            let (took, refusal) = runs.swap_remove(repeats / 2);
            if let Some(refusal) = refusal.as_ref().filter(|_| has_history && has_limit) {
                eprint!("`{filled}` should have worked, so its time says little: {refusal}");
            }
            timings.push(Timing {
                refused: refusal.is_some(),
                has_limit,
                ..Timing::new(line, took)
            });
        }
    }
    timings
}

/// With what it said, if it failed.
fn run(viva: &Viva, line: &str, undo: bool) -> (std::time::Duration, Option<String>) {
    let input = std::fs::File::open(viva.home.path().join("grade.jsonl")).expect("written");
    let work = || timed(|| viva.command(line).stdin(input).stdout(Stdio::null()).output());
    let (took, output) = if undo { viva.undoing(work) } else { work() };
    let output = output.expect("viva runs");
    (took, (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into()))
}

/// The ids that the words in capitals stand for.
fn names(viva: &Viva) -> [(&'static str, String); 4] {
    let list = |command: &str, field: &str| {
        let view: Value =
            serde_json::from_str(&viva.output(&format!("{command} --json"))).expect("JSON");
        view[field].as_array().expect("a list").clone()
    };
    let id = |item: Option<&Value>| {
        item.and_then(|item| item["id"].as_str()).unwrap_or("none").to_owned()
    };
    let (experiences, findings) = (list("experiences", "experiences"), list("gaps", "findings"));
    [
        ("POINT", POINT.to_owned()),
        ("WORK", id(experiences.first())),
        ("PROJECT", id(experiences.last())),
        ("FIGURES", id(findings.iter().find(|finding| finding["kind"] == "inconsistent"))),
    ]
}

fn assert_none_is_missing(viva: &Viva) {
    let (reference, timed) =
        (viva.output("man --markdown"), [QUICK, SLOW, SLOW_ONCE, QUICK_ONCE, ELSEWHERE].join("\n"));
    for command in
        reference.lines().filter_map(|line| line.strip_prefix("## `viva ")?.strip_suffix('`'))
    {
        assert!(
            timed.lines().any(|line| line.trim().starts_with(command)),
            "`{command}` is not timed"
        );
    }
}
