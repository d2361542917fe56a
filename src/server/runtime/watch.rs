//! Watches a kind, whether or not the cluster serves it yet.

use std::fmt::Debug;
use std::pin::pin;
use std::time::Duration;

use futures::StreamExt;
use kube::Api;
use kube::api::ApiResource;
use kube::runtime::watcher::{self, Event};
use serde::de::DeserializeOwned;
use tracing::info;

use super::api::{self, Cluster};
use super::retry::Retry;
use crate::base::object::GroupKind;

/// How long to wait before asking again for a kind that is not served yet.
const ABSENT_POLL: Duration = Duration::from_secs(2);

/// A type into which watched objects can be parsed.
pub trait Watched:
    kube::Resource<DynamicType = ApiResource> + Clone + Debug + DeserializeOwned + Send + 'static
{
    /// How many objects a page of a list has. Types that hold much of an object set it lower.
    const PAGE: u32 = api::PAGE;
}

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
    let objects = Api::<T>::all_with(cluster.client.clone(), resource);
    let config = api::watch_config().page_size(T::PAGE);
    let mut events = pin!(watcher::watcher(objects, config));
    let mut count = 0_usize;
    let mut was_throttled = false;
    while let Some(event) = events.next().await {
        match event {
            Ok(event) => {
                match event {
                    Event::Init => count = 0,
                    Event::InitApply(_) => count += 1,
                    _ => retry.succeeded(),
                }
                let ends_list = matches!(event, Event::InitDone);
                record(event);
                if ends_list {
                    let ApiResource { kind, version, .. } = resource;
                    info!(kind, version, count, "listed");
                }
            }
            Err(error) => match status_code(&error) {
                // The watch has expired. That is routine, and the watcher lists again by itself.
                Some(410) if matches!(error, watcher::Error::WatchError(_)) => {}
                // One 429 is routine too: the API server sends it while it fills its cache of a
                // custom kind, which it does when the kind is first asked for.
                Some(429) if !was_throttled => {
                    was_throttled = true;
                    tokio::time::sleep(ABSENT_POLL).await;
                }
                // The version has stopped being served, or etcd was restored from a backup.
                Some(404 | 410 | 504) => return retry.failed(&error).await,
                _ => retry.failed(&error).await,
            },
        }
    }
}

fn status_code(error: &watcher::Error) -> Option<u16> {
    match error {
        watcher::Error::InitialListFailed(kube::Error::Api(status))
        | watcher::Error::WatchStartFailed(kube::Error::Api(status))
        | watcher::Error::WatchFailed(kube::Error::Api(status))
        | watcher::Error::WatchError(status) => Some(status.code),
        _ => None,
    }
}
