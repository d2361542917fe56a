//! Says what state an object is in, why, and what to do about it.
//!
//! [`DIAGNOSERS`] is tried in order, and the first that has a [`Finding`] decides. The modules:
//!
//! - `context` runs the list, and shares its findings across a command.
//! - `graph` follows an object's links to the one that is at fault, and `events` finds its Events.
//! - `pods`, `workloads`, `storage`, `admission` and `deletion` know Kubernetes' own kinds.
//! - `policies` knows whether a policy or a webhook works, and which apply to an object.
//! - `conventions` reads any kind, by the conditions and phases that controllers have in common.
//! - `kueue` knows one vendor. Of the other modules, only this one may name a vendor.

pub mod admission;
mod context;
pub mod conventions;
mod deletion;
pub mod events;
mod graph;
pub mod kueue;
mod pods;
pub mod policies;
mod storage;
mod workloads;

use std::rc::Rc;

pub use self::context::{Context, Printers};
pub use self::graph::{Edges, child_kinds, owners, tree};
pub use self::graph::{EndedRuns, has_ended, keep_current, last_change};
pub use self::kueue::api::{IMPLIED_KINDS, implied_objects};
pub use self::kueue::api::{PREFERRED_KINDS, SUBRESOURCES, has_queueing_system};
pub use self::kueue::{forecast, is_involved as is_queued, job_view, queue_view};
pub use self::workloads::deployment::max_unavailable;
use crate::base::object::Object;
use crate::engine::model::{Entry, Finding, Queues};

/// Those that look at an object's relatives come first, since they know better than the object: a
/// Job says "suspended" while its Workload says why. So no Printer can overrule them.
const DIAGNOSERS: &[Diagnoser] = &[
    Diagnoser::Walk(graph::diagnose),
    Diagnoser::Relatives(kueue::diagnose_queue),
    Diagnoser::Relatives(deletion::diagnose),
    Diagnoser::Relatives(kueue::diagnose),
    Diagnoser::Relatives(workloads::cron_job::diagnose),
    Diagnoser::Relatives(workloads::by_pods::diagnose),
    Diagnoser::Itself(printer_states),
    Diagnoser::Itself(workloads::job::diagnose),
    Diagnoser::Itself(workloads::replicas::diagnose),
    Diagnoser::Itself(workloads::service::diagnose),
    Diagnoser::Itself(storage::diagnose),
    Diagnoser::Itself(policies::diagnose),
    Diagnoser::Itself(pods::diagnose),
    Diagnoser::Itself(pods::diagnose_node),
    Diagnoser::Itself(conventions::diagnose),
];

/// The reason of a finding that one of a Printer's `states` gave.
pub const PRINTER_STATE: &str = "PrinterState";

/// A function that may know an object's state. It gives no finding for one that is not its to judge.
enum Diagnoser {
    /// It takes the finding of the diagnosers after it, and looks for the cause in other objects.
    Walk(fn(&Context<'_>, &Object, Effort) -> Report),
    /// It judges an object by others, and may tell more about those.
    Relatives(fn(&Context<'_>, &Object, Effort) -> Report),
    /// It judges an object by what that says of itself.
    Itself(fn(&Context<'_>, &Object) -> Option<Finding>),
}

/// How much a diagnoser should read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Enough for the state and its reason, as for a table's row.
    Brief,
    /// Also what a summary shows below the verdict.
    Full,
}

/// What a diagnoser has to say.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// `None` leaves the verdict to the diagnosers further down the list.
    pub finding: Option<Finding>,
    pub job: Option<Rc<JobDetails>>,
}

/// The outcome of the whole list.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    pub finding: Finding,
    /// From the first diagnoser that gave any.
    pub job: Option<Rc<JobDetails>>,
}

/// What is known of an object that runs Pods, besides its state.
#[derive(Clone, Debug, Default)]
pub struct JobDetails {
    /// The names of the objects that stand for it in a queue.
    pub workloads: Vec<String>,
    pub queues: Queues,
    /// For a CronJob between runs, the label of the finding on its last Job.
    pub last_run: String,
    /// Fields for its summary. With [`Effort::Brief`] there are none.
    pub entries: Vec<Entry>,
    /// The objects whose Events belong in its summary. With [`Effort::Brief`] there are none.
    pub relatives: Vec<Object>,
}

/// Whether a scheduling gate is one that a queue sets, and that its diagnoser therefore explains.
fn is_queue_gate(name: &str) -> bool {
    name.split('/').next() == Some(kueue::keys::KUEUE_GROUP)
}

/// Whether a queue keeps a deleted Pod on purpose, which its diagnoser therefore explains.
fn is_kept_by_queue(pod: &Object) -> bool {
    kueue::is_kept_until_replaced(pod)
}

/// The first of the Printer's `states` that holds.
fn printer_states(context: &Context<'_>, object: &Object) -> Option<Finding> {
    context.printers.state(context, object)
}

#[cfg(test)]
mod tests;
