//! Reading documents and what people say, from bytes to meaning.

mod debriefs;
mod files;
mod layouts;
mod postings;
mod properties;
mod resumes;
pub mod samples;
mod wording;

use std::sync::LazyLock;

use viva::content::Content;
use viva::import::Vocabulary;

static CONTENT: LazyLock<Content> =
    LazyLock::new(|| Content::load(tempfile::tempdir().unwrap().path()).unwrap());
static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::new(&CONTENT.catalog));

const RESUME: &str = "\
Zoë Marsh
zoe@example.com | github.com/zoe | +1 415 555 0199

Experience

Backend Engineer | Figma
Mar 2021 - Present
- Led the move of the café order service to Go
- Cut P99 latency from 800 ms to 200 ms with Redis

Data Intern | Tern Labs
Jun 2020 - Sep 2020
- Helped build Kafka consumers; never used Spark

Projects

Tidewatch
- Built a tide alert app alone, for 1,200 users

Skills
- Expert in Redis, familiar with C and Python
";
