//! The English words that controllers use for states, and what each one means by itself.

use crate::engine::model::State;

/// What a word, a name or a sentence says about a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Failure,
    NeedsAPerson,
    Waiting,
    Paused,
    InProgress,
    /// Not well, with no word on why: `NotReady`.
    NotReady,
    /// One of the states that are well.
    Well(State),
    /// Some step went well, which says little of the whole: `Accepted`.
    StepDone,
    /// A first step, of which more are expected: `Submitted`.
    Started,
    Neutral,
}

impl Meaning {
    /// The meanings that tell of trouble, the gravest first.
    pub const TROUBLE: [Self; 5] = [
        Self::Failure,
        Self::NeedsAPerson,
        Self::Waiting,
        Self::NotReady,
        Self::Paused,
    ];

    /// The meaning of one lower-case word.
    pub fn of_word(word: &str) -> Self {
        for (words, meaning) in VOCABULARY {
            if words.contains(&word) {
                return *meaning;
            }
        }
        if word.ends_with("ing") {
            Self::InProgress
        } else {
            Self::Neutral
        }
    }

    pub fn is_good(self) -> bool {
        matches!(self, Self::Well(_) | Self::StepDone)
    }

    /// The meaning after a word such as "not".
    pub fn negated(self) -> Self {
        match self {
            Self::Failure => Self::StepDone,
            Self::Well(_) | Self::StepDone => Self::NotReady,
            Self::Started => Self::Waiting,
            _ => Self::Neutral,
        }
    }
}

const VOCABULARY: &[(&[&str], Meaning)] = &[
    (FAILURES_IN_PROSE, Meaning::Failure),
    (FAILURES_IN_NAMES, Meaning::Failure),
    (NEEDS_A_PERSON, Meaning::NeedsAPerson),
    (WAITING, Meaning::Waiting),
    (PAUSED, Meaning::Paused),
    (IN_PROGRESS, Meaning::InProgress),
    (NOT_READY, Meaning::NotReady),
    (READY, Meaning::Well(State::Ready)),
    (RUNNING, Meaning::Well(State::Running)),
    (FINISHED, Meaning::Well(State::Finished)),
    (STEP_DONE, Meaning::StepDone),
    (STARTED, Meaning::Started),
    (STEADY, Meaning::Neutral),
];

/// The words of the conditions and phases that Kubernetes' API conventions, kstatus and the Gateway
/// API define, and their plain opposites. A verdict that rests on other words is marked as inferred.
#[rustfmt::skip]
pub const CONVENTIONAL: &[&str] = &[
    "ready", "available", "healthy", "unhealthy", "succeeded", "complete", "completed", "failed",
    "failure", "error", "degraded", "stalled", "reconciling", "reconciled", "progressing", "synced",
    "accepted", "programmed", "resolved", "conflicted",
];

/// The values that tell of a failure under any key.
#[rustfmt::skip]
pub const PLAIN_FAILURES: &[&str] = &[
    "broken", "corrupted", "crashloopbackoff", "degraded", "error", "errored", "failed", "failing",
    "faulted", "unhealthy", "unreachable",
];

/// The goals that are reached by work. One that is not met may only be still to come, whereas what
/// is not `Accepted` or `Valid` has been refused.
#[rustfmt::skip]
pub const STEPS_OF_WORK: &[&str] = &[
    "allocated", "assigned", "attached", "bootstrapped", "bound", "created", "deployed", "imported",
    "initialized", "installed", "issued", "launched", "promoted", "provisioned", "published",
    "registered", "scheduled", "started", "updated", "upgraded",
];

/// The words that mean failure even in a message. A message also says "missing" of things that are
/// merely on their way.
#[rustfmt::skip]
pub const FAILURES_IN_PROSE: &[&str] = &[
    "fail", "failed", "failing", "fails", "failure", "failures", "error", "errors", "errored",
    "err", "invalid", "unable", "cannot", "denied", "forbidden", "unauthorized", "refused",
    "rejected", "exceeded", "panic", "fatal", "couldn't", "can't",
];

