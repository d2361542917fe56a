//! Kubernetes' own way to match requests: resource rules, selectors and match conditions.

use std::collections::BTreeSet;

use super::ADMISSION_GROUP;
use super::scope::{Request, is_namespaced, selects, selects_namespace};
use crate::base::admission::{Applies, Doubt};
use crate::base::object::GroupKind;
use crate::base::reference::Reference;
use crate::base::value::Value;
use crate::engine::model::AppliedPolicy;
use crate::engine::snapshot::Reader;

const OPERATIONS: [&str; 4] = ["CREATE", "UPDATE", "DELETE", "CONNECT"];

/// The criteria of a policy, a binding or a webhook.
#[derive(Clone, Copy)]
pub struct Criteria<'a> {
    /// What holds the selectors, the exclusions and the `matchPolicy`.
    holder: &'a Value,
    /// `None` lets every resource through.
    rules: Option<&'a [Value]>,
    has_conditions: bool,
    /// The end of the plurals in the admission group that are never matched.
    exempt: &'static [&'static str],
}

/// What a rule is tested against. Where the request is for any object, a part may be `*`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Resource<'a> {
    group: &'a str,
    plural: &'a str,
    subresource: &'a str,
}

impl<'a> Criteria<'a> {
    pub fn of_policy(constraints: &'a Value, conditions: &Value) -> Self {
        Self {
            holder: constraints,
            rules: Some(constraints["resourceRules"].list()),
            has_conditions: !conditions.is_empty(),
            exempt: &["admissionpolicies", "admissionpolicybindings"],
        }
    }

    /// A binding only narrows its policy, so one with no rules takes all of the policy's.
    pub fn of_binding(binding: &'a Value) -> Self {
        let holder = &binding["spec"]["matchResources"];
        let rules = holder["resourceRules"].list();
        Self {
            holder,
            rules: (!rules.is_empty()).then_some(rules),
            has_conditions: false,
            exempt: &[],
        }
    }

    /// No webhook is asked about the objects with which an admin would remove it.
    pub fn of_webhook(webhook: &'a Value) -> Self {
        Self {
            holder: webhook,
            rules: Some(webhook["rules"].list()),
            has_conditions: !webhook["matchConditions"].is_empty(),
            exempt: &[
                "admissionpolicies",
                "admissionpolicybindings",
                "webhookconfigurations",
            ],
        }
    }

    fn selectors(self, request: &Request<'_>) -> Applies {
        let target = &request.target;
        let by_labels = selects(&self.holder["objectSelector"], target.labels, Doubt::Labels);
        let mut applies =
            selects_namespace(&self.holder["namespaceSelector"], target).and(by_labels);
        if self.has_conditions {
            applies = applies.and(Applies::May(Doubt::Conditions));
        }
        applies
    }

    fn covers(self, call: &Call<'_>) -> Applies {
        let Resource { group, plural, .. } = call.resource;
        if group == ADMISSION_GROUP && self.exempt.iter().any(|end| plural.ends_with(end)) {
            return Applies::No;
        }
        let is_exact = self.holder["matchPolicy"].str() == "Exact";
        let included = match self.rules {
            Some(rules) => call.matches_any(rules, is_exact),
            None => Applies::Yes,
        };
        let excluded = call.matches_any(self.holder["excludeResourceRules"].list(), is_exact);
        included.and(excluded.negated())
    }
}

/// The entry for a policy whose criteria all cover a request, or may.
pub fn entry(
    reader: &Reader<'_>,
    policy: Reference,
    all: &[Criteria<'_>],
    request: &Request<'_>,
) -> Option<AppliedPolicy> {
    let mut by_selectors = Applies::Yes;
    for criteria in all {
        by_selectors = by_selectors.and(criteria.selectors(request));
    }
    if by_selectors == Applies::No {
        return None;
    }
    let mut by_rules = Applies::No;
    let mut operations = BTreeSet::new();
    let mut kinds = BTreeSet::new();
    for resource in resources(all, request) {
        let Some(kind) = kind_name(reader, resource, request) else {
            continue;
        };
        for operation in OPERATIONS {
            let call = Call {
                reader,
                request,
                resource,
                operation,
            };
            let covers = call.passes(all);
            if covers != Applies::No {
                by_rules = by_rules.or(covers);
                operations.insert(operation);
                kinds.insert(kind.clone());
            }
        }
    }
    if by_rules == Applies::No {
        return None;
    }
    let mut entry = request.entry(policy, by_selectors.and(by_rules));
    entry.operations = OPERATIONS.into();
    entry.operations.retain(|one| operations.contains(one));
    entry.kinds = kinds.into_iter().collect();
    Some(entry)
}

/// The request's own resource or, if it is for any object, each that the rules name.
fn resources<'a>(all: &[Criteria<'a>], request: &'a Request<'_>) -> BTreeSet<Resource<'a>> {
    if request.target.kind.is_some() {
        return BTreeSet::from([Resource {
            group: request.target.group,
            plural: &request.resource,
            subresource: "",
        }]);
    }
    let mut resources = BTreeSet::new();
    for rule in all.iter().filter_map(|one| one.rules).flatten() {
        for group in rule["apiGroups"].list() {
            for written in rule["resources"].list() {
                let (plural, subresource) = split_resource(written);
                resources.insert(Resource {
                    group: group.str(),
                    plural,
                    subresource,
                });
            }
        }
    }
    resources
}

