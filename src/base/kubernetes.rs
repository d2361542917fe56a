//! Which API groups and kinds are Kubernetes' own.

use crate::base::object::GroupKind;
use crate::base::text::plural;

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

#[cfg(test)]
mod tests {
    use super::*;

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
