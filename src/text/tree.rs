//! A tree as lines of paths and values.

use crate::value::Value;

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
            value.entries().iter().for_each(|(key, child)| collect(child, join(&path, key), found));
        }
        items if items.iter().all(Value::is_scalar) => found.push(Leaf { path, value }),
        [only] => collect(only, format!("{path}[]"), found),
        items => items.iter().enumerate().for_each(|(index, item)| collect(item, format!("{path}[{index}]"), found)),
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

/// Joins lines that differ only in one key of a path: `a.b.c is 1` and `a.d.c is 1` become `a.{b,d}.c is 1`.
pub fn merge_paths(lines: &[&str]) -> Vec<String> {
    let mut merged: Vec<Merged<'_>> = Vec::new();
    for line in lines {
        let tokens = tokens(line);
        if !merged.iter_mut().any(|earlier| earlier.absorb(&tokens)) {
            merged.push(Merged { tokens, varying: None, others: Vec::new() });
        }
    }
    merged.iter().map(Merged::line).collect()
}

struct Merged<'a> {
    tokens: Vec<&'a str>,
    varying: Option<usize>,
    others: Vec<&'a str>,
}

impl<'a> Merged<'a> {
    fn absorb(&mut self, tokens: &[&'a str]) -> bool {
        if tokens.len() != self.tokens.len() {
            return false;
        }
        let mut differing = (0..tokens.len()).filter(|&at| tokens[at] != self.tokens[at]);
        match (differing.next(), differing.next()) {
            (None, _) => true,
            (Some(at), None) if self.varying.unwrap_or(at) == at && is_key(tokens, at) && is_key(&self.tokens, at) => {
                self.varying = Some(at);
                self.others.push(tokens[at]);
                true
            }
            _ => false,
        }
    }

    fn line(&self) -> String {
        let spell = |(at, token): (usize, &&str)| match self.varying {
            Some(varying) if varying == at => format!("{{{token},{}}}", self.others.join(",")),
            _ => (*token).to_owned(),
        };
        self.tokens.iter().enumerate().map(spell).collect()
    }
}

/// Whether this token is a key, after a dot, of the path that opens the line.
fn is_key(tokens: &[&str], at: usize) -> bool {
    let before = &tokens[..at];
    before.last() == Some(&".") && !before.contains(&" ") && !before.contains(&"\"") && tokens[at].starts_with(is_word)
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || "-_/".contains(c)
}

/// Words, and each other character alone.
fn tokens(line: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let end = if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        let (token, tail) = rest.split_at(end);
        tokens.push(token);
        rest = tail;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::value;

    #[test]
    fn leaves_keep_real_keys() {
        let tree = value!({"a": [{"b.c": 1}], "d": [{"e": {}}, {"e": [1, 2]}]});
        let paths: Vec<String> = leaves(&tree).into_iter().map(|leaf| leaf.path).collect();
        assert_eq!(paths, ["a[][\"b.c\"]", "d[0].e", "d[1].e"]);
    }

    #[test]
    fn only_keys_merge() {
        let lines = ["s.a[].x is 1.2", "s.b[].x is 1.2", "s.a[].x is 1.3", "s.c[].y is 1.2"];
        assert_eq!(merge_paths(&lines), ["s.{a,b}[].x is 1.2", "s.a[].x is 1.3", "s.c[].y is 1.2"]);
    }
}
