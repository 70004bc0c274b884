//! The catalog's names, ready to be found in a document.

use std::collections::BTreeSet;

use crate::content::Catalog;
use crate::domain::{PointId, Scope};
use crate::text::{self, Spelling, Term, Terms};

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
        let stems = |text: &str| text::stems(text, 5, |word| !text::is_in("and vs the of", word));
        let asked = stems(question);
        let candidates = self.catalog.points().filter(|p| subjects.contains(p.id.technology()));
        let scored = candidates.filter_map(|point| {
            let name = stems(&point.name);
            let shared = name.iter().filter(|stem| asked.contains(stem)).count();
            (shared > 0 && shared * 2 >= name.len())
                .then_some(((shared, shared == name.len(), point.importance), point))
        });
        let closest = scored.max_by_key(|(score, _)| *score);
        // Two words of a point's name say more than one alias, and an alias more than one word.
        let named = self.points(question, subjects).into_iter().max_by_key(|term| term.span.len());
        let closest = match (closest, named) {
            (Some(((2.., true, _), point)), _) | (Some((_, point)), None) => Some(point.id.clone()),
            (_, named) => named.map(|term| term.id),
        };
        // An alias that only one point has needs no technology beside it.
        closest.or_else(|| {
            let mut found = self.points.find(question);
            found.retain(|term| term.id.1 == Known::ByAlias);
            let first = found.first()?;
            found.iter().all(|term| term.id == first.id).then(|| first.id.0.clone())
        })
    }

    pub(super) fn catalog(&self) -> &Catalog {
        self.catalog
    }
}
