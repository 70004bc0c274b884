//! Lays out a resume: a name, contact details, sections, and entries with their dates.

use super::{Block, Document};
use crate::domain::documents::{Entry, Resume, heading_level, is_bullet, unmarked};
use crate::text;

/// Shorter lines under the name are details, and share one line.
const LONGEST_DETAIL: usize = 70;

pub fn document(resume: &Resume) -> Document {
    let body = resume.sections.first().map_or(resume.lines.len(), |section| section.lines.start);
    let mut top = resume.lines[..body].iter().filter(|line| !line.is_empty()).peekable();
    let mut document = Document::new(top.next().map_or("Resume", |name| unmarked(name)));
    let details = std::iter::from_fn(|| top.next_if(|line| line.len() <= LONGEST_DETAIL));
    let details: Vec<_> = details.map(|line| unmarked(line)).collect();
    if !details.is_empty() {
        document.push(Block::Aside(details.join(" | ")));
    }
    top.for_each(|line| push_line(&mut document, line));

    for section in &resume.sections {
        document.push(Block::Heading(unmarked(&resume.lines[section.lines.start]).to_owned()));
        let mut at = section.lines.start + 1;
        while at < section.lines.end {
            let entry = resume.entries.iter().find(|entry| entry.lines.start == at);
            match entry.filter(|entry| entry.bullets.first() != Some(&at)) {
                Some(entry) => at = push_header(&mut document, resume, entry),
                None if heading_level(&resume.lines[at]).is_some()
                    && resume.entry_at(at).is_none() =>
                {
                    document.push(Block::Subheading(unmarked(&resume.lines[at]).to_owned()));
                    at += 1;
                }
                None => {
                    push_line(&mut document, &resume.lines[at]);
                    at += 1;
                }
            }
        }
    }
    document
}

/// Returns the position of the first line after it.
fn push_header(document: &mut Document, resume: &Resume, entry: &Entry) -> usize {
    let end = entry.header().end;
    let lines = resume.lines[entry.header()].iter().filter(|line| !line.is_empty());
    let mut lines: Vec<_> = lines.map(|line| unmarked(line).to_owned()).collect();
    if let Some(dates) = lines.iter().position(|line| is_dates(line)).filter(|_| lines.len() > 1) {
        let dates = lines.remove(dates);
        lines[0] += &format!(" | {dates}");
    }
    for (position, line) in lines.into_iter().enumerate() {
        document.push(if position == 0 { Block::Subheading(line) } else { Block::Aside(line) });
    }
    end
}

fn push_line(document: &mut Document, line: &str) {
    let text = unmarked(line).to_owned();
    match (is_bullet(line), document.blocks.last_mut()) {
        _ if text.is_empty() => {}
        (true, Some(Block::List(items))) => items.push(text),
        (true, _) => document.push(Block::List(vec![text])),
        (false, _) => document.push(Block::Paragraph(text)),
    }
}

/// Whether it is a date or a range of dates, and nothing else.
pub(super) fn is_dates(text: &str) -> bool {
    text::period(text).is_some_and(|(_, span)| span.len() == text.len())
}
