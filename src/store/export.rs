//! Writes the log out. Its records are JSON already, so they are checked and copied.

use serde::de::IgnoredAny;

use super::{Sql, Store, to_json, unreadable};
use crate::error::Result;

impl Store {
    /// Every version of every source, by ref, as the log stood at one moment. Each is one
    /// [`Edition`](crate::domain::Edition) as a line of JSON.
    pub fn export(&self, mut emit: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let mut finish = |line: &mut String| -> Sql<Result<()>> {
            if line.is_empty() {
                return Ok(Ok(()));
            }
            *line += "]}";
            serde_json::from_str::<IgnoredAny>(line).map_err(|error| unreadable(4, error))?;
            Ok(emit(line).map(|()| line.clear()))
        };
        self.run(|connection| {
            let mut query = connection.prepare(
                "SELECT source, version, position, at, record FROM log ORDER BY 1, 2, 3",
            )?;
            let (mut rows, mut line) = (query.query([])?, String::new());
            while let Some(row) = rows.next()? {
                if row.get::<_, u32>(2)? > 0 {
                    line += ",";
                } else if let Err(error) = finish(&mut line)? {
                    return Ok(Err(error));
                } else {
                    let source = to_json(&row.get_ref(0)?.as_str()?)?;
                    let version: u32 = row.get(1)?;
                    line += &format!(r#"{{"ref":{source},"version":{version},"entries":["#);
                }
                let (at, record) = (row.get_ref(3)?.as_str()?, row.get_ref(4)?.as_str()?);
                line.extend([r#"{"at":""#, at, r#"","record":"#, record, "}"]);
            }
            finish(&mut line)
        })?
    }
}
