//! The policies that a namespace sets for itself: Pod Security, ResourceQuotas and LimitRanges.

use std::collections::BTreeSet;

use super::scope::{Request, Scope};
use crate::base::admission::{Applies, Doubt};
use crate::base::kubernetes::runs_pods;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::engine::model::AppliedPolicy;
use crate::engine::snapshot::{Query, Reader};

/// The core resources that a quota counts by their bare names, with their kinds.
const COUNTED: [(&str, &str); 7] = [
    ("pods", "Pod"),
    ("services", "Service"),
    ("secrets", "Secret"),
    ("configmaps", "ConfigMap"),
    ("persistentvolumeclaims", "PersistentVolumeClaim"),
    ("replicationcontrollers", "ReplicationController"),
    ("resourcequotas", "ResourceQuota"),
];

pub fn applying(
    reader: &Reader<'_>,
    scope: &Scope<'_>,
    requests: &[Request<'_>],
) -> Vec<AppliedPolicy> {
    let mut entries = Vec::new();
    for request in requests {
        if request.target.namespace.is_empty() {
            continue;
        }
        let all = |kind| Query::all(GroupKind::new("", kind)).within(Some(scope.namespace));
        entries.extend(pod_security(scope, request));
        for quota in reader.find(&all("ResourceQuota")).unwrap_or_default() {
            entries.extend(of_quota(&quota, request));
        }
        for range in reader.find(&all("LimitRange")).unwrap_or_default() {
            entries.extend(of_limit_range(&range, request));
        }
    }
    entries
}

/// One entry for each level that the namespace's labels ask for. No API shows the cluster's default.
fn pod_security(scope: &Scope<'_>, request: &Request<'_>) -> Vec<AppliedPolicy> {
    let target = &request.target;
    let kind = GroupKind::new(target.group, target.kind.unwrap_or("Pod"));
    let is_pod = kind == GroupKind::pod();
    let mut entries: Vec<AppliedPolicy> = Vec::new();
    let Some(labels) = &scope.namespace_labels else {
        return entries;
    };
    if !runs_pods(&kind) && kind != GroupKind::new("apps", "DaemonSet") {
        return entries;
    }
    for mode in ["enforce", "warn", "audit"] {
        let level = labels[&format!("pod-security.kubernetes.io/{mode}")].str();
        // A workload is admitted whatever its template holds, and only its Pods are refused.
        if matches!(level, "" | "privileged") || (mode == "enforce" && !is_pod) {
            continue;
        }
        if let Some(same) = entries.iter_mut().find(|entry| entry.policy.name == level) {
            same.action.push_str(&format!(", {mode}"));
            continue;
        }
        let reference = Reference::new(GroupKind::new("", "PodSecurity"), None, level);
        entries.push(AppliedPolicy {
            action: mode.to_owned(),
            can_refuse: mode == "enforce",
            kinds: vec![kind.kind.clone()],
            ..request.entry(reference, Applies::Yes)
        });
    }
    entries
}

fn of_quota(quota: &Object, request: &Request<'_>) -> Option<AppliedPolicy> {
    let spec = &quota["spec"];
    let own = match request.target.group {
        "" => request.resource.clone(),
        group => format!("{}.{group}", request.resource),
    };
    let mut kinds = BTreeSet::new();
    let mut limits = Vec::new();
    for (key, hard) in spec["hard"].entries() {
        let resource = limited_by(key);
        if request.target.kind.is_some() && resource != own {
            continue;
        }
        let counted = COUNTED.iter().find(|(plural, _)| *plural == resource);
        kinds.insert(
            request
                .target
                .kind
                .or(counted.map(|one| one.1))
                .unwrap_or(resource),
        );
        limits.push(match &quota["status"]["used"][key.as_str()] {
            used if used.is_null() => format!("{key} {hard}"),
            used => format!("{key} {used}/{hard}"),
        });
    }
    let mut applies = Applies::Yes;
    if !spec["scopes"].is_empty() || !spec["scopeSelector"].is_empty() {
        applies = Applies::May(Doubt::Conditions);
    }
    let mut entry = limit(quota, request, applies, kinds)?;
    entry.notes.push(limits.join(", "));
    Some(entry)
}

/// The resource whose objects count towards one key of a quota, as `plural.group`.
fn limited_by(key: &str) -> &str {
    if let Some(resource) = key.strip_prefix("count/") {
        return resource;
    }
    if key == "requests.storage" || key.contains(".storageclass.storage.k8s.io/") {
        return "persistentvolumeclaims";
    }
    if key.contains(".deviceclass.resource.k8s.io/") {
        return "resourceclaims.resource.k8s.io";
    }
    let first_word = key.split('.').next().unwrap_or_default();
    match COUNTED.iter().find(|(plural, _)| *plural == first_word) {
        Some((plural, _)) => plural,
        None => "pods",
    }
}

fn of_limit_range(range: &Object, request: &Request<'_>) -> Option<AppliedPolicy> {
    let target = &request.target;
    let mut kinds = BTreeSet::new();
    for item in range["spec"]["limits"].list() {
        let kind = match item["type"].str() {
            "Container" => "Pod",
            kind => kind,
        };
        if target.group.is_empty() && target.kind.is_none_or(|own| own == kind) {
            kinds.insert(kind);
        }
    }
    limit(range, request, Applies::Yes, kinds)
}

fn limit(
    policy: &Object,
    request: &Request<'_>,
    applies: Applies,
    kinds: BTreeSet<&str>,
) -> Option<AppliedPolicy> {
    if kinds.is_empty() {
        return None;
    }
    Some(AppliedPolicy {
        action: "limit".to_owned(),
        can_refuse: true,
        kinds: kinds.into_iter().map(str::to_owned).collect(),
        ..request.entry(Reference::of(policy), applies)
    })
}
