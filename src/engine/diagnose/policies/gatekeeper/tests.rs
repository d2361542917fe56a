use crate::base::value::Value;
use crate::engine::export;
use crate::engine::fake_cluster::{FakeCluster, yaml};
use crate::engine::model::State;
use crate::engine::summary::Summariser;

#[test]
fn the_list_is_what_a_running_gatekeeper_did() {
    let recorded = yaml(include_str!("recorded.yaml"));
    assert_eq!(recorded["requests"].list().len(), 8);
    for request in recorded["requests"].list() {
        let object = &request["object"];
        let mut world = FakeCluster::default()
            .with([object.clone()])
            .with(recorded["cluster"].list().to_vec());
        world.options.policies = true;
        let target = format!("{}/{}", object["kind"], object["metadata"]["name"]);
        let entries = world.describe(&target).summary.policies.unwrap();
        for (action, key) in [("warn", "warned"), ("mutate", "mutated")] {
            let mut listed = Vec::new();
            for entry in &entries {
                // A Namespace's list also has what applies to the objects in it.
                let is_for_object = entry.kinds.iter().any(|kind| kind == object["kind"].str());
                if entry.action == action && entry.rule.is_empty() && is_for_object {
                    assert_eq!(entry.doubt, None);
                    listed.push(entry.policy.name.as_str());
                }
            }
            listed.sort_unstable();
            let expected: Vec<&str> = request[key].list().iter().map(Value::str).collect();
            assert_eq!(listed, expected, "{target}");
        }
    }
}

/// A ConfigMap, and a constraint whose last audit found only another team's.
fn audited() -> FakeCluster {
    let mut world = FakeCluster::default().with([
        yaml("{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop, uid: a, creationTimestamp: '2025-01-01T00:00:00Z'}}"),
        yaml(
            "{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: Small, metadata: {name: c, uid: c, generation: 2},
              status: {auditTimestamp: '2026-01-01T11:59:00Z', byPod: [{enforced: true, observedGeneration: 2}], totalViolations: 1,
                violations: [{group: '', kind: ConfigMap, name: a, namespace: bank, message: their secret plan}]}}",
        ),
    ]);
    world.options.policies = true;
    world
}

fn results(world: &FakeCluster) -> Vec<String> {
    let mut results = Vec::new();
    for entry in world.describe("ConfigMap/a").summary.policies.unwrap() {
        results.extend(entry.results.into_iter().map(|one| one.result));
    }
    results
}

#[test]
fn an_object_passes_only_by_a_whole_and_recent_audit_that_saw_it() {
    assert_eq!(results(&audited()), ["pass"]);
    for (target, patch) in [
        ("Small/c", "status: {totalViolations: 2}"),
        (
            "Small/c",
            "status: {auditTimestamp: '2025-12-01T00:00:00Z'}",
        ),
        (
            "Small/c",
            "status: {byPod: [{observedGeneration: 2, errors: [{message: bad}]}]}",
        ),
        (
            "Small/c",
            "spec: {enforcementAction: scoped, scopedEnforcementActions: [{action: deny, enforcementPoints: [{name: validation.gatekeeper.sh}]}]}",
        ),
        (
            "ConfigMap/a",
            "metadata: {creationTimestamp: '2026-01-01T11:59:30Z'}",
        ),
    ] {
        assert_eq!(results(&audited().patch(target, patch)), [""; 0], "{patch}");
    }
}

#[test]
fn a_constraint_is_not_ready_until_every_pod_has_its_spec() {
    for (patch, state) in [
        ("metadata: {generation: 2}", State::Ready),
        ("metadata: {generation: 3}", State::Unknown),
        (
            "{metadata: {creationTimestamp: '2026-01-01T11:59:00Z'}, status: null}",
            State::Progressing,
        ),
        (
            "{metadata: {creationTimestamp: '2026-01-01T11:00:00Z'}, status: null}",
            State::Blocked,
        ),
    ] {
        let outcome = audited().patch("Small/c", patch).describe("Small/c");
        assert_eq!(outcome.summary.finding.state, state, "{patch}");
    }
}

#[test]
fn a_snapshot_leaves_out_other_teams_violations() {
    let world = audited();
    let (outcome, catalog) = (world.describe("ConfigMap/a"), world.catalog());
    let summariser = Summariser::new(&catalog, world.options);
    let saved = export::save(
        &summariser,
        &outcome.snapshot,
        vec![outcome.summary],
        |object| summariser.summary(&outcome.snapshot, object),
    );
    let saved = serde_json::to_string(&saved).unwrap();
    assert!(saved.contains("totalViolations"));
    assert!(!saved.contains("bank") && !saved.contains("secret plan"));
}
