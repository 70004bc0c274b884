//! DOCX to text.

use std::io::Cursor;

use office_oxide::core::Error as PackageError;
use office_oxide::core::opc::OpcReader;
use office_oxide::{Document, DocumentFormat, limits};

use super::extract::Parsed;
use super::html;
use super::limits::{MOST_UNPACKED_BYTES, too_large_unpacked, too_long, unreadable};
use crate::error::{Error, Result};

/// Fifty pages with a change of font every few words have less. Parsing takes many times its size.
const MOST_XML_BYTES: usize = 8_000_000;

pub fn parse(bytes: Vec<u8>) -> Result<Parsed> {
    check_size(&bytes)?;
    let document =
        Document::from_reader(Cursor::new(bytes), DocumentFormat::Docx).map_err(damaged)?;
    let loss = document.damage().into_iter().find(|damage| damage.is_loss());
    let warning = loss.map(|loss| format!("Part of it could not be read: {loss}."));
    // A tab sets a date apart from its title, and HTML would make it a space.
    let text = html::render(&document.to_html().replace('\t', " | "))?;
    Ok(Parsed::Text(text, Vec::from_iter(warning)))
}

/// Unpacking is far quicker than parsing, so it is done first.
fn check_size(bytes: &[u8]) -> Result<()> {
    limits::set_max_package_bytes(MOST_UNPACKED_BYTES);
    limits::set_max_part_bytes(MOST_UNPACKED_BYTES);
    limits::set_max_inflate_ratio(u64::MAX);
    let mut package = OpcReader::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut xml_bytes = 0;
    for name in package.part_names() {
        match package.read_part(&name) {
            Err(PackageError::DecompressionLimit { .. } | PackageError::PackageLimit(_)) => {
                return Err(too_large_unpacked());
            }
            Ok(part) if name.extension() == Some("xml") => xml_bytes += part.len(),
            _ => {}
        }
    }
    if xml_bytes > MOST_XML_BYTES { Err(too_long()) } else { Ok(()) }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    unreadable(format!("cannot read it as DOCX: {cause}"))
}
