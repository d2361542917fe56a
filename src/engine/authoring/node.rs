//! One place in an OpenAPI schema.

use std::rc::Rc;
use std::sync::Arc;

use super::kubernetes::METADATA;
use crate::base::value::{Value, value};

/// References that lead only to other references are followed this far.
const MOST_REFERENCES: usize = 8;
const ENVELOPE: [&str; 3] = ["apiVersion", "kind", "metadata"];

#[derive(Clone, Debug)]
pub struct Node {
    /// With any reference followed.
    schema: Value,
    /// As it was written, where a description or a default may stand beside a reference.
    written: Value,
    definitions: Value,
    pub kind: Rc<str>,
    /// The way from the object's root, such as `.spec.rules[*].name`.
    pub trail: Rc<str>,
}

impl Node {
    pub fn root(kind: &str, schema: &Value, definitions: &Value) -> Self {
        let (written, definitions) = (schema.clone(), definitions.clone());
        Self {
            schema: followed(schema, &definitions),
            written,
            definitions,
            kind: kind.into(),
            trail: "".into(),
        }
    }

    /// An object of which only the metadata is known.
    pub fn unseen(kind: &str) -> Self {
        Self::root(kind, &value!({"type": "object"}), &Value::Null)
    }

    fn below(&self, step: &str, schema: &Value) -> Self {
        let (written, trail) = (schema.clone(), format!("{}{step}", self.trail).into());
        Self {
            schema: followed(schema, &self.definitions),
            written,
            trail,
            ..self.clone()
        }
    }

    /// A keyword, such as `enum`.
    pub fn get(&self, keyword: &str) -> &Value {
        self.written.get(keyword).unwrap_or(&self.schema[keyword])
    }

    /// The JSON types that it may have. None means any.
    pub fn types(&self) -> Vec<&str> {
        if self.get("x-kubernetes-int-or-string").is_true()
            || self.get("format").str() == "int-or-string"
        {
            return vec!["integer", "string"];
        }
        match self.get("type").one_or_many() {
            [] if self.get("properties").is_map() => vec!["object"],
            [] => {
                let choices = self.get("oneOf").or(self.get("anyOf")).list().iter();
                choices
                    .map(|choice| choice["type"].as_str())
                    .collect::<Option<_>>()
                    .unwrap_or_default()
            }
            types => types
                .iter()
                .map(Value::str)
                .filter(|name| *name != "null")
                .collect(),
        }
    }

    pub fn is(&self, json_type: &str) -> bool {
        self.types() == [json_type]
    }

    fn is_resource(&self) -> bool {
        self.trail.is_empty() || self.get("x-kubernetes-embedded-resource").is_true()
    }

    pub fn property(&self, name: &str) -> Option<Self> {
        let step = format!(".{name}");
        match (name, self.get("properties").get(name)) {
            ("metadata", _) if self.is_resource() => Some(
                Self {
                    definitions: METADATA["$defs"].clone(),
                    ..self.clone()
                }
                .below(&step, &METADATA),
            ),
            (_, Some(schema)) => Some(self.below(&step, schema)),
            _ if self.is_resource() && ENVELOPE.contains(&name) => {
                Some(self.below(&step, &value!({"type": "string"})))
            }
            _ => None,
        }
    }

    pub fn property_names(&self) -> impl Iterator<Item = &str> {
        let declared = self.get("properties");
        let implied = ENVELOPE
            .into_iter()
            .filter(|name| self.is_resource() && declared.get(name).is_none());
        declared
            .entries()
            .iter()
            .map(|(name, _)| name.as_str())
            .chain(implied)
    }

    pub fn properties(&self) -> impl Iterator<Item = (&str, Self)> {
        self.property_names()
            .filter_map(|name| Some((name, self.property(name)?)))
    }

    pub fn requires(&self, name: &str) -> bool {
        self.get("required").list().contains(&name.into())
    }

    /// The values of a map whose keys are the user's.
    pub fn entry(&self) -> Option<Self> {
        Some(self.get("additionalProperties"))
            .filter(|schema| schema.is_map())
            .map(|schema| self.below(".*", schema))
    }

    pub fn element(&self) -> Self {
        self.below("[*]", self.get("items"))
    }

    /// The elements of a list, or else itself.
    pub fn one(&self) -> Self {
        if self.is("array") {
            self.element()
        } else {
            self.clone()
        }
    }

    /// Whether it may hold fields that the schema does not describe.
    pub fn is_open(&self) -> bool {
        let keeps = [
            "x-kubernetes-preserve-unknown-fields",
            "additionalProperties",
        ];
        keeps.iter().any(|keyword| self.get(keyword).is_true()) || self.get("properties").is_empty()
    }

    /// The same for all places that share one definition.
    pub fn identity(&self) -> usize {
        if let Value::Map(map) = &self.schema {
            Arc::as_ptr(map).addr()
        } else {
            0
        }
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity() && self.trail == other.trail
    }
}

fn followed(schema: &Value, definitions: &Value) -> Value {
    let target = |schema: &&Value| {
        let wrapped = schema["allOf"].list().first().unwrap_or_default();
        definitions.get(
            schema["$ref"]
                .or(&wrapped["$ref"])
                .as_str()?
                .rsplit('/')
                .next()?,
        )
    };
    std::iter::successors(Some(schema), target)
        .take(MOST_REFERENCES)
        .last()
        .unwrap_or(schema)
        .clone()
}
