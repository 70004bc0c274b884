//! Chooses the conclusions that bear on a question, and answers it with or without a provider.

use std::collections::BTreeSet;

use super::providers::Cancel;
use super::{Coach, Session};
use crate::assistant::Context;
pub use crate::assistant::Conversation;
use crate::domain::{ANSWER_CHARS, Scope};
use crate::error::{Error, Result};
use crate::import::Vocabulary;
use crate::infer::Conclusions;
use crate::text::{self, Spelling, Terms};
use crate::view::assistant::{self, Answer, Basis, Statement};

/// Of the evidence under each conclusion in an answer that code writes.
const EVIDENCE_LINES: usize = 8;
/// The rest have theirs behind their citation.
const CONCLUSIONS_WITH_EVIDENCE: usize = 3;

#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    /// Nothing about the user is sent.
    pub general: bool,
}

/// What a question names.
struct Named {
    scopes: Vec<Scope>,
    jobs: Vec<String>,
}

impl Named {
    fn is_empty(&self) -> bool {
        self.scopes.is_empty() && self.jobs.is_empty()
    }
}

impl Coach {
    /// `show` gets a provider's answer as far as it has come.
    pub fn ask(&self, question: &Question, show: impl FnMut(&str)) -> Result<Answer> {
        let (mut conversation, context) = (Conversation::default(), self.context(question)?);
        match context {
            Some(context) if self.provider().is_err() => {
                self.recite(&mut conversation, &question.text, context)
            }
            _ => {
                self.with_provider(None, |llm| conversation.ask(llm, &question.text, context, show))
            }
        }
    }

    /// What stands behind a conclusion now, by its `about`.
    pub fn evidence_for(&self, about: &str) -> Result<Vec<String>> {
        let findings = self.knowledge()?.conclusions.findings();
        match findings.iter().find(|finding| finding.id.0 == about) {
            Some(finding) if finding.experience.is_some() => Ok(assistant::grounds(finding)),
            _ => Ok(assistant::evidence(&self.why(about)?)),
        }
    }

    /// What the question names comes first. A provider, or a question that names nothing, gets the
    /// goal too: the most pressing job, the open findings and the verdicts on what that job asks for.
    fn context(&self, question: &Question) -> Result<Option<Context>> {
        if question.text.trim().is_empty() || question.text.chars().count() > ANSWER_CHARS {
            return Err(Error::input(format!("a question takes 1 to {ANSWER_CHARS} characters")));
        } else if question.general {
            return self.provider().map(|_| None);
        }
        let conclusions = &self.knowledge()?.conclusions;
        let named = self.named_in(&question.text, conclusions);
        let jobs = conclusions.jobs();
        let goal = jobs.iter().find(|job| named.jobs.contains(&job.source.to_string()));
        let goal = goal.or(jobs.first().filter(|job| job.is_open));
        let is_named = |s: &Statement| match &s.basis {
            Basis::Job(job) if named.jobs.contains(job) => true,
            Basis::Untested => named.scopes.contains(&s.scope),
            _ => named.scopes.iter().any(|scope| scope.includes(&s.scope)),
        };
        let bears_on_goal = |s: &Statement| match (&s.basis, goal) {
            (Basis::Untested, _) => false,
            (Basis::Job(job), _) => goal.is_some_and(|goal| goal.source.as_str() == job),
            (Basis::Finding, _) | (Basis::Tested, None) => true,
            (Basis::Tested, Some(goal)) => {
                goal.demands.iter().flat_map(|d| &d.any_of).any(|scope| scope.includes(&s.scope))
            }
        };
        let all = assistant::statements(&self.content.catalog, conclusions);
        let with_goal = self.provider().is_ok() || named.is_empty();
        let mut relevant: Vec<_> =
            all.iter().filter(|s| is_named(s) || with_goal && bears_on_goal(s)).collect();
        relevant.sort_by_key(|s| (!is_named(s), &s.basis));
        let relevant = relevant.into_iter().map(|s| s.conclusion.clone()).collect();
        Ok(Some(Context { relevant, all: all.into_iter().map(|s| s.conclusion).collect() }))
    }

