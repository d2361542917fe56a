//! Reads for a pass what the mirror does not hold, within limits of rate, size and time.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use kube::Api;
use kube::api::{ApiResource, GroupVersionKind, ListParams};
use tokio::sync::{Notify, oneshot};
use tracing::debug;

use super::mirror::BYTES_PER_NODE;
use crate::base::object::Object;
use crate::engine::publish::verdict::trim;
use crate::engine::snapshot::{Gap, Query, Resource};
use crate::server::runtime::api::Cluster;
use crate::server::runtime::raw_object::RawObject;
use crate::server::runtime::read;
use crate::server::runtime::retry::explain;

const REQUESTS_PER_SECOND: NonZeroU32 = NonZeroU32::new(25).unwrap();
const TIMEOUT: Duration = Duration::from_secs(10);
/// A request that was denied, or whose answer was too large, is not sent again for this long.
const REFUSED_FOR: Duration = Duration::from_secs(120);

pub struct Request {
    pub resource: Resource,
    pub query: Query,
    /// How much memory the answer may take.
    pub most_bytes: usize,
    pub reply: oneshot::Sender<Result<Vec<Object>, Error>>,
}

#[derive(Clone)]
pub enum Error {
    Gap(Gap),
    TooLarge,
}

struct Refusal {
    error: Error,
    until: Instant,
}

pub struct Reader {
    cluster: Arc<Cluster>,
    limiter: DefaultDirectRateLimiter,
    refusals: BTreeMap<Query, Refusal>,
}

impl Reader {
    pub fn new(cluster: Arc<Cluster>) -> Self {
        Self {
            cluster,
            limiter: RateLimiter::direct(Quota::per_second(REQUESTS_PER_SECOND)),
            refusals: BTreeMap::new(),
        }
    }

    pub async fn answer(&mut self, request: Request) {
        let now = Instant::now();
        self.refusals.retain(|_, refusal| now < refusal.until);
        if let Some(refusal) = self.refusals.get(&request.query) {
            let _ = request.reply.send(Err(refusal.error.clone()));
            return;
        }
        let outcome = self.read(&request).await;
        if let Err(error @ (Error::TooLarge | Error::Gap(Gap::Denied))) = &outcome {
            let refusal = Refusal {
                error: error.clone(),
                until: now + REFUSED_FOR,
            };
            self.refusals.insert(request.query, refusal);
        }
        let _ = request.reply.send(outcome);
    }

    /// One object is read as a list too, so that its name is never part of a path.
    async fn read(&self, request: &Request) -> Result<Vec<Object>, Error> {
        let Request {
            resource, query, ..
        } = request;
        let kind = &resource.kind;
        // A job's references can name these, and our account may be an admin's.
        if kind.group.is_empty() && matches!(kind.kind.as_str(), "Secret" | "ConfigMap") {
            return Err(Error::Gap(Gap::NotRead));
        }
        let version = GroupVersionKind::gvk(&kind.group, &resource.version, &kind.kind);
        let served = ApiResource::from_gvk_with_plural(&version, &resource.plural);
        let client = self.cluster.client.clone();
        let api = match &query.namespace {
            Some(namespace) if !is_namespace_name(namespace) => return Ok(Vec::new()),
            Some(namespace) => Api::<RawObject>::namespaced_with(client, namespace, &served),
            None => Api::all_with(client, &served),
        };

        let mut objects = Vec::new();
        let mut bytes = 0;
        let overflow = Notify::new();
        let keep = |item: RawObject| {
            if bytes <= request.most_bytes
                && !trim::is_too_large(item.text())
                && let Some(object) = trim::parse(item.text(), &served.api_version, &served.kind)
            {
                bytes += object.size() * BYTES_PER_NODE;
                objects.push(object);
            } else {
                // A list that lacks an item would read as proof that there is no such object.
                bytes = usize::MAX;
                overflow.notify_one();
            }
        };
        self.limiter.until_ready().await;
        let params = params(query);
        let outcome = tokio::select! {
            outcome = read::list(&api, &params, keep) => outcome,
            () = overflow.notified() => return Err(Error::TooLarge),
            () = tokio::time::sleep(TIMEOUT) => return Err(failed(query, "timed out".to_owned())),
        };
        match outcome {
            Ok(_) if bytes > request.most_bytes => Err(Error::TooLarge),
            Ok(_) => Ok(objects),
            Err(kube::Error::Api(status)) if status.is_forbidden() => Err(Error::Gap(Gap::Denied)),
            Err(error) => Err(failed(query, explain(&error))),
        }
    }
}

fn params(query: &Query) -> ListParams {
    let mut fields = query.fields.clone();
    if let Some(name) = &query.name {
        fields = fields.and("metadata.name", name);
    }
    ListParams::default()
        .labels(&query.labels.label_parameter())
        .fields(&fields.field_parameter())
}

fn failed(query: &Query, cause: String) -> Error {
    debug!(kind = %query.kind, cause, "cannot read for a verdict");
    Error::Gap(Gap::Failed(cause))
}

fn is_namespace_name(name: &str) -> bool {
    !name.is_empty()
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}
