//! Reads the message in which Kueue's scheduler says why no flavor fits.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::base::text::quantity;

const POD_SET: &str = "couldn't assign flavors to pod set ";

#[derive(Clone, Debug, PartialEq)]
pub enum Why {
    InUse {
        resource: String,
        more: f64,
    },
    TooLarge {
        resource: String,
        asked: f64,
        capacity: f64,
    },
    Uncovered {
        resource: String,
    },
    Taint {
        key: String,
        value: String,
        effect: String,
    },
    Affinity,
    /// The flavor can never serve this Workload, for a reason that Kueue's words give well enough.
    Unsuitable(String),
    Topology(String),
    /// Words that this release does not know.
    Other(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub pod_set: String,
    /// Empty where the message names none.
    pub flavor: String,
    pub why: Why,
}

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
        r#"(?<topology>topology "[^"]*" |no topology domains at level)"#,
    ];
    Regex::new(&reasons.join("|")).ok()
});

/// The reasons in a message. There are none if it is not about flavors.
pub fn parse(message: &str) -> Vec<Refusal> {
    // What follows the reasons is about preempting others, and has a rule of its own.
    let reasons = [". Pending the ", ". Preempting "]
        .iter()
        .fold(message, |text, tail| {
            text.split(tail).next().unwrap_or(text)
        });
    let sections = reasons
        .split(POD_SET)
        .skip(1)
        .filter_map(|section| section.trim_end_matches("; ").split_once(": "));
    let refusals = sections.flat_map(|(pod_set, reasons)| {
        split(reasons).into_iter().map(|(flavor, why)| Refusal {
            pod_set: pod_set.to_owned(),
            flavor,
            why,
        })
    });
    refusals.collect()
}

/// Reasons are joined by commas and hold commas, so they are found by their wording.
fn split(text: &str) -> Vec<(String, Why)> {
    let (mut found, mut end) = (Vec::new(), 0);
    let between = |found: &mut Vec<(String, Why)>, rest: &str| match (
        rest.trim_matches([',', ' ']),
        found.last_mut(),
    ) {
        ("", _) => {}
        (_, Some((_, Why::Topology(words)))) => words.push_str(rest.trim_end_matches([',', ' '])),
        (rest, _) => found.push((String::new(), Why::Other(rest.to_owned()))),
    };
    for parts in REASON
        .iter()
        .flat_map(|pattern| pattern.captures_iter(text))
    {
        between(&mut found, &text[end..parts.get_match().start()]);
        end = parts.get_match().end();
        found.push(reason(&parts));
    }
    between(&mut found, &text[end..]);
    found
}

fn reason(parts: &Captures<'_>) -> (String, Why) {
    let first = |names: &[&str]| {
        names
            .iter()
            .find_map(|name| parts.name(name))
            .map(|part| part.as_str().to_owned())
    };
    let amount = |names: &[&str]| {
        first(names)
            .and_then(|text| quantity::parse(&text))
            .unwrap_or_default()
    };
    let (text, whole) = (
        |name: &str| first(&[name]).unwrap_or_default(),
        parts.get_match().as_str().to_owned(),
    );
    let why = if let Some(resource) = first(&["short"]) {
        Why::InUse {
            resource,
            more: amount(&["more"]),
        }
    } else if let Some(resource) = first(&["large"]) {
        Why::TooLarge {
            resource,
            asked: amount(&["before"]) + amount(&["asked", "asked2"]),
            capacity: amount(&["most", "most2"]),
        }
    } else if let Some(resource) = first(&["uncovered"]) {
        Why::Uncovered { resource }
    } else if let Some(key) = first(&["key"]) {
        Why::Taint {
            key,
            value: text("value"),
            effect: text("effect"),
        }
    } else if parts.name("affinity").is_some() {
        Why::Affinity
    } else if parts.name("topology").is_some() {
        Why::Topology(whole)
    } else {
        Why::Unsuitable(whole)
    };
    (
        first(&["f1", "f2", "f3", "f4", "f5", "f6", "f7", "affinity"]).unwrap_or_default(),
        why,
    )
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
            .map(|one| (one.pod_set, one.flavor, one.why))
            .collect();
        let topology = "topology \"t\" doesn't allow to fit any of 2 pod(s). Total nodes: 3; excluded: affinity: 1, resource \"cpu\": 2";
        let expected = [
            ("a", "x", Why::Affinity),
            (
                "a",
                "y",
                Why::InUse {
                    resource: "cpu".into(),
                    more: 0.5,
                },
            ),
            ("a", "", Why::Other("moon is full".into())),
            (
                "a",
                "z",
                Why::Taint {
                    key: "k".into(),
                    value: String::new(),
                    effect: "NoExecute".into(),
                },
            ),
            ("b", "", Why::Topology(topology.into())),
        ];
        assert_eq!(
            found,
            expected.map(|(set, flavor, why)| (set.to_owned(), flavor.to_owned(), why))
        );
    }
}
