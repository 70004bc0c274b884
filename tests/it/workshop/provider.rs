//! Tailoring with a provider that lies.

use serde_json::{Value, json};

use super::{RESUME, home, read, script, tell};
use crate::harness::Home;

fn id(words: &str) -> usize {
    read(RESUME).lines.iter().position(|line| line.contains(words)).unwrap()
}

fn draft(rewrites: &[(&str, &str)]) -> Value {
    let rewrite = |(words, text): &(&str, &str)| json!({"id": id(words), "text": text});
    json!({"rewrites": rewrites.iter().map(rewrite).collect::<Vec<_>>()})
}

fn objection(line: &str, source: &str, draft: &str) -> Value {
    json!({"id": id(line), "source_quote": source, "draft_quote": draft, "problem": "It says more.", "serious": true})
}

/// The version, and its export with everything accepted that can be.
fn tailor(home: &Home, replies: &[Value]) -> (Value, String) {
    script::install(home, replies);
    let version = home.json(&["resume", "tailor"]);
    home.run(&["resume", "accept", "--all"]).success();
    (version, home.run(&["resume", "export"]).success())
}

fn change<'a>(version: &'a Value, words: &str) -> &'a Value {
    let mut rows = version["rows"].as_array().unwrap().iter();
    &rows.find(|row| row["text"].as_str().unwrap().contains(words)).unwrap()["change"]
}

#[test]
fn a_new_figure_or_a_skill_from_the_posting_never_reaches_the_export() {
    let home = home();
    let lies = draft(&[
        ("p99", "Cut p99 latency by 99% with Redis"),
        ("label printing", "Built label printing in Go on Kubernetes"),
        ("cloud costs", "Cut cloud costs 30% by resizing workers"),
        ("Tillhouse", "Principal Engineer | Google"),
    ]);
    let (version, export) =
        tailor(&home, &[lies.clone(), json!({"objections": []}), lies.clone(), lies]);
    assert!(export.contains("Cut cloud costs 30%") && export.contains("from 800 ms to 200 ms"));
    assert!(["99%", "on Kubernetes", "Google"].iter().all(|lie| !export.contains(lie)), "{export}");
    let number = change(&version, "99%")["number"].to_string();
    assert!(home.run(&["resume", "accept", &number]).failure().contains("“99%”: no such figure"));

    // A draft, a review of the one line that passed, and two revisions.
    let requests = script::requests(&home);
    assert_eq!((requests.len(), &version["unfinished"]), (4, &json!([])));
    assert!(!requests[1].contains("Strong experience") && requests[2].contains("no such figure"));
}

#[test]
fn an_objection_is_serious_only_with_a_true_quote_from_each_side() {
    let home = home();
    let first = draft(&[
        ("runbooks", "Wrote the runbooks that calmed each page"),
        ("cloud costs", "Cut cloud costs 30% by resizing workers"),
        ("coverage", "Took test coverage to 85%"),
    ]);
    let review = json!({"objections": [
        objection("runbooks", "Wrote the runbooks", "calmed each page"),
        objection("cloud costs", "Reduced cloud costs batch workers", "Cut cloud costs"),
        {"id": id("coverage"), "problem": "It says more.", "serious": true},
    ]});
    let (version, export) = tailor(&home, &[first, review, draft(&[])]);
    assert!(
        !export.contains("calmed each")
            && export.contains("Took test")
            && export.contains("Cut cloud")
    );
    let objections = &change(&version, "calmed each")["objections"];
    assert_eq!(
        objections,
        &json!(["“calmed each page” against “Wrote the runbooks”: It says more."])
    );
    for line in ["Cut cloud", "Took test"] {
        let change = change(&version, line);
        assert_eq!(
            (&change["objections"], &change["suggestions"]),
            (&json!([]), &json!(["It says more."]))
        );
    }
}

#[test]
fn tailoring_again_keeps_what_the_user_decided() {
    let home = home();
    let reworded = draft(&[("coverage", "Took test coverage to 85%")]);
    let (version, _) = tailor(&home, &[reworded, json!({"objections": []})]);
    home.run(&["resume", "reject", &change(&version, "book club")["number"].to_string()]).success();
    let before = home.run(&["resume", "export"]).success();
    assert!(before.contains("Took test") && before.contains("book club"));
    home.run(&["resume", "tailor", "--rules"]).success();
    assert_eq!(home.run(&["resume", "export"]).success(), before);
}

#[test]
fn a_step_that_did_not_finish_says_so() {
    let reworded = draft(&[("coverage", "Took test coverage to 85%")]);
    for (replies, step) in [(vec![], "draft"), (vec![reworded], "review")] {
        let (version, export) = tailor(&home(), &replies);
        let said = version["unfinished"][0].as_str().unwrap();
        assert!(said.starts_with(&format!("The {step} did not finish")), "{said}");
        assert!(!export.contains("Took test") && !export.contains("book club"));
    }
}

#[test]
fn only_deeds_and_confirmed_facts_are_sent() {
    let home = home();
    tell(&home, "Tidepool", "I cut the build time from 10 minutes to 2 minutes.");
    home.run(&["resume", "confirm", "Tidepool", "Answered users at tides@example.org"]).success();
    let forgotten = home.json(&["resume", "confirm", "Tidepool", "Gave a talk on harmonics"]);
    home.run(&["forget", forgotten["ref"].as_str().unwrap(), "--yes"]).success();
    tailor(&home, &[draft(&[])]);
    let sent = script::requests(&home).concat();
    assert!(sent.contains("Answered users at [email 1]"));
    for private in ["Mara", "example.org", "555", "Portland", "harmonics", "build time"] {
        assert!(!sent.contains(private), "{private}");
    }
}
