//! ResourceQuotas that refuse Pods.

use super::Request;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::resources::{Amounts, exceeds};
use crate::base::text::quantity;
use crate::base::value::Value;
use crate::engine::model::{Finding, Subject};
use crate::engine::snapshot::Query;

pub const NOT_SPECIFIED: &str = "ResourceNotSpecified";
pub const QUOTA_EXCEEDED: &str = "ResourceQuotaExceeded";

/// Reads the API server's `exceeded quota: NAME, ...` or `failed quota: NAME: must specify ...`.
pub fn objections(request: &Request<'_>, answer: &str) -> Vec<Finding> {
    let refusal = super::reason_in(answer);
    let Some((_, rest)) = refusal.split_once(" quota: ") else {
        return Vec::new();
    };
    let name = rest.split([',', ':']).next().unwrap_or_default();
    let quota = Reference::new(GroupKind::new("", "ResourceQuota"), request.namespace, name);
    if refusal.contains("must specify") {
        return vec![unspecified(&quota, &request.what(), refusal)];
    }
    vec![exceeded(&quota, &request.what(), refusal)]
}

/// The first of the quotas that would refuse one more of these Pods. `has_defaults` says that a
/// LimitRange may fill in the requests that they leave out.
pub fn would_refuse(
    quotas: &[Object],
    pod_specs: &[&Value],
    has_defaults: bool,
) -> Option<Finding> {
    for quota in quotas {
        if has_scopes(quota) {
            continue;
        }
        for pod_spec in pod_specs {
            if let Some(why) = excess(quota, pod_spec, 1) {
                return Some(exceeded(&Reference::of(quota), "its Pods", &why).inferred());
            }
            if !has_defaults && let Some(key) = first_unspecified(quota, pod_spec) {
                return Some(
                    unspecified(
                        &Reference::of(quota),
                        "its Pods",
                        &format!("they must specify {key}"),
                    )
                    .inferred(),
                );
            }
        }
    }
    None
}

/// The first quota that has no room for `count` Pods with this spec, which has passed admission once.
pub fn too_many(request: &Request<'_>, pod_spec: &Value, count: i64) -> Option<Finding> {
    if count < 2 {
        return None;
    }
    let query = Query::all(GroupKind::new("", "ResourceQuota")).within(request.namespace);
    for quota in request.reader.find(&query).ok()? {
        if !has_scopes(&quota)
            && let Some(why) = excess(&quota, pod_spec, count)
        {
            return Some(exceeded(&Reference::of(&quota), "some of its Pods", &why).inferred());
        }
    }
    None
}

/// A quota with scopes applies only to some Pods.
fn has_scopes(quota: &Object) -> bool {
    !quota["spec"]["scopes"].is_empty() || !quota["spec"]["scopeSelector"].is_empty()
}

fn exceeded(quota: &Reference, what: &str, why: &str) -> Finding {
    refusal(QUOTA_EXCEEDED, quota, what, why)
        .advise("Ask for less or free some of the ResourceQuota, or ask an admin to raise it. To see what is used:")
        .run(quota.command("describe", ""))
}

fn unspecified(quota: &Reference, what: &str, why: &str) -> Finding {
    refusal(NOT_SPECIFIED, quota, what, why)
        .advise("Set that on every container of the Pod's spec.")
}

fn refusal(reason: &str, quota: &Reference, what: &str, why: &str) -> Finding {
    let mut finding = Finding::blocked(reason, format!("refuses {what} ({why})")).predicate();
    finding.subject = Some(Subject::named(quota, "v1"));
    finding.with_label(format!("refused by ResourceQuota {}", quota.name))
}

fn hard_limits(quota: &Object) -> &Value {
    quota["status"]["hard"].or(&quota["spec"]["hard"])
}

/// The limit that `count` more Pods would exceed, in words.
fn excess(quota: &Object, pod_spec: &Value, count: i64) -> Option<String> {
    let requests = Amounts::of_pod(pod_spec);
    // Where a container has no request, its limit counts.
    let limits = Amounts::of_pod(
        &pod_spec
            .rewrite(&|key, resources| (key == "resources").then(|| resources.only(&["limits"]))),
    );
    for (key, hard) in hard_limits(quota).entries() {
        let each = match (key.as_str(), key.strip_prefix("limits.")) {
            ("pods" | "count/pods", _) => 1.0,
            (_, Some(resource)) => limits.get(resource),
            (_, None) => requests.get(key.trim_start_matches("requests.")),
        };
        let asked = each * count as f64;
        let used = quantity::of(&quota["status"]["used"][key]).unwrap_or_default();
        if let Some(hard) = quantity::of(hard)
            && asked > 0.0
            && exceeds(used + asked, hard)
        {
            let [asked, used, hard] = [asked, used, hard].map(quantity::format);
            let who = match count {
                1 => "a Pod asks".to_owned(),
                _ => format!("{count} more Pods ask"),
            };
            return Some(format!(
                "exceeded quota for {key}: {who} for {asked}, with {used} of {hard} used"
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
