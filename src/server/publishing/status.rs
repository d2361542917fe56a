//! Each Printer's status: whether it compiles, whether its kinds exist, what it publishes and which rights it lacks.

use std::collections::BTreeMap;

use jiff::Timestamp;
use kube::Api;
use kube::api::{ApiResource, GroupVersionKind, Patch};
use serde_json::json;

use super::crd::{self, Columns};
use super::survey::{Plural, Survey};
use crate::base::object::{self, GROUP, split_api_version};
use crate::base::text;
use crate::base::value::Value;
use crate::engine::printer::spec::API_VERSION;
use crate::engine::printer::status::{Condition, KindStatus, SkippedColumn, Status};
use crate::engine::publish::{self, Publication, Skip};
use crate::server::metadata::Metadata;
use crate::server::printers::{Entry, Fault, Set};
use crate::server::{Server, writer};

/// `status.kinds` has the rest.
const LONGEST_MESSAGE: usize = 4000;

/// Writes those that have changed. One that fails holds up no other.
pub async fn write_all(server: &Server, printers: &Set, survey: &Survey) -> kube::Result<()> {
    let kind = GroupVersionKind::gvk(GROUP, split_api_version(API_VERSION).1, "Printer");
    let api = Api::<Metadata>::all_with(server.client.clone(), &ApiResource::from_gvk(&kind));
    let (documents, crds) = (
        server.printers.documents.get().unwrap_or_default(),
        server.publishing.crds.get(),
    );
    let facts = Facts {
        printers,
        survey,
        crds: crds.as_deref(),
    };
    let mut outcome = Ok(());
    for entry in &printers.entries {
        let Some(stored) = documents.get(entry.name()) else {
            continue;
        };
        let Some(status) = facts.status(entry, stored) else {
            continue;
        };
        if Value::from(json!(status)) == stored["status"] {
            continue;
        }
        let patch = json!({"metadata": {"resourceVersion": stored.at("metadata.resourceVersion")}, "status": status});
        server.writer.pace().await;
        match api
            .patch_status(entry.name(), &writer::patch_params(), &Patch::Merge(patch))
            .await
        {
            Err(kube::Error::Api(status)) if status.is_not_found() => {}
            written => outcome = outcome.and(written.map(drop)),
        }
    }
    outcome
}

struct Facts<'a> {
    printers: &'a Set,
    survey: &'a Survey,
    crds: Option<&'a BTreeMap<String, Columns>>,
}

/// A kind's status, and whether its CRD has yet to get its columns.
struct Finding {
    status: KindStatus,
    awaits_columns: bool,
}

