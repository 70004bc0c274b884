//! Typing and pasting.

use crate::harness::Home;

#[test]
fn a_paste_arrives_whole_and_unsubmitted() {
    let pasted = "if miss:\n\tdo_refill()\nlast line\n";
    for bracketed in [true, false] {
        let home = Home::with_ladder();
        let mut app = home.interview();
        if bracketed {
            app.paste(pasted)
        } else {
            app.press(&pasted.replace('\n', "\r"))
        };
        let screen = app.wait_for("last line").text();
        let editor = screen.split("Your answer").nth(1).unwrap();
        assert!(editor.contains("│ if miss:") && editor.contains("│     do_refill()"), "{screen}");
    }
}

#[test]
fn a_paste_longer_than_one_read_needs_no_further_key() {
    let home = Home::with_ladder();
    home.interview().press(&format!("{}finally", "and on ".repeat(300))).wait_for("finally");
}

#[test]
fn keys_that_arrive_together_with_a_resize_are_not_held_back() {
    let home = Home::with_ladder();
    let mut app = home.interview();
    for round in 0..30 {
        let typed = format!("key{round} ");
        app.resize((100 + round, 30)).press(&typed).wait_for(typed.trim());
    }
}

#[test]
fn the_cursor_follows_chinese_text_by_cells() {
    let home = Home::with_ladder();
    let mut app = home.interview();
    let (row, start) = app.screen().cursor_position();
    app.press("缓存雪崩了").press("\x1b[D\x1b[D\x7f").press("击").wait_for("缓存击崩了");
    assert_eq!(app.screen().cursor_position(), (row, start + 6));
}

#[test]
fn an_oversized_paste_is_refused_and_escapes_stay_text() {
    let home = Home::with_ladder();
    let mut app = home.interview();
    app.paste("a\x1b[2Jb\u{202e}c").wait_for("a[2Jbc");
    app.paste(&"x".repeat(20_001)).wait_for("over 20000 characters");
    assert!(!app.text().contains("xxx"));
}

#[test]
fn a_tab_in_the_margin_indents_code_and_opens_no_menu() {
    let home = Home::with_ladder();
    let mut app = home.interview();
    app.press("\r").press("\t").wait_for("Enter choose").press("\t").wait_for("^D submit");
    app.press("if x:\r")
        .wait_for("Tab indent")
        .press("\t")
        .press("def")
        .wait_for("│     def")
        .quit();
}

#[test]
fn prose_pasted_where_nothing_takes_text_runs_no_command() {
    let home = Home::with_ladder();
    let mut app = home.interview();
    app.submit("banana").wait_for("record a miss");
    app.press("yes it is quite so\r")
        .wait_for("Nothing here takes pasted text")
        .wait_for("record a miss")
        .quit();
}

#[test]
fn a_taller_terminal_shows_the_lines_that_had_scrolled_away() {
    let home = Home::with_ladder();
    let mut app = home.interview();
    app.resize((80, 24)).paste(&format!("first{}last", "\n".repeat(20))).wait_for("last");
    assert!(!app.text().contains("first"));
    app.resize((140, 40)).wait_for("first").press("!").wait_for("last!");
}
