//! Each correction does its one thing, and forgetting it takes it back.

use super::*;

const GAP: [(&str, &str); 2] = [("12-28", "2-"), ("12-29", "2-")];

#[track_caller]
fn check(correction: &str, gate: &str, level: Value, expected: &[&str]) {
    let home = history(&GAP);
    let before = home.json(&["status"]);
    let note = home.json(&format!("correct {correction}").split(' ').collect::<Vec<_>>());
    let point = home.point(POINT);
    assert_eq!((&point["gate"], &point["level"]), (&json!(gate), &level));
    assert_eq!(findings(&home.json(&["status"])), expected);
    assert_eq!(findings(&home.json(&["gaps"])), expected);
    assert_eq!(findings(&home.json(&["why", POINT])), expected);
    home.run(&["forget", note["ref"].as_str().unwrap(), "--yes"]).success();
    assert_eq!(home.json(&["status"]), before);
}

#[test]
fn corrections_act_everywhere_and_can_be_taken_back() {
    let open = "knowledge_gap appeared";
    check("ignore knowledge_gap:caching.expiry", "gap", json!(1), &[]);
    check("tick caching.expiry", "gap", json!(1), &["knowledge_gap practicing"]);
    check("wrong caching.expiry", "pending", json!(null), &[]);
    check("pin caching.expiry 3", "gap", json!(3), &[open]);
    check("rate caching.expiry 4", "gap", json!(1), &[open, "overstated appeared"]);
    check("contest 12-29 1 L2 passed", "pending", json!(2), &[]);
}

#[test]
fn a_conclusion_marked_wrong_returns_with_new_evidence() {
    let mut home = history(&GAP);
    home.set("VIVA_NOW", "2026-12-30T00:00:00Z");
    home.json(&["correct", "wrong", POINT]);
    home.set("VIVA_NOW", "2026-12-31");
    add(&home, [line("12-30", &[POINT], "2-")]);
    assert_eq!(home.point(POINT)["gate"], "gap");
}

#[test]
fn a_modest_rating_is_understated_once_the_next_level_is_met() {
    let home = history(&[("12-30", "2+ 3+ 4-")]);
    home.json(&["correct", "rate", POINT, "1"]);
    assert_eq!(findings(&home.json(&["status"])), ["understated appeared"]);
}

#[test]
fn a_contest_survives_rewording_and_counts_as_self_checked() {
    let home = history(&[("12-29", "2-")]);
    home.json(&["correct", "contest", "12-29", "1", "2", "passed"]);
    let mut edited = line("12-29", &[POINT], "2-");
    edited["questions"][0]["layers"][0]["answer"] = "長".repeat(5_000).into();
    add(&home, [edited]);
    let why = home.json(&["why", POINT]);
    let layer = &why["evidence"][0]["layers"][0];
    assert_eq!(json!([why["next"], layer["passed"]]), json!(["confirm L2", true]));
    assert_eq!(layer["answer"], "長".repeat(5_000));
}

#[test]
fn a_finding_shown_in_a_terminal_is_disclosed_once_a_day() {
    let mut home = history(&GAP);
    for now in ["2026-12-30T09:00:00Z", "2026-12-30T18:00:00Z", "2026-12-31T09:00:00Z"] {
        home.set("VIVA_NOW", now);
        assert_eq!(home.open(&["gaps"]).wait_for_exit(), 0);
    }
    assert_eq!(findings(&home.json(&["status"])), ["knowledge_gap disclosed"]);
    assert_eq!(home.run(&["export"]).success().matches("\"shown\"").count(), 2);
}

#[test]
fn a_resumes_claim_is_not_offered_as_a_note_to_take_back() {
    let home = home();
    home.pipe(&["add", "resume", "-"], "# A Name\n\n## Skills\n\n- Expert in Redis\n").success();
    assert_eq!(home.json(&["why", "redis"])["notes"], json!([]));
    home.json(&["correct", "rate", "redis", "2"]);
    assert_eq!(home.json(&["why", "redis"])["notes"][0][1], "rated redis at L2");
}

#[test]
fn the_last_correction_wins_while_the_clock_is_behind_the_log() {
    let mut home = history(&GAP);
    home.set("VIVA_NOW", "2026-12-30T10:00:00Z");
    home.json(&["correct", "pin", POINT, "1"]);
    home.set("VIVA_NOW", "2026-12-30T08:00:00Z");
    for level in [2, 4, 3, 1] {
        home.json(&["correct", "pin", POINT, &level.to_string()]);
        assert_eq!(home.point(POINT)["level"], level);
    }
}

#[test]
fn deleting_a_conclusion_keeps_the_wish_not_to_be_asked() {
    let home = history(&GAP);
    home.run(&["avoid", "caching"]).success();
    home.run(&["correct", "delete", "caching", "--yes"]).success();
    assert!(home.json(&["sources"]).to_string().contains("don't ask about caching"));
}
