//! Reads a snapshot for one summary, and remembers what was hidden from it.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use jiff::Timestamp;

use super::{Gap, Hidden, Query, Snapshot, Unread};
use crate::base::object::{GroupKind, Object};
use crate::base::text::plural;

/// Joins the results of lookups. All are made before a gap is reported, so that one round reads all.
pub fn join_lookups<T, E>(lookups: impl Iterator<Item = Result<Vec<T>, E>>) -> Result<Vec<T>, E> {
    let results: Vec<_> = lookups.collect();
    let mut all = Vec::new();
    for result in results {
        all.extend(result?);
    }
    Ok(all)
}

/// Results that many summaries share, by their type and key. They last until the snapshot changes.
pub(super) type Memos = RefCell<HashMap<(TypeId, String), Memo>>;

/// A result, and the side effects of working it out, which each later user gets too.
pub(super) struct Memo {
    value: Rc<dyn Any>,
    hidden: Hidden,
    has_deferred_query: bool,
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

    /// The matches that `keep` accepts. The others stay out of a saved snapshot.
    pub fn select(
        &self,
        query: &Query,
        keep: impl FnMut(&Object) -> bool,
    ) -> Result<Vec<Object>, Gap> {
        let found = self.snapshot.select(query, keep);
        if let Err(gap) = &found {
            self.hidden.borrow_mut().add(self.unread(query, gap));
        }
        found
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

    /// Notes that something could not be read, for a caller that asked the snapshot itself and has
    /// a better name for it than its query. The name is a plural, such as "Events".
    pub fn note_hidden(&self, gap: &Gap, name: String) {
        self.hidden.borrow_mut().add(Unread {
            gap: gap.clone(),
            name,
            is_plural: true,
        });
    }

    /// Notes how to get the right to read what was denied.
    pub fn note_remedy(&self, remedy: &'static str) {
        self.hidden.borrow_mut().remedy = Some(remedy);
    }

    /// How long ago something happened. Without a time it counts as just now, so that nothing is
    /// called overdue on no evidence.
    pub fn seconds_since(&self, time: Option<Timestamp>) -> i64 {
        match time {
            Some(time) => self.snapshot.now.duration_since(time).as_secs(),
            None => 0,
        }
    }

    /// Adds what was hidden from another reader.
    pub fn merge_hidden(&self, hidden: &Hidden) {
        self.hidden.borrow_mut().merge(hidden);
    }

    pub fn hidden(&self) -> Hidden {
        self.hidden.borrow().clone()
    }

    /// Does work once for each result type and key, so that a long queue, for one, is not walked
    /// again for each job in it.
    pub fn memoize<T: 'static>(&self, key: &str, work: impl FnOnce(&Reader<'_>) -> T) -> Rc<T> {
        self.memoize_if(key, |_| true, work)
    }

    /// Like [`memoize`](Self::memoize), but works again if `is_reusable` refuses the earlier result.
    pub fn memoize_if<T: 'static>(
        &self,
        key: &str,
        is_reusable: impl FnOnce(&T) -> bool,
        work: impl FnOnce(&Reader<'_>) -> T,
    ) -> Rc<T> {
        let snapshot = self.snapshot;
        let key = (TypeId::of::<T>(), key.to_owned());
        if let Some(memo) = snapshot.memos.borrow().get(&key)
            && let Ok(value) = memo.value.clone().downcast::<T>()
            && is_reusable(&value)
        {
            if memo.has_deferred_query {
                snapshot.deferred.set(snapshot.deferred.get() + 1);
            }
            self.merge_hidden(&memo.hidden);
            return value;
        }
        let deferred_before = snapshot.deferred.get();
        let reader = Reader::new(snapshot);
        let value = Rc::new(work(&reader));
        let memo = Memo {
            value: value.clone(),
            hidden: reader.hidden.take(),
            has_deferred_query: snapshot.deferred.get() != deferred_before,
        };
        self.merge_hidden(&memo.hidden);
        snapshot.memos.borrow_mut().insert(key, memo);
        value
    }

    fn unread(&self, query: &Query, gap: &Gap) -> Unread {
        let kind = &query.kind.kind;
        let is_namespaced = self
            .snapshot
            .types
            .of(&query.kind)
            .is_some_and(|resource| resource.namespaced);
        let name = match (&query.name, &query.namespace) {
            (Some(name), _) => format!("{kind} {name}"),
            (None, None) if is_namespaced => format!("{} in all namespaces", plural(kind)),
            (None, _) => plural(kind),
        };
        Unread {
            gap: gap.clone(),
            name,
            is_plural: query.name.is_none(),
        }
    }
}
