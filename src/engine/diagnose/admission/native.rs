//! Reads what Kubernetes' own admission policies say.

use super::request::{Policy, Request, between};
use super::{POLICY_ERROR, POLICY_VIOLATED, gatekeeper, webhook};
use crate::base::object::{GroupKind, Object};
use crate::base::redact;
use crate::base::selector::Selector;
use crate::base::text::{cut, first_few, squash};
use crate::base::value::Value;
use crate::engine::model::Finding;

const VALIDATING: &str = "ValidatingAdmissionPolicy";
const MUTATING: &str = "MutatingAdmissionPolicy";

/// How the API server begins a message that is about the policy, and not about the request.
const ERRORS: [&str; 4] = [
    "failed to configure ",
    "compilation error",
    "composited variable",
    "expression '",
];

/// The parts of `KIND 'POLICY' with binding 'BINDING' denied request: MESSAGE`.
struct Denial<'a> {
    kind: &'static str,
    policy: &'a str,
    binding: Option<&'a str>,
    message: &'a str,
}

pub fn objections(request: &Request<'_>, answer: &str) -> Vec<Finding> {
    let Some(denial) = parse(answer) else {
        return Vec::new();
    };
    let kind = GroupKind::new(webhook::GROUP, denial.kind);
    let policy = request.policy(&[kind], denial.policy, "v1");
    let binding_kind = GroupKind::new(webhook::GROUP, &format!("{}Binding", denial.kind));
    let binding = denial
        .binding
        .and_then(|name| request.read(&binding_kind, name));

    let validation = validation(&policy, denial.message);
    let mut parts = Vec::new();
    if !validation.name.is_empty() {
        parts.push(validation.name.clone());
    }
    if let Some(name) = denial.binding {
        parts.push(format!("binding {name}"));
    }
    let part = parts.join(", ");
    if denial.kind == MUTATING || ERRORS.iter().any(|lead| denial.message.starts_with(lead)) {
        let finding = request
            .objection(POLICY_ERROR, &policy.subject, &part, denial.message)
            .advise("The policy could not be evaluated. An admin must mend it, its binding or its parameters:")
            .run(policy.command());
        return vec![finding];
    }

    let parameters = Parameters::of(request, &policy, binding.as_ref());
    // Gatekeeper can hand a template to the API server, with each constraint as its parameters.
    if let Some(object) = &parameters.object
        && object.group() == gatekeeper::GROUP
    {
        let constraint = Policy::of(object.clone());
        return vec![gatekeeper::objection(request, &constraint, denial.message)];
    }
    let finding = request.objection(POLICY_VIOLATED, &policy.subject, &part, denial.message);
    vec![request.advise(finding, &policy, &parameters.in_words(&validation.code))]
}

fn parse(answer: &str) -> Option<Denial<'_>> {
    let (kind, (policy, rest)) = match between(answer, "ValidatingAdmissionPolicy '", "'") {
        Some(found) => (VALIDATING, found),
        None => (
            MUTATING,
            between(answer, "policy '", "'").or(between(answer, "policy \"", "\""))?,
        ),
    };
    let (binding, rest) = match rest.strip_prefix(" with binding '") {
        Some(rest) => {
            let (binding, rest) = rest.split_once('\'')?;
            (Some(binding), rest)
        }
        None => (None, rest),
    };
    let message = match rest.strip_prefix(" denied request: ") {
        Some(message) => message,
        None if kind == VALIDATING => rest.strip_prefix(": ")?,
        None => return None,
    };
    Some(Denial {
        kind,
        policy,
        binding,
        message,
    })
}

/// One entry of a policy's `validations`. Both are empty if it is not known which one failed.
#[derive(Default)]
pub struct Validation {
    /// `validation 2 of 3`
    pub name: String,
    /// Its expression, and those of the variables that it names.
    code: String,
}

