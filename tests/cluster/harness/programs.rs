//! Finds or installs etcd, the programs of Kubernetes and helm.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const CONTROL_PLANE: [&str; 3] = [
    "kubernetes-server=1.34.3",
    "kubernetes-client=1.34.3",
    "etcd",
];

pub struct Programs {
    pub etcd: PathBuf,
    pub apiserver: PathBuf,
    pub kubectl: PathBuf,
}

impl Programs {
    /// `None` means that the calling test is skipped, which this announces, or fails in CI.
    pub fn get() -> Option<&'static Self> {
        static FOUND: LazyLock<Result<Programs, String>> = LazyLock::new(|| {
            let names = ["etcd", "kube-apiserver", "kubectl"];
            let [etcd, apiserver, kubectl] = match find_all(names, &search_path()) {
                Some(found) => found,
                None => install(names, "control-plane", &CONTROL_PLANE)?,
            };
            Ok(Programs {
                etcd,
                apiserver,
                kubectl,
            })
        });
        or_skip(&FOUND)
    }
}

/// Like [`Programs::get`], for the tests that need kube-controller-manager and kube-scheduler.
pub fn controllers() -> Option<&'static [PathBuf; 2]> {
    static FOUND: LazyLock<Result<[PathBuf; 2], String>> = LazyLock::new(|| {
        let names = ["kube-controller-manager", "kube-scheduler"];
        match find_all(names, &search_path()) {
            Some(found) => Ok(found),
            None => install(names, "control-plane", &CONTROL_PLANE),
        }
    });
    or_skip(&FOUND)
}

/// Like [`Programs::get`], for the tests of the chart.
pub fn helm() -> Option<&'static Path> {
    static FOUND: LazyLock<Result<[PathBuf; 1], String>> =
        LazyLock::new(|| match find("helm", &search_path()) {
            Some(helm) if is_helm_4(&helm) => Ok([helm]),
            _ => install(["helm"], "helm", &["kubernetes-helm=4"]),
        });
    or_skip(&FOUND).map(|[helm]| helm.as_path())
}

/// The chart's tests are written for Helm 4, and many machines come with Helm 3.
fn is_helm_4(helm: &Path) -> bool {
    let version = Command::new(helm).args(["version", "--short"]).output();
    version.is_ok_and(|output| output.stdout.starts_with(b"v4."))
}

fn or_skip<T>(found: &Result<T, String>) -> Option<&T> {
    if let Err(cause) = found {
        assert!(
            env::var_os("CI").is_none(),
            "CI may not skip the cluster tests: {cause}"
        );
        let test = std::thread::current()
            .name()
            .unwrap_or("a cluster test")
            .to_owned();
        announce(&format!("SKIPPED, NOT PASSED: {test}: {cause}"));
    }
    found.as_ref().ok()
}

fn search_path() -> Vec<PathBuf> {
    let assets = env::var_os("KUBEBUILDER_ASSETS").map(PathBuf::from);
    let path = env::var_os("PATH").unwrap_or_default();
    assets.into_iter().chain(env::split_paths(&path)).collect()
}

fn find(program: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    folders
        .iter()
        .map(|folder| folder.join(program))
        .find(|path| path.is_file())
}

fn find_all<const N: usize>(programs: [&str; N], folders: &[PathBuf]) -> Option<[PathBuf; N]> {
    let found: Vec<_> = programs
        .iter()
        .filter_map(|program| find(program, folders))
        .collect();
    found.try_into().ok()
}

/// Installs `packages` into a folder of this name under `target`, unless the programs are there.
fn install<const N: usize>(
    programs: [&str; N],
    folder: &str,
    packages: &[&str],
) -> Result<[PathBuf; N], String> {
    let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    let bin = [prefix.join("bin")];
    // A runner that starts a process for each test must still install only once.
    let lock = File::create(prefix.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    if let Some(found) = find_all(programs, &bin) {
        return Ok(found);
    }

    let names = programs.join(", ");
    let installer = ["micromamba", "mamba", "conda"]
        .iter()
        .find_map(|installer| find(installer, &search_path()));
    let installer = installer.ok_or(format!(
        "this needs {names} in KUBEBUILDER_ASSETS or PATH, or else micromamba, mamba or conda to install from"
    ))?;
    announce(&format!(
        "installing {} into {}",
        packages.join(", "),
        prefix.display()
    ));
    let output = Command::new(&installer)
        .args([
            "create",
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel",
            "conda-forge",
        ])
        .arg("--prefix")
        .arg(&prefix)
        .args(packages)
        .output()
        .map_err(|error| format!("cannot run {}: {error}", installer.display()))?;
    find_all(programs, &bin)
        .filter(|_| output.status.success())
        .ok_or_else(|| {
            let stderr = String::from_utf8_lossy(&output.stderr);
            format!(
                "{} did not install {names}: {}",
                installer.display(),
                stderr.trim()
            )
        })
}

/// Unlike `eprintln!`, a direct write is not captured when the test passes.
fn announce(message: &str) {
    let _ = std::io::stderr().write_all(format!("\n*** {message}\n").as_bytes());
}
