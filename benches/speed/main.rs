//! How long the real program takes: each command as a whole process, and the app in a pseudo-terminal.
//!
//! `cargo bench --bench speed [-- PROGRAM ANSWERS...]`. Either may be left out: a path times another
//! build than this one, and numbers choose among the histories.

mod app;
mod commands;
mod history;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/it/harness/terminal.rs"]
mod terminal;

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use rusqlite::Connection;

/// How many questions were answered, and how long a command may then take.
const HISTORIES: [(usize, Duration); 3] = [
    (0, Duration::from_millis(50)),
    (300, Duration::from_millis(50)),
    (30_000, Duration::from_millis(300)),
];

/// The program in a home that is thrown away.
struct Viva {
    program: PathBuf,
    home: tempfile::TempDir,
}

struct Timing {
    name: String,
    took: Duration,
    /// It had nothing to work on, and said so.
    refused: bool,
    has_limit: bool,
}

fn main() {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (chosen, named): (Vec<_>, Vec<_>) = arguments.partition(|a| a.parse::<usize>().is_ok());
    let program = named.first().map_or(env!("CARGO_BIN_EXE_viva"), String::as_str);
    let program = std::path::absolute(program).expect("a path");
    let mut histories = HISTORIES.to_vec();
    histories.retain(|(answers, _)| chosen.is_empty() || chosen.contains(&answers.to_string()));
    let column = |&(answers, _): &(usize, Duration)| {
        let home = tempfile::tempdir().expect("a temporary folder");
        let viva = Viva { program: program.clone(), home };
        let mut timings = vec![history::fill(&viva, answers)];
        timings.extend(app::time(&viva, answers > 0));
        timings.extend(commands::time(&viva, answers > 0));
        timings
    };
    let columns: Vec<_> = histories.iter().map(column).collect();

    let heading: String = histories.iter().map(|(answers, _)| format!("{answers:>9} ")).collect();
    println!("{:<50}{heading}", "milliseconds, with this many answers");
    let mut over = 0;
    for (row, first) in columns[0].iter().enumerate() {
        print!("{:<50}", first.name);
        for (column, &(_, limit)) in columns.iter().zip(&histories) {
            let Timing { took, refused, has_limit, .. } = column[row];
            let is_over = has_limit && took > limit;
            over += usize::from(is_over);
            let mark = [(is_over, '!'), (refused, '*')].into_iter().find(|(holds, _)| *holds);
            print!("{:>9.1}{}", took.as_secs_f64() * 1e3, mark.map_or(' ', |(_, mark)| mark));
        }
        println!();
    }
    println!("* refused, with nothing to work on\n! over its limit: {over}");
}

impl Viva {
    /// From within the home, so that files are named briefly.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(line.split_whitespace());
        command.env("VIVA_HOME", self.home.path()).current_dir(self.home.path());
        command
    }

    fn output(&self, line: &str) -> String {
        let output = self.command(line).output().expect("viva runs");
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).expect("UTF-8")
    }

    /// Afterwards, takes out whatever the work has added to the log.
    fn undoing<T>(&self, work: impl FnOnce() -> T) -> T {
        let sql = |sql: String| {
            let database = Connection::open(self.home.path().join("viva.db")).expect("a database");
            database.query_row(&sql, [], |row| row.get::<_, i64>(0)).unwrap_or(0)
        };
        let ends = ["log", "readings"]
            .map(|table| (table, sql(format!("SELECT max(rowid) FROM {table}"))));
        let value = work();
        for (table, end) in ends {
            sql(format!("DELETE FROM {table} WHERE rowid > {end}"));
        }
        value
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.home.path().join(file), contents).expect("writable");
    }
}

impl Timing {
    fn new(name: &str, took: Duration) -> Self {
        Self { name: name.to_owned(), took, refused: false, has_limit: false }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let began = Instant::now();
    let value = work();
    (began.elapsed(), value)
}
