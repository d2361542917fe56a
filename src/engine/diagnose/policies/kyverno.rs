//! Lists the Kyverno policies that cover a request. `engine::kyverno` decides which do.

use super::rules::{self, Criteria};
use super::scope::{Request, is_namespaced};
use super::trouble_of;
use super::webhooks::{self, Webhook};
use crate::base::admission::{Applies, Operation};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::engine::diagnose::Context;
use crate::engine::kyverno::{Action, CEL_GROUP, CelPolicy, Exemption, GROUP, Policy};
use crate::engine::model::AppliedPolicy;
use crate::engine::snapshot::{Query, Reader};

/// The CEL kinds that see requests, with the action of those that have no choice of one. Each also
/// has a twin whose name starts with `Namespaced`.
const CEL_KINDS: [(&str, &str); 4] = [
    ("ValidatingPolicy", ""),
    ("ImageValidatingPolicy", ""),
    ("MutatingPolicy", "mutate"),
    ("GeneratingPolicy", "generate"),
];

/// One entry for each rule, and for each policy of a CEL kind.
pub fn applying(context: &Context<'_>, requests: &[Request<'_>]) -> Vec<AppliedPolicy> {
    let mut entries = Vec::new();
    let namespace = requests
        .iter()
        .map(|request| request.target.namespace)
        .find(|namespace| !namespace.is_empty());
    for query in queries(namespace) {
        if !context.reader.snapshot.has_kind(&query.kind) {
            continue;
        }
        let exceptions = exceptions(context.reader, &query.kind.group);
        let _ = context.reader.select(&query, |policy| {
            let mut own = match policy.group() {
                GROUP => of_rules(context.reader, policy, &exceptions, requests),
                _ => of_cel_policy(context.reader, policy, &exceptions, requests),
            };
            if own.is_empty() {
                return false;
            }
            let trouble = trouble_of(context, policy);
            for entry in &mut own {
                entry.trouble.clone_from(&trouble);
            }
            entries.append(&mut own);
            true
        });
    }
    entries
}

fn queries(namespace: Option<&str>) -> Vec<Query> {
    let mut queries = vec![Query::all(GroupKind::new(GROUP, "ClusterPolicy"))];
    let mut namespaced = vec![GroupKind::new(GROUP, "Policy")];
    for (kind, _) in CEL_KINDS {
        queries.push(Query::all(GroupKind::new(CEL_GROUP, kind)));
        namespaced.push(GroupKind::new(CEL_GROUP, &format!("Namespaced{kind}")));
    }
    if namespace.is_some() {
        queries.extend(
            namespaced
                .into_iter()
                .map(|kind| Query::all(kind).within(namespace)),
        );
    }
    queries
}

fn exceptions(reader: &Reader<'_>, group: &str) -> Vec<Object> {
    let query = Query::all(GroupKind::new(group, "PolicyException"));
    reader.find(&query).unwrap_or_default()
}

