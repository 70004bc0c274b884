//! Writes a version to a file, once the guard has nothing against it.

use std::path::Path;

use super::with_reader;
use crate::coach::Coach;
use crate::error::{Context, Error, Kind, Result};
use crate::export::{self, Document};
use crate::home;
use crate::text::count;
use crate::workshop::diff;
use crate::workshop::guard::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FileFormat {
    Markdown,
    Docx,
    Html,
}

pub struct Destination<'a> {
    /// Its extension gives the format.
    pub path: &'a Path,
    pub overwrite: bool,
}

impl Coach {
    pub fn export_resume(&self, typed: Option<&str>, to: Destination) -> Result<()> {
        let (format, name) = (FileFormat::of(to.path)?, to.path.display());
        let document = self.resume_document(typed)?;
        if to.path.exists() && !to.overwrite {
            return Err(Error::input(format!("{name} exists already")).with_hint(
                "Choose another name, or overwrite it with `viva resume export --force`.",
            ));
        }
        let bytes = match format {
            FileFormat::Markdown => document.markdown().into_bytes(),
            FileFormat::Docx => document.docx()?,
            FileFormat::Html => document.html().into_bytes(),
        };
        let path =
            std::path::absolute(to.path).context(Kind::Input, format!("cannot write {name}"))?;
        home::write_private(&path, bytes)
    }

    pub fn resume_markdown(&self, typed: Option<&str>) -> Result<String> {
        Ok(self.resume_document(typed)?.markdown())
    }

    /// Of a version, or of a resume as it was added. Without a ref, the newest version.
    fn resume_document(&self, typed: Option<&str>) -> Result<Document> {
        let (resume, text) = match (self.find_version(typed), self.stored_resume(typed)) {
            (Ok((_, version)), _) => {
                let resume = self.stored_resume(Some(version.resume.as_str()))?;
                (resume, diff::apply(&version.lines, &version.changes))
            }
            (_, Ok(resume)) => (resume.clone(), resume.document.lines.join("\n")),
            (Err(error), _) => return Err(error),
        };
        let (draft, problems) =
            with_reader(&self.content.catalog, |read| self.clear_for_export(&resume, &text, read))?;
        if problems.is_empty() {
            return Ok(export::resume::document(&draft));
        }
        let list: String = problems.iter().map(|problem| format!("\n  {problem}")).collect();
        let problem_count = count(problems.len(), "problem");
        let error = Error::input(format!("not exported, because of {problem_count}:{list}"));
        Err(match problems.iter().all(|problem| problem.fault == Fault::Disputed) {
            true => error,
            false => error.with_hint("Reject the change, or confirm the fact if it is true."),
        })
    }
}

impl FileFormat {
    fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("md" | "markdown") => Ok(Self::Markdown),
            Some("docx") => Ok(Self::Docx),
            Some("html" | "htm") => Ok(Self::Html),
            _ => Err(Error::usage(format!(
                "{} ends in none of .md, .docx and .html",
                path.display()
            ))
            .with_hint("For a PDF, print the HTML from a browser.")),
        }
    }
}
