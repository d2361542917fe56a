//! Watches a kind, whether or not the cluster serves it yet.

use std::fmt::Debug;
use std::time::Duration;

use kube::api::{ApiResource, ListParams, WatchEvent, WatchParams};
use kube::runtime::watcher::Event;
use kube::{Api, ResourceExt};
use serde::de::DeserializeOwned;
use tracing::{debug, info};

use super::api::{self, Cluster};
use super::metadata::Metadata;
use super::read;
use super::retry::Retry;
use crate::base::object::GroupKind;

/// How long to wait before asking again for a kind that is not served yet.
const ABSENT_POLL: Duration = Duration::from_secs(2);

/// A watch that ends at once is not asked for again sooner than this.
const SHORTEST_WATCH: Duration = Duration::from_secs(1);

/// A type into which watched objects can be parsed.
pub trait Watched:
    kube::Resource<DynamicType = ApiResource> + Clone + Debug + DeserializeOwned + Send + 'static
{
    /// How many objects a page of a list has. It must be worked through within the API server's
    /// minute for a request, so types whose objects take long set it lower.
    const PAGE: u32 = 250;
}

impl Watched for Metadata {}

/// Passes each event of a kind's most stable version to `record`, and never returns. While the
/// cluster does not serve the kind, it is recorded as an empty list.
pub async fn kind<T: Watched>(
    cluster: &Cluster,
    kind: GroupKind,
    mut record: impl FnMut(Event<T>),
) {
    let mut retry = Retry::fast(format!("watch {kind}"));
    let mut known_absent = false;
    loop {
        cluster.kinds.forget(&kind.group);
        match cluster.kinds.find(&kind.group, &kind.kind).await {
            Ok(Some(found)) => {
                known_absent = false;
                version(cluster, &found.resource, &mut retry, &mut record).await;
            }
            Ok(None) => {
                retry.succeeded();
                if !known_absent {
                    known_absent = true;
                    info!(%kind, "the cluster does not serve this kind; waiting for it");
                    record(Event::Init);
                    record(Event::InitDone);
                }
                tokio::time::sleep(ABSENT_POLL).await;
            }
            Err(error) => retry.failed(&error).await,
        }
    }
}

/// Passes each event of one version to `record`. Returns when that version cannot be watched.
pub async fn version<T: Watched>(
    cluster: &Cluster,
    resource: &ApiResource,
    retry: &mut Retry,
    mut record: impl FnMut(Event<T>),
) {
    let objects = Api::all_with(cluster.client.clone(), resource);
    let mut count = 0_usize;
    let record_and_log = |event| {
        match event {
            Event::Init => count = 0,
            Event::InitApply(_) => count += 1,
            _ => {}
        }
        let ends_list = matches!(event, Event::InitDone);
        record(event);
        if ends_list {
            let ApiResource { kind, version, .. } = resource;
            info!(kind, version, count, "listed");
        }
    };
    selection(&objects, &ListParams::default(), retry, record_and_log).await;
}

/// Like [`version`], for the objects that the selectors of `params` choose.
pub async fn selection<T: Watched>(
    objects: &Api<T>,
    params: &ListParams,
    retry: &mut Retry,
    mut record: impl FnMut(Event<T>),
) {
    let mut position = None;
    let mut was_throttled = false;
    loop {
        let step = match &mut position {
            Some(version) => follow(objects, params, version, retry, &mut record).await,
            None => list(objects, params, &mut record)
                .await
                .map(|version| position = Some(version)),
        };
        let Err(error) = step else {
            retry.succeeded();
            continue;
        };
        match status_code(&error) {
            // The watch has expired, which is routine.
            Some(410) if position.is_some() => position = None,
            // One 429 is routine too: the API server sends it while it fills its cache of a custom
            // kind, which it does when the kind is first asked for.
            Some(429) if !was_throttled => {
                was_throttled = true;
                tokio::time::sleep(ABSENT_POLL).await;
            }
            // The version has stopped being served, or etcd was restored from a backup.
            Some(404 | 410 | 504) => return retry.failed(&error).await,
            _ => retry.failed(&error).await,
        }
    }
}

/// Records a whole list, and returns the version from which to watch.
async fn list<T: Watched>(
    objects: &Api<T>,
    params: &ListParams,
    record: &mut impl FnMut(Event<T>),
) -> kube::Result<String> {
    record(Event::Init);
    let params = params.clone().limit(T::PAGE);
    let version = read::list(objects, &params, |object| record(Event::InitApply(object))).await?;
    record(Event::InitDone);
    Ok(version)
}

/// Records the events of one watch request, and moves `version` on past each.
async fn follow<T: Watched>(
    objects: &Api<T>,
    params: &ListParams,
    version: &mut String,
    retry: &mut Retry,
    record: &mut impl FnMut(Event<T>),
) -> kube::Result<()> {
    let params = WatchParams {
        label_selector: params.label_selector.clone(),
        field_selector: params.field_selector.clone(),
        ..WatchParams::default().timeout(api::WATCH_SECONDS)
    };
    let pause = tokio::time::sleep(SHORTEST_WATCH);
    let mut failure = None;
    let watched = read::watch(objects, &params, &version.clone(), |event| {
        match event {
            WatchEvent::Added(object) | WatchEvent::Modified(object) => {
                *version = object.resource_version().unwrap_or_default();
                record(Event::Apply(object));
            }
            WatchEvent::Deleted(object) => {
                *version = object.resource_version().unwrap_or_default();
                record(Event::Delete(object));
            }
            WatchEvent::Bookmark(bookmark) => *version = bookmark.metadata.resource_version,
            WatchEvent::Error(status) => {
                failure = Some(status);
                return;
            }
        }
        retry.succeeded();
    })
    .await;
    if let Some(status) = failure {
        return Err(kube::Error::Api(status));
    }
    match watched {
        // Proxies cut long requests off. If the API server is gone, the next request will say so.
        Err(kube::Error::ReadEvents(error)) => debug!(%error, "a watch broke off"),
        other => other?,
    }
    pause.await;
    Ok(())
}

fn status_code(error: &kube::Error) -> Option<u16> {
    match error {
        kube::Error::Api(status) => Some(status.code),
        _ => None,
    }
}
