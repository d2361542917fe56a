//! `--for`: the Workloads of a job that is known by its name.

use std::str::FromStr;

use super::generated_names;
use crate::base::object::{GroupKind, Object};
use crate::base::text::plural;
use crate::engine::diagnose::{Context, Effort};
use crate::engine::snapshot::{Gap, Query, Reader, Types};

/// The kinds that are tried for a bare name. Their Workloads may be owned by their children or their
/// parents, so a Workload's owner references alone would miss them.
const INDIRECT: [(&str, &str); 4] = [
    ("apps", "Deployment"),
    ("batch", "CronJob"),
    ("batch", "Job"),
    ("", "Pod"),
];

/// `NAME`, `TYPE/NAME` or `TYPE.GROUP/NAME`.
#[derive(Clone, Debug)]
pub struct Owner {
    /// `TYPE` or `TYPE.GROUP`, in lower case.
    kind: Option<String>,
    name: String,
}

#[derive(Debug, thiserror::Error)]
#[error("expected NAME, TYPE/NAME or TYPE.GROUP/NAME")]
pub struct OwnerError;

impl FromStr for Owner {
    type Err = OwnerError;

    fn from_str(text: &str) -> Result<Self, OwnerError> {
        let (kind, name) = match text.split_once('/') {
            Some((kind, name)) => (Some(kind), name),
            None => (None, text),
        };
        if kind == Some("") || name.is_empty() || name.contains('/') {
            return Err(OwnerError);
        }
        Ok(Self {
            kind: kind.map(str::to_lowercase),
            name: name.to_owned(),
        })
    }
}

/// A Workload that the diagnosis of a job has named.
struct WorkloadName {
    namespace: Option<String>,
    name: String,
}

impl WorkloadName {
    fn is(&self, workload: &Object) -> bool {
        self.namespace.as_deref() == workload.namespace() && self.name == workload.name()
    }
}

/// What could be found out about the objects that have the owner's name.
#[derive(Default)]
struct Search {
    workloads: Vec<WorkloadName>,
    /// The kinds for which the owner, or the Pods that lead to its Workloads, could not be read.
    unread: Vec<GroupKind>,
}

/// The Workloads of an owner.
pub struct Owned {
    pub workloads: Vec<Object>,
    /// Whether any is tied to the owner only by the name of its Pod or its Job.
    pub is_by_name: bool,
}

impl Owner {
    /// Those of the Workloads that belong to this owner, which is looked for in `namespace`.
    pub fn keep(
        &self,
        context: &Context<'_>,
        namespace: Option<&str>,
        workloads: &[Object],
    ) -> Owned {
        let types = &context.reader.snapshot.types;
        let search = self.search(context, namespace);
        let mut owned = Owned {
            workloads: Vec::new(),
            is_by_name: false,
        };
        for workload in workloads {
            if search.workloads.iter().any(|name| name.is(workload)) || self.owns(workload, types) {
                owned.workloads.push(workload.clone());
            } else if self.has_named(workload, &search.unread) {
                owned.workloads.push(workload.clone());
                owned.is_by_name = true;
            }
        }
        owned
    }

    /// Finds the objects that have this name, and asks each for its Workloads.
    fn search(&self, context: &Context<'_>, namespace: Option<&str>) -> Search {
        let snapshot = context.reader.snapshot;
        // Only a kind that the user asked for is worth a mention if it cannot be read.
        let quiet = Reader::new(snapshot);
        let reader = if self.kind.is_some() {
            context.reader
        } else {
            &quiet
        };
        let mut search = Search::default();
        for kind in self.kinds(&snapshot.types) {
            let query = Query::all(kind.clone()).within(namespace).named(&self.name);
            let found = reader.find(&query);
            if matches!(found, Err(Gap::Denied | Gap::NotRead)) {
                search.unread.push(kind.clone());
            }
            for job in found.unwrap_or_default() {
                let report = context
                    .reading(&quiet)
                    .report_from_relatives(&job, Effort::Brief);
                let names = report.job.unwrap_or_default().workloads.clone();
                let pods = Query::all(GroupKind::pod()).within(job.namespace());
                if names.is_empty() && snapshot.failure_of(&pods) == Some(Gap::Denied) {
                    search.unread.push(kind.clone());
                }
                for name in names {
                    let namespace = job.namespace().map(str::to_owned);
                    search.workloads.push(WorkloadName { namespace, name });
                }
            }
        }
        search
    }

    /// Whether an owner of one of these kinds would have named the Workload's job as it is named.
    fn has_named(&self, workload: &Object, kinds: &[GroupKind]) -> bool {
        let Some(job) = workload.controller() else {
            return false;
        };
        let (child, name) = (GroupKind::of(job), job["name"].str());
        kinds
            .iter()
            .any(|kind| generated_names::fits(kind, &self.name, &child, name))
    }

    /// The kinds among which to look for the owner.
    fn kinds(&self, types: &Types) -> Vec<GroupKind> {
        let mut kinds = Vec::new();
        if self.kind.is_some() {
            for resource in types.distinct(|resource| self.is_kind(&resource.kind, types)) {
                kinds.push(resource.kind.clone());
            }
        }
        // Files may hold no object of these kinds, and then their types are unknown.
        for (group, kind) in INDIRECT {
            let kind = GroupKind::new(group, kind);
            if self.is_kind(&kind, types) && !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        kinds
    }

    /// Whether one of a Workload's owner references names this owner.
    fn owns(&self, workload: &Object, types: &Types) -> bool {
        workload.owners().iter().any(|owner| {
            owner["name"].str() == self.name && self.is_kind(&GroupKind::of(owner), types)
        })
    }

    /// Whether the user's type means this kind, as kubectl would read it. No type means any kind.
    fn is_kind(&self, kind: &GroupKind, types: &Types) -> bool {
        let Some(typed) = &self.kind else {
            return true;
        };
        let served = types.of(kind);
        let mut word = typed.as_str();
        if let Some((name, group)) = typed.split_once('.') {
            let is_versioned =
                served.is_some_and(|served| group == format!("{}.{}", served.version, kind.group));
            if group != kind.group && !is_versioned {
                return false;
            }
            word = name;
        }
        let singular = kind.kind.to_lowercase();
        if word == singular || word == plural(&singular) {
            return true;
        }
        let Some(served) = served else {
            return false;
        };
        served.plural == word || served.short_names.iter().any(|short| short == word)
    }
}
