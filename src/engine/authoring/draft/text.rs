//! Labels, made from a schema's keys.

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
    // `storage.storageClass` need not say it twice.
    words.dedup();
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
