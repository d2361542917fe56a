//! Reads what Pod Security admission says.

use super::request::{Policy, Request, between};
use crate::base::object::GroupKind;
use crate::base::reference::Reference;
use crate::engine::model::Finding;

pub const REASON: &str = "PodSecurityViolated";

/// `violates PodSecurity "restricted:latest": CHECK (WHAT TO SET), ...`, or `would violate`.
pub fn objections(request: &Request<'_>, answer: &str) -> Vec<Finding> {
    let Some((level, checks)) = between(answer, " PodSecurity \"", "\": ") else {
        return Vec::new();
    };
    let name = request.namespace.unwrap_or_default();
    let namespace = Reference::new(GroupKind::new("", "Namespace"), None, name);
    let subject = Policy::unread(&namespace, "v1").subject;
    let level = level.trim_end_matches(":latest");
    let part = format!("PodSecurity level {level}");
    let advice = format!(
        "Change {} as that says, or ask an admin to lower the namespace's label \
         pod-security.kubernetes.io/enforce.",
        request.spec()
    );
    let finding = request
        .objection(REASON, &subject, &part, checks)
        .with_label(format!("refused by PodSecurity ({level})"))
        .advise(advice);
    vec![finding]
}
