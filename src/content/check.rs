//! Finds what is wrong with content that loads, but would ask or grade badly.

mod rung;
mod stems;

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;
pub use rung::problems as rung_problems;
use serde::Serialize;
pub use stems::{is_plain, subject_stems};

use super::{Catalog, Content, Ladder, Point, Role, Technology};
use crate::domain::{Level, PointId, Scope};

/// An answer costs the square of its technology's size.
const MOST_POINTS: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// A technology's or a point's id.
    pub about: String,
    pub level: Option<Level>,
    pub problem: String,
}

impl Content {
    pub fn check(&self, within: Option<&Scope>) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut report = |about: &str, level, found: Vec<String>| {
            problems.extend(found.into_iter().map(|problem| Problem {
                about: about.to_owned(),
                level,
                problem,
            }));
        };
        let is_wanted = |point: &PointId| within.is_none_or(|scope| scope.covers(point));
        for technology in self.catalog.technologies() {
            if within.is_none_or(|scope| scope.technology() == technology.id) {
                report(&technology.id, None, technology_problems(technology));
            }
        }
        for point in self.catalog.points().filter(|point| is_wanted(&point.id)) {
            report(point.id.as_str(), None, point_problems(point, &self.catalog));
        }
        let ladders: Vec<_> = self.ladders.all().filter(|l| is_wanted(&l.point)).collect();
        let of_rungs = |ladder: &&Ladder| ladder.rungs.iter().map(rung_problems).collect();
        let found: Vec<Vec<_>> = ladders.par_iter().map(of_rungs).collect();
        for (ladder, found) in ladders.into_iter().zip(found) {
            report(ladder.point.as_str(), None, ladder_problems(ladder, &self.catalog));
            for (rung, found) in ladder.rungs.iter().zip(found) {
                report(ladder.point.as_str(), Some(rung.level), found);
            }
        }
        for (point, level, problem) in near_duplicates(self.ladders.all(), is_wanted) {
            report(point.as_str(), Some(level), vec![problem]);
        }
        for (path, point) in self.ladders.drafts().filter(|(_, point)| is_wanted(point)) {
            let problem =
                format!("{} is not asked until you delete its line `draft = true`", path.display());
            report(point.as_str(), None, vec![problem]);
        }
        problems
    }
}

fn technology_problems(technology: &Technology) -> Vec<String> {
    let unknown =
        technology.roles.iter().filter(|role| Role::ALL.iter().all(|known| known.id != *role));
    let mut problems: Vec<_> = unknown.map(|role| format!("`{role}` is no role")).collect();
    if technology.points.len() > MOST_POINTS {
        problems
            .push(format!("it has over {MOST_POINTS} points, which slows every answer; split it"));
    }
    problems
}

fn point_problems(point: &Point, catalog: &Catalog) -> Vec<String> {
    let mut problems = Vec::new();
    for other in point.requires.iter().chain(&point.related) {
        problems.extend(
            catalog.point(other.as_str()).is_none().then(|| format!("`{other}` is no known point")),
        );
    }
    if point.related.contains(&point.id) {
        problems.push("it is related to itself".to_owned());
    }
    if requires_itself(point, catalog) {
        problems.push("its prerequisites lead back to it in a cycle".to_owned());
    }
    let siblings = catalog.technology(point.id.technology()).into_iter().flat_map(|t| &t.points);
    for other in siblings.filter(|other| other.id != point.id) {
        if other.id.topic() == Some(point.id.as_str()) {
            problems.push(format!("its id is also the topic of `{}`", other.id));
        } else if other.id < point.id && other.name.eq_ignore_ascii_case(&point.name) {
            problems.push(format!("it has the same name as `{}`", other.id));
        }
    }
    problems
}

fn requires_itself(point: &Point, catalog: &Catalog) -> bool {
    let (mut seen, mut ahead) = (BTreeSet::new(), Vec::from_iter(&point.requires));
    while let Some(next) = ahead.pop() {
        if seen.insert(next) {
            ahead
                .extend(catalog.point(next.as_str()).into_iter().flat_map(|point| &point.requires));
        }
    }
    seen.contains(&point.id)
}

fn ladder_problems(ladder: &Ladder, catalog: &Catalog) -> Vec<String> {
    let depth = catalog.point(ladder.point.as_str()).map(|point| point.depth);
    let too_deep = ladder.rungs.iter().filter_map(|rung| {
        depth
            .filter(|depth| rung.level > *depth)
            .map(|depth| format!("{} is deeper than the point's depth, {depth}", rung.level))
    });
    let holes =
        ladder.rungs.windows(2).filter(|pair| pair[1].level.get() > pair[0].level.get() + 1);
    let holes = holes
        .map(|pair| format!("there is no rung between {} and {}", pair[0].level, pair[1].level));
    too_deep.chain(holes).collect()
}

/// Wordings of different rungs that share nearly all their subject words.
fn near_duplicates<'a>(
    ladders: impl Iterator<Item = &'a Ladder>,
    is_wanted: impl Fn(&PointId) -> bool,
) -> Vec<(&'a PointId, Level, String)> {
    let rungs =
        ladders.flat_map(|ladder| ladder.rungs.iter().map(move |rung| (&ladder.point, rung)));
    let asks: Vec<_> = rungs
        .flat_map(|(point, rung)| rung.ask.iter().map(move |ask| ((point, rung.level), ask)))
        .collect();
    let wordings: Vec<_> = asks.par_iter().map(|(rung, ask)| (*rung, subject_stems(ask))).collect();
    let mut with_stem = HashMap::<&str, Vec<usize>>::new();
    for (position, (_, stems)) in wordings.iter().enumerate() {
        stems.iter().for_each(|stem| with_stem.entry(stem).or_default().push(position));
    }
    let mut alike = BTreeSet::new();
    for (rung, stems) in wordings.iter().filter(|(rung, _)| is_wanted(rung.0)) {
        let mut shared = vec![0; wordings.len()];
        let others = stems.iter().flat_map(|stem| &with_stem[stem.as_str()]);
        others.for_each(|other| shared[*other] += 1);
        for ((other, other_stems), shared) in wordings.iter().zip(shared) {
            // Of two wanted rungs, the later one reports the pair.
            if shared >= 3
                && shared * 100 >= 85 * (stems.len() + other_stems.len() - shared)
                && (other < rung || !is_wanted(other.0))
            {
                alike.insert((*rung, *other));
            }
        }
    }
    alike
        .into_iter()
        .map(|((point, level), (other, at))| {
            (point, level, format!("it asks nearly the same as `{other}` {at}"))
        })
        .collect()
}
