//! A Workload's place in its ClusterQueue's line.

use std::collections::HashMap;
use std::rc::Rc;

use super::names::ordinal;
use super::queues::{self, Route};
use super::workload::Workload;
use crate::base::object::Object;
use crate::engine::diagnose::kueue::keys;
use crate::engine::snapshot::{Gap, Query, Reader, join_lookups};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Counted from 1.
    pub number: usize,
    /// Worked out by us from priorities and times, rather than told by Kueue.
    pub is_estimate: bool,
}

impl Place {
    /// `4th` or `about 4th`.
    pub fn spelled(self) -> String {
        format!(
            "{}{}",
            if self.is_estimate { "about " } else { "" },
            ordinal(self.number)
        )
    }

    /// `4`, or `~4`.
    pub fn short(self) -> String {
        format!("{}{}", if self.is_estimate { "~" } else { "" }, self.number)
    }
}

/// Places by `namespace/name`.
type Places = HashMap<String, usize>;

/// What Kueue's visibility API says of a LocalQueue or, with no namespace, a ClusterQueue.
struct Told(Result<Places, Gap>);

impl Told {
    fn place(&self, workload: &Workload) -> Option<Place> {
        Some(Place {
            number: *self.0.as_ref().ok()?.get(&workload.full_name())?,
            is_estimate: false,
        })
    }
}

fn told(reader: &Reader<'_>, namespace: Option<&str>, queue: &str) -> Rc<Told> {
    reader.memoize(&format!("{namespace:?} {queue}"), |reader| {
        let all = Query::all(keys::pending_workloads_kind());
        let found = reader
            .snapshot
            .select(&all.clone().within(namespace).named(queue), |one| {
                one.namespace() == namespace
            });
        // A reply that was saved to a file has no name. It is only good for the Workloads that it lists.
        let saved = reader.snapshot.already_read(&all.named(""));
        let found = found.and_then(|found| {
            if found.is_empty() && saved.is_empty() {
                Err(Gap::NotRead)
            } else {
                Ok(found)
            }
        });
        Told(found.map(|found| {
            let items = found
                .iter()
                .chain(&saved)
                .flat_map(|summary| summary["items"].list());
            let place = |item: &crate::base::value::Value| {
                let number =
                    usize::try_from(item["positionInClusterQueue"].int().unwrap_or_default())
                        .ok()?;
                Some((
                    format!(
                        "{}/{}",
                        item["metadata"]["namespace"], item["metadata"]["name"]
                    ),
                    number + 1,
                ))
            };
            items.filter_map(place).collect()
        }))
    })
}

/// The Workloads in a ClusterQueue's line, in Kueue's usual order.
pub struct Estimate {
    pub workloads: Vec<Workload>,
    places: Places,
}

/// `None` unless every LocalQueue that feeds it can be read.
pub fn estimate(reader: &Reader<'_>, cluster_queue: &Object) -> Rc<Option<Estimate>> {
    reader.memoize(cluster_queue.name(), |reader| {
        let quiet = Reader::new(reader.snapshot);
        let feeders = queues::feeders(&quiet, cluster_queue.name()).ok()?;
        let open = feeders
            .iter()
            .filter(|queue| queues::stop_policy(queue).is_none());
        let lists = open.map(|queue| {
            queues::members(
                &quiet,
                queue.namespace(),
                queue.name(),
                Workload::is_in_line,
            )
        });
        let mut workloads = join_lookups(lists).ok()?;
        workloads.sort_by_cached_key(Workload::rank);
        // With admission fair sharing the order depends on usage that only Kueue remembers.
        let is_by_usage = cluster_queue
            .at("spec.admissionScope.admissionMode")
            .str()
            .starts_with("UsageBased");
        let places = workloads
            .iter()
            .filter(|_| !is_by_usage)
            .map(|workload| workload.full_name())
            .zip(1..)
            .collect();
        Some(Estimate { workloads, places })
    })
}

fn estimated_place(
    reader: &Reader<'_>,
    cluster_queue: &Object,
    workload: &Workload,
) -> Option<Place> {
    let number = *estimate(reader, cluster_queue)
        .as_ref()
        .as_ref()?
        .places
        .get(&workload.full_name())?;
    Some(Place {
        number,
        is_estimate: true,
    })
}

