//! Functions of lists.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Arguments, Failed, Outcome, charge, charge_bytes};
use crate::base::text::quantity;
use crate::base::value::Value;

/// Empty, or a container with nothing but empty things in it.
pub fn is_hollow(value: &Value) -> bool {
    match value {
        Value::List(list) => list.items.iter().all(is_hollow),
        Value::Map(map) => map.items.iter().all(|(_, child)| is_hollow(child)),
        scalar => scalar.is_empty(),
    }
}

pub fn join(args: &Arguments<'_>) -> Outcome {
    let (items, separator) = (args.list(0)?, args.get(1).str());
    charge_bytes(items.len().saturating_mul(separator.len()))?;
    Ok(items
        .iter()
        .map(Value::to_string)
        .collect::<Vec<_>>()
        .join(separator)
        .into())
}

pub fn compact(args: &Arguments<'_>) -> Outcome {
    Ok(args
        .list(0)?
        .iter()
        .filter(|item| !item.is_empty())
        .cloned()
        .collect())
}

pub fn distinct(args: &Arguments<'_>) -> Outcome {
    let mut seen = HashSet::new();
    Ok(args
        .list(0)?
        .iter()
        .filter(|item| seen.insert(serde_json::to_string(item).ok()))
        .cloned()
        .collect())
}

/// A map from each element, as text, to how often it occurs.
pub fn tally(args: &Arguments<'_>) -> Outcome {
    let mut counts = BTreeMap::new();
    for item in args.list(0)? {
        *counts.entry(item.to_string()).or_insert(0) += 1;
    }
    Ok(Value::map(
        counts
            .into_iter()
            .map(|(item, count)| (item, Value::Int(count))),
    ))
}

/// `[key, value]` pairs as `{key, values}`, in the order in which the keys first occur.
pub fn grouped(args: &Arguments<'_>) -> Outcome {
    let (mut groups, mut places) = (Vec::<(&Value, Vec<Value>)>::new(), HashMap::new());
    for pair in args.list(0)? {
        let [key, value] = pair.list() else {
            return Err(args.wrong(0, "a list of [key, value] pairs"));
        };
        let place = *places
            .entry(serde_json::to_string(key).ok())
            .or_insert(groups.len());
        match groups.get_mut(place) {
            Some((_, values)) => values.push(value.clone()),
            None => groups.push((key, vec![value.clone()])),
        }
    }
    Ok(groups
        .into_iter()
        .map(|(key, values)| Value::map([("key", key.clone()), ("values", values.into())]))
        .collect())
}

/// The maps whose `key` is `value`. It costs a step an element, where `filter` costs dozens.
pub fn having(args: &Arguments<'_>) -> Outcome {
    let (items, key, value) = (args.get(0).one_or_many(), args.text(1)?, args.get(2));
    charge(items.len().saturating_mul(value.size()))?;
    Ok(items
        .iter()
        .filter(|item| item.get(key) == Some(value))
        .cloned()
        .collect())
}

/// An integer when all the elements are, else a double. Quantities count as their amounts.
pub fn sum(args: &Arguments<'_>) -> Outcome {
    let items = args.list(0)?;
    if let Some(total) = items
        .iter()
        .try_fold(0_i64, |total, item| total.checked_add(item.int()?))
    {
        return Ok(total.into());
    }
    let total: Option<f64> = items.iter().map(quantity::of).sum();
    total
        .map(Value::Float)
        .ok_or_else(|| Failed("every element must be a number or a quantity".to_owned()))
}

/// The least or greatest number or string. An empty list has none, which is absence.
pub fn extreme(args: &Arguments<'_>, wanted: Ordering) -> Outcome {
    let order = |a: &Value, b: &Value| match (a.number(), b.number()) {
        (Some(a), Some(b)) => a.total_cmp(&b),
        _ => a.str().cmp(b.str()),
    };
    let best = args.list(0)?.iter().reduce(|best, next| {
        if order(next, best) == wanted {
            next
        } else {
            best
        }
    });
    Ok(best.cloned().unwrap_or_default())
}

pub fn range(args: &Arguments<'_>) -> Outcome {
    let size = args.natural(0)?;
    charge(size)?;
    Ok((0..size as i64).collect())
}
