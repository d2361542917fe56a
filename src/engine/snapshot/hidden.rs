//! What a summary would have used, and could not read.

use super::Gap;

/// An object, or a list of them, that could not be read.
#[derive(Clone, Debug)]
pub struct Unread {
    pub gap: Gap,
    /// Such as `ClusterQueue delta` or `Pods`.
    pub name: String,
    pub is_plural: bool,
}

/// All that one summary could not read, each thing once.
#[derive(Clone, Debug, Default)]
pub struct Hidden(Vec<Unread>);

impl Hidden {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Unread> {
        self.0.iter()
    }

    pub fn has(&self, gap: &Gap) -> bool {
        self.0.iter().any(|unread| unread.gap == *gap)
    }

    pub fn merge(&mut self, other: &Self) {
        for unread in &other.0 {
            self.add(unread.clone());
        }
    }

    pub fn add(&mut self, unread: Unread) {
        // What is pending will be read, and files were never meant to hold everything.
        if matches!(unread.gap, Gap::Pending | Gap::NotRead) {
            return;
        }
        if !self.0.iter().any(|known| known.name == unread.name) {
            self.0.push(unread);
        }
    }
}
