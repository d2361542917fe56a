//! A Workload's place in its ClusterQueue's line, and the Workloads that wait with it.
//!
//! Places come from Kueue's visibility API or, failing that, from our own sorting of the line. All
//! that is worked out for a whole queue is memoized, which is why each result has a type of its own.

use std::collections::HashMap;
use std::rc::Rc;

use super::keys;
use super::queues::{self, Route};
use super::workload::Workload;
use crate::base::object::Object;
use crate::engine::snapshot::{Gap, Query, Reader, join_lookups};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Counted from 1.
    pub number: usize,
    /// Whether we worked it out from priorities and times, because Kueue did not report it.
    pub is_estimate: bool,
}

impl Place {
    /// `4th` or `about 4th`.
    pub fn spelled(self) -> String {
        let prefix = if self.is_estimate { "about " } else { "" };
        let suffix = match (self.number % 10, self.number % 100) {
            (_, 11..=13) => "th",
            (1, _) => "st",
            (2, _) => "nd",
            (3, _) => "rd",
            _ => "th",
        };
        format!("{prefix}{}{suffix}", self.number)
    }

    /// `4` or `~4`.
    pub fn short(self) -> String {
        let prefix = if self.is_estimate { "~" } else { "" };
        format!("{prefix}{}", self.number)
    }
}

/// Places by a Workload's `namespace/name`.
type Places = HashMap<String, usize>;

/// The places that Kueue's visibility API gives for the Workloads of one queue.
struct ReportedLine {
    places: Result<Places, Gap>,
}

impl ReportedLine {
    /// That of a LocalQueue or, with no namespace, of a ClusterQueue.
    fn of(reader: &Reader<'_>, namespace: Option<&str>, queue: &str) -> Rc<Self> {
        reader.memoize(&format!("{namespace:?} {queue}"), |reader| Self {
            places: reported_places(reader, namespace, queue),
        })
    }

    fn place(&self, workload: &Workload) -> Option<Place> {
        Some(Place {
            number: *self.places.as_ref().ok()?.get(&workload.full_name())?,
            is_estimate: false,
        })
    }

    /// The `namespace/name` of the Workload that is first in the ClusterQueue, if it is listed.
    fn first(&self) -> Option<&str> {
        let mut firsts = Vec::new();
        for (name, number) in self.places.as_ref().ok()? {
            if *number == 1 {
                firsts.push(name.as_str());
            }
        }
        // Saved replies of several queues may each have a first. The choice must not be random.
        firsts.into_iter().min()
    }
}

fn reported_places(
    reader: &Reader<'_>,
    namespace: Option<&str>,
    queue: &str,
) -> Result<Places, Gap> {
    let all = Query::all(keys::pending_workloads_kind());
    let query = all.clone().within(namespace).named(queue);
    let replies = reader
        .snapshot
        .select(&query, |reply| reply.namespace() == namespace);
    // A reply that was saved to a file has no name, so it counts for every Workload that it lists.
    let saved = reader.snapshot.already_read(&all.named(""));
    let mut replies = replies?;
    replies.extend(saved);
    if replies.is_empty() {
        return Err(Gap::NotRead);
    }
    let mut places = Places::new();
    for reply in &replies {
        for item in reply["items"].list() {
            let position = item["positionInClusterQueue"].int().unwrap_or_default();
            if let Ok(position) = usize::try_from(position) {
                let metadata = &item["metadata"];
                let name = format!("{}/{}", metadata["namespace"], metadata["name"]);
                places.insert(name, position + 1);
            }
        }
    }
    Ok(places)
}

/// A ClusterQueue's line as we sort it. It is empty unless all that feeds the queue can be read.
#[derive(Default)]
struct EstimatedLine {
    /// In Kueue's usual order.
    workloads: Vec<Workload>,
    /// Empty if the queue does not keep to that order.
    places: Places,
}

impl EstimatedLine {
    fn of(reader: &Reader<'_>, cluster_queue: &Object) -> Rc<Self> {
        reader.memoize(cluster_queue.name(), |reader| {
            // An estimate is optional, so what cannot be read for it is not mentioned.
            Self::read(&Reader::new(reader.snapshot), cluster_queue).unwrap_or_default()
        })
    }

    fn read(reader: &Reader<'_>, cluster_queue: &Object) -> Result<Self, Gap> {
        let mut lookups = Vec::new();
        for queue in queues::feeders(reader, cluster_queue.name())? {
            if queues::stop_policy(&queue).is_none() {
                let namespace = queue.namespace();
                lookups.push(queues::members(
                    reader,
                    namespace,
                    queue.name(),
                    Workload::is_in_line,
                ));
            }
        }
        let mut workloads = join_lookups(lookups.into_iter())?;
        workloads.sort_by_cached_key(Workload::rank);

        // With admission fair sharing, the order depends on past usage that only Kueue remembers.
        let mode = cluster_queue.at("spec.admissionScope.admissionMode").str();
        let mut places = Places::new();
        if !mode.starts_with("UsageBased") {
            places.reserve(workloads.len());
            for (index, workload) in workloads.iter().enumerate() {
                places.insert(workload.full_name(), index + 1);
            }
        }
        Ok(Self { workloads, places })
    }

    fn place(&self, workload: &Workload) -> Option<Place> {
        if self.places.is_empty() {
            return None;
        }
        Some(Place {
            number: *self.places.get(&workload.full_name())?,
            is_estimate: true,
        })
    }

    fn first(&self) -> Option<&Workload> {
        if self.places.is_empty() {
            return None;
        }
        self.workloads.iter().find(|one| !one.is_set_aside())
    }
}

