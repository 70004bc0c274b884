//! Finds the figures that a draft repeats from its resume, though the user has since told another.

use super::{Fault, Problem, quantity};
use crate::domain::SourceRef;
use crate::domain::documents::Resume;
use crate::infer::{Conclusions, FindingKind};
use crate::text::{self, Figure};
use crate::workshop::stems::Stems;

/// A figure of the source that may not be repeated until it is settled.
struct Dispute {
    line: String,
    figure: Figure,
    /// What it disagrees with.
    with: String,
}

/// The places where a draft still gives a disputed figure, or what follows from it.
pub fn disputed(draft: &Resume, resume: &SourceRef, conclusions: &Conclusions) -> Vec<Problem> {
    let mut problems = Vec::new();
    for Dispute { line, figure, with } in &disputes(resume, conclusions) {
        let (stems, known) = (Stems::of(line), quantity::known("", std::slice::from_ref(figure)));
        for (at, text) in draft.lines.iter().enumerate() {
            let repeats = |own: &Figure| {
                let mut values = known.iter().filter_map(|known| known.figure.value_in(&own.unit));
                values.any(|value| (value - own.value).abs() < value * 0.02)
            };
            let own = text::figures(text).into_iter().find(repeats);
            let own = own.filter(|_| Stems::of(text).shared(&stems) >= stems.count().min(2));
            problems
                .extend(own.map(|own| Problem::new(Fault::Disputed, &text[own.span], at, with)));
        }
    }
    problems
}

/// Figures of the resume that disagree with another source, or that the user has ruled wrong.
fn disputes(resume: &SourceRef, conclusions: &Conclusions) -> Vec<Dispute> {
    let mut findings = conclusions.findings();
    findings.retain(|finding| finding.kind == FindingKind::Inconsistent && finding.state.is_open());
    let mut disputes = Vec::new();
    for experience in conclusions.experiences() {
        let readings = experience.readings();
        for written in readings.iter().filter(|reading| reading.source == resume) {
            let clash = findings.iter().find(|finding| {
                let has = |words: &str| finding.grounds.iter().any(|ground| ground.words == words);
                let mut others = readings.iter().filter(|other| other.source != resume);
                has(written.words) && others.any(|o| has(o.words) && o.measures_same(written))
            });
            let ruling =
                experience.rulings.iter().rfind(|r| r.figure.measures_same(written.figure));
            let overruled =
                ruling.filter(|r| r.is_the_right_one && written.distance(&r.figure) > 0.0);
            let with = clash.map(|finding| format!("another source; settle {}", finding.id.0));
            let with = with.or(overruled.map(|_| "the figure that you ruled right".to_owned()));
            let (line, figure) = (written.words.to_owned(), written.figure.clone());
            disputes.extend(with.map(|with| Dispute { line, figure, with }));
        }
    }
    disputes
}
