//! How soon input past a limit is refused, and how the time grows below the limits.
//!
//! `cargo bench --bench limits -- [PROGRAM]`. Every run is a whole process whose address space
//! `prlimit` holds to 512 MB, so this needs Linux.

#[path = "../tests/it/documents/samples.rs"]
mod samples;

use std::fs::File;
use std::io::{self, Read, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use samples::{docx, inflating_pdf, pdf};
use serde_json::json;

const JOB: &str = "Backend Engineer | Tern Labs\nMar 2021 - Jun 2023\n\
    - Led the move of the order service to Go and Kafka, for 1,200 merchants\n\
    - Cut P99 latency from 800 ms to 200 ms with Redis and a covering index\n\
    - Helped the platform team put Docker images on Kubernetes, with Terraform\n";
const NEEDS: &str = "Requirements:\n- 3+ years of experience with Go, Rust or Java\n\
    - Proficient in PostgreSQL and Redis, ideally with Kafka\n- Clear writing, and care for users\n\
    Nice to have:\n- A cloud such as AWS or GCP\n- Docker and Kubernetes; Terraform is a plus\n";
const TURNS: &str = "Q: How does Redis rewrite the AOF without blocking its clients?\n\
    A: It forks a child, which writes the current data while the parent serves.\nResult: passed\n\
    Follow-up: What if memory is tight?\nA: Each page that changes is copied. (failed)\n";
/// About one page.
const USUAL_BYTES: usize = 2_800;

fn main() {
    let named = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let program = PathBuf::from(named.unwrap_or(env!("CARGO_BIN_EXE_viva").to_owned()));
    refusals(&program);
    growth(&program);
}

fn refusals(program: &Path) {
    println!("{:<44}{:>8}{:>8}", "milliseconds to refuse", "file", "pipe");
    let check = |name: &str, command: &str, start: &[u8], length: u64, cause: &str| {
        let home = Home::new(program, start, length);
        let times = [false, true].map(|is_piped| home.time(command, is_piped, Some(cause)));
        println!("{name:<44}{}", times.concat());
    };
    let document = |name, file: Vec<u8>, cause| check(name, "add resume", &file, 0, cause);
    check("document over 20 MB", "add resume", b"Work", 20_000_001, "20 MB");
    check("notes of 400 MB", "add interview", b"Q: Why?", 400_000_000, "20 MB");
    document("PDF of 51 pages", pdf(&[(40, JOB)], 51, ""), "51 pages");
    document("PDF that unpacks to 2 GB", inflating_pdf(2_000), "100 MB");
    document("PDF with 3 MB of text", pdf(&[(40, &"word ".repeat(12_000))], 50, ""), "50 pages");
    document("DOCX that unpacks to 101 MB", docx(&" ".repeat(101_000_000)), "100 MB");
    document("DOCX with 37 MB of XML", docx(&JOB.repeat(85_000)), "50 pages");
    document("DOCX with 7 MB of XML", docx(&JOB.repeat(16_000)), "50 pages");
    document("text of 19 MB", JOB.repeat(70_000).into(), "50 pages");
    document("HTML of 19 MB", format!("<html>{}", JOB.repeat(70_000)).into(), "50 pages");
    document(
        "JSON of 19 MB",
        format!(r#"{{"work":[{}0]}}"#, "0,".repeat(9_500_000)).into(),
        "50 pages",
    );
    document("HTML nested 50,000 deep", "<div>".repeat(50_000).into(), "nested");
    let long = "word ".repeat(4_001);
    check(
        "answer over 20,000 characters",
        "add interview",
        interview(0, &long).as_bytes(),
        0,
        "20000",
    );
    check("log over 500 MB", "import", b"{", 500_000_001, "500 MB");
    check("interviews over 500 MB", "add interview", b"{", 500_000_001, "500 MB");

    let server = format!("name = 'ollama'\nmodel = 'any'\nbase_url = '{}'", endless_server());
    for (name, provider, answer, cause) in [
        ("the same answer, to grade", &*server, &*long, "20000"),
        ("endless reply from a server", &server, "It forks.", "2 MB"),
        ("endless reply from a command", "name = 'command'\ncommand = 'yes'", "It forks.", "2 MB"),
    ] {
        let line =
            json!({"question": "Why?", "criteria": [{"says": ["It is."]}], "answer": answer});
        let home = Home::new(program, line.to_string().as_bytes(), 0);
        std::fs::write(home.path("config.toml"), format!("[provider]\n{provider}")).unwrap();
        println!("{name:<52}{}", home.time("grade", true, Some(cause)));
    }
}

fn growth(program: &Path) {
    println!("\n{:<44}{:>8}{:>8}{:>8}", "milliseconds to read", "usual", "×10", "×100");
    let check = |name: &str, command: &str, file: &dyn Fn(usize) -> Vec<u8>| {
        let times = [1, 10, 100]
            .map(|times| Home::new(program, &file(times), 0).time(command, false, None));
        println!("{name:<44}{}", times.concat());
    };
    let filled = |piece: &str, times: usize| piece.repeat(times * USUAL_BYTES / piece.len());
    let resume = |times| format!("Experience\n{}", filled(JOB, times));
    let one_line = |piece: &str, times| filled(piece, times).replace('\n', " ");
    // A draft is held against a resume of its own size, so its work can grow with the square.
    for (name, piece, largest) in [
        ("jobs", JOB, 100),
        ("one line", &JOB.replace('\n', " "), 100),
        ("short lines", "Go\n", 10),
        ("short bullets", "- Led 5\n", 10),
        ("short entries", "Tester 2020\n", 10),
    ] {
        let text = |times| format!("Experience\nTester 2020\n{}", filled(piece, times));
        check(&format!("resume, {name}"), "add resume", &|times| text(times).into());
        let times = [1, 10, 100].into_iter().filter(|times| *times <= largest).map(|times| {
            let home = Home::new(program, text(times).as_bytes(), 0);
            home.time("add resume", false, None);
            home.time("resume check", false, None)
        });
        println!("{:<44}{}", "  checked as a draft of itself", times.collect::<String>());
    }
    let reworded = [1, 10, 100].map(|times| {
        let home = Home::new(program, resume(times).as_bytes(), 0);
        home.time("add resume", false, None);
        std::fs::write(home.path("input"), resume(times).replace("Cut", "Brought")).unwrap();
        home.time("resume check", false, None)
    });
    println!("{:<44}{}", "a draft with every job reworded", reworded.concat());
    check("posting", "add job", &|times| filled(NEEDS, times).into());
    check("posting, one line", "add job", &|times| one_line(NEEDS, times).into());
    check("posting, short lines", "add job", &|times| filled("Go\n", times).into());
    let debrief = "add interview --yes";
    check("debrief", debrief, &|times| filled(TURNS, times).into());
    check("debrief, short lines", debrief, &|times| (filled("Q: Go?\n", times) + TURNS).into());
    let page = &format!("Experience\n{}", JOB.repeat(9));
    let side = "Skills\nGo\nRedis\nKafka\nEducation\nBSc, Oslo\n";
    check("PDF of 1, 5 and 50 pages", "add resume", &|times| {
        pdf(&[(40, page)], times.div_ceil(2), "")
    });
    check("the same in two columns", "add resume", &|times| {
        pdf(&[(40, page), (480, side)], times.div_ceil(2), "")
    });
    check("DOCX", "add resume", &|times| docx(&resume(times)));
    let html = |times| format!("<html><p>{}", resume(times).replace('\n', "<p>"));
    check("HTML", "add resume", &|times| html(times).into());
    let nested = |times| "<table><td><div>".repeat(2 * times) + "<html>Work";
    check("HTML, 2, 20 and 200 tables deep", "add resume", &|times| nested(times).into());
    let lines =
        |times: usize| (0..100 * times).map(|n| interview(n, "It forks.")).collect::<String>();
    check("JSON Lines, 100 to 10,000 interviews", "add interview", &|times| lines(times).into());
    check("their export", "import", &|times| {
        let home = Home::new(program, lines(times).as_bytes(), 0);
        home.time("add interview", false, None);
        home.command("export").output().unwrap().stdout
    });
}

fn interview(number: usize, answer: &str) -> String {
    let layers = json!([{"level": 2, "passed": true, "answer": answer}]);
    let questions = json!([{"points": ["redis.persistence.aof"], "layers": layers}]);
    let line = json!({"ref": number.to_string(), "at": "2026-03-01", "setting": "real", "questions": questions});
    format!("{line}\n")
}

/// A server on loopback whose reply never ends. Returns its address.
fn endless_server() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let mut reply = b"HTTP/1.1 200 OK\r\n\r\n".chain(io::repeat(b' '));
            client.read(&mut [0; 1]).and_then(|_| io::copy(&mut reply, &mut client)).ok();
        }
    });
    address
}

