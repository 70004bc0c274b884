//! Typed notes of an interview, which count only as far as the user confirms them.

use super::*;

const NOTES: &str = "Company: Acme
Q: How do Widgetry spindles turn? (passed)
Follow-up: And under load? (failed)
Q: Where do you see yourself in five years?
";

#[test]
fn with_no_terminal_a_guess_needs_yes() {
    let home = home();
    let error = home.pipe(&["add", "interview", "-"], NOTES).failure();
    assert!(error.contains("widgetry.spindles") && error.contains("--yes"), "{error}");
    home.pipe(&["add", "interview", "-", "--preview"], NOTES).success();
    assert_eq!(home.run(&["export"]).success(), "");

    home.pipe(&["add", "interview", "-", "--yes"], NOTES).success();
    home.pipe(&["add", "interview", "-", "--yes"], NOTES).success();
    let evidence = &home.json(&["why", "widgetry.spindles"])["evidence"];
    assert_eq!(evidence.as_array().unwrap().len(), 1);
    let layers =
        evidence[0]["layers"].as_array().unwrap().iter().map(|l| json!([l["level"], l["passed"]]));
    assert_eq!(json!(layers.collect::<Vec<_>>()), json!([[2, true], [3, false]]));
}

#[test]
fn in_a_terminal_each_turn_is_asked() {
    let home = home();
    home.write("notes.txt", NOTES);
    let mut viva = home.open(&["add", "interview", home.path("notes.txt").to_str().unwrap()]);
    viva.wait_for("[widgetry.spindles]").press("widgetry.flange\r").wait_for("the nearest is");
    viva.press("widgetry.flanges\r\r")
        .wait_for("2 of 3")
        .press("\rp 4\r")
        .wait_for("3 of 3")
        .press("\r");
    viva.wait_for("1 source added");
    assert_eq!(home.json(&["why", "widgetry.flanges"])["evidence"][0]["layers"][1]["level"], 4);
}

#[test]
fn a_transcript_with_no_speakers_moves_nothing() {
    let home = home();
    let run = home.pipe(
        &["add", "interview", "-", "--yes"],
        "so how do Widgetry spindles turn? um I don't know. okay and why is that? no idea",
    );
    assert!(run.stderr.contains("who is speaking"), "{}", run.stderr);
    assert_eq!(home.run(&["export"]).success(), "");
}

#[test]
fn another_days_notes_in_the_same_file_replace_nothing() {
    let mut home = home();
    let mut add = |now: &str, second: &str| {
        let asked = |question| format!("Q: {question}?\nPoint:Widgetry.Flanges\nResult: passed\n");
        home.set("VIVA_NOW", now);
        home.write("notes.md", asked("What is a flange") + &asked(second));
        home.json(&["add", "interview", home.path("notes.md").to_str().unwrap()])["ref"].clone()
    };
    let refs = [add("2026-03-01", "Why"), add("2026-03-02", "Why"), add("2026-03-09", "When")];
    assert_eq!(refs, ["notes", "notes", "notes-2"]);

    let run = home.pipe(&["add", "interview", "-", "--preview"], "Q: Why?\nPoint: redis.nope");
    assert!(run.stderr.contains("`redis.nope` is no known point"), "{}", run.stderr);
}
