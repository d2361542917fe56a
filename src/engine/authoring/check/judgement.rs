//! Whether each place in a Printer fits the schemas.
//!
//! One place may be judged many times: a function is called with several shapes, and a library is
//! extended for several kinds. The place is wrong only if it fits in none of these uses.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::printer::{Definition, InExpression, Problem, Site};

/// What one use of an expression shows about one place in it. The variants go from best to worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judgement {
    Fits,
    /// No schema has this path, and the Printer lists it in `otherReleases`.
    InOtherReleases(String),
    /// It looks wrong for this reason, but the schemas cannot tell.
    Doubt(String),
    /// It is wrong for this reason.
    Wrong(String),
    /// The value is always absent in this use, so the use shows nothing.
    Untried,
}

/// Which part of a key's value is judged.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// One node of an expression, by a number that is the same in each use.
    Node(u64),
    Value,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// The address of the definition, since names are not unique.
    definition: usize,
    path: String,
    part: Part,
}

/// A place that has not fitted in any use, with the best judgement that it got.
pub struct Mismatch {
    pub judgement: Judgement,
    site: Site,
    within: Option<InExpression>,
}

impl Mismatch {
    pub fn problem(&self, cause: &str) -> Problem {
        Problem {
            within: self.within.clone(),
            ..self.site.problem(cause)
        }
    }
}

/// The best judgement so far of each place.
#[derive(Default)]
pub struct Judgements {
    /// A place that fits has `None`.
    places: BTreeMap<Place, Option<Mismatch>>,
}

impl Judgements {
    /// Records a judgement of a key's value as a whole.
    pub fn record(&mut self, site: &Site, judgement: Judgement) {
        self.record_part(site, Part::Value, judgement, || None);
    }

    /// Records a judgement unless the place has had one as good. `locate` finds the character to
    /// point at. It takes a search, so it is called only for a mismatch that is kept.
    pub fn record_part(
        &mut self,
        site: &Site,
        part: Part,
        judgement: Judgement,
        locate: impl FnOnce() -> Option<InExpression>,
    ) {
        let place = Place {
            definition: Arc::as_ptr(&site.definition).addr(),
            path: site.path.clone(),
            part,
        };
        let best = match self.places.get(&place) {
            None => &Judgement::Untried,
            Some(None) => &Judgement::Fits,
            Some(Some(mismatch)) => &mismatch.judgement,
        };
        if judgement >= *best {
            return;
        }
        let mismatch = match judgement {
            Judgement::Fits => None,
            judgement => Some(Mismatch {
                judgement,
                site: site.clone(),
                within: locate(),
            }),
        };
        self.places.insert(place, mismatch);
    }

    /// The places that do not fit in one definition, leaving out those in its bases.
    pub fn mismatches(&self, definition: &Arc<Definition>) -> impl Iterator<Item = &Mismatch> {
        let all = self.places.values().flatten();
        all.filter(|mismatch| mismatch.site.is_in(definition))
    }
}

/// The offset of the next `word` in `source`, at or after `from`. Offsets count characters.
pub fn find_word(source: &str, from: usize, word: &str) -> Option<usize> {
    let (start, _) = source.char_indices().nth(from)?;
    let (before, _) = source[start..].split_once(word)?;
    Some(from + before.chars().count())
}
