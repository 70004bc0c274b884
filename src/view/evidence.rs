//! What viva concludes about each point. The submodules show findings and the evidence.

mod comparison;
mod findings;
mod sources;
mod why;

use std::collections::BTreeSet;

pub use comparison::{Change, ComparisonView};
pub use findings::{FindingView, GapsView, ScopeView, facet_name, role_name, title, topic_name};
use serde::Serialize;
pub use sources::{SourceView, SourcesView};
pub use why::{GroundView, LayerView, Settling, WhyView, Words};

use super::{Condition, Gate};
use crate::content::Catalog;
use crate::domain::{Level, PointId};
use crate::infer::Conclusions;
pub use crate::infer::{Bin, Calibration, Finding, FindingKind, FindingState};

/// In characters, where there is room: four to a level.
pub const BAND_WIDTH: usize = 21;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StatusView {
    pub points: Vec<PointView>,
    /// The topics and technologies that have evidence.
    pub scopes: Vec<ScopeView>,
    /// Resolved ones too.
    pub findings: Vec<FindingView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PointView {
    pub id: PointId,
    pub name: String,
    pub mean: f64,
    pub sd: f64,
    /// Holds the true level with probability 0.8.
    pub band: (f64, f64),
    pub level: Option<u8>,
    /// Whether the user chose the level.
    pub pinned: bool,
    pub bar: Level,
    pub gate: Gate,
    pub answers: usize,
    pub conditions: Vec<Condition>,
    /// What would settle it.
    pub next: String,
}

impl StatusView {
    /// Every point of each technology that has any evidence.
    pub fn new(catalog: &Catalog, conclusions: &Conclusions) -> Self {
        let families = conclusions.tested().flat_map(|id| [Some(id.technology()), id.topic()]);
        let families: BTreeSet<_> = families.flatten().collect();
        let scopes = families.iter().map(|&id| ScopeView::new(&id.into(), catalog, conclusions));
        Self {
            points: PointView::all(|id| families.contains(id.technology()), catalog, conclusions),
            scopes: scopes.collect(),
            findings: FindingView::all(catalog, conclusions),
        }
    }
}

impl PointView {
    /// The wanted points by id, with those that have evidence and have left the catalog.
    pub fn all(
        wanted: impl Fn(&PointId) -> bool,
        catalog: &Catalog,
        conclusions: &Conclusions,
    ) -> Vec<Self> {
        let known = catalog.points().map(|point| &point.id).chain(conclusions.tested());
        let ids: BTreeSet<_> = known.filter(|id| wanted(id)).collect();
        ids.into_iter().map(|id| Self::new(id, catalog, conclusions)).collect()
    }

    pub fn new(id: &PointId, catalog: &Catalog, conclusions: &Conclusions) -> Self {
        Self::against(id, conclusions.bar_for(id), catalog, conclusions)
    }

    /// Against another bar, such as a job's.
    pub fn against(id: &PointId, bar: Level, catalog: &Catalog, conclusions: &Conclusions) -> Self {
        let conclusion = conclusions.point_against(id, bar);
        Self {
            id: id.clone(),
            name: catalog.name(id).to_owned(),
            mean: conclusion.mean,
            sd: conclusion.sd,
            band: conclusion.band(),
            level: conclusion.level,
            pinned: conclusion.pinned,
            bar: conclusion.bar,
            gate: conclusion.verdict.gate(),
            answers: conclusion.answers,
            conditions: conclusion.verdict.conditions().to_vec(),
            next: conclusion.verdict.next().to_string(),
        }
    }

    /// The 80% band on a scale of 0 to 5, in `width` characters: `├───●┃──┤`. Without a direct answer it
    /// is dotted and hollow.
    pub fn drawn(&self, width: usize) -> String {
        let cell = |level: f64| scale(level, width);
        let (line, mean) = if self.answers == 0 { ('╌', '○') } else { ('─', '●') };
        let (low, high) = (cell(self.band.0), cell(self.band.1));
        let mut cells = vec![' '; width.max(1)];
        cells[low..=high].fill(line);
        (cells[low], cells[high]) = ('├', '┤');
        let bar = cell(self.bar.threshold());
        // The mean steps aside, to its own side, so that it never hides the bar.
        let beside = if self.mean > self.bar.threshold() { bar + 1 } else { bar.saturating_sub(1) };
        let at = if cell(self.mean) == bar { beside.min(cells.len() - 1) } else { cell(self.mean) };
        (cells[bar], cells[at]) = ('┃', mean);
        cells.into_iter().collect()
    }
}

/// The level numbers, to stand above bands of the same width.
pub fn axis(width: usize) -> String {
    let mut cells = vec![' '; width.max(1)];
    for (level, digit) in Level::ALL.into_iter().zip('1'..) {
        cells[scale(f64::from(level.get()), width)] = digit;
    }
    cells.into_iter().collect()
}

fn scale(level: f64, width: usize) -> usize {
    (level.clamp(0.0, 5.0) / 5.0 * width.saturating_sub(1) as f64).round() as usize
}
