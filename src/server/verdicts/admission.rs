//! Keeps everyone but the server from setting, changing or removing a verdict.

use kube::core::admission::AdmissionRequest;

use crate::engine::model::StoredVerdict;
use crate::server::Server;
use crate::server::runtime::annotations::{self, Changes};
use crate::server::runtime::metadata::{LeanMeta, Metadata};

/// The changes that `job` needs, as someone else writes it. A new job's verdict was copied from
/// another. Only the leader knows the true one, so an update keeps what is stored.
pub fn changes(server: &Server, request: &AdmissionRequest<Metadata>, job: &LeanMeta) -> Changes {
    let mut stored = None;
    if server.annotates_verdicts
        && let Some(old) = &request.old_object
    {
        stored = old.metadata.annotation(StoredVerdict::KEY);
    }
    annotations::change(job, StoredVerdict::KEY, stored)
}
