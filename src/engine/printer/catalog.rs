//! Chooses the Printer for a kind. Only the Printers that a command uses are compiled.

use std::cell::RefCell;
use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::sync::Arc;

use super::compile::Compiled;
use super::spec::Match;
use super::{Definition, KindPattern, Printer, Problem, Rank, builtin, is_pattern};
use crate::base::object::GroupKind;
use crate::base::text::{did_you_mean, plural, wildcard};
use crate::base::value::Value;
use crate::engine::snapshot::Types;

const MAX_EXTENDS: usize = 8;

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
        if own_match(definition).is_map() {
            return own_match(definition).clone();
        }
        for base in self.lineage(definition).unwrap_or_default() {
            if own_match(&base).is_map() {
                return own_match(&base).clone();
            }
        }
        Value::Null
    }

    pub fn compile(&self, definition: &Arc<Definition>) -> Compiled {
        for (seen, compiled) in self.compiled.borrow().iter() {
            if Arc::ptr_eq(seen, definition) {
                return compiled.clone();
            }
        }
        let compiled = match self.lineage(definition) {
            Ok(lineage) => builtin::compile_cached(lineage),
            Err(problem) => Err(vec![*problem]),
        };
        self.compiled
            .borrow_mut()
            .push((definition.clone(), compiled.clone()));
        compiled
    }

    /// A definition, then the one that it extends, and so on.
    pub fn lineage(
        &self,
        definition: &Arc<Definition>,
    ) -> Result<Vec<Arc<Definition>>, Box<Problem>> {
        let mut lineage = vec![definition.clone()];
        let mut last = definition.clone();
        while let Some(name) = last.document["spec"]["extends"].non_empty_str() {
            let Some(base) = self.base(name, &lineage) else {
                let hint = self.base_hint(name, &lineage);
                let cause = format!("there is no other Printer {name:?}{hint}");
                return Err(last.problem("spec.extends", cause).into());
            };
            if lineage.len() > MAX_EXTENDS {
                let cause = format!("extends more than {MAX_EXTENDS} deep");
                return Err(last.problem("spec.extends", cause).into());
            }
            lineage.push(base.clone());
            last = base;
        }
        Ok(lineage)
    }

    /// The first Printer of this name that the last of `lineage` may extend.
    fn base(&self, name: &str, lineage: &[Arc<Definition>]) -> Option<Arc<Definition>> {
        for added in &self.added {
            if added.name == name && may_extend(lineage, added) {
                return Some(added.clone());
            }
        }
        builtin::named(name).filter(|built_in| may_extend(lineage, built_in))
    }

    /// What an `extends` that names no Printer probably meant, as the end of a sentence.
    fn base_hint(&self, word: &str, lineage: &[Arc<Definition>]) -> String {
        let mut bases: Vec<Arc<Definition>> = self.all().collect();
        bases.retain(|base| may_extend(lineage, base));
        let hint = did_you_mean(word, bases.iter().map(|base| base.name.as_str()));
        // People also write a kind, a plural or a short name in place of the name of its Printer.
        if hint.is_empty()
            && let Some(meant) = bases.iter().find(|base| is_for_type(base, word))
        {
            return format!("; did you mean {:?}?", meant.name);
        }
        hint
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

/// Whether the last of `lineage` may extend `base`. The lineage may not loop, and a Printer may not
/// depend on a source that wins over its own, as a cluster's Printer would on a user's file.
fn may_extend(lineage: &[Arc<Definition>], base: &Arc<Definition>) -> bool {
    let Some(last) = lineage.last() else {
        return true;
    };
    base.origin.rank >= last.origin.rank && !base.is_among(lineage)
}

fn own_match(definition: &Definition) -> &Value {
    &definition.document["spec"]["match"]
}

/// Whether `word` is the kind, the plural or a short name of something that the Printer matches.
fn is_for_type(definition: &Definition, word: &str) -> bool {
    let without_group = word.split('.').next().unwrap_or_default();
    let matches = own_match(definition);
    let mut names = matches["kinds"].list().to_vec();
    for (_, short_names) in matches["shortNames"].entries() {
        names.extend_from_slice(short_names.list());
    }
    names.iter().map(Value::str).any(|name| {
        name.eq_ignore_ascii_case(without_group) || plural(name).eq_ignore_ascii_case(without_group)
    })
}