fn of_rules(
    reader: &Reader<'_>,
    object: &Object,
    exceptions: &[Object],
    requests: &[Request<'_>],
) -> Vec<AppliedPolicy> {
    let policy = Policy::new(object);
    let mut entries = Vec::new();
    for request in requests {
        for rule in policy.rules_for(&request.target, exceptions) {
            let mut entry = request.entry(Reference::of(object), rule.applies);
            if request.target.kind.is_none() {
                entry.kinds = rule.kinds;
                entry.kinds.retain(|kind| is_namespaced(reader, kind));
                if entry.kinds.is_empty() {
                    continue;
                }
            }
            entry.rule = rule.written_name;
            entry.operations = rule.operations.into_iter().map(Operation::as_str).collect();
            entry.can_refuse = rule.rule_type.can_fail() && rule.action != Some(Action::Audit);
            let action = match rule.action {
                Some(action) => action.as_str(),
                None if entry.can_refuse => "Enforce or Audit",
                None => rule.rule_type.as_str(),
            };
            action.clone_into(&mut entry.action);
            if let Some(reason) = skip_reason(reader, object, policy.runs_at_admission(), request) {
                keep_from_admission(&mut entry, reason);
            }
            entry
                .notes
                .extend(rule.exemptions.iter().map(exemption_note));
            entries.push(entry);
        }
    }
    entries
}

fn of_cel_policy(
    reader: &Reader<'_>,
    object: &Object,
    exceptions: &[Object],
    requests: &[Request<'_>],
) -> Vec<AppliedPolicy> {
    let policy = CelPolicy(object);
    let constraints = policy.match_constraints();
    let criteria = [Criteria::of_policy(
        &constraints,
        &object["spec"]["matchConditions"],
    )];
    let mut actions = policy.actions();
    for (kind, action) in CEL_KINDS {
        if !action.is_empty() && object.kind().ends_with(kind) {
            actions.push(action);
        }
    }
    let exemptions = policy.exemptions(exceptions, reader.snapshot.now);
    let mut entries = Vec::new();
    for request in requests {
        if object
            .namespace()
            .is_some_and(|own| own != request.target.namespace)
        {
            continue;
        }
        let Some(mut entry) = rules::entry(reader, Reference::of(object), &criteria, request)
        else {
            continue;
        };
        entry.action = actions.join(", ");
        entry.can_refuse = actions.contains(&"Deny");
        if let Some(reason) = skip_reason(reader, object, policy.runs_at_admission(), request) {
            keep_from_admission(&mut entry, reason);
        }
        entry.notes.extend(exemptions.iter().map(exemption_note));
        entries.push(entry);
    }
    entries
}

/// Why a request never reaches a policy, if it is known not to.
fn skip_reason(
    reader: &Reader<'_>,
    policy: &Object,
    runs_at_admission: bool,
    request: &Request<'_>,
) -> Option<&'static str> {
    if !runs_at_admission {
        return Some("the policy turns that off");
    }
    // The API server runs such a policy, with no webhook.
    let status = &policy["status"];
    if status["generated"].is_true() || status["validatingadmissionpolicy"]["generated"].is_true() {
        return None;
    }
    let own = reader.memoize("kyverno webhooks", |reader| {
        let mut own = Vec::new();
        for kind in webhooks::KINDS {
            let found = Webhook::find(reader, kind, is_for_requests);
            own.extend(found.unwrap_or_default());
        }
        own
    });
    webhooks::all_skip(&own, &request.target).then_some("Kyverno's webhooks skip the namespace")
}

/// Kyverno's other webhooks are for its own kinds.
fn is_for_requests(webhook: &str) -> bool {
    webhook.contains("validate.kyverno.svc") || webhook.contains("mutate.kyverno.svc")
}

fn keep_from_admission(entry: &mut AppliedPolicy, reason: &str) {
    if entry.can_refuse {
        entry.can_refuse = false;
        Action::Audit.as_str().clone_into(&mut entry.action);
    }
    entry.notes.push(format!("not at admission: {reason}"));
}

fn exemption_note(exemption: &Exemption) -> String {
    let name = &exemption.exception;
    match exemption.applies {
        Applies::May(doubt) => {
            format!("PolicyException {name} may exempt it, depending on {doubt}")
        }
        _ => format!("PolicyException {name} exempts it"),
    }
}

/// The kind of policy that Kyverno means by the `source` of a report's result, if it is one of its own.
pub fn kind_of_source(source: &str, is_namespaced: bool) -> Option<GroupKind> {
    if source.eq_ignore_ascii_case("kyverno") {
        let kind = if is_namespaced {
            "Policy"
        } else {
            "ClusterPolicy"
        };
        return Some(GroupKind::new(GROUP, kind));
    }
    let kind = source.strip_prefix("Kyverno")?;
    let prefix = if is_namespaced && !kind.starts_with("Namespaced") {
        "Namespaced"
    } else {
        ""
    };
    Some(GroupKind::new(CEL_GROUP, &format!("{prefix}{kind}")))
}

/// The name of the rule that a result's rule is a copy of, or else its own.
pub fn written_rule(rule: &str) -> &str {
    rule.strip_prefix("autogen-cronjob-")
        .or(rule.strip_prefix("autogen-"))
        .unwrap_or(rule)
}
