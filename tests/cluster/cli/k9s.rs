//! The k9s plugins, run as k9s runs them: with its values put into their arguments.

use std::path::Path;

use serde_json::Value;

use super::{BINARY, plane};
use crate::harness::{OutputExt, User};

const PLUGINS: &str = include_str!("../../../packaging/k9s-plugins.yaml");

/// The row that is selected. k9s gives the namespace `-` to an object that has none.
struct Row<'a> {
    resource: &'a str,
    group: &'a str,
    namespace: &'a str,
    name: &'a str,
}

fn press(user: &User, plugin: &str, row: &Row<'_>) -> String {
    let context = user.kubectl(&["config", "current-context"]).success();
    let values = [
        ("$KUBECONFIG", user.kubeconfig.to_str().unwrap()),
        ("$CONTEXT", context.trim()),
        ("$RESOURCE_NAME", row.resource),
        ("$RESOURCE_VERSION", "v1"),
        ("$RESOURCE_GROUP", row.group),
        ("$NAMESPACE", row.namespace),
        ("$NAME", row.name),
    ];
    let plugins: Value = serde_saphyr::from_str(PLUGINS).unwrap();
    let plugin = &plugins["plugins"][plugin];
    let mut command = user.command(plugin["command"].as_str().unwrap());
    // kubectl finds its plugin in PATH.
    let path = user
        .command("sh")
        .args(["-c", "printf %s \"$PATH\""])
        .output()
        .unwrap()
        .success();
    let folder = Path::new(BINARY).parent().unwrap().display();
    command
        .env_remove("KUBECONFIG")
        .env("PATH", format!("{folder}:{path}"));
    for argument in plugin["args"].as_array().unwrap() {
        let mut argument = argument.as_str().unwrap().to_owned();
        for (variable, value) in values {
            argument = argument.replace(variable, value);
        }
        command.arg(argument);
    }
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

#[test]
fn the_plugins_open_the_selected_object() {
    let Some(plane) = plane() else {
        return;
    };
    let admin = &plane.admin;
    admin.create_namespace("k9s");
    admin
        .kubectl(&["create", "configmap", "settings", "-n", "k9s"])
        .success();
    let name = "k9s:a b;$(echo c)";
    admin
        .kubectl(&[
            "create",
            "clusterrole",
            name,
            "--verb=get",
            "--resource=pods",
        ])
        .success();

    let in_core_group = Row {
        resource: "configmaps",
        group: "",
        namespace: "k9s",
        name: "settings",
    };
    let summary = press(admin, "precis-summary", &in_core_group);
    assert!(
        summary.starts_with("Name:") && summary.contains("k9s/settings (ConfigMap"),
        "{summary}"
    );
    let tree = press(admin, "precis-tree", &in_core_group);
    assert!(tree.contains("> ConfigMap k9s/settings"), "{tree}");

    let group = "rbac.authorization.k8s.io";
    let oddly_named = Row {
        resource: "clusterroles",
        group,
        namespace: "-",
        name,
    };
    let summary = press(admin, "precis-summary", &oddly_named);
    assert!(
        summary.contains(name) && summary.contains("(ClusterRole"),
        "{summary}"
    );
}
