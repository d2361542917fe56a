//! The rules for the annotation's value. A "job" here is any object that owns Workloads.

use std::sync::Arc;

use kube::api::ObjectMeta;

use super::workload::{Phase, Workload};
use crate::engine::diagnose::kueue::keys::{PREBUILT, WORKLOAD_NAME};
use crate::server::runtime::metadata::annotation;

const MOST_NAMES: usize = 10;

/// The value for a job that owns these Workloads: the sorted names of the unfinished ones, or else
/// the name of the newest.
pub fn names(workloads: &[Arc<Workload>]) -> Option<String> {
    let mut unfinished = Vec::new();
    for workload in workloads {
        if workload.phase != Phase::Finished {
            unfinished.push(workload.name.as_str());
        }
    }
    if unfinished.is_empty() {
        let newest = workloads
            .iter()
            .max_by_key(|workload| (workload.created, &workload.name))?;
        return Some(newest.name.clone());
    }
    unfinished.sort_unstable();
    unfinished.truncate(MOST_NAMES);
    Some(unfinished.join(","))
}

/// The value that a job has.
pub fn current(job: &ObjectMeta) -> Option<&str> {
    annotation(job, WORKLOAD_NAME)
}

/// The value that a job should have, given the [`names`] of the Workloads that it owns.
pub fn wanted<'a>(job: &'a ObjectMeta, owned: Option<&'a str>) -> Option<&'a str> {
    owned.or_else(|| prebuilt(job))
}

/// The value for a job that is being created. It owns no Workload yet, so any value but its
/// prebuilt Workload's name was copied from another job.
pub fn on_create(job: &ObjectMeta) -> Option<&str> {
    prebuilt(job)
}

/// The value after an update by anyone but the server.
pub fn on_update<'a>(
    old: &'a ObjectMeta,
    new: &'a ObjectMeta,
    owned: Option<&'a str>,
) -> Option<&'a str> {
    // The stored value is trusted over this replica's index, which may be behind the leader's. The
    // exception is a value that repeats the prebuilt name, when this update changes that name.
    let stored = current(old);
    let follows_a_rename = stored == prebuilt(old) && prebuilt(old) != prebuilt(new);
    if stored.is_none() || follows_a_rename {
        return wanted(new, owned);
    }
    stored
}

/// The Workload that a job names for itself. As in Kueue, the annotation outranks the label.
fn prebuilt(job: &ObjectMeta) -> Option<&str> {
    let name = match annotation(job, PREBUILT) {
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

    fn job(annotations: &[(&str, &str)]) -> ObjectMeta {
        let annotations = annotations
            .iter()
            .map(|&(key, value)| (key.into(), value.into()));
        ObjectMeta {
            annotations: Some(annotations.collect()),
            ..ObjectMeta::default()
        }
    }

    #[test]
    fn unfinished_workloads_are_sorted_and_capped() {
        assert_eq!(names(&[]), None);
        assert_eq!(
            names(&[pending("b"), finished("c", 9), pending("a")]).unwrap(),
            "a,b"
        );
        let many: Vec<_> = (10..40).rev().map(|n| pending(&n.to_string())).collect();
        assert_eq!(names(&many).unwrap(), "10,11,12,13,14,15,16,17,18,19");
    }

    #[test]
    fn of_finished_workloads_the_newest_is_named() {
        assert_eq!(
            names(&[finished("z", 1), finished("b", 2), finished("a", 2)]).unwrap(),
            "b"
        );
    }

    #[test]
    fn a_new_job_has_its_prebuilt_name_or_none() {
        assert_eq!(on_create(&job(&[(WORKLOAD_NAME, "copied")])), None);
        assert_eq!(
            on_create(&job(&[(WORKLOAD_NAME, "copied"), (PREBUILT, "slot")])),
            Some("slot")
        );
        assert_eq!(on_create(&job(&[(PREBUILT, "not,a\nname")])), None);

        let labels = serde_json::from_value(json!({PREBUILT: "label"})).unwrap();
        let mut both = ObjectMeta {
            labels,
            ..job(&[(PREBUILT, "annotation")])
        };
        assert_eq!(on_create(&both), Some("annotation"));
        both.annotations = None;
        assert_eq!(on_create(&both), Some("label"));
    }

    #[test]
    fn an_update_cannot_change_remove_or_forge_the_value() {
        let (true_value, forged, none) = (
            job(&[(WORKLOAD_NAME, "w")]),
            job(&[(WORKLOAD_NAME, "forged")]),
            job(&[]),
        );
        assert_eq!(on_update(&true_value, &forged, None), Some("w"));
        assert_eq!(on_update(&true_value, &none, Some("behind")), Some("w"));
        assert_eq!(on_update(&none, &forged, None), None);
        assert_eq!(on_update(&none, &forged, Some("indexed")), Some("indexed"));
    }

    #[test]
    fn a_prebuilt_name_is_followed_until_a_workload_is_adopted() {
        let old = job(&[(WORKLOAD_NAME, "a"), (PREBUILT, "a")]);
        let new = job(&[(WORKLOAD_NAME, "a"), (PREBUILT, "b")]);
        assert_eq!(on_update(&old, &new, None), Some("b"));
        assert_eq!(on_update(&old, &new, Some("a")), Some("a"));
        assert_eq!(wanted(&new, Some("adopted")), Some("adopted"));
    }
}
