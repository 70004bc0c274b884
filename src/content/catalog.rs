//! Every technology and point that viva knows, and how to look one up.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use rayon::prelude::*;

use super::files::{self, File};
use super::{Point, Technology};
use crate::domain::{PointId, Scope};
use crate::error::{Error, Result};
use crate::text;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/catalog");

#[derive(Clone, Debug)]
pub struct Catalog {
    /// Sorted by id.
    technologies: Vec<Technology>,
    /// From present and former ids to the positions of the technology and the point.
    positions: BTreeMap<PointId, (usize, usize)>,
}

impl Catalog {
    pub(super) fn load(own: &[File]) -> Result<Self> {
        let built_in = files::embedded(&BUILT_IN).into_par_iter();
        let mut technologies =
            built_in.map(|file| Technology::parse(&file.into())).collect::<Result<Vec<_>>>()?;
        let mut references = Vec::new();
        for file in own {
            let technology = Technology::parse(file)?;
            let named = technology.points.iter().flat_map(|p| p.requires.iter().chain(&p.related));
            references.extend(named.map(|id| (file, id.clone())));
            match technologies.iter_mut().find(|known| known.id == technology.id) {
                Some(known) => known.absorb(technology),
                None => technologies.push(technology),
            }
        }
        let catalog = Self::new(technologies);
        for (file, id) in references {
            catalog.find_point(id.as_str()).map_err(|error| file.blame(id.as_str(), error))?;
        }
        Ok(catalog)
    }

    pub fn new(mut technologies: Vec<Technology>) -> Self {
        technologies.sort_by(|a, b| a.id.cmp(&b.id));
        let mut positions = BTreeMap::new();
        for (t, technology) in technologies.iter().enumerate() {
            for (p, point) in technology.points.iter().enumerate() {
                positions.insert(point.id.clone(), (t, p));
                for former in &point.formerly {
                    positions.entry(former.clone()).or_insert((t, p));
                }
            }
        }
        Self { technologies, positions }
    }

    pub fn technologies(&self) -> &[Technology] {
        &self.technologies
    }

    pub fn technology(&self, id: &str) -> Option<&Technology> {
        let position = self.technologies.binary_search_by(|known| known.id.as_str().cmp(id));
        position.ok().map(|position| &self.technologies[position])
    }

    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.technologies.iter().flat_map(|technology| &technology.points)
    }

    /// By its present id or a former one.
    pub fn point(&self, id: &str) -> Option<&Point> {
        self.positions.get(id).map(|&(t, p)| &self.technologies[t].points[p])
    }

    /// The point's name, or its id if it has left the catalog.
    pub fn name<'a>(&'a self, id: &'a PointId) -> &'a str {
        self.point(id.as_str()).map_or(id.as_str(), |point| &point.name)
    }

    /// "Redis › AOF rewrite".
    pub fn title(&self, id: &PointId) -> String {
        match self.technology(id.technology()) {
            Some(technology) => format!("{} › {}", technology.name, self.name(id)),
            None => id.to_string(),
        }
    }

    /// A point as the user typed it.
    pub fn find_point(&self, typed: &str) -> Result<&Point> {
        let id = typed.trim().to_lowercase();
        let ids = self.points().map(|point| point.id.as_str());
        self.point(&id).ok_or_else(|| unknown("point", &id, ids))
    }

    /// A technology, topic or point as the user typed it. Names and aliases count too.
    pub fn find_scope(&self, typed: &str) -> Result<Scope> {
        let id = typed.trim().to_lowercase();
        if let Some(point) = self.point(&id) {
            return Ok(Scope::from(&point.id));
        }
        let topics = || self.points().filter_map(|point| point.id.topic());
        if self.technology(&id).is_some() || topics().any(|topic| topic == id) {
            return Ok(id.as_str().into());
        }
        let goes_by = |name: &String, aliases: &[String]| {
            aliases.iter().chain([name]).any(|name| name.to_lowercase() == id)
        };
        let technology =
            self.technologies.iter().find(|t| goes_by(&t.name, &t.aliases)).map(|t| t.id.as_str());
        let points: Vec<_> =
            self.points().filter(|p| goes_by(&p.name, &p.aliases)).map(|p| p.id.as_str()).collect();
        if technology.is_none() && points.len() > 1 {
            return Err(Error::input(format!("`{typed}` could be {}", points.join(" or ")))
                .with_hint("Give one of these ids."));
        }
        technology.or(points.first().copied()).map(Scope::from).ok_or_else(|| {
            let ids = self.technologies.iter().map(|technology| technology.id.as_str());
            let ids = ids.chain(topics()).chain(self.points().map(|point| point.id.as_str()));
            unknown("technology, topic or point", &id, ids)
        })
    }
}

fn unknown<'a>(kind: &str, typed: &str, ids: impl Iterator<Item = &'a str>) -> Error {
    let nearest = text::suggestion(typed, ids);
    Error::input(format!("`{typed}` is no known {kind}{nearest}")).with_hint(
        "`viva catalog list` shows every id. Add your own under catalog/ in viva's home.",
    )
}
