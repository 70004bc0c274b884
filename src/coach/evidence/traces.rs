//! What other sources repeat of a resume or a posting: its lines, its titles and its company.

use crate::domain::{
    Entry, EntryRef, Evidence, FindingId, Fragment, ImportedPart, Note, Record, SourceRef,
};
use crate::infer::{self, Basis, Experience};
use crate::observe;

pub struct Traces<'a> {
    source: &'a SourceRef,
    evidence: &'a Evidence,
    /// The experiences that only this resume lists, and the rest.
    leaving: Vec<Experience>,
    staying: Vec<Experience>,
}

impl<'a> Traces<'a> {
    pub fn new(source: &'a SourceRef, evidence: &'a Evidence, basis: Basis) -> Self {
        let documents = Evidence {
            resumes: evidence.resumes.clone(),
            tellings: evidence.tellings.clone(),
            notes: evidence.notes.clone(),
            ..Evidence::default()
        };
        let is_leaving =
            |own: &Experience| own.entries.iter().all(|entry| entry.name.resume == *source);
        let (leaving, staying) =
            infer::conclude(&documents, basis).experiences().iter().cloned().partition(is_leaving);
        Self { source, evidence, leaving, staying }
    }

    /// Whether the note would be about nothing without the source.
    pub fn take_with_them(&self, note: &Note) -> bool {
        match note {
            Note::Ticked(finding) | Note::Ignored(finding) => self.are_in_id(finding),
            _ => note.rests_on(self.source),
        }
    }

    /// The sources that have any. An interview's heading is its agenda, with all that it quotes.
    pub fn sources<'s>(&'s self, headings: &'s [Fragment]) -> impl Iterator<Item = &'s SourceRef> {
        let quoting = headings.chunks(1).filter(|heading| self.without(heading).is_some());
        let debriefed = self.evidence.tellings.iter().filter(|told| self.are_in_name(&told.entry));
        (quoting.map(|heading| &heading[0].place.source))
            .chain(debriefed.map(|told| &told.place.source))
    }

    /// Another source with them taken out. `None` if it has none.
    pub fn without(&self, fragments: &[Fragment]) -> Option<Vec<Entry>> {
        if fragments.first()?.record.step().is_some() {
            return match self.evidence.postings.iter().find(|job| job.source == *self.source) {
                Some(job) => observe::without_job(fragments, job, &self.evidence.postings),
                None => observe::without_resume(fragments, self.source),
            };
        }
        let mut kept = Entry::all_of(fragments);
        for Entry { record, .. } in &mut kept {
            match record {
                Record::Note(Note::Shown { findings, .. }) => {
                    findings.retain(|finding| !self.are_in_id(finding));
                }
                // The user's notes of a real interview stay, as a story about no known work.
                Record::Imported(ImportedPart::Story(entry)) if self.are_in_name(entry) => {
                    let (title, organisation, dates) = Default::default();
                    *entry = EntryRef { resume: "".into(), title, organisation, dates };
                }
                _ => {}
            }
        }
        kept.iter().zip(fragments).any(|(new, old)| new.record != old.record).then_some(kept)
    }

    fn are_in_id(&self, finding: &FindingId) -> bool {
        finding.job() == Some(self.source.as_str())
            || self.leaving.iter().any(|own| own.id.as_str() == FindingId::subject(&finding.0))
    }

    fn are_in_name(&self, entry: &EntryRef) -> bool {
        let mut staying = self.staying.iter().flat_map(|own| &own.tellings);
        entry.resume == *self.source && staying.all(|told| told.entry != *entry)
    }
}
