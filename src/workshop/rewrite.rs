//! Rewords lines with a provider: draft, review in a separate context, and revise.
//!
//! The model only ever proposes a new text for a numbered line. The guard and the review decide
//! whether the user may accept it.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Grounds, diff, entry_name};
use crate::domain::documents::{Posting, Resume, SectionKind, unmarked};
use crate::domain::material::{Change, Edit, Fact, Version};
use crate::domain::provider::Task;
use crate::error::Result;
use crate::llm::{Prompt, Request, Session};
use crate::text::Quote;

const DRAFT: Prompt = Prompt {
    task: Task::Tailor,
    name: "tailor",
    version: 1,
    instructions: include_str!("prompts/tailor.txt"),
};
const REVIEW: Prompt = Prompt {
    task: Task::Review,
    name: "review",
    version: 1,
    instructions: include_str!("prompts/review.txt"),
};

const MOST_REVISIONS: usize = 2;
/// Of a reworded line, and of a reviewer's remark.
const MOST_CHARS: usize = 600;

#[derive(Deserialize, JsonSchema)]
struct Draft {
    rewrites: Vec<Rewrite>,
}

#[derive(Deserialize, JsonSchema)]
struct Rewrite {
    id: usize,
    text: String,
}

#[derive(Deserialize, JsonSchema)]
struct Review {
    objections: Vec<Objection>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Objection {
    id: usize,
    source_quote: String,
    draft_quote: String,
    problem: String,
    serious: bool,
}

pub struct Work<'a> {
    pub resume: &'a Resume,
    pub posting: &'a Posting,
    pub grounds: &'a Grounds<'a>,
}

/// Adds the provider's rewordings to the version, none of them accepted. A step that fails is
/// noted in `unfinished`, and what came before it is kept.
pub fn with_provider(session: &mut Session, work: &Work, version: &mut Version) {
    let mut rewordings: Vec<Change> = Vec::new();
    for round in 0..=MOST_REVISIONS {
        let refused: Vec<_> = rewordings.iter().filter(|c| !c.objections.is_empty()).collect();
        if round > 0 && refused.is_empty() {
            break;
        }
        let mut drafted = match work.draft(session, &version.facts, &refused) {
            Ok(drafted) if drafted.is_empty() => break,
            Ok(drafted) => drafted,
            Err(error) => {
                let step = if round == 0 { "draft" } else { "revision" };
                version.unfinished.push(format!("The {step} did not finish: {error}."));
                break;
            }
        };
        let reviewed = work.review(session, &version.facts, &mut drafted);
        if let Err(error) = &reviewed {
            version.unfinished.push(format!("The review did not finish: {error}."));
            for change in drafted.iter_mut().filter(|change| change.objections.is_empty()) {
                change.objections.push("it was not reviewed".to_owned());
            }
        }
        rewordings.retain(|old| drafted.iter().all(|new| new.line != old.line));
        rewordings.extend(drafted);
        if reviewed.is_err() {
            break;
        }
    }
    rewordings
        .retain(|new| version.changes.iter().all(|c| (c.line, &c.edit) != (new.line, &new.edit)));
    rewordings.sort_by_key(|change| change.line);
    version.changes.extend(rewordings);
}

