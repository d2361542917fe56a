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
pub struct Hidden {
    unread: Vec<Unread>,
    /// How to get the rights that were lacking, if that is known.
    pub remedy: Option<&'static str>,
}

impl Hidden {
    pub fn is_empty(&self) -> bool {
        self.unread.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Unread> {
        self.unread.iter()
    }

    pub fn has(&self, gap: &Gap) -> bool {
        self.unread.iter().any(|unread| unread.gap == *gap)
    }

    pub fn merge(&mut self, other: &Self) {
        self.remedy = self.remedy.or(other.remedy);
        for unread in &other.unread {
            self.add(unread.clone());
        }
    }

    pub fn add(&mut self, unread: Unread) {
        // What is pending will be read, and files were never meant to hold everything.
        if matches!(unread.gap, Gap::Pending | Gap::NotRead) {
            return;
        }
        if !self.unread.iter().any(|known| known.name == unread.name) {
            self.unread.push(unread);
        }
    }
}
