//! `serve`, with the real manifests and only their ServiceAccount's rights.

mod admission;
mod annotating;
mod certificates;
mod guard;
mod lifecycle;
mod manifests;
mod refusals;
mod replicas;
mod requests;

use std::sync::OnceLock;

use crate::harness::jobs::Team;
use crate::harness::{ControlPlane, Installation, Replica, eventually};

const ROUTE: &str = "/mutate/workload";

/// One running server, for the tests that can keep to a namespace.
struct Running {
    installation: Installation,
    server: Replica,
}

impl Running {
    fn shared() -> Option<&'static Self> {
        static SHARED: OnceLock<Running> = OnceLock::new();
        ControlPlane::is_available().then(|| {
            SHARED.get_or_init(|| {
                let installation = Installation::on(ControlPlane::start_for_group().unwrap());
                installation.install_kueue();
                let server = installation.serve(&[]);
                installation.await_webhook();
                eventually("the first sweep is over", || !server.logged("swept").is_empty());
                Self { installation, server }
            })
        })
    }

    fn team(&self, name: &'static str) -> Team<'_> {
        Team::new(&self.installation.plane.admin, name)
    }

    /// The names of the objects in a namespace on which the server has used a verb.
    fn requested(&self, verb: &str, team: &Team) -> Vec<String> {
        let requests = self.installation.plane.requests_by(&self.installation.account).into_iter();
        requests.filter(|r| r.verb == verb && r.namespace == team.name).map(|r| r.name).collect()
    }
}
