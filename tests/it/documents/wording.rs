//! Terms, figures, dates, roles and stories in single sentences.

use viva::text::{self, Clarity, Facet, Role, Voice};

use super::VOCABULARY;

#[test]
fn terms_are_whole_words_with_context_and_negation() {
    for (sentence, expected) in [
        ("JavaScript and NodeJS, then SpringBoot", "javascript nodejs spring"),
        ("React Native, C++17, C# and .NET", "react_native cpp csharp dotnet"),
        ("Languages: C, R, Go", "c r go"),
        ("python, go, rust", "python go rust"),
        ("Rewrote it in Go", "go"),
        ("Worked with Swift Logistics and the Spark Ventures team", ""),
        ("Senior Go Developer, using Spark Streaming", "go spark"),
        ("Go above and beyond, and react to a swift change", ""),
        ("R&D at a Series C startup in Spring 2020, with John C. Ray", ""),
        ("熟悉Go和消息队列，负责C端产品", "go message_queues"),
        ("see github.com/me/redis or kafka@example.com about Octo.js", ""),
        ("No Kafka or Redis experience needed", "!kafka !redis"),
        ("No SQL experience needed", "!sql"),
        ("I never used Go, but I know Java", "!go java"),
        ("Docker experience is not required", "!docker"),
        ("没用过Kafka，熟悉Redis", "!kafka redis"),
        ("Not only Java: no downtime on MySQL", "java mysql"),
    ] {
        let found = VOCABULARY.technologies(sentence).into_iter();
        let found: Vec<_> =
            found.map(|t| format!("{}{}", if t.negated { "!" } else { "" }, t.id)).collect();
        assert_eq!(found.join(" "), expected, "{sentence}");
    }
}

#[test]
fn figures_have_one_value_however_spelled() {
    for (sentence, expected) in [
        (
            "1,200,000 users, 1.2 million users, 1.2M users, 120 万用户",
            "1200000 user; 1200000 user; 1200000 user; 1200000 user",
        ),
        ("P99 fell from 1.2 s to 300ms", "1200>300 ms"),
        ("耗时从800ms降到200毫秒", "800>200 ms"),
        ("now 40 minutes, down from 2 hours", "120>40 min"),
        ("views grew from 200 to 800", "200>800 "),
        ("saved $40K, up 2 percentage points and 3x", "40000 USD; 2 pp; 3 x"),
        ("Mentored 5 junior developers for twenty-five weeks", "5 developer; 25 week"),
        ("2,5 million users, 1,20,000 users", "2500000 user; 120000 user"),
        ("served 2000 users in 2021", "2000 user"),
        ("Java 17, Vue 3, v2.1.0, EC2, HTTP/2 and OAuth 2.0", ""),
        ("Mar 2021 - 2023.06, call (415) 555-0142 or 13812345678", ""),
    ] {
        let spelled = |f: &text::Figure| {
            format!(
                "{}{} {}",
                f.before.map(|b| format!("{b}>")).unwrap_or_default(),
                f.value,
                f.unit
            )
        };
        let found: Vec<_> = text::figures(sentence).iter().map(spelled).collect();
        assert_eq!(found.join("; "), expected, "{sentence}");
    }
}

#[test]
fn figures_are_compared_only_on_the_same_metric() {
    for (a, b, expected) in [
        ("with peak QPS of 30,000", "Peak QPS for the gateway was about 5,000", true),
        ("Cut first-screen time to 800 ms", "First-screen time was about 1.2 s", true),
        ("P99 latency of 200 ms", "P50 latency of 20 ms", false),
        ("build time of 40 s", "served 40 users", false),
    ] {
        assert_eq!(
            text::figures(a)[0].measures_same(&text::figures(b)[0]),
            expected,
            "{a} and {b}"
        );
    }
}

#[test]
fn we_is_never_i() {
    for (sentence, expected) in [
        ("I led the migration", Some(Role::Led)),
        ("I designed it and owned the rollout", Some(Role::Owned)),
        ("我独立完成了这个模块", Some(Role::Solo)),
        ("We shipped it, and I helped with the tests", Some(Role::Contributed)),
        ("We led the migration", None),
        ("I think we owned it", None),
        ("My colleague and I led it", None),
        ("Sam and I led it", None),
        ("I know Sam led it", None),
        ("I never led it", None),
        ("It led to an outage", None),
        ("我们主导了重构", None),
        ("我和同事负责网关", None),
    ] {
        assert_eq!(
            text::role(sentence, Voice::Spoken).map(|(role, _)| role),
            expected,
            "{sentence}"
        );
    }
}

#[test]
fn a_story_is_judged_by_facet_with_quotes() {
    let story = "Checkout kept timing out for merchants during evening flash sales. \
                 I added a composite index and cached the tax table. \
                 We chose Redis. P99 went from 800 ms to 200 ms.";
    let read = text::telling(story);
    let clarity = |facet| read.facets.iter().find(|told| told.facet == facet).unwrap().clarity;
    let expected = [
        Clarity::Clear,
        Clarity::Unclear,
        Clarity::Clear,
        Clarity::Partial,
        Clarity::Clear,
        Clarity::Partial,
    ];
    assert_eq!(Facet::ALL.map(clarity), expected);
    assert_eq!(read.facets[4].quote.as_ref().unwrap().text(), "P99 went from 800 ms to 200 ms.");
    assert_eq!(&story[read.figures[0].0.span.clone()], "800 ms to 200 ms");
    assert_eq!((read.role, read.technical_depth.unwrap().level), (None, 2));
}
