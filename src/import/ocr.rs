//! Reads scans and photos through the `tesseract` program.

use std::io::ErrorKind;
use std::process::{Command, Stdio};

use super::limits::unreadable;
use crate::error::{Context, Error, Kind, Result};

pub const WARNING: &str = "This was read from a picture. Check its names and figures.";

pub fn recognise(pictures: &[Vec<u8>]) -> Result<String> {
    let installed = tesseract(&["--list-langs"], Stdio::null())?;
    let has_chinese = installed.lines().any(|language| language == "chi_sim");
    let languages = if has_chinese { "eng+chi_sim" } else { "eng" };
    let mut text = String::new();
    for picture in pictures {
        // A file with no name, so that no copy of a resume can stay behind.
        let stored = tempfile::tempfile().and_then(|mut file| {
            std::io::Write::write_all(&mut file, picture)?;
            std::io::Seek::rewind(&mut file).map(|()| file)
        });
        let file = stored.context(Kind::System, "cannot hand the picture to tesseract")?;
        // Otherwise it puts spaces between Chinese words, and closes a line's wide gaps.
        let spacing = "preserve_interword_spaces=1";
        text += &tesseract(&["stdin", "stdout", "-l", languages, "-c", spacing], file.into())?;
    }
    Ok(text)
}

fn tesseract(arguments: &[&str], input: Stdio) -> Result<String> {
    // Its threads make it slower on a few cores.
    let run = Command::new("tesseract")
        .args(arguments)
        .env("OMP_THREAD_LIMIT", "1")
        .stdin(input)
        .output();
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
