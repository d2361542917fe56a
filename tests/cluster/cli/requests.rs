//! How many requests a command makes, how many of them in sequence, and what it does when they fail.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::json;

use super::front::{Front, NO_HURRY, Reply, answer};
use super::summaries::event;
use super::{Shop, assert_has, edit_kubeconfig, one_line};
use crate::harness::OutputExt;

#[test]
fn five_hundred_objects_take_as_many_requests_as_two() {
    let Some(shop) = Shop::open("many") else {
        return;
    };
    let user = shop.reader(&["widgets", "events"]);
    let requests = |objects: usize| {
        let before = shop.plane.requests_by(&user).len();
        let text = shop.command(&user, "widgets").output().unwrap().success();
        assert_eq!(
            (
                text.matches("Status:").count(),
                text.matches("Polished").count()
            ),
            (objects, 1)
        );
        shop.plane.requests_by(&user).split_off(before)
    };
    event(
        &shop,
        "e",
        &shop.widget("w-0"),
        json!({"reason": "Polished"}),
    );
    shop.widget("w-1");
    let for_two = requests(2);
    (2..500).for_each(|number| drop(shop.widget(&format!("w-{number}"))));

    let for_all = requests(500);

    assert_eq!(for_all.len(), for_two.len(), "{for_all:#?}");
    assert_eq!(
        for_all
            .iter()
            .filter(|request| request.resource == "events")
            .count(),
        1
    );
}

#[test]
fn every_page_of_a_list_is_read() {
    let Some(shop) = Shop::open("pages") else {
        return;
    };
    let widget = shop.widget("one");
    (0..5).for_each(|number| event(&shop, &format!("e{number}"), &widget, json!({})));
    let front = Front::start(&shop.plane.admin, |_| Reply::Forward);

    assert_eq!(
        shop.found(&format!("get events --chunk-size 2 {}", front.flag))
            .len(),
        5
    );
    assert_eq!(
        front
            .paths()
            .iter()
            .filter(|path| path.contains("continue="))
            .count(),
        2
    );
}

#[test]
fn a_chunk_size_pages_a_list_that_the_server_caches() {
    let Some(shop) = Shop::open("chunks") else {
        return;
    };
    (0..5).for_each(|number| drop(shop.widget(&format!("w{number}"))));
    for (flag, pages) in [("", 1), ("--chunk-size 0", 1), ("--chunk-size 2", 3)] {
        let front = Front::start(&shop.plane.admin, |_| Reply::Forward);
        assert_eq!(
            shop.found(&format!("get widgets {flag} {}", front.flag))
                .len(),
            5
        );
        let mut paths = front.paths();
        paths.retain(|path| path.contains("/widgets?"));
        assert_eq!(paths.len(), pages, "{paths:?}");
    }
}

#[test]
fn an_answer_that_is_no_whole_list_is_not_read_as_empty() {
    let Some(shop) = Shop::open("broken-lists") else {
        return;
    };
    const NOT_JSON: &str = "not the JSON that an API server sends";
    let page = |token: &str| json!({"items": [], "metadata": {"continue": token}});
    let missing = json!({"kind": "Status", "message": "no such page"});
    // Each server gives these answers by turns.
    for (line, answers, words) in [
        (
            "widgets",
            vec![(200, page("a")), (404, missing.clone())],
            "no such page",
        ),
        ("widgets", vec![(404, missing)], "no such page"),
        ("widgets", vec![(200, json!({"metadata": {}}))], NOT_JSON),
        ("widgets", vec![(200, json!({"items": {}}))], NOT_JSON),
        ("widgets", vec![(200, json!({"items": [null]}))], NOT_JSON),
        (
            "widgets",
            vec![(200, page("a")), (200, page("b"))],
            "the same page again",
        ),
        ("widget/one", vec![(200, json!({}))], NOT_JSON),
        (
            "widget/one --ignore-not-found",
            vec![(404, json!("no route"))],
            "404 Not Found",
        ),
    ] {
        let turn = AtomicUsize::new(0);
        let front = Front::start(&shop.plane.admin, move |request| {
            if !request.uri().path().contains("/widgets") {
                return Reply::Forward;
            }
            let (status, body) = &answers[turn.fetch_add(1, Ordering::Relaxed) % answers.len()];
            answer(*status, body)
        });
        let line = format!("get {line} {} {NO_HURRY}", front.flag);
        assert_has(&one_line(shop.run(&line)), &["cannot read widgets", words]);
    }
}

#[test]
fn a_job_whose_workloads_cannot_be_listed_is_not_said_to_have_none() {
    let Some(shop) = Shop::open("lost-page") else {
        return;
    };
    let (admin, jobs) = (
        &shop.plane.admin,
        "/apis/batch/v1/namespaces/lost-page/jobs",
    );
    admin.create(jobs, &crate::harness::jobs::job("train", json!({})));
    let front = Front::start(admin, |request| {
        if !request.uri().path().ends_with("/workloads") {
            Reply::Forward
        } else if request.uri().to_string().contains("continue=") {
            answer(404, json!({"message": "no such page"}))
        } else {
            answer(200, json!({"items": [], "metadata": {"continue": "a"}}))
        }
    });
    let line = format!("job.batch/train --now 2100-01-01T00:00:00Z {}", front.flag);
    let text = shop.run(&line).success();
    assert_has(&text, &["Hidden:", "Workloads", "no such page"]);
    assert!(!text.contains("no Workload"), "{text}");
}

