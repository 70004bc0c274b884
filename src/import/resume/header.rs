//! Reads the lines that head an entry: its title, organisation, position and dates.

use crate::domain::documents::{Entry, EntryKind, unmarked};
use crate::text::{self, ADDRESS, Pattern};

pub static POSITION: Pattern = Pattern::new(
    r"\b(?:engineer|developer|programmer|architect|manager|intern|analyst|scientist|designer
    |consultant|administrator|director|lead|head|officer|specialist|researcher|assistant
    |associate|founder|co-?founder|president|owner|contributor|maintainer|creator|member|teacher
    |tutor|trainee|apprentice|technician|tester|coordinator|freelancer|volunteer|sre|swe|sde|ceo
    |cto|vp)\b|工程师|实习生|经理|架构师|负责人|总监|专员|分析师|设计师|研究员|助理|主管|组长
    |部长|专家|(?:开发|运营|测试|实习)$",
);
static INTERNSHIP: Pattern = Pattern::new(r"\b(?:intern|internship|co-op|trainee)\b|实习");
static ORGANISATION: Pattern = Pattern::new(
    r"\b(?:inc|ltd|llc|gmbh|corp|corporation|company|labs|university|college|institute|school
    |academy)\b|公司|集团|大学|学院|银行|研究院|实验室",
);
static DEGREE: Pattern = Pattern::new(
    r"\b(?:bachelor|master|doctor|ph\.?d|diploma|degree|[bm]\.?(?:sc?|a|eng|tech)(?:cs)?|mba)\b
    |本科|硕士|博士|学士|大专",
);
static SEPARATOR: Pattern = Pattern::new(
    r" ?[|·•] ?| [-–—@/] |[—–]| (?-i:at) |[,:;] |[，：]|[(（][^()（）]*[)）]|[()（）]",
);
static CHINESE_GAP: Pattern =
    Pattern::new(r"(\p{Han}) +(\p{Han}|\w+ ?\p{Han}*(?:工程师|实习生|开发|测试|经理))");
static PLACE: Pattern = Pattern::new(
    r"(?:^|[|·•,(] ?|[-–—] )(?:(?-i:(?:[A-Z][a-z]+ ){0,2}[A-Z][a-z]+, (?:[A-Z]{2}|USA))|remote
    |hybrid|full-time|part-time|contract|北京|上海|深圳|杭州|广州|成都)\s*(?:$|[|·•)])",
);
/// LinkedIn adds how long each job lasted, and puts its place on the next line.
pub static TENURE: Pattern =
    Pattern::new(r"(?:^|\(|· )(?:(?:\d+|less than a) (?:years?|yrs?|months?|mos?) ?){1,2}\)?$");
/// As forms and templates label a header's parts.
static FIELD: Pattern = Pattern::new(
    r"(?:^|\| )(?:(?:(?:job |project |company )?(?:title|name)|position|role|designation|company
    |employer|organi[sz]ation|client|project|dates?|period|duration|(?:项目|公司)?(?:名称|时间)|公司
    |职位|岗位)\s*[:：]|(?:location|地点)\s*[:：][^|]*)",
);
static LEGAL_FORM: Pattern = Pattern::new(r"^(?:inc|ltd|llc|gmbh)\.?$");

/// The entry without its place in the resume.
pub fn read(lines: &[&str], section: EntryKind) -> Entry {
    let rows: Vec<_> = lines.iter().map(|line| cells(line)).collect();
    let cells: Vec<&String> = rows.iter().flatten().collect();
    let is_position = |cell: &&String| POSITION.is_match(cell) && !ORGANISATION.is_match(cell);
    // A piece of work has a line of its own, above "organisation | position".
    let named_work = match &rows[..] {
        [first, second, ..] if second.get(1).is_some_and(|cell| is_position(&cell)) => {
            Some(undated(lines[0])).filter(|_| {
                first.len() == 1
                    || lines[0].starts_with('#') && !first.iter().any(|c| is_position(&c))
            })
        }
        _ => None,
    };
    let cells = &cells[if named_work.is_some() { rows[0].len() } else { 0 }..];
    let position = cells.iter().copied().find(is_position);
    let others: Vec<_> = cells.iter().copied().filter(|cell| Some(*cell) != position).collect();
    let known = others.iter().copied().find(|cell| ORGANISATION.is_match(cell));
    let first = others.first().copied();
    let (title, organisation) = match section {
        _ if named_work.is_some() => (named_work.as_ref(), first),
        EntryKind::Project => (first.or(position), known.filter(|known| Some(*known) != first)),
        EntryKind::Education => {
            let degree = others.iter().copied().find(|cell| DEGREE.is_match(cell));
            let school = known.or(others.iter().copied().find(|cell| Some(*cell) != degree));
            (degree.or(school), school)
        }
        _ if position.is_some() => (position, known.or(first)),
        _ => (
            others.iter().copied().find(|cell| Some(*cell) != known.or(first)).or(first),
            known.or(first),
        ),
    };
    let is_internship = section == EntryKind::Work && lines.iter().any(|l| INTERNSHIP.is_match(l));
    Entry {
        kind: if is_internship { EntryKind::Internship } else { section },
        title: title.cloned().unwrap_or_else(|| unmarked(lines[0]).to_owned()),
        organisation: organisation.cloned(),
        position: position.cloned(),
        dates: lines.iter().find_map(|line| text::period(line)).map(|(period, _)| period),
        lines: 0..0,
        bullets: Vec::new(),
    }
}

/// Whether the first line names only an employer, and the second only a position there.
pub fn is_employer_of(first: &str, second: &str) -> bool {
    !POSITION.is_match(first) && matches!(&cells(second)[..], [only] if POSITION.is_match(only))
}

/// The parts of a line, without its dates, addresses and places.
fn cells(line: &str) -> Vec<String> {
    let line = undated(line);
    let line = TENURE.replace(&line, "");
    let line = ADDRESS.replace_all(&line, "|");
    // "Analyst, HP" is no town and state.
    let line = PLACE.replace_all(&line, |place: &regex::Captures| {
        if POSITION.is_match(&place[0]) { place[0].to_owned() } else { "|".to_owned() }
    });
    let line = CHINESE_GAP.replace_all(&line, "$1|$2");
    let cells = SEPARATOR.split(&line).map(|cell| cell.trim_matches(ORNAMENTS));
    let cells =
        cells.filter(|cell| cell.contains(char::is_alphabetic) && !LEGAL_FORM.is_match(cell));
    cells.map(str::to_owned).collect()
}

const ORNAMENTS: [char; 7] = [' ', ',', '-', '|', '–', '—', ':'];

fn undated(line: &str) -> String {
    let mut line = FIELD.replace_all(unmarked(line), "|").into_owned();
    if let Some((_, span)) = text::period(&line) {
        line.replace_range(span, "|");
    }
    line.trim_matches(ORNAMENTS).to_owned()
}
