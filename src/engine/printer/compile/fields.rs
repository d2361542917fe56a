//! Compiles columns and fields, and applies `before` and `hide` to them.

use std::borrow::Cow;
use std::sync::Arc;

use super::Compiler;
use crate::base::text::did_you_mean;
use crate::base::value::Value;
use crate::engine::model::Type;
use crate::engine::printer::merge::is_same_label;
use crate::engine::printer::{Definition, Each, Entry, Field, Shape, Site, spec};

/// How deep fields may nest.
pub const MAX_NESTING: usize = 5;
const MAX_DEFAULT_KIB: usize = 16;

/// A column or a field. Both are compiled as fields.
pub(super) trait FieldLike: Clone {
    fn label(&self) -> &str;
    fn before(&self) -> Option<&str>;
    fn as_field(&self) -> Cow<'_, spec::Field>;
}

impl FieldLike for spec::Column {
    fn label(&self) -> &str {
        &self.name
    }

    fn before(&self) -> Option<&str> {
        self.before.as_deref()
    }

    fn as_field(&self) -> Cow<'_, spec::Field> {
        Cow::Owned(self.into())
    }
}

impl FieldLike for spec::Field {
    fn label(&self) -> &str {
        &self.name
    }

    fn before(&self) -> Option<&str> {
        self.before.as_deref()
    }

    fn as_field(&self) -> Cow<'_, spec::Field> {
        Cow::Borrowed(self)
    }
}

