//! `match` and `exclude`, and the exemptions from a Pod Security Standard.

use super::{FEW, Wording, chain, labels, list, say};
use crate::base::value::Value;
use crate::engine::kyverno::full_name;
use crate::engine::kyverno::matching::{Filter, Filters};

impl Wording {
    /// The record of a `match` or `exclude` block.
    pub fn match_record(self, block: &Value) -> Value {
        let filters = Filters::new(block);
        Value::map([
            ("kinds", filters.kinds().collect()),
            ("lines", list(self.filters(filters, filters))),
        ])
    }

    /// `matched` says which kinds the filters are held against. For a `match` it is the filters themselves.
    pub(super) fn filters(self, filters: Filters<'_>, matched: Filters<'_>) -> Vec<String> {
        let sees_namespaces = matched.iter().any(Filter::names_namespace);
        self.lines_of(filters, |filter| {
            let resources = filter.resources();
            let operations = say(" on ", &resources["operations"]);
            let mut line = self.objects(filter) + &operations + &self.requesters(filter);
            let is_about_namespaces =
                filter.names_namespace() || (sees_namespaces && resources["kinds"].is_empty());
            if is_about_namespaces && resources["namespaceSelector"].is_map() {
                line += " (so never a Namespace)";
            }
            line
        })
    }

    /// Kyverno does not look at the operations of an exception, nor at its `namespaceSelector` for a Namespace.
    pub(super) fn exception_filters(self, filters: Filters<'_>) -> Vec<String> {
        self.lines_of(filters, |filter| {
            let resources = filter.resources();
            let mut line = self.objects(filter) + &self.requesters(filter);
            if !resources["operations"].is_empty() {
                line += " on every operation (Kyverno ignores those listed)";
            }
            if filter.names_namespace() && resources["namespaceSelector"].is_map() {
                line += " (for a Namespace, Kyverno ignores those labels)";
            }
            line
        })
    }

    fn lines_of(self, filters: Filters<'_>, line: impl Fn(Filter<'_>) -> String) -> Vec<String> {
        let lines = filters.iter().filter(|filter| !filter.is_empty()).map(line);
        chain(if filters.is_any { "or" } else { "and" }, lines.collect())
    }

    fn objects(self, filter: Filter<'_>) -> String {
        let resources = filter.resources();
        let mut kinds = self.few(resources["kinds"].one_or_many());
        if kinds.is_empty() {
            kinds += "anything";
        }
        let names = [&resources["name"], &resources["names"]];
        let names = self.few(names.into_iter().flat_map(Value::one_or_many));
        let namespaces = self.few(resources["namespaces"].one_or_many());
        let namespace_labels = labels(&resources["namespaceSelector"]);
        [
            kinds,
            say(" named ", names),
            say(" in namespace ", namespaces),
            say(" with labels ", labels(&resources["selector"])),
            say(" with annotations ", &resources["annotations"]),
            say(" in namespaces labelled ", namespace_labels),
        ]
        .concat()
    }

    fn requesters(self, filter: Filter<'_>) -> String {
        let mut subjects = Vec::new();
        for subject in filter.0["subjects"].one_or_many() {
            subjects.push(subject["kind"].to_string() + &say(" ", full_name(subject)));
        }
        let roles = self.few(filter.0["roles"].one_or_many());
        let cluster_roles = self.few(filter.0["clusterRoles"].one_or_many());
        [
            say(" by ", self.first(subjects, FEW).join(", ")),
            say(" by holders of Role ", roles),
            say(" by holders of ClusterRole ", cluster_roles),
        ]
        .concat()
    }

    pub(super) fn pod_security_exemptions(self, controls: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        for control in controls.one_or_many() {
            let parts = [
                control["controlName"].to_string(),
                say(" for images ", self.few(control["images"].one_or_many())),
                say(" where ", &control["restrictedField"]),
                say(" is ", self.few(control["values"].one_or_many())),
            ];
            lines.push(parts.concat());
        }
        lines
    }
}
