//! Advice that a StatefulSet needs in place of its Pod's, since it changes so little by itself.

use crate::base::object::{GroupKind, Object};
use crate::engine::model::{Finding, Subject};
use crate::engine::snapshot::{Query, Reader};

pub fn advise(reader: &Reader<'_>, object: &Object, mut finding: Finding) -> Finding {
    if !object.is("apps", "StatefulSet") || !finding.state.needs_a_person() {
        return finding;
    }
    let at_fault = finding.root_cause().subject.as_ref();
    match at_fault.map_or("", |subject| &subject.kind) {
        "StorageClass" if !object["spec"]["volumeClaimTemplates"].is_empty() => {
            finding.steps.clear();
            finding.advise(
                "An admin must create it. To use another class, delete the StatefulSet and that claim and \
                 apply it anew, since its volumeClaimTemplates cannot be changed.",
            )
        }
        "Node" | "PersistentVolumeClaim" => finding,
        _ => match outdated_pod(reader, object, &finding) {
            Some(pod) => finding
                .advise(
                    "The template has changed since, but a Pod that is not ready is never replaced. If that \
                     change mends it:",
                )
                .run(pod.reference().command("delete", "")),
            None => finding,
        },
    }
}

/// The Pod in the chain, if deleting it would bring back one of a newer template.
fn outdated_pod(reader: &Reader<'_>, set: &Object, finding: &Finding) -> Option<Subject> {
    if set.at("spec.updateStrategy.rollingUpdate.partition").int() > Some(0) {
        return None;
    }
    let mut subjects = finding.chain().filter_map(|part| part.subject.as_ref());
    let subject = subjects.find(|subject| subject.kind == "Pod")?;
    let query = Query::all(GroupKind::pod())
        .within(set.namespace())
        .named(&subject.name);
    let pod = reader.snapshot.already_read(&query).pop()?;
    let newest = set["status"]["updateRevision"].non_empty_str()?;
    (pod.label("controller-revision-hash")? != newest).then(|| subject.clone())
}
