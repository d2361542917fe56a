//! The summary of a draft: its fields, and the related objects that they look up.

use std::collections::BTreeSet;

use super::leaf::{Leaf, Role};
use super::text::{COMMENT_WIDTH, first_sentence, label};
use super::{Section, columns, reference};
use crate::base::object::GroupKind;
use crate::base::text::first_few;
use crate::engine::authoring::Schemas;
use crate::engine::authoring::yaml::{comment, scalar};

/// How many of each a section shows. The rest are named in a comment.
const MAX_VALUES: usize = 10;
const MAX_REFERENCES: usize = 4;
const MAX_TABLES: usize = 3;
const MAX_NAMED_AS_LEFT_OUT: usize = 24;
const TABLE_ROWS: usize = 10;

/// The labels that any summary may print by itself.
const RESERVED_LABELS: [&str; 6] = ["Name", "Status", "Next", "Events", "Hidden", "Deleted"];

pub struct Summary<'a> {
    /// The lines of the list `fields`.
    pub fields: Vec<String>,
    /// The lines of the list `related`.
    pub related: Vec<String>,
    kind: &'a GroupKind,
    schemas: &'a Schemas,
    labels: BTreeSet<String>,
    related_names: BTreeSet<String>,
}

impl<'a> Summary<'a> {
    pub fn of(sections: &[Section], kind: &'a GroupKind, schemas: &'a Schemas) -> Self {
        let mut summary = Self {
            fields: Vec::new(),
            related: Vec::new(),
            kind,
            schemas,
            labels: RESERVED_LABELS.map(str::to_owned).into(),
            related_names: BTreeSet::new(),
        };
        for section in sections {
            let chosen = choose(&section.leaves);
            for leaf in &chosen {
                summary.add_field(section.name, leaf);
            }
            summary.add_left_out(&section.leaves, &chosen);
        }
        summary
    }

    fn add_field(&mut self, section: &str, leaf: &Leaf) {
        let name = self.new_label(section, leaf);
        if let Some(description) = leaf.node.get("description").non_empty_str() {
            self.fields.push(comment(&first_sentence(description)));
        }
        match leaf.role {
            Role::Reference => self.add_reference(&name, leaf),
            Role::Table => self.add_table(&name, leaf),
            _ => self.fields.push(leaf.entry(&name)),
        }
    }

    /// A label made of the leaf's keys. If it is taken, the name of the section is added to it.
    fn new_label(&mut self, section: &str, leaf: &Leaf) -> String {
        let mut keys: Vec<&str> = leaf.keys.iter().map(String::as_str).collect();
        if keys.first() == Some(&section) {
            keys.remove(0);
        }
        if let (Role::Reference, Some(last)) = (leaf.role, keys.last_mut()) {
            *last = reference::stem(last);
        }
        let name = label(&keys);
        if self.labels.insert(name.clone()) {
            name
        } else {
            format!("{name} ({section})")
        }
    }

    fn add_table(&mut self, name: &str, leaf: &Leaf) {
        self.fields.extend([
            format!("- name: {}", scalar(name)),
            format!("  each: {}", scalar(&format!("{}[*]", leaf.path()))),
            format!("  limit: {TABLE_ROWS}"),
            "  columns:".to_owned(),
        ]);
        for column in columns::of_list(leaf) {
            self.fields.push(format!("    {column}"));
        }
    }

    /// Adds a field with the names that are referred to, and one with their states if it can.
    fn add_reference(&mut self, name: &str, leaf: &Leaf) {
        self.add_computed(name, &reference::names_expression(leaf, "self"));
        let Some(kind) = reference::kind_to_look_up(leaf, self.kind, self.schemas) else {
            return;
        };
        let list = reference::stem(leaf.key());
        if !self.related_names.insert(list.to_owned()) {
            return;
        }
        self.related.push(format!(
            "- {{name: {}, group: {}, kind: {}, refs: {}}}",
            scalar(list),
            scalar(&kind.group),
            scalar(&kind.kind),
            scalar(&leaf.optional_cel("self"))
        ));
        self.add_computed(
            &format!("{name} state"),
            &format!("related.{list}.map(o, [state(o), message(o)].compact().join(': '))"),
        );
    }

    fn add_computed(&mut self, name: &str, cel: &str) {
        self.fields.push(format!("- name: {}", scalar(name)));
        self.fields.push(format!("  expression: {}", scalar(cel)));
    }

    /// Adds a comment with the paths of the leaves that were not chosen.
    fn add_left_out(&mut self, all: &[Leaf], chosen: &[&Leaf]) {
        let mut paths = Vec::new();
        for leaf in all {
            if !chosen.iter().any(|one| one.keys == leaf.keys) {
                paths.push(leaf.path());
            }
        }
        if paths.is_empty() {
            return;
        }
        let mut line = String::from("Left out:");
        for path in first_few(paths, MAX_NAMED_AS_LEFT_OUT) {
            if line.len() + path.len() > COMMENT_WIDTH {
                self.fields.push(comment(&line));
                line.clear();
            }
            line = format!("{line} {path}");
        }
        self.fields.push(comment(&line));
    }
}

/// The first leaves of each role, in the order in which a summary shows them.
fn choose(leaves: &[Leaf]) -> Vec<&Leaf> {
    let mut values = Vec::new();
    let mut references = Vec::new();
    let mut tables = Vec::new();
    let mut conditions = Vec::new();
    for leaf in leaves {
        match leaf.role {
            Role::Value(_) => values.push(leaf),
            Role::Reference => references.push(leaf),
            Role::Table if columns::of_list(leaf).is_empty() => {}
            Role::Table if leaf.keys == ["status", "conditions"] => conditions.push(leaf),
            Role::Table => tables.push(leaf),
            Role::Other => {}
        }
    }
    values.truncate(MAX_VALUES);
    references.truncate(MAX_REFERENCES);
    tables.truncate(MAX_TABLES);
    [values, references, tables, conditions].concat()
}
