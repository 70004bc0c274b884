//! Holds the claims that have no figure and no name against the source: standing, honours, reach
//! and outcomes.

use super::ground::{Ground, Line};
use super::{Fault, Found};
use crate::text::Pattern;

struct Claim {
    fault: Fault,
    /// A source that says any of these bears out any other.
    says: Pattern,
    /// These bear it out only in a line on the same subject, or in one that heads an entry.
    implied_by: Pattern,
}

pub fn check(line: &Line, ground: &Ground) -> Vec<Found> {
    let unfounded = CLAIMS.iter().filter_map(|Claim { fault, says, implied_by }| {
        let words = says.find(line.text)?;
        let headers = ground.lines.iter().copied().filter(|source| source.is_header);
        let mut close = ground.related(line, line.clause_at(words.start())).chain(headers);
        let is_founded = ground.lines.iter().any(|source| says.is_match(source.text))
            || close.any(|source| implied_by.is_match(source.text));
        (!is_founded).then(|| (*fault, words.as_str().to_owned()))
    });
    unfounded.collect()
}

const fn claim(fault: Fault, says: &'static str, implied_by: &'static str) -> Claim {
    Claim { fault, says: Pattern::new(says), implied_by: Pattern::new(implied_by) }
}

static CLAIMS: [Claim; 25] = [
    claim(
        Fault::Role,
        r"\b(?:(?:co-?)?maintainer|committer|core (?:team|contributor|member))\b|维护者|核心(?:成员|贡献者)",
        r"\bmaintain(?:s|ed|ing)?\b|\b(?:created|creator|authored|author)\b|维护",
    ),
    claim(
        Fault::Role,
        r"\b(?:co-?)?found(?:ed|er)\b|创办|创立|创始",
        r"\b(?:founding|started|established|launched|created|set up)\b|发起",
    ),
    claim(
        Fault::Role,
        r"\b(?:creator|inventor|invented|pioneered|original author)\b|发明|首创",
        r"\b(?:creat|author|invent|wrote|built|develop|design|introduc|found)|设计|开发",
    ),
    claim(
        Fault::Role,
        r"\b(?:(?:manag|supervis)(?:e|es|ed|ing)|overs(?:aw|eeing)) (?:\S+ ){0,3}?(?:engineers
        |developers|people|staff|interns|teams?)\b|\b(?:direct reports|people manage\w+)|管理.{0,8}团队",
        r"\b(?:manag|supervis|overs[ae]|led\b|lead|head|direct|spearhead)|带领|带队|负责人",
    ),
    claim(
        Fault::Role,
        r"\b(?:mentor(?:s|ed|ing|ship)?|coach(?:ed|ing))\b|指导|带教",
        r"\b(?:train|taught|teach|onboard|guid|tutor|led\b|lead|manag|supervis)|培[养训]|带领",
    ),
    claim(
        Fault::Role,
        r"\b(?:hired|hiring|recruited|recruiting)\b|招聘",
        r"\binterview|\b(?:grew|built|scaled)\b.*\bteam|面试|组建",
    ),
    claim(
        Fault::Title,
        r"\b(?:promoted (?:to|from|twice|early|within|after)|promotion to)\b|晋升",
        r"→|promot",
    ),
    claim(
        Fault::Title,
        r"\b(?:master['’]?s (?:degree|in)|master of (?:science|eng\w+|arts)|msc|mba|(?-i:M\.?S\.?) in)\b|硕士",
        r"\bmaster|(?-i:\bM\.?(?:S|A|Eng|Tech))",
    ),
    claim(Fault::Title, r"\b(?:doctorate|ph\.? ?d)\b|博士", r"\bdoctor"),
    claim(
        Fault::Title,
        r"\bcomputer (?:science|engineering)\b|计算机科学",
        r"comput|informatic|(?-i:CS|\bCE\b)|计算机",
    ),
    claim(
        Fault::Claim,
        r"\b(?:award(?:s|ed)?|prizes?|won|winner|winning|medal\w*|(?:first|1st) place
        |employee of the|top (?:performer|contributor)|recogni[sz]ed (?:as|for|by))\b|获奖|[等金银]奖|冠军|荣获",
        r"\b(?:wins?|honou?r|recogni|champion)|奖|第一",
    ),
    claim(
        Fault::Claim,
        r"\b(?:cum laude|with (?:\w+ )?(?:honou?rs|distinction)|dean['’]?s list|valedictorian
        |first[ -]class hon\w+|scholarships?|top of (?:the|my) class)\b|奖学金|优秀毕业生",
        r"\b(?:hono|hons|distinction|fellowship)",
    ),
    claim(Fault::Claim, r"\bpatent\w*|专利", r"\binvent"),
    claim(
        Fault::Claim,
        r"\b(?:peer-reviewed|publications?|(?:published|(?:co-?)?authored) (?:\S+ ){0,3}?papers?)\b|论文",
        r"\b(?:publish|paper|journal|proceedings)|发表",
    ),
    claim(
        Fault::Claim,
        r"\b(?:keynote\w*|(?:conference|invited) (?:speaker|talks?)|(?:spoke|presented) (?:\w+ )?at)\b|演讲",
        r"\b(?:talks?|speak|spoke|presented|presentation|conference)|分享",
    ),
    claim(
        Fault::Claim,
        r"\b(?:certified|(?:security|secret) clearance)\b",
        r"certif|clearance|认证",
    ),
    claim(
        Fault::Claim,
        r"\b(?:(?:company|org|organi[sz]ation|enterprise|firm)[ -]?wide|(?:across|throughout) the
        \ (?:entire |whole )?(?:company|org|organi[sz]ation)|(?:all|every) (?:\w+ )?teams?)\b|全公司|公司级",
        r"\b(?:company|organi[sz]ation|enterprise)|公司",
    ),
    claim(
        Fault::Claim,
        r"\b(?:worldwide|globally|internationally|nationwide|around the (?:world|globe))\b|全球|全国",
        r"\b(?:world|glob|internation|nation|countries|continent|region)|海外|国家",
    ),
    claim(
        Fault::Claim,
        r"\b(?:concurrent|simultaneous) (?:users|connections|players)\b",
        r"concurr|simultan|at once|并发",
    ),
    claim(
        Fault::Claim,
        r"\b(?:paying|paid|enterprise) (?:users|customers|clients)\b|付费用户",
        r"\b(?:pay|paid|subscri|enterprise|b2b)|付费|企业",
    ),
    claim(
        Fault::Claim,
        r"\b(?:deployed|shipped|launched|took|running)\b[^,;]{0,60}\b(?:to|in|into) production\b",
        r"\b(?:prod|live|launch|ship|deploy|releas|roll|serv|used by|users|customers|uptime)|上线",
    ),
    claim(
        Fault::Claim,
        r"\b(?:zero|no|without(?: any| a single)?|(?:eliminat|eradicat)\w+(?: all)?|(?:end|prevent)\w* all)
        [ -](?:\w+ )?(?:downtime|outages?|incidents?|bugs|defects|errors|crashes|failures|data loss)\b
        |零(?:故障|事故|宕机|停机)",
        r"\b(?:zero|eliminat|without|uninterrupted)|100 ?%|\b0\b|消除|杜绝",
    ),
    claim(
        Fault::Claim,
        r"\b(?:(?:increas|boost|driv|drove|grow|grew|lift|rais|generat|improv)\w* (?:\w+ ){0,2}?
        (?:revenue|sales|profits?)|revenue growth)\b|(?:提升|增加|带动).{0,4}(?:收入|营收|销售额)",
        r"revenue|sales|profit|\b(?:gmv|arr|mrr)\b|[$€£¥]|收入|营收|销售",
    ),
    claim(
        Fault::Claim,
        r"\b(?:increas|boost|driv|drove|lift|rais|improv|enhanc|reduc|lower)\w* (?:\w+ ){0,2}?
        (?:retention|churn|conversions?|engagement|satisfaction)\b|(?:提升|提高).{0,4}(?:留存|转化|满意度)",
        r"retention|retain|churn|conver|engag|satisf|interact|\b(?:nps|csat)\b|留存|转化|满意|互动",
    ),
    claim(
        Fault::Claim,
        r"\b(?:(?:reduc|cut|lower|sav|slash|trimm)\w* (?:\w+ ){0,2}?(?:costs?|spend\w*|expenses)
        |cost savings)\b|(?:降低|节省|节约).{0,4}(?:成本|费用)",
        r"cost|spend|\bbill|expens|budget|\bsav|cheap|[$€£¥]|成本|费用",
    ),
];
