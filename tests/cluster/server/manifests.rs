//! The manifests, as the API server takes them.

use serde_json::{Value, json};

use super::Running;
use crate::harness::{OutputExt, WEBHOOKS};

#[test]
fn applying_again_finds_no_drift_and_no_conflict() {
    let Some(Running { installation, .. }) = Running::shared() else {
        return;
    };
    let kubectl = |verb| installation.kubectl_on_manifests(verb);
    let bundle = installation.ca_bundle();

    assert_eq!(kubectl("diff").success(), "");
    assert_eq!(String::from_utf8_lossy(&kubectl("apply").stderr), "");
    assert_eq!(installation.ca_bundle(), bundle);
}

#[test]
fn the_pod_passes_the_restricted_profile() {
    let Some(Running { installation, .. }) = Running::shared() else {
        return;
    };
    let admin = &installation.plane.admin;
    let deployment =
        admin.get("/apis/apps/v1/namespaces/kubectl-precis/deployments/kubectl-precis");
    let mut pod =
        json!({"metadata": {"name": "a"}, "spec": deployment["spec"]["template"]["spec"]});
    let pods = "/api/v1/namespaces/kubectl-precis/pods?dryRun=All";

    admin.create(pods, &pod);

    pod["spec"]["securityContext"] = Value::Null;
    assert!(
        admin
            .request("POST", pods, &pod)
            .unwrap_err()
            .to_string()
            .contains("restricted")
    );
}

#[test]
fn every_user_may_read_printers_and_none_may_write_them() {
    let Some(Running { installation, .. }) = Running::shared() else {
        return;
    };
    let user = installation.plane.user("tenant");
    let may = |verb: &str| {
        let attributes =
            json!({"group": "kubectl-precis.dev", "resource": "printers", "verb": verb});
        let review = json!({"spec": {"resourceAttributes": attributes}});
        let answer = user.create(
            "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
            &review,
        );
        answer["status"]["allowed"] == true
    };

    assert_eq!(
        ["get", "list", "create", "patch"].map(may),
        [true, true, false, false]
    );
}

#[test]
fn the_webhook_and_the_rights_cover_the_same_kinds() {
    let Some(Running { installation, .. }) = Running::shared() else {
        return;
    };
    let admin = &installation.plane.admin;
    let kinds = |rules: &Value| {
        let mut kinds = Vec::new();
        for rule in rules.as_array().unwrap() {
            let mut resources = rule["resources"].as_array().unwrap().clone();
            resources.retain(|resource| !resource.as_str().unwrap().ends_with("/status"));
            kinds.push(json!([rule["apiGroups"], resources]));
        }
        kinds
    };
    let role = admin.get("/apis/rbac.authorization.k8s.io/v1/clusterroles/kubectl-precis-jobs");

    assert_eq!(
        kinds(&admin.get(WEBHOOKS)["webhooks"][0]["rules"]),
        kinds(&role["rules"])
    );
}
