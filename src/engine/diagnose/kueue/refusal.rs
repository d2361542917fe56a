//! Reads the message in which Kueue's scheduler says why no flavor fits.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::base::text::quantity;

/// What starts the reasons of each pod set.
const POD_SET: &str = "couldn't assign flavors to pod set ";

/// What may follow the reasons. It is about preempting others, which has a rule of its own.
const TAILS: [&str; 2] = [". Pending the ", ". Preempting "];

/// Kueue's words for a Workload from a namespace that its ClusterQueue does not take.
pub const NAMESPACE_MISMATCH: &str = "doesn't match ClusterQueue selector";
/// Its words for one that it would admit, if the Pods of all admitted jobs were ready.
pub const ADMISSION_BLOCKED: &str = "to be in PodsReady condition";

/// What keeps a pod set out of a flavor.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// Other Workloads hold the quota, and `more` must become free.
    InUse { resource: String, more: f64 },
    /// The request is more than the queue could give even if all were idle.
    TooLarge {
        resource: String,
        asked: f64,
        capacity: f64,
    },
    /// The ClusterQueue has no quota for this resource in any flavor.
    Uncovered { resource: String },
    Taint {
        key: String,
        value: String,
        effect: String,
    },
    /// The flavor's node labels contradict the node selector or affinity.
    Affinity,
    /// The flavor can never serve this Workload, for a reason that Kueue's words give well enough.
    Unsuitable(String),
    /// The Pods cannot be placed close enough together, in Kueue's words.
    Topology(String),
    /// The topology request makes no sense on any nodes, in Kueue's words.
    InvalidTopology(String),
    /// Words that we do not know.
    Other(String),
}

impl Obstacle {
    pub fn is_quota_in_use(&self) -> bool {
        matches!(self, Self::InUse { .. })
    }

    /// Whether it is certain that waiting will not remove it.
    pub fn is_permanent(&self) -> bool {
        !matches!(
            self,
            Self::InUse { .. } | Self::Topology(_) | Self::Other(_)
        )
    }
}

/// One reason why one pod set did not get one flavor.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub pod_set: String,
    /// Empty where the message names none.
    pub flavor: String,
    pub obstacle: Obstacle,
}

impl Refusal {
    pub fn new(pod_set: &str, flavor: &str, obstacle: Obstacle) -> Self {
        Self {
            pod_set: pod_set.to_owned(),
            flavor: flavor.to_owned(),
            obstacle,
        }
    }
}

/// The groups of [`REASON`] that hold a flavor's name. No two groups may have the same name.
const FLAVOR_GROUPS: [&str; 8] = ["f1", "f2", "f3", "f4", "f5", "f6", "f7", "affinity"];

/// Matches any one of the reasons that we know.
static REASON: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let reasons = [
        r"insufficient unused quota (?:in cohort )?for (?<short>[^ ]+) in flavor (?<f1>[^ ,]+), (?<more>[^ ]+) more needed",
        r"insufficient quota for (?<large>[^ ]+) in flavor (?<f2>[^ ,]+), (?:previously considered podsets requests \((?<before>[^)]+)\) \+ current podset request \((?<asked>[^)]+)\) > maximum capacity \((?<most>[^)]+)\)|request > maximum capacity \((?<asked2>[^ ]+) > (?<most2>[^)]+)\))",
        r"resource (?<uncovered>[^ ]+) unavailable in ClusterQueue",
        r"untolerated taint &?\{(?<key>[^ ]+) (?<value>[^ ]*) (?<effect>[A-Za-z]+)[^}]*\} in flavor (?<f3>[^ ,]+)",
        r"flavor (?<affinity>[^ ]+) doesn't match node affinity",
        r#"Flavor "(?<f4>[^"]+)" (?:does not|supports only) [^,]+"#,
        r"flavor (?<f5>[^ ]+) (?:not found|does not provide resource [^ ,]+)",
        r"skipping flavor (?<f6>[^ ]+) due to [^,]+",
        r"could not assign (?<f7>[^ ]+) flavor since [^,]+",
        r"(?<invalid>(?:podset slice topology|additional slice layer|no requested topology level|topology level not specified)[^,]*|slice topology requested, but slice size not provided)",
        r#"(?<topology>topology "[^"]*" |no topology domains at level)"#,
    ];
    Regex::new(&reasons.join("|")).ok()
});

/// The reasons in a message. There are none if it is not about flavors.
pub fn parse(mut message: &str) -> Vec<Refusal> {
    for tail in TAILS {
        if let Some((reasons, _)) = message.split_once(tail) {
            message = reasons;
        }
    }
    let mut refusals = Vec::new();
    for section in message.split(POD_SET).skip(1) {
        if let Some((pod_set, reasons)) = section.trim_end_matches("; ").split_once(": ") {
            refusals.extend(parse_reasons(pod_set, reasons));
        }
    }
    refusals
}

