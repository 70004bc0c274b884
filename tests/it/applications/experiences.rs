//! Merging resume entries, and the findings that come of telling about them.

use super::*;

const VAGUE: &str = "I don't remember, really.";
const BACKGROUND: &str = "At the time staff retried each failed payment manually, and merchants kept complaining about lost orders.";

fn teller() -> Home {
    let home = home();
    add(&home, "resume", "cv", RESUME);
    home
}

#[track_caller]
fn tell(home: &Home, day: u8, question: &str, answer: &str) {
    let notes = format!("Date: 2026-03-{day:02}\nQ: {question}\nA: {answer}\nPoint: {GATEWAY}\n");
    home.pipe(&["add", "interview", "-", "--mock"], notes).success();
}

/// Each answer is given on a day of its own.
#[track_caller]
fn check(kind: &str, question: &str, answers: &[(&str, &[&str])]) {
    let home = teller();
    for (day, (answer, expected)) in (2..).zip(answers) {
        tell(&home, day, question, answer);
        assert_eq!(states(&home, kind), *expected, "after “{answer}”");
    }
}

fn entry_counts(home: &Home) -> Vec<usize> {
    let view = home.json(&["experiences"]);
    view["experiences"]
        .as_array()
        .unwrap()
        .iter()
        .map(|e| e["entries"].as_array().unwrap().len())
        .collect()
}

#[test]
fn a_reworded_entry_merges_and_the_user_has_the_last_word() {
    let home = teller();
    let dashboard = "### Fleet Dashboard\nNorthwind | Backend Engineer | Jul 2023 - Jan 2026\n\n- Drew charts\n\n## Skills";
    let second = RESUME
        .replace("Checkout Gateway Overhaul", "Gateway Rewrite")
        .replace("## Skills", dashboard);
    add(&home, "resume", "cv2", &second);
    assert_eq!(entry_counts(&home), [2, 1]);
    let split = home.json(&["correct", "split", GATEWAY, "cv2"]);
    assert_eq!(entry_counts(&home), [1, 1, 1]);
    home.run(&["forget", split["ref"].as_str().unwrap(), "--yes"]).success();
    home.run(&["correct", "merge", GATEWAY, "Fleet Dashboard"]).success();
    assert_eq!(home.json(&["why", GATEWAY])["entries"][1]["reason"], "you merged them");
}

#[test]
fn what_was_told_follows_an_entry_that_is_reworded() {
    let home = teller();
    tell(&home, 2, "What was the background?", BACKGROUND);
    add(&home, "resume", "cv", &RESUME.replace("Checkout Gateway Overhaul", "Gateway Rewrite"));
    assert_eq!(home.json(&["experiences"])["experiences"][0]["facets"][0]["standing"], "clear");
}

#[test]
fn a_facet_is_unclear_after_two_answers_and_clear_again_after_two_more() {
    let answers: [(_, &[_]); 4] = [
        (VAGUE, &[]),
        (VAGUE, &["appeared"]),
        (BACKGROUND, &["appeared"]),
        (BACKGROUND, &["resolved"]),
    ];
    check("unclear_telling", "What was the background?", &answers);
}

#[test]
fn only_the_users_own_words_overstate_a_role() {
    let answers: [(_, &[_]); 2] = [
        ("We reworked the gateway.", &[]),
        ("I only did the retry logic, and my lead designed the rest.", &["appeared"]),
    ];
    check("overstated", "Which part was yours?", &answers);
}

#[test]
fn a_figure_disagrees_only_on_the_same_basis() {
    let answers: [(_, &[_]); 4] = [
        ("Checkout latency fell to 0.22 s.", &[]),
        ("In a load test checkout latency fell to 50 ms.", &[]),
        ("Checkout latency fell to 450 ms.", &["appeared"]),
        ("Checkout latency fell to 200 ms.", &["resolved"]),
    ];
    check("inconsistent", "What was the result?", &answers);
}

#[test]
fn choosing_the_right_figure_settles_it() {
    let home = teller();
    tell(&home, 2, "What was the result?", "Checkout latency fell to 450 ms.");
    assert!(home.run(&["correct", "figure", GATEWAY, "soon"]).failure().contains("no figure"));
    home.run(&["correct", "figure", GATEWAY, "0.45 s"]).success();
    assert_eq!(states(&home, "inconsistent"), ["resolved"]);
    assert!(home.run(&["sources"]).success().contains("is 450 ms"));

    let reminds = || home.run(&["gaps"]).success().contains("which you ruled wrong");
    assert!(reminds(), "the resume has yet to be changed");
    add(&home, "resume", "cv", &RESUME.replace("200 ms", "450 ms"));
    assert!(!reminds());
}

#[test]
fn an_answer_that_contradicts_an_earlier_one_is_a_risk() {
    let answers: [(_, &[_]); 4] = [
        ("Replication is synchronous.", &[]),
        ("Billing is asynchronous.", &[]),
        ("Replication is asynchronous.", &["appeared"]),
        ("Replication is asynchronous.", &["resolved"]),
    ];
    check("accuracy_risk", "How does it work?", &answers);
}

#[test]
fn a_result_is_offered_until_a_resume_has_it() {
    let home = teller();
    tell(
        &home,
        2,
        "What was the result?",
        "Refund errors fell from 9% to 2%. Checkout latency fell to 200 ms.",
    );
    assert_eq!(states(&home, "supplement_fact"), ["appeared"]);
    let tailored = RESUME.replace("- Cut", "- Cut refund errors from 9% to 2%\n- Cut");
    home.pipe(&["add", "resume", "-", "--ref", "cv"], tailored).success();
    assert_eq!(states(&home, "supplement_fact"), [""; 0]);
}
