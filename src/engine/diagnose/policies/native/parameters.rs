//! Whether a binding's parameters exist, and what happens to requests if they do not.

use std::collections::BTreeSet;

use super::{Bound, MUTATING, fails_closed};
use crate::base::admission::{Applies, Doubt};
use crate::base::object::{GroupKind, Object, split_api_version};
use crate::base::selector::Selector;
use crate::base::text::{and_list, first_few};
use crate::base::value::Value;
use crate::engine::diagnose::policies::scope::{labels_of_namespace, selects};
use crate::engine::model::{Finding, Link, State, Subject};
use crate::engine::snapshot::{Gap, Query, Reader};

const REFUSED: &str = "every request that it matches is refused";
const UNCHECKED: &str = "requests go through without it";
const NAMESPACES_NAMED: usize = 5;

/// What an error in a policy's setup does. It takes no notice of a binding's actions.
fn effect_of_error(policy: &Object) -> &'static str {
    if fails_closed(policy) {
        REFUSED
    } else {
        UNCHECKED
    }
}

/// The finding on a bound policy whose `paramKind` the API server is known not to serve.
pub fn unserved_kind(reader: &Reader<'_>, policy: &Object) -> Option<Finding> {
    let written = &policy["spec"]["paramKind"];
    let api_version = written["apiVersion"].non_empty_str()?;
    let version = split_api_version(api_version).1;
    if reader.snapshot.serves(&GroupKind::of(written), version)? {
        return None;
    }
    let message = format!(
        "{}: its parameters' kind, {} of {api_version}, is not served",
        effect_of_error(policy),
        written["kind"]
    );
    let finding = Finding::blocked("ParamKindNotServed", message)
        .with_label(format!("no kind {}", written["kind"]))
        .advise("Install the kind's CRD, or correct the policy's spec.paramKind.");
    Some(finding)
}

/// What is wrong with a binding's parameters, for requests in one namespace or else in any.
pub fn trouble(
    reader: &Reader<'_>,
    bound: Bound<'_>,
    namespace: Option<&str>,
) -> Result<Option<Finding>, Gap> {
    let kind = GroupKind::of(&bound.policy["spec"]["paramKind"]);
    let reference = &bound.binding["spec"]["paramRef"];
    if kind.kind.is_empty() {
        return Ok(None);
    }
    if reference.is_null() {
        return Ok(no_reference(bound));
    }
    let served = reader.snapshot.resources(|one| one.kind == kind);
    // No built-in reads a Secret.
    if served.is_empty() || kind == GroupKind::new("", "Secret") {
        return Err(Gap::NotRead);
    }
    let parameters = Parameters { bound, kind };
    let fixed = reference["namespace"].non_empty_str();
    match (served[0].namespaced, fixed.or(namespace)) {
        (false, _) if fixed.is_some() => Ok(Some(
            parameters.wrong_scope("paramRef has a namespace, and its kind is cluster-scoped"),
        )),
        (false, _) => parameters.missing_from(reader, None),
        (true, Some("")) => Ok(Some(
            parameters
                .wrong_scope("paramRef has no namespace, and the request has none to lend it"),
        )),
        (true, Some(namespace)) => parameters.missing_from(reader, Some(namespace)),
        (true, None) => parameters.missing_anywhere(reader),
    }
}

/// With no `paramRef`, `params` is null, so an expression that reads it without a test fails.
fn no_reference(bound: Bound<'_>) -> Option<Finding> {
    let spec = &bound.policy["spec"];
    let code = spec.only(&["matchConditions", "variables", "validations", "mutations"]);
    let code = code.to_string().replace(char::is_whitespace, "");
    if !code.contains("params.") || code.contains("params!=null") || code.contains("params==null") {
        return None;
    }
    let effect = if !fails_closed(bound.policy) {
        UNCHECKED
    } else if bound.denies() || bound.policy.kind() == MUTATING {
        "requests are refused"
    } else {
        "requests count as violations"
    };
    let message = format!("{effect}: it has no paramRef, and the policy's expressions read params");
    let finding = Finding::blocked("NoParamRef", message)
        .with_label("no paramRef")
        .advise("Give the binding a spec.paramRef.");
    Some(finding.inferred())
}

struct Parameters<'a> {
    bound: Bound<'a>,
    kind: GroupKind,
}

