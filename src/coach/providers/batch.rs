//! Grades answers that belong to no interview, and stores nothing.

use std::time::Instant;

use crate::coach::model::can_read;
use crate::coach::{Coach, Model, ModelStatus};
use crate::domain::provider::Grader;
use crate::domain::{Grade, Rubric};
use crate::error::{Error, Result};
use crate::grade::{check_input, provider};
use crate::llm::{Cancel, Client};
use crate::view::providers::GradeView;

pub struct Batch(Engine);

enum Engine {
    /// Opened for the first answer that needs it.
    Embedded(Option<Box<Model>>),
    Provider {
        client: Box<Client>,
        calls_today: u32,
    },
}

impl Coach {
    /// With the configured grader, unless another is named.
    pub fn batch(&self, grader: Option<Grader>) -> Result<Batch> {
        Ok(Batch(match grader.unwrap_or(self.config.grader()) {
            Grader::Embedded => Engine::Embedded(None),
            Grader::Provider => Engine::Provider {
                client: Client::new(self.provider()?)?.into(),
                calls_today: self.usage()?.calls,
            },
        }))
    }
}

impl Batch {
    /// An answer that cannot be graded is a view too. An error means that no answer can be.
    pub fn grade(
        &mut self,
        rubric: &Rubric,
        answer: &str,
        progress: impl FnMut(ModelStatus),
    ) -> Result<GradeView> {
        if let Err(refusal) = check_input(rubric, answer) {
            return Ok(GradeView::new(Err(refusal)));
        }
        let mut started = Instant::now();
        let view = match &mut self.0 {
            Engine::Embedded(slot) => {
                let model = match slot {
                    Some(model) => model,
                    None => slot.insert(Model::open(progress)?.into()),
                };
                started = Instant::now();
                GradeView::new(grade_embedded(model, rubric, answer))
            }
            Engine::Provider { client, calls_today } => {
                let mut session = client.session(*calls_today, &Cancel::default());
                let outcome = provider::grade(&mut session, rubric, answer);
                let calls = session.calls();
                *calls_today += calls.len() as u32;
                GradeView {
                    quote_faults: outcome.faults,
                    calls: calls.len(),
                    tokens: calls.iter().map(|call| call.tokens).sum(),
                    ..GradeView::new(outcome.grade)
                }
            }
        };
        Ok(GradeView { seconds: started.elapsed().as_secs_f64(), ..view })
    }
}

/// An answer that the model cannot read is ungraded, not a zero.
pub(super) fn grade_embedded(model: &Model, rubric: &Rubric, answer: &str) -> Result<Grade> {
    if !can_read(answer) {
        return Err(Error::input("the embedded grader reads only English")
            .with_hint("A provider grades any language: see `viva config`."));
    }
    model.grade(rubric, answer)
}
