//! Printers: their format, where they come from, and compiling them.

mod builtin;
mod catalog;
mod compile;
#[cfg(test)]
mod crd;
mod definition;
mod locate;
pub mod schema;
pub mod spec;
pub mod status;

use std::sync::Arc;

pub use self::catalog::{ByVersion, Catalog};
pub use self::definition::{Definition, Origin, Problem, Rank};
use crate::base::value::Value;
use crate::engine::expr::{Cel, Function, Path};
use crate::engine::model::{State, Type};

/// A Printer that compiled, merged with those that it extends.
#[derive(Debug)]
pub struct Printer {
    /// Its own definition first, then what that extends, and so on.
    pub definitions: Vec<Arc<Definition>>,
    pub functions: Arc<[Function]>,
    pub related: Vec<Related>,
    pub variables: Vec<Variable>,
    pub states: Vec<StateRule>,
    pub columns: Vec<Field>,
    pub fields: Vec<Field>,
}

impl Printer {
    pub fn name(&self) -> &str {
        self.definitions.first().map_or("", |own| &own.name)
    }

    /// The name of the first definition in it that came from the cluster. One that only turns on publishing
    /// changes nothing in a summary.
    pub fn name_in_cluster(&self) -> Option<&str> {
        let prints = |spec: &Value| {
            spec.entries()
                .iter()
                .any(|(key, _)| !matches!(key.as_str(), "extends" | "publish"))
        };
        let definition = self
            .definitions
            .iter()
            .find(|one| one.origin.rank == Rank::Cluster && prints(&one.document["spec"]))?;
        Some(&definition.name)
    }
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

#[derive(Debug)]
pub struct Related {
    pub name: String,
    pub group: String,
    pub kind: Option<String>,
    pub refs: Option<Expression>,
    pub selector: Option<Expression>,
    pub field_selector: Option<Expression>,
    pub owned_by: Option<Expression>,
    pub owns: Option<Expression>,
    pub filter: Option<Expression>,
    pub all_namespaces: bool,
    pub on_demand: bool,
}

impl Related {
    fn expressions(&self) -> impl Iterator<Item = &Expression> {
        [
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
}

/// Text that is computed, or else fixed.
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
    /// Whether a column is kept out of stock kubectl.
    pub withheld: bool,
    pub when: Option<Expression>,
    pub default: Value,
    pub limit: Option<usize>,
    pub variables: Vec<Variable>,
    pub shape: Shape,
}

#[derive(Debug)]
pub enum Shape {
    Value(Expression, Type),
    Group(Vec<Field>),
    Table(Each, Vec<Field>),
    Blocks(Each, Option<Expression>, Vec<Field>),
}

#[derive(Debug)]
pub struct Each {
    pub elements: Expression,
    pub alias: Option<String>,
}

#[cfg(test)]
mod tests;
