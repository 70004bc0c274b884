//! The resume, with what interviews showed of each line and each experience.

use super::documents::{ExperienceView, ExperiencesView};
use super::evidence::{FindingView, title};
use super::panes::{OutlineLine, outline, skill_standing};
use super::story::angle_name;
use crate::domain::documents::{Claimed, Resume, heading_level};
use crate::domain::{Angle, Filed, Scope, SourceRef};
use crate::infer::ResumeLine;
use crate::plan::{Defences, Planner, WorkLine};

#[derive(Clone, Debug, PartialEq)]
pub struct ResumeReview {
    /// The newest resume, if there is one.
    pub source: Option<SourceRef>,
    pub outline: Vec<OutlineLine>,
    pub lines: Vec<LineView>,
    pub experiences: Vec<ExperienceView>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LineView {
    pub text: String,
    pub is_heading: bool,
    /// In a word or two. Empty for a line that claims nothing.
    pub standing: String,
    /// Each follow-up of its latest deep-dive, and whether the answer was clear.
    pub follow_ups: Vec<(String, bool)>,
    pub skills: Vec<SkillView>,
    /// The open ones that cite it.
    pub findings: Vec<FindingView>,
    /// What `viva interview --topic` takes to practise it.
    pub topics: Vec<String>,
    /// The position of its experience in the review.
    pub experience: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SkillView {
    pub scope: Scope,
    pub name: String,
    /// "holds L2 / 4", or the gate's word.
    pub standing: String,
    pub is_tested: bool,
}

impl ResumeReview {
    pub fn new(scopes: &[Scope], defences: &Defences, planner: &Planner) -> Self {
        let (catalog, conclusions) = (&planner.content.catalog, planner.conclusions);
        let resume = conclusions.resumes().last();
        Self {
            source: resume.map(|resume| resume.source.clone()),
            outline: outline(scopes, defences, planner),
            lines: resume.map(|resume| lines(resume, defences, planner)).unwrap_or_default(),
            experiences: ExperiencesView::new(catalog, conclusions).experiences,
        }
    }
}

pub fn lines(resume: &Filed<Resume>, defences: &Defences, planner: &Planner) -> Vec<LineView> {
    let conclusions = planner.conclusions;
    let work = planner.work_lines(resume, defences);
    let mut findings = FindingView::all(&planner.content.catalog, conclusions);
    findings.retain(|view| view.finding.state.is_open());
    let view = |line: &ResumeLine| {
        let work = work.iter().find(|work| work.quoted.text == line.text);
        let skills: Vec<_> =
            line.mentions.iter().map(|scope| SkillView::new(scope, line, planner)).collect();
        let cites = |view: &&FindingView| {
            view.finding.grounds.iter().any(|ground| ground.words == line.text)
                || line.mentions.contains(&&view.finding.about)
        };
        let tested = skills.iter().filter(|skill| skill.is_tested).count();
        let follow_ups = work.iter().flat_map(|work| &work.defence).flat_map(|d| &d.follow_ups);
        let mut experiences = conclusions.experiences().iter();
        LineView {
            text: line.text.to_owned(),
            is_heading: heading_level(&resume.document.lines[line.line]).is_some(),
            standing: match (work, &skills[..]) {
                (Some(work), _) => work_standing(work),
                (None, []) => String::new(),
                (None, [only]) => only.standing.clone(),
                (None, _) if tested == 0 => "untested".to_owned(),
                (None, all) => format!("{tested} of {} tested", all.len()),
            },
            follow_ups: follow_ups.map(|(angle, clear)| (follow_up_name(angle), *clear)).collect(),
            findings: findings.iter().filter(cites).cloned().collect(),
            topics: match work {
                Some(work) => vec![work.topic.clone()],
                None => line.mentions.iter().map(|scope| scope.to_string()).collect(),
            },
            experience: line.experience.and_then(|own| experiences.position(|e| e.id == own.id)),
            skills,
        }
    };
    conclusions.lines(resume).iter().filter(|line| !line.text.trim().is_empty()).map(view).collect()
}

impl LineView {
    /// It claims something, and no interview has asked about any of that.
    pub fn is_untested(&self) -> bool {
        let is_tested =
            !self.follow_ups.is_empty() || self.skills.iter().any(|skill| skill.is_tested);
        !self.topics.is_empty() && !is_tested
    }
}

impl SkillView {
    fn new(scope: &Scope, line: &ResumeLine, planner: &Planner) -> Self {
        let claimed = line.claims.iter().find_map(|claim| match &claim.claimed {
            Claimed::Skill { about, level } if about == scope => Some(*level),
            _ => None,
        });
        let level = claimed.unwrap_or(planner.conclusions.bar_within(scope));
        Self {
            scope: scope.clone(),
            name: title(scope, &planner.content.catalog),
            standing: skill_standing(scope, level, planner.conclusions),
            is_tested: planner.conclusions.tested().any(|point| scope.covers(point)),
        }
    }
}

/// "held 2 of 3" counts follow-ups.
pub(super) fn work_standing(line: &WorkLine) -> String {
    match &line.defence {
        _ if line.is_disputed => "does not match".to_owned(),
        None => "untested".to_owned(),
        Some(defence) => {
            let asked = defence.follow_ups.len();
            format!("held {} of {asked}", asked - defence.failed().count())
        }
    }
}

fn follow_up_name(angle: &Angle) -> String {
    match angle {
        Angle::Figure(figure) => format!("how “{figure}” was measured"),
        other => angle_name(other).unwrap_or("the story itself").to_owned(),
    }
}
