//! Chooses the Printer for a kind. Only the Printers that a command uses are compiled.

use std::cell::RefCell;
use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::sync::Arc;

use super::compile::Compiled;
use super::spec::Match;
use super::{Definition, KindPattern, Printer, Rank, builtin, is_pattern};
use crate::base::object::GroupKind;
use crate::base::text::wildcard;
use crate::base::value::Value;
use crate::engine::snapshot::Types;

/// The Printer, if any, for each kind and version.
pub type ByVersion = BTreeMap<(GroupKind, String), Option<Arc<Printer>>>;

/// The built-ins, and the Printers from files and the cluster that come before them.
#[derive(Default)]
pub struct Catalog {
    added: Vec<Arc<Definition>>,
    /// The categories of each kind that has any.
    categories: BTreeMap<GroupKind, Vec<String>>,
    compiled: RefCell<Vec<(Arc<Definition>, Compiled)>>,
    chosen: RefCell<ByVersion>,
    /// Those that matched a kind but did not compile.
    skipped: RefCell<Vec<Arc<Definition>>>,
}

impl Catalog {
    pub fn new(mut added: Vec<Arc<Definition>>) -> Self {
        added.sort_by(|a, b| precedence(a, b));
        Self {
            added,
            ..Self::default()
        }
    }

    /// Tells it the categories of these types, which a `match` may ask for.
    pub fn with_types(mut self, types: &Types) -> Self {
        for resource in types.distinct(|resource| !resource.categories.is_empty()) {
            let categories = resource.categories.clone();
            self.categories.insert(resource.kind.clone(), categories);
        }
        self
    }

    /// The Printers that were added to the built-ins.
    pub fn added(&self) -> &[Arc<Definition>] {
        &self.added
    }

    /// Every Printer but the frozen libraries, in the order in which equal matches win.
    pub fn all(&self) -> impl Iterator<Item = Arc<Definition>> {
        self.added.iter().cloned().chain(builtin::current())
    }

    /// The first Printer of this name, which may be a frozen library.
    pub fn named(&self, name: &str) -> Option<Arc<Definition>> {
        match self.added.iter().find(|added| added.name == name) {
            Some(added) => Some(added.clone()),
            None => builtin::named(name),
        }
    }

    /// Of the Printers that match and compile, the most exact, and of those the first.
    pub fn printer_for(&self, kind: &GroupKind, version: &str) -> Option<Arc<Printer>> {
        let key = (kind.clone(), version.to_owned());
        if let Some(chosen) = self.chosen.borrow().get(&key) {
            return chosen.clone();
        }
        let chosen = self.choose(self.candidates(kind), version);
        self.chosen.borrow_mut().insert(key, chosen.clone());
        chosen
    }

    /// The Printer for a kind of which nothing is known but that it fits a pattern.
    pub fn printer_for_pattern(
        &self,
        pattern: KindPattern<'_>,
        version: &str,
    ) -> Option<Arc<Printer>> {
        self.choose(self.candidates_for_pattern(pattern), version)
    }

    fn choose(&self, candidates: Vec<Arc<Definition>>, version: &str) -> Option<Arc<Printer>> {
        for definition in candidates {
            if !self.matches(&definition).has_version(version) {
                continue;
            }
            match self.compile(&definition) {
                Ok(printer) => return Some(printer),
                Err(_) => self.skipped.borrow_mut().push(definition),
            }
        }
        None
    }

    /// The Printers that match a kind at some version, in the order in which they win.
    pub fn candidates(&self, kind: &GroupKind) -> Vec<Arc<Definition>> {
        match self.categories.get(kind) {
            Some(categories) => self.ranked(kind, categories),
            None => self.ranked(kind, &[]),
        }
    }

