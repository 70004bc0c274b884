//! Writes what interviews showed of one line or one experience.

use ratatui::text::Span;

use crate::text::count;
use crate::tui::prose::{Prose, fit};
use crate::tui::standing::finding_mark;
use crate::tui::theme::{ACCENT, FAINT, STRONG};
use crate::tui::turn::symbol;
use crate::view::documents::ExperienceView;
use crate::view::evidence::{FindingView, facet_name, role_name};
use crate::view::panes::OutlineLine;
use crate::view::resume::LineView;

/// `written` is the resume's own line, when the outline's is about work.
pub fn outline_line(prose: &mut Prose, line: &OutlineLine, written: Option<&LineView>) {
    prose.paragraph(&line.line, STRONG);
    prose.item(Span::styled("Expect ", ACCENT), [Span::raw(&line.follow_up)]);
    match written {
        Some(written) => shown(prose, written),
        None => prose.item(Span::styled("So far ", FAINT), [Span::raw(&line.standing)]),
    }
}

pub fn line(prose: &mut Prose, line: &LineView) {
    prose.paragraph(&line.text, STRONG);
    shown(prose, line);
}

fn shown(prose: &mut Prose, line: &LineView) {
    for (name, clear) in &line.follow_ups {
        let verdict = Span::styled(if *clear { ": clear" } else { ": not clear" }, FAINT);
        prose.item(symbol(if *clear { 2 } else { 0 }), [Span::raw(name), verdict]);
    }
    if line.is_untested() {
        prose.paragraph("No interview has asked about this yet. Enter starts one.", FAINT);
    }
    for skill in &line.skills {
        prose.item(
            "• ",
            [Span::raw(&skill.name), Span::styled(format!(": {}", skill.standing), FAINT)],
        );
    }
    findings(prose, &line.findings);
}

pub fn experience(prose: &mut Prose, experience: &ExperienceView) {
    prose.paragraph(&experience.title, STRONG);
    for facet in &experience.facets {
        let answers = (facet.answers > 0).then(|| format!(" · {}", count(facet.answers, "answer")));
        prose.item(
            fit(facet_name(facet.facet), 17),
            [Span::raw(facet.standing), Span::styled(answers.unwrap_or_default(), FAINT)],
        );
    }
    findings(prose, &experience.findings);
    prose.blank();
    let role = |role| role_name(role).to_owned();
    let roles = [
        ("role claimed", Some(experience.claimed_role.map_or("none".to_owned(), role))),
        ("role shown", experience.role.map(role)),
    ];
    for (name, value) in roles.into_iter().chain(experience.scales()) {
        let value = value.map_or(Span::styled("not enough evidence", FAINT), Span::raw);
        prose.item(Span::styled(fit(name, 17), FAINT), [value]);
    }
    for listing in &experience.entries {
        let reason = listing.reason.as_ref().map(|reason| format!(" (merged: {reason})"));
        let listed = format!("{}{}", listing.resume, reason.unwrap_or_default());
        prose.item(Span::styled(fit("listed in", 17), FAINT), [Span::raw(listed)]);
    }
}

fn findings(prose: &mut Prose, findings: &[FindingView]) {
    for view in findings.iter().filter(|view| view.finding.state.is_open()) {
        prose.item(finding_mark(view), [Span::raw(&view.summary)]);
        for ground in &view.finding.grounds {
            prose.item(
                "  ",
                [Span::styled(format!("“{}” ({})", ground.words, ground.source), FAINT)],
            );
        }
    }
}
