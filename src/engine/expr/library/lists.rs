//! Functions of lists.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::signature::CelType::{Any, Bool, Int, List, Map, Text};
use super::signature::Returns::{
    Element, First, FirstAsList, Is, ListOf, ListOfRecords, OptionalElement,
};
use super::signature::signature;
use super::{Arguments, LibraryFunction, Needs, Outcome};
use crate::base::text::quantity;
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::expr::meter::{charge, charge_bytes};

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction {
        name: "join",
        parameters: &["list", "separator?"],
        signatures: &[signature(&[List], Is(Text))],
        needs: Needs::Arguments,
        body: join,
    },
    LibraryFunction {
        name: "asList",
        parameters: &["value"],
        signatures: &[signature(&[], FirstAsList)],
        needs: Needs::Arguments,
        body: as_list,
    },
    LibraryFunction {
        name: "isEmpty",
        parameters: &["value"],
        signatures: &[signature(&[], Is(Bool))],
        needs: Needs::Arguments,
        body: is_empty,
    },
    LibraryFunction {
        name: "compact",
        parameters: &["list"],
        signatures: &[signature(&[List], First)],
        needs: Needs::Arguments,
        body: compact,
    },
    LibraryFunction {
        name: "distinct",
        parameters: &["list"],
        signatures: &[signature(&[List], First)],
        needs: Needs::Arguments,
        body: distinct,
    },
    LibraryFunction {
        name: "tally",
        parameters: &["list"],
        signatures: &[signature(&[List], Is(Map))],
        needs: Needs::Arguments,
        body: tally,
    },
    LibraryFunction {
        name: "grouped",
        parameters: &["pairs"],
        signatures: &[signature(
            &[List],
            ListOfRecords(&[("key", Any), ("values", List)]),
        )],
        needs: Needs::Arguments,
        body: grouped,
    },
    LibraryFunction {
        name: "having",
        parameters: &["list", "key", "value"],
        signatures: &[signature(&[], FirstAsList)],
        needs: Needs::Arguments,
        body: having,
    },
    LibraryFunction {
        name: "sum",
        parameters: &["list"],
        signatures: &[signature(&[List], Is(Any))],
        needs: Needs::Arguments,
        body: sum,
    },
    LibraryFunction {
        name: "min",
        parameters: &["list"],
        signatures: &[signature(&[List], Element)],
        needs: Needs::Arguments,
        body: min,
    },
    LibraryFunction {
        name: "max",
        parameters: &["list"],
        signatures: &[signature(&[List], Element)],
        needs: Needs::Arguments,
        body: max,
    },
    LibraryFunction {
        name: "isSorted",
        parameters: &["list"],
        signatures: &[signature(&[List], Is(Bool))],
        needs: Needs::Arguments,
        body: is_sorted,
    },
    LibraryFunction {
        name: "first",
        parameters: &["list"],
        signatures: &[signature(&[List], OptionalElement)],
        needs: Needs::Arguments,
        body: first,
    },
    LibraryFunction {
        name: "last",
        parameters: &["list"],
        signatures: &[signature(&[List], OptionalElement)],
        needs: Needs::Arguments,
        body: last,
    },
    LibraryFunction {
        name: "unwrapOpt",
        parameters: &["optionals"],
        signatures: &[signature(&[List], First)],
        needs: Needs::Arguments,
        body: present,
    },
    LibraryFunction {
        name: "optional.unwrap",
        parameters: &["optionals"],
        signatures: &[signature(&[List], First)],
        needs: Needs::Arguments,
        body: present,
    },
    LibraryFunction {
        name: "lists.range",
        parameters: &["size"],
        signatures: &[signature(&[], ListOf(Int))],
        needs: Needs::Arguments,
        body: range,
    },
];

fn join(args: &Arguments<'_>) -> Outcome {
    let items = args.list(0)?;
    let separator = args.get(1).str();
    charge_bytes(items.len().saturating_mul(separator.len()))?;
    let texts: Vec<String> = items.iter().map(Value::to_string).collect();
    Ok(texts.join(separator).into())
}

fn as_list(args: &Arguments<'_>) -> Outcome {
    Ok(args.get(0).one_or_many().to_vec().into())
}

fn is_empty(args: &Arguments<'_>) -> Outcome {
    Ok(is_deeply_empty(args.tree(0)?).into())
}

/// Whether a value is empty, or a container with nothing but empty things in it.
fn is_deeply_empty(value: &Value) -> bool {
    match value {
        Value::List(list) => list.items.iter().all(is_deeply_empty),
        Value::Map(map) => map.items.iter().all(|(_, child)| is_deeply_empty(child)),
        scalar => scalar.is_empty(),
    }
}

