//! Candidates that come from the kubeconfig and the cluster. Any failure only means that there are
//! none.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::time::Duration;

use clap::FromArgMatches;
use clap_complete::engine::{ArgValueCompleter, CompletionCandidate, ValueCompleter};

use crate::base::text::shell_word;
use crate::cli::flags::ConnectionFlags;
use crate::engine::diagnose::PREFERRED_KINDS;
use crate::engine::model::State;
use crate::engine::snapshot::Query;
use crate::source::cluster::{Cluster, Connection, KubeconfigEntries, Purpose};

/// The limit on a request, which is short because the shell is frozen meanwhile.
const TIMEOUT: Duration = Duration::from_secs(5);

/// The command line before the cursor.
#[derive(Clone, Default)]
struct Line {
    connection: Connection,
    objects: Vec<String>,
    may_connect: bool,
    all_namespaces: bool,
}

/// What an argument's values are.
#[derive(Clone, Copy)]
enum Values {
    /// Types and names, in any of kubectl's forms.
    Objects,
    /// The names of the objects of this type.
    NamesOf(&'static str),
    Contexts,
    Clusters,
    Users,
    States,
}

/// Gives each argument whose values we can look up a completer.
pub fn attach(command: clap::Command, args: &[OsString]) -> clap::Command {
    let line = Line::read(command.clone(), args).unwrap_or_default();
    command.mut_subcommands(|verb| verb.mut_args(|arg| with_completer(arg, &line)))
}

fn with_completer(arg: clap::Arg, line: &Line) -> clap::Arg {
    let values = match arg.get_id().as_str() {
        "words" => Values::Objects,
        "namespace" => Values::NamesOf("namespaces"),
        "clusterqueue" => Values::NamesOf("clusterqueues.kueue.x-k8s.io"),
        "localqueue" => Values::NamesOf("localqueues.kueue.x-k8s.io"),
        "context" => Values::Contexts,
        "cluster" => Values::Clusters,
        "user" => Values::Users,
        "state" | "wait" => Values::States,
        _ => return arg,
    };
    arg.add(ArgValueCompleter::new(Completer {
        line: line.clone(),
        values,
    }))
}

struct Completer {
    line: Line,
    values: Values,
}

impl ValueCompleter for Completer {
    fn complete(&self, typed: &OsStr) -> Vec<CompletionCandidate> {
        let typed = typed.to_string_lossy();
        if typed.starts_with('-') {
            return Vec::new();
        }
        let mut found = BTreeSet::new();
        for value in self.line.values(self.values, &typed).unwrap_or_default() {
            // Some shells' scripts evaluate what they are given, so a name that would need quoting
            // is left out.
            if value.starts_with(&*typed) && shell_word(&value) == value {
                found.insert(value);
            }
        }
        found.into_iter().map(CompletionCandidate::new).collect()
    }
}

impl Line {
    fn read(command: clap::Command, args: &[OsString]) -> Option<Self> {
        let matches = command
            .ignore_errors(true)
            .try_get_matches_from(args)
            .ok()?;
        let ("describe" | "get" | "triage", matches) = matches.subcommand()? else {
            return None;
        };
        let mut connection = ConnectionFlags::from_arg_matches(matches).ok()?.resolve();
        connection.request_timeout.get_or_insert(TIMEOUT);
        Some(Self {
            connection,
            objects: matches
                .try_get_many("words")
                .unwrap_or_default()
                .into_iter()
                .flatten()
                .cloned()
                .collect(),
            may_connect: matches.get_one("local") != Some(&true),
            all_namespaces: matches.get_one("all_namespaces") == Some(&true),
        })
    }

    fn values(&self, values: Values, typed: &str) -> Option<Vec<String>> {
        match values {
            Values::Objects => self.objects(typed),
            Values::NamesOf(word) => self.names(word),
            Values::States => Some(State::ALL.iter().map(State::to_string).collect()),
            Values::Contexts | Values::Clusters | Values::Users => {
                let kubeconfig = self.connection.kubeconfig().ok()?;
                let entries = KubeconfigEntries::of(&kubeconfig);
                Some(match values {
                    Values::Contexts => entries.contexts.into_keys().map(String::from).collect(),
                    Values::Clusters => entries.clusters.into_keys().map(String::from).collect(),
                    _ => entries.users.into_keys().map(String::from).collect(),
                })
            }
        }
    }

    fn cluster(&self) -> Option<Cluster> {
        if !self.may_connect {
            return None;
        }
        Cluster::open(&self.connection).ok()
    }

    /// The words that can come next in `TYPE[,TYPE] [NAME...]` or `TYPE/NAME...`.
    fn objects(&self, typed: &str) -> Option<Vec<String>> {
        let mut found = Vec::new();
        if let Some((kind, _)) = typed.split_once('/') {
            for name in self.names(kind)? {
                found.push(format!("{kind}/{name}"));
            }
        } else if let Some(first) = self.objects.first() {
            if first.contains('/') {
                for kind in self.types()? {
                    found.push(format!("{kind}/"));
                }
            } else {
                found = self.names(first.split(',').next()?)?;
            }
        } else {
            let earlier_types = typed.trim_end_matches(|c| c != ',');
            for kind in self.types()? {
                found.push(format!("{earlier_types}{kind}"));
            }
        }
        found.retain(|word| !self.objects.contains(word));
        Some(found)
    }

    fn types(&self) -> Option<Vec<String>> {
        let mut words = Vec::new();
        for resource in self.cluster()?.types().ok()?.resources {
            words.push(resource.full_name());
            words.extend(resource.short_names);
        }
        Some(words)
    }

    /// The names of the objects of the type that a word stands for.
    fn names(&self, word: &str) -> Option<Vec<String>> {
        let cluster = self.cluster()?;
        let namespace = if self.all_namespaces {
            None
        } else {
            self.connection
                .namespace
                .as_deref()
                .or(Some(&cluster.namespace))
        };
        let objects = cluster.with_types(|types| {
            let meaning = types.resolve(word, PREFERRED_KINDS).ok()?;
            let query = Query::all(meaning.resources.first()?.kind.clone()).within(namespace);
            cluster.read(&types, &[query], Purpose::Names).pop()?.ok()
        });
        let Ok(Some(objects)) = objects else {
            return None;
        };
        Some(
            objects
                .iter()
                .map(|object| object.name().to_owned())
                .collect(),
        )
    }
}
