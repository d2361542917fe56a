//! `wrap` beside the real kubectl.

use std::process::Output;

use serde_json::json;

use super::{BINARY, KUEUE, Shop, assert_has, create};
use crate::harness::{OutputExt, User, jobs};

fn wrap(shop: &Shop, user: &User, line: &str) -> Output {
    user.command(BINARY)
        .args(["wrap", "-n", shop.name])
        .args(line.split(' '))
        .output()
        .unwrap()
}

#[test]
fn custom_resources_and_kueues_jobs_get_a_summary() {
    let Some(shop) = Shop::open("wrap-ours") else {
        return;
    };
    let admin = &shop.plane.admin;
    shop.widget("one");
    let job = create(
        admin,
        "/apis/batch/v1/namespaces/wrap-ours/jobs",
        &jobs::job("train", json!({})),
    );
    create(
        admin,
        &format!("/apis/{KUEUE}/v1beta2/namespaces/wrap-ours/workloads"),
        &jobs::workload("job-train", &[&job]),
    );

    assert_has(
        &wrap(&shop, admin, "describe wd one").success(),
        &["wrap-ours/one (Widget,"],
    );
    let output = wrap(
        &shop,
        admin,
        "describe job/train widget/one --show-events=false",
    );
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        &["could also mean"],
    );
    assert_has(
        &output.success(),
        &["wrap-ours/train (Job,", "wrap-ours/one (Widget,"],
    );
}

#[test]
fn all_else_is_exactly_kubectls() {
    let Some(shop) = Shop::open("wrap-theirs") else {
        return;
    };
    let admin = &shop.plane.admin;
    shop.widget("one");
    let mut plain = jobs::job("plain", json!({}));
    plain["metadata"]["labels"] = json!({});
    admin.create("/apis/batch/v1/namespaces/wrap-theirs/jobs", &plain);
    admin.create(
        "/api/v1/namespaces/wrap-theirs/configmaps",
        &json!({"metadata": {"name": "settings"}}),
    );

    for line in [
        "describe job plain",
        "describe job/plain widget/one",
        "describe cm settings",
        "describe widget absent",
        "describe gadgets",
        "describe widget one --no-such-flag",
        "get widget one -o name",
    ] {
        let words: Vec<&str> = ["-n", shop.name]
            .into_iter()
            .chain(line.split(' '))
            .collect();
        assert_eq!(wrap(&shop, admin, line), admin.kubectl(&words), "{line}");
    }
}

#[test]
fn every_kind_gets_a_summary_if_the_user_opts_in() {
    let Some(shop) = Shop::open("wrap-all") else {
        return;
    };
    let admin = &shop.plane.admin;
    admin.create(
        "/api/v1/namespaces/wrap-all/configmaps",
        &json!({"metadata": {"name": "settings"}}),
    );
    let run = |kinds: &str, line: &str| {
        let mut command = admin.command(BINARY);
        command
            .env("KUBECTL_PRECIS_KINDS", kinds)
            .env("KUBECTL_PRECIS_KUBECTL", "echo")
            .arg("wrap")
            .args(line.split(' '));
        command.output().unwrap().success()
    };

    let describe = "describe cm settings -n wrap-all";
    // The second run finds the types in the cache.
    for _ in 0..2 {
        assert_has(&run("all", describe), &["wrap-all/settings (ConfigMap,"]);
    }
    for (kinds, line) in [
        ("", describe),
        ("all", "get cm settings -n wrap-all"),
        ("all", "describe cm absent -n wrap-all"),
    ] {
        assert_eq!(run(kinds, line).trim_end(), line);
    }
}

#[test]
fn a_failure_is_ours_to_explain_when_kubectl_would_blame_a_flag() {
    let Some(shop) = Shop::open("wrap-flags") else {
        return;
    };
    for flag in ["--wait Ready", "-o wide", "--state Failed"] {
        let output = wrap(
            &shop,
            &shop.plane.admin,
            &format!("describe widget absent {flag}"),
        );
        assert_has(&output.failure(), &[r#""absent" not found in namespace"#]);
    }
}

#[test]
fn a_kind_that_is_never_ours_costs_no_request() {
    let Some(shop) = Shop::open("wrap-quick") else {
        return;
    };
    let user = shop.reader(&["widgets"]);
    shop.command(&user, "widgets").output().unwrap().success();
    let before = shop.plane.requests_by(&user).len();

    let mut command = user.command(BINARY);
    let output = command
        .env("KUBECTL_PRECIS_KUBECTL", "echo")
        .args(["wrap", "describe", "svc", "web"])
        .output();

    assert_eq!(output.unwrap().success(), "describe svc web\n");
    assert_eq!(shop.plane.requests_by(&user).len(), before);
}
