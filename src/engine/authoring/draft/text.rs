//! Labels and comments, made from a schema's keys and descriptions.

use crate::base::text::squash;

pub const COMMENT_WIDTH: usize = 110;

/// Makes `Last sync time` of `lastSyncTime`. An acronym keeps its capitals.
pub fn label(keys: &[impl AsRef<str>]) -> String {
    let mut words = Vec::new();
    for key in keys {
        for word in camel_case_words(key.as_ref()) {
            let is_acronym = word.chars().skip(1).any(char::is_uppercase);
            if is_acronym {
                words.push(word.to_owned());
            } else {
                words.push(word.to_lowercase());
            }
        }
    }
    let text = words.join(" ");
    let mut rest = text.chars();
    match rest.next() {
        Some(first) => first.to_uppercase().chain(rest).collect(),
        None => String::new(),
    }
}

/// Splits a key wherever a capital follows a small letter.
fn camel_case_words(key: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    let mut is_after_lowercase = false;
    for (index, c) in key.char_indices() {
        if is_after_lowercase && c.is_uppercase() {
            words.push(&key[start..index]);
            start = index;
        }
        is_after_lowercase = c.is_lowercase();
    }
    if start < key.len() {
        words.push(&key[start..]);
    }
    words
}

/// The first sentence of a description, on one line. A long one is cut at the end of a word.
pub fn first_sentence(description: &str) -> String {
    let description = squash(description);
    let mut sentence = description.as_str();
    for (stop, _) in description.match_indices(". ") {
        let before = &description[..stop];
        if !before.ends_with("i.e") && !before.ends_with("e.g") {
            sentence = &description[..=stop];
            break;
        }
    }
    let Some((limit, _)) = sentence.char_indices().nth(COMMENT_WIDTH) else {
        return sentence.to_owned();
    };
    let kept = &sentence[..limit];
    let end = kept.rfind(' ').unwrap_or(limit);
    format!("{}...", &kept[..end])
}