/// An empty home with one file to read.
struct Home<'a> {
    program: &'a Path,
    folder: tempfile::TempDir,
    /// How much of the file is not padding.
    written: u64,
}

impl<'a> Home<'a> {
    /// The file is padded to `length` if it is shorter.
    fn new(program: &'a Path, start: &[u8], length: u64) -> Self {
        let home =
            Self { program, folder: tempfile::tempdir().unwrap(), written: start.len() as u64 };
        let mut file = File::create(home.path("input")).unwrap();
        file.write_all(start).unwrap();
        file.set_len(length.max(home.written)).unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new("prlimit");
        command.arg("--as=512000000").arg(self.program).args(arguments.split(' '));
        command.env("VIVA_HOME", self.folder.path());
        command
    }

    /// One cell of a table. It is followed by the error if the run did not end as expected.
    fn time(&self, arguments: &str, is_piped: bool, refusal: Option<&str>) -> String {
        let (mut command, path) = (self.command(arguments), self.path("input"));
        if arguments != "grade" {
            command.arg(if is_piped { Path::new("-") } else { &path });
        }
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let started = Instant::now();
        let mut child = command.spawn().expect("prlimit is installed");
        let (mut pipe, file) = (child.stdin.take().unwrap(), File::open(path).unwrap());
        // Reading the padding from the disk would be timed too.
        let length = file.metadata().unwrap().len();
        let padded = file.take(self.written).chain(File::open("/dev/zero").unwrap()).take(length);
        let mut file = io::BufReader::with_capacity(1 << 16, padded);
        std::thread::spawn(move || is_piped && io::copy(&mut file, &mut pipe).is_ok());
        let output = child.wait_with_output().unwrap();
        let (time, said) = (started.elapsed().as_millis(), String::from_utf8_lossy(&output.stderr));
        let is_right = match refusal {
            Some(cause) => output.status.code() == Some(1) && said.contains(cause),
            None => output.status.success(),
        };
        if is_right { format!("{time:>8}") } else { format!("{time:>8} FAILED {said:.200?}") }
    }
}
