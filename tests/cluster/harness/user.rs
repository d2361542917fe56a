//! Acting on the cluster as one identity.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use kube::config::{KubeConfigOptions, Kubeconfig};
use serde_json::Value;
use tokio::runtime::Runtime;

use super::{OutputExt, ROOT};

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// An identity, with a kubeconfig and a home folder of its own.
#[derive(Clone)]
pub struct User {
    pub name: String,
    pub kubeconfig: PathBuf,
    home: PathBuf,
    kubectl: &'static Path,
    client: kube::Client,
}

impl User {
    pub(super) fn new(name: &str, home: PathBuf, config: &Value, kubectl: &'static Path) -> Self {
        let kubeconfig = home.join("kubeconfig");
        std::fs::write(&kubeconfig, config.to_string()).unwrap();
        let client = RUNTIME.block_on(async {
            let file = Kubeconfig::read_from(&kubeconfig).unwrap();
            let options = KubeConfigOptions::default();
            let mut config = kube::Config::from_custom_kubeconfig(file, &options)
                .await
                .unwrap();
            config.default_retry = false;
            config.proxy_url = None;
            kube::Client::try_from(config).unwrap()
        });
        Self {
            name: name.to_owned(),
            kubeconfig,
            home,
            kubectl,
            client,
        }
    }

    /// A command that starts in the repository, finds kubectl, and sees none of the developer's
    /// settings.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let path = [
            self.kubectl.parent().unwrap(),
            Path::new("/usr/bin"),
            Path::new("/bin"),
        ];
        let mut command = Command::new(program.as_ref());
        command
            .env_clear()
            .env("PATH", std::env::join_paths(path).unwrap());
        command
            .env("HOME", &self.home)
            .env("KUBECONFIG", &self.kubeconfig)
            .current_dir(ROOT);
        command
    }

    /// Runs our binary.
    pub fn precis(&self, args: &[&str]) -> Output {
        self.command(env!("CARGO_BIN_EXE_kubectl-precis"))
            .args(args)
            .output()
            .unwrap()
    }

    pub fn kubectl(&self, args: &[&str]) -> Output {
        self.kubectl_with_input(args, "")
    }

    pub fn kubectl_with_input(&self, args: &[&str], input: &str) -> Output {
        let mut command = self.command(self.kubectl);
        command
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            child.wait_with_output().unwrap()
        })
    }

    /// Applies YAML or JSON, server-side.
    #[track_caller]
    pub fn apply(&self, yaml: &str) {
        self.kubectl_with_input(&["apply", "--server-side", "-f", "-"], yaml)
            .success();
    }

    /// Applies CRDs, and waits until they are served.
    #[track_caller]
    pub fn apply_crds(&self, yaml: &str) {
        self.apply(yaml);
        // `kubectl wait` fails, rather than waits, while a CRD has no conditions.
        super::eventually("the CRDs are established", || {
            let wait = ["wait", "--for=condition=Established", "-f", "-"];
            self.kubectl_with_input(&wait, yaml).status.success()
        });
    }

    /// One API request, without the cost of starting kubectl. A PATCH is a merge patch.
    pub fn request(&self, method: &str, path: &str, body: &Value) -> kube::Result<Value> {
        let media = if method == "PATCH" {
            "merge-patch+json"
        } else {
            "json"
        };
        let request = http::Request::builder()
            .method(method)
            .uri(path)
            .header("content-type", format!("application/{media}"))
            .body(if body.is_null() {
                Vec::new()
            } else {
                body.to_string().into_bytes()
            });
        RUNTIME.block_on(self.client.request(request.unwrap()))
    }

    /// Sends a request as it is, and returns whatever the server answers.
    pub fn forward(&self, request: http::Request<()>) -> http::Response<bytes::Bytes> {
        RUNTIME.block_on(async {
            let (head, body) = self
                .client
                .send(request.map(|()| Vec::new().into()))
                .await
                .unwrap()
                .into_parts();
            http::Response::from_parts(head, body.collect_bytes().await.unwrap())
        })
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        // The API server answers 429 while it fills its cache of a new kind.
        let mut answer = Ok(Value::Null);
        super::eventually("the API server has time", || {
            answer = self.request("GET", path, &Value::Null);
            !matches!(&answer, Err(kube::Error::Api(status)) if status.code == 429)
        });
        answer.unwrap()
    }

    #[track_caller]
    pub fn create(&self, collection: &str, object: &Value) -> Value {
        self.request("POST", collection, object).unwrap()
    }

    #[track_caller]
    pub fn patch(&self, path: &str, patch: &Value) -> Value {
        self.request("PATCH", path, patch).unwrap()
    }

    #[track_caller]
    pub fn delete(&self, path: &str) {
        // Orphaning, the default for Jobs, would wait for a garbage collector that is not running.
        let options = serde_json::json!({"propagationPolicy": "Background"});
        self.request("DELETE", path, &options).unwrap();
    }

    #[track_caller]
    pub fn create_namespace(&self, name: &str) {
        self.create(
            "/api/v1/namespaces",
            &serde_json::json!({"metadata": {"name": name}}),
        );
    }
}
