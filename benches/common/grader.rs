//! The real embedded grader.

use viva::error::Result;
use viva::grade::embedded::Files;
use viva::home::Hub;

/// Its files, downloaded if need be.
pub fn files() -> Result<Files> {
    let hub = Hub::locate()?;
    let files = Files::in_cache(&hub.cache);
    files.fetch(&hub.endpoint, |_, _| {})?;
    Ok(files)
}
