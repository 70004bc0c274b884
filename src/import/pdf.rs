//! PDF to text in reading order.

mod columns;
mod paragraphs;
mod size;

use pdf_oxide::PdfDocument;
use pdf_oxide::layout::TextSpan;

use super::extract::Parsed;
use super::limits::{MOST_CHARS, MOST_PAGES, too_long, unreadable};
use crate::error::{Error, Result};
use crate::text::Pattern;

/// Far above any page's height, so that the pages stack into one tall page.
const PAGE_PITCH: f32 = 5_000.0;
/// Smaller pictures are logos and portraits.
const SCAN_PIXELS: u32 = 500;

static ICON_FONT: Pattern = Pattern::new(r"awesome|icon|dingbat|wingding|marvosym");
static PAGE_NUMBER: Pattern =
    Pattern::new(r"^(?:page |第 ?|- )?\d{1,2}(?: ?(?:/|of) ?\d{1,2})?(?: ?页| -)?$");

/// A run of text in one font. `y` is its baseline and grows downward.
#[derive(Clone, Debug)]
struct Piece {
    text: String,
    left: f32,
    right: f32,
    y: f32,
    size: f32,
    font: String,
}

/// The pieces on one baseline, from left to right. Never empty.
type Row = Vec<Piece>;

pub fn parse(bytes: Vec<u8>) -> Result<Parsed> {
    let damaged = |error: pdf_oxide::Error| unreadable(format!("the PDF is damaged: {error}"));
    let document = PdfDocument::from_bytes(bytes).map_err(damaged)?;
    if !document.is_authenticated() {
        return Err(Error::input("the PDF is encrypted")
            .with_hint("Save a copy without the password, or paste its text."));
    }
    let pages = document.page_count().map_err(damaged)?;
    if pages > MOST_PAGES {
        return Err(Error::input(format!("it has {pages} pages, and the limit is {MOST_PAGES}")));
    }
    // Pictures are unpacked only if there is no text.
    size::check_streams(&document, |subtype| subtype != Some("Image"))?;
    size::check_pages(&document, pages)?;
    let (mut all, mut warnings, mut chars) = (Vec::new(), Vec::new(), 0);
    for page in 0..pages {
        let spans = document.extract_spans(page).map_err(damaged)?;
        chars += spans.iter().map(|span| span.text.chars().count()).sum::<usize>();
        if chars > MOST_CHARS {
            return Err(too_long());
        }
        let mut rows = rows(spans.into_iter().filter_map(|span| piece(span, page)).collect());
        rows.pop_if(|last| PAGE_NUMBER.is_match(&paragraphs::text(last)));
        if rows.is_empty() {
            warnings.push(format!("Page {} has no text, so nothing was read from it.", page + 1));
        }
        all.extend(rows);
    }
    if !all.is_empty() {
        return Ok(Parsed::Text(paragraphs::write(&columns::in_reading_order(all)), warnings));
    }
    size::check_streams(&document, |subtype| subtype == Some("Image"))?;
    let mut scans = Vec::new();
    for page in 0..pages {
        for image in document.extract_images(page).map_err(damaged)? {
            if image.width() >= SCAN_PIXELS {
                scans.push(image.to_png_bytes().map_err(damaged)?);
            }
        }
    }
    if scans.is_empty() {
        Err(unreadable("the PDF has no text"))
    } else {
        Ok(Parsed::Pictures(scans))
    }
}

fn piece(span: TextSpan, page: usize) -> Option<Piece> {
    // An icon's glyph comes out as some letter. At the start of a line it serves as a bullet.
    let text = if ICON_FONT.is_match(&span.font_name) { "•".to_owned() } else { span.text };
    let (left, right) = (span.bbox.x, span.bbox.x + span.bbox.width);
    let y = (page + 1) as f32 * PAGE_PITCH - span.bbox.y;
    let is_placed = [left, right, y, span.font_size].iter().all(|number| number.is_finite());
    let piece = Piece { text, left, right, y, size: span.font_size, font: span.font_name };
    (is_placed && !piece.text.trim().is_empty()).then_some(piece)
}

fn rows(mut pieces: Vec<Piece>) -> Vec<Row> {
    pieces.sort_by(|a, b| a.y.total_cmp(&b.y));
    let mut rows: Vec<Row> = Vec::new();
    for piece in pieces {
        match rows.last_mut() {
            Some(row) if piece.y - row[0].y < 0.4 * piece.size.max(row[0].size) => row.push(piece),
            _ => rows.push(vec![piece]),
        }
    }
    for row in &mut rows {
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
    }
    rows
}
