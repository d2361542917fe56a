//! The chart's values.

use std::fs;

use serde_json::Value;

use crate::run::ROOT;

const VALUES: [&str; 12] = [
    "image.repository",
    "image.tag",
    "imagePullSecrets",
    "replicas",
    "resources",
    "nodeSelector",
    "tolerations",
    "priorityClassName",
    "args",
    "flavors",
    "publish.summaries",
    "publish.columns",
];

#[test]
fn every_chart_value_is_declared_and_used() {
    let chart = format!("{ROOT}/charts/kubectl-precis");
    let values: Value =
        serde_saphyr::from_str(&fs::read_to_string(format!("{chart}/values.yaml")).unwrap())
            .unwrap();
    let mut templates = String::new();
    for file in fs::read_dir(format!("{chart}/templates")).unwrap() {
        templates += &fs::read_to_string(file.unwrap().path()).unwrap();
    }
    for key in VALUES {
        assert!(
            values
                .pointer(&format!("/{}", key.replace('.', "/")))
                .is_some(),
            "{key} is not in values.yaml"
        );
        // A template reads a value by its path, or by its name in a loop over a list.
        let mut is_used = templates.contains(&format!("alues.{key}"));
        for line in templates.lines() {
            is_used |= line.contains(":= list ") && line.contains(&format!("\"{key}\""));
        }
        assert!(is_used, "no template uses {key}");
    }
}
