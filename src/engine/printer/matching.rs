//! Which kinds a `match` or a `related` entry stands for, and how exactly it names them.
//!
//! A group or a kind may be a pattern, in which `*` stands for any run of characters. That is for
//! kinds that are made at run time, whose names no Printer's author can know.

use std::fmt;

use super::spec::Match;
use crate::base::object::GroupKind;
use crate::base::text::wildcard;
use crate::base::value::Value;
use crate::engine::snapshot::Types;

/// How exactly a `match` names a kind. The greater wins, and the fields count in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exactness {
    names_kind: bool,
    names_group: bool,
    /// How many characters of the kind's pattern are no wildcard.
    kind_length: usize,
    has_category: bool,
    group_length: usize,
}

impl Exactness {
    pub fn names_one_kind(self) -> bool {
        self.names_kind && self.names_group
    }
}

/// The kinds whose group and name fit two patterns, and that are in one of some categories.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KindPattern<'a> {
    pub group: &'a str,
    pub kind: &'a str,
    /// With none, a kind's categories do not matter.
    pub categories: &'a [String],
}

impl<'a> KindPattern<'a> {
    /// A category spans groups, so beside one an empty group means any, and not the core group.
    pub fn new(group: &'a str, kind: Option<&'a str>, categories: &'a [String]) -> Self {
        let is_any_group = group.is_empty() && !categories.is_empty();
        Self {
            group: if is_any_group { "*" } else { group },
            kind: kind.unwrap_or("*"),
            categories,
        }
    }

    /// The pattern of a related entry, unless that names one kind or leaves the kind open.
    pub fn of_related(
        group: &'a str,
        kind: Option<&'a str>,
        categories: &'a [String],
    ) -> Option<Self> {
        if is_pattern(group) || kind.is_some_and(is_pattern) || !categories.is_empty() {
            return Some(Self::new(group, kind, categories));
        }
        None
    }

    /// Whether it is just the name of one kind.
    pub fn is_literal(&self) -> bool {
        !is_pattern(self.group) && !is_pattern(self.kind) && self.categories.is_empty()
    }

    pub fn fits_group(&self, group: &str) -> bool {
        wildcard::matches(self.group, group)
    }

    /// `categories` are those of the kind.
    pub fn fits(&self, kind: &GroupKind, categories: &[String]) -> bool {
        let is_in_category = self.categories.is_empty()
            || self.categories.iter().any(|one| categories.contains(one));
        is_in_category && self.fits_group(&kind.group) && wildcard::matches(self.kind, &kind.kind)
    }

    /// The kinds that fit, each once. Those that cannot be listed are left out.
    pub fn kinds_among(&self, types: &Types) -> Vec<GroupKind> {
        let mut kinds = Vec::new();
        for resource in types.distinct(|one| self.fits(&one.kind, &one.categories)) {
            if resource.subresource.is_none() && !types.unwatchable.contains(&resource.kind) {
                kinds.push(resource.kind.clone());
            }
        }
        kinds
    }

    pub fn exactness(&self) -> Exactness {
        Exactness {
            names_kind: !is_pattern(self.kind),
            names_group: !is_pattern(self.group),
            kind_length: literal_length(self.kind),
            has_category: !self.categories.is_empty(),
            group_length: literal_length(self.group),
        }
    }
}

/// Without the group, such as `K8s*` or `* in category managed`.
impl fmt::Display for KindPattern<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.kind)?;
        if !self.categories.is_empty() {
            write!(out, " in category {}", self.categories.join(" or "))?;
        }
        Ok(())
    }
}

impl Match {
    /// Reads a `match` that may be malformed, so that a broken Printer still matches its kinds.
    pub fn read(written: &Value) -> Self {
        let mut matches = Self {
            group: written["group"].str().to_owned(),
            kinds: strings(&written["kinds"]),
            categories: strings(&written["categories"]),
            versions: strings(&written["versions"]),
            ..Self::default()
        };
        for (kind, names) in written["shortNames"].entries() {
            matches.short_names.insert(kind.to_string(), strings(names));
        }
        matches
    }

    /// Whether it matches no kind at all, as a library's does.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty() && self.categories.is_empty()
    }

    /// One for each entry of `kinds`, or one for the categories alone.
    pub fn patterns(&self) -> Vec<KindPattern<'_>> {
        let mut patterns = Vec::new();
        for kind in &self.kinds {
            patterns.push(KindPattern::new(&self.group, Some(kind), &self.categories));
        }
        if self.kinds.is_empty() && !self.categories.is_empty() {
            patterns.push(KindPattern::new(&self.group, None, &self.categories));
        }
        patterns
    }

    /// How exactly it names a kind that is in these categories, if it matches it at all.
    pub fn exactness(&self, kind: &GroupKind, categories: &[String]) -> Option<Exactness> {
        let mut best = None;
        for pattern in self.patterns() {
            if pattern.fits(kind, categories) {
                best = best.max(Some(pattern.exactness()));
            }
        }
        best
    }

    pub fn has_version(&self, version: &str) -> bool {
        self.versions.is_empty() || self.versions.iter().any(|one| one == version)
    }
}

fn strings(list: &Value) -> Vec<String> {
    if list.is_empty() {
        return Vec::new();
    }
    list.one_or_many().iter().map(Value::to_string).collect()
}

pub fn is_pattern(name: &str) -> bool {
    name.contains('*')
}

fn literal_length(pattern: &str) -> usize {
    pattern.chars().filter(|c| *c != '*').count()
}
