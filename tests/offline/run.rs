//! Runs the binary in the repository, with none of the developer's settings.

use std::io::Write;
use std::process::{Command, Stdio};

/// The root of the repository.
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Outcome {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.out, self.err);
        self.out
    }

    /// The `items` of `-o json`.
    #[track_caller]
    pub fn items(self) -> Vec<serde_json::Value> {
        let mut json: serde_json::Value = serde_json::from_str(&self.success()).unwrap();
        serde_json::from_value(json["items"].take()).unwrap()
    }
}

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kubectl-precis"));
    command
        .env_clear()
        .env("HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/nobody"))
        .current_dir(ROOT);
    command
}

pub fn precis(args: &[&str]) -> Outcome {
    precis_with_input(args, b"")
}

pub fn precis_with_input(args: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    finish(command().args(args), input.as_ref())
}

pub fn finish(command: &mut Command, input: &[u8]) -> Outcome {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        code: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}
