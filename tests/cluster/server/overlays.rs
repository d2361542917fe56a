//! The shipped overlays, from the second apply to the uninstall.

use serde_json::json;

use super::backups::{PRINTERS, SUMMARY, await_hooked, await_reason, crd, hooked};
use super::lifecycle::uninstall;
use crate::harness::{ControlPlane, Installation, OutputExt, User, eventually};

const POLICY: &str = "/apis/kyverno.io/v1/clusterpolicies/require-owner";

#[test]
fn the_overlays_publish_and_the_uninstall_removes_it_all() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    let admin = &installation.plane.admin;
    let server = installation.serve(&[]);
    installation.await_webhook();
    let apply = |overlay| {
        // A warning would be for a Printer that extends no built-in.
        let applied = admin.kubectl(&["apply", "--server-side", "-k", overlay]);
        assert_eq!(String::from_utf8_lossy(&applied.stderr), "");
    };
    let all_are_published = || {
        printers(admin)
            .iter()
            .for_each(|name| drop(await_reason(admin, name, "Published")))
    };

    apply("manifests/publish");
    let resources = install_every_matched_kind(admin);
    admin.apply(include_str!("../fixtures/published-policy.yaml"));
    all_are_published();
    await_hooked(admin, "stamps", &resources);
    assert_eq!(hooked(admin, "columns"), [""; 0]);
    let summary = await_summary(admin, POLICY);
    for said in [
        "has-owner (validate, Enforce)",
        "Autogen:   CronJob, DaemonSet",
        "Pod",
        "name> needs an owner label",
    ] {
        assert!(
            summary.contains(said) && !summary.contains("{{"),
            "{summary}"
        );
    }
    let quota = json!({"name": "h100", "resources": [{"name": "cpu", "nominalQuota": "8"}]});
    let spec = json!({"namespaceSelector": {}, "resourceGroups": [{"flavors": [quota]}]});
    let queue = json!({"apiVersion": "kueue.x-k8s.io/v1", "kind": "ClusterQueue", "metadata": {"name": "a"}, "spec": spec});
    admin.apply(&queue.to_string());
    let summary = await_summary(admin, "/apis/kueue.x-k8s.io/v1/clusterqueues/a");
    assert!(
        summary
            .lines()
            .any(|line| line.split_whitespace().eq(["h100", "cpu", "8"])),
        "{summary}"
    );

    apply("manifests/columns");
    all_are_published();
    let table = || admin.kubectl(&["get", "clusterpolicies"]).success();
    eventually("the columns are filled", || {
        table().contains("ACTION") && table().contains("Enforce")
    });
    assert_eq!(
        admin
            .kubectl(&["diff", "--server-side", "-k", "manifests/columns"])
            .success(),
        ""
    );

    server.stop();
    admin.patch(
        POLICY,
        &json!({"metadata": {"annotations": {SUMMARY: "a", "kubectl-precis.dev/column.b": "c", "d": "e"}}}),
    );
    uninstall(admin);
    eventually("the columns are gone", || !table().contains("ACTION"));
    assert_eq!(
        admin.get(POLICY)["metadata"]["annotations"],
        json!({"d": "e"})
    );
    assert!(
        !admin
            .kubectl(&["get", "clusterroles,clusterrolebindings", "-o=name"])
            .success()
            .contains("precis")
    );
}

fn printers(admin: &User) -> Vec<String> {
    let list = admin.get(PRINTERS);
    list["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["metadata"]["name"].as_str().unwrap().to_owned())
        .collect()
}

/// Returns their names, as the webhook's rules order them.
fn install_every_matched_kind(admin: &User) -> Vec<String> {
    let mut resources = Vec::new();
    for printer in printers(admin) {
        let group = printer.split_once('.').unwrap().1;
        for kind in await_reason(admin, &printer, "KindNotFound")["kinds"]
            .as_array()
            .unwrap()
        {
            let kind = kind["kind"].as_str().unwrap();
            let plural = format!("{}s", kind.to_lowercase()).replace("policys", "policies");
            resources.push((group.to_owned(), plural, kind.to_owned()));
        }
    }
    resources.sort();
    let crds = resources
        .iter()
        .map(|(group, plural, kind)| crd(group, "v1", kind, plural, "Cluster").to_string());
    admin.apply_crds(&crds.collect::<String>());
    resources
        .iter()
        .map(|(group, plural, _)| format!("{plural}.{group}"))
        .collect()
}

fn await_summary(admin: &User, path: &str) -> String {
    let summary = || {
        admin.get(path)["metadata"]["annotations"][SUMMARY]
            .as_str()
            .map(str::to_owned)
    };
    eventually("the summary is published", || summary().is_some());
    summary().unwrap()
}
