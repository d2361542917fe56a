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
    match value.list() {
        _ if !value.entries().is_empty() => {
            value
                .entries()
                .iter()
                .for_each(|(key, child)| collect(child, join(&path, key), found));
        }
        items if items.iter().all(Value::is_scalar) => found.push(Leaf { path, value }),
        [only] => collect(only, format!("{path}[]"), found),
        items => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| collect(item, format!("{path}[{index}]"), found)),
    }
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
    /// Each position costs a pass over all the lines.
    const DEEPEST: usize = 64;
    let mut lines: Vec<Vec<String>> = lines
        .iter()
        .map(|line| tokens(line).into_iter().map(str::to_owned).collect())
        .collect();
    // Outer keys go first, so that what several lists share is said once.
    for at in 0..DEEPEST {
        if lines.iter().any(|line| is_key(line, at)) {
            lines = merge_at(&lines, at);
        }
    }
    lines.iter().map(|line| line.concat()).collect()
}

fn merge_at(lines: &[Vec<String>], at: usize) -> Vec<Vec<String>> {
    let mut places = BTreeMap::new();
    let mut groups: Vec<(&[String], BTreeSet<&str>)> = Vec::new();
    for line in lines {
        let key = line.get(at).filter(|_| is_key(line, at));
        let around = if key.is_some() {
            (&line[..at], &line[at + 1..])
        } else {
            (&line[..], &[][..])
        };
        let place = *places
            .entry((key.is_some(), around))
            .or_insert(groups.len());
        if place == groups.len() {
            groups.push((line, BTreeSet::new()));
        }
        groups[place].1.extend(key.map(String::as_str));
    }
    let merged = |(first, keys): (&[String], BTreeSet<&str>)| {
        let mut line = first.to_vec();
        if keys.len() > 1 {
            line[at] = format!("{{{}}}", Vec::from_iter(keys).join(","));
        }
        line
    };
    groups.into_iter().map(merged).collect()
}

/// Whether this token is a key, after a dot, of the path that opens the line.
fn is_key(tokens: &[String], at: usize) -> bool {
    tokens
        .get(at)
        .is_some_and(|token| token.starts_with(is_word))
        && tokens[..at].last().is_some_and(|token| token == ".")
        && tokens[..at]
            .iter()
            .all(|token| token != " " && token != "\"")
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || "-_/".contains(c)
}

/// Words, and each other character alone.
fn tokens(line: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let end = if is_word(first) {
            rest.find(|c| !is_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let (token, tail) = rest.split_at(end);
        tokens.push(token);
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
