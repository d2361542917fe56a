//! Starts and stops etcd and kube-apiserver. No kubelet runs, and controllers only on request.

use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Condvar, Mutex, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::pki::{Authority, Pair};
use super::process::Reaper;
use super::programs::{self, Programs};
use super::{OutputExt, Process, Request, User, audit, eventually, free_address};

/// A control plane, stopped when dropped.
pub struct ControlPlane {
    /// May do anything, and is left out of the audit log.
    pub admin: User,
    // Fields drop in order: the processes stop before their files go.
    apiserver: Mutex<Option<Process>>,
    _etcd: Process,
    setup: Setup,
    _slot: Option<Slot>,
}

impl ControlPlane {
    /// The control plane that tests share. `None` means that the test is skipped.
    pub fn shared() -> Option<&'static Self> {
        static SHARED: OnceLock<ControlPlane> = OnceLock::new();
        let programs = Programs::get()?;
        Some(SHARED.get_or_init(|| Self::launch(programs, None)))
    }

    /// A control plane for one test. It waits its turn if others are running.
    pub fn start() -> Option<Self> {
        Some(Self::launch(Programs::get()?, Some(Slot::take())))
    }

    /// A control plane to keep in a static, for a group of tests. It takes no turn.
    pub fn start_for_group() -> Option<Self> {
        Some(Self::launch(Programs::get()?, None))
    }

    /// Whether control planes can run here. If not, the calling test is announced as skipped.
    pub fn is_available() -> bool {
        Programs::get().is_some()
    }

    fn launch(programs: &'static Programs, slot: Option<Slot>) -> Self {
        let setup = Setup::new(programs);
        let admin = setup.user_in_group("admin", "system:masters");
        let plane = Self {
            admin,
            apiserver: Mutex::new(None),
            _etcd: setup.etcd(),
            setup,
            _slot: slot,
        };
        // The API server exits if etcd takes long to answer.
        eventually("etcd listens", || {
            TcpStream::connect(plane.setup.etcd).is_ok()
        });
        plane.restart_apiserver(|| ());
        plane
    }

    /// Kills the API server, calls `meanwhile`, and waits until a new one is ready.
    pub fn restart_apiserver(&self, meanwhile: impl FnOnce()) {
        let mut running = self.apiserver.lock().unwrap();
        *running = None;
        meanwhile();
        let apiserver = running.insert(self.setup.apiserver());
        let mut restarts = 0;
        eventually("kube-apiserver is ready", || {
            // It has deadlines of its own for starting, and exits if a busy machine makes it miss one.
            if apiserver.exit_status().is_some() {
                assert!(restarts < 3, "kube-apiserver: {}", apiserver.log());
                restarts += 1;
                *apiserver = self.setup.apiserver();
            }
            self.admin
                .request("GET", "/api/v1/namespaces/default", &Value::Null)
                .is_ok()
                && self
                    .admin
                    .kubectl(&["get", "--raw", "/readyz"])
                    .status
                    .success()
        });
    }

    /// Starts the scheduler and the controllers of workloads, claims and quotas. They stop when the
    /// result is dropped. `None` means that the test is skipped.
    pub fn start_controllers(&self) -> Option<[Process; 2]> {
        let [manager, scheduler] = programs::controllers()?;
        let start = |program: &Path, flags: &[&str], log: &str| {
            let mut command = self.setup.command(program);
            command.arg("--kubeconfig").arg(&self.admin.kubeconfig);
            command
                .args(["--leader-elect=false", "--secure-port=0"])
                .args(flags);
            Process::spawn(&mut command, self.setup.path(log))
        };
        let chosen = "--controllers=deployment,replicaset,statefulset,job,resourcequota,persistentvolume-binder";
        Some([
            start(manager, &[chosen], "manager.log"),
            start(scheduler, &[], "scheduler.log"),
        ])
    }

    /// A signed-in user who has no rights until a test binds a role to the name.
    pub fn user(&self, name: &str) -> User {
        self.setup.user_in_group(name, "testers")
    }

    /// An existing ServiceAccount, signed in with a token of its own.
    pub fn service_account(&self, namespace: &str, name: &str) -> User {
        let token = self
            .admin
            .kubectl(&["create", "token", "-n", namespace, name])
            .success();
        let name = format!("system:serviceaccount:{namespace}:{name}");
        self.setup.user(&name, &json!({"token": token.trim()}))
    }

    /// Every request that `user` has made, oldest first.
    pub fn requests_by(&self, user: &User) -> Vec<Request> {
        audit::requests(&self.setup.path("audit.log"), &user.name)
    }

    /// A new empty folder that goes with the control plane.
    pub fn scratch(&self) -> PathBuf {
        self.setup.scratch()
    }
}

