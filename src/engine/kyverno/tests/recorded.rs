//! What a running Kyverno did, against what we say that it does. `recorded.yaml` says how it was recorded.

use super::yaml;
use crate::base::admission::{Applies, Operation, Target};
use crate::base::object::Object;
use crate::base::value::Value;
use crate::engine::kyverno::{Action, CelPolicy, Policy};

const OUTCOMES: [&str; 3] = ["refused", "warned", "admitted"];

fn recorded() -> Value {
    yaml(include_str!("recorded.yaml"))
}

/// One request that was sent, and what came of it.
struct Request<'a> {
    /// Such as `UPDATE Pod/plain/good`.
    text: &'a str,
    operation: Operation,
    updates_violator: bool,
    object: Object,
    namespace_labels: &'a Value,
    outcome: &'static str,
}

fn requests<'a>(recorded: &'a Value, case: &'a Value) -> Vec<Request<'a>> {
    let mut requests = Vec::new();
    for outcome in OUTCOMES {
        for text in case[outcome].list().iter().map(Value::str) {
            let (verb, name) = text.split_once(' ').unwrap_or(("CREATE", text));
            let object = Object::new(recorded["objects"][name].clone());
            let mut operations = Operation::ALL.into_iter();
            requests.push(Request {
                text,
                operation: operations.find(|op| verb.starts_with(op.as_str())).unwrap(),
                updates_violator: verb == "UPDATE-VIOLATOR",
                namespace_labels: &recorded["namespaces"][object.namespace().unwrap_or_default()],
                object,
                outcome,
            });
        }
    }
    requests
}

/// The outcomes that we allow for. Every request violates the first rule.
fn expected(
    policy: &Policy<'_>,
    exceptions: &[Object],
    request: &Request<'_>,
) -> Vec<&'static str> {
    let target = Target::of(&request.object, Some(request.namespace_labels));
    let rules = policy.rules_for(&target, exceptions);
    let Some(rule) = rules.first() else {
        return vec!["admitted"];
    };
    let is_exempt = rule.exemptions.iter().any(|e| e.applies == Applies::Yes);
    let is_tolerated =
        request.updates_violator && !policy.refuses_existing_violators(&policy.rules[0].rule);
    if is_exempt || is_tolerated || !rule.operations.contains(&request.operation) {
        return vec!["admitted"];
    }
    match rule.action {
        Some(Action::Enforce) => vec!["refused"],
        Some(Action::Audit) => vec!["warned"],
        None => vec!["refused", "warned"],
    }
}

#[test]
fn each_request_ends_as_we_say() {
    let recorded = recorded();
    let (mut total, mut undecided, mut wrong) = (0, 0, Vec::new());
    for case in recorded["clusterPolicies"].list() {
        let policy = Policy::new(&case["policy"]);
        let exceptions = case["exceptions"].list().iter().cloned().map(Object::new);
        let exceptions = Vec::from_iter(exceptions);
        for request in requests(&recorded, case) {
            let expected = expected(&policy, &exceptions, &request);
            total += 1;
            undecided += usize::from(expected.len() > 1);
            if !expected.contains(&request.outcome) {
                let (text, outcome) = (request.text, request.outcome);
                wrong.push(format!("{text} was {outcome} by {}", case["policy"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    println!("{total} requests, {undecided} of them left open");
    assert!(total > 1000 && undecided * 50 < total);
}

/// A title is one list of overrides, made of Kyverno's two.
#[test]
fn the_action_in_a_title_is_the_one_that_was_taken() {
    let recorded = recorded();
    for case in recorded["clusterPolicies"].list() {
        let policy = Policy::new(&case["policy"]);
        let title = policy.settings(&policy.rules[0].rule).effective();
        let is_doubted = title.overrides.iter().any(|entry| entry.is_unreliable());
        for request in requests(&recorded, case) {
            let target = Target::of(&request.object, Some(request.namespace_labels));
            let agrees = match title.enforces(&target) {
                Applies::Yes => request.outcome != "warned",
                Applies::May(_) => is_doubted,
                Applies::No => request.outcome != "refused",
            };
            assert!(agrees, "{}: {}", request.text, case["policy"]);
        }
    }
}

#[test]
fn a_policy_with_no_status_gets_the_copies_that_kyverno_made() {
    for case in recorded()["clusterPolicies"].list() {
        let mut copies = Vec::new();
        for written in Policy::new(&case["policy"]).rules {
            for copy in &written.copies {
                copies.push((copy.name().to_owned(), copy.matched().kinds().collect()));
            }
        }
        let made = case["autogen"].entries();
        assert_eq!(Value::map(copies).entries(), made, "{}", case["policy"]);
    }
}

#[test]
fn a_cel_policy_covers_the_controllers_and_takes_the_action_that_we_say() {
    let recorded = recorded();
    assert!(!recorded["celPolicies"].is_empty());
    for case in recorded["celPolicies"].list() {
        let policy = CelPolicy(&case["policy"]);
        let autogen = Value::from_iter(policy.autogen());
        assert_eq!(autogen.list(), case["autogen"].list(), "{}", case["policy"]);
        let outcome = match policy.actions() {
            actions if actions.contains(&"Deny") => "refused",
            actions if actions.contains(&"Warn") => "warned",
            _ => "admitted",
        };
        for request in requests(&recorded, case) {
            let plural = request.object.kind().to_lowercase() + "s";
            let is_covered = plural == "pods" || policy.autogen().contains(&plural.as_str());
            let expected = if is_covered { outcome } else { "admitted" };
            assert_eq!(request.outcome, expected, "{plural}: {}", case["policy"]);
        }
    }
}
