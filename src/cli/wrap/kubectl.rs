//! Finds the real kubectl, and becomes it.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, iter};

use crate::cli::console::Console;

/// Names a program to run in kubectl's place, such as kubecolor.
const PROGRAM: &str = "KUBECTL_PRECIS_KUBECTL";
/// Counts the wrappers above this one. Some nesting is proper: a plugin may call kubectl.
const DEPTH: &str = "KUBECTL_PRECIS_DEPTH";
const DEEPEST: u32 = 8;

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("cannot find {0:?}, other than this wrapper; add it to PATH or set {PROGRAM}")]
    NotFound(OsString),
    #[error("{} calls this wrapper again and again; set {PROGRAM} to the real kubectl", .0.display())]
    Loop(PathBuf),
    #[error("cannot run {}: {}", .0.display(), .1)]
    Start(PathBuf, io::Error),
}

/// On Unix this returns only if kubectl could not be started.
pub fn hand_over(words: &[OsString]) -> ExitCode {
    try_hand_over(words).unwrap_or_else(|error| {
        let code = if matches!(error, Error::NotFound(_)) {
            127
        } else {
            126
        };
        Console::default().error(error);
        ExitCode::from(code)
    })
}

fn try_hand_over(words: &[OsString]) -> Result<ExitCode, Error> {
    let chosen = env::var_os(PROGRAM).filter(|name| !name.is_empty());
    let name = chosen.unwrap_or_else(|| "kubectl".into());
    let program = find(&name).ok_or(Error::NotFound(name))?;
    let depth = env::var(DEPTH)
        .ok()
        .and_then(|depth| depth.parse().ok())
        .unwrap_or(0);
    if depth >= DEEPEST {
        return Err(Error::Loop(program));
    }
    let mut command = Command::new(&program);
    command.args(words).env(DEPTH, (depth + 1).to_string());
    // kubecolor calls kubectl, which may be this wrapper. That one must not call kubecolor.
    if program.file_stem() != Some(OsStr::new("kubectl")) {
        command.env_remove(PROGRAM);
    }
    become_it(&mut command).map_err(|cause| Error::Start(program, cause))
}

fn find(name: &OsStr) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_bare = Path::new(name).components().count() == 1;
    let folders: Vec<PathBuf> = if is_bare {
        env::split_paths(&path).collect()
    } else {
        vec![PathBuf::new()]
    };
    let spellings = |file: PathBuf| {
        let suffixed = (!env::consts::EXE_EXTENSION.is_empty())
            .then(|| file.with_extension(env::consts::EXE_EXTENSION));
        suffixed.into_iter().chain(iter::once(file))
    };
    // An empty entry of PATH is the working folder, and a bare name would be looked up in PATH again.
    let mut files = folders
        .iter()
        .flat_map(|folder| spellings(Path::new(".").join(folder).join(name)));
    files.find(|file| is_executable(file) && !leads_back_here(file))
}

/// Whether it is a link to this program, or a script that calls `kubectl-precis wrap`.
fn leads_back_here(file: &Path) -> bool {
    let ourselves = env::current_exe().and_then(fs::canonicalize).ok();
    let mut start = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(4096).read_to_end(&mut start));
    let is_shim = start.starts_with(b"#!") && {
        let script = String::from_utf8_lossy(&start).replace(['"', '\''], "");
        script
            .lines()
            .any(|line| !line.trim_start().starts_with('#') && line.contains("kubectl-precis wrap"))
    };
    is_shim
        || ourselves
            .is_some_and(|ourselves| fs::canonicalize(file).is_ok_and(|file| file == ourselves))
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata()
        .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(file: &Path) -> bool {
    file.is_file()
}

#[cfg(unix)]
fn become_it(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

/// Windows has no exec. Ctrl-C reaches both processes, and only kubectl should act on it.
#[cfg(not(unix))]
fn become_it(command: &mut Command) -> io::Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let _context = runtime.enter();
    let _interrupts = tokio::signal::windows::ctrl_c()?;
    std::process::exit(command.status()?.code().unwrap_or(1))
}
