//! The admission check that asks an autoscaler for nodes, through a ProvisioningRequest.

use super::Case;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::value::Value;
use crate::engine::model::{Finding, Link, State};
use crate::engine::snapshot::Query;

pub const CONTROLLER: &str = "kueue.x-k8s.io/provisioning-request";

/// Kueue leaves the check Pending and holds the quota, however often the API server refuses.
pub fn not_created(case: &Case<'_>, check: &Value) -> Option<Finding> {
    let error = check["message"].str();
    let kinds = ["ProvisioningRequest", "PodTemplate"];
    let rest = error.strip_prefix("Error creating ")?;
    if !kinds.iter().any(|kind| rest.starts_with(kind)) {
        return None;
    }
    let message = format!(
        "it holds quota in {}, but for admission check {} Kueue cannot create {rest}",
        case.route().cluster_title(),
        check["name"]
    );
    let finding = Finding::blocked("ProvisioningRequestNotCreated", message)
        .with_label("cannot ask for nodes")
        .advise(
            "An admin must remove what refuses it, or correct the check's \
             ProvisioningRequestConfig. Kueue keeps trying.",
        );
    Some(finding)
}

/// The finding on a pending check by its ProvisioningRequest, whose own Printer gives the state.
pub fn by_request(case: &Case<'_>, check: &Value) -> Option<Finding> {
    let name = check["name"].str();
    let request = newest_request(case, name)?;
    let mut finding = case.family.context.deeper()?.own_finding(&request);
    let (reason, label) = match finding.state {
        State::Waiting | State::Progressing => ("ProvisioningPending", "waits for nodes"),
        State::Blocked => ("ProvisioningNotAccepted", "no autoscaler answers"),
        State::Failed => ("ProvisioningFailed", "scale-up failed"),
        _ => return None,
    };
    if finding.state == State::Failed {
        finding.steps.clear();
        finding = finding.advise("Kueue asks again, or rejects the job if no retry is left.");
    }
    if finding.state != State::Blocked {
        finding.state = State::Waiting;
    }
    finding.reason = reason.to_owned();
    let message = format!(
        "it has quota in {}, and admission check {name} waits for ProvisioningRequest {}",
        case.route().cluster_title(),
        request.name()
    );
    let finding = finding.with_label(label).about(&request);
    let mut finding = finding.introduced_by(message, Link::Because);
    if finding.steps.is_empty() {
        finding = finding.run(Reference::of(&request).command("precis", ""));
    }
    Some(finding)
}

/// Kueue names a request `WORKLOAD-CHECK-ATTEMPT`, and makes the Workload its owner.
fn newest_request(case: &Case<'_>, check: &str) -> Option<Object> {
    let workload = case.workload;
    let query = Query::all(GroupKind::new(
        "autoscaling.x-k8s.io",
        "ProvisioningRequest",
    ))
    .within(workload.namespace())
    .owned_by(workload.uid()?);
    let prefix = format!("{}-{check}-", workload.name());
    let attempt = |request: &Object| request.name().strip_prefix(&prefix)?.parse::<u32>().ok();
    let requests = case.reader().select(&query, |one| attempt(one).is_some());
    requests.ok()?.into_iter().max_by_key(attempt)
}
