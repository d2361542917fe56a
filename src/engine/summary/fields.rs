//! Fills in a Printer's fields and columns.

use super::budget::steps;
use super::evaluator::{Element, Evaluator, Scope};
use crate::base::redact;
use crate::base::value::{BYTES_PER_NODE, Value};
use crate::engine::expr::EvalError;
use crate::engine::model::{Block, Body, Cell, Entry, Table, Type};
use crate::engine::printer::{Each, Expression, Field, Shape};

/// How many elements are shown where the Printer sets no `limit`.
const USUAL_LIMIT: usize = 50;
/// What an element costs by itself, so that nested `each` fields cannot multiply for free.
const ELEMENT_COST: i64 = 20;

/// The rows or blocks that were made of a list.
struct Filled<T> {
    items: Vec<T>,
    /// How many elements were past the limit, or past the budget.
    left_out: usize,
}

impl Evaluator<'_> {
    /// The fields that are not empty.
    pub fn fields(&self) -> Vec<Entry> {
        self.entries(&self.printer.fields, &self.root)
    }

    /// Every column, empty ones too.
    pub fn columns(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for column in self.shown(&self.printer.columns) {
            entries.push(Entry::new(
                &column.name,
                Body::Value(self.cell(column, &self.root)),
            ));
        }
        entries
    }

    /// A column's cell, in which a date is the time itself and not its distance from now.
    pub fn timeless_cell(&self, column: &Field) -> Cell {
        let Shape::Value(time, Type::Date | Type::Age) = &column.shape else {
            return self.cell(column, &self.root);
        };
        match (
            self.holds(column.when.as_ref(), &self.root),
            self.value(time, &self.root),
        ) {
            (Ok(true), Ok(time)) => Cell::text(time.or(&column.default).to_string()),
            _ => Cell::default(),
        }
    }

    fn shown<'f>(&self, fields: &'f [Field]) -> impl Iterator<Item = &'f Field> {
        let wide = self.session.options().wide;
        fields.iter().filter(move |field| wide || !field.wide_only)
    }

    fn entries(&self, fields: &[Field], scope: &Scope<'_>) -> Vec<Entry> {
        let mut entries = Vec::new();
        for field in self.shown(fields) {
            let body = self.body(field, scope);
            if !body.is_empty() {
                entries.push(Entry::new(&field.name, body));
            }
        }
        entries
    }

    fn cell(&self, column: &Field, scope: &Scope<'_>) -> Cell {
        match self.body(column, scope) {
            Body::Value(cell) => cell,
            _ => Cell::default(),
        }
    }

    /// A field's content. An error shows in that one field, and the rest of the summary prints.
    fn body(&self, field: &Field, scope: &Scope<'_>) -> Body {
        self.charge(field.name.len() / BYTES_PER_NODE);
        match self.try_body(field, scope) {
            Ok(body) => body,
            // It gets no default: "none" would be a claim about objects that nobody has seen.
            Err(EvalError::Unknown) => Body::Value(Cell::default()),
            Err(error) => Body::Value(self.session.error_cell(error)),
        }
    }

    fn try_body(&self, field: &Field, scope: &Scope<'_>) -> Result<Body, EvalError> {
        if !self.holds(field.when.as_ref(), scope)? {
            return Ok(Body::Value(Cell::default()));
        }
        let body = self.fill(field, scope)?;
        if body.is_empty() {
            self.charge(field.default.size() - 1);
            let default = Cell::typed(
                field.default.clone(),
                Type::String,
                self.session.now(),
                usize::MAX,
            );
            return Ok(Body::Value(default));
        }
        Ok(body)
    }

    /// The Printer's own values cost what an expression's result would, since `each` repeats them.
    fn charge(&self, nodes: usize) {
        self.session.budget.spend(steps(nodes));
    }

    fn limit(&self, field: &Field) -> usize {
        self.session
            .options()
            .limit(field.limit.unwrap_or(USUAL_LIMIT))
    }

    fn fill(&self, field: &Field, scope: &Scope<'_>) -> Result<Body, EvalError> {
        match &field.shape {
            // Published text has no clock to count from.
            Shape::Value(_, Type::Date | Type::Age)
                if self.session.summariser.withhold.is_some() =>
            {
                Err(EvalError::Unknown)
            }
            Shape::Value(expression, shown_as) => {
                let value = self.value(expression, &scope.inner(&field.variables, None))?;
                Ok(Body::Value(Cell::typed(
                    value,
                    *shown_as,
                    self.session.now(),
                    self.limit(field),
                )))
            }
            Shape::Group(fields) => Ok(Body::Group(
                self.entries(fields, &scope.inner(&field.variables, None)),
            )),
            Shape::Table(each, columns) => {
                let rows = self.fill_each(field, each, scope, |scope| self.row(columns, scope))?;
                let headings = self
                    .shown(columns)
                    .map(|column| column.name.clone())
                    .collect();
                Ok(Body::Table(Table {
                    headings,
                    rows: rows.items,
                    left_out: rows.left_out,
                    ..Table::default()
                }))
            }
            Shape::Blocks(each, title, fields) => {
                let mut blocks = self.fill_each(field, each, scope, |scope| Block {
                    title: self.title(title.as_ref(), scope),
                    entries: self.entries(fields, scope),
                })?;
                blocks
                    .items
                    .retain(|block| !block.title.is_empty() || !block.entries.is_empty());
                Ok(Body::Blocks {
                    blocks: blocks.items,
                    left_out: blocks.left_out,
                })
            }
        }
    }

    fn row(&self, columns: &[Field], scope: &Scope<'_>) -> Vec<Cell> {
        self.shown(columns)
            .map(|column| self.cell(column, scope))
            .collect()
    }

    fn title(&self, title: Option<&Expression>, scope: &Scope<'_>) -> String {
        let Some(title) = title else {
            return String::new();
        };
        match self.value(title, scope) {
            Ok(title) => redact::shown(&title).to_string(),
            Err(error @ EvalError::Failed(_)) => self.session.error_cell(error).text,
            Err(_) => String::new(),
        }
    }

    /// Calls `fill` for each of the first elements, in a scope that has that element.
    fn fill_each<T>(
        &self,
        field: &Field,
        each: &Each,
        scope: &Scope<'_>,
        fill: impl Fn(&Scope<'_>) -> T,
    ) -> Result<Filled<T>, EvalError> {
        let elements = each_element(each, self.elements(&each.elements, scope)?)?;
        let count = elements.len();
        let budget = &self.session.budget;
        let mut items = Vec::new();
        for element in elements.into_iter().take(self.limit(field)) {
            if budget.fuel() <= 0 {
                break;
            }
            budget.spend(ELEMENT_COST);
            items.push(fill(&scope.inner(&field.variables, Some(element))));
        }
        let left_out = count - items.len();
        Ok(Filled { items, left_out })
    }
}

/// The values that `each` has found or, with `keyAs`, the entries of those maps.
fn each_element(each: &Each, found: Vec<Value>) -> Result<Vec<Element<'_>>, EvalError> {
    let alias = each.alias.as_deref();
    let mut elements = Vec::new();
    for value in found {
        let Some(key_name) = each.key_name.as_deref() else {
            let key = None;
            elements.push(Element { value, alias, key });
            continue;
        };
        if !value.is_map() && !value.is_null() {
            let site = &each.elements.site;
            return Err(EvalError::Failed(format!("{site}: keyAs needs a map")));
        }
        for (key, value) in value.entries() {
            // A null field is absent, as it is in CEL.
            if !value.is_null() {
                elements.push(Element {
                    value: value.clone(),
                    alias,
                    key: Some((key_name, key.as_str().into())),
                });
            }
        }
    }
    Ok(elements)
}

/// Drops the columns that a field stands in for, so that no label is shown twice.
pub(super) fn drop_namesakes(columns: &mut Vec<Entry>, fields: &[Entry]) {
    columns.retain(|column| {
        let mut labels = fields.iter().map(|field| &field.label);
        !labels.any(|label| label.eq_ignore_ascii_case(&column.label))
    });
}
