//! An object and its Pods, as the requests that policies are matched against.

use std::collections::BTreeSet;

use crate::base::admission::{Applies, Doubt, Target};
use crate::base::kubernetes::{is_built_in_group, is_cluster_scoped};
use crate::base::object::{GroupKind, Object};
use crate::base::pod_sets;
use crate::base::reference::Reference;
use crate::base::selector::Selector;
use crate::base::text::plural;
use crate::base::value::Value;
use crate::engine::model::AppliedPolicy;
use crate::engine::snapshot::{Query, Reader};

/// The label in which the API server keeps a Namespace's name.
const NAME_LABEL: &str = "kubernetes.io/metadata.name";
/// The longest way down to a Pod is from an operator's object, through a Deployment and a ReplicaSet.
const MOST_LINKS: usize = 3;

/// What the policies are listed for.
pub struct Scope<'a> {
    pub object: &'a Object,
    /// The object's namespace, or a Namespace's name. It is empty for other cluster-scoped objects.
    pub namespace: &'a str,
    /// `None` if the Namespace could not be read.
    pub namespace_labels: Option<Value>,
    pub pods: Vec<Object>,
}

/// An object as admission sees it.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    pub target: Target<'a>,
    /// The plural of the target's kind, or empty if the target is any object of a namespace.
    pub resource: String,
}

impl<'a> Scope<'a> {
    pub fn read(reader: &Reader<'_>, object: &'a Object) -> Self {
        let namespace = namespace_of(object);
        let mut holder = None;
        if object.is("", "Namespace") {
            holder = Some(object.clone());
        } else if !namespace.is_empty() {
            let found = reader.get(GroupKind::new("", "Namespace"), None, namespace);
            holder = found.ok().flatten();
        }
        Self {
            object,
            namespace,
            namespace_labels: holder.as_ref().map(labels_of_namespace),
            pods: pods_of(reader, object),
        }
    }

    pub fn is_namespace(&self) -> bool {
        self.object.is("", "Namespace")
    }

    /// The object and its Pods, which are what reports and audits have results for.
    pub fn members(&self) -> impl Iterator<Item = &Object> {
        std::iter::once(self.object).chain(&self.pods)
    }

    pub fn target<'s>(&'s self, member: &'s Object) -> Target<'s> {
        let mut target = Target::of(member, self.namespace_labels.as_ref());
        if member.is("", "Namespace") {
            target.labels = self.namespace_labels.as_ref();
        } else {
            target.namespace = self.namespace;
        }
        target
    }

    pub fn requests(&self, reader: &Reader<'_>) -> Vec<Request<'_>> {
        let kind = self.object.group_kind();
        let resource = match reader.snapshot.types.of(&kind) {
            Some(resource) => resource.plural.clone(),
            None => plural(&kind.kind.to_lowercase()),
        };
        let mut requests = vec![Request {
            target: self.target(self.object),
            resource,
        }];
        let anything = Target {
            namespace: self.namespace,
            namespace_labels: self.namespace_labels.as_ref(),
            ..Target::default()
        };
        if self.is_namespace() {
            requests.push(Request {
                target: anything,
                resource: String::new(),
            });
        }
        if self.is_namespace() || self.namespace.is_empty() {
            return requests;
        }
        for set in pod_sets::of(self.object) {
            let template = set.template;
            requests.push(Request::for_pod(Target {
                version: "v1",
                kind: Some("Pod"),
                labels: Some(&template["metadata"]["labels"]),
                annotations: Some(&template["metadata"]["annotations"]),
                ..anything
            }));
        }
        // Controllers add labels of their own, and some kinds have no template to read.
        let mut controllers = BTreeSet::new();
        for pod in &self.pods {
            if controllers.insert(pod.controller().map(|owner| owner["uid"].str())) {
                requests.push(Request::for_pod(self.target(pod)));
            }
        }
        requests
    }
}

impl<'a> Request<'a> {
    fn for_pod(target: Target<'a>) -> Self {
        Self {
            target,
            resource: "pods".to_owned(),
        }
    }

