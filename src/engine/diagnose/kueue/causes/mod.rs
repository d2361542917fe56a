//! Why a Workload is where it is: one small rule for each cause, tried in order.

mod admitted;
mod checks;
mod compare;
mod ended;
mod eviction;
mod fit;
mod held;
mod misfit;
mod namespace;
pub mod no_workload;
mod queue;
mod topology;
mod untried;

use std::rc::Rc;

use jiff::Timestamp;

use super::family::Family;
use super::queues::Route;
use super::quota::Ledger;
use super::refusal::{self, Refusal};
use super::workload::Workload;
use crate::base::reference::Reference;
use crate::base::text::time;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys;
use crate::engine::model::{Finding, State};
use crate::engine::snapshot::Reader;

type Rule = fn(&Case<'_>) -> Option<Finding>;

const ALWAYS: &[Rule] = &[
    ended::finished,
    ended::job_ended,
    checks::rejected,
    held::deactivated,
    eviction::under_way,
];

const WITH_QUOTA: &[Rule] = &[
    checks::retrying,
    checks::pending,
    admitted::not_yet,
    admitted::elsewhere,
    admitted::still_suspended,
    admitted::troubled_pods,
    admitted::refused_pods,
    admitted::running,
];

const WITHOUT_QUOTA: &[Rule] = &[
    held::on_hold,
    queue::trouble,
    held::backing_off,
    held::gated,
    held::behind_unready_jobs,
    namespace::not_selected,
    namespace::limit_range,
    fit::preempting,
    fit::refused,
    fit::passed_over,
    untried::untried,
];

/// One Workload, and the ways to all the evidence about it.
pub struct Case<'a> {
    pub family: &'a Family<'a>,
    pub workload: &'a Workload,
    pub reader: &'a Reader<'a>,
    /// For a table's row, Kueue's word that the Pods are ready is taken without reading them.
    pub is_brief: bool,
    /// Whether this is looked at only to explain another Workload.
    is_aside: bool,
}

impl<'a> Case<'a> {
    pub fn new(family: &'a Family<'a>, workload: &'a Workload, is_brief: bool) -> Self {
        Self {
            family,
            workload,
            reader: family.reader,
            is_brief,
            is_aside: false,
        }
    }

    pub fn finding(&self) -> Finding {
        let rules = if self.workload.holds_quota() {
            WITH_QUOTA
        } else {
            WITHOUT_QUOTA
        };
        if let Some(finding) = ALWAYS.iter().find_map(|rule| rule(self)) {
            return finding.about(self.workload);
        }
        let finding = rules
            .iter()
            .find_map(|rule| rule(self))
            .unwrap_or_else(|| self.quoted());
        eviction::recalled(self, untried::behind_strict_head(self, finding)).about(self.workload)
    }

    /// What holds up another Workload, on its own merits.
    fn aside(&self, other: &Workload) -> Finding {
        let family = Family::of_workload(self.reader, self.family.context, other);
        Case {
            is_aside: true,
            ..Case::new(&family, other, true)
        }
        .finding()
    }

    /// For words that no rule knows. Only Kueue's finer reasons say what they mean.
    fn quoted(&self) -> Finding {
        let reserved = self.workload.condition("QuotaReserved");
        let state = match reserved["reason"].str() {
            "Misconfigured" | "ExceedsMaxQuota" | "NoMatchingFlavor" | "Suspended"
            | "Inadmissible" => State::Blocked,
            reason if reason.starts_with("Waiting") => State::Waiting,
            _ => State::Unknown,
        };
        Finding::new(
            state,
            "NotAdmitted",
            format!("not admitted; Kueue says: {}", reserved["message"]),
        )
        .with_label(reserved["message"].str())
        .advise("Show this to whoever runs Kueue; its log may say more.")
    }

    fn route(&self) -> Rc<Route> {
        Route::of(self.reader, self.workload)
    }

    fn ledger(&self) -> Option<Rc<Ledger>> {
        Some(Ledger::of(self.reader, self.route().cluster()?))
    }

    /// The slice that this one would replace, while that still holds its quota.
    fn replaced(&self) -> Option<Workload> {
        let (_, name) = self
            .workload
            .annotation(keys::REPLACES_SLICE)?
            .split_once('/')?;
        let old = self
            .reader
            .get(keys::workload_kind(), self.workload.namespace(), name)
            .ok()??;
        Some(Workload(old)).filter(Workload::holds_quota)
    }

    /// How much of a resource it holds already, through the slice that it would replace.
    fn held(&self, resource: &str) -> f64 {
        self.replaced()
            .map_or(0.0, |old| old.requests().get(resource))
    }

    fn minutes_since(&self, time: Option<Timestamp>) -> i64 {
        time.map_or(0, |time| self.now().duration_since(time).as_mins())
    }

    fn refusals(&self) -> Vec<Refusal> {
        refusal::parse(self.workload.refusal().unwrap_or_default())
    }

    /// Whether Kueue's refusal holds these words, in any case.
    fn says(&self, words: &str) -> bool {
        self.workload
            .refusal()
            .is_some_and(|refusal| refusal.to_lowercase().contains(&words.to_lowercase()))
    }

    fn now(&self) -> Timestamp {
        self.reader.snapshot.now
    }

    /// ` 3m ago`, for the time that a condition last changed.
    fn ago(&self, condition: &Value) -> String {
        let since = condition["lastTransitionTime"].time();
        since
            .map(|since| format!(" {} ago", time::age(since, self.now())))
            .unwrap_or_default()
    }

    fn named(&self) -> Reference {
        Reference::of(self.workload)
    }

    /// Another Workload's job, as this one's user would name it.
    fn job_of(&self, other: &Workload) -> String {
        other.job().seen_from(self.workload.namespace())
    }
}

/// `: words`, or nothing.
fn quoting(words: &Value) -> String {
    words
        .non_empty_str()
        .map(|words| format!(": {}", words.trim()))
        .unwrap_or_default()
}
