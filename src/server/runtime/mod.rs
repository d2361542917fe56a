//! The plumbing that any webhook and controller needs. It uses nothing from the folders beside it.
//!
//! | Job | Files |
//! | --- | --- |
//! | Being a process | `logging`, `signals`, `tasks`, `retry`, and `leader` for the Lease |
//! | Being called | `listener` accepts connections, `certificate` secures them, and `admission` builds answers |
//! | Reading | `api` is the client, `watch` follows a kind as `metadata` or as a `raw_object`, and `cache` keeps a copy |
//! | Writing | Work waits in a `queue`, `annotations` works out the change, and `writer` sends it |

pub mod admission;
pub mod annotations;
pub mod api;
pub mod cache;
pub mod certificate;
pub mod discovery;
pub mod leader;
pub mod listener;
pub mod logging;
pub mod metadata;
pub mod queue;
pub mod raw_object;
pub mod retry;
pub mod signals;
pub mod tasks;
pub mod watch;
pub mod writer;

/// The name of the ServiceAccount, Service, Lease, webhook configuration and field manager.
pub const NAME: &str = "kubectl-precis";
