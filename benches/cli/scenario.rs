//! The files in `growth/`, each of which makes one thing about some objects grow.
//!
//! A file starts with its title and `# run:` lines, which are commands. What follows `# repeat:` is
//! repeated up to an optional `# end:`, with `$N` for the repetition and `$COUNT` for their number.

use std::fs;
use std::path::Path;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/cli/growth");

pub struct Scenario(String);

impl Scenario {
    pub fn all() -> Vec<Self> {
        let mut files: Vec<_> = fs::read_dir(FOLDER)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        files.sort();
        files
            .iter()
            .map(|file| Self(fs::read_to_string(file).unwrap()))
            .collect()
    }

    pub fn title(&self) -> &str {
        self.0.lines().next().unwrap().trim_start_matches("# ")
    }

    pub fn commands(&self) -> impl Iterator<Item = &str> {
        self.0
            .lines()
            .filter_map(|line| line.strip_prefix("# run: "))
    }

    /// Writes the objects to `file`, and returns the flags with which a command reads them.
    pub fn write(&self, count: usize, file: &Path) -> [String; 3] {
        let mut parts = self.0.split("# repeat:\n");
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let (repeated, tail) = part.split_once("# end:\n").unwrap_or((part, ""));
            for number in 0..count {
                text += &repeated.replace("$N", &number.to_string());
            }
            text += tail;
        }
        fs::write(file, text.replace("$COUNT", &count.to_string())).unwrap();
        [
            "--local".to_owned(),
            format!("--filename={}", file.display()),
            "--now=2026-01-01T00:10:00Z".to_owned(),
        ]
    }
}