/// How to name a resource in the list, unless it cannot be in the namespace that is asked about.
fn kind_name(reader: &Reader<'_>, resource: Resource<'_>, request: &Request<'_>) -> Option<String> {
    if let Some(kind) = request.target.kind {
        return Some(kind.to_owned());
    }
    let served = reader.snapshot.resources(|one| {
        one.plural == resource.plural && ["*", &one.kind.group].contains(&resource.group)
    });
    let name = match served.first() {
        Some(served) => &served.kind.kind,
        None => resource.plural,
    };
    if !is_namespaced(reader, name) {
        return None;
    }
    Some(match (name, resource.group, resource.subresource) {
        ("*", "", "" | "*") => "*.core".to_owned(),
        ("*", group, "" | "*") if group != "*" => format!("*.{group}"),
        (_, _, "" | "*") => name.to_owned(),
        (_, _, subresource) => format!("{name}/{subresource}"),
    })
}

fn split_resource(written: &Value) -> (&str, &str) {
    written.str().split_once('/').unwrap_or((written.str(), ""))
}

/// One operation on one resource.
struct Call<'a> {
    reader: &'a Reader<'a>,
    request: &'a Request<'a>,
    resource: Resource<'a>,
    operation: &'static str,
}

impl Call<'_> {
    fn passes(&self, all: &[Criteria<'_>]) -> Applies {
        // Only a subresource, such as `pods/exec`, can be connected to.
        let mut applies =
            Applies::from(self.operation != "CONNECT" || !self.resource.subresource.is_empty());
        for criteria in all {
            applies = applies.and(criteria.covers(self));
        }
        applies
    }

    fn matches_any(&self, rules: &[Value], is_exact: bool) -> Applies {
        let mut applies = Applies::No;
        for rule in rules {
            applies = applies.or(self.matches(rule, is_exact));
        }
        applies
    }

    fn matches(&self, rule: &Value, is_exact: bool) -> Applies {
        let target = &self.request.target;
        let has_scope = match rule["scope"].str() {
            "Cluster" => target.namespace.is_empty(),
            "Namespaced" => !target.namespace.is_empty(),
            _ => true,
        };
        let has_resource = rule["resources"].list().iter().any(|written| {
            let (plural, subresource) = split_resource(written);
            ["*", self.resource.plural].contains(&plural)
                && ["*", self.resource.subresource].contains(&subresource)
        });
        if !has_scope
            || !has_resource
            || !lists(&rule["operations"], self.operation)
            || !lists(&rule["apiGroups"], self.resource.group)
        {
            return Applies::No;
        }
        let names = rule["resourceNames"].list();
        let by_name = match target.name {
            _ if names.is_empty() => Applies::Yes,
            Some(name) => names.contains(&name.into()).into(),
            None => Applies::May(Doubt::Name),
        };
        by_name.and(self.matches_version(&rule["apiVersions"], is_exact))
    }

    /// Unless the match is exact, a request in any version is converted to one that a rule names.
    fn matches_version(&self, versions: &Value, is_exact: bool) -> Applies {
        let target = &self.request.target;
        let Some(kind) = target.kind else {
            return Applies::Yes;
        };
        if lists(versions, target.version) {
            return Applies::Yes;
        }
        let kind = GroupKind::new(target.group, kind);
        let mut applies = Applies::No;
        for version in versions.list() {
            applies = applies.or(match self.reader.snapshot.serves(&kind, version.str()) {
                Some(false) => Applies::No,
                Some(true) if !is_exact => Applies::Yes,
                _ => Applies::May(Doubt::Version),
            });
        }
        applies
    }
}

/// Whether a list has this word, or `*`.
pub fn lists(list: &Value, word: &str) -> bool {
    list.list()
        .iter()
        .any(|one| ["*", word].contains(&one.str()))
}
