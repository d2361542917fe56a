//! Writes a first Printer for a kind, from its schema, its CRD's columns and objects of the kind.
//!
//! `leaf` lists and ranks the fields of the schema. `columns` writes the table from them and
//! `fields` the summary, with the help of `reference` and `text`. This file puts the parts together.
//! The YAML is written line by line, because a serialiser cannot write comments.

mod columns;
mod fields;
mod leaf;
mod reference;
mod text;

use self::fields::Summary;
use self::leaf::{Leaf, leaves};
use super::Schemas;
use super::node::Node;
use super::yaml::{comment, scalar};
use crate::base::object::Object;
use crate::base::text::{count, or_list, shell_word};
use crate::base::value::Value;
use crate::engine::printer::spec::API_VERSION;
use crate::engine::publish;
use crate::engine::snapshot::Resource;

/// The leaves of the spec or of the status, with the most telling first.
struct Section {
    name: &'static str,
    leaves: Vec<Leaf>,
    /// How many of them, from the first on, may be shown.
    candidates: usize,
}

/// What is known of how a kind is used, besides its schema.
struct Usage<'a> {
    samples: &'a [Object],
    columns: &'a [Value],
}

impl Usage<'_> {
    fn is_set(&self, leaf: &Leaf) -> bool {
        self.samples.iter().any(|sample| leaf.is_set_in(sample))
    }

    fn is_column(&self, leaf: &Leaf) -> bool {
        let path = leaf.path();
        self.columns
            .iter()
            .any(|column| column["jsonPath"].str() == path && column["priority"].int() < Some(1))
    }
}

/// The text of a Printer. `crd_columns` are the CRD's `additionalPrinterColumns`.
/// `samples` are objects of the kind, which show what its users set. There may be none.
pub fn draft(
    resource: &Resource,
    schemas: &Schemas,
    crd_columns: &[Value],
    samples: &[Object],
) -> String {
    let mut crd_columns = Vec::from_iter(publish::crd::own(crd_columns).cloned());
    crd_columns.retain(|column| !column["jsonPath"].str().contains("kubectl-precis"));
    let root = match schemas.of(resource) {
        Some(served) => served.root.clone(),
        None => Node::without_schema(&resource.kind.kind),
    };
    let usage = Usage {
        samples,
        columns: &crd_columns,
    };
    let sections = [Section::spec(&root, &usage), Section::status(&root, &usage)];
    let summary = Summary::of(&sections, &resource.kind, schemas);
    let columns = if crd_columns.is_empty() {
        columns::guessed(&sections)
    } else {
        columns::of_crd(&crd_columns, &resource.kind, schemas)
    };

    let mut text = header(resource, samples.len());
    if !summary.related.is_empty() {
        text += &list("related", &summary.related);
    }
    text += &example_state(&root);
    text += &list("columns", &columns);
    text += &list("fields", &summary.fields);
    text
}

impl Section {
    /// Some kinds, such as ConfigMap, have their settings at the top level. They count as spec.
    fn spec(root: &Node, usage: &Usage<'_>) -> Self {
        const STANDARD_KEYS: [&str; 5] = ["apiVersion", "kind", "metadata", "spec", "status"];
        let mut found = leaves_below(root, "spec");
        for leaf in leaves(root, &[], 0) {
            if !STANDARD_KEYS.contains(&leaf.keys[0].as_str()) {
                found.push(leaf);
            }
        }
        Self::ranked("spec", found, usage)
    }

    fn status(root: &Node, usage: &Usage<'_>) -> Self {
        Self::ranked("status", leaves_below(root, "status"), usage)
    }

    /// What the samples set comes first, then what the CRD's author made a column of. If the samples
    /// set anything, nothing else is worth a line.
    fn ranked(name: &'static str, mut leaves: Vec<Leaf>, usage: &Usage<'_>) -> Self {
        leaves.retain(|leaf| leaf.key() != "observedGeneration");
        leaves
            .sort_by_cached_key(|leaf| (!usage.is_set(leaf), !usage.is_column(leaf), leaf.rank()));
        let candidates = match leaves.iter().filter(|leaf| usage.is_set(leaf)).count() {
            0 => leaves.len(),
            set => set,
        };
        Self {
            name,
            leaves,
            candidates,
        }
    }

    fn candidates(&self) -> &[Leaf] {
        &self.leaves[..self.candidates]
    }
}

fn leaves_below(root: &Node, key: &str) -> Vec<Leaf> {
    match root.property(key) {
        Some(node) => leaves(&node, &[key.to_owned()], 0),
        None => Vec::new(),
    }
}

/// The text from the top of the file to the end of `match`.
fn header(resource: &Resource, samples: usize) -> String {
    let full_name = resource.full_name();
    let mut source = format!("the schema of {}", resource.version);
    if samples > 0 {
        source = format!("{source} and {}", count(samples, "object"));
    }
    let about = comment(&format!(
        "A draft Printer for {}, from {source}. Keep what people ask about.",
        resource.kind
    ));
    let try_it = comment(&format!(
        "Try it: kubectl precis {} --printers FILE",
        shell_word(&full_name)
    ));
    let name = scalar(&full_name);
    let group = scalar(&resource.kind.group);
    let kind = scalar(&resource.kind.kind);
    let mut text = format!(
        "\
{about}
{try_it}
# Check it: kubectl precis printer check FILE
apiVersion: {API_VERSION}
kind: Printer
metadata:
  name: {name}
spec:
  match:
    group: {group}
    kinds: [{kind}]
"
    );
    if !resource.short_names.is_empty() {
        let names: Vec<String> = resource
            .short_names
            .iter()
            .map(|name| scalar(name))
            .collect();
        text += &format!("    shortNames: {{{kind}: [{}]}}\n", names.join(", "));
    }
    text
}

/// A key of the spec, with these lines as its list.
fn list(key: &str, lines: &[String]) -> String {
    // With nothing but comments below it, the key would be null.
    let mut text = if lines.iter().any(|line| line.starts_with('-')) {
        format!("  {key}:\n")
    } else {
        format!("  {key}: []\n")
    };
    for line in lines {
        text += &format!("    {line}\n");
    }
    text
}

/// A state rule that is commented out. It tests the kind's phase if it has one.
fn example_state(root: &Node) -> String {
    let mut text = "  # The state comes from the conditions and the phase. \
                    Where that is not enough, add rules:\n"
        .to_owned();
    let mut when = "condition(self, 'Ready').status == 'False'".to_owned();
    if let Some((key, node)) = phase_field(root) {
        let allowed = node.get("enum").list();
        let phases: Vec<String> = allowed.iter().map(Value::to_string).collect();
        if !phases.is_empty() {
            let note = format!("(.status.{key} is {})", or_list(&phases));
            text += &format!("  {}\n", comment(&note));
        }
        let failing = phases.iter().find(|phase| phase.contains("Fail"));
        let example = failing.or(phases.last()).map_or("Failed", String::as_str);
        when = format!(
            "self.status.{key} == '{}'",
            example.replace(['\'', '\\'], "")
        );
    }
    let when = scalar(&when);
    text += "  # states:\n";
    text += &format!("  #   - {{when: {when}, state: Failed, next: What to do about it}}\n");
    text
}

/// The key and the schema of `status.phase`, or else of `status.state`.
fn phase_field(root: &Node) -> Option<(&'static str, Node)> {
    let status = root.property("status")?;
    for key in ["phase", "state"] {
        if let Some(node) = status.property(key)
            && node.is("string")
        {
            return Some((key, node));
        }
    }
    None
}
