//! Reads a snapshot for one summary, and remembers what was hidden from it.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;

use super::{Gap, Query, Snapshot};
use crate::base::object::{GroupKind, Object};
use crate::base::text::{and_list, first_few, plural};

/// What a summary would have used, had it not been denied or failed.
#[derive(Clone, Debug, Default)]
pub struct Hidden(Vec<(Gap, String)>);

impl Hidden {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn things(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, what)| what.as_str())
    }

    pub fn merge(&mut self, other: &Self) {
        other
            .0
            .iter()
            .for_each(|(gap, what)| self.note(gap, what.clone()));
    }

    fn note(&mut self, gap: &Gap, what: String) {
        if matches!(gap, Gap::Denied | Gap::Failed(_)) && self.things().all(|seen| seen != what) {
            self.0.push((gap.clone(), what));
        }
    }
}

/// `Pods and Events (you may not read them); Nodes (timed out)`.
impl fmt::Display for Hidden {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entries: Vec<&(Gap, String)> = self.0.iter().collect();
        entries.sort_by_key(|(gap, _)| gap);
        let parts = entries.chunk_by(|a, b| a.0 == b.0).map(|group| {
            let things = and_list(&first_few(group.iter().map(|(_, what)| what.clone()), 8));
            match group {
                [(Gap::Failed(why), _), ..] => format!("{things} ({why})"),
                [(_, one)] if one.contains(' ') && !one.contains("s in ") => {
                    format!("{things} (you may not read it)")
                }
                _ => format!("{things} (you may not read them)"),
            }
        });
        out.write_str(&parts.collect::<Vec<_>>().join("; "))
    }
}

/// Joins lookups. Each is made before any gap is reported, so that all are read in one round.
pub fn join_lookups<T, E>(lookups: impl Iterator<Item = Result<Vec<T>, E>>) -> Result<Vec<T>, E> {
    let answers: Vec<_> = lookups.collect();
    Ok(answers
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .flatten()
        .collect())
}

/// Results that many summaries share, kept until the snapshot changes.
pub(super) type Memos = RefCell<HashMap<(TypeId, String), Rc<Memo>>>;

pub(super) struct Memo {
    value: Rc<dyn Any>,
    hidden: Hidden,
    /// How many of its queries were put off.
    deferred: usize,
}

pub struct Reader<'a> {
    pub snapshot: &'a Snapshot,
    hidden: RefCell<Hidden>,
}

impl<'a> Reader<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        Self {
            snapshot,
            hidden: RefCell::default(),
        }
    }

    pub fn find(&self, query: &Query) -> Result<Vec<Object>, Gap> {
        self.select(query, |_| true)
    }

    pub fn select(
        &self,
        query: &Query,
        keep: impl FnMut(&Object) -> bool,
    ) -> Result<Vec<Object>, Gap> {
        self.snapshot
            .select(query, keep)
            .inspect_err(|gap| self.note_hidden(gap, self.describe(query)))
    }

    /// One object. `Ok(None)` means that it is known not to exist.
    pub fn get(
        &self,
        kind: GroupKind,
        namespace: Option<&str>,
        name: &str,
    ) -> Result<Option<Object>, Gap> {
        Ok(self
            .find(&Query::all(kind).within(namespace).named(name))?
            .pop())
    }

    /// Names something that was read past this reader, in the caller's own words.
    pub fn note_hidden(&self, gap: &Gap, what: String) {
        self.hidden.borrow_mut().note(gap, what);
    }

    /// Does work once for each type and key, so that a long queue is not walked for each of its Workloads.
    pub fn memoize<T: 'static>(&self, key: &str, work: impl FnOnce(&Reader<'_>) -> T) -> Rc<T> {
        let (
            key,
            Snapshot {
                memos, deferred, ..
            },
        ) = ((TypeId::of::<T>(), key.to_owned()), self.snapshot);
        let known = memos.borrow().get(&key).cloned();
        if let Some((memo, Ok(value))) = known
            .as_ref()
            .map(|memo| (memo, memo.value.clone().downcast()))
        {
            deferred.set(deferred.get() + memo.deferred.min(1));
            self.merge_hidden(&memo.hidden);
            return value;
        }
        let (before, reader) = (deferred.get(), Reader::new(self.snapshot));
        let value = Rc::new(work(&reader));
        self.merge_hidden(&reader.hidden());
        let memo = Memo {
            value: value.clone(),
            hidden: reader.hidden(),
            deferred: deferred.get() - before,
        };
        memos.borrow_mut().insert(key, memo.into());
        value
    }

    /// Takes over what was hidden from another reader.
    pub fn merge_hidden(&self, hidden: &Hidden) {
        self.hidden.borrow_mut().merge(hidden);
    }

    pub fn hidden(&self) -> Hidden {
        self.hidden.borrow().clone()
    }

    fn describe(&self, query: &Query) -> String {
        let is_namespaced = self
            .snapshot
            .types
            .of(&query.kind)
            .is_some_and(|resource| resource.namespaced);
        match (&query.name, &query.namespace) {
            (Some(name), _) => format!("{} {name}", query.kind.kind),
            (None, None) if is_namespaced => {
                format!("{} in all namespaces", plural(&query.kind.kind))
            }
            (None, _) => plural(&query.kind.kind),
        }
    }
}
