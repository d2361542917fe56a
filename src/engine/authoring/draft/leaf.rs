//! The fields of a schema that a draft could show, and how each would be shown.

use super::reference::is_reference;
use crate::base::redact::is_secret;
use crate::base::value::Value;
use crate::engine::authoring::node::Node;
use crate::engine::authoring::yaml::scalar;
use crate::engine::diagnose::conventions::words;
use crate::engine::summary::Interest;

/// How far below `spec` or `status` a draft looks.
const MAX_DEPTH: usize = 3;
/// A map with more fields than this is something embedded, and is not opened unless it is required.
const MAX_FIELDS: usize = 16;

/// Keys that CEL does not allow after a dot.
const CEL_KEYWORDS: [&str; 4] = ["in", "null", "true", "false"];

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
    pub is_required: bool,
    /// Whether the first key on the way to it is required.
    is_below_required: bool,
    /// How many of its keys tell it from its neighbours. The rest lead into an embedded object.
    naming_keys: usize,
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

    /// Low if any key on the way to it is, and otherwise high if any is.
    pub fn interest(&self) -> Interest {
        let mut interest = Interest::Usual;
        for key in self.names() {
            match Interest::of(key) {
                Interest::Low => return Interest::Low,
                Interest::High if !self.node.is("boolean") => interest = Interest::High,
                _ => {}
            }
        }
        interest
    }

    /// A sum of penalties, so the most telling leaf has the lowest. Besides the words of its keys, a
    /// schema says what is near the top, what is required and what has a default.
    pub fn rank(&self) -> usize {
        let names = self.names();
        // `version` is the thing itself, and `scrapeConfigNamespaceSelector` a corner of something.
        let length: usize = names.iter().map(|name| words(name).len()).sum();
        let is_telling = names
            .iter()
            .all(|name| Interest::of(name) == Interest::High);
        3 * self.interest() as usize
            + length
            + 4 * usize::from(!self.is_required)
            + 3 * usize::from(!self.is_below_required)
            + usize::from(!is_telling)
            + usize::from(!self.node.get("default").is_null())
            + 2 * usize::from(self.role != Role::Value(Some("date")))
            + 2 * usize::from(self.node.is("boolean"))
    }

    /// The keys that tell it from the other leaves of its section.
    pub fn names(&self) -> &[String] {
        match &self.keys[..self.naming_keys] {
            [section, names @ ..] if is_section(section) && !names.is_empty() => names,
            names => names,
        }
    }

    /// Whether an object has a value here that is not the default.
    pub fn is_set_in(&self, object: &Value) -> bool {
        let mut value = object;
        for key in &self.keys {
            value = &value[key];
        }
        !value.is_empty() && !value.is_false() && value != self.node.get("default")
    }
}

fn is_section(key: &str) -> bool {
    key == "spec" || key == "status"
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
        let mut naming_keys = keys.len();
        if let Some((path, node, role)) = heart_of_embedded(&node) {
            // If there is a key above, that says what the template is for.
            naming_keys -= usize::from(depth > 0 && !above.is_empty());
            keys.extend(path.iter().map(ToString::to_string));
            found.push(Leaf {
                keys,
                node,
                role,
                is_required,
                is_below_required: is_required,
                naming_keys,
            });
        } else if role == Role::Other
            && depth + 1 < MAX_DEPTH
            && is_worth_opening(key, &node, is_required)
        {
            for mut leaf in leaves(&node, &keys, depth + 1) {
                leaf.is_required &= is_required;
                leaf.is_below_required = is_required;
                found.push(leaf);
            }
        } else if !is_deprecated(&node) {
            found.push(Leaf {
                keys,
                node,
                role,
                is_required,
                is_below_required: is_required,
                naming_keys,
            });
        }
    }
    found
}

/// The one field that people ask about in the template of a claim or of a Pod: its path within the
/// template, its schema and its role.
fn heart_of_embedded(template: &Node) -> Option<(&'static [&'static str], Node, Role)> {
    let spec = template.property("spec")?;
    if spec.property("accessModes").is_some() {
        let requests = spec.property("resources")?.property("requests")?;
        return Some((
            &["spec", "resources", "requests"],
            requests,
            Role::Value(None),
        ));
    }
    Some((
        &["spec", "containers"],
        spec.property("containers")?,
        Role::Table,
    ))
}

fn is_worth_opening(key: &str, node: &Node, is_required: bool) -> bool {
    let fields = node.property_names().len();
    let is_own = fields <= MAX_FIELDS || is_required;
    fields > 0 && is_own && !is_private(key, node) && !ends_with_any(key, &["template", "Template"])
}

fn is_deprecated(node: &Node) -> bool {
    let description = node.get("description").str().trim_start();
    description.to_lowercase().starts_with("deprecated") || description.contains("Deprecated:")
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
    if element.is("string") && ends_with_any(&key, &["bundle", "certificate", "certificates"]) {
        return Role::Other;
    }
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
