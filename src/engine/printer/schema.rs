//! The Printer's JSON Schema, generated from the types in [`spec`](super::spec).

use schemars::generate::SchemaSettings;
use serde_json::{Value as Json, json};

use super::spec::Spec;

pub(super) const DESCRIPTION: &str =
    "A Printer gives a kind its table and its summary in kubectl-precis.";

/// The JSON Schema of a whole Printer document. Draft 7 is the one that YAML editors read.
pub fn for_editors() -> Json {
    let mut spec = SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<Spec>();
    // These two keys belong at the root, and `spec` is going to be a property.
    let dialect = spec.remove("$schema");
    let definitions = spec.remove("definitions");
    json!({
        "$schema": dialect,
        "title": "Printer",
        "description": DESCRIPTION,
        "type": "object",
        "required": ["apiVersion", "kind", "metadata", "spec"],
        "additionalProperties": false,
        "properties": {
            "apiVersion": {"const": super::spec::API_VERSION},
            "kind": {"const": "Printer"},
            "metadata": {
                "type": "object",
                "required": ["name"],
                "properties": {"name": {"type": "string"}},
            },
            "spec": spec,
            "status": {"type": "object"},
        },
        "definitions": definitions,
    })
}
