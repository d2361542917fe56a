//! What `extends` and `imports` mean: the lists of a Printer, merged with those that it builds on.
//!
//! The compiler and `printer check` both start from this.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Definition, Entry, Problem, Resolved, Site, former, spec};
use crate::base::text::{and_list, first_few};

/// How many names a note lists.
const MOST_NAMED: usize = 8;

/// The lists of a whole lineage. `before` and `hide` are left to the compiler, which can report a
/// name in them that does not exist.
#[derive(Default)]
pub struct Merged<'a> {
    /// The nearest `match`.
    pub matches: Option<Entry<'a, spec::Match>>,
    pub functions: Vec<Entry<'a, spec::Function>>,
    pub related: Vec<Entry<'a, spec::Related>>,
    pub variables: Vec<Entry<'a, spec::Variable>>,
    /// The Printer's own rules come first, and none replaces another.
    pub states: Vec<Entry<'a, spec::StateRule>>,
    pub columns: Vec<Entry<'a, spec::Column>>,
    pub fields: Vec<Entry<'a, spec::Field>>,
    /// The nearest `genericSummary`.
    pub generic_summary: bool,
    pub other_releases: Vec<Entry<'a, String>>,
    /// A note for each import of which some names were taken already.
    pub not_imported: Vec<Problem>,
    /// The variables that only a past release of a built-in had. A field may reuse their names.
    pub former_variables: Vec<String>,
}

impl<'a> Merged<'a> {
    pub fn of(resolved: &'a Resolved) -> Self {
        let mut merged = Self::as_written(resolved);
        if resolved.extends_built_in() {
            former::arrange(&mut merged, resolved);
        }
        merged
    }

    fn as_written(resolved: &'a Resolved) -> Self {
        let mut merged = match &resolved.base {
            Some(base) => Self::as_written(base),
            None => Self::default(),
        };
        let spec = Site::spec(&resolved.definition);
        for Entry { site, value } in spec.entries("imports", &resolved.imports) {
            let left_out = merged.import(Self::as_written(value));
            if !left_out.is_empty() {
                let names = and_list(&first_few(left_out, MOST_NAMED));
                let cause = format!("the base or an earlier import keeps its own {names}");
                merged.not_imported.push(site.problem(cause));
            }
        }
        merged.extend_with(&resolved.definition);
        merged
    }

    /// Adds a library's functions, related entries and variables, and says which it left out.
    /// An import replaces nothing, or it would change what the base shows.
    pub(super) fn import(&mut self, library: Self) -> Vec<String> {
        self.other_releases.extend(library.other_releases);
        let mut left_out = add_missing(&mut self.functions, library.functions, |function| {
            format!("{}()", function.name)
        });
        left_out.extend(add_missing(&mut self.related, library.related, |entry| {
            format!("related.{}", entry.name)
        }));
        left_out.extend(add_missing(
            &mut self.variables,
            library.variables,
            |variable| format!("variables.{}", variable.name),
        ));
        left_out
    }

    fn extend_with(&mut self, definition: &'a Arc<Definition>) {
        let site = Site::spec(definition);
        let spec = definition.spec();
        if let Some(value) = &spec.matches {
            let site = site.key("match");
            self.matches = Some(Entry { site, value });
        }

        let functions = site.entries("functions", &spec.functions);
        overlay(&mut self.functions, functions, |a, b| a.name == b.name);
        let related = site.entries("related", &spec.related);
        overlay(&mut self.related, related, |a, b| a.name == b.name);
        let variables = site.entries("variables", &spec.variables);
        overlay(&mut self.variables, variables, |a, b| a.name == b.name);

        let columns = site.entries("columns", &spec.columns);
        overlay(&mut self.columns, columns, |a, b| {
            is_same_label(&a.name, &b.name)
        });
        let fields = site.entries("fields", &spec.fields);
        overlay(&mut self.fields, fields, |a, b| {
            is_same_label(&a.name, &b.name)
        });

        if let Some(is_shown) = spec.generic_summary {
            self.generic_summary = is_shown;
        }
        self.states
            .splice(..0, site.entries("states", &spec.states));
        self.other_releases
            .extend(site.entries("otherReleases", &spec.other_releases));
    }
}

/// Whether two names mean the same column or field. Case does not count, because tables print their
/// headings in capitals and people copy them from there.
pub(super) fn is_same_label(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}

/// Adds the entries whose names are free. Returns the names that another Printer has taken.
fn add_missing<'a, T>(
    merged: &mut Vec<Entry<'a, T>>,
    entries: Vec<Entry<'a, T>>,
    name_of: fn(&T) -> String,
) -> Vec<String> {
    let mut holders = HashMap::new();
    for old in merged.iter() {
        holders.insert(name_of(old.value), old.site.definition.clone());
    }
    let mut taken = Vec::new();
    for entry in entries {
        let name = name_of(entry.value);
        match holders.get(&name) {
            None => merged.push(entry),
            // The same library has been reached in two ways.
            Some(holder) if entry.site.is_in(holder) => {}
            Some(_) => taken.push(name),
        }
    }
    taken
}

/// Adds one definition's entries to those of its bases. An entry takes the place of the inherited
/// ones of its name, or else goes at the end. Namesakes within one definition are all kept.
fn overlay<'a, T>(
    merged: &mut Vec<Entry<'a, T>>,
    entries: Vec<Entry<'a, T>>,
    is_namesake: fn(&T, &T) -> bool,
) {
    for entry in entries {
        let mut place = merged.len();
        for index in (0..merged.len()).rev() {
            let old = &merged[index];
            if !old.site.is_in(&entry.site.definition) && is_namesake(old.value, entry.value) {
                merged.remove(index);
                place = index;
            }
        }
        merged.insert(place, entry);
    }
}
