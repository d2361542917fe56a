//! The real manifests on a control plane, and `serve` running with their account's rights.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::{fs, io};

use base64::prelude::{BASE64_STANDARD, Engine};
use rustix::process::Signal;
use serde_json::{Value, json};

use super::{Connection, ControlPlane, OutputExt, Process, Response, User};
use super::{eventually, free_address, retry_if_too_slow};

const NAME: &str = "kubectl-precis";
pub const SERVICE_HOST: &str = "kubectl-precis.kubectl-precis.svc";
pub const WEBHOOKS: &str =
    "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations/kubectl-precis";

pub struct Installation {
    pub plane: ControlPlane,
    /// The server's ServiceAccount.
    pub account: User,
    /// Where the API server calls the webhook.
    pub service: SocketAddr,
}

impl Installation {
    /// Applies the manifests. No Pod runs, so a test starts the replicas.
    pub fn on(plane: ControlPlane) -> Self {
        let manifests = Self::copy_manifests(&plane);
        Self::from_copy(plane, &manifests)
    }

    /// Like [`Self::on`], for a copy of the manifests that the test has changed.
    pub fn from_copy(plane: ControlPlane, manifests: &Path) -> Self {
        lengthen_webhook_timeouts(manifests);
        plane
            .admin
            .kubectl(&["apply", "--server-side", "-k", manifests.to_str().unwrap()])
            .success();
        Self::existing(plane)
    }

    /// Runs `kubectl VERB --server-side` on manifests like those that [`Self::on`] applied.
    pub fn kubectl_on_manifests(&self, verb: &str) -> Output {
        let manifests = Self::copy_manifests(&self.plane);
        lengthen_webhook_timeouts(&manifests);
        self.plane
            .admin
            .kubectl(&[verb, "--server-side", "-k", manifests.to_str().unwrap()])
    }

    fn copy_manifests(plane: &ControlPlane) -> PathBuf {
        let copy = plane.scratch().join("manifests");
        let mut cp = plane.admin.command("cp");
        cp.args(["-R", "manifests"])
            .arg(&copy)
            .output()
            .unwrap()
            .success();
        copy
    }

    /// A copy of the manifests, with a component switched on as their comment says.
    pub fn manifests_with(plane: &ControlPlane, component: &str) -> PathBuf {
        let copy = Self::copy_manifests(plane);
        let file = copy.join("kustomization.yaml");
        let text = fs::read_to_string(&file).unwrap();
        let text = text
            .replace("# components:", "components:")
            .replace(&format!("#   - {component}"), &format!("  - {component}"));
        fs::write(file, text).unwrap();
        copy
    }

    /// For a control plane on which the server's objects were made some other way.
    pub fn existing(plane: ControlPlane) -> Self {
        let spec = &plane
            .admin
            .get(&format!("/api/v1/namespaces/{NAME}/services/{NAME}"))["spec"];
        let service = format!(
            "{}:{}",
            spec["clusterIP"].as_str().unwrap(),
            spec["ports"][0]["port"]
        );
        let service: SocketAddr = service.parse().unwrap();
        assert!(service.ip().is_loopback());
        eventually("Printers are served", || {
            let printers = "/apis/kubectl-precis.dev/v1alpha1/printers";
            plane.admin.request("GET", printers, &Value::Null).is_ok()
        });
        Self {
            account: plane.service_account(NAME, NAME),
            service,
            plane,
        }
    }

    pub fn install_kueue(&self) {
        self.plane
            .admin
            .apply_crds(include_str!("../fixtures/workload-crd.yaml"));
    }

    /// Adds Kueue's queues, and LocalQueue `main` in each of these namespaces. They feed ClusterQueue
    /// `shared`, whose 8 CPUs are in use.
    pub fn install_queues(&self, namespaces: &[&str]) {
        let admin = &self.plane.admin;
        admin.apply_crds(include_str!("../fixtures/queue-crds.yaml"));
        admin.apply(include_str!("../fixtures/full-queue.yaml"));
        for namespace in namespaces {
            let queue = json!({
                "apiVersion": "kueue.x-k8s.io/v1beta2",
                "kind": "LocalQueue",
                "metadata": {"name": "main"},
                "spec": {"clusterQueue": "shared"},
                "status": {"conditions": [{"type": "Active", "status": "True"}]},
            });
            let path = format!("/apis/kueue.x-k8s.io/v1beta2/namespaces/{namespace}/localqueues");
            admin.create(&path, &queue);
        }
    }

    /// Starts the replica that the API server calls, and waits until it is ready.
    pub fn serve(&self, flags: &[&str]) -> Replica {
        self.spawn(self.service, flags).ready()
    }