/// A Workload's place. Its LocalQueue is asked first, since more users may read that.
pub fn place(reader: &Reader<'_>, route: &Route, workload: &Workload) -> Option<Place> {
    if !workload.is_in_line() || queues::stop_policy(route.local()?).is_some() {
        return None;
    }
    let reported = ReportedLine::of(reader, workload.namespace(), workload.local_queue());
    if let Some(place) = reported.place(workload) {
        return Some(place);
    }
    let place = match (&reported.places, route.cluster()) {
        (Err(Gap::Pending), _) | (_, None) => None,
        (Ok(_) | Err(Gap::NotRead), Some(queue)) => {
            EstimatedLine::of(reader, queue).place(workload)
        }
        (Err(_), Some(queue)) => place_in(reader, queue, workload),
    };
    if let (None, Err(gap)) = (place, &reported.places) {
        reader.note_hidden(gap, "the place in line".to_owned());
    }
    place
}

/// A Workload's place by its ClusterQueue, which takes one request however many queues feed that.
pub fn place_in(reader: &Reader<'_>, cluster_queue: &Object, workload: &Workload) -> Option<Place> {
    if let Some(place) = ReportedLine::of(reader, None, cluster_queue.name()).place(workload) {
        return Some(place);
    }
    EstimatedLine::of(reader, cluster_queue).place(workload)
}

/// All that wait in a ClusterQueue's line, or none unless all can be read.
pub fn workloads(reader: &Reader<'_>, cluster_queue: &Object) -> Vec<Workload> {
    EstimatedLine::of(reader, cluster_queue).workloads.clone()
}

/// Whether the visibility API is there, but fails to give a LocalQueue's line.
pub fn is_unanswered(reader: &Reader<'_>, route: &Route) -> bool {
    let line = ReportedLine::of(reader, route.namespace.as_deref(), &route.local_name);
    matches!(line.places, Err(Gap::Failed(_)))
}

/// The key under which to memoize what is the same for all Workloads of a LocalQueue.
fn memo_key(route: &Route) -> String {
    format!("{:?} {}", route.namespace, route.local_name)
}

struct Head(Option<Workload>);

/// The first in the line of a route's ClusterQueue that Kueue has not set aside, if it can be seen.
pub fn head(reader: &Reader<'_>, route: &Route) -> Option<Workload> {
    let head = reader.memoize(&memo_key(route), |reader| Head(find_head(reader, route)));
    head.0.clone()
}

fn find_head(reader: &Reader<'_>, route: &Route) -> Option<Workload> {
    let local = ReportedLine::of(reader, route.namespace.as_deref(), &route.local_name);
    let Some(queue) = route.cluster() else {
        return read_workload(reader, local.first()?).filter(|head| !head.is_set_aside());
    };
    // All three are asked for at once, since waiting for each answer would cost a round.
    let whole = ReportedLine::of(reader, None, queue.name());
    let estimated = EstimatedLine::of(reader, queue);
    if let Some(name) = local.first().or(whole.first()) {
        let first = read_workload(reader, name)?;
        if !first.is_set_aside() {
            return Some(first);
        }
    }
    estimated.first().cloned()
}

fn read_workload(reader: &Reader<'_>, full_name: &str) -> Option<Workload> {
    let (namespace, name) = full_name.split_once('/')?;
    let found = reader.get(keys::workload_kind(), Some(namespace), name);
    found.ok()?.map(Workload)
}

struct LocalHead(Option<Workload>);

/// The first of a LocalQueue's own Workloads, for users who cannot see the whole line.
pub fn local_head(reader: &Reader<'_>, route: &Route) -> Option<Workload> {
    let head = reader.memoize(&memo_key(route), |reader| {
        let namespace = route.namespace.as_deref();
        let line = queues::members(reader, namespace, &route.local_name, Workload::is_in_line);
        LocalHead(
            line.unwrap_or_default()
                .into_iter()
                .find(|one| !one.is_set_aside()),
        )
    });
    head.0.clone()
}

/// For each shape, a Workload for which Kueue found no flavor.
struct RefusedShapes(HashMap<String, Workload>);

/// Another Workload of the same shape that Kueue could not fit. Once one has failed, Kueue skips
/// those like it and gives them no message.
pub fn refused_twin(reader: &Reader<'_>, route: &Route, workload: &Workload) -> Option<Workload> {
    let refused = reader.memoize(&memo_key(route), |reader| refused_shapes(reader, route));
    let twin = refused.0.get(&workload.shape())?;
    if twin == workload {
        return None;
    }
    Some(twin.clone())
}

/// Of each shape it keeps the earliest in line, and prefers one from the route's own LocalQueue.
fn refused_shapes(reader: &Reader<'_>, route: &Route) -> RefusedShapes {
    let namespace = route.namespace.as_deref();
    let mut refused =
        queues::members(reader, namespace, &route.local_name, fits_no_flavor).unwrap_or_default();
    if let Some(queue) = route.cluster() {
        for workload in &EstimatedLine::of(reader, queue).workloads {
            if fits_no_flavor(workload) {
                refused.push(workload.clone());
            }
        }
    }
    let mut shapes = HashMap::new();
    for workload in refused {
        shapes.entry(workload.shape()).or_insert(workload);
    }
    RefusedShapes(shapes)
}

fn fits_no_flavor(workload: &Workload) -> bool {
    workload.is_in_line()
        && workload
            .refusal_message()
            .unwrap_or_default()
            .contains("assign flavors")
}
