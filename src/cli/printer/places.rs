//! Where the `printer` commands find Printers and schemas.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;

use crate::base::document;
use crate::base::object::{GroupKind, Object};
use crate::cli::console::Console;
use crate::cli::flags::{ConnectionFlags, PrinterFlags};
use crate::cli::gather;
use crate::engine::authoring::Schemas;
use crate::engine::printer::Definition;
use crate::engine::snapshot::{Coverage, Gap, Query, Snapshot};
use crate::source::cluster::{self, Cluster, Connection};
use crate::source::{Source, files};

#[derive(Debug, clap::Args)]
#[group(id = "places")]
pub struct Args {
    #[command(flatten)]
    pub flags: PrinterFlags,
    #[command(flatten)]
    pub connection: ConnectionFlags,
}

impl Args {
    /// The Printers of `--printers`, the config folder and the cluster.
    pub fn printers(&self, live: Option<&mut Live>, console: &mut Console) -> Vec<Arc<Definition>> {
        let options = self.flags.resolve();
        let mut problems = Vec::new();
        let mut definitions = options.read_paths(&mut problems);
        definitions.extend(crate::source::printers::read_config(&mut problems));
        gather::report(problems, console);
        let shared = live
            .filter(|_| options.use_cluster)
            .map(|live| live.find(&Query::all(GroupKind::printer())));
        let shared = shared.transpose().unwrap_or_else(|why| {
            console.warn(format!("the cluster's Printers are not used: {why}"));
            None
        });
        definitions.extend(
            shared
                .iter()
                .flatten()
                .map(|one| Definition::of_cluster(one)),
        );
        definitions
    }
}

/// A cluster whose types are known.
pub struct Live(Source);

impl Live {
    pub fn open(connection: &Connection) -> Result<Self, cluster::Error> {
        let cluster = Cluster::open(connection)?;
        let snapshot = Snapshot::new(Coverage::Live, cluster.types()?, Timestamp::now());
        Ok(Self(Source {
            snapshot,
            cluster: Some(cluster),
        }))
    }

    /// The objects, or why they cannot be read.
    pub fn find(&mut self, query: &Query) -> Result<Vec<Object>, String> {
        self.0
            .settle(|snapshot| snapshot.find(query))
            .map_err(|gap| match gap {
                Gap::Failed(why) => why,
                _ => "you may not read them".to_owned(),
            })
    }

    /// The cluster's types, with the schemas of these groups.
    pub fn schemas(&self, groups: &BTreeSet<String>, console: &Console) -> Schemas {
        let types = &self.0.snapshot.types;
        let wanted = types
            .resources
            .iter()
            .filter(|resource| groups.contains(&resource.kind.group));
        let versions: BTreeSet<(&str, &str)> = wanted
            .map(|one| (&*one.kind.group, &*one.version))
            .collect();
        let versions = Vec::from_iter(versions);
        let mut schemas = Schemas::of_cluster(types.clone());
        let documents = self
            .0
            .cluster
            .iter()
            .flat_map(|cluster| cluster.openapi(&versions));
        for ((group, version), document) in versions.iter().zip(documents) {
            match document {
                Ok(document) => schemas.add_openapi(group, version, &document),
                Err(why) => console.warn(format!(
                    "cannot read the schemas of {group}/{version}: {why}"
                )),
            }
        }
        schemas
    }
}

/// The CRDs in these files and below these folders. Other documents are passed over.
pub fn crd_schemas(paths: &[PathBuf], console: &mut Console) -> Schemas {
    let mut schemas = Schemas::default();
    for path in paths {
        let (before, mut errors) = (schemas.types.resources.len(), 0);
        for file in files::read(path, true) {
            match file {
                Ok(file) => {
                    let items = file.documents.iter().flat_map(document::items);
                    items
                        .filter(|item| GroupKind::of(item) == GroupKind::crd())
                        .for_each(|crd| schemas.add_crd(&crd));
                }
                // A chart's folder holds templates too, which are not YAML.
                Err(error) if path.is_dir() && matches!(error.cause, files::Cause::Syntax(_)) => {
                    console.warn(format!("skipped {error}"));
                }
                Err(error) => {
                    errors += 1;
                    console.error(error);
                }
            }
        }
        if schemas.types.resources.len() == before && errors == 0 {
            console.error(format!(
                "{}: holds no CustomResourceDefinition with a served version",
                path.display()
            ));
        }
    }
    schemas
}
