//! Kyverno's real CRDs and policies on a real API server. Kyverno itself does not run.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{ControlPlane, OutputExt, ROOT, User, corpus};

const POLICIES: &str = "/apis/kyverno.io/v1/clusterpolicies";

fn read(path: &str) -> Value {
    serde_saphyr::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

/// Creates the library's ClusterPolicies, under names that do not clash, and says how many there are. One is
/// invalid upstream, and the index has no line count for it.
fn create_library(admin: &User) -> usize {
    let mut created = 0;
    for row in fs::read_to_string(corpus::path("kyverno/index.tsv"))
        .unwrap()
        .lines()
    {
        let [file, _, "ClusterPolicy", _, name, _, kubectl_lines] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            continue;
        };
        let mut policy = read(&corpus::path(&format!("kyverno/{file}")));
        policy["apiVersion"] = json!("kyverno.io/v1");
        policy["metadata"]["name"] = json!(name);
        let outcome = admin.request("POST", POLICIES, &policy);
        assert_eq!(
            outcome.is_ok(),
            kubectl_lines != "NA",
            "{file}: {outcome:?}"
        );
        created += usize::from(outcome.is_ok());
    }
    created
}

/// A user who may list these resources of kyverno.io, and Events.
fn reader(plane: &ControlPlane, name: &str, resources: &[&str]) -> User {
    let rbac = "/apis/rbac.authorization.k8s.io/v1";
    let rules = json!([
        {"apiGroups": ["kyverno.io"], "resources": resources, "verbs": ["get", "list"]},
        {"apiGroups": [""], "resources": ["events"], "verbs": ["list"]},
    ]);
    plane.admin.create(
        &format!("{rbac}/clusterroles"),
        &json!({"metadata": {"name": name}, "rules": rules}),
    );
    let binding = json!({
        "metadata": {"name": name},
        "roleRef": {"kind": "ClusterRole", "name": name},
        "subjects": [{"kind": "User", "name": name}],
    });
    plane
        .admin
        .create(&format!("{rbac}/clusterrolebindings"), &binding);
    let user = plane.user(name);
    crate::harness::eventually("the role applies", || {
        user.request("GET", POLICIES, &Value::Null).is_ok()
    });
    user
}

#[test]
#[ignore = "needs the corpus"]
fn real_policies_are_summarised_in_few_requests() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let admin = &plane.admin;
    corpus::install_crds(admin, &["kyverno", "wgpolicyk8s"]);
    let created = create_library(admin) + 1;
    assert!(created > 300, "{created}");
    let mut example = read(&format!("{ROOT}/examples/require-labels.yaml"));
    example["metadata"]["name"] = json!("require-owner-labels");
    admin.create(POLICIES, &example);
    admin.patch(
        &format!("{POLICIES}/require-owner-labels/status"),
        &json!({"status": example["status"]}),
    );
    let old = json!({
        "exceptions": [{"policyName": "require-owner-labels", "ruleNames": ["*"]}],
        "match": {"any": [{"resources": {"kinds": ["Pod"], "names": ["debug-*"]}}]},
    });
    let new = json!({"policyRefs": [{"kind": "ValidatingPolicy", "name": "limit-replicas"}]});
    for (version, name, spec) in [
        ("kyverno.io/v2", "debug-pods", old),
        ("policies.kyverno.io/v1", "load-tests", new),
    ] {
        let exception = json!({"apiVersion": version, "kind": "PolicyException", "metadata": {"name": name}, "spec": spec});
        admin.create(
            &format!("/apis/{version}/namespaces/default/policyexceptions"),
            &exception,
        );
    }

    let one = admin
        .precis(&["cpol", "require-owner-labels", "--all-related"])
        .success();
    println!("{one}");
    let facts = [
        "Ready",
        "check-for-labels (validate, Enforce)",
        "CronJob, DaemonSet",
        "default/debug-pods",
        "none in",
    ];
    assert!(facts.iter().all(|fact| one.contains(fact)), "{one}");

    let user = reader(&plane, "auditor", &["clusterpolicies", "policyexceptions"]);
    let before = plane.requests_by(&user).len();
    let all = user.precis(&["describe", "cpol"]).success();
    let requests = plane.requests_by(&user).split_off(before);
    println!("{created} ClusterPolicies in {} requests", requests.len());
    assert_eq!(all.matches("\nRules:\n").count(), created);
    assert!(!all.contains("<error:") && !all.contains("\nHidden:"));
    assert!(requests.len() <= 15, "{requests:#?}");

    // Exceptions that may not be read must not pass for none.
    let limited = reader(&plane, "developer", &["clusterpolicies"])
        .precis(&["cpol", "require-owner-labels"])
        .success();
    assert!(
        limited.contains("PolicyExceptions in all namespaces (you may not read them)"),
        "{limited}"
    );

    // Two groups have a resource of this name. kubectl takes the first in silence.
    let bare = admin.precis(&["policyexceptions"]);
    let warning = String::from_utf8_lossy(&bare.stderr).into_owned();
    let first = bare.success();
    assert!(
        first.contains("Pod named debug-*") && !first.contains("load-tests"),
        "{first}"
    );
    assert!(
        warning.contains("policyexceptions.policies.kyverno.io"),
        "{warning}"
    );
    let second = admin
        .precis(&["policyexceptions.policies.kyverno.io"])
        .success();
    assert!(
        second.contains("No such policy:  ValidatingPolicy limit-replicas"),
        "{second}"
    );
}
