//! What a waiting job's verdict costs. Kueue does not run here, so its list of who waits is a mock.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use super::following::{await_text, start};
use super::front::{Front, NO_HURRY, Reply, answer};
use super::{KUEUE, Shop, assert_has, create};
use crate::harness::{OutputExt, jobs};

/// The Job `train` waits for the only CPU, which `hog` holds.
fn queue_up(name: &'static str) -> Option<Shop> {
    let shop = Shop::open(name)?;
    let admin = &shop.plane.admin;
    let add = |scope: &str, kind: &str, mut object: Value| {
        json_patch::merge(
            &mut object,
            &json!({"apiVersion": format!("{KUEUE}/v1beta2"), "kind": kind}),
        );
        create(
            admin,
            &format!("/apis/{KUEUE}/v1beta2{scope}/{}s", kind.to_lowercase()),
            &object,
        );
    };
    let (here, active) = (
        format!("/namespaces/{name}"),
        json!([{"type": "Active", "status": "True"}]),
    );
    let cpu = |key: &str| json!([{"name": name, "resources": [{"name": "cpu", key: "1"}, {"name": "memory", key: "1Gi"}]}]);
    add("", "ResourceFlavor", json!({"metadata": {"name": name}}));
    let spec = json!({"resourceGroups": [{"coveredResources": ["cpu", "memory"], "flavors": cpu("nominalQuota")}], "namespaceSelector": {}});
    let status = json!({"conditions": active, "flavorsReservation": cpu("total"), "flavorsUsage": cpu("total")});
    add(
        "",
        "ClusterQueue",
        json!({"metadata": {"name": name}, "spec": spec, "status": status}),
    );
    let queue = json!({"metadata": {"name": "main"}, "spec": {"clusterQueue": name}, "status": {"conditions": active}});
    add(&here, "LocalQueue", queue);

    let why = format!(
        "couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor {name}, 1 more needed"
    );
    let waiting = json!({"conditions": [{"type": "QuotaReserved", "status": "False", "reason": "Pending", "message": why}]});
    let assignment =
        json!({"name": "main", "flavors": {"cpu": name}, "resourceUsage": {"cpu": "1"}});
    let admission = json!({"clusterQueue": name, "podSetAssignments": [assignment]});
    let holding = json!({"admission": admission, "conditions": [{"type": "QuotaReserved", "status": "True"}]});
    for (job, status) in [("hog", holding), ("train", waiting)] {
        let owner = create(
            admin,
            &format!("/apis/batch/v1{here}/jobs"),
            &jobs::job(job, json!({})),
        );
        let mut workload = jobs::workload(&format!("job-{job}"), &[&owner]);
        workload["metadata"]["labels"] =
            json!({"kueue.x-k8s.io/job-uid": owner["metadata"]["uid"]});
        workload["status"] = status;
        add(&here, "Workload", workload);
    }
    Some(shop)
}

fn with_line(shop: &Shop, line: impl Fn() -> Reply + Send + Sync + 'static) -> Front {
    let is_line = |path: &str| path.ends_with("/pendingworkloads");
    Front::start(&shop.plane.admin, move |request| {
        if is_line(request.uri().path()) {
            line()
        } else {
            Reply::Forward
        }
    })
}

/// The answer that has this many Workloads ahead of ours.
fn behind(namespace: &str, ahead: usize) -> Reply {
    let entry = |at: usize| {
        let name = if at == ahead {
            "job-train".to_owned()
        } else {
            format!("other-{at}")
        };
        json!({
            "metadata": {"name": name, "namespace": namespace},
            "localQueueName": "main", "positionInLocalQueue": at, "positionInClusterQueue": at,
        })
    };
    let items: Value = (0..=ahead).map(entry).collect();
    answer(
        200,
        json!({"apiVersion": "visibility.kueue.x-k8s.io/v1beta2", "kind": "PendingWorkloadsSummary", "items": items}),
    )
}

#[test]
fn a_jobs_verdict_takes_at_most_five_round_trips() {
    let Some(shop) = queue_up("verdict-trips") else {
        return;
    };
    let front = with_line(&shop, || behind("verdict-trips", 2));
    let run = || {
        assert_has(
            &shop
                .run(&format!("job/train {} {NO_HURRY}", front.flag))
                .success(),
            &["Waiting", "3rd", "job/hog"],
        )
    };
    run();
    front.assert_round_trips(5, run);
}

#[test]
fn when_the_line_hangs_the_place_is_estimated() {
    let Some(shop) = queue_up("hung-line") else {
        return;
    };
    let front = with_line(&shop, || Reply::Hang);
    let text = shop.run(&format!("job/train {}", front.flag)).success();
    assert_has(&text, &["Status: Waiting", "(an estimate)"]);
}

#[test]
fn a_watch_follows_a_job_up_its_queue_though_no_object_changes() {
    let Some(shop) = queue_up("moving-up") else {
        return;
    };
    let ahead = Arc::new(AtomicUsize::new(2));
    let shared = ahead.clone();
    let front = with_line(&shop, move || {
        behind("moving-up", shared.load(Ordering::Relaxed))
    });
    let watch = start(
        &shop,
        &shop.plane.admin,
        &format!("job/train -w {} {NO_HURRY}", front.flag),
    );
    await_text(&watch, "3rd");

    ahead.store(1, Ordering::Relaxed);

    await_text(&watch, "2nd");
    assert_eq!(watch.log().matches("Status:").count(), 2, "{}", watch.log());
}

#[test]
fn a_wait_fails_early_when_the_job_is_blocked() {
    let Some(shop) = Shop::open("blocked-wait") else {
        return;
    };
    let admin = &shop.plane.admin;
    let job = create(
        admin,
        "/apis/batch/v1/namespaces/blocked-wait/jobs",
        &jobs::job("train", json!({})),
    );
    let mut workload = jobs::workload("job-train", &[&job]);
    workload["metadata"]["labels"] = json!({"kueue.x-k8s.io/job-uid": job["metadata"]["uid"]});
    let why = json!({"type": "QuotaReserved", "status": "False", "reason": "Inadmissible", "message": "LocalQueue main doesn't exist"});
    workload["status"] = json!({"conditions": [why]});
    create(
        admin,
        &format!("/apis/{KUEUE}/v1beta2/namespaces/blocked-wait/workloads"),
        &workload,
    );

    let complaint = shop.run("job/train --wait Running --timeout 5m").failure();

    assert_has(
        &complaint,
        &[
            "error: Job blocked-wait/train is Blocked",
            "LocalQueue main",
        ],
    );
}
