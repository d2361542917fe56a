//! From the flags that name objects to those objects, their Printers and a source for more.

use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;

use super::arguments;
use super::console::Console;
use super::printer_flags::PrinterFlags;
use crate::base::object::{GroupKind, Object};
use crate::base::selector::Selector;
use crate::engine::printer::{Catalog, Definition, Rank};
use crate::engine::snapshot::{Coverage, Gap, Query, Snapshot, TypeError};
use crate::source::cluster::{self, Cluster, Connection};
use crate::source::files::local::{self, Local};
use crate::source::selection::{self, Argument, ArgumentError, Scope, Selection};
use crate::source::{Source, files};

#[derive(Debug, clap::Args)]
#[group(id = "objects")]
pub struct Args {
    /// TYPE[,TYPE] [NAME...], or TYPE/NAME...
    #[arg(value_name = "OBJECT")]
    words: Vec<String>,
    /// A file, a folder or - that names the objects; may be repeated
    #[arg(short, long, value_name = "FILE")]
    filename: Vec<PathBuf>,
    /// Read the folders below -f too
    #[arg(short = 'R', long)]
    recursive: bool,
    /// Let the -f files stand in for the cluster
    #[arg(long, requires = "filename")]
    pub local: bool,
    /// Look in every namespace
    #[arg(short = 'A', long, num_args = 0..=1, require_equals = true, default_value_t = false)]
    #[arg(
        default_missing_value = "true",
        value_name = "BOOL",
        hide_possible_values = true,
        hide_default_value = true
    )]
    all_namespaces: bool,
    /// A label selector, such as app=web,tier!=db
    #[arg(short = 'l', long, value_parser = Selector::parse_labels)]
    selector: Option<Selector>,
    /// A field selector, such as status.phase=Running
    #[arg(long, value_name = "SELECTOR", value_parser = Selector::parse_fields)]
    field_selector: Option<Selector>,
    /// Say nothing of a name that is not found
    #[arg(long)]
    ignore_not_found: bool,
    #[command(flatten)]
    printers: PrinterFlags,
    /// Set the clock
    #[arg(long, value_name = "RFC3339")]
    now: Option<Timestamp>,
    #[command(flatten)]
    pub connection: Connection,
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

impl Error {
    pub fn report(self, console: &mut Console) {
        match self {
            Self::Argument(ArgumentError::Mixed(ref word)) => {
                console.wrong_call(format!("{self}{}", arguments::verb_hint(word)))
            }
            Self::Argument(_) | Self::Nothing | Self::FilesAndTypes => console.wrong_call(self),
            _ => console.error(self),
        }
    }
}

/// All that a sample of `printer test` is rendered from.
pub struct Sample {
    pub objects: Vec<Object>,
    pub printers: Vec<Arc<Definition>>,
    /// The clock, unless the sample sets its own.
    pub now: Timestamp,
}

pub struct Gathered {
    pub source: Source,
    pub catalog: Catalog,
    pub targets: Vec<Object>,
    /// What `-f` gave to be looked up in the cluster.
    pub manifests: Vec<Object>,
    /// The one namespace that was looked in, if there was only one.
    pub namespace: Option<String>,
    pub selection: Selection,
    /// Whether this replays a snapshot that was taken with `--all-related`.
    pub all_related: bool,
}

impl Args {
    /// `prefixes` lets a name stand for all that start with it.
    pub fn gather(&self, prefixes: bool, console: &mut Console) -> Result<Gathered, Error> {
        if !self.local {
            let (cluster, manifests) = self.connect(console)?;
            console.show_reading();
            return self.gather_live(&cluster, &manifests, prefixes, console);
        }
        let arguments = selection::parse(&self.words)?;
        if !self.filename.iter().any(|file| file.as_os_str() == "-") {
            console.show_reading();
        }
        self.gather_locally(
            Local::new(self.read_files(console))?,
            &arguments,
            prefixes,
            None,
            console,
        )
    }

    /// Reads the `-f` files and logs in. Both may need the terminal, so neither shows progress.
    pub fn connect(&self, console: &mut Console) -> Result<(Cluster, Vec<Object>), Error> {
        match (
            selection::parse(&self.words)?.is_empty(),
            self.filename.is_empty(),
        ) {
            (true, true) => return Err(Error::Nothing),
            (false, false) => return Err(Error::FilesAndTypes),
            _ => {}
        }
        let manifests = self.read_files(console);
        Ok((Cluster::open(&self.connection)?, manifests))
    }

