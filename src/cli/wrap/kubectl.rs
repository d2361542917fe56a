//! Finds the real kubectl, and becomes it.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use crate::cli::console::Console;
use crate::source::programs;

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
    let error = match try_hand_over(words) {
        Ok(code) => return code,
        Err(error) => error,
    };
    Console::default().error(&error);
    // These are the codes that a shell gives.
    ExitCode::from(match error {
        Error::NotFound(_) => 127,
        Error::Loop(_) | Error::Start(..) => 126,
    })
}

fn try_hand_over(words: &[OsString]) -> Result<ExitCode, Error> {
    let name = match env::var_os(PROGRAM) {
        Some(name) if !name.is_empty() => name,
        _ => "kubectl".into(),
    };
    let program = find(&name).ok_or(Error::NotFound(name))?;
    let depth = env::var(DEPTH).unwrap_or_default().parse().unwrap_or(0);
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

/// Looks for a program as a shell would, but passes over this wrapper.
fn find(name: &OsStr) -> Option<PathBuf> {
    let mut files = programs::find_all(Path::new(name)).into_iter();
    files.find(|file| !is_this_program(file) && !is_script_that_wraps(file))
}

fn is_this_program(file: &Path) -> bool {
    match (
        env::current_exe().and_then(fs::canonicalize),
        fs::canonicalize(file),
    ) {
        (Ok(this), Ok(that)) => this == that,
        _ => false,
    }
}

/// Whether the file is a script that calls `kubectl-precis wrap`.
fn is_script_that_wraps(file: &Path) -> bool {
    let mut start = Vec::new();
    if let Ok(file) = File::open(file) {
        let _ = file.take(4096).read_to_end(&mut start);
    }
    if !start.starts_with(b"#!") {
        return false;
    }
    let script = String::from_utf8_lossy(&start).replace(['"', '\''], "");
    script
        .lines()
        .any(|line| !line.trim_start().starts_with('#') && line.contains("kubectl-precis wrap"))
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
