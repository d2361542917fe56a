//! Writes a first Printer for a kind, from its schema and its CRD's columns.

mod leaf;
mod reference;

use std::collections::BTreeSet;

use self::leaf::{Leaf, Role, label, leaves};
use super::node::Node;
use super::yaml::{comment, scalar};
use super::{Schemas, Severity, check};
use crate::base::text::{first_few, or_list, shell_word, squash};
use crate::base::value::{Value, value};
use crate::engine::printer::spec::API_VERSION;
use crate::engine::printer::{Catalog, Definition, Origin, Rank};
use crate::engine::snapshot::Resource;

/// How many of each a section shows. The rest are named in a comment.
const VALUES: usize = 10;
const REFERENCES: usize = 4;
const TABLES: usize = 3;
const TABLE_COLUMNS: usize = 5;
const TABLE_ROWS: usize = 10;
/// How many columns a kind gets whose CRD has none.
const GUESSED_COLUMNS: usize = 3;
const LEFT_OUT_NAMED: usize = 24;
const COMMENT_WIDTH: usize = 110;

/// The text of a Printer. `columns` are the CRD's `additionalPrinterColumns`.
pub fn draft(resource: &Resource, schemas: &Schemas, columns: &[Value]) -> String {
    let served = schemas.of(resource);
    let root = served.map_or_else(
        || Node::unseen(&resource.kind.kind),
        |served| served.root.clone(),
    );
    let sections = sections(&root);
    let mut draft = Draft {
        resource,
        schemas,
        fields: Vec::new(),
        related: Vec::new(),
        labels: BTreeSet::new(),
    };
    draft
        .labels
        .extend(["Name", "Status", "Next", "Events", "Hidden", "Deleted"].map(str::to_owned));
    sections
        .iter()
        .for_each(|(name, leaves)| draft.section(name, leaves));

    let mut lines = draft.header();
    if !draft.related.is_empty() {
        lines.extend(
            [
                "",
                "  # Other objects to look up. Each is a list, read as related.NAME.",
                "  related:",
            ]
            .map(String::from),
        );
        lines.extend(
            draft
                .related
                .iter()
                .map(|(_, entry)| format!("    - {entry}")),
        );
    }
    lines.extend(states(&root));
    lines.extend(
        [
            "",
            "  # The table of `kubectl precis get`. NAME, STATE and AGE come by themselves.",
        ]
        .map(String::from),
    );
    lines.extend(listed("columns", draft.columns(columns, &sections)));
    lines.extend(
        [
            "",
            "  # The summary, in this order. An empty field takes no line.",
        ]
        .map(String::from),
    );
    lines.extend(listed("fields", draft.fields));
    lines.extend(
        [
            "",
            "  # With the server installed, stock kubectl can show these too.",
        ]
        .map(String::from),
    );
    lines.push("  # publish: {summary: true, columns: true}".to_owned());
    lines.join("\n") + "\n"
}