    fn read_files(&self, console: &mut Console) -> Vec<Object> {
        let (objects, errors) = files::objects(&self.filename, self.recursive);
        errors.into_iter().for_each(|error| console.error(error));
        if objects.is_empty() && !self.filename.is_empty() && !console.has_failed() {
            console.error("the files hold no objects");
        }
        objects
    }

    /// Whether some input can be read only once.
    pub fn reads_a_pipe(&self) -> bool {
        let is_pipe = |file: &PathBuf| {
            file.as_os_str() == "-"
                || file
                    .metadata()
                    .is_ok_and(|file| !file.is_file() && !file.is_dir())
        };
        self.filename
            .iter()
            .chain(&self.connection.kubeconfig_files())
            .any(is_pipe)
    }

    /// Each TYPE, as it was typed.
    pub fn type_words(&self) -> Vec<String> {
        selection::parse(&self.words)
            .into_iter()
            .flatten()
            .map(|argument| argument.word)
            .collect()
    }

    /// Gathers from a sample of `printer test`, where nothing of the user's or of the moment may matter.
    pub fn gather_sample(
        &self,
        sample: Sample,
        prefixes: bool,
        console: &mut Console,
    ) -> Result<Gathered, Error> {
        if !(self.filename.is_empty() && self.printers.paths.is_empty()) {
            return Err(Error::FilesInSample);
        }
        let (local, arguments) = (Local::new(sample.objects)?, selection::parse(&self.words)?);
        self.gather_locally(
            local,
            &arguments,
            prefixes,
            Some((sample.printers, sample.now)),
            console,
        )
    }

    pub fn gather_live(
        &self,
        cluster: &Cluster,
        manifests: &[Object],
        prefixes: bool,
        console: &mut Console,
    ) -> Result<Gathered, Error> {
        let (arguments, scope) = (
            selection::parse(&self.words)?,
            self.scope(Some(&cluster.namespace)),
        );
        let (selection, source, shared) = cluster.with_types(|mut types| {
            let mut selection = Selection::new(prefixes);
            selection.add_arguments(&arguments, &scope, &mut types);
            manifests
                .iter()
                .for_each(|manifest| selection.add_manifest(manifest, &scope, &mut types));
            if let Some(query) = selection.queries().first() {
                prepare_meanwhile(query.kind.clone());
            }
            let snapshot = Snapshot::new(
                Coverage::Live,
                types,
                self.now.unwrap_or_else(Timestamp::now),
            );
            let mut source = Source {
                snapshot,
                cluster: Some(cluster.clone()),
            };
            let (_, shared) = source
                .settle(|snapshot| (selection.pick(snapshot), self.cluster_printers(snapshot)));
            (selection, source, shared)
        })?;
        let shared = shared.unwrap_or_else(|gap| {
            let denied = "you may not read them (an admin can allow it, and --no-cluster-printers does without)";
            let why = if let Gap::Failed(why) = &gap { why } else { denied };
            console.warn(format!("the cluster's Printers are not used: {why}"));
            Vec::new()
        });
        let catalog = self.catalog(shared, true, console);
        let targets = self.pick(&selection, &source.snapshot, console);
        let (manifests, namespace) = (manifests.to_vec(), scope.namespace);
        Ok(Gathered {
            source,
            catalog,
            targets,
            manifests,
            namespace,
            selection,
            all_related: false,
        })
    }

