//! Chooses the questions of one interview from its candidates.

use super::candidate::Candidate;
use super::{Planner, WorkLine, stories};
use crate::domain::{
    Agenda, COMPETENCIES, Format, Level, Mix, PointQuestion, Question, Scope, SourceRef,
};
use crate::text::Digest;

/// The most of a mock interview that earlier answers may pick, while there is anything new to ask.
const HISTORY_PERCENT: usize = 60;

/// What the user asked for, with every name resolved.
#[derive(Clone, Debug, PartialEq)]
pub struct Brief {
    pub format: Format,
    pub scopes: Vec<Scope>,
    pub opening: Option<Level>,
    /// Lines of a resume to go deep on.
    pub lines: Vec<WorkLine>,
    pub job: Option<SourceRef>,
}

impl Brief {
    pub fn new(format: Format, scopes: Vec<Scope>) -> Self {
        Self { format, scopes, opening: None, lines: Vec::new(), job: None }
    }

    pub fn named_competencies(&self) -> usize {
        self.scopes.iter().filter(|scope| scope.technology() == COMPETENCIES).count()
    }
}

impl Planner<'_> {
    /// In the order of a real round: introduction, projects, technical questions, behavioural ones.
    pub fn agenda(&self, brief: &Brief) -> Agenda {
        let first = stories::introduction(brief).into_iter().chain(stories::projects(brief));
        let questions = (first.map(Question::Story))
            .chain(self.technical(brief).into_iter().map(Question::Point))
            .chain(self.competencies(brief).into_iter().map(Question::Story));
        Agenda {
            format: brief.format.clone(),
            job: brief.job.clone(),
            questions: questions.collect(),
        }
    }

    fn technical(&self, brief: &Brief) -> Vec<PointQuestion> {
        let Format { mix, opening_level, .. } = brief.format;
        let length = usize::from(brief.format.technical().unwrap_or(0));
        let points = self.askable(&brief.scopes).into_iter();
        let mut rest: Vec<_> =
            points.map(|point| self.candidate(point, mix, opening_level)).collect();
        // Equally useful questions come in another order each time.
        let seed = self.now().timestamp().to_string();
        rest.sort_by_cached_key(|candidate| Digest::of([&seed, candidate.question.point.as_str()]));

        let mut chosen: Vec<Candidate> = Vec::new();
        while chosen.len() < length {
            let is_full = |picked: fn(&&Candidate) -> bool| {
                let picked = chosen.iter().filter(picked).count();
                mix == Mix::Broad && picked >= (length * HISTORY_PERCENT / 100).max(1)
            };
            let history_is_full = is_full(|c| c.from_history);
            // The neighbours of misses must not keep a whole must-have from ever being asked.
            let misses_are_full = is_full(|c| c.from_history || c.near_a_miss);
            let rank = |c: &Candidate| {
                let technology = c.question.point.technology();
                let is_owed = misses_are_full
                    && c.opens_a_must
                    && chosen.iter().all(|other| other.question.point.technology() != technology);
                ((is_owed, !(history_is_full && c.from_history)), worth_beside(c, &chosen, mix))
            };
            let ranked = rest.iter().map(rank).enumerate();
            let Some((best, _)) =
                ranked.max_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
            else {
                break;
            };
            chosen.push(rest.remove(best));
        }
        let opened = |c: Candidate| PointQuestion {
            opening: brief.opening.unwrap_or(c.question.opening),
            ..c.question
        };
        chosen.into_iter().map(opened).collect()
    }
}

/// A second first question on one topic, or of one claim, tells less than a first on another.
fn worth_beside(candidate: &Candidate, chosen: &[Candidate], mix: Mix) -> f64 {
    let point = &candidate.question.point;
    let others = || chosen.iter().map(|other| &other.question.point);
    let same_technology = others().filter(|other| other.technology() == point.technology()).count();
    let same_topic =
        others().filter(|other| other.topic().is_some() && other.topic() == point.topic()).count();
    let same_claim =
        chosen.iter().filter(|c| c.claim.is_some() && c.claim == candidate.claim).count();
    let crowding = match mix {
        _ if candidate.from_history => 0.0,
        Mix::Broad if !candidate.near_a_miss => {
            0.1 * same_technology as f64 + 0.5 * (same_topic + same_claim) as f64
        }
        Mix::Broad | Mix::Drill => 0.1 * same_technology as f64,
    };
    candidate.value / (1.0 + crowding)
}
