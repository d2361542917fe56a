//! The judgements of every place in every expression.
//!
//! A function may be called with several shapes, and a Printer extended for several kinds. A place is wrong only if
//! it fits in none of its uses.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use cel::IdedExpr;
use cel::common::ast::SourceInfo;

use super::select::Judgement;
use crate::engine::expr::Cel;
use crate::engine::printer::{Definition, Problem};

/// A key of a Printer.
#[derive(Clone)]
pub struct Site {
    pub definition: Arc<Definition>,
    /// Such as `spec.fields[0].expression`.
    pub path: String,
}

impl Site {
    pub fn spec(definition: &Arc<Definition>) -> Self {
        Self {
            definition: definition.clone(),
            path: "spec".to_owned(),
        }
    }

    pub fn key(&self, key: &str) -> Self {
        Self {
            definition: self.definition.clone(),
            path: format!("{}.{key}", self.path),
        }
    }

    /// Each entry of the list at `key`, with its own site.
    pub fn each<'a, T>(&self, key: &str, entries: &'a [T]) -> Vec<(Self, &'a T)> {
        entries
            .iter()
            .enumerate()
            .map(|(index, entry)| (self.key(&format!("{key}[{index}]")), entry))
            .collect()
    }

    fn id(&self) -> (usize, String) {
        (Arc::as_ptr(&self.definition).addr(), self.path.clone())
    }
}

struct Place {
    site: Site,
    within: Option<(String, usize)>,
    judgement: Judgement,
}

#[derive(Default)]
pub struct Ledger {
    /// By site, then by a number that tells the places in its expression apart. One that fits keeps no details.
    places: BTreeMap<((usize, String), u64), Option<Place>>,
    parsed: BTreeMap<String, Option<Rc<(IdedExpr, SourceInfo)>>>,
}

impl Ledger {
    /// An expression is parsed once, however often it is used.
    pub fn parsed(&mut self, source: &str) -> Option<Rc<(IdedExpr, SourceInfo)>> {
        self.parsed
            .entry(source.to_owned())
            .or_insert_with(|| Cel::parse(source).ok().map(Rc::new))
            .clone()
    }

    /// Judges a key as a whole.
    pub fn judge(&mut self, site: &Site, judgement: Judgement) {
        self.judge_within(site, u64::MAX, judgement, || None);
    }

    /// `within` gives the expression and the character that the judgement is about.
    pub fn judge_within(
        &mut self,
        site: &Site,
        place: u64,
        judgement: Judgement,
        within: impl FnOnce() -> Option<(String, usize)>,
    ) {
        let key = (site.id(), place);
        let is_news = self
            .places
            .get(&key)
            .is_none_or(|old| old.as_ref().is_some_and(|old| judgement < old.judgement));
        if is_news && judgement != Judgement::Untried {
            let details = (judgement != Judgement::Fits).then(|| Place {
                site: site.clone(),
                within: within(),
                judgement,
            });
            self.places.insert(key, details);
        }
    }

    /// The places of one Printer that do not fit, each with a problem that lacks only its cause.
    pub fn misfits(
        &self,
        definition: &Arc<Definition>,
    ) -> impl Iterator<Item = (&Judgement, Problem)> {
        let own = self
            .places
            .values()
            .flatten()
            .filter(|place| Arc::ptr_eq(&place.site.definition, definition));
        own.map(
            |Place {
                 site,
                 within,
                 judgement,
             }| {
                (
                    judgement,
                    Problem {
                        within: within.clone(),
                        ..site.definition.problem(&site.path, "")
                    },
                )
            },
        )
    }
}

/// Where `word` next stands in `source`, both counted in characters.
pub fn find_word(source: &str, from: usize, word: &str) -> Option<usize> {
    let (start, _) = source.char_indices().nth(from)?;
    Some(
        from + source[start..][..source[start..].find(word)?]
            .chars()
            .count(),
    )
}
