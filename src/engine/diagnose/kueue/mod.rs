//! Says why a job that Kueue manages runs or does not, with Kueue's own conditions as the evidence.
//!
//! ```text
//! Pod --owner--> job <--owner, job-uid label-- Workload
//!                 |                               |
//!         queue-name label                  spec.queueName
//!                 '-------> LocalQueue <----------'
//!                               | spec.clusterQueue
//!                          ClusterQueue --spec.resourceGroups--> ResourceFlavor
//!                               | spec.cohortName
//!                             Cohort --spec.parentName--> Cohort
//! ```
//!
//! A job is any object that Kueue holds back until it has quota. Its Workload waits in a LocalQueue
//! for the quota of a ClusterQueue, which may borrow from the other queues of its Cohort.
//!
//! - `report` is the diagnoser. It finds the `family` (job, Workloads and Pods), asks `causes` for a
//!   finding, and adds the summary's `entries`, `quota_table` and `server_word`.
//! - `keys`, `job`, `workload`, `usage` and `refusal` read one object or message, and make no lookup.
//! - `queues` follows a job to its ClusterQueue, `quota` and `cohort` count what that can give,
//!   `holders` says who has it, and `line` who is ahead.
//! - `queue_state` is the diagnoser for the queues themselves.
//! - `job_view` and `queue_view` answer a Printer's `kueue(x)` and `queue(x)`, the latter with
//!   `cohort_view` and `node_view`. `capacity` reads a flavor's Nodes.
//! - `owner` is `--for`, which falls back on `generated_names`.
//! - `api` holds what the code that reads a cluster must know of Kueue.
//!
//! A lookup that the snapshot cannot answer yet is made in the next round of requests. So some are
//! made before they are needed, to share a round with others.

pub mod api;
mod capacity;
mod causes;
mod cohort;
mod cohort_view;
mod entries;
mod family;
mod generated_names;
mod hierarchy;
mod holders;
mod job;
mod job_view;
pub mod keys;
mod line;
mod membership;
mod node_view;
mod owner;
mod queue_state;
mod queue_view;
mod queues;
mod quota;
mod quota_table;
mod refusal;
mod report;
mod server_word;
mod usage;
mod workload;

pub use self::causes::forecast;
pub use self::job::{has_succeeded, is_kept_until_replaced, is_suspended};
pub use self::job_view::job_view;
pub use self::owner::Owner;
pub use self::queue_state::diagnose as diagnose_queue;
pub use self::queue_view::queue_view;
pub use self::report::{diagnose, is_involved};

#[cfg(test)]
mod tests;
