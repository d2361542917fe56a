//! The fields of a schema that a draft could show, and how each would be shown.

use crate::base::redact::is_secret;
use crate::engine::authoring::node::Node;

/// How far below `spec` or `status` a draft looks.
const MOST_DEPTH: usize = 3;
/// A map with more fields than this is something embedded, such as a pod template.
const WIDEST: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// One line, with the Printer's `type` unless it is the default.
    Value(Option<&'static str>),
    Reference,
    Table,
    /// Too large to show, or not to be shown.
    Other,
}

pub struct Leaf {
    /// The keys from the object's root, or from a list's element.
    pub keys: Vec<String>,
    pub node: Node,
    pub role: Role,
    /// Whether it is required at every step.
    pub required: bool,
}

impl Leaf {
    pub fn key(&self) -> &str {
        self.keys.last().map_or("", String::as_str)
    }

    pub fn path(&self) -> String {
        let step = |key: &String| match is_identifier(key) {
            true => format!(".{key}"),
            false => format!("[{}]", serde_json::Value::from(key.as_str())),
        };
        self.keys.iter().map(step).collect()
    }

    /// The same in CEL, as an optional.
    pub fn optional(&self, start: &str) -> String {
        let step = |key: &String| match is_identifier(key) && !RESERVED.contains(&key.as_str()) {
            true => format!(".?{key}"),
            false => format!("[?{}]", serde_json::Value::from(key.as_str())),
        };
        start.to_owned() + &self.keys.iter().map(step).collect::<String>()
    }

    /// Lower is more telling. Schemas do not say what matters, but they do say what is required and what is a choice.
    pub fn rank(&self) -> usize {
        const TELLING: [&str; 12] = [
            "name", "type", "phase", "state", "status", "reason", "url", "host", "schedule",
            "version", "revision", "replicas",
        ];
        let key = self.key().to_lowercase();
        let is_telling = TELLING
            .iter()
            .any(|word| key.ends_with(word) || key.ends_with(&format!("{word}s")));
        let hints = [
            self.required,
            self.required,
            is_telling,
            !self.node.get("enum").is_empty(),
            self.role == Role::Value(Some("date")),
        ];
        3 * self.keys.len()
            + hints.iter().filter(|hint| !**hint).count()
            + usize::from(self.node.is("boolean"))
    }
}

const RESERVED: [&str; 4] = ["in", "null", "true", "false"];

pub fn is_identifier(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The fields below a map, with small maps opened up.
pub fn leaves(holder: &Node, above: &[String], required: bool, depth: usize) -> Vec<Leaf> {
    let mut found = Vec::new();
    for (key, node) in holder.properties() {
        let (keys, required) = (
            [above, &[key.to_owned()]].concat(),
            required && holder.requires(key),
        );
        let role = role(key, &node);
        let is_small = (1..=WIDEST).contains(&node.property_names().count());
        if role == Role::Other
            && is_small
            && depth + 1 < MOST_DEPTH
            && !is_private(key, &node)
            && !key.ends_with("emplate")
        {
            found.extend(leaves(&node, &keys, required, depth + 1));
        } else if !node
            .get("description")
            .str()
            .trim_start()
            .to_lowercase()
            .starts_with("deprecated")
        {
            found.push(Leaf {
                keys,
                node,
                role,
                required,
            });
        }
    }
    found
}

/// The generic summary masks credentials, but a Printer shows what it names.
fn is_private(key: &str, node: &Node) -> bool {
    let is_environment = matches!(
        key,
        "env" | "envs" | "envVars" | "extraEnv" | "environment" | "args" | "command"
    );
    is_environment
        || is_secret(key) && !node.is("boolean")
        || node.get("format").str() == "password"
}

fn role(key: &str, node: &Node) -> Role {
    let one = node.one();
    let names: Vec<&str> = one.property_names().collect();
    let is_named_so = ["Ref", "Refs", "Reference", "References"]
        .iter()
        .any(|end| key.ends_with(end));
    let is_pointer = |name: &&str| {
        [
            "name",
            "namespace",
            "kind",
            "group",
            "apiGroup",
            "apiVersion",
            "uid",
        ]
        .contains(name)
    };
    if one.property("name").is_some_and(|name| name.is("string"))
        && (is_named_so || names.contains(&"kind") && names.iter().all(is_pointer))
    {
        return Role::Reference;
    }
    let ends_with = |words: &[&str]| words.iter().any(|word| key.to_lowercase().ends_with(word));
    match one.types().as_slice() {
        _ if is_private(key, &one) || one.get("format").str() == "byte" => Role::Other,
        [] | ["array"] => Role::Other,
        ["object"] if names.contains(&"matchLabels") && names.len() <= 2 => {
            Role::Value(Some("selector"))
        }
        ["object"] if node.is("array") && !names.is_empty() => Role::Table,
        ["object"]
            if one.entry().is_some_and(|entry| {
                !entry.types().is_empty() && !entry.is("object") && !entry.is("array")
            }) =>
        {
            // Free-form settings are where credentials hide.
            if ends_with(&["labels", "selector", "requests", "limits", "resources"]) {
                Role::Value(None)
            } else {
                Role::Other
            }
        }
        ["object"] => Role::Other,
        _ if one.get("format").str() == "date-time" => Role::Value(Some("date")),
        ["integer"] if ends_with(&["bytes"]) => Role::Value(Some("bytes")),
        ["integer"] if ends_with(&["seconds"]) && !ends_with(&["milliseconds"]) => {
            Role::Value(Some("duration"))
        }
        ["string"]
            if one.get("enum").is_empty() && ends_with(&["duration", "interval", "timeout"]) =>
        {
            Role::Value(Some("duration"))
        }
        _ => Role::Value(None),
    }
}

/// `lastSyncTime` as `Last sync time`. Capitals in a row stay as they are.
pub fn label<'a>(keys: impl IntoIterator<Item = &'a String>) -> String {
    let mut words: Vec<String> = Vec::new();
    for key in keys {
        let mut before = None;
        for c in key.chars() {
            if before.is_none_or(|before: char| before.is_lowercase() && c.is_uppercase()) {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.push(c));
            before = Some(c);
        }
    }
    let is_acronym = |word: &String| word.chars().skip(1).any(char::is_uppercase);
    let words: Vec<String> = words
        .iter()
        .map(|word| {
            if is_acronym(word) {
                word.clone()
            } else {
                word.to_lowercase()
            }
        })
        .collect();
    let text = words.join(" ");
    text.chars()
        .take(1)
        .flat_map(char::to_uppercase)
        .chain(text.chars().skip(1))
        .collect()
}
