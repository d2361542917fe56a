//! Removes our columns from CRDs, and leaves each CRD with the field managers that it had.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{ListParams, Patch};
use kube::{Api, ResourceExt};
use serde_json::json;

use super::{Options, Progress};
use crate::server::printers::PrinterSet;
use crate::server::publishing::crd::{self, Crd};
use crate::server::runtime::api::Cluster;
use crate::server::runtime::retry::explain;
use crate::server::runtime::{read, writer};

const RESOURCE: &str = "customresourcedefinitions.apiextensions.k8s.io";
const PAGE: u32 = 50;
/// The API server's own controllers write a CRD's status just after its spec changes.
const TRIES: usize = 5;

pub async fn remove(cluster: &Cluster, options: &Options, report: &mut impl FnMut(Progress)) {
    let crds = Api::<Crd>::all_with(cluster.client.clone(), &crd::resource());
    let mut found = Vec::new();
    let params = ListParams::default().limit(PAGE);
    let listed = read::list(&crds, &params, |crd| {
        let names = crd.spec.published_names();
        if !names.is_empty() {
            found.push((crd.name_any(), names));
        }
    });
    if let Err(error) = listed.await {
        return report(failure(RESOURCE, &error));
    }
    for (crd, names) in found {
        let mut outcome = Ok(());
        if !options.is_dry_run {
            outcome = strip(cluster, &crds, &crd).await;
        }
        report(match outcome {
            Ok(()) => Progress::RemovedColumns { crd, names },
            Err(error) => failure(&crd, &error),
        });
    }
}

fn failure(what: &str, error: &kube::Error) -> Progress {
    match error {
        kube::Error::Api(status) if status.is_forbidden() && what == RESOURCE => {
            Progress::Forbidden {
                resource: RESOURCE.to_owned(),
            }
        }
        _ => Progress::Failed {
            what: what.to_owned(),
            cause: explain(error),
        },
    }
}

/// A patch of `spec.versions` makes us its owner, and the installer's next upgrade would conflict.
/// So a second patch gives the field back.
async fn strip(cluster: &Cluster, crds: &Api<Crd>, name: &str) -> kube::Result<()> {
    let whole = Api::<CustomResourceDefinition>::all(cluster.client.clone());
    let params = writer::patch_params();
    let mut tries = 1;
    let managers = loop {
        let before = whole.get_metadata(name).await?.metadata;
        // If the CRD has changed since, the indexes and the managers may be out of date.
        let version = before.resource_version;
        let mut operations =
            vec![json!({"op": "replace", "path": "/metadata/resourceVersion", "value": version})];
        let stored = read::get(crds, name).await?;
        operations.extend(stored.spec.json_patch(&PrinterSet::default()));
        let patch = serde_json::from_value(operations.into()).map_err(kube::Error::SerdeError)?;
        match whole
            .patch_metadata(name, &params, &Patch::Json::<()>(patch))
            .await
        {
            Ok(_) => break before.managed_fields,
            Err(kube::Error::Api(status)) if status.code == 409 && tries < TRIES => tries += 1,
            Err(error) => return Err(error),
        }
    };
    let restore = json!({"metadata": {"managedFields": managers}});
    whole
        .patch_metadata(name, &params, &Patch::Merge(restore))
        .await?;
    Ok(())
}
