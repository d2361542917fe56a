//! Takes out of a spec what the API server filled in from the CRD's schema.

use std::collections::BTreeSet;

use crate::base::value::Value;

/// The spec without the fields that have their default. In a list a field goes only if every
/// element has the default, so that a blank never stands for a value that its neighbours show.
pub fn without_defaults(spec: &Value, schema: &Value) -> Value {
    let mut changed = BTreeSet::new();
    find_changed(spec, schema, "", &mut changed);
    strip(spec, schema, "", &changed).unwrap_or(Value::map::<&str>([]))
}

/// A schema with only what [`without_defaults`] reads, or null if it has no default.
pub fn only_defaults(schema: &Value) -> Value {
    let mut properties = Vec::new();
    for (key, property) in schema["properties"].entries() {
        let kept = only_defaults(property);
        if !kept.is_null() {
            properties.push((key.clone(), kept));
        }
    }
    let mut keywords = vec![("default", schema["default"].clone())];
    if !properties.is_empty() {
        keywords.push(("properties", Value::map(properties)));
    }
    if schema["items"].is_map() {
        keywords.push(("items", only_defaults(&schema["items"])));
    }
    keywords.retain(|(_, value)| !value.is_null());
    if keywords.is_empty() {
        return Value::Null;
    }
    Value::map(keywords)
}

/// Collects the paths at which some value differs from its default. A list's elements share a path.
fn find_changed(value: &Value, schema: &Value, path: &str, changed: &mut BTreeSet<String>) {
    if schema
        .get("default")
        .is_some_and(|default| default != value)
    {
        changed.insert(path.to_owned());
    }
    for (key, child) in value.entries() {
        if let Some(property) = schema["properties"].get(key) {
            find_changed(child, property, &format!("{path}.{key}"), changed);
        }
    }
    for element in value.list() {
        find_changed(element, &schema["items"], &format!("{path}[]"), changed);
    }
}

/// `None` if nothing is left of the value.
fn strip(value: &Value, schema: &Value, path: &str, changed: &BTreeSet<String>) -> Option<Value> {
    if schema.get("default") == Some(value) && !changed.contains(path) {
        return None;
    }
    if schema.is_null() || value.is_scalar() || value.is_empty() {
        return Some(value.clone());
    }
    if !value.is_map() {
        let path = format!("{path}[]");
        // An element that has only defaults stays whole, because `{}` would mean something else.
        return Some(Value::from_iter(value.list().iter().map(|element| {
            strip(element, &schema["items"], &path, changed).unwrap_or(element.clone())
        })));
    }
    let mut kept = Vec::new();
    for (key, child) in value.entries() {
        let property = &schema["properties"][key];
        if let Some(child) = strip(child, property, &format!("{path}.{key}"), changed) {
            kept.push((key.clone(), child));
        }
    }
    if !kept.is_empty() {
        return Some(Value::map(kept));
    }
    // A map with no default of its own is there because the user wrote it, as in `tls: {}`.
    if schema.get("default").is_none() && !path.is_empty() {
        return Some(value.clone());
    }
    None
}
