//! The menu of corrections that fit one line or one experience.

use crate::coach::Coach;
use crate::coach::documents::Amendment;
use crate::coach::evidence::Correction;
use crate::domain::SourceRef;
use crate::error::Result;
use crate::tui::chooser::Chooser;
use crate::view::documents::ExperienceView;
use crate::view::evidence::FindingView;
use crate::view::resume::{LineView, ResumeReview};

pub enum Choice {
    Amend(Amendment),
    Ignore(String),
}

pub fn of_line(line: &LineView, review: &ResumeReview) -> Option<Chooser<Choice>> {
    let resume = review.source.as_ref().map(SourceRef::to_string);
    let rejections = line.skills.iter().map(|skill| {
        let reject = Amendment::Reject { about: skill.scope.to_string(), resume: resume.clone() };
        (format!("My resume does not offer {}", skill.name), Choice::Amend(reject))
    });
    menu(line.findings.iter().flat_map(of_finding).chain(rejections).collect())
}

pub fn of_experience(
    experience: &ExperienceView,
    review: &ResumeReview,
) -> Option<Chooser<Choice>> {
    let id = || experience.id.to_string();
    let open = experience.findings.iter().filter(|view| view.finding.state.is_open());
    let splits = experience.entries.iter().skip(1).map(|listing| {
        let split = Amendment::Split { experience: id(), from: listing.resume.to_string() };
        (format!("Split off “{}” of {}", listing.title, listing.resume), Choice::Amend(split))
    });
    let others = review.experiences.iter().filter(|other| other.id != experience.id);
    let merges = others.map(|other| {
        let merge = Amendment::Merge { experience: id(), with: other.id.to_string() };
        (
            format!("Merge with “{}” of {}", other.title, other.entries[0].resume),
            Choice::Amend(merge),
        )
    });
    menu(open.flat_map(of_finding).chain(splits).chain(merges).collect())
}

impl Choice {
    /// Returns the correction's ref.
    pub fn carry_out(self, coach: &Coach) -> Result<SourceRef> {
        match self {
            Self::Amend(amendment) => coach.amend(amendment),
            Self::Ignore(finding) => coach.correct(Correction::Ignore { finding }),
        }
    }
}

fn menu(choices: Vec<(String, Choice)>) -> Option<Chooser<Choice>> {
    (!choices.is_empty()).then(|| Chooser::new("Correct", choices))
}

fn of_finding(view: &FindingView) -> Vec<(String, Choice)> {
    let finding = || view.finding.id.0.clone();
    let rule = |value: &str| {
        Choice::Amend(Amendment::Figure { finding: finding(), value: value.to_owned() })
    };
    let mut choices = Vec::new();
    if let Some(figures) = &view.figures {
        choices.extend(
            figures.iter().map(|figure| (format!("“{figure}” is the right figure"), rule(figure))),
        );
        choices.push(("Both are right: they were measured differently".to_owned(), rule("both")));
    }
    choices.push((format!("Ignore: {}", view.summary), Choice::Ignore(finding())));
    choices
}
