//! YAML and JSON text as documents, read as kubectl reads them.

use serde_saphyr::{DuplicateKeyPolicy, Options};

use crate::base::value::Value;

/// How deep lists and maps may nest. Real objects stay under 40.
pub const MAX_DEPTH: usize = 100;

/// A place in a text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    /// The place of a byte offset.
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        Self {
            line: before.matches('\n').count() + 1,
            column: line.chars().count() + 1,
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("line {}, column {}: {cause}", position.line, position.column)]
pub struct SyntaxError {
    pub position: Position,
    pub cause: String,
}

/// The documents of a YAML stream or of concatenated JSON, without the empty ones.
pub fn parse(text: &str) -> Result<Vec<Value>, SyntaxError> {
    parse_with(text, yaml_options())
}

/// Like [`parse`], but the result is never larger than the text.
pub fn parse_without_aliases(text: &str) -> Result<Vec<Value>, SyntaxError> {
    let mut options = yaml_options();
    if let Some(budget) = &mut options.budget {
        budget.max_aliases = 0;
    }
    parse_with(text, options)
}

/// Where a map first has a key twice.
pub fn repeated_key(text: &str) -> Option<Position> {
    let mut options = yaml_options();
    options.duplicate_keys = DuplicateKeyPolicy::Error;
    yaml(text, options)
        .err()
        .filter(|error| error.cause.contains("duplicate"))
        .map(|error| error.position)
}

fn parse_with(text: &str, options: Options) -> Result<Vec<Value>, SyntaxError> {
    // kubectl's own rule: an opening brace means JSON, unless the text only parses as YAML.
    let documents = if text.trim_start().starts_with('{') {
        json(text).or_else(|error| yaml(text, options).map_err(|_| error))
    } else {
        yaml(text, options)
    };
    Ok(documents?
        .into_iter()
        .filter(|document| !document.is_null())
        .collect())
}

fn json(text: &str) -> Result<Vec<Value>, SyntaxError> {
    serde_json::Deserializer::from_str(text)
        .into_iter()
        .collect::<Result<_, _>>()
        .map_err(|error| {
            let position = Position {
                line: error.line(),
                column: error.column(),
            };
            let cause = error
                .to_string()
                .split(" at line ")
                .next()
                .unwrap_or_default()
                .to_owned();
            SyntaxError { position, cause }
        })
}

fn yaml(text: &str, options: Options) -> Result<Vec<Value>, SyntaxError> {
    serde_saphyr::from_multiple_with_options(text, options).map_err(|error| {
        let place = error.location().map(|at| Position {
            line: at.line() as usize,
            column: at.column() as usize,
        });
        let message = error.to_string();
        let cause = match message
            .rsplit_once(" at line ")
            .map_or(message.as_str(), |(cause, _)| cause)
        {
            cause if cause.contains("Depth") || cause.contains("recursion limit") => {
                format!("nested deeper than the limit of {MAX_DEPTH} levels")
            }
            cause if cause.starts_with("non-finite float") => {
                format!(
                    "{} is no number that JSON can hold; put it in quotes",
                    cause.split('`').nth(1).unwrap_or("this")
                )
            }
            cause => cause.to_owned(),
        };
        SyntaxError {
            position: place.unwrap_or(Position { line: 1, column: 1 }),
            cause,
        }
    })
}

/// The reader's settings. The size of a file is limited as it is read, so only depth and aliases are limited here.
pub fn yaml_options() -> Options {
    serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_documents: usize::MAX,
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_total_scalar_bytes: usize::MAX,
            enforce_alias_anchor_ratio: false,
        },
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        emit_comments: false,
        legacy_octal_numbers: true,
        with_snippet: false,
    }
}

/// The objects in a document: the items of a List, at any depth, or the document itself.
pub fn items(document: &Value) -> Vec<Value> {
    let Some(item_kind) = document["kind"]
        .str()
        .strip_suffix("List")
        .filter(|_| document.get("items").is_some())
    else {
        return vec![document.clone()];
    };
    typed_items(document, item_kind)
        .flat_map(|item| items(&item))
        .collect()
}

/// A list's items. The API server leaves the kind off those of a built-in type, so it is put back.
fn typed_items(list: &Value, kind: &str) -> impl Iterator<Item = Value> {
    list["items"]
        .list()
        .iter()
        .map(move |item| match item.get("kind") {
            None if !kind.is_empty() => item
                .with("kind", kind)
                .with("apiVersion", list["apiVersion"].clone()),
            _ => item.clone(),
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::value::value;

    #[test]
    fn scalars_read_as_in_kubectl() {
        let documents = parse(
            "a: 0644\nb: 1e3\nc: 1.0\nd: yes\ne: 12:30\nf: '0644'\non: 1\n80: http\nf: 0x1F\n",
        )
        .unwrap();
        assert_eq!(
            documents,
            [
                value!({"a": 420, "b": 1000, "c": 1, "d": true, "e": "12:30", "f": 31, "on": 1, "80": "http"})
            ]
        );
    }

    #[test]
    fn a_scalar_that_would_change_is_refused_with_its_line() {
        assert_eq!(
            parse("a: 1\ncommit: 1234e567\n").unwrap_err().position.line,
            2
        );
    }

    #[test]
    fn streams_skip_empty_documents() {
        let expected = [value!({"a": 1}), value!({"a": 2})];
        assert_eq!(
            parse("---\n# nothing\n---\na: 1\r\n---\r\n---\na: 2\n...\n").unwrap(),
            expected
        );
        assert_eq!(parse("{\"a\": 1}\n{\"a\": 2}").unwrap(), expected);
        assert_eq!(parse("{a: 1}\n---\n{a: 2}").unwrap(), expected);
    }

    #[test]
    fn depth_and_alias_bombs_are_refused() {
        for depth in [MAX_DEPTH + 1, 10_000] {
            let error =
                parse(&format!("a: {}{}", "[".repeat(depth), "]".repeat(depth))).unwrap_err();
            assert!(error.cause.contains("limit of 100"), "{error}");
        }
        let level = |n: usize| format!("l{n}: &l{n} [{}]\n", format!("*l{}, ", n - 1).repeat(9));
        assert!(
            parse(&format!(
                "l0: &l0 x\n{}",
                (1..12).map(level).collect::<String>()
            ))
            .is_err()
        );
    }

    #[test]
    fn items_of_a_typed_list_get_their_kind() {
        let list = value!({"apiVersion": "v1", "kind": "PodList", "items": [{}]});
        let nested = value!({"kind": "List", "items": [list]});
        assert_eq!(
            items(&nested),
            [value!({"apiVersion": "v1", "kind": "Pod"})]
        );
    }
}
