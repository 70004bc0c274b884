//! A posting's title, company, years of experience and career stage.

use super::zones::Statement;
use crate::domain::Stage;
use crate::domain::documents::{Need, is_bullet, unmarked};
use crate::import::resume::POSITION;
use crate::text::{self, Pattern};

static TITLE_FIELD: Pattern =
    Pattern::new(r"^(?:(?:job )?title|position|role|职位(?:名称)?|岗位(?:名称)?)\s*[:：]\s*(.+)");
static HIRING: Pattern = Pattern::new(
    r"\b(?:hiring|seeking|looking for|searching for|join \w+ as
    |as) an? (?:[a-z]+ )??((?-i:[A-Z][\w/+#.-]*(?: [A-Z][\w/+#-]*){0,5}))",
);
static COMPANY_FIELD: Pattern =
    Pattern::new(r"^(?:company|employer|organi[sz]ation|公司(?:名称)?)\s*[:：]\s*(.+)");
static COMPANY_IN_TEXT: Pattern = Pattern::new(
    r"(?-i)^(?:About|ABOUT|At|Join) ([A-Z][\w&.-]*(?: [A-Z][\w&.-]*){0,3})(?:$|[,:!]| as )
    |^([A-Z][\w&.-]*(?: [A-Z][\w&.-]*){0,3}) is (?:hiring|looking|seeking|building|a leading
    |on a mission)|^(\p{Han}{2,12}有限公司)",
);
/// As "Acme - London (hybrid)" or "Acme · Oslo · 2 weeks ago" under the title.
static BYLINE: Pattern = Pattern::new(
    r"^((?-i:[A-Z])[^·,|:()]{1,40}?) [-–—·|] (?-i:[A-Z]).+\b(?:ago|hybrid|remote|on-?site|(?-i:, [A-Z]{2}))\b",
);
static NO_COMPANY: Pattern = Pattern::new(r"^(?:the|us|you|our|this|me)\b");
static BESIDE_TITLE: Pattern = Pattern::new(r" (?:at|@) ");
static YEARS: Pattern =
    Pattern::new(r"\bexperience\b|\+ ?years|\b(?:at least|minimum)\b|^\S+ years\b|经[验历]|年以上");
static LOWER_END: Pattern = Pattern::new(r"(\d{1,2}) ?(?:[-–—~到至]|to) ?$");
static STAGES: [(Stage, Pattern); 4] = [
    (Stage::Intern, Pattern::new(r"\b(?:intern|internship|co-op)\b|实习")),
    (
        Stage::Senior,
        Pattern::new(
            r"\b(?:senior|sr|staff|principal|lead|architect|head)\b|高级|资深|专家|架构师",
        ),
    ),
    (Stage::Junior, Pattern::new(r"\b(?:junior|jr|graduate|grad|entry[ -]level)\b|初级|应届|校招")),
    (Stage::Mid, Pattern::new(r"\b(?:mid|intermediate|ii)\b|中级")),
];
static FOR_GRADUATES: Pattern =
    Pattern::new(r"\b(?:(?:new|recent) grad\w*|entry[ -]level)\b|应届|校招");

/// How far down a title may stand.
const TOP_LINES: usize = 8;

pub fn title(lines: &[String]) -> Option<String> {
    let title = title_line(lines).map(|(title, _)| title).or_else(|| field(lines, &TITLE_FIELD));
    let in_prose = || {
        let mut titles = lines
            .iter()
            .flat_map(|line| HIRING.captures_iter(line))
            .filter_map(|found| found.get(1));
        titles
            .find(|title| POSITION.is_match(title.as_str()))
            .map(|title| title.as_str().trim_end_matches('.'))
    };
    title.or_else(in_prose).map(str::to_owned)
}

pub fn company(lines: &[String]) -> Option<String> {
    let in_prose = || {
        let found = lines.iter().filter_map(|line| COMPANY_IN_TEXT.captures(unmarked(line)));
        let mut names =
            found.filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()));
        names.find(|name| !NO_COMPANY.is_match(name))
    };
    let company = field(lines, &COMPANY_FIELD).or_else(|| title_line(lines)?.1);
    let top = &lines[..lines.len().min(TOP_LINES)];
    let in_byline = || field(top, &BYLINE).filter(|name| !POSITION.is_match(name));
    company.or_else(in_byline).or_else(in_prose).map(str::to_owned)
}

fn field<'a>(lines: &'a [String], label: &Pattern) -> Option<&'a str> {
    lines.iter().find_map(|line| Some(label.captures(unmarked(line))?.get(1)?.as_str()))
}

/// The title near the top, and the company if it stands beside it.
fn title_line(lines: &[String]) -> Option<(&str, Option<&str>)> {
    let top = lines.iter().filter(|line| !line.is_empty() && !is_bullet(line)).take(TOP_LINES);
    let is_title = |line: &&str| {
        line.len() < 100 && !line.ends_with(['.', '。', ':', '：']) && POSITION.is_match(line)
    };
    let line = top.map(|line| unmarked(line)).find(is_title)?;
    let line =
        TITLE_FIELD.captures(line).and_then(|found| found.get(1)).map_or(line, |t| t.as_str());
    if let Some(at) = BESIDE_TITLE.find(line) {
        return Some((&line[..at.start()], Some(&line[at.end()..])));
    }
    Some(match [" | ", " - ", " – ", " — "].iter().find_map(|mark| line.split_once(mark)) {
        Some((company, title)) if !POSITION.is_match(company) => {
            (title.split(" | ").next()?, Some(company))
        }
        _ => (line.split(" | ").next()?, None),
    })
}

/// The first number of years that is demanded: later ones are for single skills.
pub fn years(statements: &[Statement]) -> Option<u8> {
    let mut asked = statements.iter().filter(|s| s.need == Need::Must && YEARS.is_match(s.text));
    asked.find_map(|statement| {
        let text = statement.text.replace("one year", "1 year").replace("一年", "1年");
        let figure =
            text::figures(&text).into_iter().find(|f| f.unit == "year" && f.value < 30.0)?;
        let lower =
            LOWER_END.captures(&text[..figure.span.start]).and_then(|end| end[1].parse().ok());
        Some(lower.unwrap_or(figure.before.unwrap_or(figure.value) as u8))
    })
}

pub fn stage(title: Option<&str>, years: Option<u8>, statements: &[Statement]) -> Option<Stage> {
    let titled = STAGES.iter().find(|(_, words)| title.is_some_and(|title| words.is_match(title)));
    let by_years = years.map(|years| match years {
        0..=2 => Stage::Junior,
        3..=4 => Stage::Mid,
        _ => Stage::Senior,
    });
    let for_graduates = statements.iter().any(|statement| FOR_GRADUATES.is_match(statement.text));
    titled.map(|(stage, _)| *stage).or(by_years).or(for_graduates.then_some(Stage::Junior))
}
