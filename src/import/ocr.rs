//! Reads scans and photos through the `tesseract` program.

use std::io::{self, ErrorKind};
use std::process::{Output, Stdio};
use std::time::Duration;

use tokio::process::Command;

use super::limits::unreadable;
use crate::error::{Context, Error, Kind, Result};

pub const WARNING: &str = "This was read from a picture. Check its names and figures.";

/// For one page, which usually takes a few seconds.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn recognise(pictures: &[Vec<u8>]) -> Result<String> {
    let installed = tesseract(&["--list-langs"], Stdio::null())?;
    let has_chinese = installed.lines().any(|language| language == "chi_sim");
    let languages = if has_chinese { "eng+chi_sim" } else { "eng" };
    let mut text = String::new();
    for picture in pictures {
        // A file with no name, so that no copy of a resume can stay behind.
        let stored = tempfile::tempfile().and_then(|mut file| {
            io::Write::write_all(&mut file, picture)?;
            io::Seek::rewind(&mut file).map(|()| file)
        });
        let file = stored.context(Kind::System, "cannot hand the picture to tesseract")?;
        // Otherwise it puts spaces between Chinese words, and closes a line's wide gaps.
        let spacing = "preserve_interword_spaces=1";
        text += &tesseract(&["stdin", "stdout", "-l", languages, "-c", spacing], file.into())?;
    }
    Ok(text)
}

fn tesseract(arguments: &[&str], input: Stdio) -> Result<String> {
    let mut command = Command::new("tesseract");
    // Its threads make it slower on a few cores.
    command.args(arguments).env("OMP_THREAD_LIMIT", "1").stdin(input);
    let run = output_within(&mut command, PATIENCE);
    if run.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Err(Error::input(
            "it is a scan or a picture, and tesseract is not installed to read it",
        )
        .with_hint("Paste its text instead, or install tesseract."));
    }
    let output = run.context(Kind::System, "cannot run tesseract")?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        let cause = complaint.lines().next().unwrap_or_default();
        return Err(unreadable(format!("tesseract cannot read the picture: {cause}")));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn output_within(command: &mut Command, limit: Duration) -> io::Result<Output> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let too_slow = |_| io::Error::other(format!("it did not finish within {} s", limit.as_secs()));
    let run = async { tokio::time::timeout(limit, command.kill_on_drop(true).output()).await };
    runtime.block_on(run).map_err(too_slow)?
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_hangs_is_given_up() {
        let run = output_within(Command::new("sleep").arg("60"), Duration::from_secs(1));
        assert_eq!(run.unwrap_err().to_string(), "it did not finish within 1 s");
    }
}
