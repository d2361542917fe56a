//! The webhook, as the API server calls it.

use serde_json::json;

use super::Running;
use crate::harness::jobs::{KEY, PREBUILT, job, value};

#[test]
fn a_new_job_has_its_prebuilt_name_and_no_other() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("create");
    let created = |name, metadata| value(&team.create_job(name, metadata)).map(str::to_owned);

    assert_eq!(
        created("label", json!({"labels": {PREBUILT: "slot"}})).unwrap(),
        "slot"
    );
    let both = json!({"labels": {PREBUILT: "slot"}, "annotations": {PREBUILT: "first", KEY: "x"}});
    assert_eq!(created("both", both).unwrap(), "first");
    assert_eq!(
        created("copy", json!({"annotations": {KEY: "job-other"}})),
        None
    );
    assert_eq!(
        created(
            "",
            json!({"generateName": "train-", "annotations": {KEY: "x"}})
        ),
        None
    );
    assert_eq!(running.requested("get", &team), [""; 0]);
}

#[test]
fn an_update_cannot_change_remove_or_forge_the_value() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("update");
    team.submit_and_wait("train");
    team.create_job("plain", json!({"labels": null}));
    let set = |name, annotations| {
        team.user.patch(
            &team.job(name),
            &json!({"metadata": {"annotations": annotations}}),
        )
    };

    assert_eq!(
        value(&set("train", json!({KEY: "forged"}))),
        Some("job-train")
    );
    assert_eq!(value(&set("train", json!({KEY: null}))), Some("job-train"));
    assert_eq!(value(&set("train", json!(null))), Some("job-train"));
    assert_eq!(value(&set("plain", json!({KEY: "forged"}))), None);
    assert_eq!(value(&set("plain", json!({KEY: ""}))), None);
}

#[test]
fn an_update_fills_a_missing_value() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("fill");
    team.submit_and_wait("train");
    let remove = json!({"metadata": {"annotations": {KEY: null}}});
    assert_eq!(
        value(
            &running
                .installation
                .account
                .patch(&team.job("train"), &remove)
        ),
        None
    );

    let updated = team
        .user
        .patch(&team.job("train"), &json!({"spec": {"suspend": false}}));

    assert_eq!(value(&updated), Some("job-train"));
}

#[test]
fn a_changed_prebuilt_name_is_followed() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("rename");
    team.create_job("train", json!({"labels": {PREBUILT: "a"}}));

    let relabel = json!({"metadata": {"labels": {PREBUILT: "b"}}});

    assert_eq!(
        value(&team.user.patch(&team.job("train"), &relabel)),
        Some("b")
    );
}

#[test]
fn a_dry_run_is_answered_and_causes_no_write() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("dry-run");
    let prebuilt = job("train", json!({"labels": {PREBUILT: "slot"}}));

    let answer = team
        .user
        .create(&format!("{}?dryRun=All", team.jobs()), &prebuilt);
    team.submit_and_wait("later");

    assert_eq!(value(&answer), Some("slot"));
    assert_eq!(running.requested("patch", &team), ["later"]);
}
