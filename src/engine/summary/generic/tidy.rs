//! Takes out of a spec or a status what Kubernetes put there, and folds pod templates into a line.

use crate::base::text::{count, first_few, tree};
use crate::base::value::Value;

const CONTAINERS_SHOWN: usize = 4;

pub fn tidy(root: &Value) -> Value {
    let plain = root.rewrite(&|_, node| {
        let has_noise = node
            .entries()
            .iter()
            .any(|(key, value)| is_noise(key, value));
        has_noise.then(|| node.retain(|key| !is_noise(key, &node[key])))
    });
    // A Pod's own spec is what its reader came for, so only templates are folded.
    plain.rewrite(&|key, node| (!key.is_empty()).then(|| pod_template(node)).flatten())
}

fn is_noise(key: &str, value: &Value) -> bool {
    match key {
        // The verdict says when it lags.
        "observedGeneration" => true,
        "metadata" | "resources" | "securityContext" | "status" | "creationTimestamp" => {
            value.is_empty()
        }
        "paused" | "suspend" => value.is_false(),
        "minReadySeconds" => value.int() == Some(0),
        "progressDeadlineSeconds" => value.int() == Some(600),
        "revisionHistoryLimit" => value.int() == Some(10),
        "terminationGracePeriodSeconds" => value.int() == Some(30),
        "dnsPolicy" => value.str() == "ClusterFirst",
        "imagePullPolicy" => value.str() == "IfNotPresent",
        "schedulerName" => value.str() == "default-scheduler",
        "terminationMessagePath" => value.str() == "/dev/termination-log",
        "terminationMessagePolicy" => value.str() == "File",
        _ => false,
    }
}

/// `containers web (nginx:1.27; requests cpu=1); +3 more fields`.
fn pod_template(template: &Value) -> Option<Value> {
    let containers = template["spec"]["containers"].list();
    let is_template = template
        .entries()
        .iter()
        .all(|(key, _)| key == "metadata" || key == "spec");
    if !is_template
        || containers.is_empty()
        || containers
            .iter()
            .any(|one| one["image"].non_empty_str().is_none())
    {
        return None;
    }
    let amounts = |container: &Value| {
        container["resources"]["requests"]
            .or(&container["resources"]["limits"])
            .clone()
    };
    let describe = |container: &Value| {
        let (name, image) = (&container["name"], &container["image"]);
        let bound = if container["resources"]["requests"].is_empty() {
            "limits"
        } else {
            "requests"
        };
        match amounts(container) {
            none if none.is_empty() => format!("{name} ({image})"),
            amounts => format!("{name} ({image}; {bound} {amounts})"),
        }
    };
    let said = containers
        .iter()
        .map(|one| 1 + usize::from(!one["name"].is_null()) + amounts(one).entries().len());
    let rest = match tree::leaves(template).len().saturating_sub(said.sum()) {
        0 => String::new(),
        left => format!("; +{}", count(left, "more field")),
    };
    let containers = first_few(containers.iter().map(describe), CONTAINERS_SHOWN).join(", ");
    Some(format!("containers {containers}{rest}").into())
}