impl Parameters<'_> {
    fn reference(&self) -> &Value {
        &self.bound.binding["spec"]["paramRef"]
    }

    fn are_optional(&self) -> bool {
        self.reference()["parameterNotFoundAction"].str() == "Allow"
    }

    fn effect(&self) -> &'static str {
        if self.are_optional() {
            return UNCHECKED;
        }
        effect_of_error(self.bound.policy)
    }

    fn selector(&self) -> Selector {
        Selector::from_value(&self.reference()["selector"]).unwrap_or_default()
    }

    fn query(&self, namespace: Option<&str>) -> Query {
        let query = Query::all(self.kind.clone()).within(namespace);
        match self.reference()["name"].non_empty_str() {
            Some(name) => query.named(name),
            None => Query {
                labels: self.selector(),
                ..query
            },
        }
    }

    /// `ConfigMap limits`, or `ConfigMap labelled a=b`.
    fn wanted(&self) -> String {
        let kind = &self.kind.kind;
        match self.reference()["name"].non_empty_str() {
            Some(name) => format!("{kind} {name}"),
            None if self.selector().is_empty() => kind.clone(),
            None => format!("{kind} labelled {}", self.selector()),
        }
    }

    fn wrong_scope(&self, mistake: &str) -> Finding {
        let message = format!("{}: {mistake}", effect_of_error(self.bound.policy));
        Finding::blocked("InvalidParamRef", message)
            .with_label("invalid paramRef")
            .advise("Correct the binding's spec.paramRef.namespace.")
    }

    fn missing_from(
        &self,
        reader: &Reader<'_>,
        namespace: Option<&str>,
    ) -> Result<Option<Finding>, Gap> {
        if !reader.find(&self.query(namespace))?.is_empty() {
            return Ok(None);
        }
        let advice = "Create the parameters, or correct the binding's spec.paramRef.";
        let Some(name) = self.reference()["name"].non_empty_str() else {
            let place = namespace.unwrap_or("the cluster");
            let message = format!("{}: {place} has no {}", self.effect(), self.wanted());
            return Ok(Some(self.not_found(message).advise(advice)));
        };
        let subject = Subject {
            api_version: self
                .bound
                .policy
                .at("spec.paramKind.apiVersion")
                .to_string(),
            kind: self.kind.kind.clone(),
            namespace: namespace.map(str::to_owned),
            name: name.to_owned(),
        };
        let missing = Finding::not_found(subject).advise(advice);
        Ok(Some(missing.introduced_by(self.effect(), Link::Because)))
    }

    /// Parameters with no namespace are sought in that of each request.
    fn missing_anywhere(&self, reader: &Reader<'_>) -> Result<Option<Finding>, Gap> {
        let found = reader.find(&self.query(None));
        let namespaces = Query::all(GroupKind::new("", "Namespace"));
        let covered = reader.select(&namespaces, |namespace| self.covers(namespace))?;
        let found = found?;
        let supplied: BTreeSet<&str> = found.iter().filter_map(Object::namespace).collect();
        let mut lacking = Vec::new();
        for namespace in &covered {
            if !supplied.contains(namespace.name()) {
                lacking.push(namespace.name().to_owned());
            }
        }
        if lacking.is_empty() {
            return Ok(None);
        }
        let message = format!(
            "{} where there is no {}: in {}",
            self.effect(),
            self.wanted(),
            and_list(&first_few(lacking, NAMESPACES_NAMED))
        );
        // That is how a policy is made for namespaces to opt into.
        if self.are_optional() {
            return Ok(Some(Finding::new(State::Ready, "ParamsOptional", message)));
        }
        let advice = "Create the parameters there, or narrow the binding's namespaceSelector.";
        Ok(Some(self.not_found(message).advise(advice)))
    }

    fn not_found(&self, message: String) -> Finding {
        Finding::blocked("ParamsNotFound", message).with_label(format!("no {}", self.wanted()))
    }

    fn covers(&self, namespace: &Object) -> bool {
        let labels = labels_of_namespace(namespace);
        let Bound { policy, binding } = self.bound;
        [
            policy.at("spec.matchConstraints.namespaceSelector"),
            binding.at("spec.matchResources.namespaceSelector"),
        ]
        .iter()
        .all(|selector| selects(selector, Some(&labels), Doubt::NamespaceLabels) == Applies::Yes)
    }
}