fn compact(args: &Arguments<'_>) -> Outcome {
    let items = args.list(0)?.iter();
    Ok(items.filter(|item| !item.is_empty()).cloned().collect())
}

fn distinct(args: &Arguments<'_>) -> Outcome {
    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for item in args.list(0)? {
        if seen.insert(hash_key(item)) {
            kept.push(item.clone());
        }
    }
    Ok(kept.into())
}

/// A value may hold a float, which has no hash, so its JSON stands in for it.
pub(super) fn hash_key(value: &Value) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// A map from each element, as text, to how often it occurs.
fn tally(args: &Arguments<'_>) -> Outcome {
    let mut counts = BTreeMap::new();
    for item in args.list(0)? {
        *counts.entry(item.to_string()).or_insert(0) += 1;
    }
    let entries = counts.into_iter().map(|(item, n)| (item, Value::Int(n)));
    Ok(Value::map(entries))
}

/// `[key, value]` pairs as `{key, values}`, in the order in which the keys first occur.
fn grouped(args: &Arguments<'_>) -> Outcome {
    let mut groups: Vec<(&Value, Vec<Value>)> = Vec::new();
    let mut positions = HashMap::new();
    for pair in args.list(0)? {
        let [key, value] = pair.list() else {
            return Err(args.wrong(0, "a list of [key, value] pairs"));
        };
        let position = *positions.entry(hash_key(key)).or_insert(groups.len());
        match groups.get_mut(position) {
            Some((_, values)) => values.push(value.clone()),
            None => groups.push((key, vec![value.clone()])),
        }
    }
    let mut records = Vec::new();
    for (key, values) in groups {
        records.push(Value::map([
            ("key", key.clone()),
            ("values", values.into()),
        ]));
    }
    Ok(records.into())
}

/// The maps whose `key` is `value`. It costs a step an element, where `filter` costs dozens.
fn having(args: &Arguments<'_>) -> Outcome {
    let items = args.get(0).one_or_many();
    let key = args.text(1)?;
    let value = args.get(2);
    charge(items.len().saturating_mul(value.size()))?;
    let matching = items.iter().filter(|item| item.get(key) == Some(value));
    Ok(matching.cloned().collect())
}

/// An integer when all the elements are, else a double. Quantities count as their amounts.
fn sum(args: &Arguments<'_>) -> Outcome {
    let items = args.list(0)?;
    if let Some(total) = integer_sum(items) {
        return Ok(total.into());
    }
    match items.iter().map(quantity::of).sum() {
        Some(total) => Ok(Value::Float(total)),
        None => Err(EvalError::Failed(
            "every element must be a number or a quantity".to_owned(),
        )),
    }
}

fn integer_sum(items: &[Value]) -> Option<i64> {
    let mut total: i64 = 0;
    for item in items {
        total = total.checked_add(item.int()?)?;
    }
    Some(total)
}

fn min(args: &Arguments<'_>) -> Outcome {
    Ok(extreme(args.list(0)?, Ordering::Less))
}

fn max(args: &Arguments<'_>) -> Outcome {
    Ok(extreme(args.list(0)?, Ordering::Greater))
}

/// The least or greatest number or string. For an empty list it is null, and so absent.
fn extreme(items: &[Value], wanted: Ordering) -> Value {
    let Some((mut best, rest)) = items.split_first() else {
        return Value::Null;
    };
    for item in rest {
        if order(item, best) == wanted {
            best = item;
        }
    }
    best.clone()
}

fn order(first: &Value, second: &Value) -> Ordering {
    match (first, second) {
        (Value::Int(first), Value::Int(second)) => first.cmp(second),
        (Value::Bool(first), Value::Bool(second)) => first.cmp(second),
        _ => match (first.number(), second.number()) {
            (Some(first), Some(second)) => first.total_cmp(&second),
            _ => first.str().cmp(second.str()),
        },
    }
}

fn is_sorted(args: &Arguments<'_>) -> Outcome {
    let items = args.list(0)?;
    Ok(items.is_sorted_by(|a, b| order(a, b).is_le()).into())
}

fn first(args: &Arguments<'_>) -> Outcome {
    Ok(args.list(0)?.first().cloned().unwrap_or_default())
}

fn last(args: &Arguments<'_>) -> Outcome {
    Ok(args.list(0)?.last().cloned().unwrap_or_default())
}

/// The values of the optionals that have one.
fn present(args: &Arguments<'_>) -> Outcome {
    let items = args.list(0)?.iter();
    Ok(items.filter(|item| !item.is_null()).cloned().collect())
}

fn range(args: &Arguments<'_>) -> Outcome {
    let size = args.natural(0)?;
    charge(size)?;
    Ok((0..size as i64).collect())
}
