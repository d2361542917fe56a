//! The flags that keep only some of the objects that were found.

use super::console::Console;
use super::gather::Gathered;
use crate::base::object::Object;
use crate::engine::diagnose::kueue::Owner;
use crate::engine::diagnose::kueue::keys;
use crate::engine::model::{State, Summary};
use crate::engine::summary::{Options, Summariser};

#[derive(Debug, clap::Args)]
pub struct Filters {
    /// Keep only objects in these states
    #[arg(long, value_delimiter = ',', value_parser = state)]
    state: Vec<State>,
    /// Keep only the Workloads of this job
    #[arg(long = "for", value_name = "[TYPE[.GROUP]/]NAME")]
    owner: Option<Owner>,
    /// Keep only jobs, Workloads and LocalQueues of this ClusterQueue
    #[arg(long, value_name = "NAME")]
    clusterqueue: Option<String>,
    /// Keep only jobs and Workloads in this LocalQueue
    #[arg(long, value_name = "NAME")]
    localqueue: Option<String>,
}

pub fn state(word: &str) -> Result<State, String> {
    let known = State::ALL
        .into_iter()
        .find(|state| state.to_string().eq_ignore_ascii_case(word));
    known.ok_or_else(|| {
        format!(
            "a state is one of {}",
            State::ALL.map(|state| state.to_string()).join(", ")
        )
    })
}

impl Filters {
    /// The gathered objects that `--for` leaves.
    pub fn take_targets(&self, gathered: &mut Gathered, console: &mut Console) -> Vec<Object> {
        let mut objects = std::mem::take(&mut gathered.targets);
        let Some(owner) = &self.owner else {
            return objects;
        };
        let others = objects
            .extract_if(.., |object| !keys::is_workload(object))
            .count();
        if objects.is_empty() && others > 0 {
            console.wrong_call(
                "--for picks among Kueue's Workloads, as in: get workloads --for job/NAME",
            );
        }
        let (summariser, namespace) = (
            Summariser::new(&gathered.catalog, Options::default()),
            gathered.namespace.as_deref(),
        );
        let (owned, hidden) = gathered.source.settle(|snapshot| {
            summariser.with_context(snapshot, |context| owner.keep(context, namespace, &objects))
        });
        if owned.is_empty() && !hidden.is_empty() {
            console.note(format!(
                "Hidden: {}",
                crate::engine::render::hidden(&hidden)
            ));
        }
        owned
    }

    pub fn keeps(&self, summary: &Summary) -> bool {
        let cluster_queue = summary.object["spec"]["clusterQueue"]
            .non_empty_str()
            .unwrap_or(&summary.queues.cluster);
        (self.state.is_empty() || self.state.contains(&summary.finding.state))
            && self
                .clusterqueue
                .as_ref()
                .is_none_or(|name| name == cluster_queue)
            && self
                .localqueue
                .as_ref()
                .is_none_or(|name| *name == summary.queues.local)
    }
}
