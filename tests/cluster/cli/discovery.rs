//! Types that change, groups that are dead, and servers with the old form of discovery.

use serde_json::json;

use super::front::{Front, Reply, answer};
use super::{Shop, assert_has, crd, one_line};
use crate::harness::{ControlPlane, OutputExt, eventually};

#[test]
fn the_cache_heals_itself_and_a_dead_group_harms_only_itself() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let admin = &plane.admin;
    let install = |scope: &str, short: &str, collection: &str| {
        let mut crd = crd("shop.example.com", "v1", "Gadget", scope);
        crd["spec"]["names"]["shortNames"] = json!([short]);
        admin.apply_crds(&crd.to_string());
        let gadget = json!({"apiVersion": "shop.example.com/v1", "kind": "Gadget", "metadata": {"name": "one"}});
        eventually("it is served", || {
            admin.request("POST", collection, &gadget).is_ok()
        });
        eventually("it is discovered", || {
            admin.kubectl(&["api-resources"]).success().contains(short)
        });
    };
    assert_has(
        &one_line(admin.precis(&["gadget/one"])),
        &["there is no resource type"],
    );

    install(
        "Namespaced",
        "oldname",
        "/apis/shop.example.com/v1/namespaces/default/gadgets",
    );
    assert_has(
        &admin.precis(&["oldname/one"]).success(),
        &["Name: default/one"],
    );

    admin
        .kubectl(&["delete", "crd", "gadgets.shop.example.com"])
        .success();
    install("Cluster", "newname", "/apis/shop.example.com/v1/gadgets");
    assert_has(&admin.precis(&["gadget/one"]).success(), &["Name: one"]);
    assert_has(
        &one_line(admin.precis(&["oldname/one"])),
        &["there is no resource type"],
    );

    let cache = admin
        .kubeconfig
        .with_file_name(".kube/cache/kubectl-precis");
    std::fs::write(
        cache.read_dir().unwrap().next().unwrap().unwrap().path(),
        "{damaged",
    )
    .unwrap();
    assert_has(&admin.precis(&["newname/one"]).success(), &["Name: one"]);

    // Its Service does not exist, so the server has nothing to dial.
    let spec = json!({
        "group": "metrics.k8s.io", "version": "v1beta1", "groupPriorityMinimum": 100, "versionPriority": 100,
        "service": {"namespace": "default", "name": "absent"},
    });
    let service = json!({"metadata": {"name": "v1beta1.metrics.k8s.io"}, "spec": spec});
    admin.create("/apis/apiregistration.k8s.io/v1/apiservices", &service);
    eventually("the group is said to be dead", || {
        one_line(admin.precis(&["pods.metrics.k8s.io"]))
            .contains("the API group metrics.k8s.io is unavailable")
    });
    let output = admin.precis(&["gadget/one"]);
    assert_eq!(output.stderr, b"");
    assert_has(&output.success(), &["Name: one"]);
}

#[test]
fn the_old_form_of_discovery_works_past_a_dead_group_and_a_hung_one() {
    let Some(shop) = Shop::open("old-discovery") else {
        return;
    };
    shop.widget("one");
    let front = Front::start(&shop.plane.admin, |request| {
        request.headers_mut().remove("accept");
        match request.uri().path() {
            "/apis/a.example.com/v1" => answer(503, "service unavailable"),
            "/apis/policy/v1" => Reply::Hang,
            _ => Reply::Forward,
        }
    });

    // On a busy machine, the Widgets' own group may miss the limit that ends the wait for the hung one.
    eventually("a short name is resolved", || {
        shop.run(&format!("wd -o name {}", front.flag)).stdout == b"widget.shop.example.com/one\n"
    });
    let refusal = one_line(shop.run(&format!("jobs.a.example.com {}", front.flag)));

    assert_has(&refusal, &["the API group a.example.com is unavailable"]);
    assert!(front.paths().contains(&"/api/v1".to_owned()));
}
