//! How far a resume shows one requirement, and in which line.

use serde::Serialize;

use crate::content::Catalog;
use crate::domain::documents::{Claimed, Mention, Requirement, Resume, unmarked};
use crate::domain::{Level, Scope};
use crate::view::evidence::title;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OnResume {
    pub shown: Shown,
    /// The resume's line.
    pub quote: Option<String>,
    /// Why it is only in part or indirect.
    pub because: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    Directly,
    InPart,
    Indirectly,
    NotShown,
}

impl OnResume {
    pub(super) fn new(
        technology: &Scope,
        bar: Level,
        asked: &Requirement,
        resume: &Resume,
        catalog: &Catalog,
    ) -> Self {
        let found = |shown, line: usize, because| Self {
            shown,
            quote: Some(unmarked(&resume.lines[line]).to_owned()),
            because,
        };
        // Something done with it says more than a list of skills.
        let is_listed = |mention: &&Mention| resume.entry_at(mention.line).is_none();
        let direct = resume.mentions.iter().filter(|mention| technology.includes(&mention.about));
        let Some(best) = direct.min_by_key(is_listed) else {
            let near = resume.mentions.iter().filter(|m| implies(&m.about, technology, catalog));
            return match near.min_by_key(is_listed) {
                Some(near) => {
                    let through = title(&near.about.technology().into(), catalog);
                    found(Shown::Indirectly, near.line, Some(format!("through {through}")))
                }
                None => Self { shown: Shown::NotShown, quote: None, because: None },
            };
        };
        let claims = resume.claims.iter().filter_map(|claim| match &claim.claimed {
            Claimed::Skill { about, level } if about == technology => Some((*level, claim.line)),
            _ => None,
        });
        let lower = claims.max().filter(|(level, _): &(Level, _)| *level < bar);
        let mut points = asked.points.iter().filter(|point| technology.covers(point));
        let missing =
            points.find(|point| resume.mentions.iter().all(|m| m.about != Scope::from(*point)));
        match (lower, missing) {
            (Some((level, line)), _) => {
                found(Shown::InPart, line, Some(format!("it claims {level}")))
            }
            (None, Some(point)) => {
                let because = format!("it does not show {}", catalog.name(point));
                found(Shown::InPart, best.line, Some(because))
            }
            (None, None) => found(Shown::Directly, best.line, None),
        }
    }
}

impl Shown {
    pub fn name(self) -> &'static str {
        ["directly", "in part", "indirectly", "not shown"][self as usize]
    }
}

/// Whether work with the one is work with the other too: its points build on the other's, or
/// the two are of one area and have related points.
fn implies(mentioned: &Scope, wanted: &Scope, catalog: &Catalog) -> bool {
    let [mentioned, wanted] =
        [mentioned, wanted].map(|scope| catalog.technology(scope.technology()));
    mentioned.zip(wanted).is_some_and(|(mentioned, wanted)| {
        mentioned.points.iter().any(|point| {
            let related = point.related.iter().filter(|_| mentioned.area == wanted.area);
            point.requires.iter().chain(related).any(|id| id.technology() == wanted.id)
        })
    })
}
