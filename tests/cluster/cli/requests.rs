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