/// The validation that gives this message.
pub fn validation(policy: &Policy, message: &str) -> Validation {
    let Some(policy) = &policy.object else {
        return Validation::default();
    };
    let all = policy["spec"]["validations"].list();
    let mut matching = Vec::new();
    for (index, one) in all.iter().enumerate() {
        if all.len() == 1 || gives(one, message) {
            matching.push((index, one));
        }
    }
    let [(index, found)] = matching[..] else {
        return Validation::default();
    };
    let mut code = found["expression"].to_string();
    // A variable may use only earlier ones.
    for variable in policy["spec"]["variables"].list().iter().rev() {
        if code.contains(&format!("variables.{}", variable["name"])) {
            code.push_str(&format!(" {}", variable["expression"]));
        }
    }
    let name = match all.len() {
        1 => String::new(),
        total => format!("validation {} of {total}", index + 1),
    };
    Validation { name, code }
}

fn gives(validation: &Value, message: &str) -> bool {
    let message = squash(message);
    let expression = squash(validation["expression"].str());
    if squash(validation["message"].str()) == message
        || message.strip_prefix("failed expression: ") == Some(&expression)
        || message.starts_with(&format!("expression '{expression}'"))
    {
        return true;
    }
    // A computed message holds the strings that are written in its expression.
    let pieces = validation["messageExpression"].str().split(['\'', '"']);
    let strings: Vec<&str> = pieces.skip(1).step_by(2).collect();
    !strings.is_empty() && strings.iter().all(|string| message.contains(string.trim()))
}

/// The object from which a binding takes a policy's settings.
#[derive(Default)]
struct Parameters {
    /// `ConfigMap policy/limits`, or empty if there are none.
    name: String,
    object: Option<Object>,
}

impl Parameters {
    fn of(request: &Request<'_>, policy: &Policy, binding: Option<&Object>) -> Self {
        let (Some(policy), Some(binding)) = (&policy.object, binding) else {
            return Self::default();
        };
        let kind = GroupKind::of(&policy["spec"]["paramKind"]);
        let reference = &binding["spec"]["paramRef"];
        if kind.kind.is_empty() || reference.is_null() {
            return Self::default();
        }
        let Some(name) = reference["name"].non_empty_str() else {
            let selector = Selector::from_value(&reference["selector"]).unwrap_or_default();
            return Self {
                name: format!("each {} labelled {selector}", kind.kind),
                object: None,
            };
        };
        let namespace = reference["namespace"]
            .non_empty_str()
            .or(request.namespace_for(&kind));
        let mut parameters = Self {
            name: match namespace {
                Some(namespace) => format!("{} {namespace}/{name}", kind.kind),
                None => format!("{} {name}", kind.kind),
            },
            object: None,
        };
        if kind != GroupKind::new("", "Secret") {
            parameters.object = request
                .reader
                .get(kind, namespace, name)
                .unwrap_or_default();
        }
        parameters
    }

    /// Their name, with the values that `code` reads.
    fn in_words(&self, code: &str) -> String {
        if self.name.is_empty() {
            return String::new();
        }
        let mut words = format!("its parameters in {}", self.name);
        if let Some(object) = &self.object {
            let values = values_read(&redact::object(object), code);
            if !values.is_empty() {
                words.push_str(&format!(" ({})", first_few(values, 3).join(", ")));
            }
        }
        words
    }
}

/// `data.limit is 3`, for each path that follows `params.` in the code.
fn values_read(parameters: &Value, code: &str) -> Vec<String> {
    let mut values = Vec::new();
    for rest in code.split("params.").skip(1) {
        let mut written =
            rest.split(|c: char| !c.is_alphanumeric() && !matches!(c, '.' | '_' | '?'));
        let mut path = Vec::new();
        let mut value = parameters;
        // What follows the last key is a method.
        for key in written.next().unwrap_or_default().split('.') {
            let key = key.trim_start_matches('?');
            let Some(inner) = value.get(key) else { break };
            path.push(key);
            value = inner;
        }
        let words = format!(
            "{} is {}",
            path.join("."),
            cut(&squash(&value.to_string()), 80)
        );
        if !path.is_empty() && !values.contains(&words) {
            values.push(words);
        }
    }
    values
}
