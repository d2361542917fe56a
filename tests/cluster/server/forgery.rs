//! Ways in which a tenant could try to get a value past the webhook, and what mends those that work.

use serde_json::{Value, json};

use super::backups::{Backups, SUMMARY, headline};
use super::{ROUTE, Running};
use crate::harness::jobs::{KEY, pod_spec, review, value};
use crate::harness::{Connection, ControlPlane, Installation, eventually};

fn set(key: &str, value: impl Into<Value>) -> Value {
    json!({"metadata": {"annotations": {key: value.into()}}})
}

#[test]
fn a_time_that_cannot_be_parsed_gets_no_value_past() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("odd-fields");
    team.submit_and_wait("train");

    // The API server puts the true time back, but only after admission.
    let mut patch = set(KEY, "forged");
    patch["metadata"]["creationTimestamp"] = json!("9999-12-31T23:59:59Z");

    let patched = team.user.patch(&team.job("train"), &patch);

    assert_eq!(value(&patched), Some("job-train"));
}

#[test]
fn a_write_to_the_status_cannot_forge_the_value() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("status");
    let pods = "/api/v1/namespaces/status/pods";
    let pod = json!({"metadata": {"name": "a"}, "spec": pod_spec()});
    team.user.create(pods, &pod);
    team.submit_and_wait("train");
    let forge = |path: String| {
        team.user
            .patch(&format!("{path}/status"), &set(KEY, "forged"))
    };

    assert_eq!(value(&forge(team.job("train"))), Some("job-train"));
    assert_eq!(value(&forge(format!("{pods}/a"))), None);
}

#[test]
fn stalled_large_reviews_make_way_for_a_real_one() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("stalled");
    team.submit_and_wait("train");
    let bundle = running.installation.ca_bundle();
    let start = Connection::head("POST", ROUTE, 3_000_001) + &" ".repeat(3_000_000);
    let stall = |_| {
        let mut connection = Connection::tls(running.server.address, &bundle).ok()?;
        connection.send(&start).ok().map(|()| connection)
    };
    let displaced = || {
        let series = r#"reviews_total{hook="workload",outcome="displaced"}"#;
        running.server.metric(series)
    };
    let mut patch = set(KEY, "forged");
    patch["metadata"]["annotations"]["filler"] = json!("x".repeat(200_000));

    // On a busy machine the stalled reviews may time out first. Such a round is run again.
    eventually("the real review displaces a stalled one", || {
        let _stalled: Vec<_> = (0..9).map(stall).collect();
        let patched = team.user.patch(&team.job("train"), &patch);
        assert_eq!(value(&patched), Some("job-train"));
        displaced() > 0.0
    });
}

#[test]
fn a_summary_is_removed_from_a_job_kind_that_publishes_none() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("false-summary");
    let created = team.create_job("train", set(SUMMARY, "All is well")["metadata"].take());
    assert_eq!(headline(&created), None);
    let job = team.job("train");
    assert_eq!(
        headline(&team.user.patch(&job, &set(SUMMARY, "Well"))),
        None
    );

    // The webhook is not called for a column, so this is the leader's work.
    let column = "kubectl-precis.dev/column.state";
    team.user.patch(&job, &set(column, "Running"));
    eventually("the column is removed", || {
        team.user.get(&job)["metadata"]["annotations"][column].is_null()
    });
}

#[test]
fn a_job_with_too_many_annotations_to_patch_gets_no_value_past() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("crowded");
    let keys = (0..1001).map(|n| (format!("key-{n}"), json!("")));
    let job = team.create_job(
        "train",
        json!({"annotations": Value::Object(keys.collect())}),
    );
    team.create_workload("w", &[&job]);
    team.submit_and_wait("later");

    let patched = team.user.patch(&team.job("train"), &set(KEY, "forged"));

    assert_eq!(value(&patched), None);
    assert_eq!(running.requested("patch", &team), ["later"]);
}

#[test]
fn a_workload_cannot_name_itself_on_a_cluster_scoped_object() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("scoped");
    let namespace = team.user.get("/api/v1/namespaces/default");

    team.create_workload("claim", &[&namespace]);
    team.submit_and_wait("later");

    let installation = &running.installation;
    let requests = installation.plane.requests_by(&installation.account);
    assert!(!requests.iter().any(|one| one.resource == "namespaces"));
}

#[test]
fn what_gets_past_is_mended_without_a_sweep() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    installation.install_kueue();
    let backups = Backups::installed(&installation.plane.admin, "added");
    backups.create("a", "daily");
    let added = backups.one("a");
    let running = Running::serve(installation);
    let (server, team) = (&running.server, running.team("past"));
    team.submit_and_wait("train");
    team.create_job("plain", json!({}));
    eventually("the sweep is over", || !server.logged("swept").is_empty());

    // The webhook is called neither for the server's own account nor for an added kind.
    let account = &running.installation.account;
    let forge = |name| account.patch(&team.job(name), &set(KEY, "forged"));
    assert_eq!(value(&forge("train")), Some("forged"));
    forge("plain");
    team.user.patch(&added, &set(KEY, "forged"));

    team.await_value(&team.job("train"), Some("job-train"));
    team.await_value(&team.job("plain"), None);
    team.await_value(&added, None);
    assert!(server.logged("swept").len() <= server.terms());
}

#[test]
fn a_forged_value_is_not_defended_against_its_correction() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("corrected");
    let owner = team.submit("train");
    team.await_value(&team.job("train"), Some("job-train"));
    let plain = team.create_job("plain", json!({}));
    let bundle = running.installation.ca_bundle();

    // The leader would mend a stored one at once, so the review is sent by hand.
    for (mut corrected, true_value) in [(owner, json!("job-train")), (plain, Value::Null)] {
        let mut forged = corrected.clone();
        json_patch::merge(&mut forged, &set(KEY, "forged"));
        json_patch::merge(&mut corrected, &set(KEY, true_value));
        let answer = running
            .server
            .post(&bundle, ROUTE, &review(Some(&forged), &corrected));
        let answer: Value = serde_json::from_str(&answer.unwrap().body).unwrap();
        assert_eq!(answer["response"]["allowed"], true);
        assert_eq!(answer["response"]["patch"], Value::Null);
    }
}
