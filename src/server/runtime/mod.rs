//! The plumbing that any webhook and controller needs. It uses nothing from the folders beside it.
//!
//! | Job | Files |
//! | --- | --- |
//! | Being a process | `logging`, `signals`, `tasks`, `thread_pool`, `retry`, and `leader` for the Lease |
//! | Being called | `listener` accepts each `connection` within a `budget`, `certificate` secures it, and `admission` reads reviews and builds answers |
//! | Reading | `api` is the client, `read` and its `splitter` take one object at a time, `watch` follows a kind, and `cache` keeps a copy |
//! | Parsing | An object is read as `metadata`, as a `raw_object`, or into a type whose lists are `bounded` |
//! | Writing | Work waits in a `queue`, in a `fair_order`; `annotations` works out the change, and `writer` sends it |

pub mod admission;
pub mod annotations;
pub mod api;
pub mod bounded;
pub mod budget;
pub mod cache;
pub mod certificate;
mod connection;
pub mod discovery;
mod fair_order;
pub mod leader;
pub mod listener;
pub mod logging;
pub mod metadata;
pub mod queue;
pub mod raw_object;
pub mod read;
pub mod retry;
pub mod rights;
pub mod signals;
mod splitter;
pub mod tasks;
pub mod thread_pool;
pub mod watch;
pub mod writer;

/// The name of the ServiceAccount, Service, Lease, webhook configuration and field manager.
pub const NAME: &str = "kubectl-precis";
