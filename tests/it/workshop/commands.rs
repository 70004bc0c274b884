//! Checking, tailoring by rules, facts and exports, through the command line.

use serde_json::{Value, json};
use viva::import;

use super::{AOF, RESUME, answer, home, read, tell};
use crate::harness::Home;

const SAID: &str = "I cut the build time from 10 minutes to 2 minutes.";

fn problems(home: &Home, draft: &str) -> Vec<(String, String)> {
    let run = home.pipe(&["resume", "check", "-", "--against", "cv", "--json"], draft);
    let found: Value = serde_json::from_str(&run.stdout).unwrap();
    let pair = |p: &Value| (p["kind"].as_str().unwrap().into(), p["text"].as_str().unwrap().into());
    let problems: Vec<_> = found["problems"].as_array().unwrap().iter().map(pair).collect();
    assert_eq!(run.code, i32::from(!problems.is_empty()));
    problems
}

fn export(home: &Home) -> String {
    home.run(&["resume", "export"]).success()
}

#[test]
fn a_check_lists_each_problem_and_fails() {
    let home = home();
    assert_eq!(problems(&home, RESUME), []);
    let draft = RESUME.replace("from 800 ms to 200 ms", "to 10 ms, throughput up 300%");
    let number = |text: &str| ("number".to_owned(), text.to_owned());
    assert_eq!(problems(&home, &draft), [number("10 ms"), number("300%")]);
    assert!(
        home.pipe(&["resume", "check", "-", "--against", "cw"], RESUME).failure().contains("`cv`")
    );
}

#[test]
fn rules_order_and_choose_lines_and_each_change_can_be_rejected() {
    let home = home();
    home.run(&["resume", "tailor", "acme"]).success();
    let tailored = export(&home);
    let place = |words| tailored.find(words).unwrap();
    assert!(place("in Redis").max(place("to Kafka")) < place("Wrote the runbooks"), "{tailored}");
    assert!(!tailored.contains("book club"));

    home.run(&["resume", "reject", "--all"]).success();
    assert_eq!(export(&home), home.run(&["resume", "export", "cv"]).success());
    assert!(home.run(&["resume", "accept", "99"]).failure().contains("no change 99"));
}

#[test]
fn a_version_never_takes_the_name_of_another_source() {
    let home = home();
    let other = RESUME.replace("book club", "chess club");
    home.pipe(&["add", "resume", "-", "--ref", "cv-for-acme"], other).success();
    assert!(home.run(&["resume", "tailor", "--resume", "cv"]).failure().contains("already names"));
    assert!(home.run(&["resume", "export", "cv-for-acme"]).success().contains("chess club"));
}

#[test]
fn a_line_that_failed_shows_its_follow_ups_until_the_finding_is_ignored() {
    let home = home();
    for day in [2, 3, 4] {
        answer(&home, day, AOF, false);
    }
    let failures = |version: Value| -> Vec<Value> {
        let rows = version["rows"].as_array().unwrap().iter();
        rows.map(|row| row["failed"].clone()).filter(|failed| !failed.is_null()).collect()
    };
    let expected = json!({
        "summary": "Redis › AOF rewrite is a confirmed gap",
        "chain": [format!("2026-03-04, {AOF}-4"), "L2 missed: How does it work?", "You: By magic"],
        "practise": AOF,
    });
    assert_eq!(failures(home.json(&["resume", "tailor"])), [expected]);
    home.run(&["correct", "ignore", &format!("knowledge_gap:{AOF}")]).success();
    assert_eq!(failures(home.json(&["resume", "diff"])), Vec::<Value>::new());
}

