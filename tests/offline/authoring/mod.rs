//! The `printer` commands.

mod commands;
#[cfg(unix)]
mod docs;
mod index;
#[cfg(unix)]
mod manual;
mod test;

use std::fs;

use crate::run::{self, Outcome};

/// A scratch folder to run commands in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Its `config` is the user's config folder.
    pub fn precis(&self, line: &str) -> Outcome {
        let mut command = run::command();
        command
            .current_dir(&self.0)
            .env("XDG_CONFIG_HOME", self.0.path().join("config"));
        run::finish(command.args(line.split(' ')), b"")
    }
}

/// A Printer for Backups, with this in its spec.
pub fn printer(spec: &str) -> String {
    let head =
        "apiVersion: kubectl-precis.dev/v1alpha1\nkind: Printer\nmetadata: {name: backups}\nspec:";
    format!(
        "{head}\n  match: {{group: example.com, kinds: [Backup]}}\n  {}\n",
        spec.replace('\n', "\n  ")
    )
}