    /// Starts a replica with the Deployment's command, without waiting for it.
    pub fn spawn(&self, address: SocketAddr, flags: &[&str]) -> Replica {
        let admin = free_address();
        let mut command = self.account.command(env!("CARGO_BIN_EXE_kubectl-precis"));
        let deployment = self.plane.admin.get(&format!(
            "/apis/apps/v1/namespaces/{NAME}/deployments/{NAME}"
        ));
        let words = deployment["spec"]["template"]["spec"]["containers"][0]["command"]
            .as_array()
            .unwrap();
        command.args(words[1..].iter().map(|word| word.as_str().unwrap()));
        command.args([
            format!("--listen={address}"),
            format!("--admin-listen={admin}"),
        ]);
        let process = Process::spawn(command.args(flags), self.plane.scratch().join("serve.log"));
        Replica {
            process,
            address,
            admin,
        }
    }

    /// Waits until the API server has loaded the caBundle, and so calls the webhook.
    pub fn await_webhook(&self) {
        let copied = super::jobs::job(
            "probe",
            json!({"annotations": {super::jobs::KEY: "copied"}}),
        );
        eventually("the webhook is called", || {
            let path = "/apis/batch/v1/namespaces/default/jobs?dryRun=All";
            super::jobs::value(&self.plane.admin.create(path, &copied)).is_none()
        });
    }

    pub fn ca_bundle(&self) -> String {
        let bundle = &self.plane.admin.get(WEBHOOKS)["webhooks"][0]["clientConfig"]["caBundle"];
        let bundle = BASE64_STANDARD
            .decode(bundle.as_str().unwrap_or_default())
            .unwrap();
        String::from_utf8(bundle).unwrap()
    }
}

/// The shipped webhooks have 2 s to answer, and after that the API server goes on without them. A
/// debug build on a busy machine can take longer, so the tests allow the most that Kubernetes does.
fn lengthen_webhook_timeouts(manifests: &Path) {
    let file = manifests.join("webhook.yaml");
    let shipped = fs::read_to_string(&file).unwrap();
    assert!(shipped.contains("timeoutSeconds: 2\n"));
    fs::write(
        file,
        shipped.replace("timeoutSeconds: 2\n", "timeoutSeconds: 30\n"),
    )
    .unwrap();
}

/// One `serve` process, killed when dropped.
pub struct Replica {
    pub process: Process,
    pub address: SocketAddr,
    admin: SocketAddr,
}

impl Replica {
    pub fn ready(mut self) -> Self {
        eventually("the server is ready", || {
            assert!(
                self.process.exit_status().is_none(),
                "the server has stopped"
            );
            self.get("/readyz")
                .is_ok_and(|response| response.status == 200)
        });
        self
    }

    /// Asks the admin port.
    pub fn get(&self, path: &str) -> io::Result<Response> {
        retry_if_too_slow(|| Connection::plain(self.admin)?.request("GET", path, ""))
    }

    /// Posts to the webhook on a new connection, trusting only `bundle`.
    pub fn post(&self, bundle: &str, path: &str, body: &str) -> io::Result<Response> {
        retry_if_too_slow(|| {
            let response = Connection::tls(self.address, bundle)?.request("POST", path, body)?;
            if response.status == 408 {
                return Err(io::ErrorKind::TimedOut.into());
            }
            Ok(response)
        })
    }

    /// A series' value, by its name after `kubectl_precis_`. One that is absent is zero.
    pub fn metric(&self, series: &str) -> f64 {
        let (text, prefix) = (
            self.get("/metrics").unwrap().body,
            format!("kubectl_precis_{series} "),
        );
        text.lines()
            .find_map(|line| line.strip_prefix(&prefix))
            .map_or(0.0, |n| n.parse().unwrap())
    }

    /// A size from Linux's status of the process, in MiB. `VmHWM` is the peak of resident memory.
    pub fn memory(&self, key: &str) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(key)).unwrap();
        let kibibytes: f64 = line.split_whitespace().nth(1).unwrap().parse().unwrap();
        kibibytes / 1024.0
    }

    /// Stops it as Ctrl-C does, so that it gives up the Lease.
    pub fn stop(mut self) {
        self.process.signal(Signal::INT);
        eventually("the server has stopped", || {
            self.process.exit_status().is_some()
        });
        assert!(self.process.exit_status().unwrap().success());
    }

    pub fn leads(&self) -> bool {
        self.metric("leader") > 0.0
    }

    /// How often this replica has become the leader. One that is kept from running loses the Lease.
    pub fn terms(&self) -> usize {
        self.logged("leading").len()
    }

    /// The log lines that have this message.
    pub fn logged(&self, message: &str) -> Vec<Value> {
        let log = self.process.log();
        let lines = log
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok());
        lines.filter(|line| line["message"] == message).collect()
    }
}

impl Drop for Replica {
    #[expect(clippy::print_stderr, reason = "a failed test shows the server's side")]
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!(
                "--- the server on {}:\n{}",
                self.address,
                self.process.log()
            );
        }
    }
}
