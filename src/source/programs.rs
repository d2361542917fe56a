//! Finds programs as a shell does.

use std::env;
use std::path::{Path, PathBuf};

/// The files that a command may stand for, the one that a shell would run first.
pub fn find_all(command: &Path) -> Vec<PathBuf> {
    let folders: Vec<PathBuf> = if is_bare(command) {
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
    } else {
        vec![PathBuf::new()]
    };
    let mut files = Vec::new();
    for folder in folders {
        // An empty entry of PATH is the working folder. Without `./`, the name would be looked up
        // in PATH again.
        let file = Path::new(".").join(folder).join(command);
        if !env::consts::EXE_EXTENSION.is_empty() {
            files.push(file.with_extension(env::consts::EXE_EXTENSION));
        }
        files.push(file);
    }
    files.retain(|file| is_executable(file));
    files
}

/// Whether a command is a name to look up in PATH, and not a path.
pub fn is_bare(command: &Path) -> bool {
    command.components().count() == 1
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
