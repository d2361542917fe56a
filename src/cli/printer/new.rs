//! `printer new`: drafts a Printer from a kind's schema.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::base::object::Object;
use crate::base::text::{first_few, or_list};
use crate::base::value::Value;
use crate::cli::console::Console;
use crate::cli::flags::ConnectionFlags;
use crate::cli::gather;
use crate::engine::authoring::{self, Schemas};
use crate::engine::diagnose::PREFERRED_KINDS;
use crate::engine::printer::Catalog;
use crate::engine::snapshot::{Resource, TypeError, Types};
use crate::source::{Source, cluster, schemas};

/// The most types that a message lists.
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
    let schemas = gather::reporting(console, |problems| schemas::from_files(&args.crd, problems));
    if console.has_failed() {
        return Ok(());
    }
    let resource = choose(args.word.as_deref(), &schemas.types, console)?;
    let columns = match schemas.of(&resource) {
        Some(served) => served.columns.list(),
        None => &[],
    };
    print(&resource, &schemas, columns, &[], console);
    Ok(())
}

fn from_cluster(args: &Args, console: &mut Console) -> Result<(), Error> {
    let connection = args.connection.resolve();
    let mut source = Source::connect(&connection)?;
    let resource = choose(args.word.as_deref(), &source.snapshot.types, console)?;
    let groups = BTreeSet::from([resource.kind.group.clone()]);
    let schemas = gather::reporting(console, |problems| {
        schemas::from_cluster(&source, &groups, problems)
    });
    if schemas.served(&resource.kind).is_empty() {
        return Err(Error::NoSchema(resource.full_name()));
    }
    let columns = gather::reporting(console, |problems| {
        schemas::crd_columns(&mut source, &resource, problems)
    });
    let samples = schemas::samples(&mut source, &resource, connection.namespace.as_deref());
    print(&resource, &schemas, columns.list(), &samples, console);
    Ok(())
}

/// The one resource that the word stands for or, with no word, the only one that there is.
fn choose(word: Option<&str>, types: &Types, console: &Console) -> Result<Resource, Error> {
    let (resources, others) = match word {
        Some(word) => {
            let meaning = types.resolve(word, PREFERRED_KINDS)?;
            (meaning.resources, meaning.alternatives)
        }
        None => (types.distinct(|_| true), Vec::new()),
    };
    let [chosen] = resources[..] else {
        return Err(Error::Several(names(&resources)));
    };
    if !others.is_empty() {
        console.warn(format!(
            "this is a draft for {}, not {}",
            chosen.full_name(),
            names(&others)
        ));
    }
    Ok(chosen.clone())
}

fn names(resources: &[&Resource]) -> String {
    let names = resources.iter().map(|resource| resource.full_name());
    or_list(&first_few(names, TYPES_NAMED))
}

fn print(
    resource: &Resource,
    schemas: &Schemas,
    columns: &[Value],
    samples: &[Object],
    console: &mut Console,
) {
    console.print(&authoring::draft(resource, schemas, columns, samples));
    if let Some(built_in) = Catalog::default().printer_for(&resource.kind, &resource.version) {
        let kind = &resource.kind.kind;
        let name = built_in.name();
        console.note(format!(
            "note: {kind} has a built-in Printer; to change a little of it, write `extends: {name}`"
        ));
    }
}
