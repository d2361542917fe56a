//! Results in policy reports, in the formats of the Policy Working Group and of OpenReports.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::scope::Scope;
use super::{ADMISSION_GROUP, kyverno};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::value::Value;
use crate::engine::kyverno::{CEL_GROUP, GROUP, copy_names};
use crate::engine::model::{AppliedPolicy, PolicyResult};
use crate::engine::snapshot::{Query, Reader, Snapshot};

/// The group of each format, and its namespaced kind. The other kind has `Cluster` in front.
const FORMATS: [(&str, &str); 2] = [
    ("wgpolicyk8s.io", "PolicyReport"),
    ("openreports.io", "Report"),
];

/// The lists of reports on the objects of a namespace, or on cluster-scoped objects.
fn queries(snapshot: &Snapshot, namespace: Option<&str>) -> Vec<Query> {
    let prefix = if namespace.is_some() { "" } else { "Cluster" };
    let mut queries = Vec::new();
    for (group, kind) in FORMATS {
        let kind = GroupKind::new(group, &format!("{prefix}{kind}"));
        if snapshot.has_kind(&kind) {
            queries.push(Query::all(kind).within(namespace));
        }
    }
    queries
}

/// The names of the policies that an object fails, by its own report.
///
/// Every summary asks this, so it must be cheap. Reports cannot be selected by their object, but
/// Kyverno names each by its object's UID, and that takes one get. A report that may not be read is
/// not called hidden, since most objects have none.
pub fn violations(snapshot: &Snapshot, object: &Object) -> Vec<String> {
    let Some(uid) = object.uid() else {
        return Vec::new();
    };
    if is_policy_or_report(object) {
        return Vec::new();
    }
    let mut policies = BTreeSet::new();
    for query in queries(snapshot, object.namespace()) {
        // Many objects share a list. If that fails, the line is not worth a request for each.
        let lists = [query.clone(), query.clone().within(None)];
        if lists.iter().any(|list| snapshot.failure_of(list).is_some()) {
            continue;
        }
        let mut reports = snapshot.find(&query.clone().named(uid)).unwrap_or_default();
        reports.extend(snapshot.already_read(&query.owned_by(uid)));
        for report in &reports {
            for result in report["results"].list() {
                if result["result"].str() == "fail" {
                    policies.insert(result["policy"].to_string());
                }
            }
        }
    }
    policies.into_iter().collect()
}

/// These are described by the hundred, and are hardly ever reported on.
fn is_policy_or_report(object: &Object) -> bool {
    let group = object.group();
    [GROUP, CEL_GROUP].contains(&group) || FORMATS.iter().any(|format| format.0 == group)
}

/// Gives each policy its results for the scope. A result whose policy is not among them, because
/// that may not be read or is of an engine that we do not know, gets an entry of its own.
pub fn add_results(reader: &Reader<'_>, scope: &Scope<'_>, policies: &mut Vec<AppliedPolicy>) {
    let members = Members::of(scope);
    let mut queries = queries(reader.snapshot, scope.object.namespace());
    if scope.is_namespace() {
        queries.extend(self::queries(reader.snapshot, Some(scope.namespace)));
    }
    let mut list = List::new(policies);
    for query in queries {
        let _ = reader.select(&query, |report| {
            let mut is_used = false;
            for result in report["results"].list() {
                for subject in subjects(report, result) {
                    if members.contains(subject, report) {
                        list.add(result, subject);
                        is_used = true;
                    }
                }
            }
            is_used
        });
    }
}

/// The objects that a result is about.
fn subjects<'a>(report: &'a Object, result: &'a Value) -> &'a [Value] {
    if !result["resources"].list().is_empty() {
        return result["resources"].list();
    }
    if report["scope"].is_map() {
        return std::slice::from_ref(&report["scope"]);
    }
    report.owners()
}

/// The objects whose results are wanted.
struct Members<'a> {
    /// Set if that is all in a namespace.
    namespace: Option<&'a str>,
    uids: HashSet<&'a str>,
    names: HashSet<(&'a str, &'a str)>,
}

