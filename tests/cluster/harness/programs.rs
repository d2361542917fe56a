//! Finds or installs etcd, kube-apiserver and kubectl.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const PACKAGES: [&str; 3] = ["kubernetes-server=1.34.3", "kubernetes-client=1.34.3", "etcd"];

pub struct Programs {
    pub etcd: PathBuf,
    pub apiserver: PathBuf,
    pub kubectl: PathBuf,
}

impl Programs {
    /// `None` means that the calling test is skipped, which this announces, or fails in CI.
    pub fn get() -> Option<&'static Self> {
        static FOUND: LazyLock<Result<Programs, String>> =
            LazyLock::new(|| Programs::among(&search_path()).map_or_else(install, Ok));

        let cause = match &*FOUND {
            Ok(programs) => return Some(programs),
            Err(cause) => cause,
        };
        assert!(env::var_os("CI").is_none(), "CI may not skip the cluster tests: {cause}");
        let test = std::thread::current().name().unwrap_or("a cluster test").to_owned();
        announce(&format!("SKIPPED, NOT PASSED: {test}: {cause}"));
        None
    }

    fn among(folders: &[PathBuf]) -> Option<Self> {
        Some(Self {
            etcd: find("etcd", folders)?,
            apiserver: find("kube-apiserver", folders)?,
            kubectl: find("kubectl", folders)?,
        })
    }
}

fn search_path() -> Vec<PathBuf> {
    let assets = env::var_os("KUBEBUILDER_ASSETS").map(PathBuf::from);
    let path = env::var_os("PATH").unwrap_or_default();
    assets.into_iter().chain(env::split_paths(&path)).collect()
}

fn find(program: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    folders.iter().map(|folder| folder.join(program)).find(|path| path.is_file())
}

fn install() -> Result<Programs, String> {
    let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("control-plane");
    let bin = [prefix.join("bin")];
    // A runner that starts a process for each test must still install only once.
    let lock = File::create(prefix.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    if let Some(programs) = Programs::among(&bin) {
        return Ok(programs);
    }

    let installer =
        ["micromamba", "mamba", "conda"].iter().find_map(|installer| find(installer, &search_path())).ok_or(
            "etcd, kube-apiserver and kubectl are not all in KUBEBUILDER_ASSETS or PATH, \
             and there is no micromamba, mamba or conda to install them",
        )?;
    announce(&format!("installing {} into {}", PACKAGES.join(", "), prefix.display()));
    let output = Command::new(&installer)
        .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"])
        .arg("--prefix")
        .arg(&prefix)
        .args(PACKAGES)
        .output()
        .map_err(|error| format!("cannot run {}: {error}", installer.display()))?;
    Programs::among(&bin).filter(|_| output.status.success()).ok_or_else(|| {
        let stderr = String::from_utf8_lossy(&output.stderr);
        format!("{} did not install the control plane: {}", installer.display(), stderr.trim())
    })
}

/// Unlike `eprintln!`, a direct write is not captured when the test passes.
fn announce(message: &str) {
    let _ = std::io::stderr().write_all(format!("\n*** {message}\n").as_bytes());
}
