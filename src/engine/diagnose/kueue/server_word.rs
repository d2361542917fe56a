//! Shows the verdict that the server stored on a job, to a user who may not read its Pods.
//!
//! Whoever may edit the job can forge the annotation while no server runs. So it is only ever
//! quoted, and never changes the summary's own state.

use super::family::Family;
use super::workload::Workload;
use crate::base::redact;
use crate::base::text::time;
use crate::engine::model::{Entry, Finding, State, StoredVerdict};
use crate::engine::snapshot::Gap;

const SAYS: &str = "Server says";
const ADVISES: &str = "Its advice";

pub fn entries(family: &Family<'_>, workload: Option<&Workload>, own: &Finding) -> Vec<Entry> {
    let Some(stored) = stored(family) else {
        return Vec::new();
    };
    if *family.pods() != Err(Gap::Denied) || is_outdated(&stored, workload, own) {
        return Vec::new();
    }
    let now = family.reader().snapshot.now;
    let age = time::age(stored.since, now);
    if stored.state == own.state && stored.code() == own.reason && own.state == State::Waiting {
        return vec![Entry::text(SAYS, format!("the same, for {age} so far"))];
    }
    let as_of = time::relative(stored.as_of.min(now), now);
    let status = format!("{} (for {age} so far; written {as_of})", stored.status);
    vec![
        Entry::text(SAYS, masked(status)),
        Entry::text(ADVISES, masked(stored.next.join("\n"))),
    ]
}

fn stored(family: &Family<'_>) -> Option<StoredVerdict> {
    let stored = StoredVerdict::parse(family.job()?.annotation(StoredVerdict::KEY)?)?;
    // The server says nothing of a job that is well, so that would be someone else's word.
    if stored.state.is_well() {
        return None;
    }
    Some(stored)
}

/// Whether the job has moved on, and the server has not caught up or has stopped.
fn is_outdated(stored: &StoredVerdict, workload: Option<&Workload>, own: &Finding) -> bool {
    if own.state == State::Finished || own.state == State::Failed && stored.state != own.state {
        return true;
    }
    // While Kueue is down, its webhook keeps the server from taking a promise back.
    let doubts_kueue = matches!(own.reason.as_str(), "KueueStalled" | "KueueUnreachable");
    if stored.state.is_promise() && (own.state.needs_a_person() || doubts_kueue) {
        return true;
    }
    let Some(workload) = workload else {
        return false;
    };
    let admitted = workload.true_condition("Admitted").unwrap_or_default();
    admitted["lastTransitionTime"].time() > Some(stored.as_of)
}

fn masked(text: String) -> String {
    redact::message(&text).unwrap_or(text)
}
