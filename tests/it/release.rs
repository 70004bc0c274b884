//! What a release has to survive, and what it ships besides the program.

#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod kills;

use std::path::Path;

use serde_json::json;

use crate::harness::{ENTER, Home, POINT, TAB};

#[test]
fn the_command_reference_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/commands.md");
    let generated = Home::empty().run(&["man", "--markdown"]).success();
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(&path, &generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == generated,
        "run `viva man --markdown > docs/commands.md`"
    );
}

#[test]
fn completions_and_the_man_page_know_every_level_of_command() {
    let home = Home::empty();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(home.run(&["completions", shell]).success().contains("calibration"), "{shell}");
    }
    let page = home.run(&["man"]).success();
    assert!(page.contains(".TH viva 1") && page.contains(".SS \"viva catalog check\""), "{page}");
}

/// These files are never regenerated. A version that changes how things are stored adds its own.
#[test]
fn what_version_0_1_stored_opens_whole() {
    let export = include_str!("fixtures/0.1/export.jsonl");
    let (opened, restored) = (Home::empty(), Home::empty());
    opened.write("viva.db", include_bytes!("fixtures/0.1/viva.db"));
    restored.pipe(&["import", "-"], export).success();
    for home in [&opened, &restored] {
        let kinds: Vec<_> = home.json(&["sources"])["sources"]
            .as_array()
            .unwrap()
            .iter()
            .map(|source| source["kind"].to_string())
            .collect();
        for kind in ["interview", "real", "resume", "job"] {
            assert!(kinds.iter().any(|known| known.contains(kind)), "no {kind} in {kinds:?}");
        }
        assert_eq!(home.run(&["export"]).success().lines().count(), export.lines().count());
        assert_eq!(home.point("redis.persistence.rdb")["gate"], "gap");
        assert!(
            home.run(&["why", "redis.persistence.aof_rewrite"])
                .success()
                .contains("It forks a child")
        );
    }
    assert_eq!(opened.json(&["status"]), restored.json(&["status"]));
}

#[test]
fn skip_and_dont_know_always_move_on() {
    let home = Home::with_ladder();
    let mut app = home.interview();
    app.press(TAB).press("d").wait_for("Missed L2").press(ENTER).wait_for("time to live");
    app.press(TAB).press("s").wait_for("Report").quit();
}

#[test]
fn a_weakness_seen_many_times_is_one_finding() {
    let home = Home::with_ladder();
    let miss = |day| {
        let questions = json!([{"points": [POINT], "layers": [{"level": 2, "passed": false, "question": format!("wording {day}")}]}]);
        format!(
            "{}\n",
            json!({"ref": format!("i{day}"), "at": format!("2026-03-0{day}T10:00:00Z"), "setting": "real", "questions": questions})
        )
    };
    home.pipe(&["add", "interview", "-"], (1..=6).map(miss).collect::<String>()).success();
    assert_eq!(home.json(&["status"])["findings"].as_array().unwrap().len(), 1);
}

#[test]
fn editing_a_ladder_or_renaming_its_point_keeps_the_evidence() {
    let home = Home::with_ladder();
    home.pass_by_self_check();
    let before = home.point(POINT);
    let rename = |text: &str| text.replace(POINT, "caching.ttl");
    home.write(
        "rubrics/caching/expiry.toml",
        rename(include_str!("fixtures/expiry.toml")).replace("very popular", "hot"),
    );
    home.write(
        "catalog/caching.toml",
        rename(include_str!("fixtures/catalog.toml"))
            .replace("importance = 3", "formerly = ['caching.expiry']"),
    );
    assert_eq!(
        (&home.point("caching.ttl")["mean"], &before["answers"]),
        (&before["mean"], &1.into())
    );
    assert!(home.run(&["why", "caching.ttl"]).success().contains("A very popular cache entry"));
}