/// The files and addresses that stay the same when the API server restarts.
struct Setup {
    programs: &'static Programs,
    authority: Authority,
    etcd: SocketAddr,
    apiserver: SocketAddr,
    service_range: String,
    folder: TempDir,
    _reaper: Reaper,
}

impl Setup {
    fn new(programs: &'static Programs) -> Self {
        let folder = TempDir::with_prefix("kubectl-precis-").unwrap();
        let authority = Authority::generate();
        let serving = authority.server("127.0.0.1");
        let tokens = rcgen::KeyPair::generate().unwrap();
        for (name, text) in [
            ("ca.crt", authority.certificate()),
            ("tls.crt", serving.certificate),
            ("tls.key", serving.key),
            ("tokens.key", tokens.serialize_pem()),
            ("tokens.pub", tokens.public_key_pem()),
            ("audit.yaml", audit::POLICY.to_owned()),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self {
            programs,
            authority,
            etcd: free_address(),
            apiserver: free_address(),
            // The API server dials a webhook at its Service's address, so that must be loopback.
            service_range: format!("127.{}.{}.0/24", fastrand::u8(1..255), fastrand::u8(..)),
            _reaper: Reaper::of_folder(folder.path()),
            folder,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn scratch(&self) -> PathBuf {
        TempDir::new_in(&self.folder).unwrap().keep()
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(&self.folder);
        command
    }

    fn etcd(&self) -> Process {
        let (client, peer) = (self.etcd, free_address());
        let mut command = self.command(&self.programs.etcd);
        command
            .args(["--data-dir=etcd", "--unsafe-no-fsync"])
            .args([
                format!("--listen-client-urls=http://{client}"),
                format!("--advertise-client-urls=http://{client}"),
                format!("--listen-peer-urls=http://{peer}"),
                format!("--initial-advertise-peer-urls=http://{peer}"),
                format!("--initial-cluster=default=http://{peer}"),
            ]);
        Process::spawn(&mut command, self.path("etcd.log"))
    }

    fn apiserver(&self) -> Process {
        let mut command = self.command(&self.programs.apiserver);
        command.args([
            &format!("--etcd-servers=http://{}", self.etcd),
            &format!("--secure-port={}", self.apiserver.port()),
            &format!("--service-cluster-ip-range={}", self.service_range),
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--tls-cert-file=tls.crt",
            "--tls-private-key-file=tls.key",
            "--client-ca-file=ca.crt",
            "--authorization-mode=RBAC",
            "--service-account-issuer=https://127.0.0.1",
            "--service-account-key-file=tokens.pub",
            "--service-account-signing-key-file=tokens.key",
            // No controller makes each namespace's default ServiceAccount.
            "--disable-admission-plugins=ServiceAccount",
            "--audit-policy-file=audit.yaml",
            "--audit-log-path=audit.log",
        ]);
        Process::spawn(&mut command, self.path("apiserver.log"))
    }

    fn user_in_group(&self, name: &str, group: &str) -> User {
        let Pair { certificate, key } = self.authority.client(name, group);
        let credentials = json!({
            "client-certificate-data": BASE64_STANDARD.encode(certificate),
            "client-key-data": BASE64_STANDARD.encode(key),
        });
        self.user(name, &credentials)
    }

    fn user(&self, name: &str, credentials: &Value) -> User {
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "users": [{"name": "test", "user": credentials}],
            "clusters": [{"name": "test", "cluster": {
                "server": format!("https://{}", self.apiserver),
                "certificate-authority-data": BASE64_STANDARD.encode(self.authority.certificate()),
            }}],
        });
        User::new(name, self.scratch(), &config, &self.programs.kubectl)
    }
}

/// A turn to run a control plane: each takes a whole core to start.
struct Slot;

static FREE_SLOTS: Mutex<u8> = Mutex::new(2);
static SLOT_FREED: Condvar = Condvar::new();

impl Slot {
    fn take() -> Self {
        *SLOT_FREED
            .wait_while(FREE_SLOTS.lock().unwrap(), |free| *free == 0)
            .unwrap() -= 1;
        Self
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        *FREE_SLOTS.lock().unwrap() += 1;
        SLOT_FREED.notify_one();
    }
}
