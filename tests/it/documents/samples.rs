//! Writes small PDF and DOCX files, for tests and benchmarks.

use std::io::Cursor;

use office_oxide::core::opc::{OpcWriter, PartName};
use office_oxide::core::relationships::rel_types::OFFICE_DOCUMENT;

/// A PDF whose every page has each column of lines at its distance from the left edge.
pub fn pdf(columns: &[(u32, &str)], pages: usize, trailer: &str) -> Vec<u8> {
    let placed = columns.iter().flat_map(|(x, text)| {
        let lines = text.lines().enumerate();
        lines.map(move |(n, line)| format!("BT /F 10 Tf {x} {} Td ({line}) Tj ET\n", 760 - 14 * n))
    });
    pdf_of(placed.collect::<String>().as_bytes(), "", pages, trailer)
}

/// A small PDF whose one page unpacks to this many megabytes of spaces.
pub fn inflating_pdf(megabytes: usize) -> Vec<u8> {
    // Deflate's fixed codes: a block's header, a space, and then "repeat it 258 times".
    let bits = format!("110{}{}", "01010000", "1100010100000".repeat(megabytes * 1_000_000 / 258));
    let bytes =
        bits.as_bytes().chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit & 1));
    let stream: Vec<u8> = [0x78, 0x9c].into_iter().chain(bytes).collect();
    pdf_of(&stream, "/Filter/FlateDecode", 1, "")
}

fn pdf_of(content: &[u8], filter: &str, pages: usize, trailer: &str) -> Vec<u8> {
    let kids: String = (0..pages).map(|page| format!("{} 0 R ", page + 5)).collect();
    let page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 3 0 R>>>>>>";
    let opening = format!("<</Length {}{filter}>>\nstream\n", content.len());
    let mut objects = vec![
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        format!("<</Type/Pages/Count {pages}/Kids[{kids}]>>").into_bytes(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>".to_vec(),
        [opening.as_bytes(), content, b"\nendstream"].concat(),
    ];
    objects.extend(vec![page.to_vec(); pages]);
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), "0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (objects.len() + 1, file.len());
    let end = format!("trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{start}\n%%EOF");
    [file, format!("xref\n0 {size}\n{table}{end}").into_bytes()].concat()
}

/// With a paragraph for each line.
pub fn docx(text: &str) -> Vec<u8> {
    const SPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    const KIND: &str =
        "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";
    let body = text.replace('\n', "</w:t></w:r></w:p><w:p><w:r><w:t>");
    let xml = format!(
        r#"<w:document xmlns:w="{SPACE}"><w:body><w:p><w:r><w:t>{body}</w:t></w:r></w:p></w:body></w:document>"#
    );
    let mut package = OpcWriter::new(Cursor::new(Vec::new())).unwrap();
    package.add_part(&PartName::new("/word/document.xml").unwrap(), KIND, xml.as_bytes()).unwrap();
    package.add_package_rel(OFFICE_DOCUMENT, "word/document.xml");
    package.finish().unwrap().into_inner()
}
