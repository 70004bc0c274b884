//! What each screen looks like, at 80×24 and 140×40.

use crate::harness::{ENTER, ESC, F1, F3, Home, POINT, RIGHT, TAB};

#[test]
fn the_first_run() {
    let home = Home::empty();
    let mut app = home.open(&[]);
    app.wait_for("self-check").snapshot("setup-role");
    app.press(ENTER).wait_for("stage?").snapshot("setup-stage");
    app.press(ENTER).wait_for("ask about?").snapshot("setup-technologies");
}

#[test]
fn an_interview_from_the_lobby_to_the_report() {
    let home = Home::with_ladder();
    let mut app = home.interview();
    app.wait_for("no grader").press("When the hot").wait_for("When the hot").snapshot("question");
    app.press(F1).wait_for("Help").snapshot("help").press(ESC).wait_for("Your answer");
    app.press(TAB).wait_for("Menu").snapshot("menu").press(TAB).wait_for("submit");
    app.submit(&RIGHT["When the hot".len()..]).wait_for("self-check.");
    app.press("yyy").wait_for("record a pass").snapshot("self-check");
    app.press(ENTER).wait_for("random.randint").snapshot("follow-up");
    app.press(F3).wait_for("practise").snapshot("panes").press(F3).wait_for("submit").quit();

    let mut app = home.open(&["interview", "--topic", POINT]);
    app.wait_for("unfinished interview").wait_for("no grader").snapshot("resume-offer");
    app.press(ENTER)
        .wait_for("submit")
        .press(TAB)
        .press("d")
        .wait_for("Missed L3")
        .snapshot("feedback");
    app.press(ENTER).wait_for("Report").snapshot("report");
    app.press(ENTER)
        .wait_for("Changed today")
        .press("2")
        .wait_for("Quick practice")
        .wait_for("Timed")
        .snapshot("lobby");
}

#[test]
fn code_is_highlighted_unless_colour_is_off() {
    let colours = |screen: &vt100::Screen| {
        let row = screen.contents().lines().position(|line| line.contains("randint")).unwrap_or(0);
        let cells = (2..60).filter_map(|column| screen.cell(row as u16, column));
        cells.filter(|cell| cell.fgcolor() != vt100::Color::Default && row > 0).count()
    };
    let mut home = Home::with_ladder();
    let arguments = ["interview", "--topic", POINT, "--level", "3"];
    home.open(&arguments).wait_until("coloured code", |screen| colours(screen) > 3).quit();

    home.set("NO_COLOR", "1");
    let mut app = home.open(&arguments);
    let screen = app.wait_for("randint").screen();
    let mut cells =
        (0..40).flat_map(|row| (0..140).filter_map(move |column| screen.cell(row, column)));
    assert!(cells.all(|cell| cell.fgcolor() == vt100::Color::Default));
}

/// A snapshot tries the same sizes. These are the screens that have none, or none this full.
#[test]
fn every_screen_draws_at_any_size() {
    let walk = [
        ("", "Changed today"),
        ("G\r", "Study plan for"),
        (ESC, "Changed today"),
        ("3", "was missed on"),
        ("\r", "after each answer"),
        ("l", "Model answer"),
        ("4", "Expect"),
        ("a", "What viva reads"),
        (ESC, "What interviews showed"),
        ("5", "Readiness"),
        ("D", "Keep it"),
        ("\ri", "An interview is planned"),
        (ESC, "Readiness"),
        ("d", "Debrief of"),
        ("\x1b[200~Q: Why?\x1b[201~\x04", "This turn"),
        ("6", "side by side"),
        ("s", "Compare attempts"),
        (ESC, "side by side"),
        ("\r", "What to do next"),
        ("\tc", "Point to the sentence"),
        ("7", "Provider"),
        ("j\r", "ollama"),
        ("W", "Ready to export"),
        ("x", "Export to"),
        (ESC, "next change"),
        ("A", "Your question"),
        ("Redis\x04", "Tab evidence"),
        ("\t", "Evidence for"),
        ("5/", "What was it about?"),
    ];
    let home = Home::empty();
    let mut app = home.open(&["demo"]);
    for (keys, shown) in walk {
        app.press(keys).wait_for(shown).draws_at_any_size();
    }
}
