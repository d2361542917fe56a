//! Certificates change under running replicas.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::harness::{Authority, Connection, ControlPlane, Installation, Replica};
use crate::harness::{SERVICE_HOST, WEBHOOKS, eventually, free_address, retry_if_too_slow};

const DAY: Duration = Duration::from_secs(24 * 3600);
const SECRETS: &str = "/api/v1/namespaces/kubectl-precis/secrets";

#[test]
fn certificates_change_with_no_restart() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);

    files_reload_and_the_last_good_pair_stays(&installation);
    let replicas = the_authority_rotates_with_no_failed_handshake(&installation);
    what_is_deleted_comes_back(&installation, &replicas);
}

fn is_signed_by(replica: &Replica, bundle: &str) -> bool {
    retry_if_too_slow(|| Connection::tls(replica.address, bundle)).is_ok()
}

/// Changes the folder's pair as the kubelet does, by moving one symbolic link.
fn mount(folder: &Path, version: &str, certificate: &str, key: &str) {
    fs::create_dir(folder.join(version)).unwrap();
    fs::write(folder.join(version).join("tls.crt"), certificate).unwrap();
    fs::write(folder.join(version).join("tls.key"), key).unwrap();
    symlink(version, folder.join("..next")).unwrap();
    fs::rename(folder.join("..next"), folder.join("..data")).unwrap();
}

fn files_reload_and_the_last_good_pair_stays(installation: &Installation) {
    let folder = installation.plane.scratch();
    for file in ["tls.crt", "tls.key"] {
        symlink(format!("..data/{file}"), folder.join(file)).unwrap();
    }
    let (old, new) = (Authority::generate(), Authority::generate());
    let (old_pair, new_pair) = (old.server(SERVICE_HOST), new.server(SERVICE_HOST));

    let server = installation.spawn(free_address(), &["--cert-dir", folder.to_str().unwrap()]);
    eventually("only the certificate is missing", || {
        server
            .get("/readyz")
            .is_ok_and(|r| r.status == 503 && r.body == "no valid certificate\n")
    });
    mount(&folder, "1", &old_pair.certificate, &old_pair.key);
    let server = server.ready();
    assert!(is_signed_by(&server, &old.certificate()));

    mount(&folder, "2", &new_pair.certificate, &new_pair.key);
    eventually("the new pair is served", || {
        is_signed_by(&server, &new.certificate())
    });

    let complaints = || server.process.log().matches("make no pair").count();
    let earlier = complaints();
    mount(&folder, "3", &old_pair.certificate, &new_pair.key);
    eventually("the bad pair is reported", || complaints() > earlier);
    assert!(is_signed_by(&server, &new.certificate()));
    assert_eq!(
        installation.ca_bundle(),
        "",
        "the bundle is for the files' issuer to inject"
    );
}

/// The dates of an authority that is most of a year old, and so is due a successor.
fn ending_at(end: SystemTime) -> rcgen::CertificateParams {
    let mut params = rcgen::CertificateParams::default();
    params.not_before = (end - 365 * DAY).into();
    params.not_after = end.into();
    params
}

fn the_authority_rotates_with_no_failed_handshake(installation: &Installation) -> [Replica; 2] {
    let admin = &installation.plane.admin;
    let old = Authority::with(ending_at(SystemTime::now() + 60 * DAY));
    let data = json!({"ca.crt": old.certificate(), "ca.key": old.key()});
    let secret = json!({"metadata": {"name": "kubectl-precis-ca"}, "stringData": data});
    admin.create(SECRETS, &secret);

    let addresses = [installation.service, free_address()];
    let replicas = addresses
        .map(|address| installation.spawn(address, &[]))
        .map(Replica::ready);
    let first_bundle = installation.ca_bundle();
    let successor = first_bundle.replace(&old.certificate(), "");
    assert_eq!(first_bundle.matches("BEGIN CERTIFICATE").count(), 2);
    assert_eq!(successor.matches("BEGIN CERTIFICATE").count(), 1);
    for replica in &replicas {
        assert!(is_signed_by(replica, &old.certificate()));
    }

    // The clock starts only once the replicas run, by bringing the old authority's end near.
    let end = SystemTime::now() + Duration::from_secs(16);
    let expiring = old.reissue(ending_at(end)).certificate();
    let data = json!({"ca.crt": format!("{expiring}{successor}")});
    admin.patch(
        &format!("{SECRETS}/kubectl-precis-ca"),
        &json!({"stringData": data}),
    );
    // A replica that a busy machine keeps from running until then does miss the handover. A
    // certificate's dates are in whole seconds.
    let is_over = || SystemTime::now() + Duration::from_secs(1) >= end;
    eventually("only the successor is left", || {
        let bundle = installation.ca_bundle();
        for replica in &replicas {
            // An API server that is slow to load the bundle must not fail either.
            let is_trusted = is_signed_by(replica, &bundle) && is_signed_by(replica, &first_bundle);
            assert!(is_trusted || is_over());
        }
        bundle == successor && replicas.iter().all(|one| is_signed_by(one, &successor))
    });
    installation.await_webhook();
    for replica in &replicas {
        // One from the old authority, at most one from its reissue, and one from the successor.
        assert!((2..=3).contains(&replica.logged("serving a new certificate").len()));
        let next_month = jiff::Timestamp::now().as_second() + 30 * 24 * 3600;
        assert!(replica.metric("certificate_expiry_timestamp_seconds") > next_month as f64);
    }
    replicas
}

fn what_is_deleted_comes_back(installation: &Installation, replicas: &[Replica]) {
    let (admin, bundle) = (&installation.plane.admin, installation.ca_bundle());
    let mut hook = admin.get(WEBHOOKS)["webhooks"][0].take();
    hook["clientConfig"]["caBundle"].take();
    admin.patch(WEBHOOKS, &json!({"webhooks": [hook]}));
    eventually("the bundle is back", || installation.ca_bundle() == bundle);

    admin.delete(&format!("{SECRETS}/kubectl-precis-ca"));
    eventually("both serve from a new authority", || {
        let new = installation.ca_bundle();
        !new.contains(&bundle) && replicas.iter().all(|replica| is_signed_by(replica, &new))
    });
}
