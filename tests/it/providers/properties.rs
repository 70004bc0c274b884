//! A reply is read the same whatever surrounds it and wherever its stream breaks, and secrets
//! stay hidden.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use viva::domain::provider::{Key, Variable};

use super::mock::*;

const TAGS: [(&str, &str); 3] =
    [("<think>", "</think>"), ("<THINKING>", "</thinking>"), ("[THINK]", "[/THINK]")];

proptest! {
    #![proptest_config(crate::parsers::seeded(16))]

    #[test]
    fn a_long_wait_is_read_as_seconds_or_as_a_date(
        seconds in 600..10_000_000i64,
        is_date in any::<bool>(),
    ) {
        let until = jiff::Timestamp::now() + jiff::SignedDuration::from_secs(seconds);
        let date = until.strftime("%a, %d %b %Y %T GMT").to_string();
        let wait = if is_date { date } else { seconds.to_string() };
        let mock = Mock::replying([fails(429, "slow down").insert_header("retry-after", wait)]);
        let hint = mock.grade(ANSWER).grade.unwrap_err().hint().unwrap().to_owned();
        let told: i64 = hint.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
        prop_assert!((seconds - 60..=seconds).contains(&told), "{hint}");
    }

    #[test]
    fn only_the_object_outside_the_reasoning_is_graded(
        (open, close) in select(&TAGS[..]),
        thought in "[a-z {}<>\"\n想]{0,30}",
        prose in "[a-z .\n`<\\[]{0,20}",
        size in 1..40usize,
    ) {
        let (meant, decoy) = (marks([QUOTES[0], "", QUOTES[2]]), marks(QUOTES));
        let reply = format!("{prose}{meant}{prose}{open}{thought}{decoy}{close}");
        let end = json!({"choices": [{"delta": {}, "finish_reason": "stop"}]});
        let pieces = viva::text::chunks(&reply, size).into_iter().map(delta).chain([end]);
        let mock = Mock::replying([stream(events(pieces))]);
        prop_assert_eq!(points(&mock.grade(ANSWER)), [2, 0, 2]);
    }

    #[test]
    fn contact_details_are_not_sent_and_a_quote_around_them_holds(
        detail in "[a-z]{3,8}\\.[a-z]{2,5}@example\\.org|\\+44 7700 9[0-9]{5}|\\(415\\) 555-[0-9]{4}|github\\.com/[a-z]{4,9}",
    ) {
        // The mock quotes the words around the detail as it was sent them.
        let mock = Mock::new(|request: &wiremock::Request| {
            let sent = String::from_utf8_lossy(&request.body);
            let quote = &sent[sent.find("It forks").unwrap()..sent.find(" today").unwrap()];
            says(marks([quote, "", ""]))
        });
        let outcome = mock.grade(&format!("It forks a child and tells {detail} today."));
        prop_assert_eq!(points(&outcome), [2, 0, 0]);
        prop_assert!(!mock.bodies()[0].to_string().contains(&detail));
    }
}

proptest! {
    #![proptest_config(crate::parsers::seeded(64))]

    #[test]
    fn a_key_is_read_whole_however_it_is_padded_and_never_shown(
        secret in "sk-[a-z0-9_-]{12,40}",
        padding in "[ \t\r\n]{0,3}",
    ) {
        let key: Key = format!("{padding}{secret}{padding}").parse().unwrap();
        prop_assert_eq!(key.reveal(), &secret);
        let shown = format!("{key:?} {:?}", Variable::try_from(secret.clone()));
        prop_assert!(!shown.contains(&secret));
        let split = format!("{secret} {secret}");
        prop_assert!(split.parse::<Key>().is_err());
    }
}
