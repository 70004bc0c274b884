//! Past interviews: each as a page, and the rungs that were attempted more than once.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::Serialize;

use super::document::{Block, Document};
use super::evidence::{Calibration, SourceView, title};
use super::report::ReportView;
use crate::content::Catalog;
use crate::domain::{Evidence, Imported, Level, PointId, SourceRef};
use crate::infer::Conclusions;
use crate::text::count;

#[derive(Clone, Debug, PartialEq)]
pub struct HistoryView {
    /// Latest first, each with the technologies that it asked about.
    pub interviews: Vec<(SourceView, String)>,
    pub repeated: Vec<Repeated>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repeated {
    pub point: PointId,
    pub title: String,
    pub level: Level,
    pub attempts: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Past {
    Held(ReportView),
    Imported(Debriefed),
}

/// An interview from elsewhere, beside what viva would have predicted just before it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Debriefed {
    #[serde(rename = "ref")]
    pub source: SourceRef,
    pub company: Option<String>,
    pub day: Date,
    pub layers: Vec<PredictedLayer>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PredictedLayer {
    pub points: Vec<PointId>,
    pub title: String,
    pub level: Level,
    /// `None` when the point had never been answered.
    pub predicted: Option<f64>,
    pub passed: bool,
    pub question: String,
    pub answer: String,
}

impl HistoryView {
    pub fn new(mut sources: Vec<SourceView>, evidence: &Evidence, catalog: &Catalog) -> Self {
        sources.retain(SourceView::is_interview);
        sources.reverse();
        let mut attempts = BTreeMap::<_, (usize, _)>::new();
        let mut asked = BTreeMap::<_, BTreeSet<_>>::new();
        for observation in &evidence.observations {
            let technologies = observation.points.iter().map(PointId::technology);
            asked.entry(&observation.place.source).or_default().extend(technologies);
            for layer in &observation.layers {
                let Some(point) = observation.points.first() else { continue };
                let (count, latest) =
                    attempts.entry((point, layer.level)).or_insert((0, observation.at));
                (*count, *latest) = (*count + 1, observation.at.max(*latest));
            }
        }
        let mut repeated: Vec<_> =
            attempts.into_iter().filter(|(_, (count, _))| *count > 1).collect();
        repeated.sort_by_key(|(_, (_, latest))| std::cmp::Reverse(*latest));
        let repeated = repeated.into_iter().map(|((point, level), (attempts, _))| Repeated {
            point: point.clone(),
            title: catalog.title(point),
            level,
            attempts,
        });
        let interviews = sources.into_iter().map(|interview| {
            let technologies = asked.get(&interview.source).into_iter().flatten();
            let names: Vec<_> = technologies.map(|&id| title(&id.into(), catalog)).collect();
            (interview, names.join(", "))
        });
        Self { interviews: interviews.collect(), repeated: repeated.collect() }
    }
}

impl Past {
    pub fn document(&self) -> Document {
        match self {
            Self::Held(report) => report.document(),
            Self::Imported(debriefed) => debriefed.document(),
        }
    }
}

impl Debriefed {
    /// `before` is concluded from the evidence up to the interview.
    pub fn new(
        source: &SourceRef,
        day: Date,
        interview: &Imported,
        catalog: &Catalog,
        before: &Conclusions,
    ) -> Self {
        let layers = interview.numbered().flat_map(|(_, question)| {
            let known: Vec<_> =
                question.points.iter().filter(|point| !before.answers(point).is_empty()).collect();
            question.layers.iter().map(move |layer| PredictedLayer {
                points: question.points.clone(),
                title: question
                    .points
                    .iter()
                    .map(|point| catalog.title(point))
                    .collect::<Vec<_>>()
                    .join(", "),
                level: layer.level,
                predicted: (!known.is_empty()).then(|| {
                    known.iter().map(|p| before.chance(p, layer.level)).sum::<f64>()
                        / known.len() as f64
                }),
                passed: layer.passed,
                question: layer.question.clone(),
                answer: layer.answer.clone(),
            })
        });
        Self {
            source: source.clone(),
            company: interview.company.clone(),
            day,
            layers: layers.collect(),
        }
    }

    fn document(&self) -> Document {
        let mut page = Document::new(format!(
            "{} · {}",
            self.company.as_deref().unwrap_or(self.source.as_str()),
            self.day
        ));
        let rows = self.layers.iter().map(|layer| {
            let predicted = layer.predicted.map_or("no evidence".to_owned(), |chance| {
                format!("{:.0}% to pass", 100.0 * chance)
            });
            vec![
                layer.title.clone(),
                layer.level.to_string(),
                predicted,
                if layer.passed { "passed" } else { "missed" }.to_owned(),
            ]
        });
        let heading = ["Point", "Level", "Predicted", "What happened"].map(String::from).to_vec();
        page.push(Block::Table([heading].into_iter().chain(rows).collect()));
        for layer in self
            .layers
            .iter()
            .filter(|layer| !layer.question.is_empty() || !layer.answer.is_empty())
        {
            page.push(Block::Subheading(format!("{} · {}", layer.title, layer.level)));
            page.push_fenced(&layer.question, Block::Paragraph);
            page.push_fenced(&layer.answer, Block::Quoted);
        }
        page
    }
}

/// What the calibration chart shows, in a sentence.
pub fn calibration_summary(calibration: &Calibration) -> String {
    match calibration.brier {
        None => "No predictions yet. viva makes one before each question, so answer a few and look again.".to_owned(),
        Some(brier) => format!(
            "{}. Brier score {brier:.2}: always saying 50% scores 0.25, and lower is better. Dots on the diagonal were predicted well.",
            count(calibration.predictions, "prediction"),
        ),
    }
}
