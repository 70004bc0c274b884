//! The preparation list, and the brief for the last hour.

use std::collections::BTreeSet;

use serde::Serialize;

use super::document::{Block, Document};
use super::evidence::{FindingView, PointView};
use super::panes::likely_question;
use super::study::day_name;
use crate::domain::{Evidence, Imported, Note, Scope, SourceRef};
use crate::infer::{FindingState, Gate};
use crate::plan::{Goal, Planner};
use crate::text::{Digest, count};

/// So that the brief stays on one page.
const BRIEF_LINES: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PrepView {
    pub title: String,
    pub items: Vec<PrepItem>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PrepItem {
    pub id: String,
    pub kind: PrepKind,
    pub text: String,
    /// What to practise for it, if the bank can.
    pub topic: Option<Scope>,
    pub sources: Vec<SourceRef>,
    /// A tick marks practice. Only answers resolve anything.
    pub ticked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PrepKind {
    Finding,
    Retest,
    /// Really asked by this company.
    Asked,
}

impl PrepKind {
    pub const ALL: [Self; 3] = [Self::Finding, Self::Retest, Self::Asked];

    pub fn heading(self) -> &'static str {
        match self {
            Self::Finding => "Open findings",
            Self::Retest => "Retests",
            Self::Asked => "What they really asked",
        }
    }
}

impl PrepView {
    /// `real` are the real interviews with the goal's company, or all of them if there is no goal.
    pub fn new(
        goal: Option<&Goal>,
        real: &[(SourceRef, Imported)],
        planner: &Planner,
        evidence: &Evidence,
    ) -> Self {
        let notes = evidence.notes.iter().filter(|noted| noted.at <= planner.now().timestamp());
        let ticks: BTreeSet<_> = notes
            .filter_map(|noted| if let Note::Prepared(id) = &noted.note { Some(id) } else { None })
            .collect();
        let mut items = findings(goal, planner);
        let listed: Vec<_> = items.iter().filter_map(|item| item.topic.clone()).collect();
        let retests = retests(goal, planner)
            .filter(|item| !item.topic.as_ref().is_some_and(|topic| listed.contains(topic)));
        let others = retests.chain(asked(real, planner));
        items.extend(others.map(|item| PrepItem { ticked: ticks.contains(&item.id), ..item }));
        Self {
            title: goal
                .map_or("Preparation".to_owned(), |goal| format!("Preparation for {}", goal.name)),
            items,
        }
    }

    pub fn document(&self) -> Document {
        let mut page = Document::new(&self.title);
        if self.items.is_empty() {
            page.push(Block::Paragraph(Self::EMPTY.into()));
            return page;
        }
        for kind in PrepKind::ALL {
            let numbered = (1..).zip(&self.items).filter(|(_, item)| item.kind == kind);
            page.push_list(
                kind.heading(),
                numbered.map(|(number, item)| {
                    format!(
                        "[{}] {number}. {} ({})",
                        if item.ticked { 'x' } else { ' ' },
                        item.text,
                        item.origin()
                    )
                }),
            );
        }
        page.push(Block::Aside(
            "`viva prep --tick NUMBER` marks one as practised. Only answers resolve it.".into(),
        ));
        page
    }

    pub const EMPTY: &str = "Nothing to prepare yet, because nothing has been missed. An interview finds out what to put here.";

    /// One page for the last hour.
    pub fn brief(&self, goal: Option<&Goal>, planner: &Planner) -> Document {
        let mut page = Document::new(goal.map_or("The last hour".to_owned(), |goal| {
            format!("The last hour before {}", goal.name)
        }));
        let catalog = &planner.content.catalog;
        let mut points: Vec<_> =
            PointView::all(|point| is_needed(goal, point.as_str()), catalog, planner.conclusions);
        points.retain(|point| point.answers > 0);
        points.sort_by(|a, b| b.mean.total_cmp(&a.mean));
        let held: Vec<_> = points
            .iter()
            .filter(|point| point.gate == Gate::Met)
            .take(BRIEF_LINES)
            .cloned()
            .collect();
        if !held.is_empty() {
            page.push(Block::Heading("Steer toward these".into()));
            page.push_bands(&held);
        }
        let weak =
            points.iter().rev().filter(|point| matches!(point.gate, Gate::Gap | Gate::Suspected));
        let reminder = |point: &PointView| {
            let latest = planner.conclusions.answers(&point.id).last();
            let level = latest.and_then(|answer| answer.lowest_miss).unwrap_or(point.bar);
            let rung = planner.content.ladders.get(&point.id)?.nearest(level);
            let claims: Vec<_> = rung.criteria.iter().map(|criterion| criterion.claim()).collect();
            let question = likely_question(&point.id, level, planner);
            Some(format!("{}: “{question}” {}", catalog.title(&point.id), claims.join(" ")))
        };
        page.push_list("Remember to say", weak.filter_map(reminder).take(BRIEF_LINES));
        for kind in [PrepKind::Finding, PrepKind::Asked] {
            let items = self.items.iter().filter(|item| item.kind == kind).take(BRIEF_LINES);
            page.push_list(kind.heading(), items.map(|item| item.text.clone()));
        }
        if page.blocks.is_empty() {
            page.push(Block::Paragraph(
                "Not enough evidence for a brief. `viva interview` gathers some.".into(),
            ));
        }
        page
    }
}

impl PrepItem {
    /// "from acme-1 and 2 other sources".
    pub fn origin(&self) -> String {
        match &self.sources[..] {
            [] => "no source".to_owned(),
            [only] => format!("from {only}"),
            [earlier @ .., last] => {
                format!("from {last} and {}", count(earlier.len(), "other source"))
            }
        }
    }
}

fn findings(goal: Option<&Goal>, planner: &Planner) -> Vec<PrepItem> {
    let open = FindingView::all(&planner.content.catalog, planner.conclusions)
        .into_iter()
        .filter(|view| view.finding.state.is_open())
        .filter(|view| goal.zip(view.finding.job.as_ref()).is_none_or(|(g, job)| g.source == *job));
    let item = |FindingView { finding, summary, .. }| {
        // A finding about an experience matters in any interview.
        let topic = planner.content.catalog.find_scope(finding.about.as_str()).ok();
        topic.as_ref().is_none_or(|topic| is_needed(goal, topic.as_str())).then(|| PrepItem {
            id: finding.id.0,
            kind: PrepKind::Finding,
            text: summary,
            topic,
            sources: finding.sources.into_iter().collect(),
            ticked: finding.state == FindingState::Practicing,
        })
    };
    open.filter_map(item).collect()
}

fn retests(goal: Option<&Goal>, planner: &Planner) -> impl Iterator<Item = PrepItem> {
    let until = goal.and_then(|goal| goal.date).unwrap_or(planner.today()).max(planner.today());
    let needed = planner.conclusions.tested().filter(move |point| is_needed(goal, point.as_str()));
    let due = needed.filter_map(|point| planner.next_due(point)).filter(move |due| due.on <= until);
    due.filter_map(|due| {
        let latest = &planner.conclusions.answers(&due.point).last()?.place.source;
        let when = if due.on > planner.today() {
            format!("on {}", day_name(due.on))
        } else {
            "now".to_owned()
        };
        Some(PrepItem {
            id: format!("retest:{}", Digest::of([due.point.as_str(), latest.as_str()])),
            kind: PrepKind::Retest,
            text: format!(
                "{} at {}, due {when}",
                planner.content.catalog.title(&due.point),
                due.level
            ),
            topic: Some((&due.point).into()),
            sources: vec![latest.clone()],
            ticked: false,
        })
    })
}

fn asked(real: &[(SourceRef, Imported)], planner: &Planner) -> Vec<PrepItem> {
    let mut items = Vec::new();
    for (source, interview) in real {
        for (number, question) in interview.numbered() {
            let titles: Vec<_> =
                question.points.iter().map(|point| planner.content.catalog.title(point)).collect();
            let words: Vec<_> = question
                .layers
                .iter()
                .map(|layer| layer.question.trim())
                .filter(|words| !words.is_empty())
                .collect();
            items.push(PrepItem {
                id: format!("asked:{}", Digest::of([source.to_string(), number.to_string()])),
                kind: PrepKind::Asked,
                text: if words.is_empty() { titles.join(", ") } else { words.join(" → ") },
                topic: question.points.first().map(Scope::from),
                sources: vec![source.clone()],
                ticked: false,
            });
        }
    }
    items
}

/// Whether a technology, topic or point overlaps what the job asks for. Without a job, all do.
fn is_needed(goal: Option<&Goal>, id: &str) -> bool {
    let scope = Scope::from(id);
    let overlaps = |need: &Scope| need.includes(&scope) || scope.includes(need);
    goal.is_none_or(|goal| goal.needs.iter().any(|need| overlaps(&need.scope)))
}
