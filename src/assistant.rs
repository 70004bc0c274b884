//! Answers questions from numbered conclusions, with checked citations.
//!
//! A [`Conversation`] remembers what it has sent. It is given the conclusions anew for each turn,
//! so whatever was corrected or erased since the last one is neither sent nor citable.

mod citations;

use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::json;

use crate::domain::provider::Task;
use crate::error::Result;
use crate::llm::{Prompt, Request, Session};

const PERSONAL: Prompt = Prompt {
    task: Task::Ask,
    name: "ask",
    version: 1,
    instructions: include_str!("assistant/personal.txt"),
};
const GENERAL: Prompt = Prompt {
    task: Task::Ask,
    name: "ask-general",
    version: 1,
    instructions: include_str!("assistant/general.txt"),
};

/// Small local models have little room, and the most relevant conclusions come first.
const MOST_CONCLUSIONS: usize = 30;
const MOST_EARLIER_TURNS: usize = 4;

/// One thing that viva concludes, in a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Conclusion {
    /// The id that opens its evidence.
    pub about: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Citation {
    pub number: usize,
    #[serde(flatten)]
    pub conclusion: Conclusion,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Answer {
    /// A citation that does not count has been replaced by a mark that says so.
    pub text: String,
    pub citations: Vec<Citation>,
}

#[derive(Clone, Debug, Default)]
pub struct Conversation {
    /// What was sent and still holds.
    sent: Vec<Citation>,
    /// A number is never given out twice.
    numbers_used: usize,
    personal: Vec<Turn>,
    general: Vec<Turn>,
}

#[derive(Clone, Debug, Serialize)]
struct Turn {
    question: String,
    answer: String,
}

/// What one turn may know of the user.
pub struct Context {
    /// Every conclusion that holds now.
    pub all: Vec<Conclusion>,
    /// Those that bear on the question and the goal, the most relevant first.
    pub relevant: Vec<Conclusion>,
}

impl Conversation {
    /// With no `context`, nothing about the user is sent, not even the turns that had one.
    /// `show` gets the text so far, with its citations already checked.
    pub fn ask(
        &mut self,
        session: &mut Session,
        question: &str,
        context: Option<Context>,
        mut show: impl FnMut(&str),
    ) -> Result<Answer> {
        let numbered = context.map(|context| self.number(context));
        let (prompt, turns, citable) = match numbered {
            Some(_) => (&PERSONAL, &mut self.personal, &self.sent[..]),
            None => (&GENERAL, &mut self.general, &[][..]),
        };
        let earlier = &turns[turns.len().saturating_sub(MOST_EARLIER_TURNS)..];
        let mut data = json!({"earlier_turns": earlier, "question": question});
        if let Some(numbered) = numbered {
            let lines = numbered.iter().map(|c| format!("[{}] {}", c.number, c.conclusion.text));
            data["conclusions"] = lines.collect();
        }
        let said = session.stream(&Request::new(prompt, data), |so_far| {
            show(&citations::check(citations::settled(so_far), citable).text);
            ControlFlow::Continue(())
        })?;
        let answer = citations::check(&said, citable);
        turns.push(Turn { question: question.to_owned(), answer: answer.text.clone() });
        Ok(answer)
    }

    /// A conclusion keeps its number for as long as it holds.
    pub fn number(&mut self, Context { all, relevant }: Context) -> Vec<Citation> {
        let before = self.sent.len();
        self.sent.retain(|sent| all.contains(&sent.conclusion));
        if self.sent.len() < before {
            // Any earlier answer may repeat what no longer holds.
            self.personal.clear();
        }
        let cite = |conclusion: Conclusion| {
            let known = self.sent.iter().find(|sent| sent.conclusion == conclusion).cloned();
            known.unwrap_or_else(|| {
                self.numbers_used += 1;
                let citation = Citation { number: self.numbers_used, conclusion };
                self.sent.push(citation.clone());
                citation
            })
        };
        relevant.into_iter().take(MOST_CONCLUSIONS).map(cite).collect()
    }
}
