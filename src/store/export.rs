//! Writes the log out. Its records are JSON already, so they are checked and copied.

use std::sync::mpsc::{self, SyncSender};

use rusqlite::Connection;
use serde::de::IgnoredAny;

use super::{Sql, Store, explain, to_json, unreadable};
use crate::error::Result;

/// How far reading may run ahead of checking and writing, which take about as long.
const LINES_AHEAD: usize = 64;

impl Store {
    /// Every version of every source, by ref, as the log stood at one moment. Each is one
    /// [`Edition`](crate::domain::Edition) as a line of JSON.
    pub fn export(&self, mut emit: impl FnMut(&str) -> Result<()> + Send) -> Result<()> {
        let (path, (sender, lines)) = (&self.path, mpsc::sync_channel(LINES_AHEAD));
        let write = move |line: String| match serde_json::from_str::<IgnoredAny>(&line) {
            Ok(_) => emit(&line),
            Err(error) => Err(explain(path, &unreadable(4, error))),
        };
        std::thread::scope(|scope| {
            let writer = scope.spawn(|| lines.into_iter().try_for_each(write));
            let read = self.run(|connection| send_lines(connection, sender));
            writer.join().expect("writing does not panic").and(read)
        })
    }
}

/// Stops once the writer has.
fn send_lines(connection: &Connection, writer: SyncSender<String>) -> Sql<()> {
    let mut query = connection
        .prepare("SELECT source, version, position, at, record FROM log ORDER BY 1, 2, 3")?;
    let send = |line: String| line.is_empty() || writer.send(line + "]}").is_ok();
    let (mut rows, mut line) = (query.query([])?, String::new());
    while let Some(row) = rows.next()? {
        if row.get::<_, u32>(2)? > 0 {
            line += ",";
        } else {
            let (source, version) = (to_json(&row.get_ref(0)?.as_str()?)?, row.get::<_, u32>(1)?);
            let next = format!(r#"{{"ref":{source},"version":{version},"entries":["#);
            if !send(std::mem::replace(&mut line, next)) {
                return Ok(());
            }
        }
        let (at, record) = (row.get_ref(3)?.as_str()?, row.get_ref(4)?.as_str()?);
        line.extend([r#"{"at":""#, at, r#"","record":"#, record, "}"]);
    }
    send(line);
    Ok(())
}
