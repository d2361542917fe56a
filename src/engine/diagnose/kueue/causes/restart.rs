//! The way back into the line for a Workload that Kueue itself has deactivated.
//!
//! Setting `spec.active` is not enough for that: Kueue leaves `Requeued` false unless a person
//! deactivated it. The job needs a new Workload, and how it gets one depends on its kind.

use super::Case;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::engine::diagnose::kueue::{job, keys};
use crate::engine::model::Finding;

/// Adds the steps that queue the job again.
pub fn advise(case: &Case<'_>, finding: Finding) -> Finding {
    let job_ref = &case.family.job_ref;
    let delete_workload = Reference::of(case.workload).command("delete", "");
    if case.workload.is_pod_group() && case.owners().job.is_none() {
        return finding
            .advise(
                "To queue it again, delete the group's Pods and create them anew. An admin can \
                 delete them all at once:",
            )
            .run(delete_workload);
    }
    if job_ref.kind == GroupKind::pod() {
        let advice = match case.family.job().and_then(Object::controller) {
            Some(owner) => format!(
                "Its {} queues a new Pod once this is deleted:",
                owner["kind"]
            ),
            None => "To queue it again, delete the Pod and create it anew:".to_owned(),
        };
        return finding.advise(advice).run(job_ref.command("delete", ""));
    }
    if is_made_by_hand(case) {
        return finding.advise(
            "To queue it again, delete the Workload and its job, and create both anew. Kueue does \
             not remake a prebuilt Workload.",
        );
    }
    let finding = finding
        .advise("To queue it again, submit it anew, or have an admin delete its Workload:")
        .run(delete_workload);
    // Kueue does not watch a StatefulSet's Workload, and makes the next only when the set changes.
    if job_ref.kind == GroupKind::new("apps", "StatefulSet") {
        return finding.run(job_ref.command("rollout restart", ""));
    }
    finding
}

/// Whether the label on the job itself is what its next Workload will be made from.
pub fn takes_new_labels(case: &Case<'_>) -> bool {
    case.owners().has_controller
        && case.family.job_ref.kind != GroupKind::pod()
        && !is_made_by_hand(case)
}

fn is_made_by_hand(case: &Case<'_>) -> bool {
    case.family.job_ref.kind == keys::workload_kind()
        || case.family.job().and_then(job::prebuilt_workload).is_some()
}
