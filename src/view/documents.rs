//! What was read from a resume or a posting. The submodules set it beside the evidence.

mod card;
mod debrief;
mod experiences;
mod matching;
mod on_resume;

pub use debrief::{DebriefView, Subject, TurnDraft};
pub use experiences::{ExperienceView, ExperiencesView, FacetView, ListingView};
pub use matching::{Held, JobsView, MatchRow, MatchView, readiness};
pub use on_resume::{OnResume, Shown};
use serde::Serialize;

use super::evidence::title;
use crate::content::Catalog;
use crate::domain::documents::{Claimed, EntryKind, Need, Posting, Requirement, Resume};
use crate::domain::{Level, Scope, SourceRef, Stage};
pub use crate::infer::{Readiness, Ready};
use crate::text::{Month, Period, count};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum DocumentView {
    Resume(ResumeView),
    Posting(PostingView),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ResumeView {
    /// `None` until it is added.
    #[serde(rename = "ref")]
    pub source: Option<SourceRef>,
    pub technologies: Vec<String>,
    /// Their names, each with the level claimed: "Redis L4".
    pub skills: Vec<String>,
    pub experiences: Vec<EntryView>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EntryView {
    pub title: String,
    pub kind: EntryKind,
    pub organisation: Option<String>,
    pub dates: Option<String>,
    /// How many roles and figures it claims.
    pub claims: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PostingView {
    #[serde(rename = "ref")]
    pub source: Option<SourceRef>,
    pub company: Option<String>,
    pub title: Option<String>,
    pub stage: Option<Stage>,
    pub requirements: Vec<RequirementView>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RequirementView {
    pub text: String,
    pub need: Need,
    pub any_of: Vec<Scope>,
    /// "Go or Java". Empty when it names no technology.
    pub name: String,
    /// Only where the posting's wording gives one.
    pub level: Option<Level>,
}

impl DocumentView {
    pub fn source(&self) -> Option<&SourceRef> {
        match self {
            Self::Resume(resume) => resume.source.as_ref(),
            Self::Posting(posting) => posting.source.as_ref(),
        }
    }

    pub fn warnings(&self) -> &[String] {
        match self {
            Self::Resume(resume) => &resume.warnings,
            Self::Posting(posting) => &posting.warnings,
        }
    }

    /// What was read, as a label and a text for each thing.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let mut rows = Vec::new();
        match self {
            Self::Resume(resume) => {
                rows.extend(resume.experiences.iter().map(|entry| {
                    let claims = (entry.claims > 0).then(|| count(entry.claims, "claim"));
                    let parts = [
                        Some(entry.title.clone()),
                        entry.organisation.clone(),
                        entry.dates.clone(),
                        claims,
                    ];
                    (kind_name(entry.kind), joined(parts))
                }));
                rows.push(("skills", resume.skills.join(", ")));
            }
            Self::Posting(PostingView { company, title, stage, requirements, .. }) => {
                let stage = stage.map(|stage| stage.name().to_owned());
                rows.push(("job", joined([title.clone(), company.clone(), stage])));
                rows.extend(requirements.iter().map(|r| (need_name(r.need), r.label())));
            }
        }
        rows.retain(|(_, text)| !text.is_empty());
        rows
    }
}

impl ResumeView {
    pub fn new(
        source: Option<SourceRef>,
        resume: &Resume,
        catalog: &Catalog,
        warnings: Vec<String>,
    ) -> Self {
        let skill = |id: &str| {
            let level = resume.claims.iter().rev().find_map(|claim| match &claim.claimed {
                Claimed::Skill { about, level } if about.as_str() == id => {
                    Some(format!(" {level}"))
                }
                _ => None,
            });
            title(&id.into(), catalog) + &level.unwrap_or_default()
        };
        let experiences = resume.experiences().map(|entry| EntryView {
            title: entry.title.clone(),
            kind: entry.kind,
            organisation: entry.organisation.clone().filter(|name| *name != entry.title),
            dates: entry.dates.map(dates),
            claims: resume.claims.iter().filter(|claim| entry.lines.contains(&claim.line)).count(),
        });
        Self {
            source,
            technologies: resume.technologies().into_iter().map(str::to_owned).collect(),
            skills: resume.technologies().into_iter().map(skill).collect(),
            experiences: experiences.collect(),
            warnings,
        }
    }
}

impl PostingView {
    pub fn new(
        source: Option<SourceRef>,
        posting: &Posting,
        catalog: &Catalog,
        warnings: Vec<String>,
    ) -> Self {
        let Posting { company, title, stage, .. } = posting.clone();
        let requirements = posting.requirements.iter().map(|r| RequirementView::new(r, catalog));
        Self { source, company, title, stage, requirements: requirements.collect(), warnings }
    }
}

impl RequirementView {
    fn new(requirement: &Requirement, catalog: &Catalog) -> Self {
        let Requirement { quote, need, any_of, level, .. } = requirement.clone();
        let names: Vec<_> = any_of.iter().map(|scope| title(scope, catalog)).collect();
        Self { text: quote.text().to_owned(), need, any_of, name: names.join(" or "), level }
    }

    /// "Go or Java L3", or its own words when it names no technology.
    pub fn label(&self) -> String {
        match self.level {
            _ if self.name.is_empty() => self.text.clone(),
            Some(level) => format!("{} {level}", self.name),
            None => self.name.clone(),
        }
    }
}

pub fn need_name(need: Need) -> &'static str {
    match need {
        Need::Must => "must",
        Need::Nice => "nice",
        Need::Context => "context",
    }
}

fn kind_name(kind: EntryKind) -> &'static str {
    match kind {
        EntryKind::Work => "work",
        EntryKind::Internship => "internship",
        EntryKind::Project => "project",
        EntryKind::Campus => "campus",
        EntryKind::Education => "education",
    }
}

fn dates(Period { start, end }: Period) -> String {
    let month =
        |Month { year, month }| month.map_or(year.to_string(), |m| format!("{year}-{m:02}"));
    let until = end.map_or("now".to_owned(), month);
    start
        .filter(|_| start != end)
        .map_or(until.clone(), |start| format!("{} to {until}", month(start)))
}

fn joined<const N: usize>(parts: [Option<String>; N]) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
