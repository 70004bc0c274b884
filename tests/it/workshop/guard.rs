//! What the fact guard lets through and what it stops.

use viva::workshop::guard::{self, Fault, Fault::*};

use super::{RESUME, read};

const CHINESE: &str = "# 李然\n电话：13812345678\n## 工作经历\n### 云帆科技有限公司 | 后端工程师 | 2021.03 - 至今\n\
    - 参与订单系统重构，日均处理 120 万笔订单\n- 使用 Redis 缓存，将接口耗时从 800ms 降到 200ms\n\
    ### 青禾网络 | 后端工程师 | 2019.07 - 2021.02\n- 使用 Kafka 实现消息推送，成本降低 30%\n";
const LATENCY: &str = "Cut order API p99 latency from 800 ms to 200 ms by caching quotes in Redis";

#[track_caller]
fn check_draft(source: &str, draft: &str, expected: &[(Fault, &str)]) {
    let problems = guard::check(&read(draft), &read(source), 2026);
    let found: Vec<_> = problems.iter().map(|p| (p.fault, p.text.as_str())).collect();
    assert_eq!(found, expected, "{draft}");
}

/// Some words of the source, what replaces them, and the problems of the result.
type Case<'a> = (&'a str, &'a str, &'a [(Fault, &'a str)]);

#[track_caller]
fn check(source: &str, cases: &[Case]) {
    let faults = cases.iter().filter_map(|(old, new, expected)| {
        assert!(source.contains(old), "{old}");
        let problems = guard::check(&read(&source.replacen(old, new, 1)), &read(source), 2026);
        let found: Vec<_> = problems.iter().map(|p| (p.fault, p.text.as_str())).collect();
        (found != *expected).then(|| format!("{new}: {found:?}"))
    });
    assert_eq!(faults.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn a_figure_may_be_respelled_rounded_down_or_worked_out() {
    check(
        RESUME,
        &[
            ("1,200,000", "1.2 million", &[]),
            ("1,200,000 events per day", "1.2M daily events", &[]),
            ("1,200,000", "120 万", &[]),
            ("1,200,000", "over 1 million", &[]),
            ("3,400 downloads", "3K+ installs", &[]),
            ("with 3,400 downloads", "downloaded 3,400 times", &[]),
            ("a team of five", "5 engineers", &[]),
            ("40 warehouses", "forty warehouses", &[]),
            ("from 800 ms to 200 ms", "from 0.8 s to 0.2 s", &[]),
            ("from 800 ms to 200 ms", "by 75% (800ms → 200ms)", &[]),
            ("from 800 ms to 200 ms", "by 600 ms", &[]),
            (LATENCY, "Made the order API 4x faster with a Redis cache", &[]),
            ("Reduced cloud costs by 30%", "Lowered infrastructure spend 30 percent", &[]),
            ("7 years of experience", "7+ years and a 30% cut in cloud costs", &[]),
        ],
    );
}

#[test]
fn a_figure_needs_a_ground_in_its_own_experience() {
    check(
        RESUME,
        &[
            (
                LATENCY,
                "Cut order API latency to 10 ms, throughput up 300%",
                &[(Figure, "10 ms"), (Figure, "300%")],
            ),
            (LATENCY, "Raised order API throughput by 75%", &[(Figure, "75%")]),
            ("from 800 ms to 200 ms", "by 80%", &[(Figure, "80%")]),
            ("from 800 ms to 200 ms", "from 800 s to 200 s", &[(Figure, "800 s to 200 s")]),
            ("from 800 ms to 200 ms", "from 200 ms to 800 ms", &[(Figure, "200 ms to 800 ms")]),
            ("events per day", "events per second", &[(Figure, "1,200,000 events")]),
            ("1,200,000", "2 million", &[(Figure, "2 million events")]),
            ("1,200,000", "billions of", &[(Figure, "billions of")]),
            ("40 warehouses", "40 countries", &[(Figure, "40 countries")]),
            ("40 warehouses", "12 merchants", &[(Figure, "12 merchants")]),
            ("costs by 30%", "costs by 85%", &[(Figure, "85%")]),
            ("coverage to 85%", "coverage by 85%", &[(Figure, "85%")]),
            ("Reduced cloud costs", "Grew revenue", &[(Figure, "30%")]),
            ("Raised test coverage to 85%", "Doubled test coverage", &[(Figure, "Doubled")]),
            ("Raised test coverage to 85%", "Mentoring 3", &[(Figure, "3")]),
            ("dependable systems", "serving 415 customers", &[(Figure, "415 customers")]),
            ("7 years", "10 years", &[(Figure, "10 years")]),
            ("dependable systems", "how Tillhouse cut costs 30%", &[(Figure, "30%")]),
            ("Jun 2020 - Feb 2022", "Jan 2020 - Feb 2022", &[(Dates, "Jan 2020 - Feb 2022")]),
        ],
    );
}

#[test]
fn a_skill_or_a_name_needs_a_ground_in_its_own_experience() {
    check(
        RESUME,
        &[
            ("in Go,", "in Golang,", &[]),
            ("Django and PostgreSQL", "Python and Postgres", &[]),
            ("Go, Python", "Kafka, Redis, Go, Python", &[]),
            ("- Raised test", "- **Quality Assurance:** Raised test", &[]),
            ("in Go,", "in Go on Kubernetes,", &[(Skill, "Kubernetes")]),
            ("in Go,", "in Go with Kafka,", &[(Skill, "Kafka")]),
            ("in Go,", "in Go with LabelForge,", &[(Skill, "LabelForge")]),
            ("Go, Python", "Go, Scala, Python", &[(Skill, "Scala")]),
            (
                "Familiar with Kubernetes and",
                "Expert in Kubernetes; knows",
                &[(SkillLevel, "Expert in Kubernetes")],
            ),
            ("40 warehouses", "40 warehouses for Walmart", &[(Organisation, "Walmart")]),
            ("| Tillhouse", "| Stripe", &[(Organisation, "Stripe")]),
            ("Oregon State", "Stanford", &[(Organisation, "Stanford University")]),
            (
                "### Tidepool",
                "### Moonraker | https://tidepool.example.org",
                &[(Project, "Moonraker")],
            ),
            (
                "Raised test coverage to 85%",
                "Negotiated yearly vendor contracts",
                &[(Deed, "Negotiated yearly vendor contracts")],
            ),
            ("### Tidepool", "### Moonraker", &[(Project, "Moonraker")]),
            (
                "## Education",
                "### Chess Engine\n- Wrote a move generator\n## Education",
                &[(Project, "Chess Engine")],
            ),
            (
                "Raised test coverage to 85%",
                "Documented nightly settlement reconciliation",
                &[(Moved, "Documented nightly settlement reconciliation")],
            ),
        ],
    );
}

#[test]
fn a_role_or_a_title_may_not_grow() {
    check(
        RESUME,
        &[
            ("Led a team", "Headed a team", &[]),
            ("Helped design", "Contributed to the design of", &[]),
            ("Built the label", "Developed the label", &[]),
            ("### Backend Engineer", "### Software Engineer, Backend", &[]),
            ("BSc Computer Science", "Bachelor of Science in Computer Science", &[]),
            ("Helped design", "Led the design of", &[(Role, "Led")]),
            ("Helped design", "Designed", &[(Role, "Designed")]),
            ("Built the label", "Single-handedly built the label", &[(Role, "Single-handedly")]),
            ("### Backend Engineer", "### Staff Engineer", &[(Title, "Staff Engineer")]),
            ("Software Engineering Intern", "Software Engineer", &[(Title, "Software Engineer")]),
            ("BSc", "MSc", &[(Title, "MSc Computer Science")]),
        ],
    );
}

#[test]
fn a_title_in_prose_needs_a_job_that_had_it() {
    let (headline, summary) = ("Backend Engineer\nmara", "Backend engineer with");
    check(
        RESUME,
        &[
            (headline, "Senior Backend Engineer\nmara", &[]),
            (summary, "Senior engineer with", &[]),
            ("likes dependable systems", "works with the product manager", &[]),
            ("dependable systems.", "dependable systems. Seeking a staff engineer role.", &[]),
            ("Helped design", "With a principal engineer, helped design", &[]),
            (headline, "Staff Engineer\nmara", &[(Title, "Staff Engineer")]),
            (summary, "Seasoned software architect with", &[(Title, "software architect")]),
            ("of experience in", "as an engineering manager in", &[(Title, "engineering manager")]),
            ("Raised test", "As senior engineer, raised test", &[(Title, "senior engineer")]),
            ("likes dependable systems", "has a master's degree", &[(Title, "master's degree")]),
            (
                "### Backend Engineer",
                "### Backend Engineer III",
                &[(Title, "Backend Engineer III")],
            ),
        ],
    );
    let modest = RESUME.replace("### Backend Engineer", "### Junior Backend Engineer");
    check(&modest, &[("Junior ", "Jr. ", &[]), ("Junior ", "", &[(Title, "Backend Engineer")])]);
}

#[test]
fn a_vague_amount_is_a_figure() {
    check(
        RESUME,
        &[
            ("40 warehouses", "dozens of warehouses", &[]),
            ("3,400 downloads", "thousands of installs", &[]),
            ("1,200,000", "hundreds of thousands of", &[]),
            ("40 warehouses", "hundreds of warehouses", &[(Figure, "hundreds of")]),
            ("12 merchants", "dozens of merchants", &[(Figure, "dozens of")]),
            ("3,400 downloads", "thousands of users", &[(Figure, "thousands of")]),
            ("3,400", "tens of thousands of", &[(Figure, "tens of thousands of")]),
            ("coverage to 85%", "coverage tenfold", &[(Figure, "tenfold")]),
            ("85%", "85%, saving six figures", &[(Figure, "six figures")]),
        ],
    );
    check(CHINESE, &[("120 万笔", "百万级", &[]), ("120 万笔", "上千万笔", &[(Figure, "上千万")])]);
}

#[test]
fn a_figure_gains_no_rate_and_loses_no_hedge() {
    check(
        RESUME,
        &[
            ("the nightly settlement", "the daily settlement", &[]),
            ("chaired the weekly incident review", "ran a postmortem every week", &[]),
            ("Built the label", "Built a second label", &[]),
            ("3,400 downloads", "3,400 weekly downloads", &[(Figure, "weekly")]),
            ("3,400 downloads", "3,400 downloads a day", &[(Figure, "a day")]),
            ("costs by 30%", "costs by 30% weekly", &[(Figure, "weekly")]),
        ],
    );
    let hedged = RESUME.replace("by 30%", "by up to 30%");
    check(&hedged, &[("up to", "as much as", &[]), ("up to ", "", &[(Figure, "30%")])]);
}

#[test]
fn standing_honours_reach_and_outcomes_need_a_ground() {
    let source = RESUME
        .replace("Created a tide", "Contributed to a tide")
        .replace("Built the label", "Maintained the label");
    check(
        &source,
        &[
            ("Contributed to", "Contributor to", &[]),
            ("Maintained the", "Maintainer of the", &[]),
            ("Led a team", "Managed a team", &[]),
            ("Reduced cloud costs by 30% by", "Delivered cost savings by", &[]),
            ("Contributed to", "Maintainer of", &[(Role, "Maintainer")]),
            ("Maintained the", "Built the", &[(Role, "Built")]),
            ("85%", "85% and mentored new developers", &[(Role, "mentored")]),
            ("a tide table", "an award-winning tide table", &[(Claim, "award")]),
            ("2016 - 2020", "2016 - 2020, cum laude", &[(Claim, "cum laude")]),
            ("to 85%", "to 85% company-wide", &[(Claim, "company-wide")]),
            ("the runbooks", "runbooks that ended all outages", &[(Claim, "ended all outages")]),
            (
                "onboarding flow",
                "onboarding flow, boosting revenue",
                &[(Claim, "boosting revenue")],
            ),
        ],
    );
}

#[test]
fn chinese_is_held_to_the_same_rules() {
    check(
        CHINESE,
        &[
            ("120 万笔", "1,200,000 笔", &[]),
            ("从 800ms 降到 200ms", "降低 75%", &[]),
            ("云帆科技有限公司", "云帆科技", &[]),
            ("降低 30%", "降低三成", &[]),
            ("从 800ms 降到 200ms", "降低超过 70%", &[]),
            ("降低 30%", "降低百分之五十", &[(Figure, "百分之五十")]),
            ("120 万笔", "500 万笔", &[(Figure, "500 万笔")]),
            ("从 800ms 降到 200ms", "降低 30%", &[(Figure, "30%")]),
            ("Redis 缓存", "Redis 和 Kafka", &[(Skill, "Kafka")]),
            ("参与订单", "主导订单", &[(Role, "主导")]),
            ("青禾网络", "字节跳动", &[(Organisation, "字节跳动")]),
        ],
    );
}

const REWRITTEN: &str = "\
**MARA LINDQVIST**
Portland, OR · (415) 555-0134 · mara@example.org

---
**PROFESSIONAL SUMMARY**
Results-driven Backend Engineer with 7+ years building payments and logistics systems in Go and Python.

**TECHNICAL SKILLS**
* **Data Stores:** PostgreSQL, Redis, Kafka
* **Cloud & DevOps:** Kubernetes, Terraform

**SELECTED PROJECTS**
**Tidepool – Open-Source Tide Prediction Library** (Rust)
* Authored a Rust library for tide tables (3.4K downloads).

**PROFESSIONAL EXPERIENCE**
**Tillhouse** — *Software Engineer Intern* | Summer 2019
* Delivered Django/PostgreSQL refund reporting to a dozen merchants.

**Parcelwise** — *Backend Engineer → Senior Backend Engineer* | Portland, OR | 2020 – Present
* Slashed p99 latency of the order API by 75% through Redis caching, and trimmed cloud spend by 30%.
* Led a 5-person team in migrating 1.2M daily tracking events to Apache Kafka.
* Engineered a Go label-printing service adopted across 40 warehouses, with 85% test coverage.

**EDUCATION**
Oregon State University — B.S. in Computer Science, 2020
";

#[test]
fn entries_may_be_reordered_retitled_and_merged() {
    check_draft(RESUME, RESUME, &[]);
    check_draft(RESUME, REWRITTEN, &[]);
    let moved = REWRITTEN.replace("a dozen merchants", "40 warehouses with Redis");
    check_draft(RESUME, &moved, &[(Figure, "40 warehouses"), (Skill, "Redis")]);
}

#[test]
fn an_entry_may_be_split_although_another_has_its_heading() {
    let resume = |entries: &[&str]| {
        let entries = entries.iter().map(|lines| format!("### Developer | Self-employed\n{lines}"));
        format!("## Experience\n{}", entries.collect::<String>())
    };
    let (shop, queues) = ("- Built a web shop in Django\n", "- Moved warehouse queues to Kafka\n");
    let memory = "- Tuned Redis eviction, cutting memory by 40%\n";
    check_draft(&resume(&[shop, &[queues, memory].concat()]), &resume(&[queues, memory]), &[]);
}

#[test]
fn a_draft_needs_no_sections() {
    check_draft(RESUME, "- Cut p99 latency by 75% with Redis", &[]);
    check_draft(
        RESUME,
        "Latency: 10 ms, throughput up 300%",
        &[(Figure, "10 ms"), (Figure, "300%")],
    );
    check_draft(RESUME, "Tillhouse, 2019\n- Cut cloud costs by 30%", &[(Figure, "30%")]);
}