/// The spec, with whatever else stands at the top, and then the status.
fn sections(root: &Node) -> [(&'static str, Vec<Leaf>); 2] {
    let below = |key: &str| {
        root.property(key)
            .map(|node| leaves(&node, &[key.to_owned()], true, 0))
            .unwrap_or_default()
    };
    let is_apart = |leaf: &Leaf| {
        ["apiVersion", "kind", "metadata", "spec", "status"].contains(&leaf.keys[0].as_str())
    };
    let top = leaves(root, &[], true, 0)
        .into_iter()
        .filter(|leaf| !is_apart(leaf));
    let mut sections = [
        (
            "spec",
            below("spec").into_iter().chain(top).collect::<Vec<_>>(),
        ),
        ("status", below("status")),
    ];
    for (_, leaves) in &mut sections {
        leaves.retain(|leaf| leaf.key() != "observedGeneration");
        leaves.sort_by_key(Leaf::rank);
    }
    sections
}

/// A key and its list. A key with nothing but comments below it would be null.
fn listed(key: &str, lines: Vec<String>) -> Vec<String> {
    let head = if lines.iter().any(|line| line.starts_with('-')) {
        format!("  {key}:")
    } else {
        format!("  {key}: []")
    };
    [head]
        .into_iter()
        .chain(lines.iter().map(|line| format!("    {line}")))
        .collect()
}

fn states(root: &Node) -> Vec<String> {
    let status = root.property("status");
    let phase = ["phase", "state"].into_iter().find_map(|key| {
        let node = status
            .as_ref()?
            .property(key)
            .filter(|node| node.is("string"))?;
        Some((
            key,
            node.get("enum")
                .list()
                .iter()
                .map(Value::to_string)
                .collect::<Vec<_>>(),
        ))
    });
    let mut notes = vec![
        "The state comes from the conditions and the phase. Where that is not enough, add rules:"
            .to_owned(),
    ];
    let when = match &phase {
        Some((key, values)) => {
            notes.extend(
                (!values.is_empty()).then(|| format!("(.status.{key} is {})", or_list(values))),
            );
            let failed = values
                .iter()
                .find(|value| value.contains("Fail"))
                .or(values.last());
            format!(
                "self.status.{key} == '{}'",
                failed
                    .map_or("Failed", String::as_str)
                    .replace(['\'', '\\'], "")
            )
        }
        None => "condition(self, 'Ready').status == 'False'".to_owned(),
    };
    let rule = format!(
        "  #   - {{when: {}, state: Failed, next: What to do about it}}",
        scalar(&when)
    );
    let notes = notes.iter().map(|note| format!("  {}", comment(note)));
    [String::new()]
        .into_iter()
        .chain(notes)
        .chain(["  # states:".to_owned(), rule])
        .collect()
}

struct Draft<'a> {
    resource: &'a Resource,
    schemas: &'a Schemas,
    fields: Vec<String>,
    /// The name and the text of each entry.
    related: Vec<(String, String)>,
    labels: BTreeSet<String>,
}

