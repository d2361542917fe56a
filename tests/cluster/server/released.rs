//! What the release at 2312d0b left in clusters. Every name is spelt out, so that none can follow a change.

use std::time::{Duration, SystemTime};

use serde_json::json;

use super::Running;
use super::backups::Backups;
use crate::harness::{Authority, ControlPlane, Installation, eventually};

const SECRETS: &str = "/api/v1/namespaces/kubectl-precis/secrets";

#[test]
fn the_secret_is_adopted_and_every_route_answers() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    let admin = &installation.plane.admin;
    let mut params = rcgen::CertificateParams::default();
    params.not_before = (SystemTime::now() - Duration::from_secs(3600)).into();
    params.not_after = (SystemTime::now() + Duration::from_secs(365 * 24 * 3600)).into();
    let authority = Authority::with(params);
    let data = json!({"ca.crt": authority.certificate(), "ca.key": authority.key()});
    let stored = admin.create(
        SECRETS,
        &json!({"metadata": {"name": "kubectl-precis-ca"}, "stringData": data}),
    );

    let server = installation.serve(&[]);
    installation.await_webhook();
    assert_eq!(installation.ca_bundle(), authority.certificate());
    let kept = admin.get(&format!("{SECRETS}/kubectl-precis-ca"));
    for key in ["ca.crt", "ca.key"] {
        assert!(
            kept["data"][key] == stored["data"][key],
            "{key} was replaced"
        );
    }

    for route in ["/healthz", "/readyz", "/metrics"] {
        assert_eq!(server.get(route).unwrap().status, 200, "{route}");
    }
    // During an upgrade the released webhook configuration calls the new server. An empty review shows the route.
    let post = |route: &str| {
        server
            .post(&authority.certificate(), route, "{}")
            .unwrap()
            .status
    };
    assert_eq!(post("/gone"), 404);
    for route in [
        "/mutate/workload",
        "/mutate/stamps",
        "/mutate/columns",
        "/validate/printer",
    ] {
        assert!(![404, 405].contains(&post(route)), "{route} is gone");
    }
}

/// Other tests spell out the keys `workload`, `summary` and `flavors`.
#[test]
fn a_computed_column_keeps_its_annotation_key() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let backups = Backups::installed(running.admin(), "released");
    backups.create("a", "daily");
    let column = json!({"name": "Host count", "expression": "size(self.spec.hosts)"});
    backups.apply_printer(json!({"columns": [column], "publish": {"columns": true}}));
    eventually("the column is stamped", || {
        backups.admin.get(&backups.one("a"))["metadata"]["annotations"]["kubectl-precis.dev/column.host-count"]
            == "2"
    });
}