impl Compiler<'_> {
    /// Compiles the merged `spec.columns` or `spec.fields`.
    pub(super) fn outermost_fields<T: FieldLike>(
        &mut self,
        mut entries: Vec<Entry<'_, T>>,
    ) -> Vec<Field> {
        for entry in entries.clone() {
            if let Some(next) = entry.value.before() {
                self.move_before(&mut entries, entry, next);
            }
        }
        self.fields(&entries, 1)
    }

    /// Moves `entry` in front of the entry called `next`.
    fn move_before<'e, T: FieldLike>(
        &mut self,
        entries: &mut Vec<Entry<'e, T>>,
        entry: Entry<'e, T>,
        next: &str,
    ) {
        entries.retain(|other| !std::ptr::eq(other.value, entry.value));
        let labels: Vec<&str> = entries.iter().map(|other| other.value.label()).collect();
        match labels.iter().position(|label| is_same_label(label, next)) {
            Some(place) => entries.insert(place, entry),
            None => {
                let hint = did_you_mean(next, labels);
                let cause = format!("no other entry of this list is called {next:?}{hint}");
                self.fail(&entry.site.key("before"), cause);
                entries.push(entry);
            }
        }
    }

    /// Compiles the `columns` or the `fields` inside a field.
    fn inner_fields<T: FieldLike>(&mut self, entries: &[Entry<'_, T>], depth: usize) -> Vec<Field> {
        if let Some(entry) = entries.iter().find(|entry| entry.value.before().is_some()) {
            let cause = "is only for the outermost columns and fields";
            self.fail(&entry.site.key("before"), cause);
        }
        self.fields(entries, depth)
    }

    fn fields<T: FieldLike>(&mut self, entries: &[Entry<'_, T>], depth: usize) -> Vec<Field> {
        let mut fields = Vec::with_capacity(entries.len());
        for Entry { site, value } in entries {
            self.labels.insert(value.label().to_owned());
            if !self.is_hidden(site, value.label()) {
                fields.push(self.field(site, &value.as_field(), depth));
            }
        }
        fields
    }

    /// Whether a Printer that extends the one at `site` hides this label.
    fn is_hidden(&self, site: &Site, label: &str) -> bool {
        for definition in self.lineage {
            if site.is_in(definition) {
                break;
            }
            let hidden = &definition.spec().hide;
            if hidden.iter().any(|name| is_same_label(name, label)) {
                return true;
            }
        }
        false
    }

    /// Checks that each name in `hide` is that of a column or a field. Those must be compiled first.
    pub(super) fn check_hide(&mut self, definition: &Arc<Definition>) {
        let hidden = Site::spec(definition).entries("hide", &definition.spec().hide);
        for Entry { site, value: name } in hidden {
            if !self.labels.iter().any(|label| is_same_label(label, name)) {
                let hint = did_you_mean(name, self.labels.iter().map(String::as_str));
                let cause = format!("no column or field is called {name:?}{hint}");
                self.fail(&site, cause);
            }
        }
    }

    fn field(&mut self, site: &Site, field: &spec::Field, depth: usize) -> Field {
        // A key that is misspelt has been reported, and should not be called missing as well.
        if !has_format_problem(site) {
            if depth > MAX_NESTING {
                let cause = format!("fields nest deeper than the limit of {MAX_NESTING}");
                self.fail(site, cause);
            } else if let Some(cause) = key_conflict(field) {
                self.fail(site, cause);
            }
        }
        let default = Value::from(field.default.clone().unwrap_or_default());
        if default.to_string().len() > MAX_DEFAULT_KIB << 10 {
            let cause = format!("is longer than the limit of {MAX_DEFAULT_KIB} KiB");
            self.fail(&site.key("default"), cause);
        }
        let when = self.cel(site, "when", &field.when);

        // The element and the field's own variables can be named only inside the field.
        let outer_locals = self.locals.len();
        let outer_variables = self.variables.len();
        let each = self.each(site, field);
        let variables = self.variables(&site.entries("variables", &field.variables));
        let path = self.path(site, "jsonPath", &field.json_path);
        let cel = self.cel(site, "expression", &field.expression);
        let title = self.cel(site, "titleExpression", &field.title_expression);
        let columns = self.inner_fields(&site.entries("columns", &field.columns), depth);
        let fields = self.inner_fields(&site.entries("fields", &field.fields), depth + 1);
        self.locals.truncate(outer_locals);
        self.variables.truncate(outer_variables);

        let shape = match (path.or(cel), each) {
            (Some(value), _) => Shape::Value(value, shown_as(field)),
            (None, None) => Shape::Group(fields),
            (None, Some(each)) if field.columns.is_empty() => Shape::Blocks(each, title, fields),
            (None, Some(each)) => Shape::Table(each, columns),
        };
        Field {
            name: field.name.clone(),
            wide_only: field.priority > 0,
            withheld: field.withheld,
            when,
            default,
            limit: field.limit.map(|limit| limit as usize),
            variables,
            shape,
        }
    }

    /// Compiles a field's `each` or `eachExpression`, and declares the names of the element.
    fn each(&mut self, site: &Site, field: &spec::Field) -> Option<Each> {
        let path = self.path(site, "each", &field.each);
        let cel = self.cel(site, "eachExpression", &field.each_expression);
        let elements = path.or(cel)?;
        self.locals.push("item".to_owned());
        if let Some(alias) = &field.alias {
            self.declare_local(&site.key("as"), alias);
        }
        if let Some(name) = &field.key_as {
            let site = site.key("keyAs");
            if name == "item" || field.alias.as_ref() == Some(name) {
                self.fail(&site, format!("{name:?} is the name of the element"));
            }
            self.declare_local(&site, name);
        }
        Some(Each {
            elements,
            key_name: field.key_as.clone(),
            alias: field.alias.clone(),
        })
    }
}

/// CRDs give their age column the type `date`, and it should read "41d" and not "41d ago".
fn shown_as(field: &spec::Field) -> Type {
    if field.shown_as == Type::Date && is_same_label(&field.name, "age") {
        Type::Age
    } else {
        field.shown_as
    }
}

/// Whether one of the keys of the entry at `site` could not be decoded.
fn has_format_problem(site: &Site) -> bool {
    for problem in site.definition.format_problems() {
        if let Some((entry, _key)) = problem.path.rsplit_once('.')
            && entry == site.path
        {
            return true;
        }
    }
    false
}

/// Why a field's keys do not go together, if they do not.
fn key_conflict(field: &spec::Field) -> Option<&'static str> {
    let has_value = field.json_path.is_some() || field.expression.is_some();
    let has_each = field.each.is_some() || field.each_expression.is_some();
    let has_columns = !field.columns.is_empty();
    let has_fields = !field.fields.is_empty();
    let has_title = field.title_expression.is_some();

    if field.json_path.is_some() && field.expression.is_some() {
        Some("takes jsonPath or expression, not both")
    } else if field.each.is_some() && field.each_expression.is_some() {
        Some("takes each or eachExpression, not both")
    } else if has_value && (has_each || has_columns || has_fields) {
        Some("has a value, so it cannot have each, columns or fields")
    } else if !has_each && (has_columns || has_title || field.alias.is_some()) {
        Some("needs each for columns, titleExpression or as")
    } else if !has_each && field.key_as.is_some() {
        Some("needs each for keyAs")
    } else if !has_value && !has_each && !has_fields {
        Some("needs a jsonPath or an expression")
    } else if has_each && has_columns && (has_fields || has_title) {
        Some("takes columns (a table) or fields and a title (blocks), not both")
    } else if has_each && !has_columns && !has_fields && !has_title {
        Some("needs columns or fields to show for each element")
    } else {
        None
    }
}
