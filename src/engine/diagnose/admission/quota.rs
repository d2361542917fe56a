//! ResourceQuotas that refuse Pods.

use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::resources::{Amounts, exceeds};
use crate::base::text::quantity;
use crate::base::value::Value;
use crate::engine::model::{Finding, Subject};

/// Reads the API server's `exceeded quota: NAME, ...` or `failed quota: NAME: must specify ...`.
pub fn explain(namespace: Option<&str>, refusal: &str, what: &str) -> Option<Finding> {
    let (_, rest) = refusal.split_once(" quota: ")?;
    let name = rest.split([',', ':']).next()?;
    let quota = Reference::new(GroupKind::new("", "ResourceQuota"), namespace, name);
    if refusal.contains("must specify") {
        return Some(unspecified(&quota, refusal));
    }
    Some(exceeded(&quota, what, refusal))
}

/// The first of the quotas that would refuse one more of these Pods. `has_defaults` says that a
/// LimitRange may fill in the requests that they leave out.
pub fn would_refuse(
    quotas: &[Object],
    pod_specs: &[&Value],
    has_defaults: bool,
) -> Option<Finding> {
    for quota in quotas {
        // A quota with scopes may not apply to these Pods.
        if !quota["spec"]["scopes"].is_empty() || !quota["spec"]["scopeSelector"].is_empty() {
            continue;
        }
        for pod_spec in pod_specs {
            if let Some(why) = excess(quota, pod_spec) {
                return Some(exceeded(&Reference::of(quota), "Pods", &why).inferred());
            }
            if !has_defaults && let Some(key) = first_unspecified(quota, pod_spec) {
                return Some(
                    unspecified(&Reference::of(quota), &format!("they must specify {key}"))
                        .inferred(),
                );
            }
        }
    }
    None
}

fn exceeded(quota: &Reference, what: &str, why: &str) -> Finding {
    refusal("ResourceQuotaExceeded", quota, what, why)
        .advise("Ask for less or free some of the ResourceQuota, or ask an admin to raise it. To see what is used:")
        .run(quota.command("describe", ""))
}

fn unspecified(quota: &Reference, why: &str) -> Finding {
    refusal("ResourceNotSpecified", quota, "Pods", why)
        .advise("Set that on every container of the Pod's spec.")
}

fn refusal(reason: &str, quota: &Reference, what: &str, why: &str) -> Finding {
    let mut finding = Finding::blocked(reason, format!("refuses its {what} ({why})")).predicate();
    finding.subject = Some(Subject::named(quota, "v1"));
    finding.with_label(format!("refused by ResourceQuota {}", quota.name))
}

fn hard_limits(quota: &Object) -> &Value {
    quota["status"]["hard"].or(&quota["spec"]["hard"])
}

/// The limit that one more Pod would exceed, in words.
fn excess(quota: &Object, pod_spec: &Value) -> Option<String> {
    let requests = Amounts::of_pod(pod_spec);
    for (key, hard) in hard_limits(quota).entries() {
        let asked = match key.as_str() {
            "pods" | "count/pods" => 1.0,
            _ => requests.get(
                key.trim_start_matches("requests.")
                    .trim_start_matches("limits."),
            ),
        };
        let used = quantity::of(&quota["status"]["used"][key]).unwrap_or_default();
        if let Some(hard) = quantity::of(hard)
            && asked > 0.0
            && exceeds(used + asked, hard)
        {
            let [asked, used, hard] = [asked, used, hard].map(quantity::format);
            return Some(format!(
                "exceeded quota for {key}: a Pod asks for {asked}, with {used} of {hard} used"
            ));
        }
    }
    None
}

/// A quota on cpu or memory refuses a container that does not say how much it takes.
fn first_unspecified<'a>(quota: &'a Object, pod_spec: &Value) -> Option<&'a str> {
    for (key, _) in hard_limits(quota).entries() {
        let (side, resource) = key.split_once('.').unwrap_or(("requests", key));
        if !matches!(resource, "cpu" | "memory") {
            continue;
        }
        for container in pod_spec["containers"].list() {
            let resources = &container["resources"];
            // A limit stands in for a request that is left out.
            if resources[side][resource]
                .or(&resources["limits"][resource])
                .is_null()
            {
                return Some(key);
            }
        }
    }
    None
}
