//! The Kubernetes client, and what the API server says about our account.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use k8s_openapi::api::authentication::v1::SelfSubjectReview;
use k8s_openapi::api::authorization::v1::{
    ResourceRule, SelfSubjectRulesReview, SelfSubjectRulesReviewSpec,
};
use kube::api::PostParams;
use kube::core::admission::AdmissionRequest;
use kube::runtime::watcher;
use kube::{Api, Client};
use tracing::info;

use super::discovery::Kinds;
use super::retry::Retry;

/// Watches are renewed this often, so a longer silence means that the connection is dead.
pub const WATCH_SECONDS: u32 = 60;

const USER_AGENT: &str = concat!("kubectl-precis/", env!("CARGO_PKG_VERSION"));

/// The cluster in which the server runs.
pub struct Cluster {
    pub client: Client,
    /// The namespace of the server's Service, Secret and Lease.
    pub namespace: String,
    pub kinds: Kinds,
    /// The name under which the API server knows us, once [`learn_username`] has asked.
    username: OnceLock<String>,
}

impl Cluster {
    pub fn new(mut config: kube::Config, namespace: String) -> kube::Result<Self> {
        // Each task backs off in its own way. The client's retries would hold a worker for minutes.
        config.default_retry = false;
        config.connect_timeout = Some(Duration::from_secs(5));
        config.read_timeout = Some(Duration::from_secs(u64::from(WATCH_SECONDS) + 15));
        config.reset_reader_on_write = true;
        let user_agent = http::HeaderValue::from_static(USER_AGENT);
        config.headers.push((http::header::USER_AGENT, user_agent));
        let client = Client::try_from(config)?;
        Ok(Self {
            kinds: Kinds::new(client.clone()),
            client,
            namespace,
            username: OnceLock::new(),
        })
    }

    pub fn is_signed_in(&self) -> bool {
        self.username.get().is_some()
    }

    /// Whether the request under review was made by the server's own account.
    pub fn is_own_request<T: kube::Resource>(&self, request: &AdmissionRequest<T>) -> bool {
        self.is_signed_in() && self.username.get() == request.user_info.username.as_ref()
    }

    /// Asks for the RBAC rules that apply to our account.
    pub async fn rights(&self) -> kube::Result<Vec<ResourceRule>> {
        let question = SelfSubjectRulesReview {
            spec: SelfSubjectRulesReviewSpec {
                namespace: Some(self.namespace.clone()),
            },
            ..SelfSubjectRulesReview::default()
        };
        let reviews = Api::<SelfSubjectRulesReview>::all(self.client.clone());
        let answer = reviews.create(&PostParams::default(), &question).await?;
        Ok(answer.status.unwrap_or_default().resource_rules)
    }
}

pub fn watch_config() -> watcher::Config {
    watcher::Config::default().timeout(WATCH_SECONDS)
}

/// Asks who we are, so that the webhook can tell our own writes from others'.
pub async fn learn_username(cluster: Arc<Cluster>) {
    let reviews = Api::<SelfSubjectReview>::all(cluster.client.clone());
    let question = SelfSubjectReview::default();
    let mut retry = Retry::fast("sign in");
    let answer = loop {
        match reviews.create(&PostParams::default(), &question).await {
            Ok(answer) => break answer,
            Err(error) => retry.failed(&error).await,
        }
    };
    let user = answer.status.unwrap_or_default().user_info;
    let username = user.unwrap_or_default().username.unwrap_or_default();
    let username = cluster.username.get_or_init(|| username);
    info!(username, "signed in");
}
