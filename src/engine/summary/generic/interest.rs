//! How much people want to see a field, judged by the words of its key. The generic summary and
//! `printer new` both choose by it.

use crate::engine::diagnose::conventions::words;

/// The most wanted sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interest {
    /// What it runs, how large it is, what it applies to, and how it is doing.
    High,
    Usual,
    /// Tuning and bookkeeping.
    Low,
}

/// A key that ends in one of these, or in its plural, is of high interest.
#[rustfmt::skip]
const HIGH: &[&str] = &[
    "action", "address", "backup", "bootstrap", "bucket", "capacity", "chart", "class",
    "destination", "domain", "endpoint", "engine", "error", "gateway", "group", "health", "host",
    "hostname", "image", "instance", "leader", "limits", "listener", "location", "match", "member", "message",
    "mode", "namespaces", "param", "phase", "port", "primary", "provider", "reason", "ref", "region", "replica",
    "requests", "repository", "requirement", "resource", "retention", "revision", "role", "route",
    "rule", "schedule", "selector", "size", "source", "state", "status", "step", "storage",
    "target", "task", "template", "trigger", "ttl", "type", "url", "version",
];
/// A key that has one of these anywhere is of low interest.
#[rustfmt::skip]
const LOW: &[&str] = &[
    "affinity", "annotations", "checksum", "debug", "fingerprint", "generation", "grace", "hash",
    "history", "labels", "log", "logging", "metadata", "observed", "prefix", "readiness", "liveness",
    "provenance", "pull", "span", "spread", "tolerations", "uid",
];
/// So is one that has one of these pairs.
const LOW_PAIRS: &[[&str; 2]] = &[
    ["port", "name"],
    ["priority", "class"],
    ["resource", "version"],
    ["security", "context"],
    ["service", "account"],
];

impl Interest {
    pub fn of(key: &str) -> Self {
        let mut words = words(key);
        // `matchLabels` is all that a selector says.
        if words.first().is_some_and(|word| word == "match") {
            return Self::High;
        }
        if words.iter().any(|word| LOW.contains(&word.as_str()))
            || words
                .windows(2)
                .any(|pair| LOW_PAIRS.iter().any(|low| low == pair))
        {
            return Self::Low;
        }
        // `storageClassName` and `maxReplicaCount` are about a class and about replicas.
        let last = match words.pop() {
            Some(word) if matches!(word.as_str(), "name" | "names" | "count") => words.pop(),
            last => last,
        };
        match last {
            Some(word) if !is_high(&word) => Self::Usual,
            _ => Self::High,
        }
    }
}

fn is_high(word: &str) -> bool {
    let forms = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
    forms.into_iter().flatten().any(|form| HIGH.contains(&form))
}
