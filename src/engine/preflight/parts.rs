//! Makes what an object's controller would make of its templates.

use super::{Planned, Submission};
use crate::base::object::GroupKind;
use crate::base::pod_sets;
use crate::base::reference::Reference;
use crate::base::value::{Value, value};

/// Each template costs a request.
const MOST_TEMPLATES: usize = 20;
/// A generated name is cut to this length anyway.
const LONGEST_PREFIX: usize = 50;

/// The fields by which a Pod names an object that admission looks up, with that object's kind.
const LOOKED_UP: [(&str, &str, &str); 3] = [
    ("serviceAccountName", "", "ServiceAccount"),
    ("priorityClassName", "scheduling.k8s.io", "PriorityClass"),
    ("runtimeClassName", "node.k8s.io", "RuntimeClass"),
];

/// A CronJob's Job, a Pod for each template, and the claims of a StatefulSet that `is_new`. `owner` is
/// as the API server would store it.
pub fn parts_of(owner: &Value, is_new: bool) -> Vec<Submission> {
    let mut parts = Vec::new();
    // A cluster-scoped object's templates are for others to use, in namespaces that we do not know.
    if owner["metadata"]["namespace"].is_empty() || is_policy(owner) {
        return parts;
    }
    if GroupKind::of(owner) == GroupKind::new("batch", "CronJob") {
        let template = &owner["spec"]["jobTemplate"];
        parts.push(Submission {
            path: "spec.jobTemplate".to_owned(),
            ..Submission::new(instance("batch/v1", "Job", owner, template))
        });
    }
    for set in pod_sets::of(owner).into_iter().take(MOST_TEMPLATES) {
        let pod = instance("v1", "Pod", owner, set.template);
        parts.push(Submission {
            path: set.path,
            count: set.count,
            ..Submission::new(with_claims(pod, owner))
        });
    }
    if is_new && GroupKind::of(owner) == GroupKind::new("apps", "StatefulSet") {
        let claims = owner["spec"]["volumeClaimTemplates"].list();
        for claim in claims.iter().take(MOST_TEMPLATES) {
            parts.push(Submission {
                path: format!("spec.volumeClaimTemplates[{}]", claim["metadata"]["name"]),
                count: owner["spec"]["replicas"].int().unwrap_or(1),
                ..Submission::new(instance("v1", "PersistentVolumeClaim", owner, claim))
            });
        }
    }
    parts
}

/// A policy's patterns and patches look like templates, and make no Pods.
fn is_policy(owner: &Value) -> bool {
    owner["kind"].str().ends_with("Policy")
}

fn instance(api_version: &str, kind: &str, owner: &Value, template: &Value) -> Value {
    let name = owner["metadata"]["name"].str();
    let prefix: String = name.chars().take(LONGEST_PREFIX).collect();
    let metadata = template["metadata"]
        .only(&["labels", "annotations"])
        .with("namespace", owner["metadata"]["namespace"].clone())
        .with("generateName", format!("{}-", prefix.trim_end_matches('.')));
    value!({"apiVersion": api_version, "kind": kind})
        .with("metadata", metadata)
        .with("spec", template["spec"].clone())
}

/// A StatefulSet's controller gives each Pod a volume for each of its claim templates.
fn with_claims(pod: Value, owner: &Value) -> Value {
    let claims = owner["spec"]["volumeClaimTemplates"].list();
    if claims.is_empty() {
        return pod;
    }
    let mut volumes = pod["spec"]["volumes"].list().to_vec();
    for claim in claims {
        let name = claim["metadata"]["name"].str();
        let claim_name = format!("{name}-{}-0", owner["metadata"]["name"]);
        volumes.retain(|volume| volume["name"].str() != name);
        volumes.push(value!({"name": name, "persistentVolumeClaim": {"claimName": claim_name}}));
    }
    pod.with("spec", pod["spec"].with("volumes", volumes))
}

/// Takes out of a new Pod its references to planned objects, for which admission would refuse it.
pub fn without_planned(mut submission: Submission, planned: &Planned) -> Submission {
    let pod = submission.body.clone();
    if GroupKind::of(&pod) != GroupKind::pod() || submission.is_update {
        return submission;
    }
    let mut spec = pod["spec"].clone();
    for (field, group, kind) in LOOKED_UP {
        let namespace = pod["metadata"]["namespace"]
            .as_str()
            .filter(|_| group.is_empty());
        let named = Reference::new(GroupKind::new(group, kind), namespace, spec[field].str());
        if planned.contains(&named) {
            // `serviceAccount` is an older name, which the API server keeps equal.
            spec = spec.retain(|key| key != field && Some(key) != field.strip_suffix("Name"));
            submission.left_out.push(named);
        }
    }
    submission.body = pod.with("spec", spec);
    submission
}
