//! The reading commands, on a control plane that serves a few kinds of our own making.

mod chain;
mod completion;
mod connecting;
mod discovery;
mod following;
mod front;
mod k9s;
mod kueue;
mod preflight;
mod queueing;
mod readme;
mod relay;
mod requests;
mod selecting;
mod summaries;
mod triage;
mod wrap;

use std::path::Path;
use std::process::{Command, Output};
use std::sync::OnceLock;

use serde_json::{Value, json};

use crate::harness::{ControlPlane, OutputExt, User, eventually};

const BINARY: &str = env!("CARGO_BIN_EXE_kubectl-precis");
const KUEUE: &str = "kueue.x-k8s.io";

/// Its types never change, so tests may count on a warm cache. Each test keeps to a namespace of its own.
fn plane() -> Option<&'static ControlPlane> {
    static PLANE: OnceLock<ControlPlane> = OnceLock::new();
    ControlPlane::is_available().then(|| {
        PLANE.get_or_init(|| {
            let plane = ControlPlane::start_for_group().unwrap();
            let mut gadgets = crd("shop.example.com", "v1", "Gadget", "Namespaced");
            gadgets["spec"]["names"]["categories"] = json!(["stock"]);
            let made = [
                gadgets,
                crd("shop.example.com", "v1", "Gizmo", "Namespaced"),
                crd("a.example.com", "v1", "Workload", "Namespaced"),
                crd("a.example.com", "v1", "Job", "Namespaced"),
                crd("kyverno.io", "v1", "ClusterPolicy", "Cluster"),
                crd(KUEUE, "v1beta2", "LocalQueue", "Namespaced"),
                crd(KUEUE, "v1beta2", "ClusterQueue", "Cluster"),
                crd(KUEUE, "v1beta2", "ResourceFlavor", "Cluster"),
                // This only puts Kueue's visibility API into discovery. A `Front` answers for it.
                crd("visibility.kueue.x-k8s.io", "v1beta2", "Placeholder", "Cluster"),
            ];
            let written = [
                include_str!("../fixtures/widget-crd.yaml"),
                include_str!("../fixtures/workload-crd.yaml"),
                include_str!("../../../manifests/printer-crd.yaml"),
            ];
            let all: Vec<String> =
                written.map(String::from).into_iter().chain(made.map(|crd| crd.to_string())).collect();
            plane.admin.apply_crds(&all.join("\n---\n"));
            // The first list of a kind fills the server's cache, and may be told to try again.
            let kinds = "stock,gizmos,printers,clusterpolicies,workloads,localqueues,clusterqueues,resourceflavors";
            eventually("the kinds are served", || plane.admin.precis(&["get", kinds]).status.success());
            plane
        })
    })
}

fn crd(group: &str, version: &str, kind: &str, scope: &str) -> Value {
    let plural = format!("{}s", kind.to_lowercase()).replace("cys", "cies");
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {"group": group, "names": {"kind": kind, "plural": plural}, "scope": scope, "versions": [{
            "name": version, "served": true, "storage": true,
            "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}},
        }]},
    })
}

/// A namespace of one test's own.
struct Shop {
    plane: &'static ControlPlane,
    name: &'static str,
}

impl Shop {
    fn open(name: &'static str) -> Option<Self> {
        let plane = plane()?;
        plane.admin.create_namespace(name);
        Some(Self { plane, name })
    }

    fn path(&self, kind: &str) -> String {
        format!(
            "/apis/shop.example.com/v1/namespaces/{}/{}s",
            self.name,
            kind.to_lowercase()
        )
    }

    fn add(&self, kind: &str, name: &str, rest: Value) -> Value {
        let mut object =
            json!({"apiVersion": "shop.example.com/v1", "kind": kind, "metadata": {"name": name}});
        json_patch::merge(&mut object, &rest);
        create(&self.plane.admin, &self.path(kind), &object)
    }

