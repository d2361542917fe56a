//! A Printer's fields and columns, filled in.

use super::evaluator::{Evaluator, Scope};
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::model::{Block, Body, Cell, Entry, Table, Type};
use crate::engine::printer::{Each, Field, Shape};

/// How many elements are shown where the Printer sets no `limit`.
const USUAL_LIMIT: usize = 50;
/// What an element costs by itself, so that nested `each` fields cannot multiply for free.
const ELEMENT_COST: i64 = 20;

impl Evaluator<'_> {
    pub fn fields(&self) -> Vec<Entry> {
        self.entries(&self.printer.fields, &self.root)
    }

    pub fn columns(&self) -> Vec<Entry> {
        let entry =
            |column: &Field| Entry::new(&column.name, Body::Value(self.cell(column, &self.root)));
        self.shown(&self.printer.columns).map(entry).collect()
    }

    /// A column's cell, in which a date is the time itself.
    pub fn timeless_cell(&self, column: &Field) -> Cell {
        let Shape::Value(time, Type::Date | Type::Age) = &column.shape else {
            return self.cell(column, &self.root);
        };
        match self
            .holds(column.when.as_ref(), &self.root)
            .and_then(|holds| Ok((holds, self.value(time, &self.root)?)))
        {
            Ok((true, time)) => Cell::text(time.or(&column.default).to_string()),
            _ => Cell::default(),
        }
    }

    fn shown<'f>(&self, fields: &'f [Field]) -> impl Iterator<Item = &'f Field> {
        let wide = self.session.options().wide;
        fields.iter().filter(move |field| wide || !field.wide_only)
    }

    fn entries(&self, fields: &[Field], scope: &Scope<'_>) -> Vec<Entry> {
        let entries = self
            .shown(fields)
            .map(|field| Entry::new(&field.name, self.body(field, scope)));
        entries.filter(|entry| !entry.body.is_empty()).collect()
    }

    fn cell(&self, column: &Field, scope: &Scope<'_>) -> Cell {
        match self.body(column, scope) {
            Body::Value(cell) => cell,
            _ => Cell::default(),
        }
    }

    fn body(&self, field: &Field, scope: &Scope<'_>) -> Body {
        let filled = self
            .holds(field.when.as_ref(), scope)
            .and_then(|holds| match holds {
                true => self.fill(field, scope).map(Some),
                false => Ok(None),
            });
        match filled {
            Ok(Some(body)) if body.is_empty() => Body::Value(Cell::typed(
                field.default.clone(),
                Type::String,
                self.session.now(),
                usize::MAX,
            )),
            Ok(Some(body)) => body,
            // A default such as "none" would be a claim about objects that nobody has seen.
            Ok(None) | Err(EvalError::Unknown) => Body::Value(Cell::default()),
            Err(fault) => Body::Value(Cell::error(fault)),
        }
    }

    fn fill(&self, field: &Field, scope: &Scope<'_>) -> Result<Body, EvalError> {
        let limit = self
            .session
            .options()
            .limit(field.limit.unwrap_or(USUAL_LIMIT));
        Ok(match &field.shape {
            Shape::Value(_, Type::Date | Type::Age)
                if self.session.summariser.withhold.is_some() =>
            {
                return Err(EvalError::Unknown);
            }
            Shape::Value(expression, shown_as) => {
                let value = self.value(expression, &scope.inner(&field.variables, None))?;
                Body::Value(Cell::typed(value, *shown_as, self.session.now(), limit))
            }
            Shape::Group(fields) => {
                Body::Group(self.entries(fields, &scope.inner(&field.variables, None)))
            }
            Shape::Table(each, columns) => {
                let row = |scope: &Scope<'_>| {
                    self.shown(columns)
                        .map(|column| self.cell(column, scope))
                        .collect()
                };
                let (rows, left_out) = self.for_each(field, each, scope, limit, row)?;
                let headings = self
                    .shown(columns)
                    .map(|column| column.name.clone())
                    .collect();
                Body::Table(Table {
                    headings,
                    rows,
                    left_out,
                    tail_lines: None,
                })
            }
            Shape::Blocks(each, title, fields) => {
                let block = |scope: &Scope<'_>| {
                    let title = match title.as_ref().map(|title| self.value(title, scope)) {
                        Some(Ok(title)) => title.to_string(),
                        Some(Err(fault @ EvalError::Failed(_))) => Cell::error(fault).text,
                        _ => String::new(),
                    };
                    Block {
                        title,
                        entries: self.entries(fields, scope),
                    }
                };
                let (mut blocks, left_out) = self.for_each(field, each, scope, limit, block)?;
                blocks.retain(|block| !(block.title.is_empty() && block.entries.is_empty()));
                Body::Blocks(blocks, left_out)
            }
        })
    }

    /// What `fill` makes of the first elements, and how many are left.
    fn for_each<T>(
        &self,
        field: &Field,
        each: &Each,
        scope: &Scope<'_>,
        limit: usize,
        fill: impl Fn(&Scope<'_>) -> T,
    ) -> Result<(Vec<T>, usize), EvalError> {
        let elements: Vec<Value> = self.elements(&each.elements, scope)?;
        let affordable = elements
            .iter()
            .take(limit)
            .take_while(|_| self.session.fuel() > 0);
        let filled: Vec<T> = affordable
            .map(|element| {
                self.session
                    .spent
                    .set(self.session.spent.get() + ELEMENT_COST);
                fill(&scope.inner(
                    &field.variables,
                    Some((element.clone(), each.alias.as_deref())),
                ))
            })
            .collect();
        let left_out = elements.len() - filled.len();
        Ok((filled, left_out))
    }
}
