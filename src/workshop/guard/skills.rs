//! Holds the technologies that a line names, and the levels that it claims, against the source.

use super::ground::{Ground, Line};
use super::{Fault, Found};
use crate::domain::documents::Mention;
use crate::text::{Spelling, Terms, is_in};
use crate::workshop::stems::Stems;

/// Whoever used one of those on the right has used the one on the left.
const IMPLIED: [(&str, &str); 15] = [
    ("sql", "postgresql mysql mariadb sqlite sql_server oracle_db"),
    ("nosql", "mongodb cassandra dynamodb couchdb redis"),
    ("python", "django flask fastapi pandas numpy pytest scikit_learn"),
    ("javascript", "react vue nodejs jquery express"),
    ("java", "spring"),
    ("ruby", "rails"),
    ("php", "laravel symfony"),
    ("git", "github gitlab"),
    ("cicd", "jenkins github_actions circleci travis_ci"),
    ("message_queues", "kafka rabbitmq rocketmq activemq pulsar"),
    ("testing", "jest junit pytest cypress selenium playwright mocha rspec"),
    ("observability", "prometheus grafana datadog jaeger new_relic"),
    ("machine_learning", "deep_learning pytorch tensorflow scikit_learn"),
    ("deep_learning", "pytorch tensorflow"),
    ("api_design", "graphql grpc"),
];
/// "Proficient" is said of any skill on a resume. "Expert" is not.
const UNSTATED_LEVEL: u8 = 3;

pub fn check(line: &Line, ground: &Ground) -> Vec<Found> {
    let unshown = line.technologies.iter().filter(|mention| !is_shown(mention, ground));
    let mut found: Vec<_> = unshown.map(|m| (Fault::Skill, m.quote.text().to_owned())).collect();
    for (about, level, words) in &line.levels {
        let stated = ground.lines.iter().flat_map(|line| &line.levels);
        let stated = stated.filter(|(other, ..)| other.technology() == about.technology());
        let most = stated.map(|(_, level, _)| level.get()).max().unwrap_or(UNSTATED_LEVEL);
        if level.get() > most && !found.iter().any(|(_, name)| words.contains(name)) {
            found.push((Fault::SkillLevel, (*words).to_owned()));
        }
    }
    found
}

fn is_shown(mention: &Mention, ground: &Ground) -> bool {
    let (id, written) = (mention.about.as_str(), mention.quote.text());
    let implying = IMPLIED.iter().find(|(implied, _)| *implied == id).map_or("", |(_, by)| by);
    let mut named = ground.lines.iter().flat_map(|line| &line.technologies);
    named.any(|other| other.about == mention.about || is_in(implying, other.about.as_str()))
        || is_written(written, ground)
}

/// The source may have the same words where they were not read as a technology.
fn is_written(name: &str, ground: &Ground) -> bool {
    let terms = Terms::new([(name, (), Spelling::Distinctive)]);
    let lines = ground.lines.iter().filter(|line| !line.is_contact);
    let uses: Vec<_> = lines
        .flat_map(|line| {
            terms.find(line.text).into_iter().map(|term| (&line.text[term.span], term.negated))
        })
        .collect();
    // A practice, such as "unit testing", may be told in other forms of its words.
    let is_practice = name.contains(' ') || !name.contains(char::is_uppercase);
    match uses.is_empty() {
        true => is_practice && Stems::of(name).share_in(&ground.stems) == 1.0,
        false => uses.iter().any(|(used, negated)| !negated && (is_practice || *used == name)),
    }
}
