//! Finds names that the catalog does not know, and holds them against the source.

use std::ops::Range;

use super::ground::{Ground, Line, Text};
use super::{Fault, Found, passages};
use crate::domain::documents::{EntryKind, SectionKind, heading_level, is_bullet, unmarked};
use crate::text::{ADDRESS, Pattern, is_in};
use crate::workshop::stems::{Stems, is_chinese};

/// Capitalised on resumes without naming anything.
const ORDINARY: &str = "ai api app application associate b2b b2c backend back bachelor ba bs bsc \
    business cd ci cli cloud co college company computer contract core corp corporation cpu crud cs \
    cv data database db degree design dev developer development devops doctor e2e education email \
    end engineer engineering experience framework front frontend full fullstack gpa gui highlight \
    hybrid id inc infrastructure initiative intern internship it junior key kpi language limited \
    link linkedin github llc location ltd ma master mobile ms msc mvp open oss other part personal \
    phone platform portfolio pr present product professional profile programmer programming \
    project qa qps relevant remote responsibility achievement resume roi rps saas school science \
    sdk selected service side skill sla software solution source stack summary system team tech \
    technical technology time tool tps ui university us usa usd ux web website work current now \
    january february march april may june july august september october november december jan feb \
    mar apr jun jul aug sep sept oct nov dec spring summer fall autumn winter dau mau wau slo sli mttr \
    okr arr mrr crm cms io os url faq pm cx poc rfc";

static WORD: Pattern = Pattern::new(r"[\p{Latin}\d]+(?:['’]\w+)?");
static NEW_SENTENCE: Pattern = Pattern::new(r#"(?:^[\s#-]*|[.!?;:|–—•·] ?|\s- )["“(]?$"#);
static LABEL: Pattern = Pattern::new(r"^[^:：,.]{1,45}[:：]");
static CHINESE_NAME: Pattern = Pattern::new(
    r"(\p{Han}{2}(?:有限公司|集团|银行|大学|研究院)|阿里巴巴|腾讯|字节跳动|美团|百度|华为|京东|网易
    |小米|滴滴|快手|拼多多|微软|谷歌)|[“「《](\p{Han}{2,10})[”」》]",
);
static EMPLOYER_BEFORE: Pattern = Pattern::new(
    r"\b(?:at|for|from|by|to|(?:partner\w*|collaborat\w+|work\w*) with|(?:clients?|customers?
    |partners?),? (?:like|such as|including)?) ?$",
);
static EMPLOYER_AFTER: Pattern = Pattern::new(r"\b(?:inc|corp|ltd|llc|labs|bank|university)\b");
static WORK_BEFORE: Pattern =
    Pattern::new(r"\b(?:project|called|named|codenamed|launched|built|created|the) $");

pub fn check(line: &Line, ground: &Ground, source: &Text) -> Vec<Found> {
    let text = line.text;
    // Headings are in title case, so there only an employer, with its dates, stands out.
    let is_heading = heading_level(text).is_some() && crate::text::period(text).is_none();
    if is_heading || line.is_contact {
        return Vec::new();
    }
    let label = LABEL.find(text).map_or(0, |label| label.end());
    let is_item = |at| line.section == Some(SectionKind::Skills) && at >= label && is_list(line);
    let is_name = |span: &Range<usize>| {
        let word = &text[span.clone()];
        let is_placed = span.start >= label && !NEW_SENTENCE.is_match(&text[..span.start]);
        word.chars().skip(1).any(char::is_uppercase)
            || word.starts_with(char::is_uppercase) && (is_placed || is_item(span.start))
    };
    let mut found: Vec<_> = unknown(line, ground, is_name)
        .into_iter()
        .map(|span| (kind(line, &span, source), text[span].to_owned()))
        .collect();
    for name in CHINESE_NAME.captures_iter(text) {
        let fault = if name.get(1).is_some() { Fault::Organisation } else { Fault::Project };
        let name = name.get(1).or(name.get(2)).map_or("", |name| name.as_str());
        found.extend((!ground.spells(name)).then(|| (fault, name.to_owned())));
    }
    // Chinese has no capitals, but the source says what its own names are.
    let others = source.resume.entries.iter().filter_map(|entry| entry.organisation.as_ref());
    let strays = others.filter(|name| name.contains(is_chinese) && text.contains(*name));
    found.extend(strays.filter(|n| !ground.spells(n)).map(|n| (Fault::Organisation, n.clone())));
    found
}

/// Runs of words that pass `is_name` and that the ground does not have.
pub fn unknown(
    line: &Line,
    ground: &Ground,
    is_name: impl Fn(&Range<usize>) -> bool,
) -> Vec<Range<usize>> {
    let text = line.text;
    let figures = line.figures.iter().map(|figure| figure.span.clone());
    let taken: Vec<_> = figures.chain(ADDRESS.find_iter(text).map(|at| at.range())).collect();
    let is_technology = |span: &Range<usize>| {
        let mut names = line.technologies.iter().map(|mention| mention.quote.text());
        names.any(|name| {
            text.match_indices(name).any(|(at, _)| at <= span.start && span.end <= at + name.len())
        })
    };
    let mut runs: Vec<Range<usize>> = Vec::new();
    for span in WORD.find_iter(text).map(|word| word.range()) {
        if !is_name(&span) || taken.iter().any(|t| t.contains(&span.start)) || is_technology(&span)
        {
            continue;
        }
        match runs.last_mut() {
            Some(run) if ["-", " ", " of ", "."].contains(&&text[run.end..span.start]) => {
                run.end = span.end;
            }
            _ => runs.push(span),
        }
    }
    let is_new = |word: &str| {
        let word = word.split(['\'', '’']).next().unwrap_or(word);
        word.len() > 1
            && !word.starts_with(|c: char| c.is_ascii_digit())
            && Stems::of(word).count() > 0
            && !is_ordinary(word)
            && !ground.stems.has(word)
            && !ground.spells(word)
    };
    runs.retain(|run| {
        let name = &text[run.clone()];
        WORD.find_iter(name).any(|word| is_new(word.as_str())) && !ground.spells(name)
    });
    runs
}

fn is_ordinary(word: &str) -> bool {
    let singulars = [
        word.strip_suffix('s').map(str::to_owned),
        word.strip_suffix("ies").map(|w| format!("{w}y")),
    ];
    is_in(ORDINARY, word) || singulars.iter().flatten().any(|word| is_in(ORDINARY, word))
}

/// As against a sentence about a skill, whose first word is no name.
fn is_list(line: &Line) -> bool {
    let items = unmarked(line.text).rsplit([':', '：']).next().unwrap_or_default();
    let is_label = !is_bullet(line.text) && !line.text.contains([',', ':', '|']);
    !is_label && items.split([',', '|', '/', '·', '(']).all(|i| i.split_whitespace().count() <= 3)
}

fn kind(line: &Line, span: &Range<usize>, source: &Text) -> Fault {
    let (before, name) = (&line.text[..span.start], &line.text[span.clone()]);
    match source.resume.entries.iter().find(|entry| passages::names(name, entry)) {
        Some(entry) if entry.kind == EntryKind::Project => Fault::Project,
        Some(_) => Fault::Organisation,
        None if line.section == Some(SectionKind::Skills) => Fault::Skill,
        None if name.starts_with("Project ") => Fault::Project,
        None if EMPLOYER_AFTER.is_match(name) || EMPLOYER_BEFORE.is_match(before) => {
            Fault::Organisation
        }
        None if WORK_BEFORE.is_match(before) => Fault::Project,
        None => Fault::Skill,
    }
}
