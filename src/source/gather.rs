//! From a [`Request`] to the objects that it names, their Printers and a source for more.
//!
//! There are three ways in: [`from_cluster`] (after [`connect`]), [`from_files`] and
//! [`from_sample`]. Each adds to `problems` what went wrong without ending the work.

use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;

use super::cluster::{self, Cluster, Connection};
use super::files::local::{self, Local};
use super::printers::{self, PrinterOptions};
use super::selection::{Argument, ArgumentError, Miss, NameMatch, Selection};
use super::{Problem, Source, files};
use crate::base::object::{GroupKind, Object};
use crate::base::selector::Selector;
use crate::engine::printer::{Catalog, Definition, Rank, misspelt_kind};
use crate::engine::snapshot::{Coverage, Gap, Query, Snapshot, TypeError};

/// Which objects a command is about, and where to read them.
#[derive(Debug)]
pub struct Request {
    pub arguments: Vec<Argument>,
    pub name_match: NameMatch,
    /// Manifests whose live counterparts are wanted or, with `local`, the objects themselves.
    pub files: Vec<PathBuf>,
    pub recursive: bool,
    /// Whether the files stand in for the cluster.
    pub local: bool,
    pub all_namespaces: bool,
    pub labels: Selector,
    pub fields: Selector,
    pub ignore_not_found: bool,
    pub printers: PrinterOptions,
    /// The time to use in place of the clock's.
    pub now: Option<Timestamp>,
    pub connection: Connection,
}

pub struct Gathered {
    pub source: Source,
    pub catalog: Catalog,
    pub targets: Vec<Object>,
    /// What `-f` gave to be looked up in the cluster.
    pub manifests: Vec<Object>,
    /// The one namespace that was searched, if there was only one.
    pub namespace: Option<String>,
    pub selection: Selection,
    /// Whether this replays a snapshot that was taken with `--all-related`.
    pub all_related: bool,
    /// The same for `--policies`.
    pub policies: bool,
}

