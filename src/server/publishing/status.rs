//! Writes each Printer's status: whether its kinds exist, what it publishes for each, and which
//! rights the server lacks. `ready` sums that up in the Ready condition.

use std::collections::{BTreeMap, BTreeSet};

use kube::Api;
use kube::api::{ApiResource, GroupVersionKind, Patch};
use serde_json::json;

use super::capabilities::{Capabilities, GroupResource};
use super::crd::{self, Columns};
use super::ready::{self, KindReport};
use crate::base::object::{GROUP, GroupKind, split_api_version};
use crate::base::value::Value;
use crate::engine::printer::spec::API_VERSION;
use crate::engine::printer::status::{InheritedMatch, KindStatus, SkippedColumn, Status};
use crate::engine::publish::{self, Publication, Skip};
use crate::server::Server;
use crate::server::printers::{ClusterPrinter, PrinterSet, Winner};
use crate::server::runtime::metadata::Metadata;
use crate::server::runtime::writer;

/// Writes the statuses that have changed. It tries them all, and returns the first error.
pub async fn write_all(
    server: &Server,
    printers: &PrinterSet,
    capabilities: &Capabilities,
) -> kube::Result<()> {
    let (_, version) = split_api_version(API_VERSION);
    let resource = ApiResource::from_gvk(&GroupVersionKind::gvk(GROUP, version, "Printer"));
    let api = Api::<Metadata>::all_with(server.cluster.client.clone(), &resource);
    let params = writer::patch_params();
    let documents = server.printers.documents.get().unwrap_or_default();
    let crds = server.publishing.crds.get();
    let observed = Observed {
        printers,
        capabilities,
        crds: crds.as_deref(),
    };

    let mut outcome = Ok(());
    for printer in printers.iter() {
        let Some(stored) = documents.get(printer.name()) else {
            continue;
        };
        let Ok(status) = observed.status(printer, stored) else {
            continue;
        };
        if Value::from(json!(status)) == stored["status"] {
            continue;
        }
        let version = stored.at("metadata.resourceVersion");
        let mut patch = json!({"metadata": {"resourceVersion": version}, "status": status});
        // A merge patch removes only a key that is null.
        patch["status"]["match"] = json!(status.r#match);
        server.writer.pace().await;
        match api
            .patch_status(printer.name(), &params, &Patch::Merge(patch))
            .await
        {
            Ok(_) => {}
            Err(kube::Error::Api(status)) if status.is_not_found() => {}
            Err(error) => outcome = outcome.and(Err(error)),
        }
    }
    outcome
}

/// The state of the cluster from which statuses are made.
struct Observed<'a> {
    printers: &'a PrinterSet,
    capabilities: &'a Capabilities,
    crds: Option<&'a BTreeMap<String, Columns>>,
}

/// A status depends on the CRDs, and they are still being listed. A later pass will write it.
struct CrdsNotListed;

