//! The user's own files, and what viva says when they are wrong.

use crate::harness::{Home, POINT};

const LADDER: &str = include_str!("fixtures/expiry.toml");
const CATALOG: &str = include_str!("fixtures/catalog.toml");

#[test]
fn a_malformed_file_is_named_with_its_line_and_cause() {
    let (ladder, catalog) = ("rubrics/caching/expiry.toml", "catalog/caching.toml");
    let table = [
        (
            ladder,
            LADDER.replace("level = 2", "level = 9"),
            "expiry.toml:15: a level is 1 to 5, not 9",
        ),
        (
            ladder,
            LADDER.replace("level = 2", "level = 1"),
            "expiry.toml:14: a second rung at level 1",
        ),
        (ladder, LADDER.replace("level = 2", "level = "), "expiry.toml:15: "),
        (ladder, LADDER.replace("mistakes", "mistake"), "expiry.toml:21: unknown field `mistake`"),
        (
            ladder,
            LADDER.replace(r#"["Keys expire at different times."]"#, "[]"),
            "expiry.toml:47: `says` needs",
        ),
        (
            ladder,
            LADDER.replace("g.expiry", "g.expiri"),
            "expiry.toml:1: `caching.expiri` is no known point; the nearest is `caching.expiry`",
        ),
        (
            catalog,
            CATALOG.replace("name = \"Caching\"", ""),
            "caching.toml:1: missing field `name`",
        ),
        (
            catalog,
            CATALOG.replace("importance = 3", "importance = 7"),
            "caching.toml:5: the point `caching.expiry` has importance 7",
        ),
        (
            catalog,
            CATALOG.replace("caching.write_", "cache.write_"),
            "caching.toml:15: the point `cache.write_through` must be",
        ),
        (
            catalog,
            CATALOG.replace("[\"caching.eviction", "[\"caching.evict"),
            "caching.toml:8: `caching.evict` is no known point",
        ),
        (
            "config.toml",
            "\nstage = 'wizard'".into(),
            "config.toml:2: a stage is intern, junior, mid or senior",
        ),
        (
            "config.toml",
            "\n\ntechnologies = ['redsi']".into(),
            "config.toml:3: `redsi` is no known technology, topic or point; the nearest is `redis`",
        ),
        (
            "sessions/mine.toml",
            "name = 'Mine'\nquestions = 0".into(),
            "mine.toml:2: `questions` needs a whole number from 1",
        ),
        (
            "config.toml",
            "minutes = '30'".into(),
            "`minutes` needs a positive whole number, not text in quotes",
        ),
        ("config.toml", "technologies = 'go'".into(), "`technologies` needs a list in [ ]"),
        ("config.toml", "stage\u{a0}= 'mid'".into(), "the line has a no-break"),
        ("config.toml", "stage = “mid”".into(), "the line has a curly quote"),
        ("config.toml", "```toml\nstage = 'mid'\n```".into(), "the line has a code fence"),
    ];
    for (file, text, expected) in table {
        let home = Home::with_ladder();
        home.write(file, text);
        let error = home.run(&["interview"]).failure();
        assert!(error.contains(expected), "expected `{expected}` in: {error}");
    }
}

#[test]
fn own_files_add_to_the_built_in_ones_however_they_were_saved() {
    let home = Home::with_ladder();
    let windows = format!("\u{feff}{}", LADDER.replace('\n', "\r\n"));
    home.write(
        "rubrics/caching/expiry.toml",
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    home.write(
        "catalog/redis.toml",
        "id = 'redis'\nname = 'Redis'\n[[points]]\nid = 'Redis.Ours'\nname = 'Ours'",
    );
    home.write("config.toml", "stage = ' Senior'");
    home.write("sessions/mine.toml", "name = 'Mine'\nquestions = 1\nmix = 'Drill'");

    let list = home.json(&["catalog", "list"]);
    let points = list["technologies"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|t| t["points"].as_array().unwrap());
    let rungs = |id| {
        points.clone().find(|point| point["id"] == id).unwrap()["rungs"].as_array().unwrap().len()
    };
    assert_eq!((rungs(POINT), rungs("redis.ours")), (3, 0));
    assert!(rungs("redis.persistence.aof_rewrite") >= 3);
}

#[test]
fn without_a_terminal_viva_names_the_commands_that_work() {
    for arguments in [&[][..], &["interview"]] {
        let error = Home::empty().run(arguments).failure();
        assert!(error.contains("needs a terminal") && error.contains("viva status"), "{error}");
    }
    assert_eq!(Home::empty().run(&["interview", "--level", "9"]).code, 2);
}
