//! Chains of owners on a real server: what following one costs, and what a tree may not read.

use serde_json::{Value, json};

use super::front::{Front, NO_HURRY, Reply};
use super::{Shop, assert_has, crd, create};
use crate::harness::{ControlPlane, OutputExt, User, eventually};

const GROUP: &str = "db.example.com";

fn metadata(name: &str, owner: &Value) -> Value {
    let reference = json!({"apiVersion": owner["apiVersion"], "kind": owner["kind"],
        "name": owner["metadata"]["name"], "uid": owner["metadata"]["uid"], "controller": true});
    json!({"name": name, "labels": {"app": "db"}, "ownerReferences": [reference]})
}

/// A Database, its Shard, that one's StatefulSet, and a Pod that is killed for lack of memory.
fn create_chain(admin: &User) {
    let api_version = format!("{GROUP}/v1");
    let custom = format!("/apis/{api_version}/namespaces/data");
    let starting =
        json!({"conditions": [{"type": "Ready", "status": "False", "reason": "Creating"}]});
    let database = json!({"apiVersion": api_version, "kind": "Database", "metadata": {"name": "db"}, "status": starting});
    let database = create(admin, &format!("{custom}/databases"), &database);
    let shard = json!({"apiVersion": api_version, "kind": "Shard", "metadata": metadata("db-a", &database), "status": starting});
    let shard = create(admin, &format!("{custom}/shards"), &shard);

    let spec = json!({"containers": [{"name": "db", "image": "db", "resources": {"limits": {"memory": "512Mi"}}}]});
    let set = json!({"metadata": metadata("db-a", &shard), "spec": {"selector": {"matchLabels": {"app": "db"}},
        "template": {"metadata": {"labels": {"app": "db"}}, "spec": spec}}});
    let sets = "/apis/apps/v1/namespaces/data/statefulsets";
    let set = create(admin, sets, &set);
    admin.patch(
        &format!("{sets}/db-a/status"),
        &json!({"status": {"observedGeneration": 1, "replicas": 1, "updatedReplicas": 1}}),
    );
    let pods = "/api/v1/namespaces/data/pods";
    let pod = json!({"metadata": metadata("db-a-0", &set), "spec": spec});
    create(admin, pods, &pod);
    let container = json!({"name": "db", "image": "db", "imageID": "", "ready": false, "restartCount": 37,
        "state": {"waiting": {"reason": "CrashLoopBackOff"}},
        "lastState": {"terminated": {"exitCode": 137, "reason": "OOMKilled"}}});
    admin.patch(
        &format!("{pods}/db-a-0/status"),
        &json!({"status": {"phase": "Running", "containerStatuses": [container],
            "conditions": [{"type": "Ready", "status": "False"}]}}),
    );
}

#[test]
fn a_chain_of_four_among_a_hundred_crds_takes_few_requests_and_replays() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let admin = &plane.admin;
    let mut crds = Vec::new();
    for number in 0..100 {
        let group = format!("other-{number}.test");
        crds.push(crd(&group, "v1", "Thing", "Namespaced"));
    }
    for kind in ["Database", "Shard"] {
        crds.push(crd(GROUP, "v1", kind, "Namespaced"));
    }
    for crd in &crds {
        admin.create(
            "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
            crd,
        );
    }
    admin.create_namespace("data");
    eventually("the kinds are served", || {
        admin.precis(&["get", "databases,shards"]).status.success()
    });
    create_chain(admin);

    // A `Front` outlives the test, and so must its user.
    let front = Front::start(Box::leak(Box::new(admin.clone())), |_| Reply::Forward);
    let describe = |format: &str| {
        let object = ["database/db", "-n", "data", "--now=2040-01-01T00:00:00Z"];
        let flags = ["-o", format, &front.flag, NO_HURRY];
        admin.precis(&[&object[..], &flags].concat()).success()
    };
    eventually("the Pod's status is cached", || {
        describe("text").contains("OOMKilled")
    });
    let text = describe("text");
    assert_has(
        &text,
        &[
            "Status: Blocked: Pod db-a-0 keeps crashing",
            "OOMKilled, limit 512Mi",
            "Via: Shard db-a",
            "-> StatefulSet db-a",
        ],
    );

    // A summary may take three round trips, and each link one more.
    front.assert_round_trips(3 + 3, || drop(describe("text")));
    let requests = front.paths();
    assert!(requests.len() <= 40, "{requests:#?}");

    let file = plane.scratch().join("chain.yaml");
    std::fs::write(&file, describe("snapshot")).unwrap();
    let replayed = admin.precis(&["--local", "-f", file.to_str().unwrap()]);
    assert_eq!(replayed.success(), text);

    assert_has(
        &describe("tree"),
        &["> Database data/db, Blocked", "└─ Pod db-a-0, Blocked"],
    );
}

#[test]
fn a_tree_names_what_it_may_not_read() {
    let Some(shop) = Shop::open("tree-denied") else {
        return;
    };
    let owner = shop.add("Gadget", "top", json!({}));
    shop.add(
        "Widget",
        "one",
        json!({"metadata": metadata("one", &owner)}),
    );
    let user = shop.reader(&["widgets"]);
    let output = shop.command(&user, "widget/one -o tree").output().unwrap();
    assert_has(
        &output.success(),
        &[
            "Gadget tree-denied/top (you may not read it) > └─ Widget",
            "Hidden: Gadget top,",
            "Pods",
        ],
    );
}
