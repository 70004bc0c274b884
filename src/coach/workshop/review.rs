//! Sets a version beside the evidence: what the guard finds, and which lines failed in interviews.

use std::{panic, thread};

use super::with_reader;
use crate::coach::Coach;
use crate::domain::documents::{Resume, unmarked};
use crate::domain::material::Version;
use crate::domain::{Filed, PointId, Scope, SourceRef};
use crate::error::Result;
use crate::infer::{Conclusions, FindingKind, Gate};
use crate::view::assistant::{chain, is_shown};
use crate::view::evidence::title;
use crate::view::resume::LineView;
use crate::view::workshop::{Failure, Problem, RowView, VersionView};
use crate::workshop::guard;
use crate::workshop::{Grounds, Reader, diff};

impl Coach {
    pub(super) fn show_version(&self, source: SourceRef, version: &Version) -> Result<VersionView> {
        with_reader(&self.content.catalog, |read| {
            thread::scope(|scope| {
                let as_it_stood = scope.spawn(|| read(&version.lines.join("\n")));
                let current = self.stored_resume(Some(version.resume.as_str()))?;
                let reviewed = self.reviewed_lines()?;
                let resume = as_it_stood.join().unwrap_or_else(|p| panic::resume_unwind(p))?;
                let draft = diff::apply(&version.lines, &version.changes);
                Ok(VersionView {
                    source,
                    resume: version.resume.clone(),
                    job: version.job.clone(),
                    rows: self.rows(version, &resume, &reviewed)?,
                    facts: version.facts.clone(),
                    unfinished: version.unfinished.clone(),
                    problems: self.clear_for_export(&current, &draft, read)?.1,
                })
            })
        })
    }

    /// `resume` is the version's, as it stood.
    fn rows(
        &self,
        version: &Version,
        resume: &Resume,
        reviewed: &[LineView],
    ) -> Result<Vec<RowView>> {
        let conclusions = &self.knowledge()?.conclusions;
        let drafts = self.draft_facts(conclusions)?.into_iter().filter_map(|draft| {
            let entry = draft.fact.entry_in(resume)?;
            Some((entry.lines.end - 1, draft))
        });
        let missed = self.missed_points(resume, conclusions)?;
        let failure = |line: usize| {
            let mentions = resume.mentions.iter().filter(|mention| mention.line == line);
            let of_point =
                mentions.rev().find_map(|m| missed.iter().find(|(id, _)| m.about.covers(id)));
            let words = unmarked(&version.lines[line]);
            let defended = reviewed.iter().find(|line| line.text == words).and_then(undefended);
            defended.or(of_point.map(|(_, failure)| failure.clone()))
        };
        Ok(RowView::all(version, &drafts.collect::<Vec<_>>(), failure))
    }

    /// The draft as it was read, and the guard's problems with it.
    pub(super) fn guard(
        &self,
        resume: &Filed<Resume>,
        draft: &str,
        read: Reader,
    ) -> Result<(Resume, Vec<Problem>)> {
        let mut facts = self.confirmed_facts()?;
        let corrections = guard::corrections(&resume.source, &self.knowledge()?.conclusions);
        facts.extend(corrections.into_iter().map(|(_, fact)| fact));
        Grounds::new(&resume.document, &facts, read, self.year())?.check(draft)
    }

    /// Like [`Self::guard`], with the resume's own figures that are in dispute.
    pub(super) fn clear_for_export(
        &self,
        resume: &Filed<Resume>,
        draft: &str,
        read: Reader,
    ) -> Result<(Resume, Vec<Problem>)> {
        let (draft, mut problems) = self.guard(resume, draft, read)?;
        let conclusions = self.knowledge()?.conclusions;
        problems.extend(guard::disputed(&draft, &resume.source, &conclusions));
        Ok((draft, problems))
    }

    /// Those that the resume names, or whose technology it names. Confirmed gaps come first.
    fn missed_points(
        &self,
        resume: &Resume,
        conclusions: &Conclusions,
    ) -> Result<Vec<(PointId, Failure)>> {
        let findings = conclusions.findings();
        let gates = conclusions.tested().map(|id| (conclusions.point(id).verdict.gate(), id));
        let mut missed: Vec<_> = gates
            .filter(|(gate, id)| {
                matches!(gate, Gate::Gap | Gate::Suspected)
                    && is_shown(&Scope::from(*id), *gate, &findings, conclusions)
            })
            .collect();
        missed.sort_by_key(|(gate, _)| *gate != Gate::Gap);
        let first_of = |scope: &Scope| missed.iter().position(|(_, id)| scope.covers(id));
        let shown: std::collections::BTreeSet<_> =
            resume.mentions.iter().filter_map(|mention| first_of(&mention.about)).collect();
        let failure = |position: usize| {
            let (gate, id) = missed[position];
            let scope = Scope::from(id);
            let how = if gate == Gate::Gap { "is a confirmed gap" } else { "was missed last time" };
            let summary = format!("{} {how}", title(&scope, &self.content.catalog));
            let chain = self.latest_miss(&scope)?.as_ref().map(chain).unwrap_or_default();
            Ok((id.clone(), Failure { summary, chain, practise: id.to_string() }))
        };
        shown.into_iter().map(failure).collect()
    }
}

/// A deep-dive on this very line gave out, or what was said goes against it.
fn undefended(line: &LineView) -> Option<Failure> {
    let against = line.findings.iter().find(|view| {
        matches!(view.finding.kind, FindingKind::Overstated | FindingKind::Inconsistent)
            && view.finding.experience.is_some()
    });
    let gave_out = line.follow_ups.iter().any(|(_, clear)| !clear);
    let summary = against.map(|view| view.summary.clone());
    let summary = summary.or(gave_out.then(|| "it did not hold in a deep-dive".to_owned()))?;
    let follow_ups = line.follow_ups.iter();
    let chain =
        follow_ups.map(|(asked, clear)| format!("{} {asked}", if *clear { '✓' } else { '✗' }));
    Some(Failure { summary, chain: chain.collect(), practise: line.topics.first()?.clone() })
}
