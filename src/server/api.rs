//! The client, and what the API server says of itself and of us.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::authentication::v1::SelfSubjectReview;
use k8s_openapi::api::authorization::v1::{
    ResourceRule, SelfSubjectRulesReview, SelfSubjectRulesReviewSpec,
};
use kube::api::{ApiResource, PostParams};
use kube::discovery::Scope;
use kube::error::DiscoveryError;
use kube::runtime::watcher;
use kube::{Api, Client};
use parking_lot::Mutex;
use tracing::info;

use super::Server;
use super::retry::Retry;

/// Objects in a page of a list. A page is held whole, so this sets the peak of memory.
pub const PAGE: u32 = 250;

/// Watches are renewed this often, so a longer silence means a dead connection.
const WATCH_SECONDS: u32 = 60;

pub fn client(mut config: kube::Config) -> kube::Result<Client> {
    // Each task backs off in its own way; hidden retries would hold a worker for minutes.
    config.default_retry = false;
    config.connect_timeout = Some(Duration::from_secs(5));
    config.read_timeout = Some(Duration::from_secs(u64::from(WATCH_SECONDS) + 15));
    config.reset_reader_on_write = true;
    config.headers.push((
        http::header::USER_AGENT,
        http::HeaderValue::from_static(concat!("kubectl-precis/", env!("CARGO_PKG_VERSION"))),
    ));
    Client::try_from(config)
}

pub fn watch_config() -> watcher::Config {
    watcher::Config::default()
        .timeout(WATCH_SECONDS)
        .page_size(PAGE)
}

/// Asks who we are, so that the webhook can tell our own writes from others'.
pub async fn learn_username(server: Arc<Server>) {
    let reviews = Api::<SelfSubjectReview>::all(server.client.clone());
    let mut retry = Retry::eager("sign in");
    let review = loop {
        match reviews
            .create(&PostParams::default(), &SelfSubjectReview::default())
            .await
        {
            Ok(review) => break review,
            Err(error) => retry.failed(&error).await,
        }
    };
    let username = review.status.and_then(|status| status.user_info?.username);
    let username = server.username.get_or_init(|| username.unwrap_or_default());
    info!(username, "signed in");
}

/// Our rights.
pub async fn rules(server: &Server) -> kube::Result<Vec<ResourceRule>> {
    let spec = SelfSubjectRulesReviewSpec {
        namespace: Some(server.namespace.clone()),
    };
    let review = SelfSubjectRulesReview {
        spec,
        ..SelfSubjectRulesReview::default()
    };
    let review: SelfSubjectRulesReview = Api::all(server.client.clone())
        .create(&PostParams::default(), &review)
        .await?;
    Ok(review
        .status
        .map(|status| status.resource_rules)
        .unwrap_or_default())
}

/// A kind that the cluster serves, at its most stable version.
#[derive(Clone)]
pub struct Kind {
    pub resource: ApiResource,
    pub namespaced: bool,
}

/// Discovery, a group at a time, so that one broken group hides no other.
pub struct Kinds {
    client: Client,
    groups: Mutex<HashMap<String, Vec<Kind>>>,
}

impl Kinds {
    pub fn new(client: Client) -> Self {
        Self {
            client,
            groups: Mutex::default(),
        }
    }

    /// Answers from memory if it can. A kind that is missing is asked for each time.
    pub async fn find(&self, group: &str, kind: &str) -> kube::Result<Option<Kind>> {
        let pick = |kinds: &Vec<Kind>| kinds.iter().find(|k| k.resource.kind == kind).cloned();
        let known = self.groups.lock().get(group).and_then(pick);
        match known {
            Some(kind) => Ok(Some(kind)),
            None => Ok(pick(&self.discover(group).await?)),
        }
    }

    /// Asks the API server for a group's kinds.
    pub async fn discover(&self, group: &str) -> kube::Result<Vec<Kind>> {
        let resources = match kube::discovery::group(&self.client, group).await {
            Ok(found) => found.resources_by_stability(),
            Err(kube::Error::Discovery(DiscoveryError::MissingApiGroup(_))) => {
                self.forget(group);
                return Ok(Vec::new());
            }
            Err(error) => return Err(error),
        };
        let kinds: Vec<_> = resources
            .into_iter()
            .map(|(resource, can)| Kind {
                resource,
                namespaced: can.scope == Scope::Namespaced,
            })
            .collect();
        self.groups.lock().insert(group.to_owned(), kinds.clone());
        Ok(kinds)
    }

    /// For when a version that we knew is no longer served.
    pub fn forget(&self, group: &str) {
        self.groups.lock().remove(group);
    }
}
