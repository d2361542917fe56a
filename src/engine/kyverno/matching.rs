//! A `match` or `exclude` block, and whether it covers a target.

use std::collections::HashSet;

use super::kinds::KindSelector;
use crate::base::admission::{Applies, Doubt, Operation, Target};
use crate::base::selector::Selector;
use crate::base::text::wildcard;
use crate::base::value::Value;

/// Rules and exceptions share the block's shape, but Kyverno reads it a little differently in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Rule(Operation),
    /// `operations` is ignored, and so is a `namespaceSelector` if the target is a Namespace.
    Exception,
}

/// The filters of a `match` or `exclude` block.
#[derive(Clone, Copy, Debug)]
pub struct Filters<'a> {
    entries: &'a [Value],
    /// Whether one filter is enough, or all must hold.
    pub is_any: bool,
}

impl<'a> Filters<'a> {
    /// Kyverno takes the first that is not empty of `any`, `all` and a filter on the block itself.
    pub fn new(block: &'a Value) -> Self {
        let is_any = !block["any"].is_empty();
        let entries = block["any"].or(&block["all"]).or(block).one_or_many();
        Self { entries, is_any }
    }

    pub fn iter(self) -> impl Iterator<Item = Filter<'a>> {
        self.entries.iter().map(Filter)
    }

    pub fn kinds(self) -> impl Iterator<Item = &'a str> {
        self.iter().flat_map(Filter::kinds)
    }

    /// Each kind once, with no group or version.
    pub fn short_kinds(self) -> Vec<String> {
        let mut seen = HashSet::new();
        let kinds = self.kinds().map(|kind| KindSelector::parse(kind).short());
        kinds.filter(|kind| seen.insert(kind.clone())).collect()
    }

    pub fn names_pod(self) -> bool {
        self.iter().any(Filter::names_pod)
    }

    pub fn allow(self, operation: Operation) -> bool {
        !self.is_defeated_by(|filter| !filter.allows(operation))
    }

    /// Whether nothing is left to match, once the filters with some flaw match nothing.
    pub fn is_defeated_by(self, has_flaw: impl Fn(Filter<'a>) -> bool) -> bool {
        if self.is_any {
            self.iter().all(has_flaw)
        } else {
            self.iter().any(has_flaw)
        }
    }

    /// Whether all filters must hold, and no kind is in all of them.
    pub fn has_disjoint_kinds(self) -> bool {
        if self.is_any {
            return false;
        }
        let mut common: Option<HashSet<&str>> = None;
        for filter in self.iter() {
            let mut kinds = HashSet::from_iter(filter.kinds().map(|k| KindSelector::parse(k).kind));
            if kinds.is_empty() || kinds.iter().any(|kind| kind.contains(['*', '?'])) {
                continue;
            }
            if let Some(common) = &common {
                kinds.retain(|kind| common.contains(kind));
            }
            common = Some(kinds);
        }
        common.is_some_and(|common| common.is_empty())
    }

    pub fn cover(self, target: &Target<'_>, reading: Reading) -> Applies {
        let answers = self.iter().map(|filter| filter.covers(target, reading));
        let join = if self.is_any {
            Applies::or
        } else {
            Applies::and
        };
        answers.reduce(join).unwrap_or(Applies::No)
    }
}

/// One entry of a block. All of its parts must hold.
#[derive(Clone, Copy, Debug)]
pub struct Filter<'a>(pub &'a Value);

