//! The assistant: what it sends, what counts as a citation, and its answers with no provider.

use serde_json::json;

use crate::harness::{ESC, F3, Home, TAB};
use crate::workshop::{AOF, answer, script};

const RDB: &str = "redis.persistence.rdb";

/// A confirmed gap in AOF rewrite, and one miss on RDB. The miss's ref is returned.
fn home() -> (Home, String) {
    let home = crate::workshop::home();
    for day in [2, 3, 4] {
        answer(&home, day, AOF, false);
    }
    let miss = answer(&home, 5, RDB, false);
    (home, miss)
}

/// The numbered conclusions of a request.
fn conclusions(request: &str) -> Vec<&str> {
    request.lines().map(str::trim).filter(|line| line.starts_with("\"[")).collect()
}

#[test]
fn with_no_provider_a_named_subject_gets_its_conclusions_and_evidence() {
    let (home, _) = home();
    let posting = "# Engineer\nCompany: Northwind Bank\n## Requirements\n- Kafka\n";
    home.pipe(&["add", "job", "-", "--ref", "bank"], posting).success();
    for (question, has, lacks) in [
        ("How is my Redis AOF rewrite?", "L2 missed: How does it work?\n    You: By magic", "RDB"),
        ("am I any good at redis", "RDB snapshots: the latest answer missed", "Kafka"),
        ("Am I ready for Acme?", "Acme requires Kafka: never tested", "You:"),
        ("ready for northwind?", "Readiness for Northwind Bank: not enough evidence", "Acme"),
        (
            "What are my weakest areas?",
            "AOF rewrite was missed on two days (the bar is L2) [1]",
            "Rust",
        ),
        ("Rust 怎么样", "Rust: never tested [1]", "Redis"),
    ] {
        let said = home.run(&["ask", question]).success();
        assert!(said.contains(has) && !said.contains(lacks), "{question}: {said}");
    }
    assert!(Home::empty().run(&["ask", "hello there"]).failure().contains("names no technology"));
    assert!(home.run(&["ask", "--general", "What is Redis?"]).failure().contains("no provider"));
}

#[test]
fn a_citation_that_was_never_sent_is_not_shown_as_one() {
    let (home, _) = home();
    script::install(&home, ["Practise AOF [1]. You are an expert [77]."; 2]);
    let answer = home.json(&["ask", "What about Redis?"]);
    assert_eq!(answer["text"], "Practise AOF [1]. You are an expert [unverified].");
    let about = format!("knowledge_gap:{AOF}");
    let cited = json!([{"number": 1, "about": about, "text": "Redis › AOF rewrite was missed on two days (the bar is L2)"}]);
    assert_eq!(answer["citations"], cited);
    let printed = home.run(&["ask", "What about Redis?"]).success();
    assert!(printed.contains(&format!("viva why {about}")) && !printed.contains("77"), "{printed}");
}

#[test]
fn an_answer_that_breaks_off_says_so() {
    let (home, _) = home();
    script::install(&home, ["You should BREAK"]);
    let run = home.run(&["ask", "What about Redis?"]);
    assert_eq!((run.code, run.stdout.as_str()), (1, "You should\n[unfinished]\n"));
}

#[test]
fn a_request_has_no_contact_detail_ignored_finding_or_unsettled_level() {
    let (home, _) = home();
    script::install(&home, ["Yes."; 3]);
    let question = "I am mara@example.org. How is my Redis?";
    home.run(&["ask", question]).success();
    home.run(&["correct", "ignore", &format!("knowledge_gap:{AOF}")]).success();
    home.run(&["ask", question]).success();
    home.run(&["ask", "--general", question]).success();

    let requests = script::requests(&home);
    assert!(requests.iter().all(|request| !request.contains("mara")));
    assert!(!home.point(RDB)["level"].is_null());
    let (settled, open): (Vec<_>, Vec<_>) =
        conclusions(&requests[0]).into_iter().partition(|c| c.contains("AOF"));
    let level = regex::Regex::new(r"L\d").unwrap();
    assert!(settled.iter().any(|c| level.is_match(c)) && open.iter().any(|c| c.contains("RDB")));
    assert!(!open.iter().any(|c| level.is_match(c)), "{open:?}");
    assert!(requests[1].contains("RDB") && !requests[1].contains("AOF"), "{}", requests[1]);
    assert!(!requests[2].contains("RDB") && !requests[2].contains("Acme"));
}

#[test]
fn a_deletion_applies_from_the_next_turn() {
    let (home, miss) = home();
    let all = "[1-4]";
    let replies = [
        format!("RDB went badly {all}"),
        "Second [1]".into(),
        "Third".into(),
        format!("Fourth {all}"),
    ];
    script::install(&home, replies);
    let mut app = home.open(&[]);
    app.wait_for("? help").press("A").wait_for("Your question");
    app.submit("Redis RDB snapshots and AOF rewrite?").wait_for("evidence").snapshot("assistant");
    app.press(TAB).wait_for("Evidence for [1]").wait_for("You: By magic").press(ESC);
    app.wait_for("Your question").submit("And then?").wait_for("Second").wait_for("^D ask");
    app.press(F3)
        .wait_for("no history")
        .submit("What is a fork?")
        .wait_for("Third")
        .wait_for("^D ask");
    home.run(&["forget", &miss, "--yes"]).success();
    app.press(F3).submit("And now?").wait_for("Fourth").wait_for("[unverified]").quit();

    let mentions: Vec<_> = script::requests(&home).iter().map(|r| r.contains("RDB")).collect();
    assert_eq!(mentions, [true, true, false, false]);
}
