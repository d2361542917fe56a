//! The record of a policy of `policies.kyverno.io`.

use std::collections::HashSet;

use super::{Wording, aside, cel, chain, join_present, labels, list, say};
use crate::base::value::Value;
use crate::engine::kyverno::CelPolicy;

impl Wording {
    pub fn cel_policy_record(self, object: &Value) -> Value {
        let (policy, spec) = (CelPolicy(object), &object["spec"]);
        let constraints = &spec["matchConstraints"];
        let conditions = [&spec["matchConditions"], &spec["conditions"]];
        let variables = self.variables(&spec["variables"], Self::built);
        let patches = self.mutations(&spec["mutations"]);
        Value::map([
            ("actions", policy.actions().into_iter().collect()),
            ("attestations", list(attestations(&spec["attestations"]))),
            ("attestors", list(self.attestors(&spec["attestors"]))),
            ("autogen", list(autogen(policy))),
            ("creates", list(self.generations(&spec["generate"]))),
            (
                "exclude",
                list(self.resource_rules(&constraints["excludeResourceRules"])),
            ),
            (
                "images",
                list(self.image_references(&spec["matchImageReferences"])),
            ),
            (
                "imagesAt",
                list(self.variables(&spec["images"], Self::code)),
            ),
            ("isReduced", patches.is_reduced.into()),
            ("match", list(self.constraints(constraints))),
            ("message", list(cel::messages(&spec["validations"]))),
            ("patches", list(patches.lines)),
            ("requires", list(self.checks(&spec["validations"]))),
            ("targets", list(self.mutation_targets(spec))),
            ("variables", list(variables)),
            ("when", list(self.conditions(conditions))),
        ])
    }

    fn constraints(self, constraints: &Value) -> Vec<String> {
        let mut lines = self.resource_rules(&constraints["resourceRules"]);
        let [objects, namespaces] =
            ["objectSelector", "namespaceSelector"].map(|key| labels(&constraints[key]));
        lines.push(say("only with labels ", objects));
        lines.push(say("only in namespaces labelled ", namespaces));
        if constraints["matchPolicy"].str() == "Exact" {
            lines.push("only through exactly these API versions".to_owned());
        }
        lines
    }

    fn resource_rules(self, rules: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        for rule in rules.one_or_many() {
            let groups = rule["apiGroups"].one_or_many();
            let groups = Vec::from_iter(groups.iter().map(|group| match group.str() {
                "" if groups.len() > 1 => "core",
                name => name,
            }));
            let versions = Vec::from_iter(rule["apiVersions"].one_or_many().iter().map(Value::str));
            let parts = [
                self.few(rule["resources"].one_or_many()),
                aside(join_present([groups.join(","), versions.join(",")], "/")),
                say(" named ", self.few(rule["resourceNames"].one_or_many())),
                say(" of scope ", rule["scope"].str().trim_matches('*')),
                say(" on ", &rule["operations"]),
            ];
            lines.push(parts.concat());
        }
        chain("or", lines)
    }

    fn mutation_targets(self, spec: &Value) -> Vec<String> {
        let targets = &spec["targetMatchConstraints"];
        let mut lines = self.constraints(targets);
        lines.push(self.code(&targets["expression"]));
        for line in self.resource_rules(&targets["excludeResourceRules"]) {
            lines.push(format!("except {line}"));
        }
        lines.push(say(
            "where ",
            self.inline_conditions(&spec["targetMatchConditions"]),
        ));
        lines
    }

    fn mutations(self, mutations: &Value) -> Patches {
        let mut patches = Patches::default();
        for mutation in mutations.one_or_many() {
            let source = &mutation["applyConfiguration"].or(&mutation["jsonPatch"])["expression"];
            match self.reduced_patch(source) {
                Some(operations) => {
                    patches.is_reduced = true;
                    patches.lines.extend(operations);
                }
                None => patches.lines.push(self.built(source)),
            }
        }
        let mut seen = HashSet::new();
        patches.lines.retain(|line| seen.insert(line.clone()));
        patches
    }

    fn generations(self, generations: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        for generation in generations.one_or_many() {
            match generation["template"]["value"].as_str() {
                Some(template) => lines.extend(self.templated_objects(template)),
                None => lines.push(self.built(&generation["expression"])),
            }
        }
        lines
    }

    fn image_references(self, references: &Value) -> Vec<String> {
        let mut images = Vec::new();
        for reference in references.one_or_many() {
            images.push(reference["glob"].to_string() + &self.code(&reference["expression"]));
        }
        self.first(images, super::FEW)
    }

    fn attestors(self, attestors: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        for attestor in attestors.one_or_many() {
            let signer = if attestor["notary"].is_null() {
                "cosign"
            } else {
                "notary"
            };
            let settings = aside(self.pairs(&attestor[signer]));
            lines.push(format!("{} = {signer}{settings}", attestor["name"]));
        }
        lines
    }
}

#[derive(Default)]
struct Patches {
    lines: Vec<String>,
    /// Whether the CEL around some operations is left out.
    is_reduced: bool,
}

fn attestations(attestations: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    for attestation in attestations.one_or_many() {
        let in_toto = say(" in-toto ", &attestation["intoto"]["type"]);
        let referrer = say(" referrer ", &attestation["referrer"]["type"]);
        lines.push(format!("{} ={in_toto}{referrer}", attestation["name"]));
    }
    lines
}

fn autogen(policy: CelPolicy<'_>) -> Vec<String> {
    let resources = policy.autogen();
    if !resources.is_empty() || !policy.can_autogen() {
        return resources.into_iter().map(str::to_owned).collect();
    }
    vec![match policy.autogen_obstacle() {
        Some(obstacle) => format!("none, since it {obstacle}"),
        None => "none, as the policy asks".to_owned(),
    }]
}
