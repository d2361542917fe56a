//! `--for`: the Workloads of a job that is known by its name.

use std::str::FromStr;

use crate::base::object::{GroupKind, Object};
use crate::base::text::plural;
use crate::engine::diagnose::{Context, Effort};
use crate::engine::snapshot::{Query, Reader, Types};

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

impl Owner {
    /// Those of the Workloads that belong to this owner, which is looked for in `namespace`.
    pub fn keep(
        &self,
        context: &Context<'_>,
        namespace: Option<&str>,
        workloads: &[Object],
    ) -> Vec<Object> {
        let types = &context.reader.snapshot.types;
        let names = self.workload_names(context, namespace);
        let mut kept = Vec::new();
        for workload in workloads {
            if names.iter().any(|name| name.is(workload)) || self.owns(workload, types) {
                kept.push(workload.clone());
            }
        }
        kept
    }

    /// Finds the objects that have this name, and asks each for its Workloads.
    fn workload_names(&self, context: &Context<'_>, namespace: Option<&str>) -> Vec<WorkloadName> {
        let snapshot = context.reader.snapshot;
        // Only a kind that the user asked for is worth a mention if it cannot be read.
        let quiet = Reader::new(snapshot);
        let reader = if self.kind.is_some() {
            context.reader
        } else {
            &quiet
        };
        let mut names = Vec::new();
        for kind in self.kinds(&snapshot.types) {
            let query = Query::all(kind).within(namespace).named(&self.name);
            for job in reader.find(&query).unwrap_or_default() {
                let report = context
                    .reading(&quiet)
                    .report_from_relatives(&job, Effort::Brief);
                let Some(details) = report.job else {
                    continue;
                };
                for name in &details.workloads {
                    names.push(WorkloadName {
                        namespace: job.namespace().map(str::to_owned),
                        name: name.clone(),
                    });
                }
            }
        }
        names
    }

    /// The kinds among which to look for the owner.
    fn kinds(&self, types: &Types) -> Vec<GroupKind> {
        let mut kinds = Vec::new();
        if self.kind.is_some() {
            for resource in types.distinct(|resource| self.is_kind(&resource.kind, types)) {
                kinds.push(resource.kind.clone());
            }
        } else {
            for (group, kind) in INDIRECT {
                kinds.push(GroupKind::new(group, kind));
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
