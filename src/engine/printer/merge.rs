//! What `extends` means: the lists of a Printer, merged with those of its bases.
//!
//! The compiler and `printer check` both start from this.

use std::sync::Arc;

use super::{Definition, Entry, Site, spec};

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
    pub other_releases: Vec<Entry<'a, String>>,
}

impl<'a> Merged<'a> {
    /// Merges `lineage[0]`, which extends `lineage[1]`, and so on.
    pub fn of(lineage: &'a [Arc<Definition>]) -> Self {
        let mut merged = Self::default();
        for definition in lineage.iter().rev() {
            merged.extend_with(definition);
        }
        merged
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
