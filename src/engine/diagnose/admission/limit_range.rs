//! Reads what the API server says of a LimitRange, and finds which one it means.

use super::request::{Policy, Request, between};
use crate::base::object::{GroupKind, Object};
use crate::base::text::quantity;
use crate::engine::model::Finding;
use crate::engine::snapshot::Query;

pub const REASON: &str = "OutsideLimitRange";

/// One bound of a range, as a message gives it.
struct Bound<'a> {
    /// Its key in a range: `min`, `max`, `maxLimitRequestRatio` or `default`.
    key: &'static str,
    resource: &'a str,
    amount: Option<f64>,
}

pub fn objections(request: &Request<'_>, answer: &str) -> Vec<Finding> {
    let Some(bound) = bound(answer) else {
        return Vec::new();
    };
    let query = Query::all(GroupKind::new("", "LimitRange")).within(request.namespace);
    let ranges = request.reader.select(&query, |range| sets(range, &bound));
    let words = super::reason_in(answer).trim_matches(['[', ']']);
    let advice = format!("Change the resources in {}", request.spec());
    let Some(range) = ranges.unwrap_or_default().into_iter().next() else {
        // With no such default, the object's own limit is below its request.
        if bound.key == "default" {
            return Vec::new();
        }
        let message = format!("a LimitRange refuses {}: {words}", request.what());
        let finding = Finding::blocked(REASON, message).with_label("refused by a LimitRange");
        return vec![finding.advise(format!("{advice}, or ask an admin to change the range."))];
    };
    let range = Policy::of(range);
    let part = format!("{} {}", bound.key, bound.resource);
    let finding = request.objection(REASON, &range.subject, &part, words);
    let finding = match bound.key {
        "default" => finding.advise(format!(
            "The range gives that limit to a container that has none. Set one in {}:",
            request.spec()
        )),
        _ => finding.advise(format!("{advice}, or ask an admin to change the range:")),
    };
    vec![finding.run(range.subject.reference().command("describe", ""))]
}

/// The first bound that a message names.
fn bound(answer: &str) -> Option<Bound<'_>> {
    let (key, resource, rest) = if let Some((head, rest)) = answer.split_once(" usage per ") {
        let mut words = head.rsplit([' ', '[']);
        let resource = words.next()?;
        let key = match words.next()? {
            "minimum" => "min",
            "maximum" => "max",
            _ => return None,
        };
        (key, resource, rest.split_once(" is ")?.1)
    } else if let Some((head, rest)) = answer.split_once(" max limit to request ratio per ") {
        let resource = head.rsplit([' ', '[']).next()?;
        ("maxLimitRequestRatio", resource, rest.split_once(" is ")?.1)
    } else {
        let (resource, rest) = between(answer, "must be less than or equal to ", " limit of ")?;
        ("default", resource, rest)
    };
    let amount = rest.split([' ', ',', ']']).next()?.trim_end_matches('.');
    Some(Bound {
        key,
        resource,
        amount: quantity::parse(amount),
    })
}

fn sets(range: &Object, bound: &Bound<'_>) -> bool {
    let mut limits = range["spec"]["limits"].list().iter();
    bound.amount.is_some()
        && limits.any(|limit| quantity::of(&limit[bound.key][bound.resource]) == bound.amount)
}
