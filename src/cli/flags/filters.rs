//! The flags that keep only some of the objects that were found.

use crate::base::object::Object;
use crate::cli::console::Console;
use crate::engine::diagnose::kueue::{Owner, keys};
use crate::engine::model::{State, Summary};
use crate::engine::render;
use crate::engine::summary::{Options, Summariser};
use crate::source::gather::Gathered;

#[derive(Debug, clap::Args)]
pub struct Filters {
    /// Keep only objects in these states
    #[arg(long, value_delimiter = ',', value_parser = super::state)]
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

impl Filters {
    /// Takes the gathered targets, and returns those that `--for` keeps.
    pub fn take_targets(&self, gathered: &mut Gathered, console: &mut Console) -> Vec<Object> {
        let mut objects = std::mem::take(&mut gathered.targets);
        let Some(owner) = &self.owner else {
            return objects;
        };
        let found = objects.len();
        objects.retain(keys::is_workload);
        if objects.is_empty() && found > 0 {
            console.wrong_call(
                "--for picks among Kueue's Workloads, as in: get workloads --for job/NAME",
            );
        }
        let summariser = Summariser::new(&gathered.catalog, Options::default());
        let namespace = gathered.namespace.as_deref();
        let (owned, hidden) = gathered.source.settle(|snapshot| {
            summariser.with_context(snapshot, |context| owner.keep(context, namespace, &objects))
        });
        if owned.is_by_name {
            console.note(
                "These are matched by their jobs' names, since their owner or its Pods cannot be read.",
            );
        } else if owned.workloads.is_empty() && !hidden.is_empty() {
            console.note(format!("Hidden: {}", render::hidden(&hidden)));
        }
        owned.workloads
    }

    /// Whether a summary passes `--state`, `--clusterqueue` and `--localqueue`.
    pub fn keeps(&self, summary: &Summary) -> bool {
        if !self.state.is_empty() && !self.state.contains(&summary.finding.state) {
            return false;
        }
        if let Some(wanted) = &self.clusterqueue {
            // A LocalQueue names its ClusterQueue itself.
            let own = summary.object["spec"]["clusterQueue"].non_empty_str();
            if wanted != own.unwrap_or(&summary.queues.cluster) {
                return false;
            }
        }
        match &self.localqueue {
            Some(wanted) => *wanted == summary.queues.local,
            None => true,
        }
    }
}
