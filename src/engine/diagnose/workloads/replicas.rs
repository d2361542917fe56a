//! Deployments, ReplicaSets, StatefulSets and DaemonSets, where their counts do not tell enough.
//!
//! Their counts are read by `conventions`, and the Pods that do exist are found by the walk.

use super::deployment;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::selector::Selector;
use crate::engine::diagnose::{Context, admission, conventions, graph, pods};
use crate::engine::model::{Finding, Link, State};
use crate::engine::snapshot::{Query, Reader};

pub fn diagnose(context: &Context<'_>, object: &Object) -> Option<Finding> {
    if object.group() != "apps" || !super::by_pods::is_active(object) {
        return None;
    }
    if object["status"]["desiredNumberScheduled"].int() == Some(0) {
        return Some(conventions::qualify(object, on_no_node(object)));
    }
    if lacks_pods(object) {
        return refused(context.reader, object);
    }
    None
}

/// A Pod that is ready only between crashes counts as ready, so its workload's status cannot tell.
pub fn between_crashes(reader: &Reader<'_>, object: &Object) -> Option<Finding> {
    let labels = Selector::from_value(&object["spec"]["selector"]).ok()?;
    if object.group() != "apps" || labels.is_empty() {
        return None;
    }
    let query = Query {
        labels,
        ..Query::all(GroupKind::pod()).within(object.namespace())
    };
    let up = reader.select(&query, pods::is_up).ok()?;
    let finding = up
        .iter()
        .find_map(|pod| pods::between_crashes(reader, pod))?;
    Some(finding.introduced_by("", Link::Via))
}

/// A DaemonSet may be meant for nodes that the cluster does not have yet, so this has no advice.
fn on_no_node(daemon_set: &Object) -> Finding {
    let spec = daemon_set.at("spec.template.spec");
    let wanted = match Selector::from_value(&spec["nodeSelector"]) {
        Ok(labels) if !labels.is_empty() => format!("node selector {labels}"),
        _ => "affinity".to_owned(),
    };
    let message = format!("it runs nowhere, as no node suits its {wanted} and its tolerations");
    Finding::new(State::Unknown, "NoNodesSelected", message)
}

fn refused(reader: &Reader<'_>, object: &Object) -> Option<Finding> {
    // A Deployment's condition keeps the first refusal, and its ReplicaSet's Events have the last.
    let mut makers = graph::pod_makers(reader, &Reference::of(object), object.uid()?);
    makers.retain(lacks_pods);
    makers.push(object.clone());
    let specs = [object.at("spec.template.spec")];
    let mut finding = admission::refused_pods(reader, object.namespace(), &makers, &specs)?;
    if !finding.state.needs_a_person() {
        return Some(finding);
    }
    if finding.reason == admission::QUOTA_EXCEEDED && needs_surge(object) {
        finding = finding
            .advise("Its rollout starts a new Pod before it stops an old one. To reverse that:")
            .run(deployment::stop_one_first(object));
    }
    Some(finding.advise(admission::RETRY_ADVICE))
}

/// Whether a Deployment has all its replicas, and a rollout that may stop none of them.
fn needs_surge(object: &Object) -> bool {
    object.kind() == "Deployment"
        && object["status"]["replicas"].int() >= object["spec"]["replicas"].int()
        && deployment::max_unavailable(object) == 0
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
