//! The answer being typed, kept so that a crash loses only a moment of it.

use rusqlite::{Connection, OptionalExtension, params};

use super::{Sql, Store};
use crate::domain::{Draft, SourceRef};
use crate::error::Result;

impl Store {
    pub fn draft(&self, source: &SourceRef) -> Result<Draft> {
        self.run(|connection| {
            let query = "SELECT text, seconds FROM drafts WHERE source = ?1";
            let draft = |row: &rusqlite::Row| Ok(Draft { text: row.get(0)?, seconds: row.get(1)? });
            Ok(connection
                .query_row(query, [source.as_str()], draft)
                .optional()?
                .unwrap_or_default())
        })
    }

    /// A draft for a source that was forgotten meanwhile is dropped.
    pub fn save_draft(&self, source: &SourceRef, draft: &Draft) -> Result<()> {
        self.run(|connection| {
            let upsert = "INSERT OR REPLACE INTO drafts SELECT source, ?2, ?3 FROM readings WHERE source = ?1";
            connection.execute(upsert, params![source.as_str(), draft.text, draft.seconds]).map(drop)
        })
    }
}

pub(super) fn discard(connection: &Connection, source: &SourceRef) -> Sql<()> {
    connection.execute("DELETE FROM drafts WHERE source = ?1", [source.as_str()]).map(drop)
}
