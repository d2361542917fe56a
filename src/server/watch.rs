//! Following a kind, whether or not the cluster serves it yet.

use std::fmt::Debug;
use std::pin::pin;
use std::time::Duration;

use futures::StreamExt;
use kube::Api;
use kube::api::ApiResource;
use kube::runtime::watcher::{self, Event};
use serde::de::DeserializeOwned;
use tracing::info;

use super::retry::Retry;
use super::{Server, api};
use crate::base::object::GroupKind;

const ABSENT_POLL: Duration = Duration::from_secs(2);

/// What an object can be read as.
pub trait Watched:
    kube::Resource<DynamicType = ApiResource> + Clone + Debug + DeserializeOwned + Send + 'static
{
    /// Objects in a page of a list. A page is held whole, so this sets the peak of memory.
    const PAGE: u32 = api::PAGE;
}

/// Follows a kind's most stable version for ever. While there is none, the kind has no objects.
pub async fn kind<T: Watched>(server: &Server, kind: GroupKind, mut record: impl FnMut(Event<T>)) {
    let mut retry = Retry::eager(format!("watch {kind}"));
    let mut known_absent = false;
    loop {
        server.kinds.forget(&kind.group);
        match server.kinds.find(&kind.group, &kind.kind).await {
            Ok(Some(found)) => {
                known_absent = false;
                version(server, &found.resource, &mut retry, &mut record).await;
            }
            Ok(None) => {
                retry.succeeded();
                if !std::mem::replace(&mut known_absent, true) {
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

/// Returns when this version can no longer be followed.
pub async fn version<T: Watched>(
    server: &Server,
    resource: &ApiResource,
    retry: &mut Retry,
    mut record: impl FnMut(Event<T>),
) {
    let objects = Api::<T>::all_with(server.client.clone(), resource);
    let mut events = pin!(watcher::watcher(
        objects,
        api::watch_config().page_size(T::PAGE)
    ));
    let (mut count, mut waited) = (0_usize, false);
    while let Some(event) = events.next().await {
        match event {
            Ok(event) => {
                let listed = matches!(event, Event::InitDone);
                match event {
                    Event::Init => count = 0,
                    Event::InitApply(_) => count += 1,
                    _ => retry.succeeded(),
                }
                record(event);
                if listed {
                    info!(
                        kind = resource.kind,
                        version = resource.version,
                        count,
                        "listed"
                    );
                }
            }
            Err(error) => match status_code(&error) {
                // The watch expired, which is routine: the watcher lists again.
                Some(410) if matches!(error, watcher::Error::WatchError(_)) => {}
                // So is this, once: the API server fills its cache of a custom kind when it is first asked for.
                Some(429) if !std::mem::replace(&mut waited, true) => {
                    tokio::time::sleep(ABSENT_POLL).await
                }
                // The version is no longer served, or etcd went back to a backup.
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
