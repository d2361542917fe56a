//! Runs the recordings in `operators/`, which real operators made of objects that were broken on
//! purpose. docs/causes.md says how they were made.
//!
//! Each file starts with a comment that holds its [`Answer`] as YAML.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::run::{ROOT, precis};

/// The recordings whose answer is not found, and why.
const STILL_WRONG: [(&str, &str); 2] = [
    (
        "cluster-api/quota",
        "The refusal is only in the controller's log, and half an hour is not yet too long for a machine.",
    ),
    (
        "cnpg/backup-missing-cluster",
        "The reference has no kind, and the Event that names it is over 20 minutes old by `now`.",
    ),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    /// What was done to the objects.
    why: String,
    /// The arguments that name the object to ask about.
    args: Vec<String>,
    now: String,
    /// Any of these is right.
    states: Vec<String>,
    /// The message or the next step must have one word of each group.
    #[serde(default)]
    says: Vec<Vec<String>>,
    /// The message and the next step must have none of these.
    #[serde(default)]
    absent: Vec<String>,
}

impl Answer {
    fn read(file: &Path) -> Self {
        let text = fs::read_to_string(file).unwrap();
        let header: Vec<&str> = text
            .lines()
            .map_while(|line| line.strip_prefix("# "))
            .collect();
        serde_saphyr::from_str(&header.join("\n")).unwrap()
    }

    fn accepts(&self, state: &str, verdict: &str) -> bool {
        let verdict = verdict.to_lowercase();
        let has = |word: &String| verdict.contains(&word.to_lowercase());
        self.states.iter().any(|right| right == state)
            && self.says.iter().all(|group| group.iter().any(has))
            && !self.absent.iter().any(has)
    }
}

fn check(operator: &str, recordings: usize) {
    let folder = Path::new(ROOT).join("tests/offline/operators");
    let files = Vec::from_iter(fs::read_dir(folder.join(operator)).unwrap());
    assert_eq!(files.len(), recordings);
    for file in files {
        let file = file.unwrap().path();
        let name = format!("{operator}/{}", file.file_stem().unwrap().display());
        let answer = Answer::read(&file);
        let mut args = vec!["--local", "-f", file.to_str().unwrap(), "-o", "json"];
        args.extend(["--now", &answer.now]);
        args.extend(answer.args.iter().map(String::as_str));
        let item = precis(&args).items().remove(0);

        let state = item["state"].as_str().unwrap();
        let verdict = format!("{} {}", item["message"], item["next"]);
        let is_right = answer.accepts(state, &verdict);
        let report = format!("{name}: {}\n{state}: {verdict}", answer.why);
        if STILL_WRONG.iter().any(|(wrong, _)| *wrong == name) {
            assert!(!is_right, "right, but listed as wrong: {report}");
            assert!(
                !matches!(state, "Ready" | "Running" | "Finished"),
                "{report}"
            );
        } else {
            assert!(is_right, "{report}");
        }
    }
}

#[test]
fn tekton() {
    check("tekton", 16);
}

#[test]
fn cloudnative_pg() {
    check("cnpg", 16);
}

#[test]
fn cluster_api() {
    check("cluster-api", 13);
}

#[test]
fn refusals_by_each_kind_of_policy() {
    check("admission", 9);
}
