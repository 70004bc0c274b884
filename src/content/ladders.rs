//! The question bank. A built-in ladder is parsed only when it is first asked for.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use rayon::prelude::*;

use super::files::{self, File};
use super::{Catalog, Ladder};
use crate::domain::{Level, PointId};
use crate::error::{Error, Result};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/rubrics");

#[derive(Debug)]
pub struct Ladders {
    entries: BTreeMap<PointId, Entry>,
    /// The user's unfinished files, which are never asked.
    drafts: BTreeMap<PointId, PathBuf>,
}

#[derive(Debug)]
enum Entry {
    BuiltIn(&'static include_dir::File<'static>, OnceLock<Ladder>),
    Own(PathBuf, Ladder),
}

impl Ladders {
    /// A user's ladder replaces the built-in one for its point.
    pub(super) fn load(own: &[File], catalog: &Catalog) -> Result<Self> {
        let built_in = files::embedded(&BUILT_IN).into_iter();
        let mut entries: BTreeMap<_, _> =
            built_in.map(|file| (point_of(file), Entry::BuiltIn(file, OnceLock::new()))).collect();
        let mut drafts = BTreeMap::new();
        for file in own {
            let (mut ladder, is_draft) = Ladder::parse(file)?;
            let written = ladder.point.clone();
            let blame = |error| file.blame(written.as_str(), error);
            ladder.point = catalog.find_point(written.as_str()).map_err(blame)?.id.clone();
            if is_draft {
                drafts.insert(ladder.point, file.path.clone());
                continue;
            }
            let replaced =
                entries.insert(ladder.point.clone(), Entry::Own(file.path.clone(), ladder));
            if let Some(Entry::Own(first, _)) = replaced {
                let problem = format!("`{written}` already has a ladder in {}", first.display());
                return Err(blame(Error::input(problem)));
            }
        }
        Ok(Self { entries, drafts })
    }

    pub fn has(&self, point: &PointId) -> bool {
        self.entries.contains_key(point)
    }

    pub fn get(&self, point: &PointId) -> Option<&Ladder> {
        Some(match self.entries.get(point)? {
            Entry::Own(_, ladder) => ladder,
            Entry::BuiltIn(file, parsed) => parsed.get_or_init(|| {
                Ladder::parse(&File::from(*file)).expect("a test parses every built-in ladder").0
            }),
        })
    }

    /// Parses the whole bank.
    pub fn all(&self) -> impl Iterator<Item = &Ladder> {
        let all = self.entries.par_iter().filter_map(|(point, _)| self.get(point));
        all.collect::<Vec<_>>().into_iter()
    }

    pub fn drafts(&self) -> impl Iterator<Item = (&PathBuf, &PointId)> {
        self.drafts.iter().map(|(point, path)| (path, point))
    }

    /// The user's file for the point, finished or not.
    pub fn own_file(&self, point: &PointId) -> Option<&PathBuf> {
        match self.entries.get(point) {
            Some(Entry::Own(path, _)) => Some(path),
            _ => self.drafts.get(point),
        }
    }

    /// The levels of a point's rungs. Listing the whole bank this way parses none of it.
    pub fn levels(&self, point: &PointId) -> Vec<Level> {
        match self.entries.get(point) {
            None => Vec::new(),
            Some(Entry::Own(_, ladder)) => ladder.rungs.iter().map(|rung| rung.level).collect(),
            Some(Entry::BuiltIn(file, _)) => {
                let rungs = file.contents_utf8().unwrap_or_default().matches("[[rungs]]").count();
                Level::ALL.into_iter().take(rungs).collect()
            }
        }
    }
}

/// `redis/persistence.aof.toml` holds the ladder of `redis.persistence.aof`.
fn point_of(file: &include_dir::File) -> PointId {
    let path = file.path().with_extension("");
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join(".").as_str().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_ladder_is_what_its_path_and_rung_count_promise() {
        let catalog = Catalog::load(&[]).unwrap();
        let ladders = Ladders::load(&[], &catalog).unwrap();
        assert!(!ladders.entries.is_empty());
        for point in ladders.entries.keys() {
            let ladder = ladders.get(point).unwrap();
            assert_eq!(&ladder.point, point);
            assert!(catalog.point(point.as_str()).is_some(), "{point} is not in the catalog");
            let levels: Vec<_> = ladder.rungs.iter().map(|rung| rung.level).collect();
            assert_eq!(ladders.levels(point), levels, "{point}");
        }
    }
}
