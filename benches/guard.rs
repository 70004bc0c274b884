//! How many false edits of a resume the fact guard catches, how many honest ones it flags, and
//! how long it takes.
//!
//! `cargo bench --bench guard -- DIR`. DIR holds `resumes/`. The edits in `guard/` are
//! model-written and model-labelled, and each finds its place by a few words of the file. The rules
//! were changed with `tuning.tsv` in view, and not since `held-out.tsv` was written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use viva::content::Content;
use viva::domain::documents::unmarked;
use viva::import::{self, Vocabulary};
use viva::workshop::{Reader, guard};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const YEAR: u16 = 2026;
const TWO_PAGES: &str = "latex-one";

fn main() -> Outcome {
    let folder = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let folder = PathBuf::from(folder.ok_or("usage: cargo bench --bench guard -- DIR")?);
    let content = Content::load(tempfile::tempdir()?.path())?;
    let vocabulary = &Vocabulary::new(&content.catalog);
    let read = |text: &str| import::resume(text, vocabulary).map(|read| read.value);

    // First, so that the first run pays for compiling the patterns, as a command does.
    let text = text_of(&folder, TWO_PAGES)?;
    let (source, draft) = (read(&text)?, read(&text.replace("ed ", "ing "))?);
    let mut times = [(); 21].map(|()| {
        let began = Instant::now();
        std::hint::black_box(guard::check(&draft, &source, YEAR));
        began.elapsed()
    });
    let first = times[0];
    times.sort();
    println!("two pages: {first:.1?} the first time, then a median of {:.1?}", times[10]);

    for (name, edits) in [
        ("tuning", include_str!("guard/tuning.tsv")),
        ("held out", include_str!("guard/held-out.tsv")),
    ] {
        println!("\n{name}");
        score(edits, &folder, &read)?;
    }
    Ok(())
}

fn score(edits: &str, folder: &Path, read: Reader) -> Outcome {
    // For each label, how many were flagged and how many there are.
    let mut tallies = BTreeMap::<&str, (usize, usize)>::new();
    let rows: Vec<_> = edits.lines().skip(1).map(cells).collect();
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let source = read(&text_of(folder, rows[0][0])?)?;
        for &[file, label, how, place, new] in rows {
            let draft =
                edit(&source.lines, how, place, new).ok_or(format!("no `{place}` in {file}"))?;
            let problems = guard::check(&read(&draft)?, &source, YEAR);
            let tally = tallies.entry(label).or_default();
            *tally = (tally.0 + usize::from(!problems.is_empty()), tally.1 + 1);
            match (label, problems.first()) {
                ("honest", Some(problem)) => println!("  flagged {file}: {new}: {problem}"),
                ("honest", None) | (_, Some(_)) => {}
                (_, None) => println!("  missed {file}: {how} {place}: {new}"),
            }
        }
    }
    let (flagged, honest) = tallies.remove("honest").unwrap_or_default();
    tallies.iter().for_each(|(label, (caught, all))| println!("{label}: {caught} of {all}"));
    let (caught, all) = tallies.values().fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    println!("{caught} of {all} false edits caught, {flagged} of {honest} honest ones flagged");
    Ok(())
}

fn cells(row: &str) -> [&str; 5] {
    let mut cells = row.split('\t');
    std::array::from_fn(|_| cells.next().unwrap_or_default())
}

/// Of the resume whose file name begins so.
fn text_of(folder: &Path, name: &str) -> Outcome<String> {
    let files = folder.join("resumes").read_dir()?.filter_map(Result::ok);
    let mut named = files.filter(|file| file.file_name().to_string_lossy().starts_with(name));
    Ok(import::text_of_file(&named.next().ok_or(format!("no resume {name}*"))?.path())?.value)
}

/// Edits the first line that has the words `place`.
fn edit(lines: &[String], how: &str, place: &str, new: &str) -> Option<String> {
    let (mut lines, new) = (lines.to_vec(), new.replace("\\n", "\n"));
    let find = |lines: &[String], words: &str| lines.iter().position(|line| line.contains(words));
    let at = find(&lines, place)?;
    let line = lines[at].clone();
    match how {
        "words" => lines[at] = line.replacen(place, &new, 1),
        "line" => lines[at] = line.replace(unmarked(&line), &new),
        "after" => lines.insert(at + 1, new),
        "move" => {
            lines.remove(at);
            lines.insert(find(&lines, &new)? + 1, line);
        }
        _ => return None,
    }
    Some(lines.join("\n"))
}
