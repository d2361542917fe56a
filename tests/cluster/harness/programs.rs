//! Finds or installs etcd, kube-apiserver, kubectl and helm.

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
            let [etcd, apiserver, kubectl] = obtain(
                ["etcd", "kube-apiserver", "kubectl"],
                "control-plane",
                &CONTROL_PLANE,
            )?;
            Ok(Programs {
                etcd,
                apiserver,
                kubectl,
            })
        });
        or_skip(&FOUND)
    }
}

/// Like [`Programs::get`], for the tests of the chart.
pub fn helm() -> Option<&'static Path> {
    static FOUND: LazyLock<Result<[PathBuf; 1], String>> =
        LazyLock::new(|| obtain(["helm"], "helm", &["kubernetes-helm=4"]));
    or_skip(&FOUND).map(|[helm]| helm.as_path())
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

/// Finds the programs, or else installs `packages` into a folder of this name under `target`.
fn obtain<const N: usize>(
    programs: [&str; N],
    folder: &str,
    packages: &[&str],
) -> Result<[PathBuf; N], String> {
    let among = |folders: &[PathBuf]| -> Option<[PathBuf; N]> {
        programs
            .iter()
            .filter_map(|program| find(program, folders))
            .collect::<Vec<_>>()
            .try_into()
            .ok()
    };
    if let Some(found) = among(&search_path()) {
        return Ok(found);
    }
    let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    let bin = [prefix.join("bin")];
    // A runner that starts a process for each test must still install only once.
    let lock = File::create(prefix.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    if let Some(found) = among(&bin) {
        return Ok(found);
    }

    let programs = programs.join(", ");
    let installer = ["micromamba", "mamba", "conda"]
        .iter()
        .find_map(|installer| find(installer, &search_path()));
    let installer = installer.ok_or(format!(
        "this needs {programs} in KUBEBUILDER_ASSETS or PATH, or else micromamba, mamba or conda to install from"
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
    among(&bin)
        .filter(|_| output.status.success())
        .ok_or_else(|| {
            let stderr = String::from_utf8_lossy(&output.stderr);
            format!(
                "{} did not install {programs}: {}",
                installer.display(),
                stderr.trim()
            )
        })
}

/// Unlike `eprintln!`, a direct write is not captured when the test passes.
fn announce(message: &str) {
    let _ = std::io::stderr().write_all(format!("\n*** {message}\n").as_bytes());
}
