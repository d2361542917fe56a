//! `serve`, with the real manifests and only their ServiceAccount's rights.

mod admission;
mod annotating;
mod backups;
mod certificates;
mod chart;
mod cleanup;
mod columns;
mod flavors;
mod forgery;
mod guard;
mod lifecycle;
mod limits;
mod manifests;
mod outage;
mod overlays;
mod printers;
mod refusals;
mod released;
mod replicas;
mod requests;
mod summaries;
mod verdicts;

use std::sync::OnceLock;

use serde_json::json;

use crate::harness::jobs::Team;
use crate::harness::{ControlPlane, Installation, OutputExt, Replica, User, WEBHOOKS, eventually};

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
                let running = Self::serve(installation);
                eventually("the first sweep is over", || {
                    !running.server.logged("swept").is_empty()
                });
                running
            })
        })
    }

    /// Another, with every opt-in, for the tests that can keep to an API group. They change the
    /// webhook's rules.
    fn publishing() -> Option<&'static Self> {
        static SHARED: OnceLock<Running> = OnceLock::new();
        ControlPlane::is_available().then(|| {
            SHARED.get_or_init(|| {
                let plane = ControlPlane::start_for_group().unwrap();
                let manifests = Installation::manifests_with(&plane, "flavors");
                let installation = Installation::from_copy(plane, &manifests);
                let admin = &installation.plane.admin;
                admin
                    .kubectl(&["apply", "-f", "manifests/columns/rbac.yaml"])
                    .success();
                Self::serve(installation)
            })
        })
    }

    /// Starts the server, and waits until the API server has loaded its webhooks and its guard.
    fn serve(installation: Installation) -> Self {
        let server = installation.serve(&[]);
        installation.await_webhook();
        let label = json!({"metadata": {"labels": {"a": "b"}}});
        eventually("the guard is loaded", || {
            guard::refusal(&installation.account, "PATCH", WEBHOOKS, &label)
                .contains("kubectl-precis may change")
        });
        Self {
            installation,
            server,
        }
    }

    fn admin(&self) -> &User {
        &self.installation.plane.admin
    }

    /// How often the server has patched an object. `resource` is a plural, with its group if that matters.
    fn writes_to(&self, resource: &str, name: &str) -> usize {
        let (plural, group) = resource.split_once('.').unwrap_or((resource, ""));
        let requests = self
            .installation
            .plane
            .requests_by(&self.installation.account)
            .into_iter();
        requests
            .filter(|r| {
                r.verb == "patch" && r.resource == plural && r.name == name && r.uri.contains(group)
            })
            .count()
    }

    fn team(&self, name: &'static str) -> Team<'_> {
        Team::new(self.admin(), name)
    }

    /// The names of the objects in a namespace on which the server has used a verb.
    fn requested(&self, verb: &str, team: &Team) -> Vec<String> {
        let requests = self
            .installation
            .plane
            .requests_by(&self.installation.account)
            .into_iter();
        requests
            .filter(|r| r.verb == verb && r.namespace == team.name)
            .map(|r| r.name)
            .collect()
    }
}
