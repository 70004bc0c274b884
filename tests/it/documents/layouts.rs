//! Resumes as job sites, forms and templates lay them out.

use viva::text;

use super::resumes::read;

#[track_caller]
fn check(resume: &str, expected: &[&str]) {
    let entries = read(resume).entries.into_iter();
    let named = entries.map(|e| format!("{} @ {}", e.title, e.organisation.unwrap_or_default()));
    assert_eq!(named.collect::<Vec<_>>(), expected);
}

#[test]
fn a_tenure_or_a_town_is_no_employer() {
    check(
        "Experience\nGlobex\n4 years 3 months\nStaff Engineer\nMarch 2023 - Present (1 year 10 months)\n\
         Berlin, Germany\nTester\nOctober 2020 - March 2023 · 2 yrs 6 mos\nGreater Lyon Area\n\
         Page 1 of 2\nInitech\nAnalyst\n2018 - 2020 (2 years)\nWrote reports.",
        &["Staff Engineer @ Globex", "Tester @ Globex", "Analyst @ Initech"],
    );
}

#[test]
fn a_label_is_no_name() {
    check(
        "Work\nJob title: Tester\nCompany: Acme\nLocation: Oslo\nDates: 01.2019 - 02.2021\n- Ran it",
        &["Tester @ Acme"],
    );
    check(
        "项目经历\n项目名称：秒杀系统\n项目时间：2021.03-2021.09\n项目描述：高并发",
        &["秒杀系统 @ "],
    );
}

#[test]
fn each_row_of_a_table_is_an_entry() {
    check(
        "## Projects\n| Project | Stack |\n|---|---|\n| Raftlet | Rust |\n| Quill | Go, SQLite |",
        &["Raftlet @ ", "Quill @ "],
    );
}

#[test]
fn a_period_keeps_both_ends_however_short() {
    for (written, expected) in [
        ("07/18 – 05/20", "2018-7 2020-5"),
        ("Jul-18 to present", "2018-7 now"),
        ("(2022–24)", "2022-0 2024-0"),
        ("Q3 2021 – Q1 2024", "2021-0 2024-0"),
        ("2019 – till date", "2019-0 now"),
        ("May '98 - Jun '03", "1998-5 2003-6"),
        ("open 24/7 to 12/31", ""),
    ] {
        let spelled = |end: Option<text::Month>| {
            end.map_or("now".into(), |end| format!("{}-{}", end.year, end.month.unwrap_or(0)))
        };
        let ends = text::period(written).map(|(found, _)| [found.start, found.end].map(spelled));
        assert_eq!(ends.map(|ends| ends.join(" ")).unwrap_or_default(), expected, "{written}");
    }
}
