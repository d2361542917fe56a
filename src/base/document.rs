//! YAML and JSON text as documents, read as kubectl reads them.

use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{DuplicateKeyPolicy, Error as YamlError, Options};

use crate::base::value::Value;

/// How deep lists and maps may nest. Real objects stay under 40.
pub const MAX_DEPTH: usize = 100;

/// How much text aliases may repeat, beyond the size of the file itself.
const ALIAS_MEBIBYTES: usize = 8;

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
    parse_with(text, yaml_options(text))
        .map_err(|error| pasting_slip(text, &error).unwrap_or(error))
}

/// Like [`parse`], but the result is never larger than the text.
pub fn parse_without_aliases(text: &str) -> Result<Vec<Value>, SyntaxError> {
    let mut options = yaml_options(text);
    if let Some(budget) = &mut options.budget {
        budget.max_aliases = 0;
    }
    parse_with(text, options)
}

/// Where a map first has a key twice.
pub fn repeated_key(text: &str) -> Option<Position> {
    let mut options = yaml_options(text);
    options.duplicate_keys = DuplicateKeyPolicy::Error;
    match yaml(text, options) {
        // These are the YAML reader's words.
        Err(error) if error.cause.contains("duplicate") => Some(error.position),
        _ => None,
    }
}

fn parse_with(text: &str, options: Options) -> Result<Vec<Value>, SyntaxError> {
    // This is kubectl's rule: an opening brace means JSON, unless the text parses only as YAML.
    let mut documents = if text.trim_start().starts_with('{') {
        match json(text) {
            Ok(documents) => documents,
            Err(json_error) => yaml(text, options).or(Err(json_error))?,
        }
    } else {
        yaml(text, options)?
    };
    documents.retain(|document| !document.is_null());
    Ok(documents)
}

/// What came along when the text was copied from a page or a chat, on the error's line or the few
/// before it. A reader notices that late, and in words that do not say what to mend.
fn pasting_slip(text: &str, error: &SyntaxError) -> Option<SyntaxError> {
    const NEARBY_LINES: usize = 3;
    const NO_BREAK_SPACE: char = '\u{a0}';
    let end = error.position.line;
    let lines = (1..).zip(text.lines()).take(end);
    for (number, line) in lines.skip(end.saturating_sub(NEARBY_LINES)) {
        let cause = if line.starts_with("```") {
            "this is a Markdown fence; keep only what is between the ``` lines"
        } else if line.starts_with("//") {
            "neither JSON nor YAML has // comments"
        } else if line.starts_with(NO_BREAK_SPACE) || line.contains(":\u{a0}") {
            "this line has a no-break space (U+00A0); put a plain space in its place"
        } else {
            continue;
        };
        return Some(SyntaxError {
            position: Position {
                line: number,
                column: 1,
            },
            cause: cause.to_owned(),
        });
    }
    None
}

fn json(text: &str) -> Result<Vec<Value>, SyntaxError> {
    let documents = serde_json::Deserializer::from_str(text).into_iter();
    documents.collect::<Result<_, _>>().map_err(json_error)
}

fn json_error(error: serde_json::Error) -> SyntaxError {
    SyntaxError {
        position: Position {
            line: error.line(),
            column: error.column(),
        },
        cause: without_position(&error.to_string()).to_owned(),
    }
}

fn yaml(text: &str, options: Options) -> Result<Vec<Value>, SyntaxError> {
    serde_saphyr::from_multiple_with_options(text, options).map_err(yaml_error)
}

fn yaml_error(error: YamlError) -> SyntaxError {
    let position = match error.location() {
        Some(at) => Position {
            line: at.line() as usize,
            column: at.column() as usize,
        },
        None => Position { line: 1, column: 1 },
    };
    let message = error.to_string();
    let cause = without_position(&message);
    let cause = if is_about_aliases(&error) {
        format!(
            "the aliases (*name) repeat too much; the limits are {ALIAS_MEBIBYTES} MiB of text, \
             a million values, 50,000 aliases and 10,000 merges (<<)"
        )
    } else if cause.contains("Depth") || cause.contains("recursion limit") {
        format!("nested deeper than the limit of {MAX_DEPTH} levels")
    } else if cause.starts_with("non-finite float") {
        let number = cause.split('`').nth(1).unwrap_or("this");
        format!("{number} is no number that JSON can hold; put it in quotes")
    } else {
        cause.to_owned()
    };
    SyntaxError { position, cause }
}

fn is_about_aliases(error: &YamlError) -> bool {
    match error.original_error() {
        YamlError::AliasReplayLimitExceeded { .. } => true,
        YamlError::Budget { breach, .. } => matches!(
            breach,
            BudgetBreach::ScalarBytes { .. }
                | BudgetBreach::Aliases { .. }
                | BudgetBreach::Anchors { .. }
                | BudgetBreach::MergeKeys { .. }
                | BudgetBreach::RecordedAnchorEvents { .. }
                | BudgetBreach::RecordedAnchorBytes { .. }
        ),
        _ => false,
    }
}

/// A reader's message without the position at its end.
fn without_position(message: &str) -> &str {
    match message.rsplit_once(" at line ") {
        Some((cause, _)) => cause,
        None => message,
    }
}

/// The reader's settings for a text. The size of a file is limited as it is read, so only depth and
/// aliases are limited here.
pub fn yaml_options(text: &str) -> Options {
    serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_documents: usize::MAX,
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_total_scalar_bytes: 2 * text.len() + (ALIAS_MEBIBYTES << 20),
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
    let item_kind = document["kind"].str().strip_suffix("List");
    let (Some(item_kind), Some(listed)) = (item_kind, document.get("items")) else {
        return vec![document.clone()];
    };
    let mut objects = Vec::new();
    for item in listed.list() {
        if item_kind.is_empty() || item.get("kind").is_some() {
            objects.extend(items(item));
        } else {
            // The API server leaves the kind off the items of a built-in type's list.
            let api_version = document["apiVersion"].clone();
            objects.extend(items(
                &item.with("kind", item_kind).with("apiVersion", api_version),
            ));
        }
    }
    objects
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
