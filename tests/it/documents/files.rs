//! PDF and DOCX, and files that cannot be read.

use viva::import;

use super::RESUME;
use super::resumes::{meaning, read};
use super::samples::{docx, inflating_pdf, pdf};

#[test]
fn pdf_columns_and_docx_read_like_the_text() {
    let text = RESUME.replace(['ë', 'é'], "e");
    let (main, side) = text.split_at(text.find("Projects").unwrap());
    for file in [pdf(&[(40, &text)], 1, ""), pdf(&[(40, main), (360, side)], 1, ""), docx(&text)] {
        assert_eq!(meaning(&read(file)), meaning(&read(RESUME)));
    }
}

#[test]
fn dates_at_the_right_edge_are_no_column() {
    let file = pdf(
        &[
            (40, "Work\nTester, Acme\n- Ran it\n- Fixed it\nAnalyst, Tern\n- Read it\n- Wrote it"),
            (480, "\n2021 - 2022\n\n\n2019 - 2020"),
        ],
        1,
        "",
    );
    assert_eq!(
        meaning(&read(file))[..2],
        ["Work: Tester, Acme, Some((2021, 0)), 2", "Work: Analyst, Tern, Some((2019, 0)), 2"]
    );
}

#[test]
fn a_bad_file_gets_its_cause() {
    let key = "ab".repeat(32);
    let lock = format!("/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<00><00>]");
    for (bytes, cause) in [
        (Vec::new(), "it has no text"),
        (b" \r\n\t".to_vec(), "it has no text"),
        (pdf(&[], 1, ""), "the PDF has no text"),
        (pdf(&[(40, "Work")], 51, ""), "it has 51 pages"),
        (pdf(&[(40, "Work")], 1, &lock), "the PDF is encrypted"),
        (b"%PDF-1.7\nnonsense".to_vec(), "the PDF is damaged"),
        (docx(RESUME)[..500].to_vec(), "cannot read it as DOCX"),
        ((0..=255).collect(), "it is damaged"),
        (br#"{"basics": "#.to_vec(), "its JSON is damaged"),
        (br#"{"name": "viva"}"#.to_vec(), "it is JSON, but not"),
        ("<div>".repeat(1_000).into_bytes(), "its HTML is nested"),
        ("word ".repeat(70_000).into_bytes(), "longer than 50 pages"),
        ("<my-tag>".repeat(1_000).replacen("my-tag", "html", 1).into_bytes(), "its HTML is nested"),
        (format!("<p>{}</p>", "word ".repeat(250_000)).into_bytes(), "longer than 50 pages"),
        (pdf(&[(40, &"word ".repeat(6_000))], 50, ""), "longer than 50 pages"),
        (
            format!(r#"{{"work": [{}0]}}"#, "0,".repeat(300_000)).into_bytes(),
            "longer than 50 pages",
        ),
        (inflating_pdf(101), "it unpacks to more than 100 MB"),
        (docx_of_size(101_000_000), "it unpacks to more than 100 MB"),
        (docx(&"_".repeat(8_000_000)), "longer than 50 pages"),
    ] {
        let error = import::text_of(bytes).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error} is not {cause}");
    }
}

/// A DOCX whose directory gives this size for its text.
fn docx_of_size(bytes: u32) -> Vec<u8> {
    let mut file = docx("Work");
    let name = file.windows(17).rposition(|name| name == b"word/document.xml").unwrap();
    file[name - 22..name - 18].copy_from_slice(&bytes.to_le_bytes());
    file
}
