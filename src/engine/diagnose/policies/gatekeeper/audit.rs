//! The results of the last audit, which a constraint keeps in its status.

use super::{AUDIT_POINT, actions_at, is_excluded, matching};
use crate::base::admission::{Applies, Target};
use crate::base::object::Object;
use crate::base::text::time;
use crate::base::value::Value;
use crate::engine::diagnose::policies::scope::Scope;
use crate::engine::model::{AppliedPolicy, PolicyResult};
use crate::engine::snapshot::Reader;

/// Audits run every minute by default, and a large cluster's may take hours.
const STALE_SECONDS: i64 = 24 * 60 * 60;

/// Whether audits run a constraint in the target's namespace.
pub fn covers(reader: &Reader<'_>, constraint: &Object, target: &Target<'_>) -> bool {
    !actions_at(constraint, AUDIT_POINT).is_empty() && !is_excluded(reader, "audit", target)
}

/// Says so if audits have stopped, since their last results would pass for current ones.
pub fn staleness(reader: &Reader<'_>, constraint: &Object) -> Option<String> {
    let audited = constraint["status"]["auditTimestamp"].time()?;
    if reader.seconds_since(Some(audited)) < STALE_SECONDS {
        return None;
    }
    let age = time::age(audited, reader.snapshot.now);
    Some(format!("it has not been audited for {age}"))
}

/// Gives a constraint's entries its results for the scope.
pub fn add_results(
    reader: &Reader<'_>,
    constraint: &Object,
    scope: &Scope<'_>,
    entries: &mut [AppliedPolicy],
) {
    let status = &constraint["status"];
    let violations = status["violations"].list();
    let total = status["totalViolations"].int().unwrap_or_default();
    let is_whole = usize::try_from(total).is_ok_and(|total| total <= violations.len());
    let mut results = Vec::new();
    for violation in violations {
        if is_in_scope(violation, scope) {
            results.push(result("fail", violation, violation["message"].str()));
        }
    }
    // An audit lists only violations, so a pass is an object that it saw and left out.
    let staleness = staleness(reader, constraint);
    if is_whole && staleness.is_none() && entries.iter().all(|entry| entry.trouble.is_none()) {
        for member in scope.members() {
            if was_audited(reader, constraint, member, &scope.target(member))
                && !violations.iter().any(|violation| names(violation, member))
            {
                let named = member["metadata"].with("kind", member.kind());
                results.push(result("pass", &named, ""));
            }
        }
    }
    for entry in entries.iter_mut() {
        entry.notes.extend(staleness.clone());
    }
    if !is_whole {
        let note = format!(
            "its audit lists only {} of {total} violations",
            violations.len()
        );
        for entry in entries.iter_mut() {
            entry.notes.push(note.clone());
        }
    }
    for result in results {
        let own = entries
            .iter()
            .rposition(|entry| entry.kinds.contains(&result.kind));
        if let Some(entry) = entries.get_mut(own.unwrap_or(0)) {
            entry.results.push(result);
        }
    }
}

fn was_audited(
    reader: &Reader<'_>,
    constraint: &Object,
    member: &Object,
    target: &Target<'_>,
) -> bool {
    let audited = constraint["status"]["auditTimestamp"].time();
    matches!((member.created(), audited), (Some(created), Some(audited)) if created < audited)
        && matching::covers(constraint, target) == Applies::Yes
        && covers(reader, constraint, target)
}

fn is_in_scope(violation: &Value, scope: &Scope<'_>) -> bool {
    if scope.is_namespace() && violation["namespace"].str() == scope.namespace {
        return true;
    }
    scope.members().any(|member| names(violation, member))
}

fn names(violation: &Value, object: &Object) -> bool {
    // Old releases give no group.
    violation["name"].str() == object.name()
        && violation["kind"].str() == object.kind()
        && violation["namespace"].non_empty_str() == object.namespace()
        && violation["group"]
            .as_str()
            .is_none_or(|group| group == object.group())
}

fn result(result: &str, named: &Value, message: &str) -> PolicyResult {
    PolicyResult {
        kind: named["kind"].to_string(),
        name: named["name"].to_string(),
        result: result.to_owned(),
        message: message.to_owned(),
    }
}
