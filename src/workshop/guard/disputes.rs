//! Figures of a resume for which the user has since told another, and how they are put right.

use super::{Fault, Problem, quantity};
use crate::domain::SourceRef;
use crate::domain::documents::Resume;
use crate::domain::material::Fact;
use crate::infer::{Conclusions, Finding, FindingKind, Reading};
use crate::text::{self, Figure, Pattern};
use crate::workshop::stems::Stems;

/// A figure of the source that may not be repeated until it is settled.
struct Dispute {
    line: String,
    figure: Figure,
    /// What it disagrees with.
    with: String,
    /// The line with the figure that the user has ruled right.
    corrected: Option<Fact>,
}

static NUMBER: Pattern =
    Pattern::new(r"\d(?:[\d,]*\d)?(?:\.\d+)?(?: ?(?:k|m|b|thousand|million|billion)\b| ?[万亿])?");

/// Each line whose figure the user has ruled wrong, with the fact that puts it right.
pub fn corrections(resume: &SourceRef, conclusions: &Conclusions) -> Vec<(String, Fact)> {
    let disputes = disputes(resume, conclusions).into_iter();
    disputes.filter_map(|dispute| Some((dispute.line, dispute.corrected?))).collect()
}

/// The places where a draft still gives a disputed figure, or what follows from it.
pub fn disputed(draft: &Resume, resume: &SourceRef, conclusions: &Conclusions) -> Vec<Problem> {
    let mut problems = Vec::new();
    for Dispute { line, figure, with, .. } in &disputes(resume, conclusions) {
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
            let mut others = readings.iter().filter(|other| other.source != resume);
            let clash = others.find_map(|other| {
                let has =
                    |finding: &Finding, words| finding.grounds.iter().any(|g| g.words == words);
                let finding =
                    findings.iter().find(|f| has(f, written.words) && has(f, other.words));
                let (id, Reading { source, words, .. }) = (&finding?.id.0, other);
                other.measures_same(written).then(|| {
                    format!("“{words}” in {source}; `viva correct figure {id} VALUE` settles it")
                })
            });
            let ruling =
                experience.rulings.iter().rfind(|r| r.figure.measures_same(written.figure));
            let overruled =
                ruling.filter(|r| r.is_the_right_one && written.distance(&r.figure) > 0.0);
            let corrected = overruled.and_then(|ruling| {
                let listing = experience.entries.iter().find(|l| l.name.resume == *resume)?;
                Some(Fact::new(&listing.entry, with_figure(written, &ruling.figure)?))
            });
            let ruled = overruled.map(|_| match corrected {
                Some(_) => "the figure that you ruled right; tailoring again puts that in",
                None => "the figure that you ruled right; change it in your resume",
            });
            let Some(with) = clash.or(ruled.map(str::to_owned)) else { continue };
            let (line, figure) = (written.words.to_owned(), written.figure.clone());
            disputes.push(Dispute { line, figure, with, corrected });
        }
    }
    disputes
}

/// The line with the right value in place of the written one, or of the nearer end of a change.
fn with_figure(written: &Reading, right: &Figure) -> Option<String> {
    let Reading { words, figure, .. } = written;
    let value = right.value_in(&figure.unit).unwrap_or(right.value);
    let apart = |own: f64| (own / value).ln().abs();
    let wanted = match figure.before {
        Some(before) if apart(before) < apart(figure.value) => (Some(value), figure.value),
        before => (before, value),
    };
    let mut lines = NUMBER
        .find_iter(words)
        .map(|number| format!("{}{value}{}", &words[..number.start()], &words[number.end()..]));
    lines.find(|line| {
        text::figures(line).iter().any(|f| f.unit == figure.unit && (f.before, f.value) == wanted)
    })
}