#[test]
fn an_object_that_is_nested_too_deeply_is_named_and_all_are_printed() {
    let Some(shop) = Shop::open("deep") else {
        return;
    };
    let gadget = |name: &str, spec: &str| {
        let head = r#""apiVersion": "shop.example.com/v1", "kind": "Gadget""#;
        format!(
            r#"{{{head}, "metadata": {{"name": "{name}"}}, "spec": {spec}, "status": {{"phase": "Failed"}}}}"#
        )
    };
    let nested = format!("{}1{}", r#"{"a": ["#.repeat(75), "]}".repeat(75));
    // The harness's own client could not read the answer.
    let file = shop.plane.scratch().join("gadgets.json");
    std::fs::write(&file, gadget("deep", &nested) + &gadget("flat", "{}")).unwrap();
    let mut create = shop.plane.admin.command("kubectl");
    create
        .args(["create", "-n", shop.name, "-f"])
        .arg(&file)
        .output()
        .unwrap()
        .success();

    let output = shop.run("get gadgets --chunk-size 9");
    let warning = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_has(
        &warning,
        &["Gadget deep/deep is nested more than 90 levels deep"],
    );
    assert_has(&output.success(), &["deep Failed", "flat Failed"]);

    std::fs::write(&file, shop.run("gadget/deep -o snapshot").success()).unwrap();
    let replay = shop.run(&format!("--local -f {}", file.display()));
    assert_has(&replay.success(), &["Status: Failed"]);
}

#[test]
fn one_summary_takes_at_most_three_round_trips() {
    let Some(shop) = Shop::open("round-trips") else {
        return;
    };
    shop.widget("one");
    let rule = json!({"name": "has-team", "match": {"any": [{"resources": {"kinds": ["Pod"]}}]},
        "validate": {"pattern": {"metadata": {"labels": {"team": "?*"}}}}});
    let policy = json!({"apiVersion": "kyverno.io/v1", "kind": "ClusterPolicy", "metadata": {"name": "labels"},
        "spec": {"rules": [rule]}});
    shop.plane
        .admin
        .create("/apis/kyverno.io/v1/clusterpolicies", &policy);
    let front = Front::start(&shop.plane.admin, |_| Reply::Forward);

    for (object, shown) in [
        ("widget/one", "Colour: teal"),
        ("clusterpolicy/labels", "has-team"),
    ] {
        let run = || {
            assert_has(
                &shop
                    .run(&format!("{object} {} {NO_HURRY}", front.flag))
                    .success(),
                &[shown],
            )
        };
        run();
        front.assert_round_trips(3, run);
    }
}

#[test]
fn only_the_kubeconfig_and_the_flag_turn_compression_off() {
    let Some(shop) = Shop::open("compression") else {
        return;
    };
    shop.widget("one");
    let user = shop.reader(&["widgets"]);
    let seen = Arc::new(Mutex::new(BTreeSet::new()));
    let log = seen.clone();
    let front = Front::start(&shop.plane.admin, move |request| {
        let encoding = request.headers().get("accept-encoding");
        log.lock()
            .unwrap()
            .insert(encoding.is_some_and(|value| value == "gzip"));
        Reply::Forward
    });
    // The distinct answers among all of a command's requests.
    let asks_for_gzip = |flags: &str| {
        let line = format!("widget/one {} {flags}", front.flag);
        shop.command(&user, &line).output().unwrap().success();
        Vec::from_iter(std::mem::take(&mut *seen.lock().unwrap()))
    };

    assert_eq!(asks_for_gzip(""), [true]);
    assert_eq!(asks_for_gzip("--disable-compression"), [false]);
    edit_kubeconfig(&user, |cluster, _| {
        cluster["disable-compression"] = json!(true)
    });
    assert_eq!(asks_for_gzip(""), [false]);
    assert_eq!(asks_for_gzip("--disable-compression=false"), [true]);
}

#[test]
fn a_busy_server_is_asked_again_but_not_for_ever() {
    let Some(shop) = Shop::open("busy") else {
        return;
    };
    shop.widget("one");
    let refusals = AtomicUsize::new(0);
    let front = Front::start(&shop.plane.admin, move |request| {
        match request.uri().path().rsplit('/').next() {
            Some("one") if refusals.fetch_add(1, Ordering::Relaxed) < 2 => answer(429, "{}"),
            Some("never") => answer(429, "{}"),
            Some("broken") => answer(503, json!({"message": "etcd is down"})),
            _ => Reply::Forward,
        }
    });
    let run = |name: &str| shop.run(&format!("widget/{name} {}", front.flag));
    let asked = |name: &str| {
        front
            .paths()
            .iter()
            .filter(|path| path.ends_with(&format!("/{name}")))
            .count()
    };

    assert_has(&run("one").success(), &["Status: Ready"]);
    assert_has(&one_line(run("broken")), &["etcd is down"]);
    assert_eq!((asked("one"), asked("broken")), (3, 1));
    assert_has(&one_line(run("never")), &["429 Too Many Requests"]);
}

#[test]
fn a_lookup_that_hangs_is_named_and_the_rest_is_printed() {
    let Some(shop) = Shop::open("hung") else {
        return;
    };
    shop.widget("one");
    let front = Front::start(&shop.plane.admin, |request| {
        match request.uri().path().ends_with("/events") {
            true => Reply::Hang,
            false => Reply::Forward,
        }
    });
    let text = shop.run(&format!("widget/one {}", front.flag)).success();
    assert_has(
        &text,
        &["Status: Ready", "Hidden: Events (no answer in 10s)"],
    );
}
