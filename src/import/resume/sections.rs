//! Finds a resume's sections by their headings, marked or not.

use crate::domain::documents::{
    EntryKind, Section, SectionKind, heading_level, is_bullet, unmarked,
};
use crate::text::Pattern;

/// Matched against a heading's letters alone, so case, spacing and ornaments do not matter.
static HEADINGS: [(SectionKind, Pattern); 8] = [
    (
        SectionKind::Entries(EntryKind::Internship),
        Pattern::new(r"^(?:internships?(?:experiences?)?|实习(?:经[历验])?)$"),
    ),
    (
        SectionKind::Entries(EntryKind::Work),
        Pattern::new(
            r"^(?:(?:professional|relevant|work|working|industry|technical|engineering|research
            |other|additional|selected|recent|previous|teaching|industrial|consulting|freelance
            |software|development|related)*(?:experiences?|employment|work|career
            |positions)(?:history)?(?:(?:and)?internships?)?|professional(?:history|background)
            |whereiveworked|whativedone|(?:工作|职业|任职|科研|实习)[与及和]?(?:实习|工作)?(?:经[历验]
            |履历))$",
        ),
    ),
    (
        SectionKind::Entries(EntryKind::Project),
        Pattern::new(
            r"^(?:(?:personal|side|selected|academic|key|technical|notable|relevant|recent
            |featured|software|university|course|research|other|opensource
            |and)*projects?(?:experiences?|work|highlights|(?:and)?opensource)?
            |opensource(?:work|contributions)?|portfolio|thingsivebuilt|(?:个人|开源
            |主要)?项目(?:经[历验]|实践|介绍)?|个人作品|开源贡献)$",
        ),
    ),
    (
        SectionKind::Entries(EntryKind::Education),
        Pattern::new(
            r"^(?:education(?:al)?(?:background|history|(?:and)?(?:training|certifications?))?
            |academicbackground|教育(?:经历|背景)?|学历)$",
        ),
    ),
    (
        SectionKind::Entries(EntryKind::Campus),
        Pattern::new(
            r"^(?:(?:volunteer(?:ing)?|leadership|extracurriculars?|campus|activities|community
            |and)+(?:experience|work|involvement|service)?|(?:校园|在校|社团|志愿者?|社会
            |学生工作)(?:经历|活动|实践))$",
        ),
    ),
    (
        SectionKind::Skills,
        Pattern::new(
            r"^(?:(?:technical|core|key|professional|computer|programming|it
            |soft)?(?:skills?(?:set)?|competencies|expertise|proficiencies)(?:(?:and)?(?:tools
            |technologies|interests|abilities|summary))?|technologies|techstack|topskills|toolbox|(?:专业|个人
            |技术|相关)?技能(?:清单|特长)?|技术栈)$",
        ),
    ),
    (
        SectionKind::Summary,
        Pattern::new(
            r"^(?:(?:professional|career|executive|personal)?(?:summary|profile|objective|statement)
            |(?:summaryof)?qualifications|about(?:me)?|basics|info|个人(?:简介|总结|优势|评价)
            |自我(?:评价|介绍)|求职意向)$",
        ),
    ),
    (
        SectionKind::Other,
        Pattern::new(
            r"^(?:(?:certificat(?:e|ion)s?|licen[sc]es|awards?|hono(?:u)?rs|publications|patents
            |talks|languages|interests|hobbies|references|courses|coursework|training|contact
            |links|affiliations?|and)+|(?:additional|personal|contact)(?:information|details)
            |(?:荣誉|奖项|获奖|证书|资格|情况|经历|与|及)+|联系方式|(?:基本|个人)信息|兴趣爱好
            |语言能力|其他|论文发表)$",
        ),
    ),
];

static COMPOUND: Pattern =
    Pattern::new(r"^([a-z ]+?)(?: and | ?[&/] ?|, )(?-i:[A-Z][A-Za-z]*,?(?: &| and)? ?){1,3}:?$");
/// A heading in some resumes, and a label inside each entry in others.
static STACK: Pattern = Pattern::new(r"^(?:technologies|tech stack|技术栈)$");

/// The section that a line would open if it were a heading.
pub fn section_kind(line: &str) -> Option<SectionKind> {
    const LONGEST_BYTES: usize = 70;
    if line.len() > LONGEST_BYTES || line.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    // "Projects & Publications" goes by its first part.
    let first_part = || named(COMPOUND.captures(unmarked(line))?.get(1)?.as_str());
    named(line.rsplit('、').next()?).or_else(first_part)
}

fn named(heading: &str) -> Option<SectionKind> {
    let letters: String = heading.chars().filter(|c| c.is_alphabetic()).collect();
    // A heading may be given in both languages.
    let (english, chinese): (String, String) = letters.chars().partition(char::is_ascii);
    let kind =
        |name: &str| HEADINGS.iter().find(|(_, known)| known.is_match(name)).map(|(kind, _)| *kind);
    if chinese.is_empty() { kind(&english) } else { kind(&chinese) }
}

pub fn find(lines: &[String]) -> Vec<Section> {
    let known = |line: &str| section_kind(line).filter(|_| !is_bullet(line));
    let holds_entries = |line: &&String| matches!(known(line), Some(SectionKind::Entries(_)));
    // Where the main sections are marked, only headings of their rank open one.
    let rank = lines.iter().filter(holds_entries).filter_map(|line| heading_level(line)).min();
    let mut sections: Vec<Section> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let current = sections.last().map(|section| section.kind);
        let in_entries = matches!(current, Some(SectionKind::Entries(_)));
        let kind = match (heading_level(line), rank) {
            (Some(level), Some(rank)) if level > rank => known(line).filter(|_| !in_entries),
            (Some(_), Some(_)) if names_an_entry(lines, at) && in_entries => known(line),
            (Some(_), Some(_)) => known(line).or(current.map(|_| SectionKind::Other)),
            // "Technologies:" inside a job is a label.
            (None, _) if in_entries && line.ends_with([':', '：']) && !holds_entries(&line) => {
                known(line).filter(|_| rank.is_none() && at > 0 && lines[at - 1].is_empty())
            }
            (None, Some(_)) if in_entries && STACK.is_match(line) => None,
            _ => known(line),
        };
        if let Some(kind) = kind {
            if let Some(last) = sections.last_mut() {
                last.lines.end = at;
            }
            sections.push(Section { kind, lines: at..lines.len() });
        }
    }
    sections
}

/// Some resumes give a job the same rank of heading as a section. Dates follow it at once.
fn names_an_entry(lines: &[String], at: usize) -> bool {
    let next = lines[at + 1..].iter().find(|line| !line.is_empty());
    let is_dated = |line: &String| crate::text::period(line).is_some();
    is_dated(&lines[at])
        || super::POSITION.is_match(unmarked(&lines[at]))
            && next.is_some_and(|next| heading_level(next).is_none() && is_dated(next))
}

pub fn is_summary(sections: &[Section], line: usize) -> bool {
    let section = sections.get(sections.partition_point(|section| section.lines.end <= line));
    section.is_some_and(|s| s.kind == SectionKind::Summary && s.lines.contains(&line))
}
