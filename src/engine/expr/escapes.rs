//! Kubernetes' escapes for the keys that CEL cannot spell after a dot, as in `self.max__dash__age`.

use cel::IdedExpr;
use cel::common::ast::{Expr, LiteralValue, operators as op};

use super::reach::read_of;
use super::syntax::children_mut;

const SYMBOLS: [(&str, &str); 4] = [
    ("__underscores__", "__"),
    ("__dot__", "."),
    ("__dash__", "-"),
    ("__slash__", "/"),
];

/// A key that is one of these words is written `__word__`.
#[rustfmt::skip]
const RESERVED_WORDS: [&str; 21] = [
    "true", "false", "null", "in", "as", "break", "const", "continue", "else", "for", "function",
    "if", "import", "let", "loop", "package", "namespace", "return", "var", "void", "while",
];

/// Puts the real key in each `a.b` and `a.?b`. A key in brackets is taken as it is written.
pub fn unescape_fields(root: &mut IdedExpr) {
    let mut unvisited = vec![root];
    while let Some(tree) = unvisited.pop() {
        // The name of a variable is no key.
        if read_of(tree).is_some() {
            continue;
        }
        match &mut tree.expr {
            Expr::Select(select) => select.field = unescaped(&select.field),
            Expr::Call(call) if call.func_name == op::OPT_SELECT => {
                if let [_, field] = call.args.as_mut_slice()
                    && let Expr::Literal(LiteralValue::String(key)) = &mut field.expr
                {
                    *key = unescaped(key.inner()).into();
                }
            }
            _ => {}
        }
        unvisited.extend(children_mut(tree));
    }
}

fn unescaped(field: &str) -> String {
    if let Some(rest) = field.strip_prefix("__")
        && let Some(word) = rest.strip_suffix("__")
        && RESERVED_WORDS.contains(&word)
    {
        return word.to_owned();
    }
    let mut key = String::with_capacity(field.len());
    let mut rest = field;
    while let Some(first) = rest.chars().next() {
        match SYMBOLS.iter().find(|(escape, _)| rest.starts_with(escape)) {
            Some((escape, symbol)) => {
                key.push_str(symbol);
                rest = &rest[escape.len()..];
            }
            None => {
                key.push(first);
                rest = &rest[first.len_utf8()..];
            }
        }
    }
    key
}
