//! One catalog file: a technology and its points.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::files::File;
use crate::domain::{Level, PointId, is_id_part};
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Technology {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub area: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    /// Those of its names that are also everyday words, and so need context to count.
    #[serde(default)]
    pub ordinary: Vec<String>,
    /// The roles for which it is chosen by default.
    #[serde(default)]
    pub roles: Vec<String>,
    #[serde(default)]
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Point {
    pub id: PointId,
    pub name: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    /// How often interviews ask it, from 1 to 3.
    #[serde(default = "usual_importance")]
    pub importance: u8,
    /// Its deepest level.
    #[serde(default = "usual_depth")]
    pub depth: Level,
    /// How much harder than usual each of its levels is, in levels.
    #[serde(default)]
    pub difficulty: f64,
    #[serde(default)]
    pub requires: Vec<PointId>,
    #[serde(default)]
    pub related: Vec<PointId>,
    /// Earlier ids, under which the log may hold evidence.
    #[serde(default)]
    pub formerly: Vec<PointId>,
}

impl Technology {
    pub(super) fn parse(file: &File) -> Result<Self> {
        let technology = file.parse::<Self>()?.with_plain_ids();
        let id = &technology.id;
        if !is_id_part(id) {
            let problem = format!("the id `{id}` may have only letters, digits, _ and -");
            return Err(file.blame(id, Error::input(problem)));
        }
        if technology.name.trim().is_empty() {
            return Err(file.blame(&technology.name, Error::input("`name` is empty")));
        }
        let mut seen = BTreeSet::new();
        for point in &technology.points {
            let problem = (!seen.insert(&point.id)).then(|| "is listed twice".to_owned());
            if let Some(problem) = problem.or_else(|| point.problem(id)) {
                let error = Error::input(format!("the point `{}` {problem}", point.id));
                return Err(file.blame(point.id.as_str(), error));
            }
        }
        Ok(technology)
    }

    /// Ids count in any letter case, as they do everywhere else.
    fn with_plain_ids(mut self) -> Self {
        let plain = |id: &str| id.trim().to_lowercase();
        self.roles.iter_mut().chain([&mut self.id]).for_each(|id| *id = plain(id));
        for Point { id, requires, related, formerly, .. } in &mut self.points {
            for id in requires.iter_mut().chain(related).chain(formerly).chain([id]) {
                *id = plain(id.as_str()).as_str().into();
            }
        }
        self
    }

    /// Adds a user's file for the same technology. Their points replace ours of the same id.
    pub(super) fn absorb(&mut self, own: Self) {
        self.name = own.name;
        self.aliases.extend(own.aliases);
        self.ordinary.extend(own.ordinary);
        self.roles.extend(own.roles);
        for point in own.points {
            match self.points.iter_mut().find(|known| known.id == point.id) {
                Some(known) => *known = point,
                None => self.points.push(point),
            }
        }
    }
}

impl Point {
    /// Whether one requires the other, or they are marked as related.
    pub fn is_linked(&self, other: &Self) -> bool {
        let names = |from: &Self, to: &Self| {
            from.requires.contains(&to.id) || from.related.contains(&to.id)
        };
        names(self, other) || names(other, self)
    }

    /// Whether another point is linked to this one or shares its topic.
    pub fn is_near(&self, other: &Self) -> bool {
        let same_topic = self.id.topic().is_some() && self.id.topic() == other.id.topic();
        self.id != other.id && (same_topic || self.is_linked(other))
    }

    fn problem(&self, technology: &str) -> Option<String> {
        if !self.id.is_well_formed() || self.id.technology() != technology {
            Some(format!(
                "must be `{technology}.point` or `{technology}.topic.point`, in letters, digits, _ and -"
            ))
        } else if !(1..=3).contains(&self.importance) {
            Some(format!("has importance {}, which must be 1 to 3", self.importance))
        } else if !(-3.0..=3.0).contains(&self.difficulty) {
            Some(format!("has difficulty {}, which must be -3 to 3", self.difficulty))
        } else {
            None
        }
    }
}

fn usual_importance() -> u8 {
    2
}

fn usual_depth() -> Level {
    Level::clamped(4)
}
