//! A document apart from its format, so that each export is laid out once.

use serde::Serialize;

use super::Gate;
use super::evidence::{BAND_WIDTH, PointView};

/// Every string in it is plain text, never markup.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    Heading(String),
    Subheading(String),
    Paragraph(String),
    /// Of less weight than a paragraph, such as dates or a caveat.
    Aside(String),
    /// Somebody's own words, with their line breaks.
    Quoted(String),
    Code(String),
    List(Vec<String>),
    /// The first row is the heading.
    Table(Vec<Vec<String>>),
    Bands(Vec<Band>),
}

/// An estimate on the scale from 0 to 5.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Band {
    pub label: String,
    pub range: (f64, f64),
    pub mean: f64,
    /// Where on the scale the bar begins.
    pub bar: f64,
    /// Without a direct answer the band is drawn faint.
    pub tested: bool,
    pub gate: Gate,
    /// The same band in characters, for formats that cannot draw.
    pub drawn: String,
    pub caption: String,
}

impl Document {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    /// A list under its heading, or nothing if it is empty.
    pub fn push_list(&mut self, heading: &str, items: impl IntoIterator<Item = String>) {
        let items: Vec<_> = items.into_iter().collect();
        if !items.is_empty() {
            self.blocks.extend([Block::Heading(heading.to_owned()), Block::List(items)]);
        }
    }

    pub fn push_bands<'a>(&mut self, points: impl IntoIterator<Item = &'a PointView>) {
        let bands: Vec<_> = points.into_iter().map(Band::from).collect();
        self.blocks.extend((!bands.is_empty()).then_some(Block::Bands(bands)));
    }

    /// Text that may hold fenced code. `prose` makes the block for each part outside the fences.
    pub fn push_fenced(&mut self, text: &str, prose: fn(String) -> Block) {
        for (position, part) in
            text.split("```").enumerate().filter(|(_, part)| !part.trim().is_empty())
        {
            self.push(match part.split_once('\n') {
                Some((_language, code)) if position % 2 == 1 => {
                    Block::Code(code.trim_end().to_owned())
                }
                _ => prose(part.trim().to_owned()),
            });
        }
    }
}

impl Band {
    /// As a row of text.
    pub fn cells(&self) -> Vec<String> {
        vec![self.label.clone(), self.drawn.clone(), self.caption.clone()]
    }
}

impl From<&PointView> for Band {
    fn from(point: &PointView) -> Self {
        let level = point.level.map(|level| format!("L{level}, ")).unwrap_or_default();
        Self {
            label: point.name.clone(),
            range: point.band,
            mean: point.mean,
            bar: point.bar.threshold(),
            tested: point.answers > 0,
            gate: point.gate,
            drawn: point.drawn(BAND_WIDTH),
            caption: format!("{level}{}", point.gate.name()),
        }
    }
}
