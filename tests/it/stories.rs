//! Deep-dives on the resume, behavioural questions, the defense outline and the Resume screen.

use serde_json::Value;

use crate::harness::{ENTER, Home, POINT, TAB, Terminal};

const LINE: &str = "Led the checkout rewrite and cut p99 latency from 800 ms to 200 ms";
const RESUME: &str = "# Sam Rivera

## Experience

### Backend Engineer, Northwind (2022 - 2025)

- Led the checkout rewrite and cut p99 latency from 800 ms to 200 ms
- Maintained the nightly export jobs
- Tech stack: spreadsheets and patience

## Skills

- Proficient in Caching
";
const POSTING: &str = "# Backend Engineer at Acme

## Requirements

- Familiar with Caching
";

/// Clear on all but the trade-off.
const STORY: &str = "At the time the checkout service kept timing out during sales, and merchants \
    complained about abandoned carts. The goal was to bring checkout latency under the payment \
    provider's timeout before November. I profiled the order endpoint, batched the inventory \
    lookups and cached the price table. As a result p99 latency fell from 800 ms to 200 ms. \
    I led the backend work, and a teammate built the payment form.";
const TRADE_OFF: &str = "We considered read replicas instead of a cache, but replication lag would \
    have shown stale stock to buyers.";
const MEASURED: &str = "It came from the Grafana dashboard, the week before and the week after.";
const MY_PART: &str = "I led the backend work, and a teammate built the payment form.";

#[test]
fn from_a_resume_and_a_posting_through_a_deep_dive_to_the_changed_outline_and_match_card() {
    let home = with_documents(&[]);
    let missed = r#"{"ref":"real","at":"2026-03-08T10:00:00Z","setting":"real","questions":[{"points":["caching.eviction"],"layers":[{"level":1,"passed":false}]}]}"#;
    home.pipe(&["add", "interview", "-"], missed).success();
    let mut app = home.open(&["interview"]);
    app.wait_for("Your answer").press(TAB).press("x").wait_for("Report").press(ENTER);
    app.wait_for("Changed today").go_to("Resume").wait_for("Press a to add").press("a");
    add(&mut app, &home, "cv.md");
    app.wait_for("Resume · cv").go_to("Jobs").press("a");
    add(&mut app, &home, "acme.md");
    app.wait_for("not enough evidence");
    let card = || home.json(&["match", "acme"])["requirements"][0]["interviews"].clone();
    assert_eq!(card(), "not_enough_evidence");

    app.go_to("Resume")
        .wait_for("Led the")
        .press("j")
        .wait_for("How was “800 ms to 200 ms” measured?")
        .snapshot("resume-outline");
    app.press(ENTER).wait_for("Deep-dive").wait_for("checkout rewrite").submit(STORY);
    app.wait_for("· trade-off").snapshot("deep-dive").submit(TRADE_OFF);
    app.wait_for("· how it was measured").submit(MEASURED);
    app.wait_for("· your own part").submit(MY_PART);
    app.wait_for("Clear: your own part").press(ENTER).wait_for("3 of 3 follow-ups clear");
    app.snapshot("deep-dive-report").press(ENTER).wait_for("[Resume]");

    // The line has held, so it leaves the outline. A second miss on the skill decides the card.
    app.go_to("Resume").press("g").wait_for("› Caching: “Proficient in Caching”");
    assert!(!outline(&home).iter().any(|line| line["line"] == LINE));
    app.press(ENTER).wait_for("Your answer").press(TAB).press("d").wait_for("Missed");
    app.go_to("Jobs").wait_for("1 gap");
    assert_eq!(card(), "gap");

    app.go_to("Resume").press(TAB).wait_for("held 3 of 3").press("jjj");
    app.wait_for("was measured: clear").snapshot("resume-lines");
    app.press(TAB).wait_for("role shown").snapshot("resume-experiences").quit();
}

#[test]
fn a_line_that_gives_way_stays_first_with_the_follow_up_that_it_failed() {
    let home = with_documents(&["resume"]);
    assert!(!outline(&home).iter().any(|line| line.to_string().contains("Tech stack")));
    let first = outline(&home).remove(0);
    assert_eq!((first["line"].as_str(), &first["holds"]), (Some(LINE), &Value::Null));

    let mut app = home.open(&["interview", "--topic", first["topic"].as_str().unwrap()]);
    app.wait_for("Your answer")
        .submit(STORY)
        .wait_for("· trade-off")
        .submit("It was best practice.");
    app.wait_for("· how it was measured").submit(MEASURED).wait_for("· your own part");
    app.submit("We all did a bit of everything.").wait_for("Not clear to me yet: your own part");
    let first = outline(&home).remove(0);
    assert_eq!(
        (first["line"].as_str(), first["standing"].as_str()),
        (Some(LINE), Some("held 1 of 3"))
    );
    assert_eq!(first["follow_up"], "What else could you have done, and why didn't you?");
    assert_eq!(facet(&home, "boundary"), "unclear once");

    app.press("c")
        .wait_for("record it")
        .press("y")
        .press(ENTER)
        .wait_for("Clear: your own part")
        .quit();
    assert_eq!(outline(&home)[0]["standing"], "held 2 of 3");
    assert_eq!(facet(&home, "boundary"), "clear");
}