    /// The entry for a policy that covers this request, or may.
    pub fn entry(&self, policy: Reference, applies: Applies) -> AppliedPolicy {
        let mut entry = AppliedPolicy {
            policy,
            kinds: vec![self.target.kind.unwrap_or("*").to_owned()],
            ..AppliedPolicy::default()
        };
        if let Applies::May(doubt) = applies {
            entry.doubt = Some(doubt);
        }
        entry
    }
}

/// Whether a `namespaceSelector` lets a target through. It never holds back a cluster-scoped
/// object, other than a Namespace.
pub fn selects_namespace(selector: &Value, target: &Target<'_>) -> Applies {
    if target.is_namespace() {
        return selects(selector, target.labels, Doubt::Labels);
    }
    if target.namespace.is_empty() {
        return Applies::Yes;
    }
    // Many selectors test only the name, which is known even to a user who may not read Namespaces.
    if target.namespace_labels.is_none()
        && let Ok(parsed) = Selector::from_value(selector)
        && parsed.keys().all(|key| key == NAME_LABEL)
    {
        let labels = Value::map([(NAME_LABEL, target.namespace.into())]);
        return parsed.matches_labels(&labels).into();
    }
    selects(selector, target.namespace_labels, Doubt::NamespaceLabels)
}

/// Whether a label selector picks these labels. An absent or empty one picks all.
pub fn selects(selector: &Value, labels: Option<&Value>, if_unknown: Doubt) -> Applies {
    match (Selector::from_value(selector), labels) {
        (Ok(selector), _) if selector.is_empty() => Applies::Yes,
        (Ok(selector), Some(labels)) => selector.matches_labels(labels).into(),
        _ => Applies::May(if_unknown),
    }
}

/// A manifest lacks the label that the API server would add.
pub fn labels_of_namespace(namespace: &Object) -> Value {
    namespace["metadata"]["labels"].with(NAME_LABEL, namespace.name())
}

/// Whether objects of this kind can be in a namespace. That is assumed of a kind that is not known.
pub fn is_namespaced(reader: &Reader<'_>, kind: &str) -> bool {
    let served = reader.snapshot.resources(|one| one.kind.kind == kind);
    if served.is_empty() {
        return !is_cluster_scoped(kind);
    }
    served.iter().any(|resource| resource.namespaced)
}

/// A manifest that names no namespace is taken to go where kubectl would put it by default.
fn namespace_of(object: &Object) -> &str {
    if object.is("", "Namespace") {
        return object.name();
    }
    match object.namespace() {
        Some(namespace) => namespace,
        None if object.uid().is_some() || is_cluster_scoped(object.kind()) => "",
        None => "default",
    }
}

/// The Pods that an object owns, directly or through Kubernetes' own controllers.
fn pods_of(reader: &Reader<'_>, object: &Object) -> Vec<Object> {
    let mut pods = Vec::new();
    let mut owners = vec![object.clone()];
    for _ in 0..MOST_LINKS {
        let mut next = Vec::new();
        for owner in &owners {
            for child in children(reader, owner) {
                if child.is("", "Pod") {
                    pods.push(child);
                } else {
                    next.push(child);
                }
            }
        }
        owners = next;
    }
    pods
}

fn children(reader: &Reader<'_>, owner: &Object) -> Vec<Object> {
    let (Some(uid), Some(namespace)) = (owner.uid(), owner.namespace()) else {
        return Vec::new();
    };
    let kinds: &[(&str, &str)] = match (owner.group(), owner.kind()) {
        ("apps", "Deployment") => &[("apps", "ReplicaSet")],
        ("batch", "CronJob") => &[("batch", "Job")],
        ("apps", "ReplicaSet" | "StatefulSet" | "DaemonSet")
        | ("batch", "Job")
        | ("", "ReplicationController") => &[("", "Pod")],
        (group, _) if is_built_in_group(group) => &[],
        _ => &[
            ("apps", "Deployment"),
            ("apps", "StatefulSet"),
            ("apps", "DaemonSet"),
            ("apps", "ReplicaSet"),
            ("batch", "Job"),
            ("", "Pod"),
        ],
    };
    let mut children = Vec::new();
    for (group, kind) in kinds {
        let query = Query::all(GroupKind::new(group, kind))
            .within(Some(namespace))
            .owned_by(uid);
        children.extend(reader.find(&query).unwrap_or_default());
    }
    children
}
