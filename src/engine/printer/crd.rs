//! The Printer's CustomResourceDefinition, generated from the types in [`spec`](super::spec) by the test below.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value as Json, json};

use super::compile::MAX_NESTING;
use super::spec::Spec;
use super::status::Status;
use crate::base::object::{GROUP, split_api_version};

const READY: &str = r#".status.conditions[?(@.type=="Ready")]"#;

/// The CRD that `manifests/printer-crd.yaml` holds.
fn crd() -> Json {
    let schema = json!({
        "description": "A Printer gives a kind its table and its summary in kubectl-precis.",
        "type": "object",
        "required": ["spec"],
        "properties": {"spec": structural::<Spec>(), "status": structural::<Status>()},
    });
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("printers.{GROUP}")},
        "spec": {
            "group": GROUP,
            "scope": "Cluster",
            "names": {"kind": "Printer", "listKind": "PrinterList", "plural": "printers", "singular": "printer"},
            "versions": [{
                "name": split_api_version(super::spec::API_VERSION).1,
                "served": true,
                "storage": true,
                "subresources": {"status": {}},
                "additionalPrinterColumns": [
                    {"name": "Group", "type": "string", "jsonPath": ".spec.match.group"},
                    {"name": "Kinds", "type": "string", "jsonPath": ".spec.match.kinds"},
                    {"name": "Ready", "type": "string", "jsonPath": format!("{READY}.status")},
                    {"name": "Reason", "type": "string", "jsonPath": format!("{READY}.reason")},
                    {"name": "Message", "type": "string", "jsonPath": format!("{READY}.message"), "priority": 1},
                    {"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"},
                ],
                "schema": {"openAPIV3Schema": schema},
            }],
        },
    })
}

/// A type's schema as the API server wants it: no references, so nested fields are written out to their limit.
fn structural<T: JsonSchema>() -> Json {
    let mut root = SchemaSettings::draft2020_12()
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value();
    let definitions = root["$defs"].take();
    inline(&root, &definitions, 0)
}

fn inline(schema: &Json, definitions: &Json, nesting: usize) -> Json {
    let reference = schema
        .get("$ref")
        .or_else(|| schema.pointer("/anyOf/0/$ref"))
        .and_then(Json::as_str);
    let target = reference.and_then(|reference| definitions.get(reference.rsplit('/').next()?));
    let own = |key: &str| schema.get(key).or_else(|| target?.get(key));
    let mut out = json!({});
    // A key's own words come first. Those of an enum explain its values, so they follow.
    let words = [
        schema.get("description"),
        target
            .filter(|_| own("enum").is_some())
            .map(|t| &t["description"]),
    ];
    let words: Vec<&str> = words
        .into_iter()
        .flatten()
        .chain(own("description"))
        .filter_map(Json::as_str)
        .collect();
    if let Some(first) = words.first() {
        let second = words
            .get(1)
            .filter(|second| *second != first)
            .map(|second| format!(" {second}"));
        out["description"] = format!("{first}{}", second.unwrap_or_default())
            .replace('\n', " ")
            .into();
    }
    match own("type") {
        Some(kind) => out["type"] = kind.get(0).unwrap_or(kind).clone(),
        None => out["x-kubernetes-preserve-unknown-fields"] = true.into(),
    }
    for key in ["enum", "required", "minimum"] {
        if let Some(value) = own(key) {
            out[key] = value.clone();
        }
    }
    for key in ["items", "additionalProperties"] {
        if let Some(inner) = own(key).filter(|inner| inner.is_object()) {
            out[key] = inline(inner, definitions, nesting);
        }
    }
    for (name, property) in own("properties")
        .and_then(Json::as_object)
        .into_iter()
        .flatten()
    {
        let nesting = nesting + usize::from(name == "fields");
        if nesting <= MAX_NESTING {
            out["properties"][name] = inline(property, definitions, nesting);
        }
    }
    out
}

mod tests {
    use std::{env, fs};

    #[test]
    fn the_shipped_crd_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/manifests/printer-crd.yaml");
        let header = "# Generated from src/engine/printer/spec.rs by `UPDATE_CRD=1 cargo test --lib the_shipped_crd`.\n";
        let generated = header.to_owned() + &serde_saphyr::to_string(&super::crd()).unwrap();
        if env::var_os("UPDATE_CRD").is_some() {
            fs::write(path, &generated).unwrap();
        }
        assert!(
            fs::read_to_string(path).unwrap() == generated,
            "stale: {header}"
        );
    }
}
