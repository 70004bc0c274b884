//! viva's own folder of exported resumes. A file saved elsewhere is the user's, and is never erased.

use std::path::PathBuf;

use super::Coach;
use crate::error::{Context, Kind, Result};

impl Coach {
    /// A free name: the version's, or that with "(2)" after it. Refs are numbered with "-2".
    pub fn export_path(&self, version: &str) -> PathBuf {
        let stem = file_stem(version);
        let stems = std::iter::once(stem.clone()).chain((2..).map(|n| format!("{stem} ({n})")));
        let mut paths = stems.map(|stem| self.home.exports().join(stem + ".docx"));
        paths.find(|path| !path.exists()).expect("numbers do not run out")
    }

    /// `doomed` is given each file's name, without its extension.
    pub(super) fn erase_exports(&self, doomed: impl Fn(&str) -> bool) -> Result<()> {
        let files = self.home.exports().read_dir().into_iter().flatten().flatten();
        for path in files.map(|file| file.path()).filter(|path| path.is_file()) {
            if doomed(&path.file_stem().unwrap_or_default().to_string_lossy()) {
                std::fs::remove_file(&path)
                    .context(Kind::System, format!("cannot erase {}", path.display()))?;
            }
        }
        Ok(())
    }
}

pub(super) fn is_export_of(stem: &str, version: &str) -> bool {
    let number = |rest: &str| rest.strip_prefix(" (")?.strip_suffix(')')?.parse::<u32>().ok();
    let rest = stem.strip_prefix(&file_stem(version));
    rest.is_some_and(|rest| rest.is_empty() || number(rest).is_some())
}

/// Without the characters that Windows, or any system, refuses in a file's name.
fn file_stem(version: &str) -> String {
    version.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_")
}
