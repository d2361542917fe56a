//! The summary of a draft: its fields, and the related objects that they look up.

use std::collections::BTreeSet;

use super::leaf::{Leaf, Role};
use super::text::label;
use super::{Section, columns, reference};
use crate::base::object::GroupKind;
use crate::base::text::more;
use crate::engine::authoring::Schemas;
use crate::engine::authoring::yaml::{comment, scalar};
use crate::engine::summary::Interest;

/// How many fields the spec and the status may have. The other keys are named in a comment.
const MAX_SPEC_FIELDS: usize = 10;
const MAX_STATUS_FIELDS: usize = 4;
/// How many of a section's fields may be tables, each of which takes several lines.
const MAX_TABLES: usize = 1;
/// How many may come from below one key, so that one large map does not crowd out the rest.
const MAX_BELOW_ONE_KEY: usize = 2;
const MAX_RELATED: usize = 2;
const LONGEST_LABEL: usize = 36;
const LONGEST_COMMENT: usize = 110;

/// The keys of a status that the Status line quotes, and one that is only for the scale subresource.
const NOT_FIELDS: [&str; 5] = ["conditions", "message", "phase", "reason", "selector"];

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
            let chosen = choose(section);
            for leaf in &chosen {
                summary.add_field(section.name, leaf);
            }
            summary.add_left_out(section, &chosen);
        }
        summary
    }

    fn add_field(&mut self, section: &str, leaf: &Leaf) {
        let name = self.new_label(section, leaf);
        match leaf.role {
            Role::Reference => self.add_reference(&name, leaf),
            Role::Table => self.add_table(&name, leaf),
            _ => self.fields.push(leaf.entry(&name)),
        }
    }

    /// A label made of the leaf's keys, where a long one has only the first and the last. If it is
    /// taken it has all of them, or else the name of its section too.
    fn new_label(&mut self, section: &str, leaf: &Leaf) -> String {
        let mut keys: Vec<&str> = leaf.names().iter().map(String::as_str).collect();
        if let (Role::Reference, Some(last)) = (leaf.role, keys.last_mut()) {
            *last = reference::stem(last);
        }
        let whole = label(&keys);
        while keys.len() > 2 && label(&keys).len() > LONGEST_LABEL {
            keys.remove(1);
        }
        for name in [label(&keys), whole.clone()] {
            if self.labels.insert(name.clone()) {
                return name;
            }
        }
        format!("{whole} ({section})")
    }

    fn add_table(&mut self, name: &str, leaf: &Leaf) {
        self.fields.extend([
            format!("- name: {}", scalar(name)),
            format!("  each: {}", scalar(&format!("{}[*]", leaf.path()))),
            "  columns:".to_owned(),
        ]);
        for column in columns::of_list(leaf) {
            self.fields.push(format!("    {column}"));
        }
    }

    /// Adds a field with the names that are referred to, and one with their states if it can.
    fn add_reference(&mut self, name: &str, leaf: &Leaf) {
        self.fields.push(reference::entry(leaf, name, "self"));
        let Some(kind) = reference::kind_to_look_up(leaf, self.kind, self.schemas) else {
            return;
        };
        let list = reference::stem(leaf.key());
        if self.related.len() == MAX_RELATED || !self.related_names.insert(list.to_owned()) {
            return;
        }
        self.related.push(format!(
            "- {{name: {}, group: {}, kind: {}, role: dependsOn, refs: {}}}",
            scalar(list),
            scalar(&kind.group),
            scalar(&kind.kind),
            scalar(&leaf.optional_cel("self"))
        ));
        self.fields.push(columns::computed(
            &format!("{name} state"),
            &format!("related.{list}.map(o, state(o))"),
        ));
    }

    /// Adds a comment with the section's keys of which nothing is shown, the most telling first.
    fn add_left_out(&mut self, section: &Section, chosen: &[&Leaf]) {
        let mut seen: BTreeSet<&str> = chosen.iter().map(|leaf| top_key(leaf)).collect();
        if section.name == "status" {
            seen.extend(NOT_FIELDS);
        }
        let mut keys = Vec::new();
        for leaf in &section.leaves {
            if seen.insert(top_key(leaf)) {
                keys.push(top_key(leaf));
            }
        }
        if keys.is_empty() {
            return;
        }
        let mut line = format!("Also in the {}:", section.name);
        for (position, key) in keys.iter().enumerate() {
            if line.len() + key.len() > LONGEST_COMMENT {
                line = format!("{line} {}", more(keys.len() - position));
                break;
            }
            line = format!("{line} {key}");
        }
        self.fields.push(comment(&line));
    }
}

/// The key of the spec or the status that a leaf is at or below.
fn top_key(leaf: &Leaf) -> &str {
    match leaf.keys.as_slice() {
        [section, key, ..] if section == "spec" || section == "status" => key,
        keys => keys.first().map_or("", String::as_str),
    }
}

/// The most telling leaves of a section, with its tables last.
fn choose(section: &Section) -> Vec<&Leaf> {
    let is_status = section.name == "status";
    let most = if is_status {
        MAX_STATUS_FIELDS
    } else {
        MAX_SPEC_FIELDS
    };
    let top_keys: BTreeSet<&str> = section.candidates().iter().map(top_key).collect();
    // Where nearly all is below one key, as with `forProvider`, that key is the spec.
    let most_below_one_key = MAX_BELOW_ONE_KEY.max(most / top_keys.len().max(1));
    let mut chosen: Vec<&Leaf> = Vec::new();
    let mut tables = 0;
    for leaf in section.candidates() {
        let key = top_key(leaf);
        let siblings = chosen.iter().filter(|one| top_key(one) == key).count();
        if leaf.role == Role::Other
            || leaf.interest() == Interest::Low
            || is_status && NOT_FIELDS.contains(&key)
            || siblings == most_below_one_key
        {
            continue;
        }
        if leaf.role == Role::Table {
            if tables == MAX_TABLES || columns::of_list(leaf).is_empty() {
                continue;
            }
            tables += 1;
        }
        chosen.push(leaf);
        if chosen.len() == most {
            break;
        }
    }
    chosen.sort_by_key(|leaf| leaf.role == Role::Table);
    chosen
}