    fn gather_locally(
        &self,
        local: Local,
        arguments: &[Argument],
        prefixes: bool,
        fixed: Option<(Vec<Arc<Definition>>, Timestamp)>,
        console: &mut Console,
    ) -> Result<Gathered, Error> {
        let (record, (printers, clock)) = (local.record.as_ref(), fixed.unzip());
        let now = self
            .now
            .or(record.map(|record| record.taken_at))
            .or(clock)
            .unwrap_or_else(Timestamp::now);
        let (scope, mut snapshot) = (self.scope(None), local.snapshot(now));
        let mut shared = match record {
            Some(_) => local.saved_printers(),
            None => self.cluster_printers(&snapshot).unwrap_or_default(),
        };
        shared.retain(|saved| {
            !self.printers.no_cluster_printers || saved.origin.rank != Rank::Cluster
        });
        let catalog = match printers {
            Some(printers) => Catalog::new([printers, shared].concat()),
            None => self.catalog(shared, record.is_none(), console),
        };
        let mut selection = Selection::new(prefixes);
        let targets = if arguments.is_empty() {
            let query = scope.query(GroupKind::default());
            local
                .everything()
                .into_iter()
                .filter(|object| query.matches(object))
                .collect()
        } else {
            local::add_short_names(&mut snapshot.types.resources, &catalog);
            selection.add_arguments(arguments, &scope, &mut snapshot.types);
            self.pick(&selection, &snapshot, console)
        };
        let (source, all_related) = (
            Source {
                snapshot,
                cluster: None,
            },
            record.is_some_and(|saved| saved.all_related),
        );
        Ok(Gathered {
            source,
            catalog,
            targets,
            manifests: Vec::new(),
            namespace: scope.namespace,
            selection,
            all_related,
        })
    }

    fn scope(&self, usual_namespace: Option<&str>) -> Scope {
        let given = self
            .connection
            .namespace
            .as_deref()
            .filter(|namespace| !namespace.is_empty());
        Scope {
            namespace: given
                .or(usual_namespace)
                .filter(|_| !self.all_namespaces)
                .map(str::to_owned),
            labels: self.selector.clone().unwrap_or_default(),
            fields: self.field_selector.clone().unwrap_or_default(),
        }
    }

    fn pick(
        &self,
        selection: &Selection,
        snapshot: &Snapshot,
        console: &mut Console,
    ) -> Vec<Object> {
        selection.notes.iter().for_each(|note| console.warn(note));
        for error in &selection.unknown_types {
            match error {
                TypeError::Unknown { word, hint } if self.local => {
                    console.error(format!("the files hold no {word:?}{hint}"))
                }
                TypeError::Unknown { word, hint } if hint.is_empty() => {
                    console.error(format!("{error}{}", arguments::verb_hint(word)))
                }
                _ => console.error(error),
            }
        }
        let (targets, misses) = selection.pick(snapshot);
        let is_ignored = |miss: &selection::Miss| {
            self.ignore_not_found && matches!(miss, selection::Miss::NotFound { .. })
        };
        misses
            .into_iter()
            .filter(|miss| !is_ignored(miss))
            .for_each(|miss| console.error(miss));
        targets
    }

    fn cluster_printers(&self, snapshot: &Snapshot) -> Result<Vec<Arc<Definition>>, Gap> {
        let found = if self.printers.no_cluster_printers {
            Vec::new()
        } else {
            snapshot.find(&Query::all(GroupKind::printer()))?
        };
        Ok(found
            .iter()
            .map(|printer| Definition::of_cluster(printer))
            .collect())
    }

    fn catalog(
        &self,
        shared: Vec<Arc<Definition>>,
        with_config: bool,
        console: &mut Console,
    ) -> Catalog {
        Catalog::new([self.printers.read_files(with_config, console), shared].concat())
    }
}

/// Compiles a kind's Printer while the server answers. Without a thread, that waits until it is needed.
fn prepare_meanwhile(kind: GroupKind) {
    // With the usual 2 MiB, each expression would get a new stack to be compiled on.
    const STACK: usize = 8 << 20;
    let _ = std::thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || Catalog::prepare(&kind));
}

/// Says which Printers did not compile. It is an error only if one from `--printers` would have been used.
pub fn report_broken_printers(catalog: &Catalog, console: &mut Console) {
    for definition in catalog.added() {
        let (rank, was_needed) = (definition.origin.rank, catalog.was_skipped(definition));
        // One whose `match` cannot be read may have been meant for anything.
        let is_aimless = catalog.match_of(definition)["kinds"].is_empty();
        if !(was_needed || rank == Rank::Flag || is_aimless) {
            continue;
        }
        match (
            catalog
                .compile(definition)
                .err()
                .unwrap_or_default()
                .as_slice(),
            rank,
        ) {
            (problems, Rank::Flag) if was_needed || is_aimless => {
                problems.iter().for_each(|one| console.error(one))
            }
            ([first, ..], Rank::Cluster) => console.warn(format!("skipped the {first}")),
            (problems, _) => problems.iter().for_each(|problem| console.warn(problem)),
        }
    }
}
