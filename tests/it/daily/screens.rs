//! Today, Skills and History in a pseudo-terminal.

use crate::harness::{ENTER, ESC, Home, POINT, RIGHT, TAB, Terminal, WRONG};

/// Answers the question on the screen, checks it, and ends the interview.
fn answer(app: &mut Terminal, right: bool) {
    app.wait_for("Your answer").submit(if right { RIGHT } else { WRONG }).wait_for("so this is");
    app.press(if right { "yyy\r" } else { "n\r" }).wait_for(if right {
        "Passed L2"
    } else {
        "Missed L2"
    });
    app.press(TAB).wait_for("End the interview").press("x").wait_for("Report").quit();
}

#[test]
fn over_several_days_a_miss_becomes_a_gap_is_resolved_fades_and_is_retested() {
    let mut home = Home::with_ladder();
    let state = |home: &Home| {
        let findings = home.json(&["status"])["findings"].as_array().unwrap().clone();
        let mut findings: Vec<_> =
            findings.iter().map(|f| format!("{} {}", f["kind"], f["state"])).collect();
        findings.sort();
        format!("{}: {}", home.point(POINT)["gate"], findings.join(", ")).replace('"', "")
    };
    answer(&mut home.interview(), false);
    assert_eq!(state(&home), "suspected: ");

    home.set("VIVA_NOW", "2026-03-11T10:00:00Z");
    let mut app = home.open(&[]);
    app.wait_for("› Drill 1 due point")
        .press(ENTER)
        .wait_for("you missed it yesterday")
        .wait_for("Your busiest key");
    answer(&mut app, false);
    assert_eq!(state(&home), "gap: knowledge_gap appeared");

    // Self-checked passes weigh little, so it takes several days of them.
    for day in ["12", "14", "18", "25"] {
        home.set("VIVA_NOW", &format!("2026-03-{day}T10:00:00Z"));
        answer(&mut home.open(&["drill", POINT]), true);
    }
    assert_eq!(state(&home), "met: knowledge_gap resolved");
    assert!(home.run(&["drill"]).success().contains("Nothing is due"));

    home.set("VIVA_NOW", "2026-07-01T10:00:00Z");
    assert_eq!(state(&home), "pending: knowledge_gap resolved, review_due appeared");
    let mut app = home.open(&["drill"]);
    app.wait_for("long enough ago to fade");
    answer(&mut app, true);
    assert_eq!(state(&home), "met: knowledge_gap resolved, review_due resolved");
}

#[test]
fn a_miss_from_elsewhere_is_taught_first_and_asked_on_a_later_day() {
    let home = Home::with_ladder();
    home.answered("2026-03-09T10:00:00Z", POINT, 1);
    let mut app = home.open(&[]);
    app.wait_for("› Learn Caching")
        .press(ENTER)
        .wait_for("Model answer")
        .wait_for("no grader")
        .snapshot("lesson");
    app.press(ESC).wait_for("Nothing is due until Wed 11 March").quit();
}

#[test]
fn a_conclusion_is_corrected_from_where_it_is_shown() {
    let home = Home::with_ladder();
    home.answered("2026-03-01T10:00:00Z", POINT, 1);
    home.answered("2026-03-03T10:00:00Z", POINT, 1);
    let mut app = home.open(&[]);
    app.wait_for("Practise").wait_for("no grader").snapshot("today");
    app.press("jjj").press(ENTER).wait_for("finding ").snapshot("prep");
    app.press("3").wait_for("was missed on").snapshot("skills");
    app.press(ENTER).wait_for("This would settle it").snapshot("evidence");
    app.press("c").wait_for("Ignore").snapshot("corrections");
    app.press("jj").press(ENTER).wait_for("by your correction");
    assert_eq!(home.point(POINT)["gate"], "pending");

    app.press(ESC).wait_for("/ search").press("/evicti").wait_for("Caching › Eviction");
    app.press("6").wait_for("Nothing matches").press(ESC).wait_for("/ search");
    app.press("6").wait_for("Acme (real)").snapshot("history");
    app.press(ENTER).wait_for("What happened").snapshot("predictions");
    app.press(ESC)
        .wait_for("side by side")
        .press("s")
        .wait_for("2 attempts")
        .press(ENTER)
        .wait_for("attempt 2 of 2")
        .snapshot("attempts");
    app.press(ESC)
        .wait_for("side by side")
        .press("c")
        .wait_for("Brier")
        .snapshot("calibration")
        .quit();
}

#[test]
fn a_point_without_a_ladder_is_no_dead_end() {
    let home = Home::with_ladder();
    let mut app = home.open(&[]);
    app.press("3").wait_for("Eviction").press("jjp").wait_for("no ladder yet").wait_for("provider");
    app.press("j").press(ENTER).wait_for("Fill in").quit();
    assert!(home.path("rubrics/caching/eviction.toml").exists());
}

#[test]
fn the_demo_is_labelled_downloads_nothing_and_leaves_nothing() {
    let mut home = Home::empty();
    let hub = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    hub.set_nonblocking(true).unwrap();
    home.set("HF_HUB_OFFLINE", "0");
    home.set("HF_ENDPOINT", &format!("http://{}", hub.local_addr().unwrap()));
    let mut app = home.open(&["demo"]);
    app.wait_for("fictional").wait_for("Drill").press("6").wait_for("Technical screen").quit();
    assert!(hub.accept().is_err() && !home.path("").exists());
}

#[test]
fn two_stars_give_a_bonus_that_today_names_and_removes() {
    let home = Home::with_ladder();
    for point in ["redis.persistence.aof", "redis.persistence.rdb"] {
        home.open(&["interview", "--topic", point])
            .wait_for("Your answer")
            .press(TAB)
            .press("*")
            .wait_for("Starred")
            .quit();
    }
    let mut app = home.open(&[]);
    app.wait_for("like 2 questions you starred").press("G").press(ENTER);
    app.wait_until("the bonus gone", |screen| {
        screen.contents().contains("Study plan") && !screen.contents().contains("favouring")
    })
    .quit();
}

#[test]
fn the_brief_recalls_the_rung_that_was_missed_and_not_the_one_at_the_bar() {
    let home = Home::with_ladder();
    home.run(&["config", "set", "stage", "mid"]).success();
    home.answered("2026-03-09T10:00:00Z", POINT, 1);
    let brief = home.run(&["prep", "--brief"]).success();
    let brief = brief.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        brief.contains("Your busiest key") && brief.contains("database is overloaded"),
        "{brief}"
    );
}

#[test]
fn the_minutes_a_day_are_changed_in_settings() {
    let home = Home::with_ladder();
    let mut app = home.open(&[]);
    app.press("7").wait_for("Minutes of practice").press("G\r").wait_for("leave it");
    app.press("\x1520\r").wait_for(" 20 ").quit();
    assert_eq!(home.json(&["plan"])["minutes_a_day"], 20);
}
