//! Why a Workload is where it is: one small rule for each cause, tried in order.
//!
//! A rule reads a [`Case`], and gives a finding if its cause applies. Those of [`ALWAYS`] are tried
//! first, then those of [`WITH_QUOTA`] or [`WITHOUT_QUOTA`]. `no_workload` has a list of its own,
//! for jobs that have no Workload. No rule sees a message that is `outdated`, and `outage` has the
//! last word on any finding that counts on Kueue to act.
//!
//! A finding's reason code is Kueue's own where Kueue has one for that cause. Its subject is the
//! Workload, unless the rule names another object that is at fault.

mod admitted;
mod case;
mod checks;
mod deactivation;
mod domains;
mod ended;
mod eviction;
mod fit;
mod forecast;
mod held;
mod limit_range;
mod misfit;
mod multikueue;
mod namespace;
pub mod no_workload;
pub mod outage;
mod outdated;
mod plain_pods;
mod predict;
mod provisioning;
mod queue;
mod readiness;
mod restart;
mod rollout;
mod shortage;
mod sooner;
mod topology;
mod topology_nodes;
mod unready;
mod untried;

pub use self::case::Case;
pub use self::forecast::forecast;
pub use self::queue::cluster_queue_fault;
use super::keys;
use crate::base::reference::Reference;
use crate::base::value::Value;
use crate::engine::model::{Finding, Link, State, Subject};
use crate::engine::snapshot::Reader;

type Rule = fn(&Case<'_>) -> Option<Finding>;

const ALWAYS: &[Rule] = &[
    plain_pods::evicted,
    ended::finished,
    ended::job_ended,
    ended::job_failed,
    deactivation::being_deleted,
    checks::rejected,
    deactivation::deactivated,
    deactivation::not_requeued,
    eviction::under_way,
    checks::retry_overdue,
];

const WITH_QUOTA: &[Rule] = &[
    checks::retrying,
    checks::pending,
    admitted::not_yet,
    multikueue::on_worker_cluster,
    plain_pods::awaiting_replacement,
    admitted::still_suspended,
    admitted::troubled_pods,
    admitted::refused_pods,
    admitted::running_in_part,
    admitted::running,
];

const WITHOUT_QUOTA: &[Rule] = &[
    held::on_hold,
    plain_pods::awaiting_replacement,
    queue::trouble,
    held::backing_off,
    held::gated,
    unready::behind_unready_jobs,
    namespace::not_selected,
    limit_range::violated,
    held::unmapped_devices,
    fit::preempting,
    fit::refused,
    fit::passed_over,
    untried::untried,
];

impl Case<'_> {
    /// The finding on the Workload. Where another object is at fault, that one's is its cause.
    pub fn finding(&self) -> Finding {
        let mut finding = outage::reconsider(self, self.apply_rules());
        if finding.subject.is_some() {
            finding = finding.introduced_by("", Link::Because);
        }
        finding.about(self.workload)
    }

    fn apply_rules(&self) -> Finding {
        if let Some(finding) = self.first_of(ALWAYS) {
            return finding;
        }
        let rules = if self.workload.holds_quota() {
            WITH_QUOTA
        } else {
            WITHOUT_QUOTA
        };
        let own = self.first_of(rules).unwrap_or_else(|| quote_kueue(self));
        let own = rollout::reconsider(self, own);
        let finding = untried::behind_strict_head(self, own.state).unwrap_or(own);
        let finding = sooner::add_hints(self, finding);
        eviction::with_last_eviction(self, finding)
    }

    fn first_of(&self, rules: &[Rule]) -> Option<Finding> {
        rules.iter().find_map(|rule| rule(self))
    }
}

/// The finding for a message that no rule knows. Only a specific reason from Kueue gives a state.
fn quote_kueue(case: &Case<'_>) -> Finding {
    let reserved = case.workload.condition("QuotaReserved");
    let (state, reason) = match reserved["reason"].str() {
        reason @ ("Misconfigured" | "ExceedsMaxQuota" | "NoMatchingFlavor" | "Suspended"
        | "Inadmissible") => (State::Blocked, reason),
        reason if reason.starts_with("Waiting") => (State::Waiting, reason),
        _ => (State::Unknown, "NotAdmitted"),
    };
    let words = reserved["message"].str();
    Finding::new(state, reason, format!("not admitted; Kueue says: {words}"))
        .with_label(words)
        .advise("Show this to whoever runs Kueue; its log may say more.")
}

/// A controller's message as the end of a sentence: `: message`, or nothing.
fn detail(message: &Value) -> String {
    match message.non_empty_str() {
        Some(message) => format!(": {}", message.trim()),
        None => String::new(),
    }
}

/// Makes an object that is missing, or that could not be read, the subject of a finding.
fn about_absent(mut finding: Finding, reader: &Reader<'_>, object: Reference) -> Finding {
    let types = &reader.snapshot.types;
    let version = match types.of(&object.kind) {
        Some(served) => served.version.as_str(),
        None if object.kind.group != keys::KUEUE_GROUP => "v1",
        // Files may hold no object of the kind, but Kueue's kinds share their versions.
        None => match types.of(&keys::workload_kind()) {
            Some(workloads) => workloads.version.as_str(),
            None => "v1beta2",
        },
    };
    finding.subject = Some(Subject {
        api_version: format!("{}/{version}", object.kind.group),
        kind: object.kind.kind,
        namespace: object.namespace,
        name: object.name,
    });
    finding
}
