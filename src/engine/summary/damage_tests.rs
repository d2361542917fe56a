//! Every built-in, on its samples with a field removed, nulled or retyped. `DAMAGE_ROUNDS=500` searches longer.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value as Json, json};

use super::{Options, Summariser};
use crate::base::document;
use crate::base::object::{GroupKind, Object};
use crate::base::value::Value;
use crate::engine::printer::Catalog;
use crate::engine::render::{self, Format, Style};
use crate::engine::snapshot::{Resource, Snapshot, Types};

fn samples() -> Vec<(String, Vec<Object>)> {
    let files =
        walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/printers")).sort_by_file_name();
    let files = files.into_iter().map(|entry| entry.unwrap().into_path());
    let files = files.filter(|path| {
        path.parent()
            .is_some_and(|folder| folder.ends_with("samples"))
    });
    let read = |path: std::path::PathBuf| {
        let documents = document::parse(&fs::read_to_string(&path).unwrap()).unwrap();
        (
            path.display().to_string(),
            documents
                .iter()
                .flat_map(document::items)
                .map(Object::new)
                .collect(),
        )
    };
    files
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "yaml")
        })
        .map(read)
        .collect()
}

/// The JSON pointer of every map that has entries, with each of its keys.
fn fields(node: &Json, pointer: &str, found: &mut Vec<(String, String)>) {
    for (key, child) in node.as_object().into_iter().flatten() {
        found.push((pointer.to_owned(), key.clone()));
        fields(
            child,
            &format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")),
            found,
        );
    }
    for (index, child) in node.as_array().into_iter().flatten().enumerate() {
        fields(child, &format!("{pointer}/{index}"), found);
    }
}

/// The categories that a sample's CRDs give, by which some Printers match.
fn categories(objects: &[Object]) -> Types {
    let mut types = Types::default();
    for object in objects {
        let names = &object["spec"]["names"];
        types.resources.push(Resource {
            kind: GroupKind::new(object["spec"]["group"].str(), names["kind"].str()),
            categories: names["categories"]
                .list()
                .iter()
                .map(Value::to_string)
                .collect(),
            ..Resource::default()
        });
    }
    types
}

#[test]
fn every_built_in_has_a_sample() {
    let mut tested = BTreeSet::new();
    for (_, objects) in samples() {
        let catalog = Catalog::default().with_types(&categories(&objects));
        for object in &objects {
            let printer = catalog.printer_for(&object.group_kind(), object.version());
            tested.extend(printer.map(|printer| printer.name().to_owned()));
        }
    }
    let catalog = Catalog::default();
    let untested = catalog
        .all()
        .filter(|one| catalog.match_of(one).is_map() && !tested.contains(&one.name));
    assert_eq!(
        untested.map(|one| one.name.clone()).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn damage_never_panics_and_a_missing_field_is_no_error() {
    let rounds: usize = std::env::var("DAMAGE_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap());
    let wrong = [
        json!("x"),
        json!(""),
        json!(-1),
        json!(i64::MAX),
        json!(0.5),
        json!(true),
        json!([]),
        json!([null, 1]),
        json!({}),
    ];
    let (catalog, mut random, mut errors) = (
        Catalog::default(),
        fastrand::Rng::with_seed(1),
        BTreeSet::new(),
    );
    let summariser = Summariser::new(
        &catalog,
        Options {
            policies: true,
            wide: true,
            all_related: true,
            events: true,
        },
    );
    for (file, objects) in samples() {
        for (at, round) in
            (0..objects.len()).flat_map(|at| (0..rounds).map(move |round| (at, round)))
        {
            let (mut json, mut all) = (serde_json::to_value(&objects[at]).unwrap(), Vec::new());
            fields(&json, "", &mut all);
            let (pointer, key) = random.choice(all).unwrap();
            let holder = json.pointer_mut(&pointer).unwrap().as_object_mut().unwrap();
            match round % 3 {
                0 => holder.remove(&key),
                1 => holder.insert(key.clone(), Json::Null),
                _ => holder.insert(key.clone(), random.choice(&wrong).unwrap().clone()),
            };
            let mut damaged = objects.clone();
            damaged[at] = Object::new(Value::from(json));
            let snapshot = Snapshot::of_objects(
                damaged.iter().cloned(),
                "2026-01-01T00:00:00Z".parse().unwrap(),
            );
            // Another object may read the damaged one as a related object.
            let other = random.choice(&damaged).unwrap();
            let summaries = [
                summariser.summary(&snapshot, &damaged[at]),
                summariser.row(&snapshot, &damaged[at]),
                summariser.summary(&snapshot, other),
            ];
            render::encode(&render::items(&summaries), Format::Json).unwrap();
            let pages = summaries.iter().map(|summary| {
                render::describe(
                    summary,
                    snapshot.now,
                    Style {
                        wide: true,
                        ..Style::default()
                    },
                )
            });
            let text: String = pages.collect();
            assert_eq!(text.matches("\nStatus:").count(), 3, "{text}");
            if let Some((_, error)) = text.split_once("<error: ").filter(|_| round % 3 < 2) {
                errors.insert(format!(
                    "{file}, without {pointer}/{key}: {}\n",
                    error.lines().next().unwrap_or_default()
                ));
            }
        }
    }
    assert!(
        errors.is_empty(),
        "{}",
        errors.into_iter().collect::<String>()
    );
}
