//! Each experience: where it is listed, and what interviews have shown of it.

use serde::Serialize;

use crate::content::Catalog;
use crate::domain::{ExperienceId, SourceRef};
use crate::infer::{Conclusions, Experience, FacetConclusion};
use crate::text::{Clarity, Facet, Role, count};
use crate::view::evidence::FindingView;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExperiencesView {
    pub experiences: Vec<ExperienceView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExperienceView {
    pub id: ExperienceId,
    pub title: String,
    pub entries: Vec<ListingView>,
    pub claimed_role: Option<Role>,
    /// This and the next three come from interviews alone, and are `None` without enough.
    pub role: Option<Role>,
    pub weight: Option<u8>,
    pub technical_depth: Option<u8>,
    pub business_depth: Option<u8>,
    pub facets: [FacetView; 6],
    /// Resolved ones too.
    pub findings: Vec<FindingView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ListingView {
    pub resume: SourceRef,
    pub title: String,
    /// Why it was merged with an earlier entry.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct FacetView {
    pub facet: Facet,
    pub score: f64,
    pub answers: usize,
    /// "not asked", "clear", "partly clear", "unclear once" or "unclear".
    pub standing: &'static str,
    #[serde(skip)]
    is_clear: bool,
}

impl ExperiencesView {
    pub fn new(catalog: &Catalog, conclusions: &Conclusions) -> Self {
        let findings = FindingView::all(catalog, conclusions);
        let experiences = conclusions.experiences().iter();
        Self { experiences: experiences.map(|e| ExperienceView::new(e, &findings)).collect() }
    }
}

impl ExperienceView {
    pub fn new(experience: &Experience, findings: &[FindingView]) -> Self {
        let Experience { id, weight, technical_depth, business_depth, .. } = experience;
        let entries = experience.entries.iter().map(|listing| ListingView {
            resume: listing.name.resume.clone(),
            title: listing.name.title.clone(),
            reason: listing.reason.clone(),
        });
        let own = findings.iter().filter(|view| view.finding.experience.as_ref() == Some(id));
        Self {
            id: id.clone(),
            title: experience.latest().name.title.clone(),
            entries: entries.collect(),
            claimed_role: experience.claimed_role().map(|(role, _)| role),
            role: experience.role.settled(),
            weight: *weight,
            technical_depth: *technical_depth,
            business_depth: *business_depth,
            facets: experience.facets.map(FacetView::new),
            findings: own.cloned().collect(),
        }
    }

    /// Each with its name, and "3 of 5" if there is enough evidence.
    pub fn scales(&self) -> [(&'static str, Option<String>); 3] {
        let scales = [
            ("weight", self.weight, 5),
            ("technical depth", self.technical_depth, 4),
            ("business depth", self.business_depth, 4),
        ];
        scales.map(|(name, level, most)| (name, level.map(|level| format!("{level} of {most}"))))
    }

    /// In a word or two.
    pub fn standing(&self) -> String {
        let open = self.findings.iter().filter(|view| view.finding.state.is_open()).count();
        let clear = self.facets.iter().filter(|facet| facet.is_clear).count();
        match open {
            0 if self.facets.iter().all(|facet| facet.answers == 0) => "untested".to_owned(),
            0 => format!("{clear} of 6 clear"),
            _ => format!("{clear} of 6 clear, {}", count(open, "finding")),
        }
    }
}

impl FacetView {
    fn new(FacetConclusion { facet, score, answers, latest, is_unclear }: FacetConclusion) -> Self {
        let standing = match latest {
            None => "not asked",
            Some(_) if is_unclear => "unclear",
            Some(Clarity::Unclear) => "unclear once",
            Some(Clarity::Partial) => "partly clear",
            Some(Clarity::Clear) => "clear",
        };
        Self {
            facet,
            score,
            answers,
            standing,
            is_clear: latest == Some(Clarity::Clear) && !is_unclear,
        }
    }
}
