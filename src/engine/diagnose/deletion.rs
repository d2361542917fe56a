//! Deletions that have been held up for long.

use super::{Context, Effort, Report, conventions, pods};
use crate::base::object::{GroupKind, Object};
use crate::base::text::{and_list, squash, time};
use crate::base::value::Value;
use crate::engine::model::{Finding, Link, Quote, State};
use crate::engine::snapshot::{Query, Reader};

/// Tearing down what is behind an object, such as a cloud's database, can take most of an hour.
pub const TEARDOWN_SECONDS: i64 = 60 * 60;
/// A Pod's `deletionTimestamp` is already the end of its grace period.
const POD_TEARDOWN_SECONDS: i64 = 5 * 60;

const FINALIZER_WARNING: &str =
    "Removing a finalizer by hand leaves behind what it was to clean up.";

pub fn diagnose(context: &Context<'_>, object: &Object, _: Effort) -> Report {
    Report {
        finding: held(context, object),
        job: None,
    }
}

fn held(context: &Context<'_>, object: &Object) -> Option<Finding> {
    let reader = context.reader;
    let deleted = object["metadata"]["deletionTimestamp"].time()?;
    let is_pod = object.is("", "Pod");
    let usual = if is_pod {
        POD_TEARDOWN_SECONDS
    } else {
        TEARDOWN_SECONDS
    };
    if reader.seconds_since(Some(deleted)) < usual || is_pod && super::is_kept_by_queue(object) {
        return None;
    }
    let since = format!("deleted {}", time::relative(deleted, reader.snapshot.now));
    let finding = if let Some(finding) = by_disruption_budget(object, &since) {
        finding
    } else if let Some(finding) = by_users(reader, object, &since) {
        finding
    } else if is_pod && object["metadata"]["finalizers"].is_empty() {
        match pods::lost_node(reader, object) {
            Some(node) => node.introduced_by(format!("{since}, and still there"), Link::Because),
            None => Finding::blocked(
                "StuckTerminating",
                format!("{since}, and its kubelet has not stopped it"),
            )
            .advise("An admin should look at the kubelet and the container runtime of its Node."),
        }
    } else {
        by_finalizers(context, object, &since)?
    };
    Some(finding.with_label("deletion is held"))
}

fn messages(object: &Object) -> impl Iterator<Item = &str> {
    object["status"]["conditions"]
        .list()
        .iter()
        .map(|condition| condition["message"].str())
}

/// A controller that drains a Node before it deletes its machine quotes the eviction's refusal.
fn by_disruption_budget(object: &Object, since: &str) -> Option<Finding> {
    let refusal = messages(object).find(|message| message.contains("disruption budget"))?;
    let message = format!(
        "{since}, and a PodDisruptionBudget refuses to let its Pods go: {}",
        squash(refusal)
    );
    let finding = Finding::blocked("HeldByDisruptionBudget", message);
    Some(finding.advise("Make the budget's Pods healthy or add replicas, or relax the budget."))
}

/// Kubernetes keeps a claim for as long as a Pod uses it.
fn by_users(reader: &Reader<'_>, claim: &Object, since: &str) -> Option<Finding> {
    if !claim.is("", "PersistentVolumeClaim") {
        return None;
    }
    let query = Query::all(GroupKind::pod()).within(claim.namespace());
    let users = reader.select(&query, |pod| {
        pods::claim_names(pod)
            .iter()
            .any(|name| name == claim.name())
    });
    let user = users.ok()?.pop()?;
    let finding = Finding::blocked(
        "ClaimInUse",
        format!("{since}, and kept while Pod {} uses it", user.name()),
    );
    Some(finding.advise("Delete the Pods that use it; the claim and its data then go."))
}

fn by_finalizers(context: &Context<'_>, object: &Object, since: &str) -> Option<Finding> {
    // A Namespace has its finalizer in its spec.
    let listed = object["metadata"]["finalizers"]
        .or(&object["spec"]["finalizers"])
        .list();
    let finalizers: Vec<&str> = listed.iter().map(Value::str).collect();
    let noun = match finalizers.len() {
        0 => return None,
        1 => "finalizer",
        _ => "finalizers",
    };
    let mut message = format!(
        "{since}, and still held by the {noun} {}",
        and_list(&finalizers)
    );
    if let Some(wait) = reported_wait(object) {
        let report = conventions::without_bullets(&wait);
        message.push_str(&format!("; its controller says: {report}"));
        let mut finding = Finding::blocked("HeldByFinalizer", message);
        finding.quotes.push(Quote::Text(wait));
        return Some(finding.advise(format!(
            "Settle what its controller waits for; its log may say more. {FINALIZER_WARNING}"
        )));
    }
    // A Printer knows where its kind reports on a deletion, and what to do about that.
    if let Some(stated) = context.printers.state(context, object)
        && (stated.state.needs_a_person() || stated.state.is_promise())
        && !stated.message.is_empty()
    {
        message.push_str(&format!("; {}", stated.message));
        let mut finding = Finding::blocked("HeldByFinalizer", message);
        finding.steps = stated.steps;
        if finding.steps.is_empty() {
            finding = finding.advise("Settle that, and check that its controller runs.");
        }
        return Some(finding.advise(FINALIZER_WARNING));
    }
    if let Some(report) = last_report(object) {
        message.push_str(&format!("; its last report: {report}"));
    }
    Some(Finding::blocked("HeldByFinalizer", message).advise(format!(
        "Check that the controller behind the finalizer runs, and read its log. {FINALIZER_WARNING}"
    )))
}

/// What a controller that has taken up the deletion says of it.
fn reported_wait(object: &Object) -> Option<String> {
    for condition_type in ["Deleting", "Terminating"] {
        if let Some(condition) = object.true_condition(condition_type)
            && let Some(message) = condition["message"].non_empty_str()
        {
            return Some(squash(message));
        }
    }
    None
}

/// What the object's status says is in the way.
fn last_report(object: &Object) -> Option<String> {
    for condition_type in [
        "NamespaceDeletionDiscoveryFailure",
        "NamespaceFinalizersRemaining",
        "NamespaceContentRemaining",
    ] {
        if let Some(condition) = object.true_condition(condition_type) {
            return Some(condition["message"].to_string());
        }
    }
    let undeleted = object["metadata"].retain(|key| key != "deletionTimestamp");
    let own = conventions::verdict(&Object::new(object.with("metadata", undeleted)));
    if own.state.needs_a_person() || own.state == State::Waiting {
        Some(own.message)
    } else {
        None
    }
}
