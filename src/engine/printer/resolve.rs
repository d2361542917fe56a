//! Finds the Printers that `extends` and `imports` name.

use std::sync::Arc;

use super::{Catalog, Definition, Entry, Problem, Site, builtin};
use crate::base::text::{did_you_mean, plural};
use crate::base::value::Value;

const MAX_EXTENDS: usize = 8;
/// A library counts each time that it is reached, so that imports cannot multiply.
const MAX_IMPORTS: usize = 32;

/// A definition, with the Printers that it builds on.
#[derive(Debug)]
pub struct Resolved {
    pub definition: Arc<Definition>,
    pub base: Option<Box<Resolved>>,
    pub imports: Vec<Resolved>,
}

impl Resolved {
    /// A definition taken by itself, whatever it names.
    pub fn alone(definition: &Arc<Definition>) -> Self {
        Self {
            definition: definition.clone(),
            base: None,
            imports: Vec::new(),
        }
    }

    /// The definition, then the one that it extends, and so on.
    pub fn lineage(&self) -> Vec<Arc<Definition>> {
        let chain = std::iter::successors(Some(self), |one| one.base.as_deref());
        chain.map(|one| one.definition.clone()).collect()
    }

    /// Whether it is a user's Printer with a built-in among its bases.
    pub fn extends_built_in(&self) -> bool {
        let is_built_in = |definition: &Arc<Definition>| definition.origin.is_embedded();
        !is_built_in(&self.definition) && self.lineage().iter().any(is_built_in)
    }

    /// The definition first, then all that it builds on, each once.
    pub fn all(&self) -> Vec<Arc<Definition>> {
        let mut all = Vec::new();
        let mut unvisited = vec![self];
        while let Some(one) = unvisited.pop() {
            if !one.definition.is_among(&all) {
                all.push(one.definition.clone());
            }
            unvisited.extend(&one.imports);
            unvisited.extend(one.base.as_deref());
        }
        all
    }
}

struct Resolver<'a> {
    catalog: &'a Catalog,
    /// The definitions that led to the current one, which is the last.
    path: Vec<Arc<Definition>>,
    import_count: usize,
}

impl Catalog {
    pub fn resolve(&self, definition: &Arc<Definition>) -> Result<Resolved, Box<Problem>> {
        Resolver::new(self).resolve(definition, 0)
    }

    /// The nearest of a definition and its bases that passes `test`. The search ends at a broken
    /// `extends`, and nothing else that is broken stops it.
    pub(super) fn find_in_lineage(
        &self,
        definition: &Arc<Definition>,
        test: impl Fn(&Definition) -> bool,
    ) -> Option<Arc<Definition>> {
        let mut resolver = Resolver::new(self);
        let mut current = definition.clone();
        for _ in 0..=MAX_EXTENDS {
            if test(&current) {
                return Some(current);
            }
            resolver.path.push(current.clone());
            current = resolver.find(base_name(&current)?)?;
        }
        None
    }
}

impl<'a> Resolver<'a> {
    fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            path: Vec::new(),
            import_count: 0,
        }
    }

    /// `depth` counts the `extends` that led here since the last import.
    fn resolve(
        &mut self,
        definition: &Arc<Definition>,
        depth: usize,
    ) -> Result<Resolved, Box<Problem>> {
        self.path.push(definition.clone());
        let spec = Site::spec(definition);
        let mut resolved = Resolved::alone(definition);
        if let Some(name) = base_name(definition) {
            let site = spec.key("extends");
            let base = self.require(name, &site)?;
            if depth == MAX_EXTENDS {
                let cause = format!("extends more than {MAX_EXTENDS} deep");
                return Err(site.problem(cause).into());
            }
            resolved.base = Some(Box::new(self.resolve(&base, depth + 1)?));
        }
        for Entry { site, value: name } in spec.entries("imports", &definition.spec().imports) {
            let library = self.require(name, &site)?;
            self.import_count += 1;
            if self.import_count > MAX_IMPORTS {
                let cause = format!("more than the limit of {MAX_IMPORTS} imports");
                return Err(site.problem(cause).into());
            }
            resolved.imports.push(self.resolve(&library, 0)?);
        }
        self.path.pop();
        Ok(resolved)
    }

    fn require(&self, name: &str, site: &Site) -> Result<Arc<Definition>, Box<Problem>> {
        if let Some(found) = self.find(name) {
            return Ok(found);
        }
        let cause = format!("there is no other Printer {name:?}{}", self.hint(name));
        Err(site.problem(cause).into())
    }

    /// The first Printer of this name that the current one may build on.
    fn find(&self, name: &str) -> Option<Arc<Definition>> {
        for added in self.catalog.added() {
            if added.name == name && self.may_use(added) {
                return Some(added.clone());
            }
        }
        builtin::named(name).filter(|built_in| self.may_use(built_in))
    }

    /// The path may not loop, and a Printer may not depend on a source that wins over its own, as a
    /// cluster's Printer would on a user's file.
    fn may_use(&self, other: &Arc<Definition>) -> bool {
        let Some(current) = self.path.last() else {
            return true;
        };
        other.origin.rank >= current.origin.rank && !other.is_among(&self.path)
    }

    /// What a word that names no Printer probably meant, as the end of a sentence.
    fn hint(&self, word: &str) -> String {
        let mut usable: Vec<Arc<Definition>> = self.catalog.all().collect();
        usable.retain(|other| self.may_use(other));
        let hint = did_you_mean(word, usable.iter().map(|other| other.name.as_str()));
        // People also write a kind, a plural or a short name in place of the name of its Printer.
        if hint.is_empty()
            && let Some(meant) = usable.iter().find(|other| is_for_type(other, word))
        {
            return format!("; did you mean {:?}?", meant.name);
        }
        hint
    }
}

fn base_name(definition: &Definition) -> Option<&str> {
    definition.document["spec"]["extends"].non_empty_str()
}

/// Whether `word` is the kind, the plural or a short name of something that the Printer matches.
fn is_for_type(definition: &Definition, word: &str) -> bool {
    let without_group = word.split('.').next().unwrap_or_default();
    let matches = &definition.document["spec"]["match"];
    let mut names = matches["kinds"].list().to_vec();
    for (_, short_names) in matches["shortNames"].entries() {
        names.extend_from_slice(short_names.list());
    }
    names.iter().map(Value::str).any(|name| {
        name.eq_ignore_ascii_case(without_group) || plural(name).eq_ignore_ascii_case(without_group)
    })
}
