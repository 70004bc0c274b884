//! The marks that a document's line can have: `#` for a heading and `- ` for a bullet.

use crate::text::Pattern;

static FACT: Pattern = Pattern::new(
    r"^(?:(?:\w+ )?(?:stack|technolog\w+|tools|environment|skills|keywords)(?: used)?|tech(?:nical)?
    |(?:relevant )?course\w*|gpa|links?|demo|\p{Han}{0,2}(?:技术栈?|环境)|主修课程)\s*(?:[:：]|$)",
);

pub fn is_bullet(line: &str) -> bool {
    line.trim_start().starts_with("- ")
}

/// From 1 to 6, for a heading. "#1 in sales" is none.
pub fn heading_level(line: &str) -> Option<usize> {
    let rest = line.trim_start_matches('#');
    (rest.starts_with(' ') && rest.len() < line.len()).then_some(line.len() - rest.len())
}

/// A line without its heading or bullet mark.
pub fn unmarked(line: &str) -> &str {
    let line = line.trim_start();
    let heading = line.trim_start_matches('#').strip_prefix(' ');
    heading.or_else(|| line.strip_prefix("- ")).unwrap_or(line)
}

/// Such as "Stack: Go, Redis" or "Link: …", which tells of no work.
pub fn lists_facts(line: &str) -> bool {
    FACT.is_match(unmarked(line))
}
