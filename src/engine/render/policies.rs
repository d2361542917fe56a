//! The policies that apply to an object, as a table and as data.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::base::redact;
use crate::base::text::{and_list, count, first_few, squash};
use crate::engine::model::{AppliedPolicy, Body, Cell, Entry, PolicyResult, Summary, Table};

const HEADINGS: [&str; 4] = ["Policy", "Action", "Applies to", "Result"];
const RESULTS: [&str; 5] = ["fail", "error", "warn", "pass", "skip"];
const KINDS_SHOWN: usize = 4;
const WEBHOOKS_SHOWN: usize = 4;

/// The Policies field, if it was asked for.
pub fn entry(summary: &Summary, is_wide: bool) -> Option<Entry> {
    let policies = summary.policies.as_ref()?;
    if policies.is_empty() && summary.hidden.is_empty() {
        return Some(Entry::text("Policies", "none found"));
    }
    if policies.is_empty() {
        return Some(Entry::text("Policies", "none found in what could be read"));
    }
    let kinds_shown = if is_wide { usize::MAX } else { KINDS_SHOWN };
    let mut rows = Vec::new();
    let mut notes = Vec::new();
    let shown = if is_wide {
        policies.clone()
    } else {
        with_webhooks_folded(policies)
    };
    for policy in &shown {
        let kinds = policy.kinds.iter().map(|kind| kind_text(kind)).collect();
        rows.push(vec![
            Cell::text(name(policy)),
            Cell::text(&policy.action),
            Cell::list(kinds, kinds_shown),
            Cell::text(tally(&policy.results)),
        ]);
        notes.push(notes_on(policy, summary));
    }
    let table = Table {
        notes,
        ..Table::new(&HEADINGS, rows)
    };
    Some(Entry::new("Policies", Body::Table(table)))
}

/// An operator has a webhook for each of its kinds. Many that work get one row.
fn with_webhooks_folded(policies: &[AppliedPolicy]) -> Vec<AppliedPolicy> {
    let is_plain = |one: &AppliedPolicy| {
        one.policy.kind.kind.ends_with("WebhookConfiguration") && one.trouble.is_none()
    };
    let mut shown = Vec::new();
    for run in policies.chunk_by(|a, b| a.policy == b.policy && is_plain(a) && is_plain(b)) {
        if run.len() <= WEBHOOKS_SHOWN {
            shown.extend_from_slice(run);
            continue;
        }
        let names: BTreeSet<&String> = run.iter().map(|one| &one.rule).collect();
        let kinds: BTreeSet<&String> = run.iter().flat_map(|one| &one.kinds).collect();
        shown.push(AppliedPolicy {
            policy: run[0].policy.clone(),
            rule: count(names.len(), "webhook"),
            action: run[0].action.clone(),
            kinds: kinds.into_iter().cloned().collect(),
            ..AppliedPolicy::default()
        });
    }
    shown
}

fn kind_text(kind: &str) -> String {
    match kind {
        "*" => "any kind".to_owned(),
        _ => kind.to_owned(),
    }
}

fn name(applied: &AppliedPolicy) -> String {
    let policy = &applied.policy;
    let mut name = format!("{} {}", policy.kind.kind, policy.name);
    if !applied.rule.is_empty() && applied.rule != policy.name {
        name.push_str(&format!(" ({})", applied.rule));
    }
    name.trim_start().to_owned()
}

/// `fail` for one result, and `2 fail, 1 pass` for more.
fn tally(results: &[PolicyResult]) -> String {
    if let [only] = results {
        return only.result.clone();
    }
    let mut counts = Vec::new();
    for word in RESULTS {
        let count = results.iter().filter(|one| one.result == word).count();
        if count > 0 {
            counts.push(format!("{count} {word}"));
        }
    }
    counts.join(", ")
}

/// The lines below a policy's row: its trouble, the limits of its match, and one failure.
fn notes_on(policy: &AppliedPolicy, summary: &Summary) -> Vec<String> {
    let mut lines = Vec::from_iter(policy.trouble.as_ref().map(super::status));
    lines.push(limits(policy).join("; "));
    let object = &summary.object;
    let own = policy
        .failures()
        .find(|result| result.kind == object.kind() && result.name == object.name());
    if let Some(failure) = own.or(policy.failures().next()) {
        let PolicyResult { kind, name, .. } = failure;
        lines.push(format!("{kind} {name}: {}", message(failure)));
    }
    lines.retain(|line| !line.is_empty());
    lines.iter().map(|line| squash(line)).collect()
}

fn limits(policy: &AppliedPolicy) -> Vec<String> {
    let mut limits = Vec::new();
    if let Some(doubt) = policy.doubt {
        limits.push(format!("may apply, depending on {doubt}"));
    }
    // Most policies see both, and whether one also sees other operations rarely matters.
    let operations = &policy.operations;
    let sees_writes = operations.contains(&"CREATE") && operations.contains(&"UPDATE");
    if !operations.is_empty() && !sees_writes {
        limits.push(format!("only on {}", and_list(operations)));
    }
    limits.extend_from_slice(&policy.notes);
    limits
}

fn message(result: &PolicyResult) -> String {
    let message = squash(&result.message);
    redact::message(&message).unwrap_or(message)
}

/// The line on an object that fails policies, by its own report.
pub fn violations(policies: Vec<String>, limit: usize) -> Entry {
    let raw = policies.iter().map(String::as_str).collect();
    let names = first_few(policies, limit).join(", ");
    let cell = Cell::plain(format!("{names} (--policies says why)"), raw);
    Entry::new("Violates", Body::Value(cell))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Item<'a> {
    group: &'a str,
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
    rule: &'a str,
    action: &'a str,
    applies_to: &'a [String],
    operations: &'a [&'static str],
    depends_on: Option<String>,
    notes: &'a [String],
    trouble: Option<String>,
    results: Vec<ResultItem<'a>>,
}

#[derive(Serialize)]
struct ResultItem<'a> {
    kind: &'a str,
    name: &'a str,
    result: &'a str,
    message: String,
}

pub fn item(applied: &AppliedPolicy) -> Item<'_> {
    let policy = &applied.policy;
    let mut results = Vec::new();
    for result in &applied.results {
        results.push(ResultItem {
            kind: &result.kind,
            name: &result.name,
            result: &result.result,
            message: message(result),
        });
    }
    Item {
        group: &policy.kind.group,
        kind: &policy.kind.kind,
        namespace: policy.namespace.as_deref().unwrap_or_default(),
        name: &policy.name,
        rule: &applied.rule,
        action: &applied.action,
        applies_to: &applied.kinds,
        operations: &applied.operations,
        depends_on: applied.doubt.map(|doubt| doubt.to_string()),
        notes: &applied.notes,
        trouble: applied.trouble.as_ref().map(super::message),
        results,
    }
}
