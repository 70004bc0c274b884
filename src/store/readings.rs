//! Keeps what the observers read from each source, so that nothing is read twice.

use rusqlite::{Connection, params};

use super::{Observer, Sql, Store, json_at, log, to_json};
use crate::domain::{Evidence, Fragment, SourceRef};
use crate::error::Result;

impl Store {
    /// The evidence of the whole log.
    pub fn evidence(&self) -> Result<Evidence> {
        let (mut evidence, mut outdated) = (Evidence::default(), Vec::new());
        self.run(|connection| {
            let mut query =
                connection.prepare("SELECT source, observer, evidence FROM readings")?;
            let mut rows = query.query([])?;
            while let Some(row) = rows.next()? {
                if row.get::<_, u32>(1)? == self.observer.version {
                    evidence.extend(json_at(row, 2)?);
                } else {
                    outdated.push(SourceRef::from(row.get_ref(0)?.as_str()?));
                }
            }
            Ok(())
        })?;
        if !outdated.is_empty() {
            self.write(|connection| {
                outdated.iter().try_for_each(|source| {
                    let fragments = log::current(connection, source)?;
                    evidence.extend(renew(connection, self.observer, source, &fragments)?);
                    Ok(())
                })
            })?;
        }
        Ok(evidence)
    }
}

pub(super) fn renew(
    connection: &Connection,
    observer: Observer,
    source: &SourceRef,
    fragments: &[Fragment],
) -> Sql<Evidence> {
    let evidence = (observer.read)(fragments);
    let mut upsert = connection.prepare_cached(
        "INSERT INTO readings VALUES (?1, ?2, ?3)
         ON CONFLICT DO UPDATE SET observer = ?2, evidence = ?3",
    )?;
    upsert.execute(params![source.as_str(), observer.version, to_json(&evidence)?])?;
    Ok(evidence)
}
