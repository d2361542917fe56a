//! Where something was written: which definition, and which key of it.

use std::sync::Arc;

use super::{Definition, Problem};

/// A key of a definition.
#[derive(Clone)]
pub struct Site {
    pub definition: Arc<Definition>,
    /// Such as `spec.fields[0].expression`.
    pub path: String,
}

/// An element of one of a Printer's lists, and where it was written.
#[derive(Clone)]
pub struct Entry<'a, T> {
    pub site: Site,
    pub value: &'a T,
}

impl Site {
    /// The definition's `spec`.
    pub fn spec(definition: &Arc<Definition>) -> Self {
        Self {
            definition: definition.clone(),
            path: "spec".to_owned(),
        }
    }

    /// A key below this one.
    pub fn key(&self, key: &str) -> Self {
        Self {
            definition: self.definition.clone(),
            path: format!("{}.{key}", self.path),
        }
    }

    /// Gives each element of the list at `key` its own site.
    pub fn entries<'a, T>(&self, key: &str, list: &'a [T]) -> Vec<Entry<'a, T>> {
        let mut entries = Vec::with_capacity(list.len());
        for (index, value) in list.iter().enumerate() {
            let site = self.key(&format!("{key}[{index}]"));
            entries.push(Entry { site, value });
        }
        entries
    }

    pub fn is_in(&self, definition: &Arc<Definition>) -> bool {
        Arc::ptr_eq(&self.definition, definition)
    }

    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        self.definition.problem(&self.path, cause)
    }
}
