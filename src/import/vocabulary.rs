//! The catalog's names, ready to be found in a document.

use std::collections::BTreeSet;

use crate::content::{Catalog, Point, Technology};
use crate::domain::{PointId, Scope};
use crate::text::{self, Spelling, Term, Terms};

/// The areas of the catalog whose subjects belong to no product.
const GENERAL_AREAS: [&str; 2] = ["foundations", "design"];

#[derive(Clone, Debug)]
pub struct Vocabulary<'a> {
    catalog: &'a Catalog,
    technologies: Terms<Scope>,
    points: Terms<(PointId, Known)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Known {
    /// Such as "Indexes", which means a point only beside its technology.
    ByName,
    ByAlias,
}

impl<'a> Vocabulary<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let technologies = catalog.technologies().iter().flat_map(|technology| {
            let id = Scope::from(technology.id.as_str());
            [&technology.name].into_iter().chain(&technology.aliases).map(move |name| {
                let is_ordinary = technology.ordinary.iter().any(|o| o.eq_ignore_ascii_case(name));
                let spelling = if is_ordinary { Spelling::Ordinary } else { Spelling::Distinctive };
                (name.as_str(), id.clone(), spelling)
            })
        });
        let points = catalog.points().flat_map(|point| {
            let aliases = point.aliases.iter().map(|alias| (alias, Known::ByAlias));
            aliases.chain([(&point.name, Known::ByName)]).map(|(name, known)| {
                (name.as_str(), (point.id.clone(), known), Spelling::Distinctive)
            })
        });
        Self { catalog, technologies: Terms::new(technologies), points: Terms::new(points) }
    }

    pub fn technologies(&self, text: &str) -> Vec<Term<Scope>> {
        self.technologies.find(text)
    }

    /// The points that a line names. A point never brings in a technology: that is named in the
    /// line or, for an alias, is among those `in_document`.
    pub fn points(&self, line: &str, in_document: &BTreeSet<Scope>) -> Vec<Term<PointId>> {
        let named = self.technologies(line);
        let in_line = |point: &PointId| named.iter().any(|t| !t.negated && t.id.covers(point));
        let found = self.points.find(line);
        let counts = |term: &&Term<(PointId, Known)>| {
            let (point, known) = &term.id;
            let in_longer_name = named.iter().any(|technology| {
                let span = &technology.span;
                *span != term.span && span.start <= term.span.start && term.span.end <= span.end
            });
            let is_anothers = || found.iter().any(|o| o.span == term.span && in_line(&o.id.0));
            let from_afar = *known == Known::ByAlias && in_document.contains(point.technology());
            !in_longer_name && (in_line(point) || from_afar && !is_anothers())
        };
        let plain = |t: &Term<(PointId, Known)>| Term {
            id: t.id.0.clone(),
            span: t.span.clone(),
            negated: t.negated,
        };
        let mut points: Vec<_> = found.iter().filter(counts).map(plain).collect();
        points.dedup();
        points
    }

    /// The point that a question is most likely about. `subjects` are the technologies in play.
    pub fn suggest(&self, question: &str, subjects: &BTreeSet<Scope>) -> Option<PointId> {
        let closest =
            self.closest(question, |technology| subjects.contains(technology.id.as_str()));
        // Two words of a point's name say more than one alias, and an alias more than one word.
        let named = self.points(question, subjects).into_iter().max_by_key(|term| term.span.len());
        let among_subjects = match (closest, named) {
            (Some((2.., true, point)), _) | (Some((_, _, point)), None) => Some(point.id.clone()),
            (_, named) => named.map(|term| term.id),
        };
        among_subjects.or_else(|| self.by_own_alias(question)).or_else(|| {
            // Nobody says "concurrency" in asking about a deadlock.
            let is_general = |technology: &Technology| GENERAL_AREAS.contains(&&*technology.area);
            let (_, is_whole, point) = self.closest(question, is_general)?;
            is_whole.then(|| point.id.clone())
        })
    }

    /// The point whose name has most words in the question: how many, and whether that is all.
    fn closest(
        &self,
        question: &str,
        counts: impl Fn(&Technology) -> bool,
    ) -> Option<(usize, bool, &Point)> {
        let stems = |text: &str| text::stems(text, 5, |word| !text::is_in("and vs the of", word));
        let asked = stems(question);
        let technologies = self.catalog.technologies().iter().filter(|known| counts(known));
        let scored = technologies.flat_map(|technology| &technology.points).filter_map(|point| {
            let name = stems(&point.name);
            let shared = name.iter().filter(|stem| asked.contains(stem)).count();
            (shared > 0 && shared * 2 >= name.len()).then_some((
                shared,
                shared == name.len(),
                point,
            ))
        });
        scored.max_by_key(|(shared, is_whole, point)| (*shared, *is_whole, point.importance))
    }

    /// An alias that only one point has needs no technology beside it. The longest counts.
    fn by_own_alias(&self, question: &str) -> Option<PointId> {
        let mut found = self.points.find(question);
        found.retain(|term| term.id.1 == Known::ByAlias);
        let longest = found.iter().max_by_key(|term| term.span.len())?;
        let mut rivals = found.iter().filter(|term| term.span.len() == longest.span.len());
        rivals.all(|term| term.id == longest.id).then(|| longest.id.0.clone())
    }

    pub(super) fn catalog(&self) -> &Catalog {
        self.catalog
    }
}
