//! A compiled Printer, ready to be run on objects. [`spec`](super::spec) explains each key.

use std::sync::Arc;

use super::{Definition, KindPattern, Rank};
use crate::base::value::Value;
use crate::engine::expr::{Cel, Function, Path};
use crate::engine::model::{State, Type};

/// A Printer that compiled, merged with those that it extends.
#[derive(Debug)]
pub struct Printer {
    /// Its own definition first, then the one that it extends, and so on.
    pub definitions: Vec<Arc<Definition>>,
    /// Those, and all that they import.
    pub sources: Vec<Arc<Definition>>,
    pub functions: Arc<[Function]>,
    pub related: Vec<Related>,
    pub variables: Vec<Variable>,
    pub states: Vec<StateRule>,
    pub columns: Vec<Field>,
    pub fields: Vec<Field>,
    /// Whether the generic summary follows its fields.
    pub generic_summary: bool,
}

impl Printer {
    pub fn name(&self) -> &str {
        match self.definitions.first() {
            Some(own) => &own.name,
            None => "",
        }
    }

    /// The name of the first of its sources that came from the cluster. A definition that only
    /// turns on publishing does not count, because it changes nothing in a summary.
    pub fn name_in_cluster(&self) -> Option<&str> {
        for definition in &self.sources {
            if definition.origin.rank == Rank::Cluster && !only_publishes(definition) {
                return Some(&definition.name);
            }
        }
        None
    }
}

fn only_publishes(definition: &Definition) -> bool {
    let keys = definition.document["spec"].entries();
    keys.iter()
        .all(|(key, _)| matches!(key.as_str(), "extends" | "publish"))
}

/// A compiled expression, and where it was written.
#[derive(Debug)]
pub struct Expression {
    /// Such as `Printer backups, spec.fields[0].expression`.
    pub site: String,
    pub code: Code,
}

#[derive(Debug)]
pub enum Code {
    Cel(Cel),
    Path(Path),
}

#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub value: Expression,
}

/// How to look up one list of other objects.
#[derive(Debug)]
pub struct Related {
    pub name: String,
    pub group: String,
    pub kind: Option<String>,
    pub kind_expression: Option<Expression>,
    pub categories: Vec<String>,
    pub refs: Option<Expression>,
    pub selector: Option<Expression>,
    pub field_selector: Option<Expression>,
    pub owned_by: Option<Expression>,
    pub owns: Option<Expression>,
    pub filter: Option<Expression>,
    /// If there are any, `filter` keeps only objects that have this object's name at one of them.
    pub name_paths: Vec<String>,
    pub all_namespaces: bool,
    pub on_demand: bool,
    pub role: Option<super::Role>,
}

impl Related {
    /// The kinds to look among, if the entry gives a pattern or a category in place of one kind.
    pub fn pattern(&self) -> Option<KindPattern<'_>> {
        KindPattern::of_related(&self.group, self.kind.as_deref(), &self.categories)
    }

    /// Whether it says among which kinds to look, and does not leave that to the references.
    pub fn limits_kinds(&self) -> bool {
        self.kind.is_some() || self.kind_expression.is_some() || self.pattern().is_some()
    }

    pub(super) fn expressions(&self) -> impl Iterator<Item = &Expression> {
        [
            &self.kind_expression,
            &self.refs,
            &self.selector,
            &self.field_selector,
            &self.owned_by,
            &self.owns,
            &self.filter,
        ]
        .into_iter()
        .flatten()
    }
}

#[derive(Debug)]
pub struct StateRule {
    pub when: Option<Expression>,
    pub state: State,
    pub message: Wording,
    pub next: Wording,
    pub progress_deadline_seconds: Option<u32>,
    pub since: Option<Expression>,
}

/// The text of a state rule. The fixed text is used when the expression is absent or gives nothing.
#[derive(Debug)]
pub struct Wording {
    pub computed: Option<Expression>,
    pub fixed: String,
}

/// A field of a summary, or a column.
#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub wide_only: bool,
    /// Whether it is a column with `publish: false`, which stock kubectl does not get.
    pub withheld: bool,
    pub when: Option<Expression>,
    pub default: Value,
    pub limit: Option<usize>,
    pub variables: Vec<Variable>,
    pub shape: Shape,
}

/// How a field is laid out.
#[derive(Debug)]
pub enum Shape {
    /// One value, shown as this type.
    Value(Expression, Type),
    /// Other fields under one label.
    Group(Vec<Field>),
    /// A row of these columns for each element.
    Table(Each, Vec<Field>),
    /// A title and these fields for each element.
    Blocks(Each, Option<Expression>, Vec<Field>),
}

/// The elements that a table or a list of blocks is shown for.
#[derive(Debug)]
pub struct Each {
    pub elements: Expression,
    /// Another name for the element, which is always `item` too.
    pub alias: Option<String>,
    /// If it is set, the elements are the values of a map, and this is the name of their key.
    pub key_name: Option<String>,
}
