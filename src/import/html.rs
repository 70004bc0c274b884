//! HTML to text, without the page around the content.

use super::limits::{MOST_CHARS, too_long, unreadable};
use crate::error::{Context, Kind, Result};
use crate::text::Pattern;

/// The parser's time grows with the square of the depth.
const DEEPEST: i32 = 500;
const MOST_TAGS: usize = 100_000;
/// Wide enough that no paragraph is wrapped.
const WIDTH: usize = 100_000;

static PAGE: Pattern = Pattern::new(
    r"<!doctype html|<html[\s>]|<body[\s>]|\A\s*<(?:div|p|h\d|section|ul|table|main|article)[\s>]",
);
static MARKDOWN_HEADING: Pattern = Pattern::new(r"(?m)^#{1,3} \S");
static FURNITURE: Pattern = Pattern::new(
    r"(?s)<nav[\s>].*?</nav>|<footer[\s>].*?</footer>|<script[\s>].*?</script>
    |<style[\s>].*?</style>|<svg[\s>].*?</svg>|<button[\s>].*?</button>|<select[\s>].*?</select>
    |<img\s[^>]*>",
);
static MAIN: Pattern = Pattern::new(r"(?s)<main[\s>].*</main>");
static CHIPS: Pattern = Pattern::new(
    r"([^\s>]</(?:span|b|strong|i|em|a|time)>)\s*(<(?:span|time|small)\b[^>]*>[^\s,.;:)<])",
);
static TAG: Pattern = Pattern::new(r"</?[a-z][^<>]*>");
/// Tags that need no end, and so do not show how deep the page is.
static UNPAIRED: Pattern = Pattern::new(
    r"^</?(?:p|li|d[dt]|t[dhr]|option|[bh]r|wbr|img|input|meta|link|source|col|area)\b",
);

/// Markdown may open with a tag too, but it has headings of its own.
pub fn is_page(text: &str) -> bool {
    PAGE.find(text).is_some_and(|tag| {
        tag.as_str().to_lowercase().contains("html") || !MARKDOWN_HEADING.is_match(text)
    })
}

pub fn page(html: &str) -> Result<String> {
    let html = FURNITURE.replace_all(html, "");
    check_size(&html)?;
    // A resume's name and sidebar may lie outside `main`; a job site's own links do.
    let main = MAIN.find(&html).filter(|main| main.as_str().contains("<h1"));
    let content = main.filter(|_| !html.contains("<aside")).map_or(&*html, |main| main.as_str());
    // Style sheets set neighbouring spans apart, as skills or as a title and its date.
    // Twice, because matches cannot overlap and a skill may be a single letter.
    let apart = |html: &str| CHIPS.replace_all(html, "$1 | $2").into_owned();
    render(&apart(&apart(content)))
}

pub fn render(html: &str) -> Result<String> {
    check_size(html)?;
    let config = html2text::config::rich().raw_mode(true).allow_width_overflow();
    config.string_from_read(html.as_bytes(), WIDTH).context(Kind::Input, "cannot read its HTML")
}

/// Counting is far quicker than parsing.
fn check_size(html: &str) -> Result<()> {
    let after_tags = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |cut| cut.1));
    // An entity, or a character outside ASCII, takes several bytes.
    if html.matches('<').count() > MOST_TAGS
        || after_tags.map(|text| text.trim().len()).sum::<usize>() > 4 * MOST_CHARS
    {
        return Err(too_long());
    }
    let mut depth = 0;
    for tag in TAG.find_iter(html).map(|tag| tag.as_str()).filter(|tag| !UNPAIRED.is_match(tag)) {
        depth = if tag.starts_with("</") { (depth - 1).max(0) } else { depth + 1 };
        if depth > DEEPEST {
            return Err(unreadable(format!("its HTML is nested more than {DEEPEST} deep")));
        }
    }
    Ok(())
}
