//! Gatekeeper's templates, constraints and mutators. It follows Gatekeeper 3.23.
//!
//! `matching` evaluates `spec.match`, `audit` reads a constraint's violations, and `status` gives
//! the verdicts.

mod audit;
mod matching;
mod status;

pub use self::status::diagnose;
use super::scope::{Request, Scope, is_namespaced};
use super::trouble_of;
use super::webhooks::{self, Webhook};
use crate::base::admission::{Applies, Target};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::value::Value;
use crate::engine::diagnose::Context;
use crate::engine::model::AppliedPolicy;
use crate::engine::snapshot::{Gap, Query, Reader};

const TEMPLATES: &str = "templates.gatekeeper.sh";
const CONSTRAINTS: &str = "constraints.gatekeeper.sh";
const MUTATORS: &str = "mutations.gatekeeper.sh";

// The enforcement points. The first is also the name of the validating webhook.
const WEBHOOK_POINT: &str = "validation.gatekeeper.sh";
const AUDIT_POINT: &str = "audit.gatekeeper.sh";
const API_SERVER_POINT: &str = "vap.k8s.io";

/// A constraint's actions at one enforcement point.
fn actions_at<'a>(constraint: &'a Object, point: &str) -> Vec<&'a str> {
    let spec = &constraint["spec"];
    match spec["enforcementAction"].str() {
        "" => vec!["deny"],
        "scoped" => {
            let mut actions = Vec::new();
            for scoped in spec["scopedEnforcementActions"].list() {
                let points = scoped["enforcementPoints"].list();
                if points
                    .iter()
                    .any(|one| ["*", point].contains(&one["name"].str()))
                {
                    actions.push(scoped["action"].str());
                }
            }
            actions
        }
        action => vec![action],
    }
}

/// A constraint's actions in the API server, where Gatekeeper has made an admission policy of it.
fn native_actions(constraint: &Object) -> Vec<&str> {
    for pod in constraint["status"]["byPod"].list() {
        for point in pod["enforcementPointsStatus"].list() {
            if point["enforcementPoint"].str() == API_SERVER_POINT
                && point["state"].str() == "generated"
            {
                return actions_at(constraint, API_SERVER_POINT);
            }
        }
    }
    Vec::new()
}

/// The webhooks through which a constraint or a mutator reaches requests.
fn webhooks_for(reader: &Reader<'_>, policy: &Object) -> Result<Vec<Webhook>, Gap> {
    match policy.group() {
        MUTATORS => Webhook::find(reader, webhooks::MUTATING, |name| {
            name == "mutation.gatekeeper.sh"
        }),
        _ => Webhook::find(reader, webhooks::VALIDATING, |name| name == WEBHOOK_POINT),
    }
}

/// Whether Gatekeeper's Config keeps one of its processes away from the target's namespace.
fn is_excluded(reader: &Reader<'_>, process: &str, target: &Target<'_>) -> bool {
    let query = Query::all(GroupKind::new("config.gatekeeper.sh", "Config"));
    let configs = reader.select(&query, |config| config.name() == "config");
    for config in configs.unwrap_or_default() {
        for entry in config["spec"]["match"].list() {
            if super::rules::lists(&entry["processes"], process)
                && matching::names_namespace(&entry["excludedNamespaces"], target) == Some(true)
            {
                return true;
            }
        }
    }
    false
}

/// Whether a binding was made from a constraint that can be read. The constraint then tells more,
/// since such a binding matches by expressions.
pub fn stands_for_listed_constraint(reader: &Reader<'_>, binding: &Object) -> bool {
    binding.owners().iter().any(|owner| {
        let kind = GroupKind::of(owner);
        kind.group == CONSTRAINTS
            && reader.snapshot.has_kind(&kind)
            && reader.select(&Query::all(kind), |_| false).is_ok()
    })
}

/// One entry for each constraint and mutator that covers a request.
pub fn applying(
    context: &Context<'_>,
    scope: &Scope<'_>,
    requests: &[Request<'_>],
) -> Vec<AppliedPolicy> {
    let types = &context.reader.snapshot.types;
    let mut entries = Vec::new();
    for resource in types.distinct(|one| [CONSTRAINTS, MUTATORS].contains(&one.kind.group.as_str()))
    {
        let _ = context
            .reader
            .select(&Query::all(resource.kind.clone()), |policy| {
                let mut own = Vec::new();
                for request in requests {
                    own.extend(entry(context, policy, request));
                }
                if policy.group() == CONSTRAINTS {
                    audit::add_results(context.reader, policy, scope, &mut own);
                }
                let is_used = !own.is_empty();
                entries.append(&mut own);
                is_used
            });
    }
    entries
}

fn entry(context: &Context<'_>, policy: &Object, request: &Request<'_>) -> Option<AppliedPolicy> {
    let (reader, target) = (context.reader, &request.target);
    let applies = matching::covers(policy, target);
    if applies == Applies::No {
        return None;
    }
    let mut entry = request.entry(Reference::of(policy), applies);
    if target.kind.is_none() {
        entry.kinds = matching::kinds(policy);
        entry.kinds.retain(|kind| is_namespaced(reader, kind));
        if entry.kinds.is_empty() {
            return None;
        }
    }
    let is_mutator = policy.group() == MUTATORS;
    let process = if is_mutator {
        "mutation-webhook"
    } else {
        "webhook"
    };
    let mut actions = Vec::new();
    match skip_reason(reader, policy, process, target) {
        Some(_) if is_mutator => return None,
        Some(reason) => entry.notes.push(format!("not at admission: {reason}")),
        None if is_mutator => actions.push("mutate"),
        None => {
            actions = actions_at(policy, WEBHOOK_POINT);
            actions.extend(native_actions(policy));
            actions.sort_unstable();
            actions.dedup();
        }
    }
    if actions.is_empty() {
        if !audit::covers(reader, policy, target) {
            return None;
        }
        actions.push("audit");
    }
    entry.can_refuse = actions.contains(&"deny");
    entry.action = actions.join(", ");
    entry.trouble = trouble_of(context, policy);
    Some(entry)
}

/// Why a request never reaches a constraint or a mutator, if it is known not to.
fn skip_reason(
    reader: &Reader<'_>,
    policy: &Object,
    process: &str,
    target: &Target<'_>,
) -> Option<&'static str> {
    let webhooks = webhooks_for(reader, policy);
    if is_excluded(reader, process, target) {
        return Some("Gatekeeper's Config excludes the namespace");
    }
    let webhooks = webhooks.ok()?;
    if webhooks::all_skip(&webhooks, target) {
        return Some("Gatekeeper's webhook skips the namespace");
    }
    let has_native = policy.group() == CONSTRAINTS && !native_actions(policy).is_empty();
    (webhooks.is_empty() && !has_native).then_some("Gatekeeper has no webhook")
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.list().iter().map(Value::str)
}

#[cfg(test)]
mod tests;
