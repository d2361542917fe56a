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
    let judged = printer.columns.iter().map(|field| {
        let outcome = column(field, &needs, &published);
        published.extend(outcome.clone());
        (field, outcome)
    });
    judged.collect()
}

fn column(field: &Field, needs: &Needs<'_>, earlier: &[Column]) -> Result<Column, Skip> {
    let name = field.name.trim();
    if field.withheld {
        return Err(Skip::Withheld);
    }
    if !(1..=LONGEST_HEADING).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err(Skip::Heading);
    }
    if earlier
        .iter()
        .map(|other| other.name.as_str())
        .chain(["name"])
        .any(|other| other.eq_ignore_ascii_case(name))
    {
        return Err(Skip::Taken);
    }
    if earlier.len() == MOST_COLUMNS {
        return Err(Skip::TooMany);
    }
    let column = |openapi_type, json_path, annotation| Column {
        name: name.to_owned(),
        openapi_type,
        json_path,
        wide_only: field.wide_only,
        annotation,
    };
    let why = match direct(field) {
        Ok((openapi_type, json_path)) => return Ok(column(openapi_type, json_path, None)),
        Err(why) => why,
    };
    let Shape::Value(value, shown_as) = &field.shape else {
        return Err(Skip::Stale(why, Need::WholeObject));
    };
    if let Some(need) = field
        .when
        .iter()
        .chain([value])
        .find_map(|expression| needs.of(expression))
    {
        return Err(Skip::Stale(why, need));
    }
    let key = annotation_key(name, earlier);
    let json_path = format!(".metadata.annotations.{}", key.replace('.', "\\."));
    // An annotation is a string, which an integer or boolean column would leave blank.
    Ok(column(
        if *shown_as == Type::Age {
            "date"
        } else {
            "string"
        },
        json_path,
        Some(key),
    ))
}

/// The type and the path, if the API server can read the cell itself. Then it is never stale, status or not.
fn direct(field: &Field) -> Result<(&'static str, String), Computed> {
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
    Ok((openapi_type, path))
}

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
    // No heading gives an underscore.
    if is_usable {
        key
    } else {
        format!("{COLUMN_PREFIX}at_{}", earlier.len())
    }
}
