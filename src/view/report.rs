//! The closing report of an interview.

mod page;

use jiff::Timestamp;
use serde::Serialize;

use super::Gate;
use super::evidence::PointView;
use super::story::{self, StoryView};
use super::turn::TurnView;
use crate::domain::{
    Angle, Ending, Layer, Level, SourceRef, Standing, Subject, Transcript, Turn, competency_layers,
};
use crate::plan::Planner;
use crate::text::count;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReportView {
    #[serde(rename = "ref")]
    pub source: SourceRef,
    pub format: String,
    pub at: Timestamp,
    /// "3 questions · 5 of 7 answers passed · 12 minutes".
    pub summary: String,
    pub questions: Vec<QuestionReport>,
    pub next_steps: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct QuestionReport {
    pub title: String,
    /// The deepest layer that passed and counts.
    pub held: Option<Level>,
    /// "held L2, missed L3", or "5 of 7 clear".
    pub result: String,
    /// Where its point or competency stands now.
    pub point: Option<PointView>,
    pub story: Option<StoryView>,
    pub turns: Vec<TurnView>,
}

impl ReportView {
    pub fn new(source: &SourceRef, transcript: &Transcript, planner: &Planner) -> Self {
        let mut index = 0..;
        let mut question = |turns: &[Turn]| {
            let views = turns.iter().zip(&mut index).map(|(turn, i)| TurnView::new(i, turn, true));
            QuestionReport::new(turns, views.collect(), planner)
        };
        let questions: Vec<_> = transcript.questions().map(&mut question).collect();
        Self {
            source: source.clone(),
            format: transcript.agenda.format.name.clone(),
            at: transcript.started,
            summary: summary(transcript),
            next_steps: next_steps(&questions),
            questions,
        }
    }

    pub fn turns(&self) -> impl Iterator<Item = &TurnView> {
        self.questions.iter().flat_map(|question| &question.turns)
    }
}

impl QuestionReport {
    fn new(turns: &[Turn], views: Vec<TurnView>, planner: &Planner) -> Self {
        let catalog = &planner.content.catalog;
        let (title, point, layers, story) = match &turns[0].ask.subject {
            Subject::Point(rung) => {
                let layers = turns.iter().filter_map(Turn::layer).collect();
                (catalog.title(&rung.point), Some(&rung.point), layers, None)
            }
            Subject::Story(asked) => {
                let point = asked.theme.competency();
                let layers = point.map(|_| competency_layers(turns)).unwrap_or_default();
                let answered = turns.iter().rposition(Turn::is_settled).map_or(0, |last| last + 1);
                let told = StoryView::new(&asked.theme, &turns[..answered]);
                (story::title(&asked.theme, catalog), point, layers, Some(told))
            }
        };
        let answered = turns.iter().any(Turn::is_settled);
        Self {
            title,
            held: counted_levels(&layers, true).max(),
            result: match &story {
                Some(story) if answered && layers.is_empty() => story.summary(),
                _ => result(&layers),
            },
            point: point.map(|point| PointView::new(point, catalog, planner.conclusions)),
            story: story.filter(|_| answered),
            turns: views,
        }
    }

    fn next_step(&self) -> Option<String> {
        let open = self.story.as_ref().map(StoryView::open_parts).unwrap_or_default();
        let step = match &self.point {
            _ if !open.is_empty() => format!("tell it again. Least clear: {}", open.join(", ")),
            Some(point) if point.gate != Gate::Met => point.next.clone(),
            None if self.story.is_none() => "it was not answered, so ask for it again".to_owned(),
            _ => return None,
        };
        Some(format!("{}: {step}.", self.title))
    }
}

fn counted_levels(layers: &[Layer], passed: bool) -> impl Iterator<Item = Level> {
    let counted = layers.iter().filter(|layer| layer.standing == Standing::Counted);
    counted.filter(move |layer| layer.passed == passed).map(|layer| layer.level)
}

fn result(layers: &[Layer]) -> String {
    let held = counted_levels(layers, true).max().map(|level| format!("held {level}"));
    let missed = counted_levels(layers, false).min().map(|level| format!("missed {level}"));
    let parts: Vec<_> = held.into_iter().chain(missed).collect();
    match layers {
        _ if !parts.is_empty() => parts.join(", "),
        [] => "no evidence".to_owned(),
        _ if layers.iter().any(|layer| layer.standing == Standing::Unreviewed) => {
            "awaits your review".to_owned()
        }
        _ => "practice only".to_owned(),
    }
}

fn summary(transcript: &Transcript) -> String {
    let layers = transcript.turns.iter().filter_map(Turn::layer);
    let (counted, others): (Vec<_>, Vec<_>) =
        layers.partition(|layer| layer.standing == Standing::Counted);
    let passed = counted.iter().filter(|layer| layer.passed).count();
    let ending = match transcript.ending {
        Some(Ending::Completed) => "",
        Some(Ending::OutOfTime) => " · time ran out",
        Some(Ending::OutOfTurns) => " · all turns used",
        Some(Ending::Stopped) => " · ended early",
        None => " · unfinished",
    };
    let stories = || transcript.turns.iter().filter(|t| t.ask.story().is_some() && t.is_settled());
    let mut parts = vec![count(transcript.questions().count(), "question")];
    if !counted.is_empty() {
        parts.push(format!("{passed} of {} passed", count(counted.len(), "answer")));
    }
    parts.extend((!others.is_empty()).then(|| format!("{} not counted", others.len())));
    let follow_ups = || stories().filter(|turn| !turn.takes(&Angle::Opening));
    if let asked @ 1.. = follow_ups().count() {
        let clear = follow_ups().filter(|turn| turn.is_clear()).count();
        parts.push(format!("{clear} of {} clear", count(asked, "follow-up")));
    }
    parts.push(count(transcript.seconds().div_ceil(60).max(1) as usize, "minute"));
    parts.join(" · ") + ending
}

fn next_steps(questions: &[QuestionReport]) -> Vec<String> {
    let unchecked =
        questions.iter().flat_map(|q| &q.turns).filter(|turn| turn.needs_checking()).count();
    let check = (unchecked > 0).then(|| {
        format!(
            "Check {} against the rubric. Until then, nothing is held against you.",
            count(unchecked, "answer")
        )
    });
    let steps = questions.iter().filter_map(QuestionReport::next_step);
    let mut steps: Vec<_> = check.into_iter().chain(steps).collect();
    if steps.is_empty() {
        steps.push("All of these held. Another interview will go to new ground.".to_owned());
    }
    steps
}