impl<'a> Filter<'a> {
    pub fn resources(self) -> &'a Value {
        &self.0["resources"]
    }

    pub fn kinds(self) -> impl Iterator<Item = &'a str> {
        self.resources()["kinds"]
            .one_or_many()
            .iter()
            .map(Value::str)
    }

    pub fn names_pod(self) -> bool {
        self.kinds()
            .any(|kind| KindSelector::parse(kind).kind == "Pod")
    }

    pub fn names_namespace(self) -> bool {
        self.kinds()
            .any(|kind| KindSelector::parse(kind).kind == "Namespace")
    }

    pub fn names_requester(self) -> bool {
        ["subjects", "roles", "clusterRoles"]
            .iter()
            .any(|key| !self.0[key].is_empty())
    }

    /// An empty filter covers nothing. Old releases write one as the `exclude` of every rule.
    pub fn is_empty(self) -> bool {
        for (key, value) in self.resources().entries() {
            // A selector that is there, though empty, selects everything.
            let is_selector = key == "selector" || key == "namespaceSelector";
            if !value.is_empty() || (is_selector && value.is_map()) {
                return false;
            }
        }
        !self.names_requester()
    }

    pub fn lists(self, operation: Operation) -> bool {
        let listed = self.resources()["operations"].list();
        listed.iter().any(|one| one.str() == operation.as_str())
    }

    pub fn allows(self, operation: Operation) -> bool {
        self.resources()["operations"].is_empty() || self.lists(operation)
    }

    pub fn is_only_for_delete(self) -> bool {
        let listed = self.resources()["operations"].list();
        !listed.is_empty()
            && listed
                .iter()
                .all(|one| one.str() == Operation::Delete.as_str())
    }

    /// Whether it has a `namespaceSelector` and is only about Namespaces, which never meet one.
    pub fn asks_namespace_for_its_namespace(self) -> bool {
        let mut kinds = self.kinds().map(KindSelector::parse).peekable();
        !self.resources()["namespaceSelector"].is_null()
            && kinds.peek().is_some()
            && kinds.all(|selector| selector.kind == "Namespace")
    }

    fn covers(self, target: &Target<'_>, reading: Reading) -> Applies {
        if self.is_empty() {
            return Applies::No;
        }
        if let Reading::Rule(operation) = reading
            && !self.allows(operation)
        {
            return Applies::No;
        }
        let mut applies = self
            .covers_name(target)
            .and(self.covers_namespace(target, reading))
            .and(self.covers_annotations(target))
            .and(selects(
                &self.resources()["selector"],
                target.labels,
                Doubt::Labels,
            ));
        if self.names_requester() {
            applies = applies.and(Applies::May(Doubt::Requester));
        }
        // The kind goes last, so that a doubt about it hides no other.
        applies.and(self.covers_kind(target))
    }

    fn covers_kind(self, target: &Target<'_>) -> Applies {
        if self.resources()["kinds"].is_empty() {
            return Applies::Yes;
        }
        let Some(kind) = target.kind else {
            return Applies::May(Doubt::Kind);
        };
        let mut selectors = self.kinds().map(KindSelector::parse);
        selectors
            .any(|selector| selector.selects(target.group, target.version, kind))
            .into()
    }

    fn covers_name(self, target: &Target<'_>) -> Applies {
        let mut applies = Applies::Yes;
        for patterns in [&self.resources()["name"], &self.resources()["names"]] {
            if patterns.is_empty() {
                continue;
            }
            applies = applies.and(match target.name {
                Some(name) => any_matches(patterns, name).into(),
                None => Applies::May(Doubt::Name),
            });
        }
        applies
    }

    fn covers_namespace(self, target: &Target<'_>, reading: Reading) -> Applies {
        let patterns = &self.resources()["namespaces"];
        let selector = &self.resources()["namespaceSelector"];
        if !target.is_namespace() {
            let by_name = patterns.is_empty() || any_matches(patterns, target.namespace);
            let by_labels = selects(
                selector,
                target.labels_of_namespace(),
                Doubt::NamespaceLabels,
            );
            return by_labels.and(by_name.into());
        }
        if !selector.is_null() && reading != Reading::Exception {
            return Applies::No;
        }
        (patterns.is_empty() || any_matches(patterns, target.name.unwrap_or_default())).into()
    }

    fn covers_annotations(self, target: &Target<'_>) -> Applies {
        let wanted = &self.resources()["annotations"];
        match target.annotations {
            _ if wanted.is_empty() => Applies::Yes,
            Some(annotations) => has_all(annotations, wanted).into(),
            None => Applies::May(Doubt::Annotations),
        }
    }
}

/// Whether any of a list of wildcard patterns fits.
pub fn any_matches(patterns: &Value, text: &str) -> bool {
    patterns
        .one_or_many()
        .iter()
        .any(|pattern| wildcard::matches(pattern.str(), text))
}

/// Whether a label selector holds. Kyverno allows wildcards in the keys and values of `matchLabels`.
pub fn selects(selector: &Value, labels: Option<&Value>, doubt: Doubt) -> Applies {
    if selector["matchLabels"].is_empty() && selector["matchExpressions"].is_empty() {
        return Applies::Yes;
    }
    let Some(labels) = labels else {
        return Applies::May(doubt);
    };
    let Ok(expressions) = Selector::from_value(&selector.only(&["matchExpressions"])) else {
        return Applies::No;
    };
    (expressions.matches_labels(labels) && has_all(labels, &selector["matchLabels"])).into()
}

/// Whether each wanted entry, whose key and value may have wildcards, is in the map.
fn has_all(map: &Value, wanted: &Value) -> bool {
    for (wanted_key, wanted_value) in wanted.entries() {
        let wanted_value = wanted_value.to_string();
        let is_found = map.entries().iter().any(|(key, value)| {
            wildcard::matches(wanted_key, key) && wildcard::matches(&wanted_value, value.str())
        });
        if !is_found {
            return false;
        }
    }
    true
}
