//! The tree of technologies, topics and points.

use jiff::civil::Date;

use super::evidence::{FindingView, PointView, ScopeView, topic_name};
use crate::content::Technology;
use crate::domain::Scope;
use crate::infer::Gate;
use crate::plan::Planner;

/// More would push the tree off the screen.
const LISTED_FINDINGS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct SkillsView {
    pub today: Date,
    /// The first few open ones about skills. The rest are shown with their points.
    pub findings: Vec<FindingView>,
    pub more_findings: usize,
    /// The whole catalog, so that a search can reach any of it.
    pub rows: Vec<SkillRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SkillRow {
    pub id: Scope,
    pub name: String,
    pub technology: String,
    /// 0 for a technology.
    pub depth: usize,
    /// Names and aliases for a search to match.
    pub searchable: String,
    /// Whether its technology is chosen or has evidence.
    pub is_mine: bool,
    pub gate: Gate,
    pub point: Option<PointView>,
    pub due: Option<Date>,
    pub has_ladder: bool,
    pub avoided: bool,
}

impl SkillsView {
    pub fn new(chosen: &[Scope], planner: &Planner) -> Self {
        let (catalog, conclusions) = (&planner.content.catalog, planner.conclusions);
        let mut findings = FindingView::all(catalog, conclusions);
        findings.retain(|view| view.finding.state.is_open() && view.finding.experience.is_none());
        let more_findings = findings.len().saturating_sub(LISTED_FINDINGS);
        findings.truncate(LISTED_FINDINGS);
        let has_evidence = |technology: &Technology| {
            conclusions.tested().any(|point| point.technology() == technology.id)
        };
        let mut technologies: Vec<_> = catalog
            .technologies()
            .iter()
            .filter(|t| !t.points.is_empty())
            .map(|t| (has_evidence(t), t))
            .collect();
        technologies
            .sort_by_cached_key(|(tested, technology)| (!tested, technology.name.to_lowercase()));
        let rows = technologies.into_iter().flat_map(|(tested, technology)| {
            rows(
                technology,
                tested || chosen.iter().any(|scope| scope.technology() == technology.id),
                planner,
            )
        });
        Self { today: planner.today(), findings, more_findings, rows: rows.collect() }
    }
}

fn rows(technology: &Technology, is_mine: bool, planner: &Planner) -> Vec<SkillRow> {
    let (catalog, conclusions) = (&planner.content.catalog, planner.conclusions);
    let group = |id: &str, name: String, depth, aliases: &[String]| {
        let scope = Scope::from(id);
        SkillRow {
            searchable: format!("{} {name} {}", technology.name, aliases.join(" ")),
            gate: if is_mine {
                ScopeView::new(&scope, catalog, conclusions).gate
            } else {
                Gate::Untested
            },
            has_ladder: planner.content.can_ask(&scope),
            avoided: planner.background.avoids(&id.into()),
            id: scope,
            name,
            technology: technology.name.clone(),
            depth,
            is_mine,
            point: None,
            due: None,
        }
    };
    let mut rows = vec![group(&technology.id, technology.name.clone(), 0, &technology.aliases)];
    let mut points: Vec<_> = technology.points.iter().collect();
    points.sort_by_cached_key(|point| {
        technology.points.iter().position(|first| first.id.topic() == point.id.topic())
    });
    for points in points.chunk_by(|a, b| a.id.topic() == b.id.topic()) {
        let topic = points[0].id.topic();
        rows.extend(topic.map(|id| group(id, topic_name(&id[technology.id.len() + 1..]), 1, &[])));
        rows.extend(points.iter().map(|point| {
            let view = PointView::new(&point.id, catalog, conclusions);
            SkillRow {
                id: (&point.id).into(),
                name: point.name.clone(),
                technology: technology.name.clone(),
                depth: 1 + usize::from(topic.is_some()),
                searchable: format!(
                    "{} {} {}",
                    technology.name,
                    point.name,
                    point.aliases.join(" ")
                ),
                is_mine,
                gate: view.gate,
                point: Some(view),
                due: planner.next_due(&point.id).map(|due| due.on),
                has_ladder: planner.content.can_ask(&(&point.id).into()),
                avoided: planner.background.avoids(&point.id),
            }
        }));
    }
    rows
}
