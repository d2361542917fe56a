//! The Printer's CustomResourceDefinition. The test below generates it from the types in
//! [`spec`](super::spec) and [`status`](super::status).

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
        "description": super::schema::DESCRIPTION,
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
                    // A column has no fallback, but `..` finds `match` in the spec or in the status.
                    {"name": "Group", "type": "string", "jsonPath": "..match.group"},
                    {"name": "Kinds", "type": "string", "jsonPath": "..match.kinds"},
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

/// A type's schema as the API server wants it, with no references.
fn structural<T: JsonSchema>() -> Json {
    let mut root = SchemaSettings::draft2020_12()
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value();
    let definitions = root["$defs"].take();
    inline(&root, &definitions, 0)
}

/// Writes a schema out with its references replaced. `fields` contains itself, so it is written out
/// only as deep as a Printer may nest it; `nesting` is how deep it is here.
fn inline(schema: &Json, definitions: &Json, nesting: usize) -> Json {
    let target = referenced(schema, definitions).unwrap_or(&Json::Null);
    let keyword = |key: &str| schema.get(key).or(target.get(key));
    let mut out = json!({});
    if let Some(description) = description(schema, target) {
        out["description"] = description.replace('\n', " ").into();
    }
    match keyword("type") {
        // An optional key has the types `[T, "null"]`.
        Some(Json::Array(types)) => out["type"] = types[0].clone(),
        Some(name) => out["type"] = name.clone(),
        None => out["x-kubernetes-preserve-unknown-fields"] = true.into(),
    }
    for key in ["enum", "required", "minimum"] {
        if let Some(value) = keyword(key) {
            out[key] = value.clone();
        }
    }
    for key in ["items", "additionalProperties"] {
        if let Some(inner @ Json::Object(_)) = keyword(key) {
            out[key] = inline(inner, definitions, nesting);
        }
    }
    if let Some(Json::Object(properties)) = keyword("properties") {
        for (name, property) in properties {
            let nesting = nesting + usize::from(name == "fields");
            if nesting <= MAX_NESTING {
                out["properties"][name] = inline(property, definitions, nesting);
            }
        }
    }
    out
}

/// The definition that a schema refers to. An optional key has its reference inside `anyOf`.
fn referenced<'a>(schema: &Json, definitions: &'a Json) -> Option<&'a Json> {
    let reference = schema.get("$ref").or(schema.pointer("/anyOf/0/$ref"))?;
    definitions.get(reference.as_str()?.rsplit('/').next()?)
}

/// A key's own description, or else that of its type. An enum's description explains its values, so
/// it is added to the key's.
fn description(schema: &Json, target: &Json) -> Option<String> {
    let own = schema["description"].as_str();
    let of_type = target["description"].as_str();
    match (own, of_type) {
        (Some(own), Some(of_type)) if target.get("enum").is_some() && own != of_type => {
            Some(format!("{own} {of_type}"))
        }
        _ => own.or(of_type).map(str::to_owned),
    }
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
