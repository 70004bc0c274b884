//! The user's resumes line by line, each claim beside what interviews have shown.

use super::{Conclusions, Experience, Gate, Ground, Verdict};
use crate::domain::documents::{Claim, Claimed, Resume, unmarked};
use crate::domain::{EntryRef, Filed, Level, Scope, SkillClaim};

#[derive(Clone, Debug, PartialEq)]
pub struct ResumeLine<'a> {
    /// Its position in the resume's `lines`.
    pub line: usize,
    /// Without its heading or bullet mark.
    pub text: &'a str,
    pub claims: Vec<&'a Claim>,
    /// The technologies and points that it names.
    pub mentions: Vec<&'a Scope>,
    pub experience: Option<&'a Experience>,
}

/// A technology is too wide to be given a level on fewer of its points than this.
const POINTS_FOR_A_LEVEL: usize = 3;

impl Conclusions {
    /// Oldest first, without the mentions that the user has rejected.
    pub fn resumes(&self) -> &[Filed<Resume>] {
        &self.resumes
    }

    /// The latest claim about each scope, from a resume or a self-rating.
    pub fn claims(&self) -> impl Iterator<Item = &SkillClaim> {
        self.notes.claims.values()
    }

    pub fn experiences(&self) -> &[Experience] {
        &self.experiences
    }

    pub fn lines<'a>(&'a self, resume: &'a Filed<Resume>) -> Vec<ResumeLine<'a>> {
        let Filed { source, document, .. } = resume;
        let line = |(line, text): (usize, &'a String)| {
            let name = document.entry_at(line).map(|entry| EntryRef::new(source, entry));
            let lists = |e: &&Experience| e.entries.iter().any(|l| Some(&l.name) == name.as_ref());
            let mentions = document.mentions.iter().filter(|mention| mention.line == line);
            ResumeLine {
                line,
                text: unmarked(text),
                claims: document.claims.iter().filter(|claim| claim.line == line).collect(),
                mentions: mentions.map(|mention| &mention.about).collect(),
                experience: self.experiences.iter().find(lists),
            }
        };
        document.lines.iter().enumerate().map(line).collect()
    }

    /// `None` for a self-rating.
    pub fn line_of(&self, claim: &SkillClaim) -> Option<Ground> {
        let Filed { source, document, .. } =
            self.resumes.iter().find(|r| r.source == claim.place.source)?;
        let claimed = Claimed::Skill { about: claim.scope.clone(), level: claim.level };
        let line = document.claims.iter().find(|made| made.claimed == claimed)?.line;
        Some(Ground::new(source, unmarked(&document.lines[line])))
    }

    /// The verdict on a point, a topic or a technology, whichever it is.
    pub fn verdict(&self, scope: &Scope, bar: Level) -> Verdict {
        match self.tracks_in(scope)[..] {
            [track] if track.id.as_str() == scope.as_str() => {
                self.point_against(&track.id, bar).verdict
            }
            _ => self.scope_against(scope, bar),
        }
    }

    /// The level held: a point's own, or the mean over the points of a topic or technology,
    /// which is never under a bar that the gate says it meets.
    pub fn level(&self, scope: &Scope) -> Option<u8> {
        let tracks = self.tracks_in(scope);
        let levels: Vec<_> =
            tracks.iter().filter_map(|track| self.point(&track.id).level).collect();
        let is_enough = levels.len() >= POINTS_FOR_A_LEVEL.min(tracks.len()).max(1);
        let sum: f64 = levels.iter().copied().map(f64::from).sum();
        let deepest = tracks.iter().map(|track| track.depth).max()?;
        let is_met = |bar: &Level| *bar <= deepest && self.verdict(scope, *bar).gate() == Gate::Met;
        (is_enough && !self.is_scope_disputed(scope, &tracks)).then(|| {
            let mean = (sum / levels.len() as f64).round() as u8;
            let met = Level::ALL.into_iter().filter(|_| levels.len() > 1).rfind(is_met);
            mean.max(met.map_or(0, Level::get))
        })
    }
}

/// Takes out what the resume was read to say of a scope that the user has rejected.
pub(super) fn reject(resume: &mut Resume, is_rejected: impl Fn(&Scope) -> bool) {
    resume.mentions.retain(|mention| !is_rejected(&mention.about));
    resume
        .claims
        .retain(|c| !matches!(&c.claimed, Claimed::Skill { about, .. } if is_rejected(about)));
}
