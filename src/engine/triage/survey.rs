//! Which kinds a triage lists, and what came of that.

use serde::{Deserialize, Serialize};

use super::saved;
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object};
use crate::base::selector::Selector;
use crate::base::text::plural;
use crate::engine::diagnose::policies::ADMISSION_GROUP;
use crate::engine::model::Extent;
use crate::engine::snapshot::{Gap, Hidden, Query, Snapshot, Types, Unread};

/// Those of Kubernetes' own kinds that are looked at.
const BUILT_IN_KINDS: [(&str, &str); 14] = [
    ("", "Pod"),
    ("", "Node"),
    ("", "PersistentVolumeClaim"),
    ("", "Service"),
    ("apps", "Deployment"),
    ("apps", "ReplicaSet"),
    ("apps", "StatefulSet"),
    ("apps", "DaemonSet"),
    ("batch", "Job"),
    ("batch", "CronJob"),
    (ADMISSION_GROUP, "ValidatingWebhookConfiguration"),
    (ADMISSION_GROUP, "MutatingWebhookConfiguration"),
    (ADMISSION_GROUP, "ValidatingAdmissionPolicyBinding"),
    (ADMISSION_GROUP, "MutatingAdmissionPolicyBinding"),
];

/// Scanners keep a large report for each object in these groups, and in any that starts with
/// `reports.`. A report has no health of its own, and Gatekeeper's only repeat a policy's status.
const REPORT_GROUPS: [&str; 4] = [
    "wgpolicyk8s.io",
    "openreports.io",
    "aquasecurity.github.io",
    "status.gatekeeper.sh",
];

/// The objects to examine, and an account of how they were found.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Survey {
    #[serde(skip)]
    pub objects: Vec<Object>,
    pub extent: Extent,
    unlisted: Vec<Unlisted>,
}

/// A kind, or a whole API group, that could not be listed.
#[derive(Debug, Serialize, Deserialize)]
struct Unlisted {
    name: String,
    gap: Gap,
}

/// One list for each kind that could be unwell. With a namespace, cluster-scoped kinds are left out.
pub fn lists(types: &Types, namespace: Option<&str>) -> Vec<Query> {
    let mut lists = Vec::new();
    for resource in types.distinct(|resource| can_be_unwell(&resource.kind)) {
        let is_listable =
            resource.subresource.is_none() && !types.unwatchable.contains(&resource.kind);
        if is_listable && (resource.namespaced || namespace.is_none()) {
            lists.push(Query::all(resource.kind.clone()).within(namespace));
        }
    }
    lists
}

fn can_be_unwell(kind: &GroupKind) -> bool {
    let group = kind.group.as_str();
    if is_built_in_group(group) {
        return BUILT_IN_KINDS.contains(&(group, &kind.kind));
    }
    !group.starts_with("reports.") && !REPORT_GROUPS.contains(&group)
}

impl Survey {
    /// The survey of a cluster whose [`lists`] have been read. The labels are tested here and not by
    /// the server, since a cause need not have them.
    pub fn of_cluster(snapshot: &Snapshot, namespace: Option<&str>, labels: &Selector) -> Self {
        let mut survey = Self::default();
        for list in lists(&snapshot.types, namespace) {
            let query = Query {
                labels: labels.clone(),
                ..list.clone()
            };
            match snapshot.failure_of(&list) {
                Some(gap) => survey.unlisted.push(Unlisted {
                    name: plural(&list.kind.kind),
                    gap,
                }),
                None => {
                    survey.extent.kinds += 1;
                    survey.objects.extend(snapshot.already_read(&query));
                }
            }
        }
        for group in &snapshot.types.unavailable {
            if !is_built_in_group(group) {
                survey.unlisted.push(Unlisted {
                    name: format!("the kinds of {group}"),
                    gap: Gap::Failed("its API is unavailable".to_owned()),
                });
            }
        }
        survey.extent.objects = survey.objects.len();
        survey.extent.place = place(namespace, "all namespaces", labels);
        survey
    }

    /// The survey of the objects that were picked from files. A saved triage brings its own account.
    pub fn of_files(
        snapshot: &Snapshot,
        mut objects: Vec<Object>,
        namespace: Option<&str>,
        labels: &Selector,
    ) -> Self {
        objects.retain(|object| {
            can_be_unwell(&object.group_kind())
                && (namespace.is_none() || object.namespace() == namespace)
        });
        if let Some(survey) = saved::survey(snapshot) {
            return Self { objects, ..survey };
        }
        Self {
            extent: Extent {
                place: place(namespace, "the files", labels),
                objects: objects.len(),
                kinds: lists(&snapshot.types, namespace).len(),
            },
            objects,
            unlisted: Vec::new(),
        }
    }

    /// How many kinds it tried to list.
    pub fn kinds_asked(&self) -> usize {
        self.extent.kinds + self.unlisted.len()
    }

    /// Whether some list failed for another reason than a lack of rights.
    pub fn has_failures(&self) -> bool {
        self.unlisted.iter().any(|kind| kind.gap != Gap::Denied)
    }

    /// Whether there were kinds to list, and none could be.
    pub fn is_blind(&self) -> bool {
        self.extent.kinds == 0 && !self.unlisted.is_empty()
    }

    pub(super) fn hidden(&self) -> Hidden {
        let mut hidden = Hidden::default();
        for Unlisted { name, gap } in &self.unlisted {
            hidden.add(Unread {
                gap: gap.clone(),
                name: name.clone(),
                is_plural: true,
            });
        }
        hidden
    }
}

/// Such as `namespace shop with the labels app=web`.
fn place(namespace: Option<&str>, everywhere: &str, labels: &Selector) -> String {
    let mut place = match namespace {
        Some(namespace) => format!("namespace {namespace}"),
        None => everywhere.to_owned(),
    };
    if !labels.is_empty() {
        place.push_str(&format!(" with the labels {labels}"));
    }
    place
}