    /// The Printers that match every kind of a pattern, in the order in which they win.
    pub fn candidates_for_pattern(&self, pattern: KindPattern<'_>) -> Vec<Arc<Definition>> {
        // Read as a name, a pattern fits itself and those that are wider.
        self.ranked(
            &GroupKind::new(pattern.group, pattern.kind),
            pattern.categories,
        )
    }

    fn ranked(&self, kind: &GroupKind, categories: &[String]) -> Vec<Arc<Definition>> {
        let mut ranked = Vec::new();
        for definition in self.added.iter().cloned().chain(builtin::for_kind(kind)) {
            if let Some(exactness) = self.matches(&definition).exactness(kind, categories) {
                ranked.push((exactness, definition));
            }
        }
        // The sort is stable, so equal matches keep the order of their sources.
        ranked.sort_by_key(|(exactness, _)| Reverse(*exactness));
        ranked
            .into_iter()
            .map(|(_, definition)| definition)
            .collect()
    }

    /// Compiles the built-in for a kind ahead of its use. It is kept for the whole process.
    pub fn prepare(kind: &GroupKind) {
        let catalog = Self::default();
        for definition in catalog.candidates(kind) {
            drop(catalog.compile(&definition));
        }
    }

    /// The short names that Printers give a kind.
    pub fn short_names(&self, kind: &GroupKind) -> Vec<String> {
        let mut names = Vec::new();
        for definition in self.candidates(kind) {
            let mut short_names = self.matches(&definition).short_names;
            names.extend(short_names.remove(&kind.kind).unwrap_or_default());
        }
        names
    }

    /// The short names that Printers give to patterns which a kind fits. Each stands for several
    /// kinds, as a category does.
    pub fn category_names(&self, kind: &GroupKind) -> Vec<String> {
        let mut names = Vec::new();
        for definition in self.candidates(kind) {
            for (pattern, short_names) in self.matches(&definition).short_names {
                if is_pattern(&pattern) && wildcard::matches(&pattern, &kind.kind) {
                    names.extend(short_names);
                }
            }
        }
        names
    }

    /// What a Printer matches. That is nothing for a library.
    pub fn matches(&self, definition: &Arc<Definition>) -> Match {
        Match::read(&self.match_of(definition))
    }

    /// A Printer's `match`, its own or inherited, or null.
    ///
    /// It is read from the document and not from the decoded spec, so that a broken Printer still
    /// matches its kinds and is reported when they are shown.
    pub fn match_of(&self, definition: &Arc<Definition>) -> Value {
        match self.find_in_lineage(definition, |one| own_match(one).is_map()) {
            Some(nearest) => own_match(&nearest).clone(),
            None => Value::Null,
        }
    }

    pub fn compile(&self, definition: &Arc<Definition>) -> Compiled {
        for (seen, compiled) in self.compiled.borrow().iter() {
            if Arc::ptr_eq(seen, definition) {
                return compiled.clone();
            }
        }
        let compiled = match self.resolve(definition) {
            Ok(resolved) => builtin::compile_cached(&resolved),
            Err(problem) => Err(vec![*problem]),
        };
        self.compiled
            .borrow_mut()
            .push((definition.clone(), compiled.clone()));
        compiled
    }

    /// The Printers that were chosen for some kind.
    pub fn used(&self) -> Vec<Arc<Printer>> {
        self.chosen.borrow().values().flatten().cloned().collect()
    }

    /// Whether this Printer would have been chosen for some kind, had it compiled.
    pub fn was_skipped(&self, definition: &Arc<Definition>) -> bool {
        definition.is_among(&self.skipped.borrow())
    }
}

/// Files of one rank keep the order in which they were given. A cluster's Printers go by name.
fn precedence(a: &Definition, b: &Definition) -> Ordering {
    match (a.origin.rank, b.origin.rank) {
        (Rank::Cluster, Rank::Cluster) => a.name.cmp(&b.name),
        (a, b) => a.cmp(&b),
    }
}

fn own_match(definition: &Definition) -> &Value {
    &definition.document["spec"]["match"]
}
