//! The rules for the annotation's value. A "job" here is any object that owns Workloads.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::workload::{Owner, Phase, Workload};
use crate::engine::diagnose::kueue::keys::{PREBUILT, WORKLOAD_NAME};
use crate::engine::publish;
use crate::server::Server;
use crate::server::runtime::annotations::{self, Changes};
use crate::server::runtime::metadata::LeanMeta;

const MOST_NAMES: usize = 10;

/// Puts the unfinished Workloads first, by name, and then the finished ones from the newest down.
pub fn order(a: &Workload, b: &Workload) -> Ordering {
    match (a.phase, b.phase) {
        (Phase::Finished, Phase::Finished) => (b.created, &b.name).cmp(&(a.created, &a.name)),
        (Phase::Finished, _) => Ordering::Greater,
        (_, Phase::Finished) => Ordering::Less,
        _ => a.name.cmp(&b.name),
    }
}

/// The value for a job that owns these Workloads, which are in [`order`]: the names of the
/// unfinished ones, or else the name of the newest.
pub fn names(workloads: &[Arc<Workload>]) -> Option<String> {
    let mut names = workloads.first()?.name.clone();
    for workload in workloads.iter().take(MOST_NAMES).skip(1) {
        if workload.phase != Phase::Finished {
            names.push(',');
            names.push_str(&workload.name);
        }
    }
    Some(names)
}

/// The value that a job should have, given the [`names`] of the Workloads that it owns. The value
/// that it has plays no part, since anyone may have written that.
pub fn wanted<'a>(job: &'a LeanMeta, owned: Option<&'a str>) -> Option<&'a str> {
    owned.or_else(|| prebuilt(job))
}

/// The changes that give a job this value. Unless its kind `is_stamped`, they also remove its
/// stamps, which can only have been forged or copied.
pub fn changes(job: &LeanMeta, value: Option<&str>, is_stamped: bool) -> Changes {
    let mut wanted = BTreeMap::new();
    if let Some(value) = value {
        wanted.insert(WORKLOAD_NAME.to_owned(), value.to_owned());
    }
    let is_managed = |key: &str| key == WORKLOAD_NAME || (!is_stamped && publish::is_stamp(key));
    annotations::changes(job, is_managed, wanted)
}

/// The changes that a stored job needs. `owner` is that job's identity.
pub fn corrections(server: &Server, owner: &Owner, job: &LeanMeta) -> Changes {
    let owned = server.workloads.value(owner);
    let is_stamped = server.printers.may_stamp(&owner.group, &owner.kind);
    changes(job, wanted(job, owned.as_deref()), is_stamped)
}

/// The Workload that a job names for itself. As in Kueue, the annotation outranks the label.
fn prebuilt(job: &LeanMeta) -> Option<&str> {
    let name = match job.annotation(PREBUILT) {
        Some(name) if !name.is_empty() => name,
        _ => job.labels.as_ref()?.get(PREBUILT)?,
    };
    is_object_name(name).then_some(name)
}

fn is_object_name(name: &str) -> bool {
    (1..=253).contains(&name.len())
        && name
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;
    use serde_json::json;

    use super::super::workload::tests::workload;
    use super::*;

    fn pending(name: &str) -> Arc<Workload> {
        Arc::new(workload(name, &[]))
    }

    fn finished(name: &str, created: i64) -> Arc<Workload> {
        let created = Timestamp::from_second(created).unwrap();
        Arc::new(Workload {
            phase: Phase::Finished,
            created,
            ..workload(name, &[])
        })
    }

    fn names_of(mut workloads: Vec<Arc<Workload>>) -> Option<String> {
        workloads.sort_by(|a, b| order(a, b));
        names(&workloads)
    }

    fn job(metadata: serde_json::Value) -> LeanMeta {
        serde_json::from_value(metadata).unwrap()
    }

    #[test]
    fn unfinished_workloads_are_sorted_and_capped() {
        assert_eq!(names(&[]), None);
        let mixed = vec![pending("b"), finished("c", 9), pending("a")];
        assert_eq!(names_of(mixed).unwrap(), "a,b");
        let many = (10..40).rev().map(|n| pending(&n.to_string())).collect();
        assert_eq!(names_of(many).unwrap(), "10,11,12,13,14,15,16,17,18,19");
    }

    #[test]
    fn of_finished_workloads_the_newest_is_named() {
        let all = vec![finished("z", 1), finished("b", 2), finished("a", 2)];
        assert_eq!(names_of(all).unwrap(), "b");
    }

    #[test]
    fn a_prebuilt_name_stands_until_a_workload_is_adopted() {
        let annotated = |key: &str, value: &str| job(json!({"annotations": {key: value}}));
        assert_eq!(wanted(&annotated(WORKLOAD_NAME, "copied"), None), None);
        assert_eq!(wanted(&annotated(PREBUILT, "not,a\nname"), None), None);

        let label = job(json!({"labels": {PREBUILT: "label"}}));
        let both = job(json!({"labels": {PREBUILT: "label"}, "annotations": {PREBUILT: "first"}}));
        assert_eq!(wanted(&label, None), Some("label"));
        assert_eq!(wanted(&both, None), Some("first"));
        assert_eq!(wanted(&both, Some("adopted")), Some("adopted"));
    }

    #[test]
    fn stamps_go_from_a_kind_that_has_none() {
        let stamped = job(json!({"annotations": {publish::SUMMARY: "All is well"}}));
        assert_eq!(json!(changes(&stamped, None, true)), json!({}));
        assert_eq!(
            json!(changes(&stamped, None, false)),
            json!({publish::SUMMARY: null})
        );
    }
}
