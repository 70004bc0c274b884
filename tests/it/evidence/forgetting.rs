//! What is forgotten is in no file under the home.

use viva::store::{Observer, Store};

use super::*;

#[test]
fn no_version_draft_correction_or_backup_keeps_the_text() {
    for command in ["forget SECRET-ref", "forget --all", "correct delete caching.eviction"] {
        let home = history(&[("12-01", "2+")]);
        // An open app keeps the write-ahead log from being removed on exit.
        let observer = Observer { version: viva::observe::VERSION, read: viva::observe::read };
        let app = Store::open(&home.path("viva.db"), observer).unwrap();
        for repeats in [1, 900, 40] {
            let mut secret = line("12-02", &[OTHER], "2-");
            secret["ref"] = "SECRET-ref".into();
            secret["questions"][0]["layers"][0]["answer"] = "SECRET words ".repeat(repeats).into();
            add(&home, [secret]);
        }
        home.json(&["correct", "contest", "SECRET-ref", "1", "2", "passed"]);
        let draft = viva::domain::Draft { text: "SECRET words".to_owned(), seconds: 1 };
        app.save_draft(&"SECRET-ref".into(), &draft).unwrap();
        home.write("viva.backup-1", "SECRET words");

        let command: Vec<_> = command.split(' ').collect();
        assert_eq!(home.run(&command).code, 2, "it asks first");
        assert!(home.holds("SECRET words"));
        home.run(&[&command[..], &["--yes"]].concat()).success();
        assert!(!home.holds(if command[0] == "forget" { "SECRET" } else { "SECRET words" }));
        assert_eq!(home.holds("words of 12-01"), command[1] != "--all");
    }
}

#[test]
fn deleting_a_conclusion_leaves_the_rest_of_its_interview() {
    let (home, mut both) = (home(), line("12-30", &[OTHER], "2-"));
    let kept = line("12-30", &[POINT], "2+")["questions"][0].clone();
    both["questions"].as_array_mut().unwrap().push(kept);
    add(&home, [both]);
    home.json(&["correct", "pin", OTHER, "3"]);
    assert_eq!(home.json(&["correct", "delete", OTHER, "--yes"])["questions"], 1);
    assert_eq!(home.json(&["why", OTHER])["notes"], json!([]));
    assert_eq!(home.json(&["status"]), history(&[("12-30", "2+")]).json(&["status"]));
    assert_eq!(home.json(&["why", POINT])["evidence"][0]["question"], 2);
}

#[test]
fn an_erasure_that_was_cut_short_is_finished_by_the_next_start_and_a_typo_erases_nothing() {
    let home = history(&[("12-01", "2+")]);
    home.write("viva.backup-1", "SECRET words");
    home.run(&["forget", "typo", "--yes"]).failure();
    assert!(home.holds("SECRET words"));
    home.write("viva.unscrubbed", "");
    home.run(&["status"]).success();
    assert!(!home.holds("SECRET words") && !home.path("viva.unscrubbed").exists());
}

#[test]
fn a_forgotten_job_leaves_its_name_in_no_interview_or_note() {
    let home = history(&[("12-20", "2+ 3-"), ("12-22", "2+ 3-"), ("12-24", "2+ 3-")]);
    let posting =
        "Senior Engineer\n\nCompany: Zebra\n\nRequirements\n- Proficient in caching\n- Redis\n";
    home.pipe(&["add", "job", "-", "--at", "2026-12-01"], posting).success();
    home.json(&["correct", "tick", "knowledge_gap:caching.expiry@zebra"]);
    let mut gaps = home.open(&["gaps"]);
    assert_eq!(gaps.wait_for("@zebra").wait_for_exit(), 0);
    let mut app = home.open(&["interview", "--job", "zebra", "--topic", "redis"]);
    app.wait_for("Zebra asks for it").press("half a thought").wait_for("half a thought").quit();

    home.run(&["forget", "zebra", "--yes"]).success();
    assert!(!home.holds("Zebra") && !home.holds("zebra"));
    assert!(home.holds("half a thought") && home.point(POINT)["answers"] == 3);
}

#[test]
fn a_forgotten_resume_leaves_its_titles_in_no_debrief() {
    let home = home();
    let resume = "# A Name\n\n## Experience\n\n### Zookeeper, Giraffe Ltd\n\n2022 - 2024\n\n- Led the feeding\n";
    home.pipe(&["add", "resume", "-", "--ref", "cv"], resume).success();
    let id = home.json(&["experiences"])["experiences"][0]["id"].clone();
    let notes = format!(
        "Q: What did you do?\nA: I helped with the hay.\nPoint: {}\n",
        id.as_str().unwrap()
    );
    home.pipe(&["add", "interview", "-", "--yes"], notes).success();

    home.run(&["forget", "cv", "--yes"]).success();
    assert!(!home.holds("Giraffe") && !home.holds("ookeeper") && home.holds("the hay"));
}

#[test]
fn forgetting_a_version_keeps_the_exports_of_the_next_one() {
    let home = history(&[("12-01", "2+")]);
    let files = ["12-01", "12-01 (2)", "12-01-2"].map(|name| format!("exports/{name}.docx"));
    files.iter().for_each(|file| home.write(file, ""));
    home.run(&["forget", "12-01", "--yes"]).success();
    assert_eq!(files.map(|file| home.path(&file).exists()), [false, false, true]);
}

#[test]
fn an_interview_that_loses_its_only_question_is_gone() {
    let home = home();
    home.interview().press("\t").press("d").wait_for("Missed L2").quit();
    home.json(&["correct", "delete", POINT, "--yes"]);
    assert_eq!(home.json(&["sources"])["sources"], json!([]));
}

#[test]
fn forgetting_lists_what_else_would_go_before_it_asks() {
    let home = history(&[("12-01", "2+"), ("12-02", "2+")]);
    let contest = home.json(&["correct", "contest", "12-01", "1", "2", "missed"]);
    let before = home.run(&["export"]).success();
    let said = home.run(&["forget", "12-01"]).stderr;
    let expected = format!("would be erased too:\n  {}", contest["ref"].as_str().unwrap());
    assert!(said.contains(&expected) && !said.contains("12-02"), "{said}");
    assert!(home.run(&["forget", "12-02"]).stderr.contains("No other source"));
    assert_eq!(home.run(&["export"]).success(), before);
}
