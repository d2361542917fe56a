//! Hints that the job's owner can follow: another flavor, or fewer Pods.

use super::{Wait, flavor_names};
use crate::base::reference::Reference;
use crate::base::scheduling::{contradicts, untolerated};
use crate::base::text::{and_list, shell_word};
use crate::base::value::{Value, value};
use crate::engine::diagnose::kueue::causes::Case;
use crate::engine::diagnose::kueue::job::prebuilt_workload;
use crate::engine::diagnose::kueue::keys::ELASTIC_GATE;
use crate::engine::diagnose::kueue::refusal::{self, Obstacle};
use crate::engine::model::Step;

const MIN_PARALLELISM: &str = "kueue.x-k8s.io/job-min-parallelism";

/// A flavor that has room now, and that only a taint or the job's choice of nodes rules out.
pub fn other_flavor(wait: &Wait<'_>) -> Option<Vec<Step>> {
    let mut flavors = Vec::new();
    for group in wait.queue["spec"]["resourceGroups"].list() {
        for name in flavor_names(group) {
            let choice = wait.choice(name);
            let is_stand_in = flavor_names(group)
                .any(|other| wait.choices.iter().any(|short| short.flavor == other));
            if is_stand_in && wait.fits(&wait.tree, &choice) {
                flavors.extend(wait.case.read("ResourceFlavor", name));
            }
        }
    }
    let mut by_labels = None;
    for flavor in &flavors {
        let (name, spec) = (flavor.name(), &flavor["spec"]);
        let taints = untolerated_taints(wait.case, spec);
        let mut pods = wait.case.workload.pod_specs();
        let is_excluded = pods.any(|pod| contradicts(pod, &spec["nodeLabels"]));
        if !taints.is_empty() && !is_excluded {
            let fact = format!("Flavor {name} has quota for it now");
            return Some(tolerate(wait.case, &fact, &taints));
        }
        if taints.is_empty() && is_excluded && by_labels.is_none() {
            by_labels = Some(vec![Step::Advice(format!(
                "Flavor {name} has quota for it now, but its node selector or affinity rules that \
                 out. If those nodes suit it, submit it again without that."
            ))]);
        }
    }
    by_labels
}

/// For a user who cannot read the ClusterQueue: a flavor that Kueue refused for a taint.
pub fn unseen_flavor(case: &Case<'_>) -> Option<Vec<Step>> {
    for refusal in refusal::parse(case.refusal_message()?) {
        if let Obstacle::Taint { key, value, effect } = refusal.obstacle {
            let fact = format!("Flavor {} may have room", refusal.flavor);
            let taint = value!({"key": key, "value": value, "effect": effect});
            return Some(tolerate(case, &fact, &[taint]));
        }
    }
    None
}

/// Those of a flavor's taints that keep any of the job's Pods out.
fn untolerated_taints(case: &Case<'_>, flavor: &Value) -> Vec<Value> {
    let mut taints = Vec::new();
    for taint in flavor["nodeTaints"].list() {
        let alone = Value::from(vec![taint.clone()]);
        let mut pods = case.workload.pod_specs();
        if pods.any(|pod| untolerated(&alone, &[pod, flavor]).is_some()) {
            taints.push(taint.clone());
        }
    }
    taints
}

fn tolerate(case: &Case<'_>, fact: &str, taints: &[Value]) -> Vec<Step> {
    let mut keys = Vec::new();
    let mut tolerations = Vec::new();
    for taint in taints {
        keys.push(taint["key"].str());
        tolerations.push(value!({"key": taint["key"], "operator": "Exists"}));
    }
    let advice = format!(
        "{fact}, behind the taint {}. If those nodes suit it,",
        and_list(&keys)
    );
    // Of all kinds of job, only a suspended Job is sure to let its tolerations change.
    let Some(job) = case.family.job().filter(|job| job.is("batch", "Job")) else {
        return vec![
            Step::Advice(format!(
                "{advice} submit it again with this in the Pod's spec:"
            )),
            Step::Advice(format!("tolerations: {}", json(&tolerations.into()))),
        ];
    };
    let mut all = job.at("spec.template.spec.tolerations").list().to_vec();
    all.extend(tolerations);
    let patch = value!({"spec": {"template": {"spec": {"tolerations": all}}}});
    let flags = format!("-p {}", shell_word(&json(&patch)));
    vec![
        Step::Advice(format!("{advice} run:")),
        Step::Command(Reference::of(job).command("patch", &flags)),
    ]
}

fn json(value: &Value) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// The size at which partial admission would start a Job now.
pub fn fewer_pods(wait: &Wait<'_>) -> Option<Vec<Step>> {
    let workload = wait.case.workload;
    let job = wait
        .case
        .family
        .job()
        .filter(|job| job.is("batch", "Job"))?;
    let accepted = workload.pods_accepted() as f64;
    let mut fitting: f64 = 0.0;
    for choice in &wait.choices {
        let mut pods = accepted;
        for want in &choice.wants {
            let free = want.amount - wait.missing(&wait.tree, &choice.flavor, want);
            // The small addend keeps 0.3 / 0.1 from being rounded down to 2.
            pods = pods.min((accepted * free / want.amount + 1e-9).floor());
        }
        fitting = fitting.max(pods);
    }
    // An elastic Job cannot have partial admission, and Kueue never shrinks a prebuilt Workload.
    let is_fixed = job.annotation(ELASTIC_GATE).is_some() || prebuilt_workload(job).is_some();
    if fitting < 1.0 || is_fixed {
        return None;
    }
    let advice = format!(
        "{fitting} of its {} Pods would fit now. If they need not all run together, let Kueue start \
         it smaller:",
        workload.pods_asked()
    );
    let flags = format!("--overwrite {MIN_PARALLELISM}={fitting}");
    let command = Reference::of(job).command("annotate", &flags);
    Some(vec![Step::Advice(advice), Step::Command(command)])
}
