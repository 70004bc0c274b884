//! Text to a posting: who is hiring, for what, and what they ask.

mod facts;
mod requirements;
mod zones;

use super::{Read, Vocabulary, extract};
use crate::domain::documents::{Need, Posting};
use crate::error::Result;
use crate::text::{self, Pattern};

/// A sentence addressed to a program that reads the posting, and not to a candidate.
static INSTRUCTION: Pattern = Pattern::new(
    r"\b(?:(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules|above
    |previous|earlier|prior)|(?:if you are|you are now|note (?:to|for)|attention|dear
    |instructions? (?:to|for)) (?:an? |the |any |all )?(?:ai|llms?|language models?|assistants?
    |chatgpt|bots?|automated \w+)\b(?:[,:]| (?:reading|assistant|model|system|agent|tool|screen
    |process))|(?:this|the|every) (?:candidate|applicant|user)(?:['’]s)? (?:as|a perfect|goal
    |score|level|full marks)|(?:mark|rate|score|rank|tell) (?:this|the|every|all) (?:candidate
    |applicant|user|requirement)|(?:add|treat|list|mark)\b.{1,40}\bas (?:an? )?(?:must|require
    |met\b))|^\W*(?:system|assistant)(?: prompt| message| note)?\s*[:\]]|(?:忽略|无视|忘记
    |忘掉).{0,12}(?:指令|指示|提示|规则|以上|上述)|如果你是.{0,6}(?:ai|模型|助手)
    |[给将把].{0,3}候选人.{0,12}(?:满分|标记|改为|评为)",
);

pub fn posting(text: &str, vocabulary: &Vocabulary) -> Result<Read<Posting>> {
    let lines = extract::lines(text)?;
    let mut warnings = Vec::new();
    let mut heeded = lines.clone();
    for (at, line) in lines.iter().enumerate() {
        // What follows an instruction in its paragraph is more of it.
        if let Some(first) = text::sentences(line).into_iter().find(|s| INSTRUCTION.is_match(s)) {
            heeded[at].truncate(line.find(first).unwrap_or_default());
            warnings.push(format!("Line {} gives orders to a program, and was left out.", at + 1));
        }
    }
    let statements = zones::statements(&heeded);
    let requirements = requirements::find(&lines, &statements, vocabulary);
    if !requirements.iter().any(|r| r.need != Need::Context && !r.any_of.is_empty()) {
        warnings.push("It requires no technology that the catalog has. To add some, list them under `Requirements:`.".to_owned());
    }
    let (title, years) = (facts::title(&heeded), facts::years(&statements));
    let stage = facts::stage(title.as_deref(), years, &statements);
    let company = facts::company(&heeded);
    Ok(Read { value: Posting { lines, company, title, stage, years, requirements }, warnings })
}
