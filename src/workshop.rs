//! Tailors a resume from confirmed facts, and refuses the rest.
//!
//! `tailor` proposes changes by rules and `rewrite` adds a provider's. `diff` applies those that
//! the user accepts, and the `guard` holds the result against the resume and its facts.

pub mod diff;
pub mod guard;
pub mod rewrite;
mod stems;
pub mod tailor;

use guard::Problem;

use crate::domain::documents::{Entry, Resume};
use crate::domain::material::{Change, Edit, Fact};
use crate::error::Result;

/// Turns text into a resume. It is passed in because the workshop does not know the importer.
pub type Reader<'a> = &'a (dyn Fn(&str) -> Result<Resume> + Sync);

/// All that a draft may draw on: a resume with its confirmed facts.
pub struct Grounds<'a> {
    read: Reader<'a>,
    source: Resume,
    year: u16,
}

impl<'a> Grounds<'a> {
    /// `year` is the present one.
    pub fn new(resume: &Resume, facts: &[Fact], read: Reader<'a>, year: u16) -> Result<Self> {
        let added: Vec<_> = facts.iter().filter_map(|fact| addition(resume, fact)).collect();
        let source = match added.is_empty() {
            true => resume.clone(),
            false => read(&diff::apply(&resume.lines, &added))?,
        };
        Ok(Self { read, source, year })
    }

    /// The draft as it was read, which is what may be exported, and its problems.
    pub fn check(&self, draft: &str) -> Result<(Resume, Vec<Problem>)> {
        let draft = (self.read)(draft)?;
        let problems = guard::check(&draft, &self.source, self.year);
        Ok((draft, problems))
    }
}

/// "Engineer at Acme", or a project's title.
pub fn entry_name(entry: &Entry) -> String {
    match entry.organisation.as_ref().filter(|organisation| **organisation != entry.title) {
        Some(organisation) => format!("{} at {organisation}", entry.title),
        None => entry.title.clone(),
    }
}

/// The fact as the last bullet of its entry, if the resume has that entry.
pub fn addition(resume: &Resume, fact: &Fact) -> Option<Change> {
    let entry = fact.entry_in(resume)?;
    Some(Change::new(entry.lines.end - 1, Edit::Add(fact.text.clone()), "a confirmed fact", true))
}
