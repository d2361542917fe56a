//! The ways to name objects.

use serde_json::json;

use super::{KUEUE, Shop, assert_has, create, one_line};
use crate::harness::{OutputExt, jobs};

#[test]
fn arguments_take_kubectls_forms() {
    let Some(shop) = Shop::open("forms") else {
        return;
    };
    shop.add(
        "Widget",
        "bolt",
        json!({"metadata": {"labels": {"aisle": "7"}}, "spec": {"colour": "red"}}),
    );
    shop.widget("bolt-cutter");
    shop.widget("nut");
    shop.add("Gadget", "nut", json!({}));

    for (line, expected) in [
        ("widgets", "Widget/bolt Widget/bolt-cutter Widget/nut"),
        ("describe Widget nut bolt", "Widget/nut Widget/bolt"),
        ("get wd/nut gadget/nut", "Widget/nut Gadget/nut"),
        (
            "widgets.v1.shop.example.com,gadgets.shop nut",
            "Widget/nut Gadget/nut",
        ),
        ("widget bo", "Widget/bolt Widget/bolt-cutter"),
        ("-l aisle=7 get widgets", "Widget/bolt"),
        ("widgets --field-selector metadata.name=nut", "Widget/nut"),
        ("widgets --field-selector spec.colour=red", "Widget/bolt"),
        ("widget bolt-cutter -A", "Widget/bolt-cutter"),
        ("get widget nut absent --ignore-not-found", "Widget/nut"),
    ] {
        assert_eq!(shop.found(line).join(" "), expected, "{line}");
    }
    let mut stock = shop.found("get stock");
    stock.sort();
    assert_eq!(
        stock,
        [
            "Gadget/nut",
            "Widget/bolt",
            "Widget/bolt-cutter",
            "Widget/nut"
        ]
    );
}

#[test]
fn what_is_missing_is_named_and_the_rest_is_printed() {
    let Some(shop) = Shop::open("missing") else {
        return;
    };
    shop.widget("nightly");

    let output = shop.run("widget nightly nigthly");

    assert_has(
        &String::from_utf8_lossy(&output.stdout),
        &["missing/nightly"],
    );
    assert_has(
        &output.failure(),
        &[r#""nigthly" not found in namespace "missing"; did you mean "nightly"?"#],
    );
    assert_has(&one_line(shop.run("get widget night")), &["not found"]);
    assert_has(
        &one_line(shop.run("widget nightly?watch=1")),
        &["not found"],
    );
    assert_has(
        &one_line(shop.run("widgets --field-selector spec.color!=red")),
        &[r#"has the field "spec.color""#],
    );
    assert_has(
        &one_line(shop.run("descibe widgets")),
        &[r#"did you mean "describe"?"#],
    );
    assert_has(
        &String::from_utf8_lossy(&shop.run("widgets --state Failed").stderr),
        &["the filters keep none of 1"],
    );
    assert_has(
        &String::from_utf8_lossy(&shop.run("gadgets").stderr),
        &["No resources found in missing namespace."],
    );
}

#[test]
fn a_file_names_the_live_object() {
    let Some(shop) = Shop::open("manifest") else {
        return;
    };
    shop.widget("one");
    let file = shop.plane.scratch().join("widget.yaml");
    let manifest = "apiVersion: shop.example.com/v1\nkind: Widget\nmetadata: {name: one}\nspec: {colour: pink}\n";
    std::fs::write(&file, manifest).unwrap();

    assert_has(
        &shop.run(&format!("-f {}", file.display())).success(),
        &["manifest/one", "Colour: teal"],
    );
}

#[test]
fn of_two_kinds_with_one_name_the_usual_one_wins_and_the_other_is_named() {
    let Some(shop) = Shop::open("clashes") else {
        return;
    };
    let (admin, path) = (&shop.plane.admin, |api: &str, plural: &str| {
        format!("/apis/{api}/namespaces/clashes/{plural}")
    });
    create(
        admin,
        &path("batch/v1", "jobs"),
        &jobs::job("batch", json!({})),
    );
    create(
        admin,
        &path(&format!("{KUEUE}/v1beta2"), "workloads"),
        &jobs::workload("kueues", &[]),
    );
    for (kind, plural) in [("Job", "jobs"), ("Workload", "workloads")] {
        let other =
            json!({"apiVersion": "a.example.com/v1", "kind": kind, "metadata": {"name": "other"}});
        create(admin, &path("a.example.com/v1", plural), &other);
    }

    for (word, usual, other) in [
        ("jobs", "Job/batch", "Job/other"),
        ("workloads", "Workload/kueues", "Workload/other"),
    ] {
        assert_eq!(shop.found(&format!("get {word}")), [usual]);
        assert_eq!(shop.found(&format!("get {word}.a.example.com")), [other]);
        let warning = String::from_utf8(shop.run(&format!("get {word}")).stderr).unwrap();
        assert_has(
            &warning,
            &[&format!("it could also mean {word}.a.example.com")],
        );
    }
}
