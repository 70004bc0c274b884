//! Finds content files, in the binary or in the user's folders.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry};
use serde::de::DeserializeOwned;

use crate::error::{Context, Error, Kind, Result};
use crate::text;

#[derive(Clone, Debug)]
pub struct File {
    pub path: PathBuf,
    pub text: Cow<'static, str>,
}

impl File {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        text::parse_toml(self.path.display(), &self.text)
    }

    /// Places an error at the line that has `value`.
    pub fn blame(&self, value: &str, error: Error) -> Error {
        error.at(format!("{}:{}", self.path.display(), line_of_string(&self.text, value)))
    }
}

/// The last line of a TOML text that has `value` as a whole string, in any letter case.
pub fn line_of_string(toml: &str, value: &str) -> usize {
    let (toml, value) = (&toml.to_lowercase(), value.to_lowercase());
    let quoted = ['"', '\''].map(|quote| toml.rfind(&format!("{quote}{value}{quote}")));
    text::line_at(toml, quoted.into_iter().flatten().max().unwrap_or(0))
}

impl From<&'static include_dir::File<'static>> for File {
    fn from(file: &'static include_dir::File<'static>) -> Self {
        let text = file.contents_utf8().expect("a test parses every built-in file");
        Self { path: file.path().to_owned(), text: text.into() }
    }
}

/// The TOML files of an embedded folder and its subfolders, still unread.
pub fn embedded(folder: &'static Dir<'static>) -> Vec<&'static include_dir::File<'static>> {
    let within = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => embedded(folder),
        DirEntry::File(file) => Vec::from_iter(is_content(file.path()).then_some(file)),
    };
    folder.entries().iter().flat_map(within).collect()
}

/// The TOML files of a folder and its subfolders, by name. A missing folder has none.
pub fn in_folder(folder: &Path) -> Result<Vec<File>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let list = || folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>();
    let mut paths: Vec<PathBuf> =
        list().context(Kind::System, format!("cannot read {}", folder.display()))?;
    paths.sort();
    let mut files = Vec::new();
    for path in paths.into_iter().filter(|path| !is_hidden(path)) {
        if path.is_dir() {
            files.extend(in_folder(&path)?);
        } else if is_content(&path) {
            files.push(File { text: text::read_text(&path)?.into(), path });
        }
    }
    Ok(files)
}

fn is_content(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Editors and file managers leave their own files under such names.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