#[test]
fn a_figure_told_differently_is_settled_from_the_resume_screen() {
    let home = with_documents(&["resume"]);
    let mut app =
        home.open(&["interview", "--topic", outline(&home)[0]["topic"].as_str().unwrap()]);
    app.wait_for("Your answer").submit(&STORY.replace("to 200 ms", "to 600 ms"));
    app.wait_for("does not match").press(TAB).press("x").wait_for("Report").go_to("Resume");
    app.wait_for("[Defense outline]").press(TAB).press(TAB).wait_for("1 finding").press("c");
    app.wait_for("“800 ms to 200 ms” is the right figure").snapshot("resume-corrections");
    let has_finding = |screen: &vt100::Screen| screen.contents().contains("1 finding");
    app.press(ENTER).wait_until("no finding", |screen| !has_finding(screen));
    app.wait_for("undo").press("u").wait_until("the finding again", has_finding).quit();
}

#[test]
fn a_behavioural_story_is_evidence_of_its_competency() {
    let home = Home::with_ladder();
    let mut app = home.open(&["interview", "--topic", "competencies.ownership"]);
    app.wait_for("1 of 1 · Behavioural › Taking ownership").submit(STORY);
    app.wait_for("· trade-off").submit(TRADE_OFF).wait_for("Clear: trade-off");
    app.snapshot("behavioural").press(ENTER).wait_for("held L3").quit();
    assert_eq!(home.point("competencies.ownership")["answers"], 1);
    let why = home.run(&["why", "competencies.ownership"]).success();
    assert!(why.contains("read replicas"), "{why}");
}

#[test]
fn each_format_asks_its_kinds_of_question_in_order() {
    let table: [(&str, &[&str], &[&str]); 4] = [
        ("deep-dive", &["resume"], &["Introduction", "Deep-dive › Backend", "Deep-dive › Backend"]),
        ("Project deep dive", &[], &["Introduction", "Deep-dive › a project of your choice"]),
        ("behavioral", &[], &["Introduction", "Behavioural", "Behavioural", "Behavioural"]),
        ("comprehensive", &["resume"], &["Introduction", "Deep-dive", "Caching", "Behavioural"]),
    ];
    for (format, documents, titles) in table {
        let home = with_documents(documents);
        let mut app = home.open(&["interview", "--format", format]);
        for (number, title) in (1..).zip(titles) {
            app.wait_for(&format!("{number} of {} · {title}", titles.len())).press(TAB).press("s");
        }
        app.wait_for("Report").quit();
    }
}

#[test]
fn an_interview_for_a_job_asks_what_the_job_needs() {
    let home = with_documents(&["job"]);
    home.write("config.toml", "technologies = [\"redis\"]");
    home.open(&["interview", "--job", "acme"]).wait_for("1 of 1 · Caching › Expiry").quit();
    assert_eq!(home.json(&["outline", "--job", "acme"])["outline"][0]["topic"], POINT);

    let error = home.run(&["interview", "--job", "acne"]).failure();
    assert!(error.contains("the nearest is `acme`"), "{error}");
    let error = home.run(&["interview", "--topic", "cv:99"]).failure();
    assert!(error.contains("no line of a resume"), "{error}");
}

#[test]
fn without_a_resume_the_outline_comes_from_the_chosen_technologies() {
    let outline = outline(&Home::empty());
    assert_eq!(outline.len(), 8);
    assert!(outline.iter().all(|line| line["holds"].is_null() && line["follow_up"] != ""));
}

#[test]
fn the_first_run_offers_to_add_a_resume() {
    let home = with_documents(&[]);
    std::fs::remove_file(home.path("config.toml")).unwrap();
    let mut app = home.open(&[]);
    app.wait_for("What role").press(ENTER).press(ENTER).wait_for("ask about?").press("r");
    add(&mut app, &home, "cv.md");
    app.wait_for("Resume: cv")
        .press(ENTER)
        .wait_for("Your answer")
        .wait_for("Led the checkout")
        .quit();
}

trait Tabs {
    fn go_to(&mut self, tab: &str) -> &mut Self;
}

impl Tabs for Terminal {
    fn go_to(&mut self, tab: &str) -> &mut Self {
        let tabs = self.text().replace(['[', ']'], " ");
        let digit = tabs.split_whitespace().position(|name| name == tab).unwrap();
        self.press(&digit.to_string()).wait_for(&format!("[{tab}]"))
    }
}

/// A home with both files, of which these kinds have been added.
fn with_documents(added: &[&str]) -> Home {
    let home = Home::with_ladder();
    for (kind, file, text) in [("resume", "cv.md", RESUME), ("job", "acme.md", POSTING)] {
        home.write(file, text);
        if added.contains(&kind) {
            home.run(&["add", kind, home.path(file).to_str().unwrap()]).success();
        }
    }
    home
}

/// Fills in the open form.
fn add(app: &mut Terminal, home: &Home, file: &str) {
    app.wait_for("Paste the text").paste(home.path(file).to_str().unwrap());
    app.wait_for("read the file").press(ENTER).wait_for("## ").submit("");
}

fn outline(home: &Home) -> Vec<Value> {
    home.json(&["outline"])["outline"].as_array().unwrap().clone()
}

fn facet(home: &Home, name: &str) -> Value {
    let experiences = home.json(&["experiences"]);
    let mut facets = experiences["experiences"][0]["facets"].as_array().unwrap().iter();
    facets.find(|facet| facet["facet"] == name).unwrap()["standing"].clone()
}

#[test]
fn forgetting_a_resume_erases_the_questions_that_quoted_it() {
    let home = with_documents(&["resume"]);
    let mut app =
        home.open(&["interview", "--topic", outline(&home)[0]["topic"].as_str().unwrap()]);
    app.wait_for("Your answer").submit(STORY).wait_for("· trade-off").quit();
    home.run(&["forget", "cv", "--yes"]).success();
    let database = std::fs::read(home.path("viva.db")).unwrap();
    assert!(!String::from_utf8_lossy(&database).contains("checkout rewrite"));
    home.open(&[]).wait_for("Practise").quit();
}
