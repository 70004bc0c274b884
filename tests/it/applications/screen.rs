//! The Jobs screen in a pseudo-terminal.

use super::*;
use crate::harness::{ENTER, ESC, Terminal};

const CTRL_D: &str = "\x04";

fn jobs(home: &Home) -> Terminal {
    let mut app = home.open(&[]);
    let text = app.wait_for(" Jobs ").text();
    let mut tabs =
        text.lines().next().unwrap().split([' ', '[', ']']).filter(|word| !word.is_empty());
    let digit = tabs.position(|tab| tab == "Jobs").unwrap();
    app.press(&digit.to_string()).wait_for("[Jobs]");
    app
}

#[test]
fn a_pasted_posting_is_corrected_dated_and_practised() {
    let home = home();
    add(&home, "resume", "cv", RESUME);
    answer(&home, 2, &["widgetry.spindles", "widgetry.flanges", "widgetry.gaskets"], 3);
    let mut app = jobs(&home);
    app.wait_for("Press a")
        .press("a")
        .wait_for("What viva reads")
        .paste(POSTING)
        .wait_for("Rust or Elixir L2");
    app.paste("- Proficient in Haskell\n").wait_for("Haskell L3").press(ESC).wait_for("not saved");
    app.press("\x15").wait_until("the undo", |screen| !screen.contents().contains("Haskell L3"));
    app.snapshot("job-form").press(CTRL_D).wait_for("Readiness");

    app.press("i")
        .wait_for("An interview is planned")
        .press("soon")
        .press(ENTER)
        .wait_for("is no date");
    app.press("\x7f\x7f\x7f\x7f+12").press(ENTER).wait_for("interview in 12 days");
    app.press("j").wait_for("it claims L1").snapshot("jobs");
    app.press("j")
        .wait_for("Expert in Redis")
        .press(ENTER)
        .wait_for("Your answer")
        .wait_for("Redis ›");
}

#[test]
fn a_posting_is_read_from_a_path_and_erased() {
    let home = home();
    home.write("acme job.md", POSTING);
    let mut app = jobs(&home);
    app.press("a")
        .wait_for("What viva reads")
        .paste(&format!("'{}'", home.path("acme job.md").display()));
    app.press(ENTER).wait_for("Rust or Elixir L2").press(CTRL_D).wait_for("Readiness");
    assert_eq!(home.json(&["match"])["ref"], "acme-job");
    app.press("e").wait_for("- No Kafka").press(ESC).wait_for("Readiness");
    app.press("D").wait_for("Forget Acme").press("j\r").wait_for("Press a");
}

#[test]
fn a_debrief_is_typed_and_confirmed() {
    let home = home();
    add(&home, "job", "acme", POSTING);
    let mut app = jobs(&home);
    app.wait_for("Readiness").press("d").wait_for("Debrief of");
    app.submit("Q: How do Widgetry spindles turn?\nA: By hand.\nQ: What seals the joint?")
        .wait_for("Confirm each");
    app.press(CTRL_D).wait_for("2 questions without a point or a result");
    app.press("p/")
        .wait_for("What was it about?")
        .paste("gadgetry gask")
        .press(ENTER)
        .wait_for("This turn");
    app.press("+f")
        .wait_for("L3 failed")
        .snapshot("debrief")
        .press(CTRL_D)
        .wait_for("Saved as acme-2026-03-10");
    assert_eq!(home.point("gadgetry.gaskets")["answers"], 1);
    assert_eq!(home.point("widgetry.spindles")["answers"], 1);
}
