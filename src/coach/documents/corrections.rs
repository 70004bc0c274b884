//! Records the user's corrections to experiences, mentions and figures.

use super::{find_resume, unknown};
use crate::coach::evidence::find_finding;
use crate::coach::{Coach, Knowledge};
use crate::domain::{EntryRef, Note, SourceRef};
use crate::error::{Error, Result};
use crate::infer::{Conclusions, Experience};
use crate::text::{self, Figure};

/// Names are as the user typed them.
#[derive(Clone, Debug, PartialEq)]
pub enum Amendment {
    Merge {
        experience: String,
        with: String,
    },
    /// `from` is another experience, or the resume whose entry does not belong.
    Split {
        experience: String,
        from: String,
    },
    /// The resume does not offer this technology or point, whatever was read.
    Reject {
        about: String,
        resume: Option<String>,
    },
    /// `value` is the right figure, or `both` when the two differ only in their basis.
    Figure {
        finding: String,
        value: String,
    },
}

impl Coach {
    /// Returns the correction's own ref. Forgetting that takes it back.
    pub fn amend(&self, amendment: Amendment) -> Result<SourceRef> {
        let knowledge = &self.knowledge()?;
        let conclusions = &knowledge.conclusions;
        let note = match amendment {
            Amendment::Merge { experience, with } => {
                let [a, b] = [find(conclusions, &experience)?, find(conclusions, &with)?];
                if a.id == b.id {
                    return Err(Error::input(format!("`{}` is one experience already", a.id)));
                }
                Note::Merged([a, b].map(|experience| experience.entries[0].name.clone()))
            }
            Amendment::Split { experience, from } => {
                split(find(conclusions, &experience)?, from.trim(), conclusions)?
            }
            Amendment::Reject { about, resume } => {
                let resume = find_resume(conclusions.resumes(), resume.as_deref())?;
                let about = self.content.catalog.find_scope(&about)?;
                if !resume.document.mentions.iter().any(|mention| about.includes(&mention.about)) {
                    return Err(Error::input(format!("`{}` does not name {about}", resume.source)));
                }
                Note::Rejected { resume: resume.source.clone(), about }
            }
            Amendment::Figure { finding, value } => ruling(&finding, value.trim(), knowledge)?,
        };
        self.note(note)
    }
}

/// By its id or one of its titles.
pub(super) fn find<'a>(conclusions: &'a Conclusions, typed: &str) -> Result<&'a Experience> {
    let (all, name) = (conclusions.experiences(), typed.trim().to_lowercase());
    let mut titled =
        all.iter().filter(|e| e.entries.iter().any(|l| l.name.title.to_lowercase() == name));
    let by_title = titled.next().filter(|_| titled.next().is_none());
    all.iter().find(|experience| experience.id.as_str() == name).or(by_title).ok_or_else(|| {
        unknown("experience", Some(typed), all.iter().map(|experience| experience.id.as_str()))
            .with_hint("`viva experiences` lists them with their ids.")
    })
}

fn split(experience: &Experience, from: &str, conclusions: &Conclusions) -> Result<Note> {
    let names =
        |of: &Experience| of.entries.iter().map(|l| l.name.clone()).collect::<Vec<EntryRef>>();
    let mut rest = names(experience);
    let entry = match rest.iter().rposition(|name| name.resume.as_str() == from) {
        Some(position) => rest.remove(position),
        None => names(find(conclusions, from)?).swap_remove(0),
    };
    if rest.is_empty() || rest.contains(&entry) {
        return Err(Error::input(format!("there is nothing to split `{}` from", experience.id))
            .with_hint("Name another experience, or one of several resumes that list this one."));
    }
    Ok(Note::Split { entry, from: rest })
}

fn ruling(finding: &str, value: &str, knowledge: &Knowledge) -> Result<Note> {
    let (finding, conclusions) = (find_finding(finding, knowledge)?, &knowledge.conclusions);
    let no_figures = || Error::input(format!("`{}` is not about two figures", finding.id.0));
    let experience =
        find(conclusions, finding.experience.as_ref().ok_or_else(no_figures)?.as_str())?;
    let [first, second] = experience.clash(&finding).ok_or_else(no_figures)?;

    let is_the_right_one = !value.eq_ignore_ascii_case("both");
    let mut figure = Figure { span: 0..0, ..first.figure.clone() };
    if is_the_right_one {
        let typed = text::figures(value).pop();
        let typed = typed.and_then(|typed| match typed.unit.is_empty() {
            // A bare number is in the unit of the figure that it repeats.
            true if typed.value == second.figure.value => {
                second.figure.value_in(&figure.unit).or(Some(typed.value))
            }
            true => Some(typed.value),
            false => typed.value_in(&figure.unit).or(figure.unit.is_empty().then_some(typed.value)),
        });
        figure.before = None;
        figure.value = typed
            .or_else(|| value.parse().ok().filter(|v: &f64| v.is_finite()))
            .ok_or_else(|| {
                Error::input(format!("`{value}` is no figure for {}", figure.metric))
                    .with_hint("Give the right value, or `both` if they were measured differently.")
            })?;
    }
    Ok(Note::Figure { entry: experience.entries[0].name.clone(), figure, is_the_right_one })
}
