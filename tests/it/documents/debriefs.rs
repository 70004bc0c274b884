//! Debriefs of real interviews.

use viva::import;

use super::VOCABULARY;

#[track_caller]
fn check(text: &str, told_apart: bool, expected: &[&str]) {
    let debrief = import::debrief(text, &VOCABULARY).unwrap().value;
    let turns = debrief.turns.iter().map(|turn| {
        let indent = if turn.follow_up { "+ " } else { "" };
        let level = turn.level.map(|level| level.get());
        format!("{indent}{} / {} / {level:?} {:?}", turn.question, turn.answer, turn.result)
    });
    assert_eq!(turns.collect::<Vec<_>>(), expected);
    assert_eq!(debrief.speakers_told_apart, told_apart);
}

#[test]
fn each_question_and_follow_up_is_its_own_turn() {
    let expected = [
        "What is a mutex? / A lock. / Some(1) Some(Passed)",
        "+ When does it starve? / I don't know / None Some(DontKnow)",
    ];
    check(
        "Q: What is a mutex?\nA: A lock.\nLevel: 1\nResult: passed\nFollow-up: When does it starve?\nA: I don't know",
        true,
        &expected,
    );
    check(
        "1. What is a mutex? A lock. (L1) ✓\n   - When does it starve?\n     I don't know",
        true,
        &expected,
    );
    check(
        "问：什么是锁？\n答：互斥。\n追问：会饿死吗？\n结果：没答上来",
        true,
        &["什么是锁？ / 互斥。 / None None", "+ 会饿死吗？ /  / None Some(Failed)"],
    );
}

#[test]
fn speakers_are_told_apart_or_nothing_has_a_result() {
    check(
        "[00:01] Kim: What is a mutex?\n[00:05] Lee: A lock.\n[00:09] Kim: And a semaphore?\n[00:12] Lee: A counter.",
        true,
        &["What is a mutex? / A lock. / None None", "+ And a semaphore? / A counter. / None None"],
    );
    check(
        "What is a mutex? I don't know.",
        false,
        &["What is a mutex? / I don't know. / None None"],
    );
}

#[test]
fn a_point_is_suggested_and_a_follow_up_keeps_it() {
    let text = "Company: Acme\nDate: 2026-03-10\nQ: How does Redis rewrite the AOF?\nFollow-up: Why?\nQ: Why us?\nPoint: redis.nope";
    let read = import::debrief(text, &VOCABULARY).unwrap();
    let points: Vec<_> =
        read.value.turns.iter().map(|t| t.point.as_ref().map(|p| p.as_str())).collect();
    assert_eq!(
        points,
        [Some("redis.persistence.aof_rewrite"), Some("redis.persistence.aof_rewrite"), None]
    );
    assert_eq!(
        (read.value.company.unwrap(), read.value.date),
        ("Acme".into(), "2026-03-10".parse().ok())
    );
}

#[test]
fn transcripts_of_meeting_tools_and_other_labels_are_read() {
    let turns = ["Why a mutex? / To lock. / None None", "+ And a latch? / To wait. / None None"];
    for text in [
        "Kim Park   0:01\nWhy a mutex?\n\nLee 0:05\nTo lock.\n\nKim Park 0:09\nAnd a latch?\n\nLee 0:12\nTo wait.",
        "WEBVTT\n\n1\n00:01.000 --> 00:04.000\nKim: Why a mutex?\n\n2\n00:05.000 --> 00:09.000\nLee: To lock.\n\n\
         3\n00:10.000 --> 00:12.000\nKim: And a latch?\n\n4\n00:13.000 --> 00:15.000\nLee: To wait.",
        "Q1 - Why a mutex?\nAnswer - To lock.\nQ. And a latch?\nA) To wait.",
    ] {
        check(text, true, &turns);
    }
}

#[test]
fn an_answer_is_not_taken_for_a_result() {
    check("Q: Is it right?\nA: Wrong.", true, &["Is it right? / Wrong. / None None"]);
    check("Q: Why?\nA: Keys. Went well.", true, &["Why? / Keys. / None Some(Passed)"]);
    check("Q: Why? - bombed this one", true, &["Why? /  / None Some(Failed)"]);
    check("Q: Why?\nA: got stuck", true, &["Why? / got stuck / None Some(Failed)"]);
    check("Q: Why?\nResult: passed\nNext\nResult: failed", true, &["Why? / Next / None None"]);
}

#[test]
fn a_date_is_read_in_any_spelling_or_refused() {
    let date = |typed| {
        let read = import::debrief(&format!("Date: {typed}\nQ: Why?"), &VOCABULARY);
        read.map_or_else(|error| error.to_string(), |read| read.value.date.unwrap().to_string())
    };
    for typed in ["Monday, March 9, 2026 at 2pm", "2026/3/9 14:00", "2026-03-09T14:00:00Z"] {
        assert_eq!(date(typed), "2026-03-09");
    }
    assert_eq!(date("09/03/2026"), "line 1: `09/03/2026` could be 2026-03-09 or 2026-09-03");
}

#[test]
fn a_general_question_needs_no_technology() {
    for (question, expected) in [
        ("What is a deadlock?", Some("concurrency.locks.deadlock")),
        ("How does a thread differ from a process?", Some("os.processes.threads")),
        ("Why do you want to work here?", None),
    ] {
        let point = VOCABULARY.suggest(question, &Default::default());
        assert_eq!(point.as_ref().map(|point| point.as_str()), expected);
    }
}
