//! A state from the conventions that controllers share. Nothing here knows a vendor.

pub mod conditions;
mod native;
pub mod parts;
mod phase;
mod replicas;
mod sign;
mod words;

use std::collections::BTreeSet;

use self::conditions::Condition;
use self::parts::Part;
use self::sign::{Sign, Weight};
use super::Context;
use crate::base::object::Object;
use crate::base::text::tree;
use crate::base::value::Value;
use crate::engine::model::{Finding, State};

/// The last diagnoser, which has a finding for any object.
pub fn diagnose(_: &Context<'_>, object: &Object) -> Option<Finding> {
    Some(verdict(object))
}

pub fn verdict(object: &Object) -> Finding {
    let status = &object["status"];
    let reported = match native::verdict(object) {
        _ if status.is_empty() => Finding::new(State::Unknown, "NoStatus", "it reports no status"),
        Some(verdict) => verdict,
        None => weigh(signs(
            object,
            &conditions::read(&status["conditions"]),
            &current_parts(status),
        )),
    };
    qualify(object, reported)
}

fn newest_of_parts(parts: &[Part]) -> Option<i64> {
    parts
        .iter()
        .filter_map(|part| observed(&part.conditions))
        .max()
}

fn current_parts(status: &Value) -> Vec<Part> {
    let mut parts = parts::find(status);
    let of_parts = newest_of_parts(&parts);
    // A controller that was replaced leaves its last word on a part behind.
    let is_current =
        |part: &Part| observed(&part.conditions).is_none_or(|own| Some(own) == of_parts);
    let current: BTreeSet<String> = parts
        .iter()
        .filter(|part| is_current(part))
        .map(|part| part.path.clone())
        .collect();
    parts.retain(|part| is_current(part) || !current.contains(&part.path));
    parts
}

/// What a status reports, corrected for an object that is deleted or paused, or has a newer spec.
pub fn qualify(object: &Object, reported: Finding) -> Finding {
    let status = &object["status"];
    let latest = object["metadata"]["generation"].int();
    // Controllers that move the status's generation only on success still date their conditions.
    let seen = generation(status)
        .max(observed(&conditions::read(&status["conditions"])))
        .or_else(|| newest_of_parts(&parts::find(status)));
    let beside_trouble =
        |state: State, reason: &str, fact: String| match reported.state.needs_a_person() {
            true => Finding::new(
                state,
                reason,
                format!("{fact}; its last report: {}", reported.message),
            ),
            false => Finding::new(state, reason, fact),
        };
    if !object["metadata"]["deletionTimestamp"].is_null() {
        return beside_trouble(State::Progressing, "Deleting", "being deleted".to_owned());
    }
    if let Some(switch) = pause_switch(object).filter(|_| reported.state != State::Finished) {
        return beside_trouble(State::Suspended, "Paused", format!("{switch} is true"));
    }
    let Some((seen, latest)) = seen.zip(latest).filter(|(seen, latest)| seen < latest) else {
        return reported;
    };
    let lag = match seen {
        ..1 => "its controller has not reported on it yet".to_owned(),
        _ => format!("the status is of generation {seen}, and the spec is at {latest}"),
    };
    match reported.state.needs_a_person() {
        true if seen < 1 => reported,
        // The failure may be the very reason why the controller has not caught up.
        true => Finding {
            message: format!("{}; {lag}", reported.message),
            ..reported
        },
        false => Finding::new(State::Progressing, "StatusOutOfDate", lag),
    }
}

fn signs(object: &Object, conditions: &[Condition], parts: &[Part]) -> Vec<Sign> {
    let mut signs = conditions::signs(conditions);
    signs.extend(phase::signs(&object["status"]));
    // What has ended has no replicas, its parts have stopped, and it need not be Ready any more.
    if signs
        .iter()
        .any(|sign| (sign.weight, sign.state) == (Weight::Well, State::Finished))
    {
        signs.retain(|sign| sign.state.needs_a_person() || sign.weight != Weight::Doubt);
    } else {
        signs.extend(replicas::sign(object));
        signs.extend(parts.iter().flat_map(Part::signs));
    }
    signs
}

fn weigh(mut signs: Vec<Sign>) -> Finding {
    // Among equals a failure comes first, and `Finished` says more than `Ready`.
    signs.sort_by_key(|sign| {
        (
            sign.weight,
            !sign.state.needs_a_person(),
            sign.state != State::Finished,
        )
    });
    let Some((first, others)) = signs.split_first() else {
        return Finding::new(
            State::Unknown,
            "Status",
            "nothing in its status says how it is",
        );
    };
    let adds = |other: &&Sign| match first.state.is_well() {
        true => {
            other.state.is_well() && other.fact.contains(" replicas ")
                || other.fact == "scaled to zero"
        }
        false => {
            first.message.is_empty() && other.weight <= Weight::Doubt && !other.message.is_empty()
        }
    };
    match others.iter().find(adds).map(Sign::text) {
        Some(more) if first.state.is_well() => Finding::new(first.state, "Status", more),
        Some(more) => Finding::new(first.state, "Status", format!("{}; {more}", first.text())),
        None => first.verdict(),
    }
}

/// The field or annotation with which a person has paused it.
fn pause_switch(object: &Object) -> Option<String> {
    let is_on = |key: &str, value: &Value| {
        words::among(key, "suspend suspended pause paused") && value.is_true()
    };
    let spec = &object["spec"];
    let policies = spec
        .entries()
        .iter()
        .filter(|(key, _)| key.ends_with("Policy") || key.ends_with("Strategy"));
    let holders = policies.flat_map(|(key, policy)| {
        [
            (format!("spec.{key}"), policy),
            (
                format!("spec.{key}.rollingUpdate"),
                &policy["rollingUpdate"],
            ),
        ]
    });
    let field = [("spec".to_owned(), spec)]
        .into_iter()
        .chain(holders)
        .find_map(|(path, holder)| {
            holder
                .entries()
                .iter()
                .find(|(key, value)| is_on(key, value))
                .map(|(key, _)| tree::join(&path, key))
        });
    let mut annotations = object["metadata"]["annotations"].entries().iter();
    let annotation =
        annotations.find(|(key, value)| is_on(key.rsplit('/').next().unwrap_or(key), value));
    field.or(annotation.map(|(key, _)| format!("the annotation {key}")))
}

fn observed(conditions: &[Condition]) -> Option<i64> {
    // Zero is what a condition gets from a controller that never sets it.
    conditions
        .iter()
        .filter_map(|condition| generation(&condition.fields))
        .filter(|seen| *seen > 0)
        .max()
}

fn generation(holder: &Value) -> Option<i64> {
    let seen = &holder["observedGeneration"];
    seen.int().or_else(|| seen.str().parse().ok())
}

#[cfg(test)]
mod tests;
