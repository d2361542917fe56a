//! The copies that Kyverno makes of Pod rules, so that a Deployment is checked as well as its Pods.

use super::matching::Filter;
use super::rule::{Check, Rule, RuleType};
use crate::base::value::Value;

pub const ANNOTATION: &str = "pod-policies.kyverno.io/autogen-controllers";
pub const PREFIX: &str = "autogen-";
const CRON_JOB_PREFIX: &str = "autogen-cronjob-";
const LONGEST_NAME: usize = 63;

/// The kinds that share one copy. CronJob gets its own, since its template lies deeper.
const CONTROLLERS: [&str; 6] = [
    "apps/v1/DaemonSet",
    "apps/v1/Deployment",
    "batch/v1/Job",
    "apps/v1/ReplicaSet",
    "v1/ReplicationController",
    "apps/v1/StatefulSet",
];
const CRON_JOB: &str = "batch/v1/CronJob";

/// Why a Pod rule has no copies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Off {
    /// One rule turns autogen off for the whole policy. The cause goes on from that rule's name.
    ByRule {
        rule: String,
        cause: &'static str,
    },
    ByAnnotation,
    /// Kyverno looks for a bare `Pod` before it makes any copy.
    QualifiedKind,
    ExcludesOtherKinds,
    /// Kyverno cannot copy a rule of this type.
    NotCopied,
}

/// What Kyverno does about autogen for one policy.
#[derive(Debug)]
pub struct Autogen<'a> {
    /// The kinds that the annotation asks for, or else all of them.
    asked: Vec<&'a str>,
    off: Option<Off>,
}

impl<'a> Autogen<'a> {
    pub fn new(policy: &'a Value, rules: &[Rule]) -> Self {
        let mut asked: Vec<&str> = CONTROLLERS
            .into_iter()
            .chain([CRON_JOB])
            .map(bare)
            .collect();
        let annotation = policy["metadata"]["annotations"][ANNOTATION].as_str();
        if let Some(kinds) = annotation
            && kinds != "all"
        {
            asked = kinds.split(',').collect();
        }
        let off = match annotation {
            Some("none" | "") => Some(Off::ByAnnotation),
            _ => off_by_rules(rules),
        };
        Self { asked, off }
    }

    /// The copies that Kyverno will make of a rule. One that is not about Pods has none, and needs no reason.
    pub fn copies(&self, rule: &Rule) -> Result<Vec<Rule>, Off> {
        if !rule.matched().names_pod() {
            return Ok(Vec::new());
        }
        if let Some(off) = &self.off {
            return Err(off.clone());
        }
        if rule.excluded().kinds().next().is_some() && !rule.excluded().names_pod() {
            return Err(Off::ExcludesOtherKinds);
        }
        if !can_be_copied(rule) {
            return Err(Off::NotCopied);
        }
        let [name, cron_job_name] = copy_names(rule.name());
        let mut copies = Vec::new();
        let kinds = self.controllers();
        if !kinds.is_empty() {
            copies.push(copy(rule, name, &kinds));
        }
        if self.asked.contains(&"CronJob") {
            copies.push(copy(rule, cron_job_name, &[CRON_JOB]));
        }
        Ok(copies)
    }

    /// Kinds that Kyverno does not know count only if the annotation names none that it does.
    fn controllers(&self) -> Vec<&'a str> {
        let mut kinds = CONTROLLERS.to_vec();
        kinds.retain(|kind| self.asked.contains(&bare(kind)));
        if kinds.is_empty() {
            kinds = self.asked.clone();
            kinds.retain(|kind| *kind != "CronJob");
        }
        kinds
    }
}

/// The names of a rule's two copies: for most controllers, and for CronJobs.
pub fn copy_names(rule: &str) -> [String; 2] {
    [PREFIX, CRON_JOB_PREFIX].map(|prefix| {
        prefix
            .chars()
            .chain(rule.chars())
            .take(LONGEST_NAME)
            .collect()
    })
}

fn bare(kind: &str) -> &str {
    kind.rsplit('/').next().unwrap_or(kind)
}

fn off_by_rules(rules: &[Rule]) -> Option<Off> {
    let mut has_bare_kind = false;
    for rule in rules {
        if let Some(cause) = obstacle(rule) {
            let rule = rule.name().to_owned();
            return Some(Off::ByRule { rule, cause });
        }
        for kind in rule.matched().kinds().chain(rule.excluded().kinds()) {
            has_bare_kind |=
                ["Pod", "CronJob"].contains(&kind) || CONTROLLERS.map(bare).contains(&kind);
        }
    }
    if has_bare_kind {
        None
    } else {
        Some(Off::QualifiedKind)
    }
}

/// What a rule does that would mean something else for a controller than for its Pods.
fn obstacle(rule: &Rule) -> Option<&'static str> {
    if rule.rule_type() == RuleType::Generate {
        return Some("generates");
    }
    let mutate = &rule.0["mutate"];
    let mut bodies = mutate["foreach"].list().iter().chain([mutate]);
    if bodies.any(|body| !body["patchesJson6902"].is_empty()) {
        return Some("uses a JSON patch");
    }
    for filter in rule.matched().iter().chain(rule.excluded().iter()) {
        let resources = filter.resources();
        if !resources["name"].is_empty() || !resources["names"].is_empty() {
            return Some("filters by name");
        }
        if !resources["selector"].is_null() {
            return Some("filters by label");
        }
        if !resources["annotations"].is_null() {
            return Some("filters by annotation");
        }
        if filter.names_pod() && filter.kinds().count() > 1 {
            return Some("lists Pod with other kinds");
        }
    }
    None
}

fn can_be_copied(rule: &Rule) -> bool {
    match rule.rule_type() {
        RuleType::Validate => !matches!(rule.check(), None | Some(Check::Manifests)),
        RuleType::Mutate | RuleType::VerifyImages => true,
        RuleType::Generate => false,
    }
}

/// The rule under another name, for other kinds. Its body stays as it is written, since nothing here evaluates it.
fn copy(rule: &Rule, name: String, kinds: &[&str]) -> Rule {
    let is_for_cron_jobs = kinds == [CRON_JOB];
    let kinds: Value = kinds.iter().copied().collect();
    let retarget = |entry: &Value| {
        if !is_for_cron_jobs && !Filter(entry).names_pod() {
            return entry.clone();
        }
        entry.with("resources", entry["resources"].with("kinds", kinds.clone()))
    };
    let mut copy = rule.0.with("name", name);
    for key in ["match", "exclude"] {
        let block = &rule.0[key];
        if let Some(form) = ["any", "all"]
            .into_iter()
            .find(|form| !block[form].is_empty())
        {
            let entries: Value = block[form].list().iter().map(retarget).collect();
            copy = copy.with(key, block.with(form, entries));
        } else if Filter(block).names_pod() {
            copy = copy.with(key, retarget(block));
        }
    }
    Rule(copy)
}
