//! The judgements that paths and CEL share: whether a field exists, and whether a comparison can hold.

use std::collections::BTreeSet;

use super::shape::{Form, Shape, Sort};
use crate::base::text::{and_list, did_you_mean, first_few, nearest, or_list};

const NAMES_LISTED: usize = 8;

/// What one use of an expression showed about one place in it. The first in this order stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judgement {
    Fits,
    /// No schema has this path, and `otherReleases` says so.
    Excused(String),
    /// It looks wrong, but the schemas cannot tell.
    Doubt(String),
    Wrong(String),
    /// The value is always absent, so nothing was learnt.
    Untried,
}

/// The paths of `otherReleases`, without `[*]`. One that starts with `..` stands for any depth.
#[derive(Default)]
pub struct Excuses(pub Vec<String>);

impl Excuses {
    fn cover(&self, trail: &str) -> bool {
        let trail = format!("{}.", trail.replace("[*]", "").replace(".*", ""));
        self.0
            .iter()
            .map(|excuse| format!("{excuse}."))
            .any(|excuse| match excuse.strip_prefix('.') {
                Some(anywhere) if anywhere.starts_with('.') => trail.contains(anywhere),
                _ => trail.starts_with(&excuse) || excuse.starts_with(&trail),
            })
    }
}

/// The field of a map. `for_lists` is the advice for someone who asked a list for it.
pub fn field(holder: &Shape, name: &str, excuses: &Excuses, for_lists: &str) -> (Shape, Judgement) {
    let mut is_open = false;
    let mut is_declared = false;
    let found = holder.flat_map(|form| {
        let declared = match form {
            Form::Object(node) => {
                node.property(name)
                    .map(|child| Shape::of(&child))
                    .or_else(|| {
                        // Labels and their like hold numbers and dates as strings.
                        node.entry().map(|entry| {
                            if entry.is("string") {
                                Sort::Text.into()
                            } else {
                                Shape::of(&entry)
                            }
                        })
                    })
            }
            Form::Record(fields) => fields.get(name).cloned(),
            _ => None,
        };
        is_declared |= declared.is_some();
        let open = matches!(form, Form::Some(Sort::Any | Sort::Map))
            || matches!(form, Form::Object(node) if node.is_open());
        is_open |= open;
        declared.unwrap_or_else(|| if open { Shape::any() } else { Shape::default() })
    });
    // An empty map is what `orValue({})` stands in with.
    let is_blank = |form: &Form| matches!(form, Form::Record(fields) if fields.is_empty());
    if is_declared {
        return (found, Judgement::Fits);
    } else if holder.forms().iter().all(is_blank) {
        return (found, Judgement::Untried);
    }
    let mut trails = holder
        .forms()
        .iter()
        .filter_map(trail)
        .map(|trail| format!("{trail}.{name}"));
    let judgement = match trails.find(|trail| excuses.cover(trail)) {
        Some(trail) => Judgement::Excused(trail),
        None if !is_open => Judgement::Wrong(missing(holder, name, for_lists)),
        None if nearest(name, names(holder)).is_some() => {
            Judgement::Doubt(missing(holder, name, for_lists))
        }
        None => Judgement::Fits,
    };
    (Shape::any(), judgement)
}

fn trail(form: &Form) -> Option<&str> {
    if let Form::Object(node) | Form::Text(node) = form {
        Some(&node.trail)
    } else {
        None
    }
}

fn names(holder: &Shape) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for form in holder.forms() {
        match form {
            Form::Object(node) => names.extend(node.property_names()),
            Form::Record(fields) => names.extend(fields.keys().map(String::as_str)),
            _ => {}
        }
    }
    names
}

fn missing(holder: &Shape, name: &str, for_lists: &str) -> String {
    let known = names(holder);
    if known.is_empty() {
        let advice = if holder.may_be(Sort::List) {
            for_lists
        } else {
            ""
        };
        return format!("{} has no field {name:?}{advice}", holder.words());
    }
    let nodes = holder.forms().iter().filter_map(|form| {
        if let Form::Object(node) = form {
            Some(node)
        } else {
            None
        }
    });
    let nodes: Vec<_> = nodes
        .filter(|node| !node.get("properties").is_empty())
        .collect();
    let place = match nodes.first() {
        None => "this map".to_owned(),
        Some(first) => {
            let kinds: BTreeSet<&str> = nodes
                .iter()
                .filter(|node| node.trail == first.trail)
                .map(|node| &*node.kind)
                .collect();
            let kinds = or_list(&first_few(kinds.into_iter().map(str::to_owned), 3));
            if first.trail.is_empty() {
                kinds
            } else {
                format!("{} of {kinds}", first.trail)
            }
        }
    };
    format!(
        "{place} has no field {name:?}{}",
        advice(holder, name, &known)
    )
}

