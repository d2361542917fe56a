//! The published summary.

use serde_json::{Value, json};

use super::Running;
use super::backups::{Backups, SUMMARY, await_reason, headline, hooked, printer};
use crate::harness::{OutputExt, eventually};

fn published(prefix: &str) -> Option<(&'static Running, Backups<'static>)> {
    let running = Running::publishing()?;
    let backups = Backups::installed(running.admin(), prefix);
    backups.publish_summary("Plan");
    backups.await_webhook();
    Some((running, backups))
}

#[test]
fn an_object_is_stamped_as_it_is_admitted() {
    let Some((running, backups)) = published("admitted") else {
        return;
    };
    let (admin, path) = (backups.admin, backups.one("a"));

    let created = backups.create("a", "for {{ request.user }}");
    assert_eq!(headline(&created), Some("Plan:  for <request.user>"));
    let described = admin
        .kubectl(&["describe", &backups.resource(), "a"])
        .success();
    assert!(
        described
            .lines()
            .take(6)
            .any(|line| line.ends_with(" Plan:  for <request.user>")),
        "{described}"
    );

    assert_eq!(
        headline(&admin.patch(&path, &json!({"spec": {"plan": "weekly"}}))),
        Some("Plan:  weekly")
    );
    admin.patch(
        &format!("{path}/status"),
        &json!({"status": {"phase": "Done"}}),
    );
    for forged in [json!("forged"), Value::Null] {
        let patched = admin.patch(
            &path,
            &json!({"metadata": {"annotations": {SUMMARY: forged}}}),
        );
        assert_eq!(headline(&patched), Some("Plan:  weekly"));
    }
    let mut copy = backups.manifest("copy", "hourly");
    copy["metadata"]["annotations"] =
        json!({SUMMARY: "copied", "kubectl-precis.dev/column.old": "copied"});
    let copy = admin.create(&backups.all(), &copy);
    assert_eq!(headline(&copy), Some("Plan:  hourly"));
    assert!(!copy.to_string().contains("copied"));

    // Once the leader has corrected this object, it has seen the others, and found them right.
    let mut last = backups.manifest("last", "daily");
    admin.create(&backups.all(), &last);
    last["metadata"] = json!({"annotations": {SUMMARY: "slipped past"}});
    running
        .installation
        .account
        .patch(&backups.one("last"), &last);
    backups.await_headline("last", Some("Plan:  daily"));
    assert_eq!(
        ["a", "copy", "probe"].map(|name| running.writes_to(&backups.resource(), name)),
        [0, 0, 0]
    );
}

#[test]
fn applied_objects_show_no_drift_and_no_conflict() {
    let Some((_, backups)) = published("drift") else {
        return;
    };
    let kubectl = |args: &[&str], manifest: &Value| {
        backups
            .admin
            .kubectl_with_input(&[args, &["-f", "-"]].concat(), &manifest.to_string())
            .success()
    };

    for (name, mode) in [
        ("server", "--server-side=true"),
        ("client", "--server-side=false"),
    ] {
        kubectl(&["apply", mode], &backups.manifest(name, "daily"));
        backups.publish_summary(name);
        backups.await_headline(name, Some(&format!("{name}:  daily")));
        let manifest = backups.manifest(name, "weekly");
        kubectl(&["apply", mode], &manifest);

        let stored = backups.admin.get(&backups.one(name));
        assert_eq!(headline(&stored), Some(&*format!("{name}:  weekly")));
        assert_eq!(kubectl(&["diff", mode], &manifest), "");
        kubectl(&["apply", mode], &manifest);
        assert_eq!(backups.admin.get(&backups.one(name)), stored);
    }
}

#[test]
fn existing_objects_and_the_rules_follow_the_printer() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let backups = Backups::installed(running.admin(), "existing");
    let is_hooked = || hooked(backups.admin, "stamps").contains(&backups.resource());
    // More than a page of a list.
    let names: Vec<String> = (0..55).map(|n| format!("b{n}")).collect();
    names
        .iter()
        .for_each(|name| drop(backups.create(name, "daily")));

    backups.publish_summary("Plan");
    names
        .iter()
        .for_each(|name| backups.await_headline(name, Some("Plan:  daily")));
    eventually("the rule is there", is_hooked);
    backups.publish_summary("Runs");
    names
        .iter()
        .for_each(|name| backups.await_headline(name, Some("Runs:  daily")));

    backups.delete_printer();
    eventually("the rule is gone", || !is_hooked());
    assert!(
        !backups
            .admin
            .get(&backups.all())
            .to_string()
            .contains(SUMMARY)
    );
    assert_eq!(running.writes_to(&backups.resource(), "b7"), 3);
}

#[test]
fn an_object_with_no_room_or_too_deep_to_read_is_let_through() {
    let Some((_, backups)) = published("awkward") else {
        return;
    };
    backups.create("full", "daily");
    let filler = "x".repeat((256 << 10) - 20);
    let full = backups.admin.patch(
        &backups.one("full"),
        &json!({"metadata": {"annotations": {"a": filler}}}),
    );
    assert_eq!(headline(&full), None);

    let deep = format!(r#""spec":{{"deep":{}{},"#, "[".repeat(200), "]".repeat(200));
    let deep = backups
        .manifest("deep", "daily")
        .to_string()
        .replace(r#""spec":{"#, &deep);
    backups
        .admin
        .kubectl_with_input(&["create", "-f", "-"], &deep)
        .success();
    backups.create("plain", "daily");
    backups.publish_summary("Runs");
    backups.await_headline("plain", Some("Runs:  daily"));
}

#[test]
fn a_built_in_kind_gets_a_summary_and_no_columns() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let team = running.team("built-in");
    team.create_job("a", json!({}));
    let rule = json!({"apiGroups": ["batch"], "resources": ["jobs"], "verbs": ["watch"]});
    team.user.patch(
        "/apis/rbac.authorization.k8s.io/v1/clusterroles/kubectl-precis-added",
        &json!({"rules": [rule]}),
    );
    let spec = json!({
        "match": {"group": "batch", "kinds": ["Job"]},
        "columns": [{"name": "Kind", "jsonPath": ".kind"}],
        "publish": {"summary": true, "columns": true},
    });
    team.user.apply(&printer("jobs", spec).to_string());

    eventually("the Job is stamped", || {
        headline(&team.user.get(&team.job("a"))) == Some("Kind:  Job")
    });
    let status = await_reason(team.user, "jobs", "Published");
    assert_eq!(
        status["kinds"][0]["skippedColumns"],
        json!([{"name": "Kind", "reason": "the kind has no CRD"}])
    );
}
