//! The views of the documents as plain text.

use crate::cli::evidence::findings;
use crate::cli::output::table;
use crate::text::Role;
use crate::view::documents::{
    DebriefView, DocumentView, ExperienceView, ExperiencesView, JobsView, readiness,
};
use crate::view::evidence::{facet_name, role_name};

pub fn document(view: &DocumentView) -> String {
    let source = view.source().map(ToString::to_string).unwrap_or_default();
    let next = match view {
        DocumentView::Resume(_) => "`viva outline` shows what an interviewer would probe.".into(),
        DocumentView::Posting(_) => format!("`viva match {source}` sets it beside your evidence."),
    };
    let rows = table(view.rows().into_iter().map(|(label, text)| [label.to_owned(), text]));
    format!("{rows}\nSaved as `{source}`. {next}")
}

pub fn debrief(view: &DebriefView) -> String {
    table(view.turns.iter().map(|turn| {
        let id = turn.subject.as_ref().map_or("", |subject| subject.id());
        let left_out = if view.counts(turn) { "" } else { ", left out" };
        let question = format!("{}{}", if turn.follow_up { "  " } else { "" }, turn.question);
        [id.to_owned(), turn.outcome() + left_out, question]
    }))
}

pub fn jobs(view: &JobsView) -> String {
    let rows = view.jobs.iter().map(|job| {
        [job.source.to_string(), job.heading(), job.status.clone(), readiness(&job.readiness)]
    });
    let jobs = if view.jobs.is_empty() {
        "No job yet. `viva add job FILE` adds one.\n".into()
    } else {
        table(rows)
    };
    format!("{jobs}\nFor your chosen technologies at {}: {}", view.bar, readiness(&view.profile))
}

pub fn experiences(view: &ExperiencesView) -> String {
    if view.experiences.is_empty() {
        return "No experience yet. `viva add resume FILE` reads them from a resume.".to_owned();
    }
    view.experiences.iter().map(experience).collect::<Vec<_>>().join("\n")
}

pub fn experience(view: &ExperienceView) -> String {
    let row = |label: &str, text: String| [format!("  {label}"), text];
    let mut rows: Vec<_> = (view.entries.iter())
        .map(|entry| {
            let reason = entry.reason.as_ref().map(|reason| format!(" ({reason})"));
            row(
                "listed",
                format!("{}: {}{}", entry.resume, entry.title, reason.unwrap_or_default()),
            )
        })
        .collect();
    let role = |role: Option<Role>, without| role.map_or(without, role_name);
    let roles = [role(view.claimed_role, "none"), role(view.role, "not enough evidence")];
    rows.push(row("role", format!("claimed: {}; in interviews: {}", roles[0], roles[1])));
    rows.extend(view.scales().into_iter().filter_map(|(name, level)| Some(row(name, level?))));
    let asked = view.facets.iter().filter(|facet| facet.answers > 0);
    rows.extend(asked.map(|facet| row(facet_name(facet.facet), facet.standing.to_owned())));
    format!("{}\n{}{}", view.id, table(rows), findings(&view.findings))
}
