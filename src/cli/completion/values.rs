//! Candidates that come from the kubeconfig and the cluster. Any failure only means that there are none.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::time::Duration;

use clap::FromArgMatches;
use clap_complete::engine::{ArgValueCompleter, CompletionCandidate};

use crate::base::text::shell_word;
use crate::cli::flags::ConnectionFlags;
use crate::engine::model::State;
use crate::engine::snapshot::{Query, Types};
use crate::source::cluster::{Cluster, Connection, Purpose};

/// The shell is frozen meanwhile.
const TIMEOUT: Duration = Duration::from_secs(5);

/// What the words before the cursor have said.
#[derive(Clone, Default)]
struct Line {
    connection: Connection,
    objects: Vec<String>,
    may_connect: bool,
    all_namespaces: bool,
}

pub fn attach(command: clap::Command, args: &[OsString]) -> clap::Command {
    let line = Line::read(command.clone(), args).unwrap_or_default();
    let complete = |arg: clap::Arg| {
        let values: fn(&Line, &str) -> Option<Vec<String>> = match arg.get_id().as_str() {
            "words" => Line::objects,
            "namespace" => |line, _| line.names("namespaces"),
            "clusterqueue" => |line, _| line.names("clusterqueues.kueue.x-k8s.io"),
            "localqueue" => |line, _| line.names("localqueues.kueue.x-k8s.io"),
            "context" => |line, _| {
                Some(
                    line.kubeconfig()?
                        .contexts
                        .into_iter()
                        .map(|one| one.name)
                        .collect(),
                )
            },
            "cluster" => |line, _| {
                Some(
                    line.kubeconfig()?
                        .clusters
                        .into_iter()
                        .map(|one| one.name)
                        .collect(),
                )
            },
            "user" => |line, _| {
                Some(
                    line.kubeconfig()?
                        .auth_infos
                        .into_iter()
                        .map(|one| one.name)
                        .collect(),
                )
            },
            "state" | "wait" => |_, _| Some(State::ALL.iter().map(State::to_string).collect()),
            _ => return arg,
        };
        let line = line.clone();
        arg.add(ArgValueCompleter::new(move |typed: &OsStr| {
            let typed = typed.to_string_lossy();
            // Some shells' scripts evaluate what they are given, so a name that would need quoting is left out.
            let is_offered =
                |value: &String| value.starts_with(&*typed) && shell_word(value) == *value;
            let found = if typed.starts_with('-') {
                None
            } else {
                values(&line, &typed)
            };
            let found: BTreeSet<String> = found.into_iter().flatten().filter(is_offered).collect();
            found.into_iter().map(CompletionCandidate::new).collect()
        }))
    };
    command.mut_subcommands(|verb| verb.mut_args(complete))
}

impl Line {
    fn read(command: clap::Command, args: &[OsString]) -> Option<Self> {
        let matches = command
            .ignore_errors(true)
            .try_get_matches_from(args)
            .ok()?;
        let (_, matches) = matches
            .subcommand()
            .filter(|(verb, _)| matches!(*verb, "describe" | "get"))?;
        let mut connection = ConnectionFlags::from_arg_matches(matches).ok()?.resolve();
        connection.request_timeout.get_or_insert(TIMEOUT);
        let is_set = |flag| matches.get_one(flag) == Some(&true);
        let objects = matches
            .get_many("words")
            .into_iter()
            .flatten()
            .cloned()
            .collect();
        Some(Self {
            connection,
            objects,
            may_connect: !is_set("local"),
            all_namespaces: is_set("all_namespaces"),
        })
    }

    fn kubeconfig(&self) -> Option<kube::config::Kubeconfig> {
        self.connection.kubeconfig().ok()
    }

    fn cluster(&self) -> Option<Cluster> {
        self.may_connect
            .then(|| Cluster::open(&self.connection).ok())?
    }

    fn objects(&self, typed: &str) -> Option<Vec<String>> {
        let found = match (typed.split_once('/'), self.objects.first()) {
            (Some((kind, _)), _) => self
                .names(kind)?
                .iter()
                .map(|name| format!("{kind}/{name}"))
                .collect(),
            (None, Some(first)) if first.contains('/') => self
                .types()?
                .iter()
                .map(|kind| format!("{kind}/"))
                .collect(),
            (None, Some(kinds)) => self.names(kinds.split(',').next()?)?,
            (None, None) => {
                let earlier = typed.trim_end_matches(|c| c != ',');
                self.types()?
                    .iter()
                    .map(|kind| format!("{earlier}{kind}"))
                    .collect::<Vec<_>>()
            }
        };
        Some(
            found
                .into_iter()
                .filter(|word| !self.objects.contains(word))
                .collect(),
        )
    }

    fn types(&self) -> Option<Vec<String>> {
        let resources = self.cluster()?.types().ok()?.resources;
        Some(
            resources
                .into_iter()
                .flat_map(|one| [one.full_name()].into_iter().chain(one.short_names))
                .collect(),
        )
    }

    fn names(&self, kind: &str) -> Option<Vec<String>> {
        let cluster = self.cluster()?;
        let namespace = self
            .connection
            .namespace
            .as_deref()
            .unwrap_or(&cluster.namespace);
        let list = |types: Types| {
            let kind = types.resolve(kind).ok()?.resources.first()?.kind.clone();
            let query = Query::all(kind).within(Some(namespace).filter(|_| !self.all_namespaces));
            cluster
                .read(&types, vec![query], Purpose::Names)
                .pop()?
                .1
                .ok()
        };
        Some(
            cluster
                .with_types(list)
                .ok()??
                .iter()
                .map(|object| object.name().to_owned())
                .collect(),
        )
    }
}
