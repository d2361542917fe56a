//! Removes what the server wrote on other people's objects. It runs in a process of its own.
//!
//! A server that still runs would put everything back, so `pause` first takes its Lease, and its
//! webhooks are taken out of the way. Then `annotations` and `columns` do the removing.

mod annotations;
mod columns;
mod pause;

use std::time::Duration;

use k8s_openapi::api::admissionregistration::v1::MutatingWebhookConfiguration;
use kube::Api;
use kube::api::DeleteParams;

use super::publishing::rules::Configuration;
use super::runtime::NAME;
use super::runtime::api::Cluster;
use super::runtime::retry::explain;
use crate::base::reference::Reference;
use crate::engine::publish::{self, flavors};

pub use self::pause::PAUSE;

/// How long the API server may go on calling a webhook that was removed.
const WEBHOOK_LAG: Duration = Duration::from_secs(2);

/// What can be switched off while the server stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Summaries,
    Columns,
    Flavors,
}

pub struct Options {
    /// With none, everything is removed.
    pub only: Vec<Part>,
    pub is_dry_run: bool,
    /// Where the server's Lease is.
    pub namespace: String,
}

impl Options {
    fn covers(&self, part: Part) -> bool {
        self.only.is_empty() || self.only.contains(&part)
    }

    fn covers_key(&self, key: &str) -> bool {
        if publish::is_stamp(key) {
            return self.covers(Part::Summaries);
        }
        if key == flavors::KEY {
            return self.covers(Part::Flavors);
        }
        self.only.is_empty() && publish::is_ours(key)
    }
}

/// What was done or, in a dry run, would be.
pub enum Progress {
    PausedServer,
    DeletedWebhooks,
    RemovedAnnotations {
        object: Reference,
        keys: Vec<String>,
    },
    RemovedColumns {
        crd: String,
        names: Vec<String>,
    },
    /// This account may not list or patch a resource, such as `jobs.batch`.
    Forbidden {
        resource: String,
    },
    Failed {
        what: String,
        cause: String,
    },
}

#[derive(Debug, thiserror::Error)]
#[error("cannot {task}: {cause}")]
pub struct Error {
    task: &'static str,
    cause: String,
}

impl Error {
    fn during(task: &'static str) -> impl Fn(kube::Error) -> Self {
        move |error| Self {
            task,
            cause: explain(&error),
        }
    }
}

pub async fn run(
    config: kube::Config,
    options: &Options,
    report: &mut impl FnMut(Progress),
) -> Result<(), Error> {
    let cluster = Cluster::new(config, options.namespace.clone())
        .map_err(Error::during("set up a Kubernetes client"))?;
    let lease = pause::find(&cluster)
        .await
        .map_err(Error::during("read the server's Lease"))?;
    let Some(lease) = lease else {
        return remove(&cluster, options, report).await;
    };
    if options.is_dry_run {
        if lease.is_held {
            report(Progress::PausedServer);
        }
        return remove(&cluster, options, report).await;
    }
    let work = async {
        if lease.is_held {
            tokio::time::sleep(pause::NOTICE).await;
            report(Progress::PausedServer);
        }
        remove(&cluster, options, report).await
    };
    let not_paused = Error::during("pause the server");
    pause::take(&cluster).await.map_err(&not_paused)?;
    tokio::select! {
        outcome = work => outcome,
        error = pause::keep(&cluster) => Err(not_paused(error)),
    }
}

async fn remove(
    cluster: &Cluster,
    options: &Options,
    report: &mut impl FnMut(Progress),
) -> Result<(), Error> {
    stop_webhooks(cluster, options, report)
        .await
        .map_err(Error::during("switch the server's webhooks off"))?;
    if options.covers(Part::Columns) {
        columns::remove(cluster, options, report).await;
    }
    if options.only != [Part::Columns] {
        annotations::remove(cluster, options, report)
            .await
            .map_err(Error::during("ask which kinds there are"))?;
    }
    Ok(())
}

/// A server that stays sets the rules again, for whatever it is still to publish.
async fn stop_webhooks(
    cluster: &Cluster,
    options: &Options,
    report: &mut impl FnMut(Progress),
) -> kube::Result<()> {
    let configurations = Api::<MutatingWebhookConfiguration>::all(cluster.client.clone());
    if configurations.get_opt(NAME).await?.is_none() {
        return Ok(());
    }
    if options.only.is_empty() {
        if !options.is_dry_run {
            configurations
                .delete(NAME, &DeleteParams::default())
                .await?;
        }
        report(Progress::DeletedWebhooks);
    } else if !options.is_dry_run {
        let configuration = Configuration::read(cluster).await?;
        let mut hooked = configuration.hooked();
        if options.covers(Part::Summaries) {
            hooked.stamps.clear();
        }
        if options.covers(Part::Columns) {
            hooked.columns.clear();
        }
        configuration.set(cluster, &hooked).await?;
    }
    if !options.is_dry_run {
        tokio::time::sleep(WEBHOOK_LAG).await;
    }
    Ok(())
}
