//! One place in an OpenAPI schema.

use std::rc::Rc;
use std::sync::Arc;

use super::kubernetes::METADATA;
use crate::base::value::{Value, value};

/// How far a chain of `$ref`s is followed. It may be a loop.
const MAX_REFERENCES: usize = 7;

/// The fields that every Kubernetes object has, whether or not its schema declares them.
const IMPLIED_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

#[derive(Clone, Debug)]
pub struct Node {
    /// The schema, with any `$ref` followed.
    resolved: Value,
    /// The schema as it was written. A description or a default may stand beside a `$ref`.
    written: Value,
    /// What a `$ref` can refer to.
    definitions: Value,
    /// The kind of the object that it is part of.
    pub kind: Rc<str>,
    /// The way from the object's root, such as `.spec.rules[*].name`.
    pub path: Rc<str>,
}

impl Node {
    pub fn root(kind: &str, schema: &Value, definitions: &Value) -> Self {
        Self {
            resolved: resolve(schema, definitions).clone(),
            written: schema.clone(),
            definitions: definitions.clone(),
            kind: kind.into(),
            path: "".into(),
        }
    }

    /// The root of an object of which only the metadata is known.
    pub fn without_schema(kind: &str) -> Self {
        Self::root(kind, &value!({"type": "object"}), &Value::Null)
    }

    fn child(&self, step: &str, schema: &Value, definitions: &Value) -> Self {
        Self {
            resolved: resolve(schema, definitions).clone(),
            written: schema.clone(),
            definitions: definitions.clone(),
            kind: self.kind.clone(),
            path: format!("{}{step}", self.path).into(),
        }
    }

    /// The value of a keyword, such as `enum`, or null.
    pub fn get(&self, keyword: &str) -> &Value {
        self.written.get(keyword).unwrap_or(&self.resolved[keyword])
    }

    /// The JSON types that it may have, other than null. If there are none, it may have any.
    pub fn types(&self) -> Vec<&str> {
        if self.get("x-kubernetes-int-or-string").is_true()
            || self.get("format").str() == "int-or-string"
        {
            return vec!["integer", "string"];
        }
        let declared = self.get("type").one_or_many();
        if !declared.is_empty() {
            let names = declared.iter().map(Value::str);
            return names.filter(|name| *name != "null").collect();
        }
        if self.get("properties").is_map() {
            return vec!["object"];
        }
        let mut types = Vec::new();
        for choice in self.get("oneOf").or(self.get("anyOf")).list() {
            match choice["type"].as_str() {
                Some(name) => types.push(name),
                None => return Vec::new(),
            }
        }
        types
    }

    /// Whether this is the only JSON type that it may have.
    pub fn is(&self, json_type: &str) -> bool {
        self.types() == [json_type]
    }

    pub fn is_root(&self) -> bool {
        self.path.is_empty()
    }

    pub fn is_enum(&self) -> bool {
        !self.get("enum").is_empty()
    }

    /// Whether it is a Kubernetes object: the root, or one that is embedded in it.
    fn is_resource(&self) -> bool {
        self.is_root() || self.get("x-kubernetes-embedded-resource").is_true()
    }

    pub fn property(&self, name: &str) -> Option<Self> {
        let step = format!(".{name}");
        if name == "metadata" && self.is_resource() {
            Some(self.child(&step, &METADATA, &METADATA["$defs"]))
        } else if let Some(schema) = self.get("properties").get(name) {
            Some(self.child(&step, schema, &self.definitions))
        } else if self.is_resource() && IMPLIED_FIELDS.contains(&name) {
            Some(self.child(&step, &value!({"type": "string"}), &self.definitions))
        } else {
            None
        }
    }

    pub fn has_string_property(&self, name: &str) -> bool {
        self.property(name).is_some_and(|child| child.is("string"))
    }

    pub fn property_names(&self) -> Vec<&str> {
        let declared = self.get("properties");
        let mut names = Vec::new();
        for (name, _) in declared.entries() {
            names.push(name.as_str());
        }
        for name in IMPLIED_FIELDS {
            if self.is_resource() && declared.get(name).is_none() {
                names.push(name);
            }
        }
        names
    }

    pub fn properties(&self) -> Vec<(&str, Self)> {
        let mut properties = Vec::new();
        for name in self.property_names() {
            if let Some(child) = self.property(name) {
                properties.push((name, child));
            }
        }
        properties
    }

    pub fn requires(&self, name: &str) -> bool {
        self.get("required").list().contains(&name.into())
    }

    /// The values of a map whose keys the user chooses, such as labels.
    pub fn map_value(&self) -> Option<Self> {
        let schema = self.get("additionalProperties");
        if !schema.is_map() {
            return None;
        }
        Some(self.child(".*", schema, &self.definitions))
    }

    /// The elements of a list.
    pub fn element(&self) -> Self {
        self.child("[*]", self.get("items"), &self.definitions)
    }

    pub fn element_or_self(&self) -> Self {
        if self.is("array") {
            self.element()
        } else {
            self.clone()
        }
    }

    /// Whether it may hold fields that the schema does not describe.
    pub fn is_open(&self) -> bool {
        self.get("x-kubernetes-preserve-unknown-fields").is_true()
            || self.get("additionalProperties").is_true()
            || self.get("properties").is_empty()
    }

    /// A number that is the same for all the places that refer to one definition.
    pub fn identity(&self) -> usize {
        match &self.resolved {
            Value::Map(map) => Arc::as_ptr(map).addr(),
            _ => 0,
        }
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity() && self.path == other.path
    }
}

/// Follows `$ref`s to the schema at their end.
fn resolve<'a>(mut schema: &'a Value, definitions: &'a Value) -> &'a Value {
    for _ in 0..MAX_REFERENCES {
        match referenced(schema, definitions) {
            Some(target) => schema = target,
            None => break,
        }
    }
    schema
}

/// The API server wraps a `$ref` in `allOf` when it has other keywords to put beside it.
fn referenced<'a>(schema: &Value, definitions: &'a Value) -> Option<&'a Value> {
    let wrapped = schema["allOf"].list().first().unwrap_or_default();
    let reference = schema["$ref"].or(&wrapped["$ref"]).as_str()?;
    definitions.get(reference.rsplit('/').next()?)
}
