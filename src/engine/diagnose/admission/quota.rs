//! ResourceQuotas that refuse Pods.

use super::request::between;
use super::{RETRY_ADVICE, Request};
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

/// What to say in place of a refusal, if its quota has since got room for what was `requested`.
pub fn freed(refusal: &Finding, answer: &str, quotas: &[Object]) -> Option<Finding> {
    let name = &refusal.subject.as_ref()?.name;
    let quota = quotas.iter().find(|quota| quota.name() == name)?;
    if refusal.reason != QUOTA_EXCEEDED || quota["status"]["used"].is_empty() {
        return None;
    }
    let (requested, _) = between(answer, "requested: ", ", used: ")?;
    for pair in requested.split(',') {
        let (key, asked) = pair.split_once('=')?;
        let used = quantity::of(&quota["status"]["used"][key]).unwrap_or_default();
        let hard = quantity::of(&hard_limits(quota)[key]).unwrap_or(f64::INFINITY);
        if exceeds(used + quantity::parse(asked)?, hard) {
            return None;
        }
    }
    let message = format!("ResourceQuota {name} refused its last try, and has room for that now");
    let finding = Finding::waiting("RetryPending", message)
        .with_label("waits for a retry")
        .advise(RETRY_ADVICE);
    Some(finding)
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
            if let Some(why) = excess(quota, &Demand::of_pod(pod_spec), 1) {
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

/// The first quota that has no room for `count` Pods or claims like one that has passed admission.
pub fn too_many(request: &Request<'_>, part: &Value, count: i64) -> Option<Finding> {
    if count < 2 {
        return None;
    }
    let demand = match part["kind"].str() {
        "Pod" => Demand::of_pod(&part["spec"]),
        "PersistentVolumeClaim" => Demand::of_claim(&part["spec"]),
        _ => return None,
    };
    let what = format!("some of its {}s", demand.noun);
    let query = Query::all(GroupKind::new("", "ResourceQuota")).within(request.namespace);
    for quota in request.reader.find(&query).ok()? {
        if !has_scopes(&quota)
            && let Some(why) = excess(&quota, &demand, count)
        {
            return Some(exceeded(&Reference::of(&quota), &what, &why).inferred());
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

/// What one Pod or claim takes of a quota.
struct Demand {
    noun: &'static str,
    /// The key under which a quota counts such objects.
    plural: &'static str,
    requests: Amounts,
    limits: Amounts,
}

impl Demand {
    fn of_pod(spec: &Value) -> Self {
        // Where a container has no request, its limit counts.
        let only_limits = spec
            .rewrite(&|key, resources| (key == "resources").then(|| resources.only(&["limits"])));
        Self {
            noun: "Pod",
            plural: "pods",
            requests: Amounts::of_pod(spec),
            limits: Amounts::of_pod(&only_limits),
        }
    }

    fn of_claim(spec: &Value) -> Self {
        Self {
            noun: "claim",
            plural: "persistentvolumeclaims",
            requests: Amounts::of(&spec["resources"]["requests"]),
            limits: Amounts::default(),
        }
    }

    fn of(&self, key: &str) -> f64 {
        if key.trim_start_matches("count/") == self.plural {
            return 1.0;
        }
        match key.strip_prefix("limits.") {
            Some(resource) => self.limits.get(resource),
            None => self.requests.get(key.trim_start_matches("requests.")),
        }
    }
}

/// The limit that `count` more objects would exceed, in words.
fn excess(quota: &Object, demand: &Demand, count: i64) -> Option<String> {
    for (key, hard) in hard_limits(quota).entries() {
        let asked = demand.of(key) * count as f64;
        let used = quantity::of(&quota["status"]["used"][key]).unwrap_or_default();
        if let Some(hard) = quantity::of(hard)
            && asked > 0.0
            && exceeds(used + asked, hard)
        {
            let [asked, used, hard] = [asked, used, hard].map(quantity::format);
            let who = match count {
                1 => format!("a {} asks", demand.noun),
                _ => format!("{count} more {}s ask", demand.noun),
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
