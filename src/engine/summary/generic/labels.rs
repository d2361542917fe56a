//! Keeps an object from forging lines of its own summary, such as `Next: kubectl delete ...`.
//!
//! Root keys and a CRD's column names are printed at the left margin, as our own labels are. One
//! that a reader could take for ours is printed in quotes. Nested keys are always under a heading.

use std::borrow::Cow;

use crate::engine::model::{Body, Entry};

/// The labels that any summary may have.
#[rustfmt::skip]
const OWN_LABELS: &[&str] = &[
    "Name", "Status", "Via", "Next", "Deleted", "Since", "Part of", "Owner", "Labels", "Annotations",
    "Conditions", "Events", "Hidden", "Printer", "Violates",
];
/// The root keys of Kubernetes' own kinds that are spelled like one of those. As a heading over
/// other lines they are what a reader expects.
const USUAL_HEADINGS: &[&str] = &["status", "conditions"];
/// A longer label could run over the edge of a terminal, and its end would start a line.
const LONGEST_PLAIN_LABEL: usize = 63;

/// Whether the entry for a root key needs quotes. `ours` are the entries that the summary has above.
pub fn root_key_needs_quotes(entry: &Entry, ours: &[Entry]) -> bool {
    let key = entry.label.as_str();
    if USUAL_HEADINGS.contains(&key) && matches!(entry.body, Body::Group(_)) {
        return false;
    }
    // API fields start in lower case and our labels never do, so this covers any label of ours.
    let is_field_name = matches!(key.chars().next(), Some('a'..='z')) && !key.contains(' ');
    !is_field_name || column_needs_quotes(key, ours)
}

/// Whether a column's name needs quotes. `ours` are the entries that the summary has above.
pub fn column_needs_quotes(name: &str, ours: &[Entry]) -> bool {
    !is_plain(name)
        || looks_like_own_label(name)
        || ours
            .iter()
            .any(|entry| skeleton(&entry.label) == skeleton(name))
}

/// Applies [`quote_in_text`] to an entry that is one value. What JSON holds does not change.
pub fn quote_in_value(entry: &mut Entry) {
    if let Body::Value(cell) = &mut entry.body
        && let Cow::Owned(text) = quote_in_text(&cell.text)
    {
        cell.text = text;
    }
}

/// In a value of several lines that has no heading above it, quotes each label like ours that
/// starts a line.
pub fn quote_in_text(text: &str) -> Cow<'_, str> {
    if !text.contains('\n') {
        return text.into();
    }
    let mut quoted = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        match line.split_once(':') {
            Some((label, rest)) if looks_like_own_label(label) => {
                let indent = &label[..label.len() - label.trim_start().len()];
                quoted.push_str(&format!("{indent}\"{}\":{rest}", label.trim_start()));
            }
            _ => quoted.push_str(line),
        }
    }
    quoted.into()
}

/// Whether a label is ASCII words with single spaces between them. Anything else may be padding,
/// a letter of another script that looks like ours, or a colon that seems to end the label early.
fn is_plain(label: &str) -> bool {
    label.len() <= LONGEST_PLAIN_LABEL
        && !label.split(' ').any(str::is_empty)
        && label.chars().all(is_plain_character)
}

fn is_plain_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || " -_./()%#".contains(character)
}

fn looks_like_own_label(label: &str) -> bool {
    let label = skeleton(label);
    OWN_LABELS.iter().any(|own| skeleton(own) == label)
}

/// A label's letters and digits, in a form that is the same for those that look alike in ASCII.
fn skeleton(label: &str) -> String {
    let mut skeleton = String::with_capacity(label.len());
    for character in label.chars() {
        match character.to_ascii_lowercase() {
            'i' | '1' => skeleton.push('l'),
            '0' => skeleton.push('o'),
            '3' => skeleton.push('e'),
            '5' => skeleton.push('s'),
            'm' => skeleton.push_str("rn"),
            'w' => skeleton.push_str("vv"),
            other if other.is_alphanumeric() => skeleton.push(other),
            _ => {}
        }
    }
    skeleton
}
