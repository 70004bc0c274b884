//! Holds the part that a line claims against the part that the source gives the same deed.

use super::ground::{CLAUSE_END, Ground, Line};
use super::{Fault, Found};
use crate::domain::documents::unmarked;
use crate::text::{self, Pattern, Role, Voice};

/// Other ways in which a source says that its writer was in charge.
static IN_CHARGE: Pattern = Pattern::new(
    r"\b(?:lead(?:s|er|ership|ing)?|manag(?:e|ed|ing|er)|overs(?:aw|ee|eeing)|supervis\w+
    |found(?:ed|er)|dr(?:ove|ive)|coordinated|organi[sz]ed)\b|负责人|队长|组长|管理",
);
/// With these, leaving out "helped" claims the whole of the work.
static MAKES: Pattern = Pattern::new(
    r"^(?:built|designed|developed|created|implemented|architected|engineered|delivered|drove
    |organi[sz]ed|ran|introduced|established|launched|managed|oversaw)\b",
);
/// Whoever only kept a thing running did not make it.
static ORIGINATES: Pattern =
    Pattern::new(r"^(?:(?:built|designed|created|architected)\b|设计|搭建)");
static UPKEEP: Pattern = Pattern::new(
    r"^(?:(?:maintain|support|operat|administer)(?:e|s|es|ed|ing)?\b|(?:负责)?[维运][护维])",
);
static MAKING: Pattern = Pattern::new(
    r"buil[dt]|design|creat|architect|develop|implement|wr[io]t|set up|设计|搭建|开发",
);

pub fn check(line: &Line, ground: &Ground) -> Option<Found> {
    if ground.lines.is_empty() {
        return None;
    }
    let retold = || ground.retold(line).map(|source| unmarked(source.text));
    if let Some(verb) = ORIGINATES.find(unmarked(line.text))
        && retold().all(|source| UPKEEP.is_match(source) && !MAKING.is_match(source))
    {
        return Some((Fault::Role, verb.as_str().to_owned()));
    }
    let made = MAKES.find(unmarked(line.text)).map(|verb| (Role::Owned, verb.as_str()));
    let (role, words) = claimed(line.text).max().or(made)?;
    retold().all(|source| role > held(source)).then(|| (Fault::Role, words.to_owned()))
}

fn claimed(line: &str) -> impl Iterator<Item = (Role, &str)> {
    CLAUSE_END.split(unmarked(line)).filter_map(|clause| {
        text::role(clause, Voice::Resume).map(|(role, span)| (role, &clause[span]))
    })
}

/// A deed with no role word is the writer's own, and so is one told before any "helped".
fn held(line: &str) -> Role {
    let first = CLAUSE_END.split(unmarked(line)).next().unwrap_or_default();
    let opening = text::role(first.trim(), Voice::Resume).filter(|(_, at)| at.start < 12);
    let opening = opening.map_or(Role::Owned, |(role, _)| role);
    let in_charge = (opening > Role::Contributed && IN_CHARGE.is_match(line)).then_some(Role::Led);
    claimed(line).map(|(role, _)| role).chain(in_charge).fold(opening, Role::max)
}
