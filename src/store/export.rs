//! Writes the log out. Its records are JSON already, so they are checked and copied.

use serde::de::IgnoredAny;

use super::{Store, to_json, unreadable};
use crate::error::Result;

impl Store {
    /// Every version of every source, by ref, as the log stood at one moment. Each is one
    /// [`Edition`](crate::domain::Edition) as a line of JSON.
    pub fn export(&self, mut emit: impl FnMut(&str) -> Result<()>) -> Result<()> {
        self.run(|connection| {
            let mut query = connection.prepare(
                "SELECT source, version, position, at, record FROM log ORDER BY 1, 2, 3",
            )?;
            let (mut rows, mut line) = (query.query([])?, String::new());
            loop {
                let row = rows.next()?;
                let continues = row.map(|row| row.get::<_, u32>(2)).transpose()? > Some(0);
                if !continues && !line.is_empty() {
                    line += "]}";
                    if let Err(error) = emit(&line) {
                        return Ok(Err(error));
                    }
                }
                let Some(row) = row else { return Ok(Ok(())) };
                if continues {
                    line += ",";
                } else {
                    let source = to_json(&row.get_ref(0)?.as_str()?)?;
                    let version: u32 = row.get(1)?;
                    line.clear();
                    line += &format!(r#"{{"ref":{source},"version":{version},"entries":["#);
                }
                let (at, record) = (row.get_ref(3)?.as_str()?, row.get_ref(4)?.as_str()?);
                serde_json::from_str::<IgnoredAny>(record).map_err(|error| unreadable(4, error))?;
                line.extend([r#"{"at":""#, at, r#"","record":"#, record, "}"]);
            }
        })?
    }
}
