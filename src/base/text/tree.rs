//! A tree as lines of paths and values.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::value::Value;

/// A scalar, an empty container or a list of scalars, and the way to it.
pub struct Leaf<'a> {
    pub path: String,
    pub value: &'a Value,
}

/// Every leaf, in key order. A list of one element reads `a[].b`, and a longer one `a[0].b`.
pub fn leaves(tree: &Value) -> Vec<Leaf<'_>> {
    let mut found = Vec::new();
    collect(tree, String::new(), &mut found);
    found
}

fn collect<'a>(value: &'a Value, path: String, found: &mut Vec<Leaf<'a>>) {
    if !value.entries().is_empty() {
        for (key, child) in value.entries() {
            collect(child, join(&path, key), found);
        }
    } else if value.list().iter().all(Value::is_scalar) {
        found.push(Leaf { path, value });
    } else if let [only] = value.list() {
        collect(only, format!("{path}[]"), found);
    } else {
        for (index, item) in value.list().iter().enumerate() {
            collect(item, format!("{path}[{index}]"), found);
        }
    }
}

/// The length of all paths in a tree together. A long key repeats in every path below it.
pub fn path_bytes(tree: &Value, above: usize) -> usize {
    let mut total = above;
    for (key, child) in tree.entries() {
        total = total.saturating_add(path_bytes(child, above + key.len()));
    }
    for child in tree.list() {
        total = total.saturating_add(path_bytes(child, above));
    }
    total
}

/// A path with one more key, in brackets where a dot would mislead.
pub fn join(path: &str, key: &str) -> String {
    if key.is_empty() || key.contains(['.', ' ']) {
        format!("{path}[\"{key}\"]")
    } else if path.is_empty() {
        key.to_owned()
    } else {
        format!("{path}.{key}")
    }
}

/// Joins lines that differ only in keys of a path: `a.b.c is 1` and `a.d.c is 1` become `a.{b,d}.c is 1`.
pub fn merge_paths(lines: &[&str]) -> Vec<String> {
    merge_lines(lines, is_word)
}

/// Like [`merge_paths`], where a `?` is part of the key before it: `a.{b,d?}.c`.
pub fn merge_optional_paths(lines: &[&str]) -> Vec<String> {
    merge_lines(lines, |c| is_word(c) || c == '?')
}

fn merge_lines(lines: &[&str], is_word: fn(char) -> bool) -> Vec<String> {
    /// Keys after this many tokens are not merged, since each position costs a pass over all the lines.
    const MAX_TOKENS: usize = 64;
    let mut lines: Vec<Vec<String>> = lines.iter().map(|line| tokens(line, is_word)).collect();
    // Outer keys go first, so that what several lists share is written once.
    for at in 0..MAX_TOKENS {
        if lines.iter().any(|line| is_key(line, at)) {
            lines = merge_at(&lines, at);
        }
    }
    lines.iter().map(|line| line.concat()).collect()
}

/// Lines that are the same but for one key.
struct Group<'a> {
    first_line: &'a [String],
    keys: BTreeSet<&'a str>,
}

/// Joins the lines that differ only in the key at token `at`, in the place of the first of them.
fn merge_at(lines: &[Vec<String>], at: usize) -> Vec<Vec<String>> {
    let mut groups: Vec<Group<'_>> = Vec::new();
    let mut positions = BTreeMap::new();
    for line in lines {
        let has_key = is_key(line, at);
        // A line with no key here joins only its exact repeats.
        let around_key = if has_key {
            (&line[..at], Some(&line[at + 1..]))
        } else {
            (&line[..], None)
        };
        let position = *positions.entry(around_key).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Group {
                first_line: line,
                keys: BTreeSet::new(),
            });
        }
        if has_key {
            groups[position].keys.insert(&line[at]);
        }
    }
    let mut merged = Vec::new();
    for group in groups {
        let mut line = group.first_line.to_vec();
        if group.keys.len() > 1 {
            line[at] = format!("{{{}}}", Vec::from_iter(group.keys).join(","));
        }
        merged.push(line);
    }
    merged
}

/// Whether the token at `at` is a key, after a dot, of the path that opens the line.
fn is_key(tokens: &[String], at: usize) -> bool {
    let Some([before @ .., dot, key]) = tokens.get(..=at) else {
        return false;
    };
    dot == "."
        && key.starts_with(is_word)
        && !before.iter().any(|token| token == " " || token == "\"")
}

/// Unicode's noncharacters count too, so that a Printer can mark a key with one that no object holds.
fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_' | '/' | '\u{FDD0}'..='\u{FDEF}')
}

/// Splits a line into words, and each other character alone.
fn tokens(line: &str, is_word: fn(char) -> bool) -> Vec<String> {
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let word_length = rest.len() - rest.trim_start_matches(is_word).len();
        let (token, tail) = rest.split_at(word_length.max(first.len_utf8()));
        tokens.push(token.to_owned());
        rest = tail;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::value::value;

    #[test]
    fn leaves_keep_real_keys() {
        let tree = value!({"a": [{"b.c": 1}], "d": [{"e": {}}, {"e": [1, 2]}]});
        let paths: Vec<String> = leaves(&tree).into_iter().map(|leaf| leaf.path).collect();
        assert_eq!(paths, ["a[][\"b.c\"]", "d[0].e", "d[1].e"]);
    }

    #[test]
    fn only_keys_merge() {
        let lines = [
            "s.a[].x is 1.2",
            "s.b[].x is 1.2",
            "s.a[].x is 1.3",
            "s.c[].y is 1.2",
        ];
        assert_eq!(
            merge_paths(&lines),
            ["s.{a,b}[].x is 1.2", "s.a[].x is 1.3", "s.c[].y is 1.2"]
        );
    }

    #[test]
    fn merging_claims_only_what_the_lines_said() {
        let lines = [
            "s.b.x set",
            "s.b.y set",
            "s.a.x set",
            "s.a.y set",
            "s.c.x set",
        ];
        assert_eq!(merge_paths(&lines), ["s.{a,b,c}.x set", "s.{a,b}.y set"]);
        assert_eq!(merge_paths(&lines[..4]), ["s.{a,b}.{x,y} set"]);
    }
}
