//! The fields of a schema that a draft could show, and how each would be shown.

use super::reference::is_reference;
use crate::base::redact::is_secret;
use crate::engine::authoring::node::Node;
use crate::engine::authoring::yaml::scalar;

/// How far below `spec` or `status` a draft looks.
const MAX_DEPTH: usize = 3;
/// A map with more fields than this is something embedded, such as a Pod's spec, and is not opened.
const MAX_FIELDS: usize = 16;

/// Keys that CEL does not allow after a dot.
const CEL_KEYWORDS: [&str; 4] = ["in", "null", "true", "false"];

/// The endings of the keys that people most often ask about.
#[rustfmt::skip]
const TELLING_ENDINGS: [&str; 12] = [
    "name", "type", "phase", "state", "status", "reason", "url", "host", "schedule", "version",
    "revision", "replicas",
];

/// How a draft would show a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// On one line, with this `type` if it needs one.
    Value(Option<&'static str>),
    /// As the names of the objects that it refers to.
    Reference,
    /// As a table with a row for each element.
    Table,
    /// Not at all, because it is too large or may hold a credential.
    Other,
}

/// A field of a schema that is not opened any further.
pub struct Leaf {
    /// The keys from the object's root, or from a list's element. There is at least one.
    pub keys: Vec<String>,
    pub node: Node,
    pub role: Role,
    /// Whether it is required, and so are the maps that were opened to reach it.
    is_required: bool,
}

impl Leaf {
    /// The last of its keys.
    pub fn key(&self) -> &str {
        self.keys.last().map_or("", String::as_str)
    }

    pub fn is_value(&self) -> bool {
        matches!(self.role, Role::Value(_))
    }

    /// Its keys as a JSONPath.
    pub fn path(&self) -> String {
        let mut path = String::new();
        for key in &self.keys {
            if is_identifier(key) {
                path += &format!(".{key}");
            } else {
                path += &format!("[{}]", quoted(key));
            }
        }
        path
    }

    /// CEL that gives it as an optional. `start` is the name that its keys start from.
    pub fn optional_cel(&self, start: &str) -> String {
        let mut cel = start.to_owned();
        for key in &self.keys {
            if is_identifier(key) && !CEL_KEYWORDS.contains(&key.as_str()) {
                cel += &format!(".?{key}");
            } else {
                cel += &format!("[?{}]", quoted(key));
            }
        }
        cel
    }

    /// The line of `columns` or `fields` that shows its value under this name.
    pub fn entry(&self, name: &str) -> String {
        let name = scalar(name);
        let path = scalar(&self.path());
        match self.role {
            Role::Value(Some(shown_as)) => {
                format!("- {{name: {name}, type: {shown_as}, jsonPath: {path}}}")
            }
            _ => format!("- {{name: {name}, jsonPath: {path}}}"),
        }
    }

    /// A sum of penalties, so the most telling leaf has the lowest. A schema does not say what
    /// matters, but it does say what is near the top, what is required and what is a choice.
    pub fn rank(&self) -> usize {
        3 * self.keys.len()
            + 2 * usize::from(!self.is_required)
            + usize::from(!is_telling(self.key()))
            + usize::from(!self.node.is_enum())
            + usize::from(self.role != Role::Value(Some("date")))
            + usize::from(self.node.is("boolean"))
    }
}

fn is_telling(key: &str) -> bool {
    let key = key.to_lowercase();
    let singular = key.strip_suffix('s').unwrap_or(&key);
    ends_with_any(&key, &TELLING_ENDINGS) || ends_with_any(singular, &TELLING_ENDINGS)
}

fn ends_with_any(key: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| key.ends_with(ending))
}

fn quoted(key: &str) -> String {
    serde_json::Value::from(key).to_string()
}

/// Whether a key can follow a dot in a JSONPath.
pub fn is_identifier(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The fields of the map `holder`, with small maps opened up and deprecated fields left out.
/// `above` are the holder's own keys, and `depth` is how much of [`MAX_DEPTH`] has been used.
pub fn leaves(holder: &Node, above: &[String], depth: usize) -> Vec<Leaf> {
    let mut found = Vec::new();
    for (key, node) in holder.properties() {
        let mut keys = above.to_vec();
        keys.push(key.to_owned());
        let role = role(key, &node);
        let is_required = holder.requires(key);
        if role == Role::Other && depth + 1 < MAX_DEPTH && is_worth_opening(key, &node) {
            for mut leaf in leaves(&node, &keys, depth + 1) {
                leaf.is_required &= is_required;
                found.push(leaf);
            }
        } else if !is_deprecated(&node) {
            found.push(Leaf {
                keys,
                node,
                role,
                is_required,
            });
        }
    }
    found
}

fn is_worth_opening(key: &str, node: &Node) -> bool {
    let is_small = (1..=MAX_FIELDS).contains(&node.property_names().len());
    is_small && !is_private(key, node) && !ends_with_any(key, &["template", "Template"])
}

fn is_deprecated(node: &Node) -> bool {
    let description = node.get("description").str().trim_start();
    description.to_lowercase().starts_with("deprecated")
}

/// Whether a field may hold a credential. A draft should not put one on show.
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
    let element = node.element_or_self();
    if is_reference(key, &element) {
        return Role::Reference;
    }
    let format = element.get("format").str();
    if is_private(key, &element) || format == "byte" {
        return Role::Other;
    }
    let key = key.to_lowercase();
    match element.types().as_slice() {
        [] | ["array"] => Role::Other,
        ["object"] => map_role(&key, node, &element),
        _ if format == "date-time" => Role::Value(Some("date")),
        ["integer"] if key.ends_with("bytes") => Role::Value(Some("bytes")),
        ["integer"] if key.ends_with("seconds") && !key.ends_with("milliseconds") => {
            Role::Value(Some("duration"))
        }
        ["string"]
            if !element.is_enum() && ends_with_any(&key, &["duration", "interval", "timeout"]) =>
        {
            Role::Value(Some("duration"))
        }
        _ => Role::Value(None),
    }
}

/// The role of `node`, which is the map `element` or a list of such maps. `key` is in lower case.
fn map_role(key: &str, node: &Node, element: &Node) -> Role {
    // Other free-form maps hold settings, and credentials hide among those.
    const HARMLESS_MAPS: [&str; 5] = ["labels", "selector", "requests", "limits", "resources"];
    let fields = element.property_names();
    if fields.contains(&"matchLabels") && fields.len() <= 2 {
        Role::Value(Some("selector"))
    } else if node.is("array") && !fields.is_empty() {
        Role::Table
    } else if is_map_of_scalars(element) && ends_with_any(key, &HARMLESS_MAPS) {
        Role::Value(None)
    } else {
        Role::Other
    }
}

fn is_map_of_scalars(node: &Node) -> bool {
    let Some(value) = node.map_value() else {
        return false;
    };
    !value.types().is_empty() && !value.is("object") && !value.is("array")
}
