//! The Printer's JSON Schema, generated from the types in [`spec`](super::spec).

use schemars::generate::SchemaSettings;
use serde_json::{Value as Json, json};

use super::spec::Spec;

/// The JSON Schema of a whole Printer document. Draft 7 is the one that YAML editors read.
pub fn for_editors() -> Json {
    let mut spec = SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<Spec>();
    let (dialect, definitions) = (spec.remove("$schema"), spec.remove("definitions"));
    json!({
        "$schema": dialect,
        "title": "Printer",
        "description": "A Printer gives a kind its table and its summary in kubectl-precis.",
        "type": "object",
        "required": ["apiVersion", "kind", "metadata", "spec"],
        "additionalProperties": false,
        "properties": {
            "apiVersion": {"const": super::spec::API_VERSION},
            "kind": {"const": "Printer"},
            "metadata": {"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}}},
            "spec": spec,
            "status": {"type": "object"},
        },
        "definitions": definitions,
    })
}
