//! The Workloads that hold the quota for which a job waits.

use std::rc::Rc;

use super::queues;
use super::quota::{self, QueueQuotas, Quota};
use super::workload::Workload;
use crate::engine::snapshot::Reader;

pub struct Holder {
    pub workload: Workload,
    /// How much of the quota it holds.
    pub amount: f64,
}

/// Those whose end would bring a job closer to the `wanted` amount of its queue's `quota`, the
/// largest first. They are in the job's own queue and in those that borrow the same resource. If the
/// job would have to borrow too, they are also in those that could lend.
pub fn in_the_way(
    reader: &Reader<'_>,
    own_queue: &str,
    quotas: &QueueQuotas,
    quota: &Quota,
    wanted: f64,
) -> Rc<Vec<Holder>> {
    let Quota {
        flavor, resource, ..
    } = quota;
    let must_borrow = quota.used + wanted > quota.nominal;
    let key = format!("{own_queue} {flavor} {resource} {must_borrow}");
    reader.memoize(&key, |reader| {
        let mut holders = Vec::new();
        if quota.used > 0.0 {
            holders.extend(in_queue(reader, own_queue, quota));
        }
        for peer in quotas.queues.iter() {
            let is_in_the_way = quota::declared(peer).iter().any(|other| {
                other.is(flavor, resource)
                    && (other.borrowed() > 0.0 || must_borrow && other.used > 0.0)
            });
            if peer.name() != own_queue && is_in_the_way {
                holders.extend(in_queue(reader, peer.name(), quota));
            }
        }
        holders.sort_by_cached_key(|holder| holder.workload.job());
        holders.sort_by(|a, b| b.amount.total_cmp(&a.amount));
        holders
    })
}

fn in_queue(reader: &Reader<'_>, queue: &str, quota: &Quota) -> Vec<Holder> {
    let held = |workload: &Workload| workload.holds(&quota.flavor, &quota.resource);
    let mut holders = Vec::new();
    for workload in queues::holders(reader, queue, |one| held(one) > 0.0).unwrap_or_default() {
        holders.push(Holder {
            amount: held(&workload),
            workload,
        });
    }
    holders
}
