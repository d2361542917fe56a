//! Spells a JSONPath for a CRD's printer column. The API server knows only kubectl's dialect, and
//! prints only the first match.

use jsonpath_rust::parser::model::{
    Comparable, Comparison, Filter, FilterAtom, Literal, Segment, Selector, SingularQuery,
    SingularQuerySegment,
};

use crate::engine::expr::Path;

/// By Kubernetes' conventions, no two elements of a list have the same value for these keys.
const LIST_KEYS: [&str; 2] = ["type", "name"];

/// Returns `None` unless the path has at most one match, and the API server would find the same one.
pub(super) fn spell(path: &Path) -> Option<String> {
    let spelled: String = path
        .query
        .segments
        .iter()
        .map(segment)
        .collect::<Option<_>>()?;
    spelled.starts_with('.').then_some(spelled)
}

fn segment(segment: &Segment) -> Option<String> {
    let Segment::Selector(selector) = segment else {
        return None;
    };
    match selector {
        Selector::Name(key) => Some(format!(".{}", plain(key)?.replace('.', "\\."))),
        Selector::Index(-1) | Selector::Slice(Some(-1), None, None) => Some("[-1:]".to_owned()),
        Selector::Index(index @ 0..=0xFFFF) => Some(format!("[{index}]")),
        Selector::Filter(filter) => by_list_key(filter),
        _ => None,
    }
}

/// Spells a filter of the form `@.type == "Ready"`. No other filter is sure to have one match.
fn by_list_key(filter: &Filter) -> Option<String> {
    let comparison = match filter {
        Filter::Atom(FilterAtom::Filter { expr, not: false }) => return by_list_key(expr),
        Filter::Atom(FilterAtom::Comparison(comparison)) => comparison.as_ref(),
        _ => return None,
    };
    let Comparison::Eq(
        Comparable::SingularQuery(left),
        Comparable::Literal(Literal::String(value)),
    ) = comparison
    else {
        return None;
    };
    let SingularQuery::Current(keys) = left else {
        return None;
    };
    let [SingularQuerySegment::Name(key)] = keys.as_slice() else {
        return None;
    };
    if !LIST_KEYS.contains(&key.as_str()) {
        return None;
    }
    Some(format!("[?(@.{key}==\"{}\")]", plain(value)?))
}

/// Returns the text if it is sure to need no quoting. A path that the API server cannot parse hides
/// every column after it, so nothing doubtful is let through.
fn plain(text: &str) -> Option<&str> {
    let starts_well = text.chars().next()?.is_ascii_alphanumeric();
    let is_safe = text
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
    (starts_well && is_safe).then_some(text)
}
