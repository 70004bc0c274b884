//! The side panes: the estimate, the gate and the defense outline.

use serde::Serialize;

use super::document::{Block, Document};
use super::evidence::{PointView, title};
use super::resume::work_standing;
use super::story::StoryView;
use crate::content::Point;
use crate::domain::{Level, PointId, Scope, Subject, Turn};
use crate::infer::Conclusions;
use crate::plan::{Defences, Exposed, Planner, Skill};

const NEIGHBOURS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Panes {
    pub subject: SubjectPanes,
    pub outline: Vec<OutlineLine>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SubjectPanes {
    Point(PointPanes),
    /// With the competency that the story is evidence of, if any.
    Story(StoryView, Option<PointView>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct PointPanes {
    pub point: PointView,
    pub neighbours: Vec<PointView>,
    /// How far the point's mean has moved since the question began.
    pub moved: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OutlineView {
    pub outline: Vec<OutlineLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OutlineLine {
    pub line: String,
    /// The level that answers have shown, if they have shown one. For a line about work, it is
    /// the technical depth of its telling.
    pub holds: Option<u8>,
    pub follow_up: String,
    /// "holds L2 / 4", "held 2 of 3" follow-ups, or the gate's word.
    pub standing: String,
    /// What `viva interview --topic` takes to practise it.
    pub topic: String,
}

impl Panes {
    /// `turns` are those of the present question, and `opening` the panes when it began.
    pub fn new(
        turns: &[Turn],
        opening: Option<&Self>,
        outline: Vec<OutlineLine>,
        planner: &Planner,
    ) -> Self {
        let view = |id: &PointId| PointView::new(id, &planner.content.catalog, planner.conclusions);
        let subject = match &turns[0].ask.subject {
            Subject::Point(rung) => {
                let point = view(&rung.point);
                SubjectPanes::Point(PointPanes {
                    moved: match opening.map(|panes| &panes.subject) {
                        Some(SubjectPanes::Point(earlier)) => point.mean - earlier.point.mean,
                        _ => 0.0,
                    },
                    neighbours: neighbours(&rung.point, planner).into_iter().map(view).collect(),
                    point,
                })
            }
            Subject::Story(story) => SubjectPanes::Story(
                StoryView::new(&story.theme, turns),
                story.theme.competency().map(view),
            ),
        };
        Self { subject, outline }
    }
}

pub fn outline(scopes: &[Scope], defences: &Defences, planner: &Planner) -> Vec<OutlineLine> {
    let (catalog, conclusions) = (&planner.content.catalog, planner.conclusions);
    let of_point = |point: &PointId, bar: Level| {
        let conclusion = conclusions.point_against(point, bar);
        let level = conclusion.verdict.next().level().unwrap_or(conclusion.bar);
        OutlineLine {
            line: catalog.title(point),
            holds: conclusion.level,
            follow_up: likely_question(point, level, planner),
            standing: match conclusion.level {
                Some(level @ 1..) => holding(level, conclusion.bar),
                _ => conclusion.verdict.gate().name().to_owned(),
            },
            topic: point.to_string(),
        }
    };
    let mut angles = Vec::new();
    let line = |exposed| match exposed {
        Exposed::Point(Point { id, .. }) => of_point(id, planner.bar(id)),
        Exposed::Skill(Skill { scope, text, level, point }) => {
            let holds = conclusions.level(scope);
            OutlineLine {
                line: match title(scope, catalog) {
                    name if text.eq_ignore_ascii_case(&name) => name,
                    name => format!("{name}: “{text}”"),
                },
                holds,
                standing: match holds {
                    // That is a mean, and the skill is listed for a point that is not yet held.
                    Some(held) if held >= level.get() => format!("mostly holds L{held}"),
                    _ => skill_standing(scope, level, conclusions),
                },
                ..of_point(&point.id, level)
            }
        }
        Exposed::Work(work) => {
            let above = angles.iter().filter(|angle| **angle == work.likely).count();
            angles.push(work.likely.clone());
            OutlineLine {
                holds: work.depth,
                follow_up: planner.likely_follow_up(&work, above),
                standing: work_standing(&work),
                line: work.quoted.text,
                topic: work.topic,
            }
        }
    };
    planner.outline(scopes, defences).into_iter().map(line).collect()
}

pub(super) fn skill_standing(scope: &Scope, bar: Level, conclusions: &Conclusions) -> String {
    match conclusions.level(scope) {
        Some(level @ 1..) => holding(level, bar),
        _ => conclusions.verdict(scope, bar).gate().name().to_owned(),
    }
}

fn holding(level: u8, bar: Level) -> String {
    format!("holds L{level} / {}", bar.get())
}

/// The shortest wording, without any code that it shows.
pub(super) fn likely_question(point: &PointId, level: Level, planner: &Planner) -> String {
    let wordings = planner.content.ladders.get(point).map(|ladder| &ladder.nearest(level).ask);
    let shortest = wordings
        .into_iter()
        .flatten()
        .min_by_key(|wording| (wording.contains("```"), wording.len()));
    shortest.map(|wording| without_code(wording)).unwrap_or_default()
}

/// On one line.
pub(super) fn without_code(question: &str) -> String {
    let prose = question.split("```").step_by(2).flat_map(str::split_whitespace);
    let aside = question.contains("```").then_some("(With code to read.)");
    prose.chain(aside).collect::<Vec<_>>().join(" ")
}

/// Linked points first, then the rest of the topic, then the rest of the technology.
fn neighbours<'a>(id: &PointId, planner: &Planner<'a>) -> Vec<&'a PointId> {
    let catalog = &planner.content.catalog;
    let points = catalog.technology(id.technology()).into_iter().flat_map(|t| &t.points);
    let mut others: Vec<_> = points.filter(|other| other.id != *id).collect();
    others.sort_by_key(|other| {
        let linked = catalog.point(id.as_str()).is_some_and(|point| point.is_linked(other));
        (!linked, other.id.topic() != id.topic())
    });
    others.into_iter().take(NEIGHBOURS).map(|point| &point.id).collect()
}

impl OutlineView {
    pub fn document(&self) -> Document {
        let mut page = Document::new("Defense outline");
        if self.outline.is_empty() {
            page.push(Block::Paragraph(
                "Nothing left to defend. `viva add resume FILE` brings in more.".into(),
            ));
        }
        for (number, OutlineLine { line, follow_up, standing, topic, .. }) in
            (1..).zip(&self.outline)
        {
            page.push(Block::Subheading(format!("{number}. {line} · {standing}")));
            page.push(Block::List(vec![
                format!("Expect: {follow_up}"),
                format!("Practise: viva interview --topic {topic}"),
            ]));
        }
        page
    }
}