    fn widget(&self, name: &str) -> Value {
        self.add(
            "Widget",
            name,
            json!({"spec": {"colour": "teal"}, "status": {"phase": "Ready"}}),
        )
    }

    /// A user who may only read these resources, and only in this namespace.
    fn reader(&self, resources: &[&str]) -> User {
        let (admin, name) = (&self.plane.admin, self.name);
        let rbac = format!("/apis/rbac.authorization.k8s.io/v1/namespaces/{name}");
        let rule = json!({"apiGroups": ["*"], "resources": resources, "verbs": ["get", "list"]});
        admin.create(
            &format!("{rbac}/roles"),
            &json!({"metadata": {"name": name}, "rules": [rule]}),
        );
        let subjects =
            json!([{"kind": "User", "name": name}, {"kind": "ServiceAccount", "name": name}]);
        let binding = json!({"metadata": {"name": name}, "roleRef": {"kind": "Role", "name": name}, "subjects": subjects});
        admin.create(&format!("{rbac}/rolebindings"), &binding);
        let user = self.plane.user(name);
        eventually("the role is in force", || {
            user.request("GET", &self.path("Widget"), &Value::Null)
                .is_ok()
        });
        user
    }

    /// The words of `line`, in this namespace.
    fn command(&self, user: &User, line: &str) -> Command {
        let mut command = user.command(BINARY);
        command
            .args(line.split_whitespace())
            .args(["-n", self.name]);
        command
    }

    fn run(&self, line: &str) -> Output {
        self.command(&self.plane.admin, line).output().unwrap()
    }

    /// `Kind/name` of each object that a command prints.
    #[track_caller]
    fn found(&self, line: &str) -> Vec<String> {
        let output: Value =
            serde_json::from_str(&self.run(&format!("{line} -o json")).success()).unwrap();
        let spell = |item: &Value| {
            format!(
                "{}/{}",
                item["kind"].as_str().unwrap(),
                item["name"].as_str().unwrap()
            )
        };
        output["items"]
            .as_array()
            .unwrap()
            .iter()
            .map(spell)
            .collect()
    }
}

/// Creates an object, and waits until it is in the server's cache, which lists are read from.
fn create(admin: &User, collection: &str, object: &Value) -> Value {
    let object = admin.create(collection, object);
    let name = object["metadata"]["name"].as_str().unwrap();
    let cached = format!("{collection}/{name}?resourceVersion=0");
    eventually("it is cached", || {
        admin.request("GET", &cached, &Value::Null).is_ok()
    });
    object
}

/// Rewrites a user's kubeconfig. `edit` gets its cluster and its user.
fn edit_kubeconfig(user: &User, edit: impl FnOnce(&mut Value, &mut Value)) {
    let mut config = kubeconfig(user);
    let (mut cluster, mut login) = (
        config["clusters"][0]["cluster"].take(),
        config["users"][0]["user"].take(),
    );
    edit(&mut cluster, &mut login);
    (config["clusters"][0]["cluster"], config["users"][0]["user"]) = (cluster, login);
    std::fs::write(&user.kubeconfig, config.to_string()).unwrap();
}

fn kubeconfig(user: &User) -> Value {
    serde_json::from_slice(&std::fs::read(&user.kubeconfig).unwrap()).unwrap()
}

/// Another process writes it, so that no thread of ours can be holding it open when it is run.
fn write_script(file: &Path, body: &str) {
    let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#;
    Command::new("/bin/sh")
        .args(["-c", write])
        .arg(file)
        .arg(body)
        .output()
        .unwrap()
        .success();
}

/// Asserts exit code 1, nothing on stdout and one line on stderr, and returns that line.
#[track_caller]
fn one_line(output: Output) -> String {
    assert_eq!(
        (output.status.code(), &*output.stdout),
        (Some(1), &b""[..]),
        "{output:?}"
    );
    let text = output.failure();
    assert_eq!(text.lines().count(), 1, "{text}");
    text
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let squashed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(squashed.contains(part), "no {part:?} in:\n{text}");
    }
}
