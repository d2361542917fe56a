//! Follows a page of the manual: writes the files that it shows, and runs its commands.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub enum Step {
    /// A `yaml` block whose first line is a comment with its name.
    File { name: String, text: String },
    /// A line of a `console` block that starts with `$`, and those below it. In them, `...` stands for any text.
    Command { line: String, output: String },
}

pub fn steps(page: &str) -> Vec<Step> {
    let mut steps = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        if let Some(text) = block.strip_prefix("yaml\n") {
            let name = text.lines().next().unwrap().strip_prefix("# ").unwrap();
            steps.push(Step::File {
                name: name.to_owned(),
                text: text.to_owned(),
            });
        }
        for command in block
            .strip_prefix("console")
            .unwrap_or_default()
            .split("\n$ ")
            .skip(1)
        {
            let (line, output) = command.split_once('\n').unwrap_or((command, ""));
            steps.push(Step::Command {
                line: line.to_owned(),
                output: output.trim_end().to_owned(),
            });
        }
    }
    assert!(!steps.is_empty());
    steps
}

/// Copies what the manual uses of the repository, and returns the folder to work in.
pub fn workshop(scratch: &Path) -> PathBuf {
    let copy = Command::new("cp")
        .args(["-R", "examples", "manifests"])
        .arg(scratch)
        .current_dir(ROOT)
        .status();
    assert!(copy.unwrap().success());
    scratch.join("examples/tutorial")
}

impl Step {
    /// `shell` is `sh` with the environment to run in.
    pub fn take(&self, folder: &Path, mut shell: Command) -> Result<(), String> {
        let (line, expected) = match self {
            Self::File { name, text } => {
                return fs::write(folder.join(name), text).map_err(|error| error.to_string());
            }
            Self::Command { line, output } => (line, output),
        };
        let script = format!(
            "exec 2>&1; {}",
            line.replacen("kubectl precis", "\"$0\"", 1)
        );
        let run = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_kubectl-precis")])
            .current_dir(folder)
            .output()
            .unwrap();
        let printed = String::from_utf8(run.stdout).unwrap();
        let pattern = regex::escape(expected).replace(r"\.\.\.", ".*");
        let fits = regex::Regex::new(&format!("(?s)^{pattern}$"))
            .unwrap()
            .is_match(printed.trim_end());
        if fits && run.status.success() != expected.starts_with("error") {
            return Ok(());
        }
        Err(format!(
            "$ {line}\n{printed}({}), but the manual has:\n{expected}",
            run.status
        ))
    }
}
