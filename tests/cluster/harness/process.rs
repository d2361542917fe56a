//! Child processes that never outlive the tests.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::net::{SocketAddr, TcpListener};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU16, Ordering};

use rustix::process::{Pid, Signal, kill_process};

/// A background process whose output goes to a file. Dropping it kills it.
pub struct Process {
    child: Child,
    log: PathBuf,
    reaper: Option<Reaper>,
}

impl Process {
    pub fn spawn(command: &mut Command, log: PathBuf) -> Self {
        let file = File::create(&log).unwrap();
        command
            .stdin(Stdio::null())
            .stdout(file.try_clone().unwrap())
            .stderr(file);
        let child = command
            .spawn()
            .unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let reaper = Some(Reaper::new(r#"kill -9 "$0""#, child.id().to_string()));
        Self { child, log, reaper }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().unwrap()?;
        // The id is now free for another process to take.
        self.reaper = None;
        Some(status)
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap_or_default()).into_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.reaper = None;
        let _ = self.child.wait();
    }
}

/// Runs a script if the tests end without dropping this: it was in a static, or they were killed.
pub struct Reaper(Child);

impl Reaper {
    pub fn of_folder(folder: &Path) -> Self {
        Self::new(r#"sleep 1; rm -rf "$0""#, folder)
    }

    fn new(script: &str, argument: impl AsRef<OsStr>) -> Self {
        let shell = Command::new("/bin/sh")
            .args(["-c", &format!("read -r _; {script}")])
            .arg(argument)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        Self(shell.unwrap())
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An unused loopback address, below the ports that outgoing connections take at any moment.
pub fn free_address() -> SocketAddr {
    static NEXT: LazyLock<AtomicU16> = LazyLock::new(|| fastrand::u16(12_000..31_000).into());
    loop {
        let address = SocketAddr::from(([127, 0, 0, 1], NEXT.fetch_add(1, Ordering::Relaxed)));
        if TcpListener::bind(address).is_ok() {
            return address;
        }
    }
}

/// Assertions on a finished command.
pub trait OutputExt {
    /// Asserts that it succeeded, and returns its stdout.
    fn success(self) -> String;
    /// Asserts that it failed, and returns its stderr.
    fn failure(self) -> String;
}

impl OutputExt for Output {
    #[track_caller]
    fn success(self) -> String {
        assert!(self.status.success(), "{self:?}");
        String::from_utf8(self.stdout).unwrap()
    }

    #[track_caller]
    fn failure(self) -> String {
        assert!(!self.status.success(), "{self:?}");
        String::from_utf8(self.stderr).unwrap()
    }
}
