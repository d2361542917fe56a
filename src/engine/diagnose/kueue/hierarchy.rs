//! Which ClusterQueues and Cohorts are under which root, worked out once for the whole cluster.

use std::collections::HashMap;
use std::rc::Rc;

use super::keys;
use super::queues::{cohort_of, is_cohort};
use crate::base::object::Object;
use crate::engine::snapshot::{Gap, Query, Reader};

/// All the Cohort objects.
struct Cohorts {
    all: Vec<Object>,
    parents: HashMap<String, String>,
    /// The topmost cohort above each Cohort that has a parent, or `None` under a cycle.
    roots: HashMap<String, Option<String>>,
}

impl Cohorts {
    /// `None` if they cannot be read.
    fn read(reader: &Reader<'_>) -> Option<Rc<Self>> {
        let cohorts = reader.memoize("", |reader| {
            match reader.find(&Query::all(keys::kind("Cohort"))) {
                Ok(all) => Some(Rc::new(Self::new(all))),
                // A cohort needs no object, so files may well have none.
                Err(Gap::NotRead) => Some(Rc::new(Self::new(Vec::new()))),
                Err(_) => None,
            }
        });
        Option::clone(&cohorts)
    }

    fn new(all: Vec<Object>) -> Self {
        let mut parents = HashMap::new();
        for cohort in &all {
            if let Some(parent) = cohort_of(cohort) {
                parents.insert(cohort.name().to_owned(), parent.to_owned());
            }
        }
        let mut roots: HashMap<String, Option<String>> = HashMap::new();
        for mut name in parents.keys() {
            let mut path = Vec::new();
            // A Cohort on the path has no root yet, so meeting it again settles a cycle.
            while !roots.contains_key(name)
                && let Some(parent) = parents.get(name)
            {
                roots.insert(name.clone(), None);
                path.push(name);
                name = parent;
            }
            let root = roots.get(name).cloned().unwrap_or(Some(name.clone()));
            for name in path {
                roots.insert(name.clone(), root.clone());
            }
        }
        Self {
            all,
            parents,
            roots,
        }
    }

    /// The name of the topmost cohort. `None` if the object is in no cohort, or under a cycle.
    fn root_of<'a>(&'a self, object: &'a Object) -> Option<&'a str> {
        let name = match cohort_of(object) {
            Some(parent) => parent,
            None if is_cohort(object) => return Some(object.name()),
            None => return None,
        };
        match self.roots.get(name) {
            Some(root) => root.as_deref(),
            None => Some(name),
        }
    }
}

/// The ClusterQueues and then the Cohorts under each root.
struct Members(Option<HashMap<String, Vec<Object>>>);

/// Reads the ClusterQueues, and keeps them out of a saved snapshot.
fn members_by_root(reader: &Reader<'_>) -> Members {
    let cohorts = Cohorts::read(reader);
    let mut queues = Vec::new();
    let outcome = reader.select(&Query::all(keys::kind("ClusterQueue")), |queue| {
        queues.push(queue.clone());
        false
    });
    let (Some(cohorts), Ok(_)) = (cohorts, outcome) else {
        return Members(None);
    };
    let mut members: HashMap<String, Vec<Object>> = HashMap::new();
    for member in queues.iter().chain(&cohorts.all) {
        if let Some(root) = cohorts.root_of(member) {
            members
                .entry(root.to_owned())
                .or_default()
                .push(member.clone());
        }
    }
    Members(Some(members))
}

/// The root above a ClusterQueue or a Cohort. `None` if it has none, or some of its tree cannot be
/// read.
pub fn root_above(reader: &Reader<'_>, queue: &Object) -> Option<String> {
    reader.memoize("", members_by_root).0.as_ref()?;
    Some(Cohorts::read(reader)?.root_of(queue)?.to_owned())
}

/// The ClusterQueues and then the Cohorts under a root, which is among them if it has an object.
pub fn members(reader: &Reader<'_>, root: &str) -> Vec<Object> {
    let mut members = Vec::new();
    if let Some(by_root) = &reader.memoize("", members_by_root).0 {
        members.extend(by_root.get(root).into_iter().flatten().cloned());
    }
    reader.snapshot.note_used(&members);
    members
}

/// The Cohorts above a ClusterQueue or a Cohort that are their own ancestors, each followed by its
/// parent. The first by name leads, so that all below the cycle blame the same one.
pub fn cycle_above(reader: &Reader<'_>, queue: &Object) -> Option<Vec<Object>> {
    let mut name = cohort_of(queue)?;
    let cohorts = Cohorts::read(reader)?;
    if cohorts.root_of(queue).is_some() {
        return None;
    }
    let mut path = Vec::new();
    let mut places = HashMap::new();
    while !places.contains_key(name) {
        places.insert(name, path.len());
        path.push(reader.get(keys::kind("Cohort"), None, name).ok()??);
        name = cohorts.parents.get(name)?;
    }
    let mut cycle = path.split_off(*places.get(name)?);
    let first = (0..cycle.len()).min_by_key(|&place| cycle[place].name())?;
    cycle.rotate_left(first);
    Some(cycle)
}