impl Draft<'_> {
    fn header(&self) -> Vec<String> {
        let Resource {
            kind,
            version,
            short_names,
            ..
        } = self.resource;
        let name = self.resource.full_name();
        let mut lines = vec![
            comment(&format!(
                "A draft Printer for {kind}, from the schema of {version}. Keep what people ask about."
            )),
            comment(&format!(
                "Try it: kubectl precis {} --printers FILE",
                shell_word(&name)
            )),
            comment("Check it: kubectl precis printer check FILE"),
            format!(
                "apiVersion: {API_VERSION}\nkind: Printer\nmetadata:\n  name: {}\nspec:\n  match:",
                scalar(&name)
            ),
            format!(
                "    group: {}\n    kinds: [{}]",
                scalar(&kind.group),
                scalar(&kind.kind)
            ),
        ];
        let short: Vec<String> = short_names.iter().map(|short| scalar(short)).collect();
        lines.extend((!short.is_empty()).then(|| {
            format!(
                "    shortNames: {{{}: [{}]}}",
                scalar(&kind.kind),
                short.join(", ")
            )
        }));
        lines
    }

    fn columns(&self, declared: &[Value], sections: &[(&str, Vec<Leaf>)]) -> Vec<String> {
        if declared.is_empty() {
            let leaves = sections
                .iter()
                .flat_map(|(_, leaves)| leaves)
                .filter(|leaf| leaf.keys.len() <= 2);
            let is_short = |leaf: &&Leaf| {
                !leaf.node.is("array") && !leaf.node.is("object") && leaf.key() != "message"
            };
            let mut values: Vec<&Leaf> = leaves
                .filter(|leaf| matches!(leaf.role, Role::Value(_)))
                .filter(is_short)
                .collect();
            values.retain(|leaf| !["name", "namespace", "state", "age"].contains(&leaf.key()));
            values.sort_by_key(|leaf| leaf.rank());
            let heading = |leaf: &Leaf| label(leaf.keys.last()).replace(' ', "-");
            return values
                .iter()
                .take(GUESSED_COLUMNS)
                .map(|leaf| value_entry(&heading(leaf), leaf))
                .collect();
        }
        declared
            .iter()
            .flat_map(|column| self.column(column))
            .collect()
    }

    /// A CRD's column. The API server takes some that cannot work, and those are commented out.
    fn column(&self, column: &Value) -> Vec<String> {
        let column = column.retain(|key| ["name", "type", "jsonPath", "priority"].contains(&key));
        let shown = ["name", "type", "jsonPath"]
            .map(|key| format!("{key}: {}", scalar(&column[key].to_string())));
        let priority = column["priority"]
            .int()
            .filter(|priority| *priority > 0)
            .map(|_| ", priority: 1");
        let line = format!("- {{{}{}}}", shown.join(", "), priority.unwrap_or_default());
        let kind = &self.resource.kind;
        let spec =
            value!({"match": {"group": kind.group, "kinds": [kind.kind]}, "columns": [column]});
        let trial = value!({"apiVersion": API_VERSION, "kind": "Printer", "metadata": {"name": "trial"}, "spec": spec});
        let trial = Definition::new(
            trial,
            Origin {
                rank: Rank::Flag,
                file: None,
            },
        );
        match check(&[trial], &Catalog::default(), self.schemas)
            .iter()
            .find(|found| found.severity == Severity::Error)
        {
            Some(error) => {
                vec![
                    comment(&format!(
                        "The CRD has this too, but {}",
                        error.problem.cause
                    )),
                    format!("# {line}"),
                ]
            }
            None => vec![line],
        }
    }

    fn section(&mut self, name: &str, leaves: &[Leaf]) {
        let is_conditions =
            |leaf: &Leaf| leaf.path() == ".status.conditions" && leaf.role == Role::Table;
        let first = |most: usize, wanted: &dyn Fn(&Leaf) -> bool| {
            leaves
                .iter()
                .filter(|leaf| wanted(leaf))
                .take(most)
                .collect()
        };
        let chosen: [Vec<&Leaf>; 4] = [
            first(VALUES, &|leaf| matches!(leaf.role, Role::Value(_))),
            first(REFERENCES, &|leaf| leaf.role == Role::Reference),
            first(TABLES, &|leaf| {
                leaf.role == Role::Table && !is_conditions(leaf) && !table_columns(leaf).is_empty()
            }),
            first(1, &|leaf| {
                is_conditions(leaf) && !table_columns(leaf).is_empty()
            }),
        ];
        let chosen = chosen.concat();
        chosen.iter().for_each(|leaf| self.field(name, leaf));
        let left_out = leaves
            .iter()
            .filter(|leaf| !chosen.iter().any(|one| one.keys == leaf.keys));
        let mut line = String::from("Left out:");
        for path in first_few(left_out.map(Leaf::path), LEFT_OUT_NAMED) {
            if line.len() + path.len() > COMMENT_WIDTH {
                self.fields.push(comment(&std::mem::take(&mut line)));
            }
            line = format!("{line} {path}");
        }
        self.fields
            .extend((chosen.len() < leaves.len()).then(|| comment(&line)));
    }

    fn field(&mut self, section: &str, leaf: &Leaf) {
        let mut keys = leaf.keys[usize::from(leaf.keys[0] == section)..].to_vec();
        if let (Role::Reference, Some(last)) = (leaf.role, keys.last_mut()) {
            *last = reference::stem(last).to_owned();
        }
        let mut name = label(&keys);
        if !self.labels.insert(name.clone()) {
            name = format!("{name} ({section})");
        }
        self.fields
            .extend(purpose(&leaf.node).map(|sentence| comment(&sentence)));
        match leaf.role {
            Role::Reference => self.reference(&name, leaf),
            Role::Table => {
                let (name, each) = (scalar(&name), scalar(&format!("{}[*]", leaf.path())));
                let head = [
                    format!("- name: {name}"),
                    format!("  each: {each}"),
                    format!("  limit: {TABLE_ROWS}"),
                ];
                self.fields
                    .extend(head.into_iter().chain(["  columns:".to_owned()]));
                self.fields.extend(
                    table_columns(leaf)
                        .iter()
                        .map(|column| format!("    {column}")),
                );
            }
            _ => self.fields.push(value_entry(&name, leaf)),
        }
    }

    fn reference(&mut self, name: &str, leaf: &Leaf) {
        self.fields.extend([
            format!("- name: {}", scalar(name)),
            format!(
                "  expression: {}",
                scalar(&reference::spelled(leaf, "self"))
            ),
        ]);
        let lookup = reference::lookup(leaf, &self.resource.kind, self.schemas);
        if let Some((list, entry)) =
            lookup.filter(|(list, _)| self.related.iter().all(|(taken, _)| taken != list))
        {
            let states =
                format!("related.{list}.map(o, [state(o), message(o)].compact().join(': '))");
            self.fields.extend([
                format!("- name: {}", scalar(&format!("{name} state"))),
                format!("  expression: {}", scalar(&states)),
            ]);
            self.related.push((list, entry));
        }
    }
}

