//! Keeps what the observers read from each source, so that nothing is read twice.

use rusqlite::{Connection, params};

use super::{Observer, Sql, Store, explain, log, to_json, unreadable};
use crate::domain::{Evidence, Fragment, SourceRef};
use crate::error::Result;

impl Store {
    /// The evidence of the whole log.
    pub fn evidence(&self) -> Result<Evidence> {
        let mut readings = self.run(|connection| stored(connection, self.observer))?;
        if readings.iter().any(Option::is_none) {
            readings = self.write(|connection| {
                renew_outdated(connection, self.observer)?;
                stored(connection, self.observer)
            })?;
        }
        // On a long history, parsing takes longer than the replay. rayon's threads may all be grading.
        let (first, second) = readings.split_at(readings.len() / 2);
        let parsed = std::thread::scope(|scope| {
            let second = scope.spawn(|| parse(second));
            let mut evidence = parse(first)?;
            evidence.extend(second.join().expect("parsing does not panic")?);
            Ok(evidence)
        });
        parsed.map_err(|error: serde_json::Error| explain(&self.path, &unreadable(2, error)))
    }
}

fn parse(readings: &[Option<String>]) -> serde_json::Result<Evidence> {
    let mut evidence = Evidence::default();
    for json in readings.iter().flatten() {
        evidence.extend(serde_json::from_str(json)?);
    }
    Ok(evidence)
}

/// As JSON. `None` for one that another version of the observer made.
fn stored(connection: &Connection, observer: Observer) -> Sql<Vec<Option<String>>> {
    let mut query =
        connection.prepare("SELECT iif(observer = ?1, evidence, NULL) FROM readings")?;
    query.query_map([observer.version], |row| row.get(0))?.collect()
}

fn renew_outdated(connection: &Connection, observer: Observer) -> Sql<()> {
    let mut query = connection.prepare("SELECT source FROM readings WHERE observer != ?1")?;
    let outdated =
        query.query_map([observer.version], |row| Ok(row.get_ref(0)?.as_str()?.into()))?;
    for source in outdated.collect::<Sql<Vec<SourceRef>>>()? {
        renew(connection, observer, &source, &log::current(connection, &source)?)?;
    }
    Ok(())
}

pub(super) fn renew(
    connection: &Connection,
    observer: Observer,
    source: &SourceRef,
    fragments: &[Fragment],
) -> Sql<()> {
    let evidence = (observer.read)(fragments);
    let mut upsert = connection.prepare_cached(
        "INSERT INTO readings VALUES (?1, ?2, ?3)
         ON CONFLICT DO UPDATE SET observer = ?2, evidence = ?3",
    )?;
    upsert.execute(params![source.as_str(), observer.version, to_json(&evidence)?]).map(drop)
}
