//! Has a model read what the rules could not. Each thing that it says needs a verified quote, and
//! can only concern a line and a technology that the rules have found. The rest is dropped.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Prompt, Request, Session};
use crate::content::Point;
use crate::domain::documents::{Claim, Claimed, Posting, Resume, unmarked};
use crate::domain::provider::Task;
use crate::domain::{Level, PointId};
use crate::error::Result;
use crate::text::{Pattern, Quote};

const POSTING: Prompt = prompt("posting", include_str!("prompts/posting.txt"));
const RESUME: Prompt = prompt("resume", include_str!("prompts/resume.txt"));
const QUESTIONS: Prompt = prompt("questions", include_str!("prompts/questions.txt"));

static HEADING: Pattern = Pattern::new(r"^#+ .{1,50}$|^[^-].{0,50}[:：]$");
static OF_THE_TEAM: Pattern = Pattern::new(r"^(?:we|our|the team)\b|^(?:我们|团队)");

/// Judges again whether each requirement is a must, and at what level. Only the requirements and
/// their headings are sent, so a sentence that the rules took for an order never reaches the model.
pub fn posting(session: &mut Session, posting: &mut Posting) -> Result<()> {
    let heading = |line: usize| {
        let found = posting.lines[..line].iter().rfind(|above| HEADING.is_match(above));
        found.map_or("", |heading| unmarked(heading))
    };
    let statements = posting.requirements.iter().enumerate().filter(|(_, r)| !r.any_of.is_empty());
    let statements = statements.map(|(number, r)| {
        json!({"number": number, "heading": heading(r.line), "text": r.quote.text(), "technologies": r.any_of})
    });
    let data = json!({"statements": statements.collect::<Vec<_>>()});
    let reply: Needs = session.typed(&Request::new(&POSTING, data))?;

    for NeedRead { number, need, level, quote } in reply.statements {
        let Some(requirement) = posting.requirements.get_mut(number) else { continue };
        let is_in_text = Quote::verify(requirement.quote.text(), &quote).is_ok();
        if is_in_text || Quote::verify(heading(requirement.line), &quote).is_ok() {
            requirement.need = known(&need).unwrap_or(requirement.need);
        }
        requirement.level = requirement.level.or(claimable(level).filter(|_| is_in_text));
    }
    Ok(())
}

/// Adds the roles and levels that are claimed in words the rules do not know.
pub fn resume(session: &mut Session, resume: &mut Resume) -> Result<()> {
    let named =
        |line: usize| resume.mentions.iter().filter(move |m| m.line == line).map(|m| &m.about);
    let is_deed = |line: usize| resume.experiences().any(|entry| entry.bullets.contains(&line));
    // The lines above the first section say who the writer is.
    let top = resume.sections.first().map_or(0, |section| section.lines.start);
    let lines = resume.lines.iter().enumerate();
    let lines = lines.filter(|(n, _)| is_deed(*n) || *n >= top && named(*n).next().is_some());
    let lines = lines.map(|(number, text)| {
        json!({"number": number, "text": unmarked(text), "technologies": named(number).collect::<Vec<_>>()})
    });
    let data = json!({"lines": lines.collect::<Vec<_>>()});
    let reply: Claims = session.typed(&Request::new(&RESUME, data))?;

    let roles = reply.roles.into_iter().filter_map(|RoleRead { number, role, quote }| {
        let is_own = is_deed(number) && !OF_THE_TEAM.is_match(unmarked(&resume.lines[number]));
        Some((number, quote, Claimed::Role(known(&role).filter(|_| is_own)?)))
    });
    let skills =
        reply.skills.into_iter().filter_map(|SkillRead { number, technology, level, quote }| {
            let about = named(number).find(|about| about.as_str() == technology)?.clone();
            Some((number, quote, Claimed::Skill { about, level: claimable(level)? }))
        });
    for (line, quote, claimed) in roles.chain(skills).collect::<Vec<_>>() {
        let is_read = resume.claims.iter().any(|claim| match (&claim.claimed, &claimed) {
            (Claimed::Role(_), Claimed::Role(_)) => claim.line == line,
            (Claimed::Skill { about, .. }, Claimed::Skill { about: other, .. }) => about == other,
            _ => false,
        });
        let quote = Quote::verify(&resume.lines[line], &quote).ok().filter(|_| !is_read);
        resume.claims.extend(quote.map(|quote| Claim { line, quote, claimed }));
    }
    resume.claims.sort_by_key(|claim| claim.line);
    Ok(())
}

/// The point that each question tests, with the question's position.
pub fn points(
    session: &mut Session,
    questions: &[&str],
    points: &[Point],
) -> Result<Vec<(usize, PointId)>> {
    let numbered =
        questions.iter().enumerate().map(|(number, text)| json!({"number": number, "text": text}));
    let listed = points.iter().map(|point| json!({"id": point.id, "name": point.name}));
    let data =
        json!({"questions": numbered.collect::<Vec<_>>(), "points": listed.collect::<Vec<_>>()});
    let reply: Sorted = session.typed(&Request::new(&QUESTIONS, data))?;
    let verified = reply.questions.into_iter().filter_map(|PointRead { number, id, quote }| {
        Quote::verify(questions.get(number)?, &quote).ok()?;
        Some((number, points.iter().find(|point| point.id.as_str() == id)?.id.clone()))
    });
    Ok(verified.collect())
}

#[derive(Deserialize, JsonSchema)]
struct Needs {
    statements: Vec<NeedRead>,
}

#[derive(Deserialize, JsonSchema)]
struct NeedRead {
    number: usize,
    need: String,
    level: i64,
    quote: String,
}

#[derive(Deserialize, JsonSchema)]
struct Claims {
    roles: Vec<RoleRead>,
    skills: Vec<SkillRead>,
}

#[derive(Deserialize, JsonSchema)]
struct RoleRead {
    number: usize,
    role: String,
    quote: String,
}

#[derive(Deserialize, JsonSchema)]
struct SkillRead {
    number: usize,
    technology: String,
    level: i64,
    quote: String,
}

#[derive(Deserialize, JsonSchema)]
struct Sorted {
    questions: Vec<PointRead>,
}

#[derive(Deserialize, JsonSchema)]
struct PointRead {
    number: usize,
    id: String,
    quote: String,
}

const fn prompt(name: &'static str, instructions: &'static str) -> Prompt {
    Prompt { task: Task::Read, name, version: 1, instructions }
}

/// A value outside the allowed set is unknown, and costs the rest of the reply nothing.
fn known<T: DeserializeOwned>(name: &str) -> Option<T> {
    T::deserialize(Value::from(name.trim().to_lowercase())).ok()
}

/// No wording claims more than "expert".
fn claimable(level: i64) -> Option<Level> {
    Level::try_from(level).ok().filter(|level| level.get() <= 4)
}
