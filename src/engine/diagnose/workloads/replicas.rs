//! Deployments, ReplicaSets, StatefulSets and DaemonSets whose Pods cannot be created.
//!
//! Their counts are read by `conventions`, and the Pods that do exist are found by the walk.

use crate::base::object::Object;
use crate::engine::diagnose::{Context, admission};
use crate::engine::model::Finding;

pub fn diagnose(context: &Context<'_>, object: &Object) -> Option<Finding> {
    if object.group() != "apps" || !super::by_pods::is_active(object) || !lacks_pods(object) {
        return None;
    }
    let makers = std::slice::from_ref(object);
    admission::refused_pods(
        context.reader,
        object.namespace(),
        makers,
        &[object.at("spec.template.spec")],
    )
}

fn lacks_pods(object: &Object) -> bool {
    let status = &object["status"];
    match object.kind() {
        // A Deployment copies the condition from its ReplicaSet.
        "Deployment" => object.true_condition("ReplicaFailure").is_some(),
        "ReplicaSet" | "StatefulSet" => {
            !status.is_empty()
                && status["replicas"].int().unwrap_or(0)
                    < object["spec"]["replicas"].int().unwrap_or(1)
        }
        "DaemonSet" => {
            status["currentNumberScheduled"].int().unwrap_or(0)
                < status["desiredNumberScheduled"].int().unwrap_or(0)
        }
        _ => false,
    }
}
