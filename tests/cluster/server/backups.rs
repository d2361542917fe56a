//! A custom kind in an API group of one test's own, and its Printer.

use serde_json::{Value, json};

use crate::harness::{OutputExt, User, WEBHOOKS, eventually};

pub const PRINTERS: &str = "/apis/kubectl-precis.dev/v1alpha1/printers";
pub const SUMMARY: &str = "kubectl-precis.dev/summary";

pub struct Backups<'a> {
    pub admin: &'a User,
    /// Also the name of the Printer and of the ClusterRole.
    pub group: String,
}

/// The first line of an object's published summary.
pub fn headline(object: &Value) -> Option<&str> {
    object["metadata"]["annotations"][SUMMARY]
        .as_str()?
        .lines()
        .next()
}

/// The resources for which one of our webhooks is called.
pub fn hooked(admin: &User, webhook: &str) -> Vec<String> {
    let configuration = admin.get(WEBHOOKS);
    let mut webhooks = configuration["webhooks"].as_array().unwrap().iter();
    let webhook = webhooks
        .find(|found| found["name"] == format!("{webhook}.kubectl-precis.dev"))
        .unwrap();
    let name = |rule: &Value| {
        format!("{}.{}", rule["resources"][0], rule["apiGroups"][0]).replace('"', "")
    };
    webhook["rules"]
        .as_array()
        .into_iter()
        .flatten()
        .map(name)
        .collect()
}

/// Waits until one of our webhooks is called for exactly these resources.
#[track_caller]
pub fn await_hooked(admin: &User, webhook: &str, resources: &[String]) {
    eventually(&format!("{webhook} is called for {resources:?}"), || {
        hooked(admin, webhook) == resources
    });
}

/// Waits until a Printer's Ready condition describes its spec and has this reason, and returns the status.
#[track_caller]
pub fn await_reason(admin: &User, printer: &str, reason: &str) -> Value {
    let mut found = Value::Null;
    eventually(&format!("{printer} is {reason}"), || {
        found = admin.get(&format!("{PRINTERS}/{printer}"));
        let ready = &found["status"]["conditions"][0];
        ready["reason"] == reason && ready["observedGeneration"] == found["metadata"]["generation"]
    });
    found["status"].take()
}

pub fn printer(name: &str, spec: Value) -> Value {
    json!({"apiVersion": "kubectl-precis.dev/v1alpha1", "kind": "Printer", "metadata": {"name": name}, "spec": spec})
}

/// A CRD that takes any content.
pub fn crd(group: &str, version: &str, kind: &str, plural: &str, scope: &str) -> Value {
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {"group": group, "scope": scope, "names": {"kind": kind, "plural": plural}, "versions": [{
            "name": version,
            "served": true,
            "storage": true,
            "subresources": {"status": {}},
            "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}},
        }]},
    })
}

impl<'a> Backups<'a> {
    pub fn new(admin: &'a User, prefix: &str) -> Self {
        Self {
            admin,
            group: format!("{prefix}.example.com"),
        }
    }

    /// With its CRD, and the server's rights on it.
    pub fn installed(admin: &'a User, prefix: &str) -> Self {
        let backups = Self::new(admin, prefix);
        backups.grant();
        admin.apply_crds(&backups.crd().to_string());
        backups
    }

    pub fn resource(&self) -> String {
        format!("backups.{}", self.group)
    }

    pub fn crd(&self) -> Value {
        crd(&self.group, "v1", "Backup", "backups", "Namespaced")
    }

    pub fn grant(&self) {
        let rule = json!({"apiGroups": [self.group], "resources": ["backups"], "verbs": ["get", "list", "watch", "patch"]});
        let role = json!({"metadata": {"name": self.group}, "rules": [rule]});
        let rbac = "/apis/rbac.authorization.k8s.io/v1";
        self.admin.create(&format!("{rbac}/clusterroles"), &role);
        let binding = json!({
            "metadata": {"name": self.group},
            "roleRef": {"kind": "ClusterRole", "name": self.group},
            "subjects": [{"kind": "ServiceAccount", "name": "kubectl-precis", "namespace": "kubectl-precis"}],
        });
        self.admin
            .create(&format!("{rbac}/clusterrolebindings"), &binding);
        let question = json!({"spec": {
            "user": "system:serviceaccount:kubectl-precis:kubectl-precis",
            "resourceAttributes": {"group": self.group, "resource": "backups", "verb": "patch"},
        }});
        eventually("the role is in force", || {
            let reviews = "/apis/authorization.k8s.io/v1/subjectaccessreviews";
            self.admin.create(reviews, &question)["status"]["allowed"] == true
        });
    }

    pub fn apply_printer(&self, mut spec: Value) {
        spec["match"] = json!({"group": self.group, "kinds": ["Backup"]});
        self.admin.apply(&printer(&self.group, spec).to_string());
    }

    /// A Printer whose summary opens with `LABEL:  ` and the plan.
    pub fn publish_summary(&self, label: &str) {
        let fields = json!([
            {"name": "Phase", "jsonPath": ".status.phase", "default": "New"},
            {"name": label, "jsonPath": ".spec.plan"},
        ]);
        self.apply_printer(json!({"fields": fields, "publish": {"summary": true}}));
    }

    pub fn delete_printer(&self) {
        self.admin.delete(&format!("{PRINTERS}/{}", self.group));
    }

    #[track_caller]
    pub fn await_reason(&self, reason: &str) -> Value {
        await_reason(self.admin, &self.group, reason)
    }

    pub fn all(&self) -> String {
        format!("/apis/{}/v1/namespaces/default/backups", self.group)
    }

    pub fn one(&self, name: &str) -> String {
        format!("{}/{name}", self.all())
    }

    pub fn manifest(&self, name: &str, plan: &str) -> Value {
        json!({
            "apiVersion": format!("{}/v1", self.group),
            "kind": "Backup",
            "metadata": {"name": name, "namespace": "default"},
            "spec": {"plan": plan, "hosts": ["a", "b"]},
        })
    }

    pub fn create(&self, name: &str, plan: &str) -> Value {
        self.admin.create(&self.all(), &self.manifest(name, plan))
    }

    /// Waits until the API server has loaded the rule for this kind.
    pub fn await_webhook(&self) {
        let (path, probe) = (
            format!("{}?dryRun=All", self.all()),
            self.manifest("probe", "any"),
        );
        eventually("the webhook stamps", || {
            !self.admin.create(&path, &probe)["metadata"]["annotations"].is_null()
        });
    }

    #[track_caller]
    pub fn await_headline(&self, name: &str, wanted: Option<&str>) {
        eventually(&format!("{name} has {wanted:?}"), || {
            headline(&self.admin.get(&self.one(name))) == wanted
        });
    }

    /// The words of stock `kubectl get`, a list for each line.
    pub fn table(&self) -> Vec<Vec<String>> {
        let table = self
            .admin
            .kubectl(&["get", &self.resource(), "-o=wide"])
            .success();
        let cells = |line: &str| {
            line.split("  ")
                .map(|cell| cell.trim().to_owned())
                .filter(|cell| !cell.is_empty())
                .collect()
        };
        table.lines().map(cells).collect()
    }

    #[track_caller]
    pub fn await_headings(&self, wanted: &[&str]) {
        eventually(&format!("the headings are {wanted:?}"), || {
            self.table()[0] == wanted
        });
    }
}
