//! Cuts a posting into statements, and says of each whether it is asked for, wished for or told.

use crate::domain::documents::{Need, heading_level, is_bullet, unmarked};
use crate::text::{self, Pattern};

/// One clause of the posting.
pub struct Statement<'a> {
    pub line: usize,
    pub text: &'a str,
    pub need: Need,
}

#[derive(Clone, Copy, PartialEq)]
enum Zone {
    Asks(Need),
    /// Under no known heading, so that each sentence speaks for itself.
    Open,
    /// Benefits and formalities.
    Aside,
}

static HEADINGS: [(Zone, Pattern); 5] = [
    (
        Zone::Asks(Need::Nice),
        Pattern::new(
            r"\b(?:nice|good|great)[ -]to[ -]haves?\b|\b(?:preferred|bonus(?: points)?|desir(?:ed
            |able)|plus(?:es|ses)?|optional|ideally|extra credit|stand out|even better
            |sets? you apart|icing|would be (?:great|nice)|(?:might|may) also
            |not (?:essential|required)|(?:excited|love it) if)\b|加分|优先",
        ),
    ),
    (
        Zone::Aside,
        Pattern::new(
            r"\b(?:benefits|perks|compensation|salary|we offer|you(?:['’]ll| will)? get
            |in it for you|how to apply|to apply|equal (?:\w+ )?opportunity|why (?:join|work|us)
            |(?:interview|hiring|application) process|contact|privacy|(?:similar|related
            |other|more|recommended) jobs|people also viewed|you (?:do|wo)(?:n['’]t
            | not) need)\b|福利|待遇|薪[资酬]|联系方式|附加信息|我们提供|投递|工作地[点址]",
        ),
    ),
    (
        Zone::Asks(Need::Must),
        Pattern::new(
            r"\b(?:requirements?|required|qualifications?|must[ -]haves?|essentials?|skills
            |about you|who you are|your (?:profile|background|experience)|you(?:['’]ll| will
            | should| must)? (?:bring|need|have)|looking for|we (?:need|expect|require)|(?:good
            |great) fit|ideal candidate|if you|you if|^you are|to (?:succeed|be successful)
            |^experience$|^you$)\b|任职|要求|资格|必备|希望你|需要你",
        ),
    ),
    (
        Zone::Asks(Need::Context),
        Pattern::new(
            r"\b(?:responsibilit\w+|duties|you(?:['’]ll| will) (?:do|be doing|work|build|own)
            |day[ -]to[ -]day|stack|technologies|we use|objectives?|you(?:['’]ll| will)$
            |your (?:impact|mission|tasks))\b|职责|工作内容|技术栈",
        ),
    ),
    (
        Zone::Open,
        Pattern::new(
            r"^about\b|\b(?:the (?:role|team|job|position)|overview|summary|description
            |who we are)\b|描述|介绍|简介|关于",
        ),
    ),
];
pub static WISH: Pattern = Pattern::new(
    r"\b(?:(?:an?|big|huge|strong|definite) (?:plus|bonus|advantage|asset)|bonus|preferred
    |preferably|ideally|nice[ -]to[ -]have|desirable|optional|advantageous|beneficial|helpful
    |helps|(?:is|are) (?:welcome|appreciated)|would be (?:great|nice|useful)|even better)\b|优先
    |加分|更佳|者佳|最好",
);
static DEMAND: Pattern = Pattern::new(
    r"\b(?:must|required?|requires|essential|mandatory|you(?:['’]ll| will)? (?:need|have|bring
    |know)|should (?:have|know|be)|we need)\b|必须|要求",
);
static SKILL: Pattern = Pattern::new(
    r"\b(?:experienced? (?:with|in|building|using)|years|proficien\w+|familiar\w*|knowledge of
    |understanding of|expert\w*|fluent|comfortable|skills|who knows)\b|熟悉|熟练|精通|掌握|了解
    |具备|经验",
);
static DUTY: Pattern = Pattern::new(
    r"^(?:you(?:['’]ll| will)|we(?:['’]ll| will)? (?:use|run|teach|build)|our (?:\w+ ){0,2}(?:is
    |runs|uses))\b|^你将|^我们使用",
);
/// Where a new demand or wish begins inside a sentence. The first group is dropped.
static CLAUSE: Pattern = Pattern::new(
    r"(，)(?:熟|精通|掌握|了解|具[有备]|有|能|如|会|对|并)|(,? (?:and |but |though |with )?
    |\()(?:ideally|preferably|bonus)\b|(, (?:and |but |while )?| but )(?:experience|familiarity
    |knowledge|exposure|some|you do(?:n['’]t| not))\b|(\(|（)[^()（）]*\w[^()（）]* ?(?:preferred|a plus|优先)[)）]
    |(, (?:and |but |with )?)(?:[\w.+#]+ ){1,2}(?:is|would be|being|as) a (?:plus|bonus)",
);
/// "Is a bonus" ends a clause, where "bonus points for" begins one.
static ARTICLE: Pattern = Pattern::new(r"\b(?:an?|added|big|huge|nice|great|real|definite)$");
static PAY: Pattern =
    Pattern::new(r"\b(?:(?:salary|pay|compensation) range|equal (?:\w+ )?opportunity)\b");
static LIST_BEFORE: Pattern = Pattern::new(r",[^,]{1,25}$");

pub fn statements(lines: &[String]) -> Vec<Statement<'_>> {
    let (mut statements, mut zone, mut in_list) = (Vec::new(), Zone::Open, false);
    // A label such as "Requirements:" holds to the end of its paragraph.
    let mut labelled_zone = None;
    for (at, line) in lines.iter().enumerate() {
        if line.is_empty() {
            labelled_zone = None;
            continue;
        }
        if let Some(opened) = heading(line, &lines[at + 1..], zone) {
            (zone, in_list, labelled_zone) = (opened, false, None);
            continue;
        }
        // A paragraph after a list is no longer under the list's heading.
        if in_list && !is_bullet(line) && zone != Zone::Aside {
            zone = Zone::Open;
        }
        in_list = is_bullet(line);
        let mut here = labelled_zone.unwrap_or(zone);
        for mut sentence in text::sentences(unmarked(line)) {
            if let Some((label, rest)) = sentence.split_once([':', '：'])
                && let Some(labelled) = named_zone(label).filter(|_| is_short(label, 4))
            {
                // "Skills:" in a list of wishes is still a wish.
                let is_topic = in_list
                    && zone != Zone::Open
                    && !WISH.is_match(label)
                    && !DEMAND.is_match(label);
                (here, sentence) = (if is_topic { zone } else { labelled }, rest.trim());
                labelled_zone = Some(here).filter(|here| !in_list && matches!(here, Zone::Asks(_)));
            }
            let is_aside = here == Zone::Aside || PAY.is_match(sentence);
            let clauses = clauses(sentence).into_iter().filter(|_| !is_aside);
            statements.extend(clauses.map(|text| Statement {
                line: at,
                text,
                need: need(text, here),
            }));
        }
    }
    statements
}

fn heading(line: &str, below: &[String], current: Zone) -> Option<Zone> {
    let text = unmarked(line);
    let name = text.trim_end_matches([':', '：', ' ', '…', '.', '?']);
    let heads_list = below.iter().find(|next| !next.is_empty()).is_some_and(|next| is_bullet(next));
    let is_announced =
        text.ends_with([':', '：', '…']) || heads_list && !is_bullet(line) && name == text;
    if heading_level(line).is_some() {
        let is_subheading = heading_level(line) > Some(2) && current != Zone::Aside;
        return Some(named_zone(name).unwrap_or(if is_subheading { current } else { Zone::Open }));
    }
    // "Strong SQL skills" and "Go preferred" are items, although they have a heading's words.
    let zone = HEADINGS.iter().find_map(|(zone, words)| Some((*zone, words.find(name)?)));
    let (zone, words) = zone.filter(|_| !name.contains([':', '：']))?;
    let is_bare = || {
        let rest = format!("{} {}", &name[..words.start()], &name[words.end()..]);
        HEADING_WORDS.replace_all(&rest, "").chars().all(|c| !c.is_alphanumeric())
    };
    (is_announced && is_short(name, 14)
        || is_bare() && (!is_bullet(line) || words.start() < 8 && !name.is_ascii()))
    .then_some(zone)
}

static HEADING_WORDS: Pattern = Pattern::new(
    r"\b(?:what|who|we|re|are|you|ll|will|your|our|the|a|and|or|if|it|s|to|for|of|this|us|be|key
    |basic|minimum|job|role|main|core|technical|tech|additional|skills|experience
    |qualifications?|requirements?|have|makes?|would|knowledge|company|team|position|points
    |benefits|perks|in)\b
    |[一二三四五六岗位职任要求资格条件项技能工作薪酬福利待遇我们公司团队考虑]",
);

fn named_zone(name: &str) -> Option<Zone> {
    HEADINGS.iter().find(|(_, words)| words.is_match(name)).map(|(zone, _)| *zone)
}

fn is_short(text: &str, words: usize) -> bool {
    text.split(' ').count() <= words && text.chars().filter(|c| !c.is_ascii()).count() <= words * 2
}

fn clauses(sentence: &str) -> Vec<&str> {
    let (mut clauses, mut start) = (Vec::new(), 0);
    for found in CLAUSE.captures_iter(sentence) {
        let Some(gap) = found.iter().skip(1).flatten().next() else { continue };
        // In "Kafka, Flink, and Spark is a plus" the wish covers the whole list.
        let before = &sentence[start..gap.start()];
        let ends_list = found.get(5).is_some_and(|gap| !gap.as_str().contains("with"))
            && LIST_BEFORE.is_match(before);
        if !ends_list && !ARTICLE.is_match(before) {
            clauses.push(before);
            start = gap.end();
        }
    }
    clauses.push(&sentence[start..]);
    clauses.retain(|clause| clause.contains(char::is_alphanumeric));
    clauses
}

fn need(clause: &str, zone: Zone) -> Need {
    match zone {
        _ if WISH.is_match(clause) => Need::Nice,
        Zone::Asks(Need::Nice) => Need::Nice,
        _ if DUTY.is_match(clause) && !DEMAND.is_match(clause) => Need::Context,
        Zone::Asks(Need::Must) => Need::Must,
        Zone::Open if DEMAND.is_match(clause) || SKILL.is_match(clause) => Need::Must,
        _ => Need::Context,
    }
}
