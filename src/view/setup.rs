//! The choices that shape interviews: on the first run, and before each one.

use super::evidence::title;
use crate::content::{Content, Formats, Role};
use crate::domain::{Format, Scope, Stage};

#[derive(Clone, Debug, PartialEq)]
pub struct Preferences {
    pub role: Role,
    pub stage: Stage,
    pub technologies: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetupView {
    pub current: Preferences,
    /// Those that have ladders, and any other that is already chosen.
    pub technologies: Vec<TechnologyChoice>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TechnologyChoice {
    pub id: String,
    pub name: String,
    pub roles: Vec<String>,
    pub ladders: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LobbyView {
    /// With their ids, the default first.
    pub formats: Vec<(String, Format)>,
    pub stage: Stage,
    pub technologies: Vec<String>,
}

impl SetupView {
    pub fn new(content: &Content, current: Preferences) -> Self {
        let choices = content.catalog.technologies().iter().map(|technology| TechnologyChoice {
            id: technology.id.clone(),
            name: technology.name.clone(),
            roles: technology.roles.clone(),
            ladders: technology.points.iter().filter(|p| content.ladders.has(&p.id)).count(),
        });
        let offered = choices
            .filter(|choice| choice.ladders > 0 || current.technologies.contains(&choice.id));
        Self { technologies: offered.collect(), current }
    }
}

impl LobbyView {
    pub fn new(content: &Content, stage: Stage, scopes: &[Scope]) -> Self {
        let mut formats: Vec<_> =
            content.formats.iter().map(|(id, f)| (id.to_owned(), f.clone())).collect();
        formats.sort_by_key(|(id, _)| id != Formats::DEFAULT);
        let name = |scope| title(scope, &content.catalog);
        Self { formats, stage, technologies: scopes.iter().map(name).collect() }
    }
}