impl<'a> Members<'a> {
    fn of(scope: &'a Scope<'_>) -> Self {
        Self {
            namespace: scope.is_namespace().then_some(scope.namespace),
            uids: scope.members().filter_map(Object::uid).collect(),
            names: scope
                .members()
                .map(|one| (one.kind(), one.name()))
                .collect(),
        }
    }

    fn contains(&self, subject: &Value, report: &Object) -> bool {
        if self.namespace.is_some() && self.namespace == report.namespace() {
            return true;
        }
        // A result with another UID is for an earlier object of the same name.
        match subject["uid"].non_empty_str() {
            Some(uid) if !self.uids.is_empty() => self.uids.contains(uid),
            _ => self
                .names
                .contains(&(subject["kind"].str(), subject["name"].str())),
        }
    }
}

/// The entries, with the positions of each policy's.
struct List<'a> {
    entries: &'a mut Vec<AppliedPolicy>,
    positions: BTreeMap<Reference, Vec<usize>>,
    /// Entries from here on are known only from reports.
    matched: usize,
}

impl<'a> List<'a> {
    fn new(entries: &'a mut Vec<AppliedPolicy>) -> Self {
        let mut positions: BTreeMap<Reference, Vec<usize>> = BTreeMap::new();
        for (position, entry) in entries.iter().enumerate() {
            positions
                .entry(entry.policy.clone())
                .or_default()
                .push(position);
        }
        let matched = entries.len();
        Self {
            entries,
            positions,
            matched,
        }
    }

    fn add(&mut self, result: &Value, subject: &Value) {
        let kind = subject["kind"].to_string();
        let position = self.position_for(result, &kind);
        let entry = &mut self.entries[position];
        if position >= self.matched && !entry.kinds.contains(&kind) {
            entry.kinds.push(kind.clone());
        }
        entry.results.push(PolicyResult {
            kind,
            name: subject["name"].to_string(),
            result: result["result"].to_string(),
            message: result["message"].to_string(),
        });
    }

    /// The entry of the result's rule and kind, or else of its rule, or else a new one.
    fn position_for(&mut self, result: &Value, kind: &str) -> usize {
        let policy = policy_of(result);
        let reported = if policy.kind.group == ADMISSION_GROUP {
            let properties = &result["properties"];
            properties["binding"].or(&properties["mapBinding"]).str()
        } else {
            result["rule"].str()
        };
        let rule = kyverno::written_rule(reported);
        let positions = self.positions.entry(policy.clone()).or_default();
        let mut found = None;
        for position in positions.iter().copied() {
            let entry = &self.entries[position];
            // A policy with no parts has one entry for all its results.
            let is_same_rule = ["", rule, reported].contains(&entry.rule.as_str())
                || copy_names(&entry.rule).iter().any(|copy| copy == reported);
            if rule.is_empty() || is_same_rule {
                if entry.kinds.iter().any(|one| one == kind) {
                    return position;
                }
                found = found.or(Some(position));
            }
        }
        if let Some(position) = found {
            return position;
        }
        positions.push(self.entries.len());
        self.entries.push(AppliedPolicy {
            policy,
            rule: rule.to_owned(),
            notes: vec!["known only from a report".to_owned()],
            ..AppliedPolicy::default()
        });
        self.entries.len() - 1
    }
}

/// Policies of several kinds may share a name, so a result's `source` is part of its policy's identity.
fn policy_of(result: &Value) -> Reference {
    let (source, written) = (result["source"].str(), result["policy"].str());
    let (namespace, name) = match written.split_once('/') {
        Some((namespace, name)) => (Some(namespace), name),
        None => (None, written),
    };
    if let Some(kind) = kyverno::kind_of_source(source, namespace.is_some()) {
        return Reference::new(kind, namespace, name);
    }
    let group = if source.ends_with("AdmissionPolicy") {
        ADMISSION_GROUP
    } else {
        ""
    };
    Reference::new(GroupKind::new(group, source), None, written)
}
