//! Which of a Printer's columns stock `kubectl get` can show faithfully, and how.

use super::needs::{Need, Needs};
use super::{COLUMN_PREFIX, stock_path};
use crate::engine::model::Type;
use crate::engine::printer::{Code, Field, Printer, Shape};

/// Keeps what is added to a CRD, and to each object, small.
const MOST_COLUMNS: usize = 20;
const LONGEST_HEADING: usize = 50;

pub(super) const CREATED: &str = ".metadata.creationTimestamp";

/// A column as a CRD declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub name: String,
    pub openapi_type: &'static str,
    pub json_path: String,
    pub wide_only: bool,
    /// The annotation that `json_path` reads, if the cell is computed.
    pub annotation: Option<String>,
}

/// Why a column is not published.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Skip {
    #[error("it must be computed ({0}), and would go stale because {1}")]
    Stale(Computed, Need),
    #[error("a heading must be 1 to {LONGEST_HEADING} printable characters")]
    Heading,
    #[error("the table already has a column of this name")]
    Taken,
    #[error("only {MOST_COLUMNS} columns are published")]
    TooMany,
    #[error("it has publish: false")]
    Withheld,
}

/// Why the API server cannot read a cell straight from the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Computed {
    #[error("it is an expression")]
    Expression,
    #[error("kubectl shows only the first match of a simple path")]
    Path,
    #[error("kubectl has no such type")]
    Type,
    #[error("kubectl has no `default` or `when`")]
    Conditional,
}

/// For each of the Printer's columns, in order, how it is published or why it cannot be.
pub fn columns(printer: &Printer) -> Vec<(&Field, Result<Column, Skip>)> {
    let needs = Needs::of_variables(&printer.variables);
    let mut published: Vec<Column> = Vec::new();
    let mut outcomes = Vec::new();
    for field in &printer.columns {
        let outcome = column(field, &needs, &published);
        if let Ok(column) = &outcome {
            published.push(column.clone());
        }
        outcomes.push((field, outcome));
    }
    outcomes
}

/// How one column is published, given those that are published before it.
fn column(field: &Field, needs: &Needs<'_>, earlier: &[Column]) -> Result<Column, Skip> {
    let name = field.name.trim();
    if field.withheld {
        return Err(Skip::Withheld);
    }
    if !(1..=LONGEST_HEADING).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err(Skip::Heading);
    }
    // kubectl always shows a NAME column.
    if name.eq_ignore_ascii_case("name")
        || earlier
            .iter()
            .any(|other| other.name.eq_ignore_ascii_case(name))
    {
        return Err(Skip::Taken);
    }
    if earlier.len() == MOST_COLUMNS {
        return Err(Skip::TooMany);
    }
    let source = match direct(field) {
        Ok(source) => source,
        Err(why) => computed(field, needs, annotation_key(name, earlier))
            .map_err(|need| Skip::Stale(why, need))?,
    };
    Ok(Column {
        name: name.to_owned(),
        openapi_type: source.openapi_type,
        json_path: source.json_path,
        wide_only: field.wide_only,
        annotation: source.annotation,
    })
}

/// Where the API server finds a column's cell. The fields mean the same as in [`Column`].
struct CellSource {
    openapi_type: &'static str,
    json_path: String,
    annotation: Option<String>,
}

/// A cell that the server stores in the annotation `key`, or else what would make it go stale.
fn computed(field: &Field, needs: &Needs<'_>, key: String) -> Result<CellSource, Need> {
    let Shape::Value(value, shown_as) = &field.shape else {
        return Err(Need::WholeObject);
    };
    for expression in field.when.iter().chain([value]) {
        if let Some(need) = needs.of(expression) {
            return Err(need);
        }
    }
    // An annotation is a string, which an integer or boolean column would leave blank.
    let openapi_type = match shown_as {
        Type::Age => "date",
        _ => "string",
    };
    Ok(CellSource {
        openapi_type,
        json_path: format!(".metadata.annotations.{}", key.replace('.', "\\.")),
        annotation: Some(key),
    })
}

/// A cell that the API server reads straight from the object, or else why it cannot. Such a cell is
/// never stale, even if it comes from the status.
fn direct(field: &Field) -> Result<CellSource, Computed> {
    let Shape::Value(value, shown_as) = &field.shape else {
        return Err(Computed::Expression);
    };
    let Code::Path(path) = &value.code else {
        return Err(Computed::Expression);
    };
    let path = stock_path::spell(path).ok_or(Computed::Path)?;
    if field.when.is_some() || !field.default.is_null() {
        return Err(Computed::Conditional);
    }
    let holds_strings =
        path.starts_with(".metadata.labels.") || path.starts_with(".metadata.annotations.");
    let openapi_type = match shown_as {
        Type::Age => "date",
        Type::Date if path == CREATED => "date",
        // kubectl prints <invalid> for a date in the future, so the time itself is shown.
        Type::String | Type::Quantity | Type::Date => "string",
        Type::Integer | Type::Number | Type::Boolean if holds_strings => "string",
        Type::Integer => "integer",
        Type::Number => "number",
        Type::Boolean => "boolean",
        Type::Duration | Type::Bytes | Type::List | Type::Lines | Type::Selector | Type::Usage => {
            return Err(Computed::Type);
        }
    };
    Ok(CellSource {
        openapi_type,
        json_path: path,
        annotation: None,
    })
}

/// The annotation for a computed column, such as `kubectl-precis.dev/column.run-at` for `Run At`.
/// If the heading gives no key, or one that is taken, the key is made from the position.
fn annotation_key(heading: &str, earlier: &[Column]) -> String {
    let words = heading
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let key = format!(
        "{COLUMN_PREFIX}{}",
        words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
    );
    let is_usable = key != COLUMN_PREFIX
        && earlier
            .iter()
            .all(|other| other.annotation.as_ref() != Some(&key));
    if is_usable {
        key
    } else {
        // No key that is made from a heading has an underscore, so this one is free.

        format!("{COLUMN_PREFIX}at_{}", earlier.len())
    }
}
