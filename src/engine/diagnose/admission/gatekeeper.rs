//! Reads Gatekeeper's denials and warnings. It follows Gatekeeper 3.23.

use std::collections::BTreeMap;

use super::POLICY_VIOLATED;
use super::request::{Policy, Request};
use crate::base::object::{GroupKind, Object};
use crate::base::redact;
use crate::base::reference::Reference;
use crate::base::text::cut;
use crate::engine::model::Finding;

pub const GROUP: &str = "constraints.gatekeeper.sh";

/// A message names a constraint and not its kind, so each kind costs a request.
const MOST_KINDS: usize = 100;
const LONGEST_PARAMETERS: usize = 160;

/// Each violation is a line, `[CONSTRAINT] MESSAGE`. Their order changes from one request to the next.
pub fn denials(request: &Request<'_>, webhook: &str, message: &str) -> Vec<Finding> {
    if !webhook.ends_with(".gatekeeper.sh") {
        return Vec::new();
    }
    let mut violations: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut last = None;
    for line in message.lines() {
        if let Some((name, text)) = violation(line) {
            violations.entry(name).or_default().push(text.to_owned());
            last = Some(name);
        } else if let Some(texts) = last.and_then(|name| violations.get_mut(name))
            && let Some(text) = texts.last_mut()
        {
            // A message may have line breaks of its own.
            text.push(' ');
            text.push_str(line);
        }
    }
    let mut findings = Vec::new();
    for (name, mut texts) in violations {
        texts.sort();
        let text = texts.join("; ");
        findings.push(objection(request, &constraint(request, name), &text));
    }
    findings
}

/// A warning does not say which webhook gave it, so only a constraint that exists is named.
pub fn warnings(request: &Request<'_>, warning: &str) -> Vec<Finding> {
    let Some((name, text)) = violation(warning) else {
        return Vec::new();
    };
    let constraint = constraint(request, name);
    if constraint.object.is_none() {
        return Vec::new();
    }
    vec![objection(request, &constraint, text)]
}

fn violation(line: &str) -> Option<(&str, &str)> {
    let (name, text) = line.strip_prefix('[')?.split_once("] ")?;
    (!name.is_empty() && !name.contains(' ')).then_some((name, text))
}

fn constraint(request: &Request<'_>, name: &str) -> Policy {
    let types = &request.reader.snapshot.types;
    let mut found = Vec::new();
    let served = types.distinct(|resource| resource.kind.group == GROUP);
    for resource in served.into_iter().take(MOST_KINDS) {
        found.extend(request.read(&resource.kind, name));
    }
    // Constraints of two kinds may share a name, and the message does not tell them apart.
    if let [only] = &found[..] {
        return Policy::of(only.clone());
    }
    let reference = Reference::new(GroupKind::new(GROUP, "Constraint"), None, name);
    Policy::unread(&reference, "v1beta1")
}

pub fn objection(request: &Request<'_>, constraint: &Policy, text: &str) -> Finding {
    let finding = request.objection(POLICY_VIOLATED, &constraint.subject, "", text);
    let parameters = constraint.object.as_ref().map(parameters);
    request.advise(finding, constraint, &parameters.unwrap_or_default())
}

fn parameters(constraint: &Object) -> String {
    let parameters = &constraint["spec"]["parameters"];
    if parameters.is_empty() {
        return String::new();
    }
    let values = cut(&redact::shown(parameters).to_string(), LONGEST_PARAMETERS);
    format!("its spec.parameters ({values})")
}
