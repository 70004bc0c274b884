//! The interview formats, each known by the name of its file.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

use super::files::{self, File};
use crate::domain::Format;
use crate::error::{Error, Result};
use crate::text::squeezed;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/sessions");

#[derive(Debug)]
pub struct Formats(BTreeMap<String, Format>);

impl Formats {
    pub const DEFAULT: &str = "quick";
    pub const DEEP_DIVE: &str = "deep-dive";
    pub const BEHAVIOURAL: &str = "behavioural";

    pub(super) fn load(own: &[File]) -> Result<Self> {
        let built_in: Vec<_> = files::embedded(&BUILT_IN).into_iter().map(File::from).collect();
        let named = built_in.iter().chain(own).map(|file| {
            let id = file.path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            let format: Format = file.parse()?;
            if format.technical().is_none() {
                let problem =
                    "`questions` must count the introduction, `projects` and `behavioural` too";
                return Err(file.blame(&format.name, Error::input(problem)));
            }
            Ok((id, format))
        });
        named.collect::<Result<_>>().map(Self)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Format)> {
        self.0.iter().map(|(id, format)| (id.as_str(), format))
    }

    /// By id, name or alias, however its words are joined.
    pub fn find(&self, typed: &str) -> Result<&Format> {
        let typed = typed.trim().to_lowercase();
        let named = self.0.iter().find_map(|(id, format)| {
            let mut names = [id, &format.name].into_iter().chain(&format.aliases);
            names.any(|name| squeezed(name) == squeezed(&typed)).then_some(format)
        });
        self.0.get(&typed).or(named).ok_or_else(|| {
            let ids: Vec<_> = self.0.keys().map(String::as_str).collect();
            Error::input(format!("`{typed}` is no known format"))
                .with_hint(format!("The formats are {}.", ids.join(", ")))
        })
    }
}
