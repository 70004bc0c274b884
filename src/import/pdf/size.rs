//! Refuses a PDF that is too large before its text is laid out, which takes far longer.

use pdf_oxide::PdfDocument;
use pdf_oxide::decoders::{FlateDecoder, StreamDecoder};
use pdf_oxide::object::{Object, ObjectRef};
use regex::bytes::Regex;

use crate::error::Result;
use crate::import::limits::{MOST_CHARS, MOST_UNPACKED_BYTES, too_large_unpacked, too_long};

/// A string that is shown: literal or hexadecimal, alone or in an array.
const SHOWN: &str = r"(?-u)(?:\([^()]*\)|<[[:xdigit:]]+>) ?(?:Tj|[-\d\]])";

/// Unpacks the streams of some subtypes, and stops at the limit. The library's own is far higher.
pub fn check_streams(document: &PdfDocument, counts: fn(Option<&str>) -> bool) -> Result<()> {
    let mut left = MOST_UNPACKED_BYTES;
    for id in document.all_object_ids() {
        let object = document.load_object(ObjectRef::new(id, 0));
        let Ok(Object::Stream { dict, data }) = object else { continue };
        let name = |key| {
            let value: &Object = dict.get(key)?;
            value.as_array().map_or(Some(value), |list| list.first())?.as_name()
        };
        if name("Filter") == Some("FlateDecode") && counts(name("Subtype")) {
            match FlateDecoder::with_limit(left).decode(&data) {
                Ok(unpacked) => left = left.saturating_sub(unpacked.len() as u64),
                Err(error) if error.to_string().contains("limit") => {
                    return Err(too_large_unpacked());
                }
                // Whether the damage matters shows when a page is read.
                Err(_) => {}
            }
        }
    }
    Ok(())
}

/// Pages may share one stream, so each is counted too.
pub fn check_pages(document: &PdfDocument, pages: usize) -> Result<()> {
    let strings = Regex::new(SHOWN).expect("the pattern is a constant");
    let (mut unpacked, mut shown) = (0, 0);
    for content in (0..pages).filter_map(|page| document.get_page_content_data(page).ok()) {
        unpacked += content.len() as u64;
        if unpacked > MOST_UNPACKED_BYTES {
            return Err(too_large_unpacked());
        }
        // A character takes up to four bytes, and the marks around a string five.
        shown +=
            strings.find_iter(&content).map(|text| text.len().saturating_sub(5) / 4).sum::<usize>();
        if shown > MOST_CHARS {
            return Err(too_long());
        }
    }
    Ok(())
}