impl Work<'_> {
    /// Each with the guard's objections. Given `refused` lines, it revises those and no others.
    fn draft(
        &self,
        session: &mut Session,
        facts: &[Fact],
        refused: &[&Change],
    ) -> Result<Vec<Change>> {
        let open: Vec<_> = match refused {
            [] => self.rewordable(),
            _ => refused.iter().map(|change| change.line).collect(),
        };
        let requirements = self.posting.requirements.iter();
        let mut requirements: Vec<_> =
            requirements.map(|r| json!({"need": r.need, "text": r.quote.text()})).collect();
        requirements.dedup();
        let lines = open.iter().map(|at| {
            let mut line = self.describe(*at, facts);
            if let Some(change) = refused.iter().find(|change| change.line == *at) {
                line["refused"] = json!({"text": text_of(change), "because": change.objections});
            }
            line
        });
        let data = json!({"requirements": requirements, "lines": lines.collect::<Vec<_>>()});
        let Draft { rewrites } = session.typed(&Request::new(&DRAFT, data))?;

        let mut changes: Vec<Change> = Vec::new();
        for Rewrite { id, text } in rewrites {
            let text = diff::one_line(&text);
            let is_open = open.contains(&id) && changes.iter().all(|change| change.line != id);
            let is_usable = (1..=MOST_CHARS).contains(&text.chars().count());
            if is_open && is_usable && text != unmarked(&self.resume.lines[id]) {
                let change = Change::new(id, Edit::Reword(text), "reworded by the provider", true);
                let draft = diff::apply(&self.resume.lines, std::slice::from_ref(&change));
                let problems = self.grounds.check(&draft)?.1;
                let objections = problems.iter().map(ToString::to_string).collect();
                changes.push(Change { objections, accepted: false, ..change });
            }
        }
        Ok(changes)
    }

    /// The reviewer sees neither the posting nor anything that the writer was told.
    fn review(&self, session: &mut Session, facts: &[Fact], changes: &mut [Change]) -> Result<()> {
        let mut passed: Vec<_> = changes.iter_mut().filter(|c| c.objections.is_empty()).collect();
        if passed.is_empty() {
            return Ok(());
        }
        let lines = passed.iter().map(|change| {
            let mut line = self.describe(change.line, facts);
            line["draft"] = json!(text_of(change));
            line
        });
        let data = json!({"lines": lines.collect::<Vec<_>>()});
        let Review { objections } = session.typed(&Request::new(&REVIEW, data))?;
        for objection in objections {
            let Some(change) = passed.iter_mut().find(|c| c.line == objection.id) else { continue };
            let facts = self.facts_of(change.line, facts);
            let mut sources = [unmarked(&self.resume.lines[change.line])].into_iter().chain(facts);
            let source = sources.find_map(|text| Quote::verify(text, &objection.source_quote).ok());
            let draft = Quote::verify(text_of(change), &objection.draft_quote).ok();
            let problem: String =
                diff::one_line(&objection.problem).chars().take(MOST_CHARS).collect();
            match source.zip(draft).filter(|_| objection.serious) {
                Some((source, draft)) => {
                    let (source, draft) = (source.text(), draft.text());
                    change.objections.push(format!("“{draft}” against “{source}”: {problem}"));
                }
                None => change.suggestions.extend((!problem.is_empty()).then_some(problem)),
            }
        }
        Ok(())
    }

    /// Deeds and the summary. Names, titles, dates and contact lines are never sent.
    fn rewordable(&self) -> Vec<usize> {
        let summaries = self.resume.sections.iter().filter(|s| s.kind == SectionKind::Summary);
        let summary = summaries.flat_map(|section| section.lines.clone().skip(1));
        // A resume may list its writer's details under "Profile" too, each on a short line.
        let summary = summary.filter(|at| self.resume.lines[*at].len() > 80);
        summary.chain(self.resume.experiences().flat_map(|entry| entry.bullets.clone())).collect()
    }

    fn describe(&self, line: usize, facts: &[Fact]) -> Value {
        json!({
            "id": line,
            "experience": self.resume.entry_at(line).map_or("summary".to_owned(), entry_name),
            "source": unmarked(&self.resume.lines[line]),
            "confirmed_facts": self.facts_of(line, facts).collect::<Vec<_>>(),
        })
    }

    fn facts_of<'a>(&'a self, line: usize, facts: &'a [Fact]) -> impl Iterator<Item = &'a str> {
        let own = facts.iter().filter(move |fact| {
            fact.entry_in(self.resume).is_some_and(|entry| entry.lines.contains(&line))
        });
        own.map(|fact| fact.text.as_str())
    }
}

fn text_of(change: &Change) -> &str {
    match &change.edit {
        Edit::Reword(text) | Edit::Add(text) => text,
        Edit::Lift { .. } | Edit::Drop => "",
    }
}