fn advice(holder: &Shape, name: &str, known: &BTreeSet<&str>) -> String {
    let near = did_you_mean(name, known.iter().copied());
    let children = holder.children();
    let deeper = children.forms().iter().find_map(|form| match form {
        Form::Object(child) if child.property(name).is_some() => Some(child.trail.clone()),
        _ => None,
    });
    let lower = name.to_lowercase();
    let longer = known
        .iter()
        .find(|known| lower.len() > 3 && known.to_lowercase().contains(&lower));
    let longer = longer.or(known
        .iter()
        .rfind(|known| known.len() > 1 && name.starts_with(**known)));
    match (deeper, longer) {
        _ if !near.is_empty() => near,
        (Some(trail), _) => format!("; did you mean {trail}.{name}?"),
        (_, Some(longer)) => format!("; did you mean {longer:?}?"),
        _ => format!(
            "; it has {}",
            and_list(&first_few(
                known.iter().map(|&name| name.to_owned()),
                NAMES_LISTED
            ))
        ),
    }
}

/// Whether two values could ever be equal.
pub fn equality(left: &Shape, right: &Shape) -> Judgement {
    let number = |sort: Sort| {
        if sort == Sort::Double {
            Sort::Int
        } else {
            sort
        }
    };
    let meet = |a: Sort, b: Sort| a == Sort::Any || b == Sort::Any || number(a) == number(b);
    if left.is_absent() || right.is_absent() {
        Judgement::Untried
    } else if left
        .forms()
        .iter()
        .any(|a| right.forms().iter().any(|b| meet(a.sort(), b.sort())))
    {
        Judgement::Fits
    } else {
        let advice = conversion(&[left.clone(), right.clone()]);
        Judgement::Wrong(format!(
            "{} never equals {}{advice}",
            left.words(),
            right.words()
        ))
    }
}

/// How to make values of these shapes go together.
pub fn conversion(shapes: &[Shape]) -> &'static str {
    let has = |sort: Sort| {
        shapes
            .iter()
            .any(|shape| !shape.is_absent() && shape.forms().iter().all(|form| form.sort() == sort))
    };
    match () {
        () if has(Sort::Optional) => "; unwrap it with .orValue(...), or drop the ?",
        () if has(Sort::Text) && has(Sort::Time) => "; convert the string with timestamp(...)",
        () if has(Sort::Text) && has(Sort::Duration) => {
            "; convert the string with duration(...) or timestamp(...)"
        }
        () if has(Sort::Text) && has(Sort::Bool) => {
            "; a condition's status is the string 'True' or 'False'"
        }
        () if has(Sort::Text) && has(Sort::Int) => {
            "; convert one with string(...), int(...) or quantity(...)"
        }
        () if has(Sort::Int) && has(Sort::Double) => "; convert the integer with double(...)",
        () => "",
    }
}

/// Whether a field could hold this string.
pub fn value(field: &Shape, text: &str, excuses: &Excuses) -> Judgement {
    let mut allowed = BTreeSet::new();
    let mut place = "";
    for form in field.forms() {
        match form {
            Form::Text(node) if !node.get("enum").is_empty() && !excuses.cover(&node.trail) => {
                allowed.extend(node.get("enum").list().iter().map(|value| value.str()));
                place = &node.trail;
            }
            _ => return Judgement::Fits,
        }
    }
    if allowed.is_empty() {
        return Judgement::Untried;
    } else if allowed.contains(text) || text.is_empty() {
        return Judgement::Fits;
    }
    let hint = match did_you_mean(text, allowed.iter().copied()) {
        hint if hint.is_empty() => format!("; it is {}", or_list(&Vec::from_iter(allowed))),
        hint => hint,
    };
    Judgement::Wrong(format!("{place} is never {text:?}{hint}"))
}
