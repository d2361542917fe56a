//! Reads a document into a [`Spec`], and finds all the mistakes in its format in one run.

use serde_json::Value as Json;
use serde_path_to_error::Segment;

use super::spec::{API_VERSION, Spec};
use super::{Definition, Problem};
use crate::base::text::did_you_mean;

const MAX_PROBLEMS: usize = 50;
const TOP_KEYS: [&str; 5] = ["apiVersion", "kind", "metadata", "spec", "status"];

#[derive(Debug)]
pub struct Decoded {
    /// What is left of the spec without the parts that are wrong.
    pub spec: Spec,
    pub problems: Vec<Problem>,
}

/// Serde stops at the first mistake, so each one is patched over in a copy and serde is run again.
pub fn decode(definition: &Definition) -> Decoded {
    let mut problems = top_level_problems(definition);
    let mut json = serde_json::to_value(&definition.document["spec"]).unwrap_or_default();
    while json.is_object() && problems.len() < MAX_PROBLEMS {
        let error = match serde_path_to_error::deserialize::<_, Spec>(&json) {
            Ok(spec) => return Decoded { spec, problems },
            Err(error) => error,
        };
        let path = format!("spec.{}", error.path());
        let message = error.inner().to_string();
        let missing = missing_key(&message);

        // A required key that an earlier round took out has been reported already.
        let is_reported =
            missing.is_some() && problems.iter().any(|seen| seen.path.starts_with(&path));
        if !is_reported {
            problems.push(definition.problem(path.trim_end_matches('.'), reword(&message)));
        }

        let steps: Vec<&Segment> = error.path().iter().collect();
        if let Some(key) = missing
            && insert_placeholder(&mut json, &steps, key, problems.len())
        {
            continue;
        }
        if !remove(&mut json, &steps) {
            break;
        }
    }
    Decoded {
        spec: Spec::default(),
        problems,
    }
}

fn top_level_problems(definition: &Definition) -> Vec<Problem> {
    let document = &definition.document;
    let mut problems = Vec::new();
    for (key, _) in document.entries() {
        if !TOP_KEYS.contains(&key.as_str()) {
            let cause = format!("unknown key {key:?}{}", did_you_mean(key, TOP_KEYS));
            problems.push(definition.problem(key, cause));
        }
    }
    if document["apiVersion"].str() != API_VERSION {
        let cause = format!("this release reads only {API_VERSION}");
        problems.push(definition.problem("apiVersion", cause));
    }
    if document["kind"].str() != "Printer" {
        problems.push(definition.problem("kind", "the kind must be Printer"));
    }
    if definition.name.is_empty() {
        problems.push(definition.problem("metadata.name", "a Printer needs a name"));
    }
    if !document["spec"].is_map() {
        problems.push(definition.problem("spec", "a Printer needs a spec"));
    }
    problems
}

/// The key that a message of serde's says is missing.
fn missing_key(message: &str) -> Option<&str> {
    message.strip_prefix("missing field `")?.strip_suffix('`')
}

/// Gives the entry at `path` a value for a required key that it lacks, so that the entry and those
/// after it are still checked. `number` keeps made-up names apart. Returns whether it could.
fn insert_placeholder(json: &mut Json, path: &[&Segment], key: &str, number: usize) -> bool {
    let placeholder = match key {
        "name" => format!("_{number}"),
        "expression" => "null".to_owned(),
        "state" => "Unknown".to_owned(),
        _ => return false,
    };
    let Some(Json::Object(entry)) = node_at(json, path) else {
        return false;
    };
    entry.insert(key.to_owned(), placeholder.into()).is_none()
}

/// Removes the node at `path`. Returns whether it could.
fn remove(json: &mut Json, path: &[&Segment]) -> bool {
    let Some((last, above)) = path.split_last() else {
        return false;
    };
    match (node_at(json, above), last) {
        (Some(Json::Object(map)), Segment::Map { key }) => map.remove(key).is_some(),
        (Some(Json::Array(list)), Segment::Seq { index }) => {
            // The later elements go too, or they would be reported under the wrong index.
            list.truncate(*index);
            true
        }
        _ => false,
    }
}

fn node_at<'a>(json: &'a mut Json, path: &[&Segment]) -> Option<&'a mut Json> {
    let mut node = json;
    for step in path {
        node = match step {
            Segment::Map { key } => node.get_mut(key)?,
            Segment::Seq { index } => node.get_mut(index)?,
            _ => return None,
        };
    }
    Some(node)
}

/// Puts a message of serde's into the terms of someone who writes YAML.
fn reword(message: &str) -> String {
    if let Some(key) = missing_key(message) {
        format!("the key {key:?} is missing")
    } else if message.starts_with("unknown field ") {
        unknown("key", message)
    } else if message.starts_with("unknown variant ") {
        unknown("value", message)
    } else if message.ends_with("expected a string") {
        format!("{message} (put it in quotes)")
    } else {
        message
            .replace("a sequence", "a list")
            .replace("struct ", "a map for a ")
            .replace("expected u32", "expected a whole number")
    }
}

/// Rewords a message that has the wrong word and then the allowed ones, each in backquotes.
fn unknown(noun: &str, message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let word = quoted.next().unwrap_or_default();
    let allowed: Vec<&str> = quoted.collect();
    let mut hint = did_you_mean(word, allowed.iter().copied());
    if hint.is_empty() {
        hint = format!("; expected one of {}", allowed.join(", "));
    }
    format!("unknown {noun} {word:?}{hint}")
}
