//! Which Printer a kind gets. Only the Printers that a command uses are compiled.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Definition, Printer, Problem, Rank, builtin};
use crate::base::object::GroupKind;
use crate::base::text::{did_you_mean, plural};
use crate::base::value::Value;

const MAX_EXTENDS: usize = 8;

pub(super) type Compiled = Result<Arc<Printer>, Vec<Problem>>;

/// The Printer, if any, for each kind and version.
pub type ByVersion = BTreeMap<(GroupKind, String), Option<Arc<Printer>>>;

/// The built-ins, and the Printers that come before them.
#[derive(Default)]
pub struct Catalog {
    definitions: Vec<Arc<Definition>>,
    compiled: RefCell<Vec<(Arc<Definition>, Compiled)>>,
    chosen: RefCell<ByVersion>,
    skipped: RefCell<Vec<Arc<Definition>>>,
}

impl Catalog {
    pub fn new(mut definitions: Vec<Arc<Definition>>) -> Self {
        // Files keep the order in which they were given. A cluster's Printers go by name.
        definitions.sort_by_key(|one| {
            (
                one.origin.rank,
                (one.origin.rank == Rank::Cluster).then(|| one.name.clone()),
            )
        });
        Self {
            definitions,
            ..Self::default()
        }
    }

    /// The Printers that were added to the built-ins.
    pub fn added(&self) -> &[Arc<Definition>] {
        &self.definitions
    }

    /// Every Printer, in the order in which they win.
    pub fn all(&self) -> impl Iterator<Item = Arc<Definition>> {
        self.definitions.iter().cloned().chain(builtin::all())
    }

    /// The first Printer that matches and compiles.
    pub fn printer_for(&self, kind: &GroupKind, version: &str) -> Option<Arc<Printer>> {
        let key = (kind.clone(), version.to_owned());
        if let Some(chosen) = self.chosen.borrow().get(&key) {
            return chosen.clone();
        }
        let mut candidates = self.matching(kind).filter(|(_, matches)| {
            matches["versions"].is_empty()
                || matches["versions"].one_or_many().contains(&version.into())
        });
        let chosen = candidates.find_map(|(definition, _)| {
            self.compile(&definition)
                .inspect_err(|_| self.skipped.borrow_mut().push(definition.clone()))
                .ok()
        });
        self.chosen.borrow_mut().insert(key, chosen.clone());
        chosen
    }

    /// Compiles the built-in for a kind ahead of its use. It is kept for the whole process.
    pub fn prepare(kind: &GroupKind) {
        let catalog = Self::default();
        builtin::candidates(kind).for_each(|definition| drop(catalog.compile(&definition)));
    }

    /// The short names that Printers give a kind.
    pub fn short_names(&self, kind: &GroupKind) -> Vec<String> {
        let named = self
            .matching(kind)
            .map(|(_, matches)| matches["shortNames"][&kind.kind].clone());
        named
            .flat_map(|names| {
                names
                    .list()
                    .iter()
                    .map(Value::to_string)
                    .collect::<Vec<_>>()
            })
            .collect()
    }

    fn matching(&self, kind: &GroupKind) -> impl Iterator<Item = (Arc<Definition>, Value)> {
        let candidates = self
            .definitions
            .iter()
            .cloned()
            .chain(builtin::candidates(kind));
        // `match` is read from the raw document, so that a Printer that is broken elsewhere is still reported.
        candidates
            .map(|definition| (definition.clone(), self.match_of(&definition)))
            .filter(|(_, matches)| {
                matches["group"].str() == kind.group
                    && matches["kinds"]
                        .one_or_many()
                        .contains(&kind.kind.as_str().into())
            })
    }

    /// A Printer's `match`, its own or inherited.
    pub fn match_of(&self, definition: &Arc<Definition>) -> Value {
        let own = |definition: &Arc<Definition>| {
            Some(definition.document["spec"]["match"].clone()).filter(Value::is_map)
        };
        own(definition)
            .or_else(|| self.lineage(definition).ok()?.iter().find_map(own))
            .unwrap_or_default()
    }

    pub fn compile(&self, definition: &Arc<Definition>) -> Compiled {
        if let Some((_, done)) = self
            .compiled
            .borrow()
            .iter()
            .find(|(seen, _)| Arc::ptr_eq(seen, definition))
        {
            return done.clone();
        }
        let result = self
            .lineage(definition)
            .map_err(|problem| vec![*problem])
            .and_then(builtin::compile_once);
        self.compiled
            .borrow_mut()
            .push((definition.clone(), result.clone()));
        result
    }

    /// A definition, then the one that it extends, and so on. None may extend one that would win over it.
    pub fn lineage(
        &self,
        definition: &Arc<Definition>,
    ) -> Result<Vec<Arc<Definition>>, Box<Problem>> {
        let (mut lineage, mut last) = (vec![definition.clone()], definition.clone());
        while let Some(name) = last.document["spec"]["extends"].non_empty_str() {
            let usable = |other: &Arc<Definition>| {
                other.origin.rank >= last.origin.rank
                    && !lineage.iter().any(|seen| Arc::ptr_eq(seen, other))
            };
            let added = self
                .definitions
                .iter()
                .filter(|other| other.name == name)
                .cloned();
            let Some(base) = added.chain(builtin::named(name)).find(usable) else {
                let hint = Self::base_hint(name, &self.all().filter(usable).collect::<Vec<_>>());
                return Err(last
                    .problem(
                        "spec.extends",
                        format!("there is no other Printer {name:?}{hint}"),
                    )
                    .into());
            };
            if lineage.len() > MAX_EXTENDS {
                return Err(last
                    .problem(
                        "spec.extends",
                        format!("extends more than {MAX_EXTENDS} deep"),
                    )
                    .into());
            }
            lineage.push(base.clone());
            last = base;
        }
        Ok(lineage)
    }

    /// People write a kind, a plural or a short name where the name of its Printer is wanted.
    fn base_hint(word: &str, others: &[Arc<Definition>]) -> String {
        let is_for_it = |other: &&Arc<Definition>| {
            let matches = &other.document["spec"]["match"];
            let short = matches["shortNames"]
                .entries()
                .iter()
                .flat_map(|(_, names)| names.list());
            let mut names = matches["kinds"].list().iter().chain(short).map(Value::str);
            let word = word.split('.').next().unwrap_or_default();
            names.any(|name| {
                name.eq_ignore_ascii_case(word) || plural(name).eq_ignore_ascii_case(word)
            })
        };
        match (
            did_you_mean(word, others.iter().map(|other| other.name.as_str())),
            others.iter().find(is_for_it),
        ) {
            (hint, Some(meant)) if hint.is_empty() => format!("; did you mean {:?}?", meant.name),
            (hint, _) => hint,
        }
    }

    /// The Printers that were chosen for some kind.
    pub fn used(&self) -> Vec<Arc<Printer>> {
        self.chosen.borrow().values().flatten().cloned().collect()
    }

    /// Whether this Printer would have been chosen for some kind, had it compiled.
    pub fn was_skipped(&self, definition: &Arc<Definition>) -> bool {
        self.skipped
            .borrow()
            .iter()
            .any(|skipped| Arc::ptr_eq(skipped, definition))
    }
}
