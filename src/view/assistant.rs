//! Conclusions as single sentences, and the evidence that a citation opens.

use super::Gate;
use super::evidence::{FindingKind, FindingView, GroundView, WhyView, title};
use super::panes::without_code;
pub use crate::assistant::{Answer, Citation, Conclusion};
use crate::content::Catalog;
use crate::domain::Scope;
use crate::infer::{Conclusions, Finding, Job};
use crate::text::{count, one_line};

/// A conclusion, with what it takes to tell whether it bears on a question.
pub struct Statement {
    pub conclusion: Conclusion,
    pub scope: Scope,
    pub basis: Basis,
}

/// From the most pressing to the least.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    Finding,
    /// A requirement of the job with this ref.
    Job(String),
    Tested,
    Untested,
}

/// Everything that may be said. It names a level only where the gate has given a verdict.
pub fn statements(catalog: &Catalog, conclusions: &Conclusions) -> Vec<Statement> {
    let mut findings = FindingView::all(catalog, conclusions);
    findings.retain(|view| view.finding.state.is_open());
    let statement = |about: &str, scope: &Scope, text, basis| Statement {
        conclusion: Conclusion { about: about.to_owned(), text },
        scope: scope.clone(),
        basis,
    };
    let of_findings = findings.iter().map(|FindingView { finding, summary, .. }| {
        let text = match finding.kind {
            FindingKind::ReviewDue => {
                format!("{} is due for a retest", title(&finding.about, catalog))
            }
            _ => summary.clone(),
        };
        statement(&finding.id.0, &finding.about, text, Basis::Finding)
    });
    let mut statements: Vec<_> = of_findings.collect();

    let standing = |scope: &Scope, gate| {
        let is_shown =
            is_shown(scope, gate, findings.iter().map(|view| &view.finding), conclusions);
        is_shown.then(|| verdict(gate))
    };
    for (position, job) in conclusions.jobs().iter().enumerate() {
        statements.extend(job.demands.iter().filter_map(|demand| {
            let best = conclusions.standing(demand);
            let names: Vec<_> = demand.any_of.iter().map(|scope| title(scope, catalog)).collect();
            let (job_name, names) = (Job::name(job), names.join(" or "));
            let verb = if demand.must { "requires" } else { "would like" };
            let text = format!("{job_name} {verb} {names}: {}", standing(&best.scope, best.gate)?);
            // Only the most pressing job sets the bars unasked.
            let goal = if position > 0 { format!("@{}", job.source) } else { String::new() };
            let about = format!("{}{goal}", best.scope);
            Some(statement(&about, &best.scope, text, Basis::Job(job.source.to_string())))
        }));
    }
    let technologies = catalog.technologies().iter().map(|technology| {
        let scope = Scope::from(technology.id.as_str());
        (conclusions.scope(&scope).gate(), scope, String::new())
    });
    let points = catalog.points().map(|point| {
        let held = conclusions.point(&point.id);
        let gate = held.verdict.gate();
        let level = held.level.filter(|_| matches!(gate, Gate::Met | Gate::Gap));
        let level = level.map(|level| format!(", at L{level}")).unwrap_or_default();
        let answers = (held.answers > 0).then(|| format!(" ({})", count(held.answers, "answer")));
        (gate, Scope::from(&point.id), level + &answers.unwrap_or_default())
    });
    statements.extend(technologies.chain(points).filter_map(|(gate, scope, detail)| {
        let text = format!("{}: {}{detail}", title(&scope, catalog), standing(&scope, gate)?);
        let basis = if gate == Gate::Untested { Basis::Untested } else { Basis::Tested };
        Some(statement(scope.as_str(), &scope, text, basis))
    }));
    statements
}

/// The line that opens an answer about a job.
pub fn readiness(job: &Job, conclusions: &Conclusions) -> String {
    let readiness = super::documents::readiness(&conclusions.readiness(&job.demands));
    let (name, source) = (job.name(), &job.source);
    format!("Readiness for {name}: {readiness}. `viva interview --job {source}` practises it.\n")
}

/// A gap whose finding the user has ignored must not come back as a verdict.
pub fn is_shown<'a>(
    scope: &Scope,
    gate: Gate,
    findings: impl IntoIterator<Item = &'a Finding>,
    conclusions: &Conclusions,
) -> bool {
    gate != Gate::Gap
        || !conclusions.ignores_gap_in(scope)
        || findings.into_iter().any(|finding| {
            finding.kind == FindingKind::KnowledgeGap
                && finding.state.is_open()
                && scope.includes(&finding.about)
        })
}

fn verdict(gate: Gate) -> &'static str {
    match gate {
        Gate::Untested => "never tested",
        Gate::Pending => "not enough evidence",
        Gate::Suspected => "the latest answer missed, and another day must confirm it",
        Gate::Gap => "a confirmed gap",
        Gate::Met => "met",
    }
}

/// A point's answers, or the tested points of a topic or technology, and the next step.
pub fn evidence(why: &WhyView) -> Vec<String> {
    let tested = why.points.iter().filter(|point| point.answers > 0 && !why.is_point());
    let points = tested.map(|point| format!("{}: {}", point.name, verdict(point.gate)));
    let answers = why.evidence.iter().flat_map(chain);
    points.chain(answers).chain([format!("Next: {}", why.next)]).collect()
}

/// One question and its follow-ups, with the user's own words.
pub fn chain(ground: &GroundView) -> Vec<String> {
    let mut lines = vec![format!("{}, {}", ground.day, ground.source)];
    for layer in &ground.layers {
        let question = without_code(&layer.words.question);
        let asked = format!("{} {}: {question}", layer.level, layer.result());
        lines.push(asked.trim_end_matches([':', ' ']).to_owned());
        let answer = one_line(&layer.words.answer);
        lines.extend((!answer.is_empty()).then(|| format!("You: {answer}")));
    }
    lines
}

/// The words on which a finding about an experience rests.
pub fn grounds(finding: &Finding) -> Vec<String> {
    finding.grounds.iter().map(|ground| format!("{}: “{}”", ground.source, ground.words)).collect()
}
