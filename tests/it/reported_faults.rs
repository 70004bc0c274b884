//! Faults that users reported in similar tools, where no test of one area shows the whole remedy.

use std::collections::BTreeSet;

use serde_json::json;

use crate::documents::samples::pdf;
use crate::harness::{ENTER, Home, TAB};

#[test]
fn a_skipped_question_is_not_asked_again() {
    let home = Home::with_ladder();
    let mut app = home.open(&["interview", "--topic", "redis"]);
    for number in 1..=3 {
        app.wait_for(&format!("{number} of 3")).press(TAB).wait_for("End the").press("s");
    }
    app.wait_for("Report").quit();
    let log: serde_json::Value = home.run(&["export"]).success().parse().unwrap();
    let steps = log["entries"].as_array().unwrap().iter().map(|entry| &entry["record"]["step"]);
    let asked: Vec<_> = steps.filter_map(|s| s["asked"]["rubric"]["question"].as_str()).collect();
    assert_eq!((asked.len(), BTreeSet::from_iter(&asked).len()), (3, 3), "{asked:?}");
}

#[test]
fn a_document_with_no_text_says_so_offers_pasting_and_becomes_no_resume() {
    let mut home = Home::with_ladder();
    // No program that reads pictures is to be found.
    home.set("PATH", home.path("").to_str().unwrap());
    for (file, cause) in [(pdf(&[], 1, ""), "has no text"), (b"\x89PNG\r\n".to_vec(), "a scan")] {
        let error = home.pipe(&["add", "resume", "-"], file).failure();
        assert!(error.contains(cause) && error.contains("Paste its text"), "{error}");
    }
    assert_eq!(home.run(&["export"]).success().trim(), "");
}

#[test]
fn a_resume_is_previewed_and_can_be_corrected_before_it_is_saved() {
    let home = Home::with_ladder();
    home.write("cv.pdf", pdf(&[(40, "Skills\nLanguages: Python, Scala")], 1, ""));
    let mut app = home.open(&[]);
    app.wait_for(" Resume ").press("4").wait_for("Press a").press("a").wait_for("Paste the text");
    app.paste(home.path("cv.pdf").to_str().unwrap()).wait_for("read the file").press(ENTER);
    app.wait_for("Python, Scala").paste("\nDatabases: Postgres\n").wait_for("PostgreSQL");
    assert_eq!(home.run(&["export"]).success().trim(), "");
    app.submit("").wait_for("Saved as").quit();
    let log = home.run(&["export"]).success();
    assert!(log.contains(r#""scala""#) && log.contains(r#""postgresql""#), "{log}");
}

#[test]
fn enter_adds_a_line_and_never_submits() {
    let home = Home::with_ladder();
    let mut app = home.interview();
    // One key at a time, so that they are not taken for a paste.
    for key in ["a", ENTER, ENTER, "b", ENTER] {
        app.press(key).text();
    }
    let screen = app.text();
    let editor = screen.split("Your answer").nth(1).unwrap().lines().skip(1);
    let lines: Vec<_> = editor.take(3).map(|line| line.chars().nth(2).unwrap()).collect();
    assert_eq!(lines, ['a', ' ', 'b'], "{screen}");
    assert!(!home.run(&["export"]).success().contains("replied"));
}

#[test]
fn the_date_of_an_interview_drives_the_queue() {
    let home = Home::empty();
    let point = "redis.persistence.aof";
    let layers = [1, 2, 3].map(|level| json!({"level": level, "passed": level < 3}));
    let questions = json!([{"points": [point], "layers": layers}]);
    let past = json!({"ref": "a", "at": "2026-02-26T10:00:00Z", "setting": "real", "questions": questions});
    home.pipe(&["add", "interview", "-"], past.to_string()).success();
    let posting = "# Engineer\nCompany: Acme\n## Requirements\n- Familiar with Redis\n";
    home.pipe(&["add", "job", "-", "--ref", "acme"], posting).success();
    assert_eq!(home.json(&["due"])["due"], json!([]));

    home.run(&["add", "step", "acme", "interview", "--on", "2026-03-16"]).success();
    let due = &home.json(&["due"])["due"][0];
    assert!(due["point"] == point && due["reason"].as_str().unwrap().contains("Acme"), "{due}");
}
