//! `printer new`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::places::{self, Live};
use crate::base::object::GroupKind;
use crate::base::text::{first_few, or_list};
use crate::base::value::Value;
use crate::cli::console::Console;
use crate::cli::flags::ConnectionFlags;
use crate::engine::authoring::{self, Schemas};
use crate::engine::printer::Catalog;
use crate::engine::snapshot::{Query, Resource, TypeError};
use crate::source::cluster;

const TYPES_NAMED: usize = 8;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The kind, as kubectl takes it; it may be left out if --crd holds only one
    #[arg(value_name = "TYPE", required_unless_present = "crd")]
    word: Option<String>,
    /// Take the schema from CRDs in a file or a folder, not from the cluster; may be repeated
    #[arg(long, value_name = "PATH")]
    crd: Vec<PathBuf>,
    #[command(flatten)]
    connection: ConnectionFlags,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("{0}; with no cluster, give the CRD with --crd FILE")]
    Cluster(#[from] cluster::Error),
    #[error(transparent)]
    Type(#[from] TypeError),
    #[error("name one TYPE: {0}")]
    Several(String),
    #[error("the cluster has no schema for {0} yet; give the CRD with --crd FILE")]
    NoSchema(String),
}

pub fn run(args: &Args, console: &mut Console) {
    let outcome = if args.crd.is_empty() {
        from_cluster(args, console)
    } else {
        from_files(args, console)
    };
    match outcome {
        Ok(()) => {}
        Err(error @ Error::Several(_)) => console.wrong_call(error),
        Err(error) => console.error(error),
    }
}

fn from_files(args: &Args, console: &mut Console) -> Result<(), Error> {
    let schemas = places::crd_schemas(&args.crd, console);
    if !console.has_failed() {
        let resource = choose(args.word.as_deref(), &schemas, console)?;
        let served = schemas.of(&resource);
        print(
            &resource,
            &schemas,
            served.map_or(&[], |served| served.columns.list()),
            console,
        );
    }
    Ok(())
}

fn from_cluster(args: &Args, console: &mut Console) -> Result<(), Error> {
    let mut live = Live::open(&args.connection.resolve())?;
    let resource = choose(
        args.word.as_deref(),
        &live.schemas(&BTreeSet::new(), console),
        console,
    )?;
    let schemas = live.schemas(&[resource.kind.group.clone()].into(), console);
    if schemas.served(&resource.kind).is_empty() {
        return Err(Error::NoSchema(resource.full_name()));
    }
    let crd = live
        .find(&Query::all(GroupKind::crd()).named(&resource.full_name()))
        .unwrap_or_else(|why| {
            console.warn(format!(
                "the draft lacks the columns of the CRD, if there are any: {why}"
            ));
            Vec::new()
        });
    let mut versions = crd.iter().flat_map(|crd| crd["spec"]["versions"].list());
    let version = versions
        .find(|version| version["name"].str() == resource.version)
        .unwrap_or_default();
    print(
        &resource,
        &schemas,
        version["additionalPrinterColumns"].list(),
        console,
    );
    Ok(())
}

fn choose(word: Option<&str>, schemas: &Schemas, console: &Console) -> Result<Resource, Error> {
    let names = |resources: &[&Resource]| {
        or_list(&first_few(
            resources.iter().map(|one| one.full_name()),
            TYPES_NAMED,
        ))
    };
    let (resources, others) = match word.map(|word| schemas.types.resolve(word)).transpose()? {
        Some(meaning) => (meaning.resources, meaning.alternatives),
        None => (schemas.types.distinct(|_| true), Vec::new()),
    };
    let [chosen] = resources.as_slice() else {
        return Err(Error::Several(names(&resources)));
    };
    if !others.is_empty() {
        console.warn(format!(
            "this is a draft for {}, not {}",
            chosen.full_name(),
            names(&others)
        ));
    }
    Ok((*chosen).clone())
}

fn print(resource: &Resource, schemas: &Schemas, columns: &[Value], console: &mut Console) {
    console.print(&authoring::draft(resource, schemas, columns));
    if let Some(built_in) = Catalog::default().printer_for(&resource.kind, &resource.version) {
        let (kind, name) = (&resource.kind.kind, built_in.name());
        console.note(format!(
            "note: {kind} has a built-in Printer; to change a little of it, write `extends: {name}`"
        ));
    }
}