    fn named_in(&self, question: &str, conclusions: &Conclusions) -> Named {
        let (catalog, vocabulary) = (&self.content.catalog, Vocabulary::new(&self.content.catalog));
        let tested: BTreeSet<_> = conclusions.tested().map(|id| id.technology().into()).collect();
        let typed = question.split_whitespace().map(|word| word.trim_matches(['?', ',', '.', '`']));
        let ids = typed.filter_map(|word| catalog.point(word)).map(|point| point.id.clone());
        let points = vocabulary.points(question, &tested).into_iter().map(|term| term.id);
        let mut scopes: Vec<_> = ids.chain(points).map(|id| Scope::from(&id)).collect();
        for technology in vocabulary.technologies(question) {
            // "Redis AOF rewrite" asks about the point, and not about all of Redis.
            if !scopes.iter().any(|point| technology.id.includes(point)) {
                scopes.push(technology.id);
            }
        }
        let names = conclusions.jobs().iter().flat_map(|job| {
            // People say "Northwind" for Northwind Bank.
            let short = job.name().split(' ').next().filter(|word| word.len() > 3);
            let names = [job.name(), job.source.as_str()].into_iter().chain(short);
            names.map(|name| (name, job.source.to_string(), Spelling::Distinctive))
        });
        let jobs: Vec<_> = Terms::new(names).find(question).into_iter().map(|t| t.id).collect();
        if scopes.is_empty() && jobs.is_empty() {
            scopes.extend(vocabulary.suggest(question, &tested).map(|id| Scope::from(&id)));
        }
        Named { scopes, jobs }
    }

    /// The answer with no provider: the conclusions themselves, the first ones above their evidence.
    fn recite(
        &self,
        conversation: &mut Conversation,
        question: &str,
        context: Context,
    ) -> Result<Answer> {
        let conclusions = &self.knowledge()?.conclusions;
        let named = self.named_in(question, conclusions);
        let jobs = conclusions.jobs().iter();
        let jobs = jobs.filter(|job| named.jobs.contains(&job.source.to_string()));
        let mut text: String = jobs.map(|job| assistant::readiness(job, conclusions)).collect();
        let citations = conversation.number(context);
        if citations.is_empty() && text.is_empty() {
            return Err(Error::input(
                "the question names no technology, point or job that viva has a conclusion on",
            )
            .with_hint("Name one, or choose a provider in Settings to ask anything."));
        } else if named.is_empty() {
            text += "The question names no technology, point or job, so here is what stands out. \
                     `viva due` lists what to practise today.\n";
        }
        let mut shown = Vec::new();
        for citation in &citations {
            text += &format!("{} [{}]\n", citation.conclusion.text, citation.number);
            if shown.len() == CONCLUSIONS_WITH_EVIDENCE {
                continue;
            }
            let evidence = self.evidence_for(&citation.conclusion.about)?;
            if !shown.contains(&evidence) {
                text.extend(
                    evidence.iter().take(EVIDENCE_LINES).map(|line| format!("    {line}\n")),
                );
                text.extend((evidence.len() > EVIDENCE_LINES).then_some("    …\n"));
                shown.push(evidence);
            }
        }
        Ok(Answer { text: text::printable(text.trim_end()), citations })
    }
}

impl Session {
    /// Returns at once. `done` gets the conversation back, unless `cancel` was thrown.
    pub fn ask(
        &mut self,
        mut conversation: Conversation,
        question: Question,
        cancel: Cancel,
        show: impl FnMut(&str) + Send + 'static,
        done: impl FnOnce(Result<(Conversation, Answer)>) + Send + 'static,
    ) {
        match self.coach.context(&question) {
            Err(error) => done(Err(error)),
            Ok(Some(context)) if self.coach.provider().is_err() => {
                let answer = self.coach.recite(&mut conversation, &question.text, context);
                done(answer.map(|answer| (conversation, answer)));
            }
            Ok(context) => self.call_provider(
                None,
                cancel,
                move |llm| {
                    let answer = conversation.ask(llm, &question.text, context, show)?;
                    Ok((conversation, answer))
                },
                |_, outcome| {
                    done(outcome);
                    Ok(())
                },
            ),
        }
    }
}