/// Reasons are joined by commas and also hold commas, so they are found by their wording.
fn parse_reasons(pod_set: &str, text: &str) -> Vec<Refusal> {
    let mut refusals = Vec::new();
    let mut end = 0;
    if let Some(pattern) = &*REASON {
        for captures in pattern.captures_iter(text) {
            let matched = captures.get_match();
            add_unmatched(&mut refusals, pod_set, &text[end..matched.start()]);
            let flavor = group(&captures, &FLAVOR_GROUPS).unwrap_or_default();
            refusals.push(Refusal::new(pod_set, flavor, obstacle(&captures)));
            end = matched.end();
        }
    }
    add_unmatched(&mut refusals, pod_set, &text[end..]);
    refusals
}

/// Text between two known reasons is an unknown one, or the rest of a reason about topology.
fn add_unmatched(refusals: &mut Vec<Refusal>, pod_set: &str, text: &str) {
    let words = text.trim_matches([',', ' ']);
    if words.is_empty() {
        return;
    }
    if let Some(last) = refusals.last_mut()
        && let Obstacle::Topology(start) = &mut last.obstacle
    {
        start.push_str(text.trim_end_matches([',', ' ']));
        return;
    }
    refusals.push(Refusal::new(pod_set, "", Obstacle::Other(words.to_owned())));
}

fn obstacle(captures: &Captures<'_>) -> Obstacle {
    let words = captures.get_match().as_str();
    if let Some(resource) = group(captures, &["short"]) {
        Obstacle::InUse {
            resource: resource.to_owned(),
            more: amount(captures, &["more"]),
        }
    } else if let Some(resource) = group(captures, &["large"]) {
        Obstacle::TooLarge {
            resource: resource.to_owned(),
            asked: amount(captures, &["before"]) + amount(captures, &["asked", "asked2"]),
            capacity: amount(captures, &["most", "most2"]),
        }
    } else if let Some(resource) = group(captures, &["uncovered"]) {
        Obstacle::Uncovered {
            resource: resource.to_owned(),
        }
    } else if let Some(key) = group(captures, &["key"]) {
        Obstacle::Taint {
            key: key.to_owned(),
            value: group(captures, &["value"]).unwrap_or_default().to_owned(),
            effect: group(captures, &["effect"]).unwrap_or_default().to_owned(),
        }
    } else if captures.name("affinity").is_some() {
        Obstacle::Affinity
    } else if captures.name("invalid").is_some() {
        Obstacle::InvalidTopology(words.to_owned())
    } else if captures.name("topology").is_some() {
        Obstacle::Topology(words.to_owned())
    } else {
        Obstacle::Unsuitable(words.to_owned())
    }
}

/// The text of the first of these groups that matched.
fn group<'a>(captures: &Captures<'a>, names: &[&str]) -> Option<&'a str> {
    let matched = names.iter().find_map(|name| captures.name(name))?;
    Some(matched.as_str())
}

/// The quantity in the first of these groups that matched, or zero.
fn amount(captures: &Captures<'_>, names: &[&str]) -> f64 {
    group(captures, names)
        .and_then(quantity::parse)
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasons_are_told_apart_despite_their_commas() {
        let message = "couldn't assign flavors to pod set a: flavor x doesn't match node affinity, insufficient unused \
            quota for cpu in flavor y, 500m more needed, moon is full, untolerated taint {k  NoExecute <nil>} in \
            flavor z; couldn't assign flavors to pod set b: topology \"t\" doesn't allow to fit any of 2 pod(s). \
            Total nodes: 3; excluded: affinity: 1, resource \"cpu\": 2. Pending the preemption of 1 workload(s)";
        let found: Vec<_> = parse(message)
            .into_iter()
            .map(|one| (one.pod_set, one.flavor, one.obstacle))
            .collect();
        let topology = "topology \"t\" doesn't allow to fit any of 2 pod(s). Total nodes: 3; excluded: affinity: 1, resource \"cpu\": 2";
        let expected = [
            ("a", "x", Obstacle::Affinity),
            (
                "a",
                "y",
                Obstacle::InUse {
                    resource: "cpu".into(),
                    more: 0.5,
                },
            ),
            ("a", "", Obstacle::Other("moon is full".into())),
            (
                "a",
                "z",
                Obstacle::Taint {
                    key: "k".into(),
                    value: String::new(),
                    effect: "NoExecute".into(),
                },
            ),
            ("b", "", Obstacle::Topology(topology.into())),
        ];
        assert_eq!(
            found,
            expected.map(|(set, flavor, obstacle)| (set.to_owned(), flavor.to_owned(), obstacle))
        );
    }
}
