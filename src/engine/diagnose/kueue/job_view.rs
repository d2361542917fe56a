//! What `kueue(x)` gives a Printer, for a job or a Workload.

use super::queues::Route;
use super::workload::Workload;
use super::{keys, line};
use crate::base::object::Object;
use crate::base::value::{Value, value};
use crate::engine::diagnose::Diagnosis;
use crate::engine::snapshot::Reader;

pub fn job_view(reader: &Reader<'_>, object: &Object, diagnosis: &Diagnosis) -> Value {
    let details = diagnosis.job.clone().unwrap_or_default();
    let mut label = diagnosis.finding.table_label();
    if label.is_empty() {
        label.clone_from(&details.last_run);
    }
    let workloads = details.workloads.iter().map(String::as_str).collect();
    let mut view = vec![
        ("reason", label.into()),
        ("workloads", workloads),
        ("localQueue", details.queues.local.as_str().into()),
        ("clusterQueue", details.queues.cluster.as_str().into()),
    ];
    if keys::is_workload(object) {
        let workload = Workload(object.clone());
        let place = match line::place(reader, &Route::of(reader, &workload), &workload) {
            Some(place) => place.short().into(),
            None => Value::Null,
        };
        view.extend([("job", job_of(&workload)), ("place", place)]);
    }
    Value::map(view)
}

/// The type and name of a Workload's job. For a pod group, the name is the list of its Pods' names.
fn job_of(workload: &Workload) -> Value {
    if workload.job_owner().is_some() {
        let job = workload.job();
        return value!({"type": job.full_type(), "name": job.name});
    }
    if !workload.is_pod_group() {
        return Value::Null;
    }
    let names: Vec<&Value> = workload.owners().iter().map(|pod| &pod["name"]).collect();
    value!({"type": "pod", "name": names})
}