impl Facts<'_> {
    /// `None` while the CRDs that it depends on are still being listed.
    fn status(&self, entry: &Entry, stored: &Value) -> Option<Status> {
        let kinds = entry.matches.kinds.iter().filter(|_| entry.outcome.is_ok());
        let findings: Vec<Finding> = kinds
            .map(|kind| self.finding(entry, kind))
            .collect::<Option<_>>()?;
        let (ready, reason, message) = match &entry.outcome {
            Err(fault @ Fault::MayNotPublish(_)) => (false, "MayNotPublish", fault.to_string()),
            Err(fault) => (false, "DoesNotCompile", fault.to_string()),
            Ok(_) => verdict(&findings),
        };
        let (status, old) = (
            if ready { "True" } else { "False" },
            object::condition(stored, "Ready"),
        );
        let since = old["lastTransitionTime"]
            .non_empty_str()
            .filter(|_| old["status"].str() == status);
        let observed_generation = entry
            .definition
            .document
            .at("metadata.generation")
            .int()
            .unwrap_or_default();
        let condition = Condition {
            r#type: "Ready",
            status,
            reason,
            message: text::cut(&message, LONGEST_MESSAGE),
            observed_generation,
            last_transition_time: since
                .map_or_else(|| format!("{:.0}", Timestamp::now()), str::to_owned),
        };
        let kinds = findings.into_iter().map(|finding| finding.status).collect();
        Some(Status {
            observed_generation,
            conditions: vec![condition],
            kinds,
        })
    }

    fn finding(&self, entry: &Entry, kind: &str) -> Option<Finding> {
        let served = self.survey.resources.iter().filter(|resource| {
            resource.kind == kind
                && entry.covers(&resource.group, &resource.kind, &resource.version)
        });
        let winners: Vec<_> = served
            .filter_map(|resource| {
                Some((
                    resource,
                    self.printers
                        .winner(&resource.group, kind, &resource.version)?,
                ))
            })
            .collect();
        let status = KindStatus {
            kind: kind.to_owned(),
            exists: !winners.is_empty(),
            ..KindStatus::default()
        };
        let mut finding = Finding {
            status,
            awaits_columns: false,
        };
        match (
            winners
                .iter()
                .find(|(_, winner)| winner.name() == entry.name()),
            entry.publication(),
        ) {
            (None, _) => {
                finding.status.shadowed_by =
                    winners.first().map(|(_, winner)| winner.name().to_owned())
            }
            (Some((resource, _)), Some(publication)) => {
                self.add_published(&mut finding, publication, resource)?
            }
            (Some(_), None) => {}
        }
        Some(finding)
    }

    fn add_published(
        &self,
        finding: &mut Finding,
        publication: &Publication,
        resource: &ApiResource,
    ) -> Option<()> {
        let (status, plural) = (&mut finding.status, Plural::of(resource));
        if publication.stamps_objects() {
            status.missing_rights = self.survey.missing_rights(&plural);
        }
        status.summary = publication.wanted.summary && status.missing_rights.is_empty();
        if !publication.wanted.columns {
            return Some(());
        }
        let skip = |name: &str, reason: &dyn ToString| SkippedColumn {
            name: name.into(),
            reason: reason.to_string(),
        };
        status.skipped_columns = publication
            .skipped
            .iter()
            .map(|(name, why)| skip(name, why))
            .collect();
        let missing = self.survey.missing_rights(&Plural::of(&crd::resource()));
        if !missing.is_empty() {
            status.missing_rights.extend(missing);
            return Some(());
        }
        let crd = self.crds?.get(&plural.to_string());
        finding.awaits_columns = crd.is_some_and(|crd| !crd.is_in_line(self.printers));
        for column in &publication.columns {
            match crd {
                None => status
                    .skipped_columns
                    .push(skip(&column.name, &"the kind has no CRD")),
                Some(crd) if publish::crd::clashes(crd.of_version(&resource.version), column) => {
                    status
                        .skipped_columns
                        .push(skip(&column.name, &Skip::Taken));
                }
                Some(_) if finding.awaits_columns => {}
                Some(_) => status.columns.push(column.name.clone()),
            }
        }
        Some(())
    }
}

/// Whether a Printer that compiles is ready, the reason, and the message.
fn verdict(findings: &[Finding]) -> (bool, &'static str, String) {
    let kinds = || findings.iter().map(|finding| &finding.status);
    let named = |pick: &dyn Fn(&KindStatus) -> bool| -> Vec<String> {
        kinds()
            .filter(|status| pick(status))
            .map(|status| status.kind.clone())
            .collect()
    };
    let absent = named(&|status| !status.exists);
    let shadowed = kinds().filter_map(|status| {
        Some(format!(
            "{} ({})",
            status.shadowed_by.as_ref()?,
            status.kind
        ))
    });
    let shadowed: Vec<String> = shadowed.collect();
    let missing = distinct(kinds().flat_map(|status| status.missing_rights.clone()));
    let skipped = kinds().flat_map(|status| &status.skipped_columns);
    let skipped = distinct(
        skipped
            .map(|SkippedColumn { name, reason }| format!("Column {name} is skipped: {reason}.")),
    );
    let awaiting = findings.iter().filter(|finding| finding.awaits_columns);
    let awaiting: Vec<String> = awaiting
        .map(|finding| finding.status.kind.clone())
        .collect();
    let (summaries, tables) = (
        named(&|status| status.summary),
        named(&|status| !status.columns.is_empty()),
    );

    let (ready, reason) = match findings.len() {
        0 => (true, "Compiles"),
        all if absent.len() == all => (false, "KindNotFound"),
        all if absent.len() + shadowed.len() == all => (false, "Shadowed"),
        _ if !missing.is_empty() => (false, "MissingRights"),
        _ if !awaiting.is_empty() => (false, "ColumnsPending"),
        _ if summaries.is_empty() && tables.is_empty() => (true, "Compiles"),
        _ => (true, "Published"),
    };
    let sentences = [
        ("The cluster does not serve", absent),
        ("An earlier Printer wins:", shadowed),
        ("The server lacks the rights to", missing),
        ("Columns are not yet on the CRD of", awaiting),
        ("The summary is published for", summaries),
        ("Columns are published for", tables),
    ];
    let sentences = sentences.into_iter().filter(|(_, items)| !items.is_empty());
    let sentences =
        sentences.map(|(opening, items)| format!("{opening} {}.", text::and_list(&items)));
    let message: Vec<String> = ["It compiles.".to_owned()]
        .into_iter()
        .chain(sentences)
        .chain(skipped)
        .collect();
    (ready, reason, message.join(" "))
}

/// Without repeats, in the order given.
fn distinct(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}