impl Observed<'_> {
    /// The status that a Printer should have. `stored` is the Printer with its present status.
    fn status(&self, printer: &ClusterPrinter, stored: &Value) -> Result<Status, CrdsNotListed> {
        let mut reports = Vec::new();
        if printer.outcome.is_ok() {
            for kind in self.kinds_of(printer) {
                reports.push(self.report(printer, &kind)?);
            }
        }
        let condition = ready::condition(printer, &reports, stored);
        Ok(Status {
            observed_generation: condition.observed_generation,
            conditions: vec![condition],
            kinds: reports.into_iter().map(|report| report.status).collect(),
            r#match: inherited_match(printer),
        })
    }

    /// The kinds that a Printer names, and those that fit its patterns. A pattern that no kind fits
    /// stands for itself, and is reported as not served.
    fn kinds_of(&self, printer: &ClusterPrinter) -> Vec<GroupKind> {
        let mut kinds = Vec::new();
        let mut seen = BTreeSet::new();
        for pattern in printer.matches.patterns() {
            let mut fitting = Vec::new();
            for (kind, categories) in &self.capabilities.kinds {
                if pattern.fits(kind, categories) {
                    fitting.push(kind.clone());
                }
            }
            if fitting.is_empty() {
                fitting.push(GroupKind::new(pattern.group, &pattern.to_string()));
            }
            kinds.append(&mut fitting);
        }
        kinds.retain(|kind| seen.insert(kind.clone()));
        kinds
    }

    /// Reports on the most preferred version of a kind for which the Printer wins. If it wins for
    /// none, the report names the Printer that does.
    fn report(
        &self,
        printer: &ClusterPrinter,
        kind: &GroupKind,
    ) -> Result<KindReport, CrdsNotListed> {
        let mut report = KindReport::default();
        report.status.kind = kind.kind.clone();
        let Some(categories) = self.capabilities.kinds.get(kind) else {
            return Ok(report);
        };
        // A Printer that publishes loses only to those that the webhook can choose.
        let categories = match printer.publication() {
            Some(_) => &[],
            None => categories.as_slice(),
        };
        let mut first_winner = None;
        for resource in &self.capabilities.resources {
            let is_this_kind = resource.kind == kind.kind && resource.group == kind.group;
            if !is_this_kind || !printer.matches.has_version(&resource.version) {
                continue;
            }
            let Some(winner) = self.printers.choose(kind, &resource.version, categories) else {
                continue;
            };
            report.status.exists = true;
            let name = match winner {
                Winner::BuiltIn(definition) => definition.name.clone(),
                Winner::Cluster(other) if other.name() != printer.name() => other.name().to_owned(),
                Winner::Cluster(_) => {
                    if let Some(publication) = printer.publication() {
                        self.add_stamps(&mut report.status, publication, resource);
                        self.add_columns(&mut report, publication, resource)?;
                    }
                    return Ok(report);
                }
            };
            first_winner.get_or_insert(name);
        }
        report.status.shadowed_by = first_winner;
        Ok(report)
    }

    fn add_stamps(
        &self,
        status: &mut KindStatus,
        publication: &Publication,
        resource: &ApiResource,
    ) {
        if publication.stamps_objects() {
            let resource = GroupResource::of(resource);
            status.missing_rights = self.capabilities.missing_rights(&resource);
        }
        status.summary = publication.wanted.summary && status.missing_rights.is_empty();
    }

    fn add_columns(
        &self,
        report: &mut KindReport,
        publication: &Publication,
        resource: &ApiResource,
    ) -> Result<(), CrdsNotListed> {
        if !publication.wanted.columns {
            return Ok(());
        }
        let status = &mut report.status;
        for (name, reason) in &publication.skipped {
            status.skipped_columns.push(skipped(name, reason));
        }
        let missing = self
            .capabilities
            .missing_rights(&GroupResource::of(&crd::resource()));
        if !missing.is_empty() {
            status.missing_rights.extend(missing);
            return Ok(());
        }

        let crds = self.crds.ok_or(CrdsNotListed)?;
        let Some(crd) = crds.get(&GroupResource::of(resource).to_string()) else {
            for column in &publication.columns {
                status
                    .skipped_columns
                    .push(skipped(&column.name, "the kind has no CRD"));
            }
            return Ok(());
        };
        report.awaits_columns = !crd.are_up_to_date(self.printers);
        for column in &publication.columns {
            if publish::crd::clashes(crd.of_version(&resource.version), column) {
                status
                    .skipped_columns
                    .push(skipped(&column.name, Skip::Taken));
            } else if !report.awaits_columns {
                status.columns.push(column.name.clone());
            }
        }
        Ok(())
    }
}

fn inherited_match(printer: &ClusterPrinter) -> Option<InheritedMatch> {
    let has_own = printer.definition.document["spec"]["match"].is_map();
    if has_own || printer.matches.is_empty() {
        return None;
    }
    let patterns = printer.matches.patterns();
    Some(InheritedMatch {
        group: printer.matches.group.clone(),
        kinds: patterns.iter().map(ToString::to_string).collect(),
    })
}

fn skipped(name: &str, reason: impl ToString) -> SkippedColumn {
    SkippedColumn {
        name: name.to_owned(),
        reason: reason.to_string(),
    }
}
