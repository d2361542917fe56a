//! Which API groups and kinds are Kubernetes' own, and where an object keeps its Pod templates.

use crate::base::object::GroupKind;
use crate::base::text::plural;
use crate::base::value::Value;

/// The groups below `k8s.io` that an API server or its usual add-ons serve without a CRD. Others
/// there, such as `gateway.networking.k8s.io`, are made of CRDs.
const DOTTED_GROUPS: [&str; 19] = [
    "admissionregistration",
    "apiextensions",
    "apiregistration",
    "authentication",
    "authorization",
    "certificates",
    "coordination",
    "discovery",
    "events",
    "flowcontrol.apiserver",
    "internal.apiserver",
    "metrics",
    "networking",
    "node",
    "rbac.authorization",
    "resource",
    "scheduling",
    "storage",
    "storagemigration",
];

/// Those of Kubernetes' own cluster-scoped kinds that people write, and whose names do not tell.
const CLUSTER_SCOPED: [&str; 16] = [
    "apiservice",
    "csidriver",
    "customresourcedefinition",
    "ingressclass",
    "mutatingadmissionpolicy",
    "mutatingadmissionpolicybinding",
    "mutatingwebhookconfiguration",
    "namespace",
    "node",
    "persistentvolume",
    "priorityclass",
    "runtimeclass",
    "storageclass",
    "validatingadmissionpolicy",
    "validatingadmissionpolicybinding",
    "validatingwebhookconfiguration",
];

/// Whether an API group is part of Kubernetes, and so has no CRDs.
pub fn is_built_in_group(group: &str) -> bool {
    match group.strip_suffix(".k8s.io") {
        Some(name) => DOTTED_GROUPS.contains(&name),
        // A CRD's group must have a dot in it.
        None => !group.contains('.'),
    }
}

/// Whether a kind is the Pod, or one of Kubernetes' own that runs a set number of Pods.
pub fn runs_pods(kind: &GroupKind) -> bool {
    matches!(
        (kind.group.as_str(), kind.kind.as_str()),
        ("", "Pod")
            | ("batch", "Job" | "CronJob")
            | ("apps", "Deployment" | "ReplicaSet" | "StatefulSet")
    )
}

/// Whether a kind or its plural is cluster-scoped, as far as its name tells with no server to ask.
pub fn is_cluster_scoped(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_known = CLUSTER_SCOPED
        .iter()
        .any(|kind| name == *kind || name == plural(kind));
    // A `Cluster` itself is often a namespaced kind, such as a database's.
    is_known || name.starts_with("cluster") && !matches!(name.as_str(), "cluster" | "clusters")
}

/// The Pod templates in an object's spec, of any kind and at any depth. A template is a map that
/// has `spec.containers`, so a Pod has none.
pub fn pod_templates(object: &Value) -> Vec<&Value> {
    let mut templates = Vec::new();
    let mut pending = vec![&object["spec"]];
    while let Some(node) = pending.pop() {
        if !node["spec"]["containers"].list().is_empty() {
            templates.push(node);
            continue;
        }
        pending.extend(node.list().iter().rev());
        pending.extend(node.entries().iter().rev().map(|(_, child)| child));
    }
    templates
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::value::value;

    #[test]
    fn templates_are_found_at_any_depth_and_in_order() {
        let pod = |name| value!({"spec": {"containers": [{"name": name}]}});
        let object = value!({"spec": {"jobs": [{"template": pod("a")}, {"template": pod("b")}]}});
        assert_eq!(pod_templates(&object), [&pod("a"), &pod("b")]);
        assert!(pod_templates(&pod("a")).is_empty());
    }

    #[test]
    fn a_group_below_k8s_io_may_be_made_of_crds() {
        for group in ["", "apps", "networking.k8s.io", "rbac.authorization.k8s.io"] {
            assert!(is_built_in_group(group), "{group}");
        }
        for group in [
            "gateway.networking.k8s.io",
            "cluster.x-k8s.io",
            "example.com",
        ] {
            assert!(!is_built_in_group(group), "{group}");
        }
    }
}
