//! The kinds of `policies.kyverno.io`. They have no rules, and match as Kubernetes' admission policies do.

use jiff::Timestamp;

use super::exception::Exemption;
use crate::base::admission::{Applies, Doubt};
use crate::base::object::Object;
use crate::base::value::{Value, value};

/// The group and the plural of each kind that autogen can cover.
const CONTROLLERS: [(&str, &str); 6] = [
    ("batch", "cronjobs"),
    ("apps", "daemonsets"),
    ("apps", "deployments"),
    ("batch", "jobs"),
    ("apps", "replicasets"),
    ("apps", "statefulsets"),
];

#[derive(Clone, Copy, Debug)]
pub struct CelPolicy<'a>(pub &'a Value);

impl<'a> CelPolicy<'a> {
    fn spec(self) -> &'a Value {
        &self.0["spec"]
    }

    /// Deny, Audit and Warn, for the kinds that validate. Unset means Deny, where a ClusterPolicy's default is Audit.
    pub fn actions(self) -> Vec<&'a str> {
        if !self.0["kind"].str().ends_with("ValidatingPolicy") {
            return Vec::new();
        }
        match self.spec()["validationActions"].list() {
            [] => vec!["Deny"],
            actions => actions.iter().map(Value::str).collect(),
        }
    }

    /// If not, even Deny blocks nothing.
    pub fn runs_at_admission(self) -> bool {
        let evaluation = &self.spec()["evaluation"];
        !evaluation["admission"]["enabled"].is_false()
            && matches!(evaluation["mode"].str(), "" | "Kubernetes")
            && !self.0["kind"].str().ends_with("DeletingPolicy")
    }

    /// The plurals of the Pod controllers that it covers too: those that Kyverno reports, or else those that it will.
    pub fn autogen(self) -> Vec<&'a str> {
        let mut resources = Vec::new();
        for (_, config) in self.0.at("status.autogen.configs").entries() {
            resources.extend(
                config["targets"]
                    .list()
                    .iter()
                    .map(|target| target["resource"].str()),
            );
        }
        if resources.is_empty() && self.can_autogen() && self.autogen_obstacle().is_none() {
            let asked = self.spec().at("autogen.podControllers.controllers");
            for (_, plural) in CONTROLLERS {
                if asked.is_null() || asked.list().iter().any(|one| one.str() == plural) {
                    resources.push(plural);
                }
            }
        }
        resources.sort_unstable();
        resources.dedup();
        resources
    }

    /// Whether it is of a kind that has autogen, and is about Pods.
    pub(super) fn can_autogen(self) -> bool {
        let kind = self.0["kind"].str();
        let rules = self.spec()["matchConstraints"]["resourceRules"].list();
        (kind.ends_with("ValidatingPolicy") || kind.ends_with("MutatingPolicy"))
            && rules
                .iter()
                .any(|rule| rule["resources"].list().contains(&"pods".into()))
    }

    /// What in the match turns autogen off. It goes on from "it".
    pub(super) fn autogen_obstacle(self) -> Option<&'static str> {
        let constraints = &self.spec()["matchConstraints"];
        let selector = &constraints["objectSelector"];
        if !selector["matchLabels"].is_empty() || !selector["matchExpressions"].is_empty() {
            return Some("filters by label");
        }
        if !constraints["excludeResourceRules"].is_empty() {
            return Some("excludes resources");
        }
        let [rule] = constraints["resourceRules"].list() else {
            return Some("has several resource rules");
        };
        if !rule["resourceNames"].is_empty() {
            return Some("filters by name");
        }
        if rule["resources"].list().len() > 1 {
            return Some("lists pods with other resources");
        }
        if rule["apiGroups"] != value!([""]) || rule["apiVersions"] != value!(["v1"]) {
            return Some("names more than the core group and v1");
        }
        None
    }

    /// Its `matchConstraints`, with a resource rule for each controller that autogen covers.
    pub fn match_constraints(self) -> Value {
        let constraints = &self.spec()["matchConstraints"];
        let mut rules = constraints["resourceRules"].list().to_vec();
        let Some(for_pods) = rules.first().cloned() else {
            return constraints.clone();
        };
        let covered = self.autogen();
        for (group, plural) in CONTROLLERS {
            if covered.contains(&plural) {
                rules.push(
                    for_pods
                        .with("apiGroups", value!([group]))
                        .with("resources", value!([plural])),
                );
            }
        }
        constraints.with("resourceRules", rules)
    }

    /// The exceptions of `policies.kyverno.io` that name it and have not expired. They match only by expression.
    pub fn exemptions(self, exceptions: &[Object], now: Timestamp) -> Vec<Exemption> {
        let mut exemptions = Vec::new();
        for exception in exceptions {
            let spec = &exception["spec"];
            let is_named = spec["policyRefs"].list().iter().any(|named| {
                named["kind"] == self.0["kind"] && named["name"] == self.0["metadata"]["name"]
            });
            if !is_named || spec["expiresAt"].time().is_some_and(|end| end < now) {
                continue;
            }
            let applies = if !spec["matchConditions"].is_empty() {
                Applies::May(Doubt::Conditions)
            } else if !spec["images"].is_empty() || !spec["allowedValues"].is_empty() {
                Applies::May(Doubt::Content)
            } else {
                Applies::Yes
            };
            exemptions.push(Exemption {
                exception: exception.full_name(),
                applies,
            });
        }
        exemptions
    }
}