/// The words that mean failure only in a name, such as a reason or a phase.
#[rustfmt::skip]
const FAILURES_IN_NAMES: &[&str] = &[
    "degraded", "stalled", "stuck", "unhealthy", "unsuccessful", "unreachable", "unsupported",
    "unschedulable", "unrecoverable", "unresolvable", "unresolved", "unauthenticated",
    "unsatisfiable", "incompatible", "inadmissible", "insufficient", "misconfigured",
    "misconfiguration", "mismatch", "malformed", "missing", "lost", "broken", "bad", "crash",
    "crashed", "crashing", "backoff", "timeout", "timedout", "expired", "aborted", "abort",
    "canceled", "cancelled", "killed", "evicted", "dead", "deadlock", "corrupt", "corrupted",
    "conflict", "conflicted", "conflicts", "conflicting", "pressure", "problem", "problems",
    "fault", "faulted", "faulty", "critical", "exception", "violation", "violated", "violations",
    "noncompliant", "revoked", "disconnected", "offline", "exhausted", "orphan", "orphaned",
    "fallback", "terminal", "red", "abandoned", "declined", "illegal", "impaired", "inaccessible",
    "inconsistent", "incorrect", "infeasible", "nonexistent", "outage", "unexpected",
    "unrecognized", "unresponsive", "unusable",
];

#[rustfmt::skip]
const NEEDS_A_PERSON: &[&str] = &[
    "blocked", "approval", "intervention", "unapproved",
];

#[rustfmt::skip]
const WAITING: &[&str] = &[
    "pending", "waiting", "wait", "awaiting", "await", "queued", "enqueued", "gated",
];

#[rustfmt::skip]
const PAUSED: &[&str] = &[
    "paused", "pause", "suspended", "suspend", "stopped", "halted", "hibernated", "hibernating",
    "hibernation", "disabled", "inactive", "ignored", "frozen",
];

#[rustfmt::skip]
const IN_PROGRESS: &[&str] = &[
    "progress", "inprogress", "init", "rollout", "transition", "retry", "yellow", "underway",
];

#[rustfmt::skip]
const NOT_READY: &[&str] = &[
    "unavailable", "unready", "notready", "incomplete", "unbound", "unsynced", "outdated", "stale",
    "unprovisioned", "uninitialized",
];

#[rustfmt::skip]
const READY: &[&str] = &[
    "ready", "available", "healthy", "active", "bound", "established", "online", "operational",
    "stable", "ok", "green", "live",
];

const RUNNING: &[&str] = &["running", "serving"];

#[rustfmt::skip]
const FINISHED: &[&str] = &[
    "succeeded", "complete", "completed", "finished", "done",
];

#[rustfmt::skip]
const STEP_DONE: &[&str] = &[
    "success", "successful", "successfully", "accepted", "admitted", "programmed", "reconciled",
    "synced", "synchronized", "applied", "deployed", "installed", "provisioned", "configured",
    "resolved", "valid", "validated", "verified", "approved", "issued", "connected", "attached",
    "published", "promoted", "released", "passed", "compliant", "normal", "good", "current",
    "latest", "updated", "upgraded", "enforced", "discovered", "created", "exists",
    "allocated", "assigned", "authenticated", "authorized", "bootstrapped", "imported", "loaded",
    "reachable", "satisfied",
];

#[rustfmt::skip]
const STARTED: &[&str] = &[
    "new", "submitted", "scheduled", "launched", "registered", "initialized", "started",
    "requested",
];

/// Words in -ing that name a thing or a steady state, not work that will end.
#[rustfmt::skip]
const STEADY: &[&str] = &[
    "warning", "existing", "working", "monitoring", "logging", "tracing", "alerting", "networking",
    "routing", "binding", "mapping", "setting", "peering", "string", "ring", "thing", "nothing",
    "during", "using", "matching", "remaining", "streaming", "listening", "watching", "replicating",
    "leading", "following", "sharding", "billing", "messaging",
];
