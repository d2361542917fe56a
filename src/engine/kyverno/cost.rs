//! Bounds on the work of putting a policy into words, in a Printer's steps, so that it can be paid for first.

use super::anchors;
use super::autogen::ANNOTATION;
use super::matching::Filters;
use crate::base::text::tree;
use crate::base::value::{BYTES_PER_NODE, Value};

/// How many pairs of characters can be compared in one step.
const COMPARISONS_IN_A_STEP: usize = 256;
/// What the names and kinds of a rule's copies add to its own, at most, in bytes.
const COPIES: usize = 300;

/// Reading a policy's rules. Each is held against the policy's name, overrides and autogen annotation.
pub fn of_policy(policy: &Value) -> usize {
    let spec = &policy["spec"];
    let shared = spec["validationFailureActionOverrides"].size()
        + policy["metadata"]["annotations"][ANNOTATION].str().len();
    let rules = spec["rules"].list();
    let longest_name = rules.iter().map(|rule| rule["name"].size()).max();
    let mut filters = 0;
    for rule in rules {
        filters += Filters::new(&rule["match"]).iter().count().max(1);
        filters += Filters::new(&rule["exclude"]).iter().count();
    }
    filters
        .saturating_mul(shared + longest_name.unwrap_or(0))
        .saturating_add(policy.size())
}

/// Wording any part of a policy. Every path is spelled out, and YAML in strings is parsed.
pub fn of_wording(part: &Value) -> usize {
    let paths = tree::path_bytes(part, 0) / BYTES_PER_NODE;
    paths.saturating_add(of_nodes(part, 1))
}

/// A condition is copied, and a loop's body and list read again, for each level above it.
fn of_nodes(node: &Value, depth: usize) -> usize {
    let mut total = depth + node["list"].size().saturating_mul(node["foreach"].size());
    for (key, child) in node.entries() {
        total = total.saturating_add(match key.as_str() {
            "patchesJson6902" => child.str().len(),
            "template" => child["value"].str().len(),
            "foreach" => child.size(),
            "patchStrategicMerge" | "pattern" | "anyPattern" => anchors::count(child) * depth,
            _ => 0,
        });
        total = total.saturating_add(of_nodes(child, depth + 1));
    }
    for child in node.list() {
        total = total.saturating_add(of_nodes(child, depth + 1));
    }
    total.saturating_add(node.str().len() / BYTES_PER_NODE)
}

/// Holding an exception's rule names and kinds, which have wildcards, against those of a policy.
pub fn of_reach(exception: &Value, policy: &Value) -> usize {
    let spec = &exception["spec"];
    let patterns = (spec["exceptions"].size() + spec["match"].size()) * BYTES_PER_NODE;
    let mut names = policy["metadata"]["annotations"][ANNOTATION].str().len();
    let rules = [&policy["spec"]["rules"], policy.at("status.autogen.rules")];
    for rule in rules.into_iter().flat_map(Value::list) {
        let kinds = Filters::new(&rule["match"]).kinds();
        names += COPIES + rule["name"].str().len() + kinds.map(|k| k.len() + 1).sum::<usize>();
    }
    (patterns.saturating_mul(names) / COMPARISONS_IN_A_STEP).saturating_add(of_policy(policy))
}
