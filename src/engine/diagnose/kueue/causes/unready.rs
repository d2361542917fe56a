//! With `waitForPodsReady.blockAdmission`, one admitted job whose Pods are not ready stops all
//! admission, in every queue. Only the Workload that Kueue was about to admit is told so.

use super::Case;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::diagnose::kueue::{keys, refusal};
use crate::engine::model::Finding;
use crate::engine::snapshot::{Gap, Query, Reader};

pub fn behind_unready_jobs(case: &Case<'_>) -> Option<Finding> {
    if !case.refusal_mentions(refusal::ADMISSION_BLOCKED) {
        return None;
    }
    Some(explain(case, &Blockade::seen_by(case).unready))
}

/// For a Workload that Kueue has not tried, if another one shows that Kueue tries none.
pub fn behind_blockade(case: &Case<'_>) -> Option<Finding> {
    if !is_possible(case) {
        return None;
    }
    let blockade = Blockade::seen_by(case);
    if !blockade.is_reported {
        return None;
    }
    Some(explain(case, &blockade.unready))
}

/// Kueue gives every Workload a `PodsReady` condition where `waitForPodsReady` is on.
pub fn is_possible(case: &Case<'_>) -> bool {
    !case.workload.condition("PodsReady").is_null()
}

struct Blockade {
    /// Whether a Workload in line says that it waits for others' Pods.
    is_reported: bool,
    /// The Workloads that have quota and whose Pods are not ready, by rank.
    unready: Vec<Workload>,
}

impl Blockade {
    /// That of the whole cluster or, for a user who may not see it, of the job's namespace.
    fn seen_by(case: &Case<'_>) -> std::rc::Rc<Self> {
        let namespace = case.workload.namespace();
        let key = namespace.unwrap_or_default();
        case.reader().memoize(key, |reader| {
            let everywhere = reader.memoize("", |reader| Self::read(reader, None));
            let found = match &*everywhere {
                Ok(found) => found.clone(),
                Err(Gap::Pending) => Vec::new(),
                Err(_) => Self::read(reader, namespace).unwrap_or_default(),
            };
            let (unready, blocked): (Vec<_>, Vec<_>) =
                found.into_iter().partition(Workload::holds_quota);
            Self {
                is_reported: !blocked.is_empty(),
                unready,
            }
        })
    }

    fn read(reader: &Reader<'_>, namespace: Option<&str>) -> Result<Vec<Workload>, Gap> {
        // The verdict stands without the names, so what cannot be read is not mentioned.
        let query = Query::all(keys::workload_kind()).within(namespace);
        let found = reader
            .snapshot
            .select(&query, |one| is_involved(&Workload(one.clone())))?;
        let mut found: Vec<Workload> = found.into_iter().map(Workload).collect();
        found.sort_by_cached_key(Workload::rank);
        Ok(found)
    }
}

fn is_involved(workload: &Workload) -> bool {
    if workload.holds_quota() {
        return workload.true_condition("PodsReady").is_none();
    }
    let message = workload.refusal_message().unwrap_or_default();
    workload.is_in_line() && message.contains(refusal::ADMISSION_BLOCKED)
}

fn explain(case: &Case<'_>, unready: &[Workload]) -> Finding {
    let message =
        "Kueue admits nothing until the Pods of all admitted jobs are ready (waitForPodsReady)";
    let mut finding =
        Finding::waiting("WaitingForPodsReady", message).with_label("other jobs' Pods not ready");
    let Some(first) = unready.first().filter(|first| case.may_name(first)) else {
        return finding
            .advise("This job is fine. An admin can look for the one that is slow to start:")
            .run("kubectl precis get workloads -A --state Progressing,Waiting,Blocked,Unknown");
    };
    finding.message += &format!(", and those of {} are not", case.job_name_of(first));
    if unready.len() > 1 {
        finding.message += &format!(" (nor those of {} more)", unready.len() - 1);
    }
    finding
        .advise(
            "This job is fine. It goes on once that one is ready, is deleted, or reaches the \
             PodsReady timeout. To see why it is slow:",
        )
        .run(first.job().command("precis", ""))
}
