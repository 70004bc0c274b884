//! Has the provider draft a ladder, and saves it among the user's own rubrics.

use std::path::PathBuf;

use super::Cancel;
use crate::coach::{Coach, Session};
use crate::content::{Content, Ladder, Point};
use crate::domain::PointId;
use crate::error::{Context, Error, Kind, Result};
use crate::home;
use crate::llm;
use crate::view::evidence::title;
use crate::view::providers::DraftView;

const HEADER: &str = "# Drafted by a model. Its form was checked, and its facts were not.\n";

impl Coach {
    /// Never replaces a ladder or a file. The new one can be asked at once.
    pub fn draft_ladder(&mut self, point: &str) -> Result<DraftView> {
        let (technology, point) = self.to_draft(point)?;
        let ladder =
            self.with_provider(None, |session| llm::ladder::draft(session, &technology, &point))?;
        self.keep_draft(ladder)
    }

    /// The point, after the name of its technology.
    fn to_draft(&self, typed: &str) -> Result<(String, Point)> {
        let point = self.content.catalog.find_point(typed)?;
        self.free_ladder_file(&point.id)?;
        Ok((title(&point.id.technology().into(), &self.content.catalog), point.clone()))
    }

    fn keep_draft(&mut self, ladder: Ladder) -> Result<DraftView> {
        let file = self.free_ladder_file(&ladder.point)?;
        let text = toml::to_string(&ladder).context(Kind::System, "cannot write the ladder")?;
        home::write_private(&file, format!("{HEADER}{text}"))?;
        self.content = Content::load(&self.home.config)?;
        let questions = ladder.rungs.iter().map(|rung| (rung.level, rung.ask[0].clone())).collect();
        Ok(DraftView { point: ladder.point, file, generated_by: ladder.generated_by, questions })
    }

    fn free_ladder_file(&self, point: &PointId) -> Result<PathBuf> {
        let file = self.home.ladder_file(point);
        if self.content.ladders.has(point) {
            return Err(Error::input(format!("`{point}` already has a ladder")));
        } else if file.exists() {
            return Err(Error::input("this file is in the way").at(file.display()));
        }
        Ok(file)
    }
}

impl Session {
    /// Like [`Coach::draft_ladder`], while the session goes on with other work.
    pub fn draft_ladder(
        &mut self,
        point: &str,
        done: impl FnOnce(DraftView) + Send + 'static,
    ) -> Result<()> {
        let (technology, point) = self.coach.to_draft(point)?;
        self.call_provider(
            None,
            Cancel::default(),
            move |session| llm::ladder::draft(session, &technology, &point),
            |session, ladder| session.coach.keep_draft(ladder?).map(done),
        );
        Ok(())
    }
}