pub fn place(reader: &Reader<'_>, route: &Route, workload: &Workload) -> Option<Place> {
    if !workload.is_in_line()
        || route
            .local()
            .is_none_or(|queue| queues::stop_policy(queue).is_some())
    {
        return None;
    }
    let local = told(reader, workload.namespace(), workload.local_queue());
    let place = local.place(workload).or_else(|| match &local.0 {
        Err(Gap::Pending) => None,
        Err(Gap::Denied | Gap::Failed(_) | Gap::TooFar) => {
            place_in(reader, route.cluster()?, workload)
        }
        Ok(_) | Err(Gap::NotRead) => estimated_place(reader, route.cluster()?, workload),
    });
    if let (None, Err(gap)) = (place, &local.0) {
        reader.note_hidden(gap, "the place in line".to_owned());
    }
    place
}

/// The place of a Workload in a whole ClusterQueue's line, which takes one request however many queues feed it.
pub fn place_in(reader: &Reader<'_>, cluster_queue: &Object, workload: &Workload) -> Option<Place> {
    let exact = told(reader, None, cluster_queue.name()).place(workload);
    exact.or_else(|| estimated_place(reader, cluster_queue, workload))
}

struct Head(Option<Workload>);

/// The first in the line of a Workload's ClusterQueue, if it can be seen.
pub fn head(reader: &Reader<'_>, route: &Route) -> Option<Workload> {
    let found = reader.memoize(
        &format!("{:?} {}", route.namespace, route.local_name),
        |reader| {
            let first = |told: &Told| {
                told.0
                    .as_ref()
                    .ok()?
                    .iter()
                    .filter(|(_, number)| **number == 1)
                    .map(|(key, _)| key)
                    .min()
                    .cloned()
            };
            let local = told(reader, route.namespace.as_deref(), &route.local_name);
            // Both are asked for at once, since waiting for the first answer would cost a round trip.
            let whole = route
                .cluster()
                .map(|queue| (told(reader, None, queue.name()), estimate(reader, queue)));
            let estimated = whole
                .as_ref()
                .and_then(|(_, estimate)| estimate.as_ref().as_ref());
            let Some(key) = first(&local).or_else(|| first(&whole.as_ref()?.0)) else {
                return Head(
                    estimated
                        .filter(|line| !line.places.is_empty())
                        .and_then(|line| line.workloads.first().cloned()),
                );
            };
            let (namespace, name) = key.split_once('/').unwrap_or_default();
            Head(
                reader
                    .get(keys::workload_kind(), Some(namespace), name)
                    .ok()
                    .flatten()
                    .map(Workload),
            )
        },
    );
    found.0.clone()
}

struct LocalHead(Option<Workload>);

/// The first of a LocalQueue's own Workloads, for users who cannot see the whole line.
pub fn local_head(reader: &Reader<'_>, route: &Route) -> Option<Workload> {
    let found = reader.memoize(
        &format!("{:?} {}", route.namespace, route.local_name),
        |reader| {
            let all = queues::members(
                reader,
                route.namespace.as_deref(),
                &route.local_name,
                Workload::is_in_line,
            );
            LocalHead(all.ok().and_then(|all| all.into_iter().next()))
        },
    );
    found.0.clone()
}

struct Tried(HashMap<String, Workload>);

/// A Workload of the same shape that Kueue tried and could not fit. Kueue skips those like it without a word.
pub fn twin(reader: &Reader<'_>, route: &Route, workload: &Workload) -> Option<Workload> {
    let tried = reader.memoize(
        &format!("{:?} {}", route.namespace, route.local_name),
        |reader| {
            let is_tried = |other: &Workload| {
                other.is_in_line()
                    && other
                        .refusal()
                        .is_some_and(|why| why.contains("assign flavors"))
            };
            let near = queues::members(
                reader,
                route.namespace.as_deref(),
                &route.local_name,
                is_tried,
            )
            .unwrap_or_default();
            let all = route.cluster().map(|queue| estimate(reader, queue));
            let far = all
                .iter()
                .flat_map(|line| line.as_ref())
                .flat_map(|line| &line.workloads)
                .filter(|other| is_tried(other));
            // Collecting keeps the last of each shape, so the nearest and earliest go last.
            Tried(
                near.iter()
                    .chain(far)
                    .rev()
                    .map(|other| (other.shape(), other.clone()))
                    .collect(),
            )
        },
    );
    tried
        .0
        .get(&workload.shape())
        .filter(|twin| *twin != workload)
        .cloned()
}