fn value_entry(name: &str, leaf: &Leaf) -> String {
    let shown_as = if let Role::Value(Some(shown_as)) = leaf.role {
        format!(", type: {shown_as}")
    } else {
        String::new()
    };
    format!(
        "- {{name: {}{shown_as}, jsonPath: {}}}",
        scalar(name),
        scalar(&leaf.path())
    )
}

fn table_columns(list: &Leaf) -> Vec<String> {
    // What names a row comes first, and long text last.
    const FIRST: [&str; 5] = ["name", "type", "kind", "status", "reason"];
    let is_conditions = |leaf: &Leaf| {
        let has = |key: &str| {
            leaf.node
                .element()
                .property(key)
                .is_some_and(|part| part.is("string"))
        };
        leaf.keys == ["conditions"] && has("type") && has("status")
    };
    let mut leaves = leaves(&list.node.element(), &[], true, 1);
    leaves.retain(|leaf| {
        matches!(leaf.role, Role::Value(_) | Role::Reference) || is_conditions(leaf)
    });
    // In a list of settings, a `value` may be a credential.
    leaves.retain(|leaf| !["observedGeneration", "value"].contains(&leaf.key()));
    let place = |leaf: &Leaf| {
        FIRST
            .iter()
            .position(|first| leaf.keys == [*first])
            .unwrap_or(FIRST.len())
    };
    leaves.sort_by_key(|leaf| {
        (
            place(leaf),
            leaf.role != Role::Reference,
            leaf.key() != "message",
            leaf.rank(),
        )
    });
    leaves.truncate(TABLE_COLUMNS);
    leaves.sort_by_key(|leaf| leaf.key() == "message" || is_conditions(leaf));
    let computed = |name: &str, cel: &str| {
        format!("- {{name: {}, expression: {}}}", scalar(name), scalar(cel))
    };
    let column = |leaf: &Leaf| match leaf.role {
        Role::Reference => computed(
            &label(&[reference::stem(leaf.key()).to_owned()]),
            &reference::spelled(leaf, "item"),
        ),
        Role::Table => computed(
            "Conditions",
            "asList(item.?conditions).map(c, [c.?type, c.?status].join('='))",
        ),
        _ if leaf.key() == "lastTransitionTime" => value_entry("Changed", leaf),
        _ => value_entry(&label(&leaf.keys), leaf),
    };
    leaves.iter().map(column).collect()
}

/// The first sentence of a field's description.
fn purpose(node: &Node) -> Option<String> {
    let description = squash(node.get("description").non_empty_str()?);
    let is_end = |(at, _): &(usize, &str)| {
        !["i.e", "e.g"]
            .iter()
            .any(|short| description[..*at].ends_with(short))
    };
    let sentence = description
        .match_indices(". ")
        .find(is_end)
        .map_or(&*description, |(at, _)| &description[..=at]);
    let kept: String = sentence.chars().take(COMMENT_WIDTH).collect();
    Some(if kept.len() < sentence.len() {
        format!(
            "{}...",
            kept.rsplit_once(' ').map_or(&*kept, |(words, _)| words)
        )
    } else {
        kept
    })
}
