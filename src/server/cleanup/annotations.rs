//! Removes our annotations. It looks at every kind that the server may ever have been given, since
//! the Printers and the rights that would tell which may be gone.

use futures::{StreamExt, stream};
use kube::api::{ApiResource, ListParams};
use kube::{Api, ResourceExt};
use serde_json::json;

use super::{Options, Progress};
use crate::base::object::GroupKind;
use crate::base::reference::Reference;
use crate::engine::publish;
use crate::server::runtime::annotations::Changes;
use crate::server::runtime::api::Cluster;
use crate::server::runtime::metadata::Metadata;
use crate::server::runtime::read;
use crate::server::runtime::retry::explain;
use crate::server::runtime::writer::{Failure, Writer};

const PAGE: u32 = 500;
const PARALLEL_PATCHES: usize = 8;

/// An object that has some of our annotations.
struct Annotated {
    object: Reference,
    keys: Vec<String>,
}

pub async fn remove(
    cluster: &Cluster,
    options: &Options,
    report: &mut impl FnMut(Progress),
) -> kube::Result<()> {
    let writer = Writer::new(Default::default());
    for kind in cluster.kinds.preferred().await? {
        let resource = kind.resource;
        let name = format!("{}.{}", resource.plural, resource.group);
        let name = name.trim_end_matches('.').to_owned();
        if !may_be_annotated(&resource) {
            continue;
        }
        let annotated = match find(cluster, &resource, options).await {
            Ok(annotated) => annotated,
            Err(kube::Error::Api(status)) if status.is_forbidden() => {
                report(Progress::Forbidden { resource: name });
                continue;
            }
            // The kind cannot be listed, as a review cannot, or it has just been removed.
            Err(kube::Error::Api(status)) if matches!(status.code, 404 | 405) => continue,
            Err(error) => {
                let cause = explain(&error);
                report(Progress::Failed { what: name, cause });
                continue;
            }
        };
        let mut outcomes = stream::iter(annotated)
            .map(async |one| {
                if options.is_dry_run {
                    return (one, Ok(()));
                }
                let outcome = strip(cluster, &writer, &resource, &one).await;
                (one, outcome)
            })
            .buffered(PARALLEL_PATCHES);
        while let Some((Annotated { object, keys }, outcome)) = outcomes.next().await {
            report(match outcome {
                Ok(()) => Progress::RemovedAnnotations { object, keys },
                Err(Failure::Forbidden(_)) => Progress::Forbidden {
                    resource: name.clone(),
                },
                Err(failure) => Progress::Failed {
                    what: object.seen_from(None),
                    cause: failure.to_string(),
                },
            });
        }
    }
    Ok(())
}

/// Pods can be jobs. Nothing else in a reserved group is ever annotated, and no Event is.
fn may_be_annotated(resource: &ApiResource) -> bool {
    let kind = GroupKind::new(&resource.group, &resource.kind);
    kind == GroupKind::pod() || !publish::is_reserved(&kind.group) && kind.group != "events.k8s.io"
}

async fn find(
    cluster: &Cluster,
    resource: &ApiResource,
    options: &Options,
) -> kube::Result<Vec<Annotated>> {
    let objects = Api::<Metadata>::all_with(cluster.client.clone(), resource);
    let mut found = Vec::new();
    read::list(&objects, &ListParams::default().limit(PAGE), |object| {
        let mut keys: Vec<String> = object.annotations().keys().cloned().collect();
        keys.retain(|key| options.covers_key(key));
        if !keys.is_empty() {
            let kind = GroupKind::new(&resource.group, &resource.kind);
            let object = Reference::new(kind, object.namespace().as_deref(), &object.name_any());
            found.push(Annotated { object, keys });
        }
    })
    .await?;
    Ok(found)
}

async fn strip(
    cluster: &Cluster,
    writer: &Writer,
    resource: &ApiResource,
    annotated: &Annotated,
) -> Result<(), Failure> {
    let Annotated { object, keys } = annotated;
    let client = cluster.client.clone();
    let api: Api<Metadata> = match &object.namespace {
        Some(namespace) => Api::namespaced_with(client, namespace, resource),
        None => Api::all_with(client, resource),
    };
    let changes: Changes = keys.iter().map(|key| (key.clone(), None)).collect();
    let patch = json!({"metadata": {"annotations": changes}});
    let patched = match writer.patch(&api, &object.name, &patch).await {
        Err(kube::Error::Api(status)) if status.is_not_found() => return Ok(()),
        outcome => outcome?,
    };
    if keys
        .iter()
        .any(|key| patched.annotations().contains_key(key))
    {
        return Err(Failure::Denied(
            "a webhook put the annotation back".to_owned(),
        ));
    }
    Ok(())
}