#[test]
fn what_was_said_counts_only_once_confirmed_and_only_for_its_experience() {
    let home = home();
    tell(&home, "Tidepool", SAID);
    let under = |line: &str| RESUME.replace(line, &format!("{line}\n- Cut build time by 80%"));
    assert_eq!(problems(&home, &under("3,400 downloads")).len(), 1);
    home.run(&["resume", "tailor"]).success();
    home.run(&["resume", "accept", "--all"]).success();
    assert!(!export(&home).contains("build time"));

    let facts = home.json(&["resume", "facts"]);
    assert_eq!(facts["drafts"][0]["text"], SAID);
    let fact = home.json(&["resume", "confirm", facts["drafts"][0]["id"].as_str().unwrap()]);
    assert_eq!(home.json(&["resume", "facts"])["drafts"], json!([]));
    assert_eq!(problems(&home, &under("3,400 downloads")), []);
    assert_eq!(problems(&home, &under("coverage to 85%")).len(), 1);
    home.run(&["resume", "tailor"]).success();
    home.run(&["resume", "accept", "--all"]).success();
    assert!(export(&home).contains(SAID));

    let restored = Home::with_ladder();
    restored.pipe(&["import", "-"], home.run(&["export"]).success()).success();
    assert_eq!(export(&restored), export(&home));

    assert_eq!(home.json(&["resume", "diff"])["facts"][0]["text"], SAID);

    // The version has a copy of the fact, so it goes too.
    home.run(&["forget", fact["ref"].as_str().unwrap(), "--yes"]).success();
    assert!(!home.run(&["resume", "export"]).stdout.contains(SAID));
    assert!(!home.run(&["export"]).success().contains(r#""material""#));
}

#[test]
fn a_fact_follows_its_job_to_a_new_title() {
    let home = home();
    let said = "Cut build time by 80%";
    home.run(&["resume", "confirm", "Software Engineering Intern", said]).success();
    let retitled = RESUME.replace("Software Engineering Intern", "Backend Intern");
    home.pipe(&["add", "resume", "-", "--ref", "cv"], &retitled).success();
    let draft = retitled.replace("12 merchants", &format!("12 merchants\n- {said}"));
    assert_eq!(problems(&home, &draft), []);
}

#[test]
fn a_figure_that_was_told_differently_blocks_the_export() {
    let home = home();
    home.run(&["resume", "tailor"]).success();
    tell(&home, "Tidepool", "In the end it reached 900 downloads.");
    let file = home.path("cv.docx");
    let refusal = home.run(&["resume", "export", "-o", file.to_str().unwrap()]).failure();
    assert!(refusal.contains("“3,400 downloads”: differs") && !file.exists(), "{refusal}");
    let diff = home.run(&["resume", "diff"]).success();
    assert!(
        diff.contains("900 downloads") && diff.contains("viva interview --topic cv:"),
        "{diff}"
    );
    home.run(&["forget", "talk", "--yes"]).success();
    assert!(export(&home).contains("3,400"));
}

#[test]
fn a_figure_that_the_user_has_ruled_right_replaces_the_resumes() {
    let home = home();
    tell(&home, "Tidepool", "In the end it reached 900 downloads.");
    let refusal = home.run(&["resume", "export"]).failure();
    let command = refusal.split('`').nth(1).unwrap().replace("VALUE", "900");
    home.run(&command.split(' ').skip(1).collect::<Vec<_>>()).success();
    assert!(home.run(&["resume", "export"]).failure().contains("tailoring again"));
    home.run(&["resume", "tailor"]).success();
    let export = export(&home);
    assert!(export.contains("with 900 downloads") && !export.contains("3,400"), "{export}");
}

#[test]
fn each_format_reads_back_to_the_same_entries() {
    let home = Home::with_ladder();
    let resume = RESUME.replace("book club", "R&D <book> club for 中文 readers");
    home.pipe(&["add", "resume", "-"], &resume).success();
    let entries = |text: &str| {
        let resume = read(text);
        let entries = resume.entries.iter().map(|e| {
            let bullets = e.bullets.iter().map(|at| resume.lines[*at].replace('\\', ""));
            (e.kind, e.title.clone(), e.organisation.clone(), e.dates, bullets.collect::<Vec<_>>())
        });
        entries.collect::<Vec<_>>()
    };
    for name in ["cv.docx", "cv.html", "cv.md"] {
        let file = home.path(name);
        let arguments = ["resume", "export", "-o", file.to_str().unwrap()];
        home.run(&arguments).success();
        assert_eq!(
            entries(&import::text_of_file(&file).unwrap().value),
            entries(&resume),
            "{name}"
        );
        assert!(home.run(&arguments).failure().contains("exists already"));
    }
    assert_eq!(home.run(&["resume", "export", "-o", "cv.pdf"]).code, 2);
}

#[test]
fn forgetting_a_resume_erases_its_facts_versions_and_exports() {
    let home = home();
    home.run(&["resume", "confirm", "Tidepool", "Built the wombat tool"]).success();
    let version = home.json(&["resume", "tailor"])["ref"].as_str().unwrap().to_owned();
    let exported = format!("exports/{version} (2).docx");
    home.write(&exported, "");
    home.run(&["forget", "cv", "--yes"]).success();
    let database = std::fs::read(home.path("viva.db")).unwrap();
    assert!(
        !String::from_utf8_lossy(&database).contains("wombat") && !home.path(&exported).exists()
    );
}

#[test]
fn forgetting_one_resume_keeps_the_facts_of_another() {
    let home = home();
    home.run(&["resume", "confirm", "Tidepool", "Built the wombat tool"]).success();
    let renamed = RESUME.replace("Tidepool", "Rockpond");
    home.pipe(&["add", "resume", "-", "--ref", "cv"], &renamed).success();
    let other = "Jo Doe\n\nExperience\n\nBaker, Crumb Ltd, 2019 - 2021\n- Baked 300 loaves a day\n";
    home.pipe(&["add", "resume", "-", "--ref", "other"], other).success();
    home.run(&["forget", "other", "--yes"]).success();
    assert!(home.run(&["export"]).success().contains("wombat"));
}
