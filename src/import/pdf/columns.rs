//! Finds a page's two columns, and tells them from dates or labels set to one side.

use std::ops::Range;

use super::{Piece, Row, paragraphs, rows};
use crate::import::resume::section_kind;

/// The narrowest gutter, in points.
const GUTTER: f32 = 7.0;
const FEWEST_ROWS: usize = 6;
/// How many places across the page are tried for a gutter.
const TRIES: u16 = 200;

/// Blocks of rows to read one after another.
pub fn in_reading_order(all: Vec<Row>) -> Vec<Vec<Row>> {
    let Some((run, gutter)) = gutter(&all) else { return vec![all] };
    let [left, mut right] = sides(&all[run.clone()], gutter);
    // The writer's name may top the right column. It belongs to no section of the left one.
    let largest = all.iter().flatten().map(|piece| piece.size).fold(0.0, f32::max);
    let top = right.iter().position(is_heading).unwrap_or(0);
    let has_name = right[..top].iter().flatten().any(|piece| piece.size == largest);
    let name = right.drain(..if has_name { top } else { 0 }).collect();
    let mut blocks = in_reading_order(all[..run.start].to_vec());
    blocks.extend([name, left, right]);
    blocks.extend(in_reading_order(all[run.end..].to_vec()));
    blocks
}

/// The longest run of rows that an empty strip parts into columns, and where that strip is.
fn gutter(all: &[Row]) -> Option<(Range<usize>, f32)> {
    let start = all.iter().map(|row| row[0].left).reduce(f32::min)?;
    let width = all.iter().flatten().map(|piece| piece.right).reduce(f32::max)? - start;
    let mut runs = Vec::new();
    for step in TRIES / 8..TRIES * 7 / 8 {
        let x = start + width * f32::from(step) / f32::from(TRIES);
        let crosses = |row: &Row| row.iter().any(|p| p.left < x + GUTTER && p.right > x);
        let mut from = 0;
        for clear in all.split(crosses) {
            if clear.len() >= FEWEST_ROWS {
                runs.push((from..from + clear.len(), x, strip_width(clear, x)));
            }
            from += clear.len() + 1;
        }
    }
    runs.sort_by(|a, b| b.0.len().cmp(&a.0.len()).then(b.2.total_cmp(&a.2)));
    runs.dedup_by(|a, b| a.0 == b.0 && a.2 == b.2);
    let mut runs = runs.into_iter().map(|(run, x, _)| (run, x));
    runs.find(|(run, x)| are_columns(&all[run.clone()], *x))
}

fn strip_width(run: &[Row], x: f32) -> f32 {
    let (left, right): (Vec<&Piece>, Vec<_>) = run.iter().flatten().partition(|p| p.left <= x);
    let start = left.iter().map(|piece| piece.right).fold(f32::MIN, f32::max);
    right.iter().map(|piece| piece.left - start).fold(f32::MAX, f32::min)
}

/// Columns each have headings of their own, or lines that ignore the other side's baselines.
fn are_columns(run: &[Row], x: f32) -> bool {
    let sides = sides(run, x);
    let [left, right] = &sides;
    let (fewer, more) = if left.len() < right.len() { (left, right) } else { (right, left) };
    let is_alone = |row: &&Row| {
        let next = more.get(more.partition_point(|other| other[0].y < row[0].y - 1.5));
        next.is_none_or(|other| other[0].y > row[0].y + 1.5)
    };
    let alone = fewer.iter().filter(|row| !is_heading(row)).filter(is_alone).count();
    fewer.len() >= 3 && sides.iter().all(|side| side.iter().any(is_heading))
        || alone >= FEWEST_ROWS && alone * 3 > fewer.len() * 2
}

fn sides(run: &[Row], x: f32) -> [Vec<Row>; 2] {
    let (left, right) = run.iter().flatten().cloned().partition(|piece| piece.left <= x);
    [rows(left), rows(right)]
}

fn is_heading(row: &Row) -> bool {
    section_kind(&paragraphs::text(row)).is_some()
}
