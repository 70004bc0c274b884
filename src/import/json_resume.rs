//! JSON Resume (jsonresume.org) to text.

use serde_json::Value;

use super::limits::{MOST_CHARS, too_long};
use crate::error::{Context, Error, Kind, Result};
use crate::text::Pattern;

/// Also as copied from a chat or an editor, in a code fence or under comment lines.
static OPENING: Pattern = Pattern::new(r#"\A\s*(?:(?:```|//|#).*\n\s*)*(\{)\s*["}]"#);

/// The key of each list, its heading, and the fields that head one of its items.
const SECTIONS: [(&str, &str, &[&str]); 7] = [
    ("work", "Work", &["position", "name", "company"]),
    ("projects", "Projects", &["name", "entity"]),
    ("volunteer", "Volunteering", &["position", "organization"]),
    ("education", "Education", &["studyType", "area", "institution"]),
    ("certificates", "Certificates", &["name", "issuer"]),
    ("awards", "Awards", &["title", "awarder"]),
    ("publications", "Publications", &["name", "publisher"]),
];

/// The JSON, if that is what a text is.
pub fn within(text: &str) -> Option<&str> {
    Some(text[OPENING.captures(text)?.get(1)?.start()..].trim_end().trim_end_matches('`'))
}

pub fn text(json: &str) -> Result<String> {
    // Each value takes far more memory than its text.
    if json.matches([',', '[', '{']).count() > MOST_CHARS {
        return Err(too_long());
    }
    let resume: Value = serde_json::from_str(json).context(Kind::Input, "its JSON is damaged")?;
    if ["basics", "work", "projects", "skills"].iter().all(|key| resume.get(key).is_none()) {
        return Err(Error::input("it is JSON, but not in the JSON Resume format")
            .with_hint("It needs `basics`, `work`, `projects` or `skills`; see jsonresume.org."));
    }
    let basics = &resume["basics"];
    let mut lines = Vec::from_iter(labelled("# ", basics, &["name"], ""));
    lines.extend(labelled("", basics, &["label", "email", "phone", "url"], " | "));
    lines.extend(labelled("\n## Summary\n", basics, &["summary"], ""));
    for (key, heading, header) in SECTIONS {
        lines.extend(items(&resume, key).first().map(|_| format!("\n## {heading}")));
        for item in items(&resume, key) {
            lines.extend(labelled("\n### ", item, header, " | "));
            let until = strings(item, &["endDate"]).pop().unwrap_or_else(|| "Present".into());
            lines.extend(
                strings(item, &["startDate"]).pop().map(|from| format!("{from} - {until}")),
            );
            let bullets = strings(item, &["description", "summary", "highlights"]);
            lines.extend(bullets.iter().map(|bullet| format!("- {bullet}")));
            lines.extend(labelled("Keywords: ", item, &["keywords"], ", "));
            lines.extend(labelled("Courses: ", item, &["courses"], ", "));
        }
    }
    lines.extend(items(&resume, "skills").first().map(|_| "\n## Skills".to_owned()));
    for skill in items(&resume, "skills") {
        let name = strings(skill, &["name"]).concat();
        let level = strings(skill, &["level"]).pop().map(|level| format!(" ({level})"));
        let keywords = labelled(": ", skill, &["keywords"], ", ");
        lines.push(format!(
            "- {name}{}{}",
            level.unwrap_or_default(),
            keywords.unwrap_or_default()
        ));
    }
    Ok(lines.join("\n"))
}

fn items<'a>(resume: &'a Value, key: &str) -> &'a [Value] {
    resume[key].as_array().map_or(&[], Vec::as_slice)
}

fn labelled(label: &str, item: &Value, keys: &[&str], separator: &str) -> Option<String> {
    let values = strings(item, keys);
    (!values.is_empty()).then(|| format!("{label}{}", values.join(separator)))
}

/// The texts under these keys, each of which may hold one or a list.
fn strings(item: &Value, keys: &[&str]) -> Vec<String> {
    let values = keys.iter().flat_map(|key| match &item[key] {
        Value::Array(values) => values.as_slice(),
        value => std::slice::from_ref(value),
    });
    let texts = values.filter_map(Value::as_str).filter(|text| !text.trim().is_empty());
    texts.map(|text| text.replace('\n', " ")).collect()
}