/// All that a sample of `printer test` is rendered from.
pub struct Sample {
    pub objects: Vec<Object>,
    pub printers: Vec<Arc<Definition>>,
    /// The clock, unless the sample sets its own.
    pub now: Timestamp,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Argument(#[from] ArgumentError),
    #[error("say what to show: a TYPE, TYPE/NAME or -f FILE")]
    Nothing,
    #[error("-f names the objects already; add --local to pick a TYPE from the files")]
    FilesAndTypes,
    #[error("a sample reads no other files, so it takes neither -f nor --printers")]
    FilesInSample,
    #[error(transparent)]
    Cluster(#[from] cluster::Error),
    #[error(transparent)]
    Local(#[from] local::Error),
}

impl Request {
    pub fn reads_standard_input(&self) -> bool {
        self.files.iter().any(|file| files::is_standard_input(file))
    }

    /// Whether some input, the kubeconfig included, can be read only once.
    pub fn reads_a_pipe(&self) -> bool {
        let kubeconfigs = self.connection.kubeconfig_files();
        self.files
            .iter()
            .chain(&kubeconfigs)
            .any(|file| files::is_pipe(file))
    }

    /// A query with the namespace and the selectors, and no kind.
    fn template(&self, default_namespace: Option<&str>) -> Query {
        let namespace = match self.connection.namespace.as_deref() {
            _ if self.all_namespaces => None,
            None | Some("") => default_namespace,
            given => given,
        };
        Query {
            namespace: namespace.map(str::to_owned),
            labels: self.labels.clone(),
            fields: self.fields.clone(),
            ..Query::default()
        }
    }
}

/// Reads the manifests and logs in. Both may need the terminal, which is why this is a step of its
/// own. Nothing is sent to the server yet.
pub fn connect(
    request: &Request,
    problems: &mut Vec<Problem>,
) -> Result<(Cluster, Vec<Object>), Error> {
    if request.arguments.is_empty() && request.files.is_empty() {
        return Err(Error::Nothing);
    }
    if !request.arguments.is_empty() && !request.files.is_empty() {
        return Err(Error::FilesAndTypes);
    }
    let manifests = read_objects(request, problems);
    Ok((Cluster::open(&request.connection)?, manifests))
}

/// Reads the targets and the cluster's Printers, both in the same round of requests.
pub fn from_cluster(
    request: &Request,
    cluster: &Cluster,
    manifests: &[Object],
    problems: &mut Vec<Problem>,
) -> Result<Gathered, cluster::Error> {
    let template = request.template(Some(&cluster.namespace));
    let (mut selection, source, cluster_printers) = cluster.with_types(|mut types| {
        let mut selection = Selection::new(template.clone(), request.name_match);
        selection.add_arguments(&request.arguments, &mut types);
        for manifest in manifests {
            selection.add_manifest(manifest, &mut types);
        }
        if let Some(query) = selection.queries().first() {
            compile_ahead(query.kind.clone());
        }
        let now = request.now.unwrap_or_else(Timestamp::now);
        let mut source = Source {
            snapshot: Snapshot::new(Coverage::Live, types, now),
            cluster: Some(cluster.clone()),
        };
        let cluster_printers = source.settle(|snapshot| {
            selection.pick(snapshot);
            request.printers.find_in(snapshot)
        });
        (selection, source, cluster_printers)
    })?;

    if let Err(gap) = &cluster_printers {
        let why = match gap {
            Gap::Failed(why) => why,
            _ => {
                "you may not read them (an admin can allow it, and --no-cluster-printers does without)"
            }
        };
        problems.push(Problem::ClusterPrinters(why.to_owned()));
    }
    let mut definitions = request.printers.read_paths(problems);
    definitions.extend(printers::read_config(problems));
    definitions.extend(cluster_printers.unwrap_or_default());
    Ok(Gathered {
        targets: pick(request, &mut selection, &source.snapshot, problems),
        catalog: Catalog::new(definitions).with_types(&source.snapshot.types),
        source,
        manifests: manifests.to_vec(),
        namespace: template.namespace,
        selection,
        all_related: false,
        policies: false,
    })
}

/// Gathers from the request's files, which stand in for a cluster.
pub fn from_files(request: &Request, problems: &mut Vec<Problem>) -> Result<Gathered, Error> {
    let local = Local::new(read_objects(request, problems))?;
    let mut definitions = request.printers.read_paths(problems);
    // A saved snapshot must read the same for everyone, whatever their config folder holds.
    if local.record.is_none() {
        definitions.extend(printers::read_config(problems));
    }
    Ok(from_local(
        request,
        &local,
        definitions,
        Timestamp::now(),
        problems,
    ))
}

/// Gathers from a sample, whose result must depend on neither the user's files nor the clock.
pub fn from_sample(
    request: &Request,
    sample: Sample,
    problems: &mut Vec<Problem>,
) -> Result<Gathered, Error> {
    if !request.files.is_empty() || !request.printers.paths.is_empty() {
        return Err(Error::FilesInSample);
    }
    let local = Local::new(sample.objects)?;
    Ok(from_local(
        request,
        &local,
        sample.printers,
        sample.now,
        problems,
    ))
}

/// `definitions` outrank the Printers among the objects. `clock` is the time, unless the request or
/// a saved snapshot gives one.
fn from_local(
    request: &Request,
    local: &Local,
    mut definitions: Vec<Arc<Definition>>,
    clock: Timestamp,
    problems: &mut Vec<Problem>,
) -> Gathered {
    let (taken_at, all_related) = match &local.record {
        Some(record) => (record.taken_at, record.all_related),
        None => (clock, false),
    };
    let policies = local.record.as_ref().is_some_and(|record| record.policies);
    let mut snapshot = local.snapshot(request.now.unwrap_or(taken_at));
    if local.record.is_some() {
        for saved in local.saved_printers() {
            if request.printers.use_cluster || saved.origin.rank != Rank::Cluster {
                definitions.push(saved);
            }
        }
    } else {
        definitions.extend(request.printers.find_in(&snapshot).unwrap_or_default());
    }
    let catalog = Catalog::new(definitions).with_types(&snapshot.types);
    // No server is there to refuse such a kind.
    for resource in &snapshot.types.resources {
        if let Some(meant) = misspelt_kind(&resource.kind) {
            let written = resource.kind.kind.clone();
            problems.push(Problem::MisspeltKind { written, meant });
        }
    }

    let template = request.template(None);
    let mut selection = Selection::new(template.clone(), request.name_match);
    let targets = if request.arguments.is_empty() {
        let mut targets = local.everything();
        targets.retain(|object| template.matches(object));
        targets
    } else {
        local::add_implied_kinds(&mut snapshot);
        local::add_short_names(&mut snapshot.types.resources, &catalog);
        selection.add_arguments(&request.arguments, &mut snapshot.types);
        pick(request, &mut selection, &snapshot, problems)
    };
    Gathered {
        source: Source {
            snapshot,
            cluster: None,
        },
        catalog,
        targets,
        manifests: Vec::new(),
        namespace: template.namespace,
        selection,
        all_related,
        policies,
    }
}

fn read_objects(request: &Request, problems: &mut Vec<Problem>) -> Vec<Object> {
    let (objects, errors) = files::objects(&request.files, request.recursive);
    if objects.is_empty() && errors.is_empty() && !request.files.is_empty() {
        problems.push(Problem::NoObjects);
    }
    problems.extend(errors.into_iter().map(Problem::File));
    objects
}

/// The selected objects. The selection's own complaints move to `problems`.
fn pick(
    request: &Request,
    selection: &mut Selection,
    snapshot: &Snapshot,
    problems: &mut Vec<Problem>,
) -> Vec<Object> {
    problems.extend(selection.ambiguities.drain(..).map(Problem::AmbiguousType));
    for error in selection.unknown_types.drain(..) {
        problems.push(match error {
            TypeError::Unknown { word, hint } if request.local => {
                Problem::TypeNotInFiles { word, hint }
            }
            error => Problem::UnknownType(error),
        });
    }
    let (targets, misses) = selection.pick(snapshot);
    for target in &targets {
        if target.is_cut_off() {
            let name = format!("{} {}", target.kind(), target.full_name());
            problems.push(Problem::TooDeep(name));
        }
    }
    for miss in misses {
        if !(request.ignore_not_found && matches!(miss, Miss::NotFound { .. })) {
            problems.push(Problem::Miss(miss));
        }
    }
    targets
}

/// Compiles a kind's built-in Printer on another thread, while this one waits for the server. If no
/// thread can be started, the Printer is compiled when it is first needed. It saves about 6% of the
/// time for one policy.
fn compile_ahead(kind: GroupKind) {
    // With the usual 2 MiB, each expression would get a new stack to be compiled on.
    const STACK: usize = 8 << 20;
    let _ = std::thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || Catalog::prepare(&kind));
}
