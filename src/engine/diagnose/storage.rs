//! PersistentVolumeClaims that have no volume.

use super::{Context, conventions, events};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::text::time;
use crate::engine::model::{Event, Finding, Link, State, Subject};
use crate::engine::snapshot::Reader;

/// A provisioner makes a volume within a minute or two, and a restore from a snapshot takes longer.
const PROVISIONING_SECONDS: i64 = 10 * 60;
const RESTORE_SECONDS: i64 = 60 * 60;
/// A provisioner's first tries often time out while the volume is being made.
const HARMLESS_FAILURES: i64 = 3;

pub fn diagnose(context: &Context<'_>, claim: &Object) -> Option<Finding> {
    if !claim.is("", "PersistentVolumeClaim") {
        return None;
    }
    Some(conventions::qualify(claim, unbound(context.reader, claim)?))
}

/// Why a claim has no volume, if it has none.
pub fn unbound(reader: &Reader<'_>, claim: &Object) -> Option<Finding> {
    let finding = match claim["status"]["phase"].str() {
        "Lost" => Finding::new(State::Failed, "ClaimLost", "has lost its PersistentVolume")
            .predicate()
            .advise("An admin must restore the volume, or the claim must be made anew without its data."),
        "Pending" => pending(reader, claim),
        _ => return None,
    };
    Some(finding.about(claim))
}

fn pending(reader: &Reader<'_>, claim: &Object) -> Finding {
    let events = events::about(reader, claim).unwrap_or_default();
    let Some(class_name) = claim["spec"]["storageClassName"].non_empty_str() else {
        return without_class(reader, claim);
    };
    // A tenant may often not read StorageClasses, and the Events then tell the same.
    let kind = GroupKind::new("storage.k8s.io", "StorageClass");
    let class = reader.get(kind.clone(), None, class_name);
    let failure = events.iter().rfind(|event| event.is_warning);
    let is_class_missing = match &class {
        Ok(class) => class.is_none(),
        Err(_) => {
            failure.is_some_and(|event| event.message.starts_with("storageclass.storage.k8s.io"))
        }
    };
    if is_class_missing {
        let subject = Subject::named(&Reference::new(kind, None, class_name), "v1");
        return Finding::not_found(subject)
            .advise("An admin must create it, or the claim must be made anew for one of these:")
            .run("kubectl get storageclasses")
            .introduced_by("gets no volume", Link::Because)
            .predicate();
    }
    if let Some(failure) = failure
        && failure.count > HARMLESS_FAILURES
    {
        return Finding::blocked(
            &failure.reason,
            format!("gets no volume: {}", failure.message),
        )
        .predicate()
        .with_label(&failure.reason)
        .advise("Put right what that names, or show it to whoever runs the storage.");
    }
    let class = class.ok().flatten();
    if waits_for_pod(claim, class.as_ref(), &events) {
        return Finding::waiting(
            "WaitForFirstConsumer",
            "gets its volume once a Pod that uses it has a node",
        )
        .predicate();
    }
    unprovisioned(reader, claim, class.as_ref(), &events)
}

fn waits_for_pod(claim: &Object, class: Option<&Object>, events: &[Event]) -> bool {
    if claim
        .annotation("volume.kubernetes.io/selected-node")
        .is_some()
    {
        return false;
    }
    match (class, events.last()) {
        (Some(class), _) => class["volumeBindingMode"].str() == "WaitForFirstConsumer",
        (None, Some(last)) => last.reason.starts_with("WaitFor"),
        (None, None) => false,
    }
}

fn without_class(reader: &Reader<'_>, claim: &Object) -> Finding {
    // The volume controller looks for a match every 15 seconds.
    if reader.seconds_since(claim.created()) < 60 {
        return Finding::new(State::Progressing, "Binding", "is not bound yet").predicate();
    }
    Finding::blocked(
        "NoVolumeMatches",
        "names no StorageClass, and no PersistentVolume matches it",
    )
    .predicate()
    .with_label("no volume matches")
    .advise("An admin must add a PersistentVolume for it, or make one StorageClass the default.")
}

fn unprovisioned(
    reader: &Reader<'_>,
    claim: &Object,
    class: Option<&Object>,
    events: &[Event],
) -> Finding {
    let mut provisioner = claim.annotation("volume.kubernetes.io/storage-provisioner");
    if let Some(class) = class {
        provisioner = provisioner.or(class["provisioner"].non_empty_str());
    }
    // A claim that waited for its first Pod was asked of the provisioner only then.
    let asked = events
        .iter()
        .rfind(|event| event.reason.starts_with("WaitFor"))
        .and_then(|event| event.last_seen);
    let is_at_work = events.iter().any(|event| event.reason == "Provisioning")
        || !claim["spec"]["dataSource"].is_null();
    match (provisioner, asked.or(claim.created())) {
        (Some(provisioner), Some(since))
            if !is_at_work && reader.seconds_since(Some(since)) > PROVISIONING_SECONDS =>
        {
            let waited = time::age(since, reader.snapshot.now);
            Finding::blocked(
                "ProvisionerSilent",
                format!(
                    "has waited {waited} for the provisioner {provisioner}, which has not answered"
                ),
            )
            .predicate()
            .with_label("no volume")
            .advise(format!(
                "An admin should check that the storage driver {provisioner} runs."
            ))
        }
        (_, since) if reader.seconds_since(since) > RESTORE_SECONDS => Finding::new(
            State::Unknown,
            "Provisioning",
            "has waited over an hour for its volume to be made",
        )
        .predicate()
        .advise("That is slow. The log of the storage driver may say why."),
        _ => Finding::new(
            State::Progressing,
            "Provisioning",
            "waits for its volume to be made",
        )
        .predicate(),
    }
}
