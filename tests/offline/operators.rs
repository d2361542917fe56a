//! Runs the recordings in `operators/`, which real operators made of objects that were broken on
//! purpose. docs/causes.md says how they were made.
//!
//! Each file starts with a comment that holds its [`Answer`] as YAML. It is tried with the built-in
//! Printers, and without them, as an operator that is new to us would be.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::run::{ROOT, precis};

/// Printers that take the built-ins' place and say nothing, which leaves all to the walk.
const NO_PRINTERS: &str = "tests/offline/operators/no-printers.yaml";

/// The recordings whose answer is not found without a Printer, and why.
const WRONG_WITHOUT_PRINTERS: [(&str, &str); 2] = [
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

    fn accepts(&self, verdict: &Verdict) -> bool {
        let words = verdict.words.to_lowercase();
        let has = |word: &String| words.contains(&word.to_lowercase());
        self.states.contains(&verdict.state)
            && self.says.iter().all(|group| group.iter().any(has))
            && !self.absent.iter().any(has)
    }
}

#[derive(Debug)]
struct Verdict {
    state: String,
    /// The message and the next step.
    words: String,
}

impl Verdict {
    fn of(file: &Path, answer: &Answer, flags: &[&str]) -> Self {
        let mut args = vec!["--local", "-f", file.to_str().unwrap(), "-o", "json"];
        args.extend(["--now", &answer.now]);
        args.extend(flags);
        args.extend(answer.args.iter().map(String::as_str));
        let item = precis(&args).items().remove(0);
        Self {
            state: item["state"].as_str().unwrap().to_owned(),
            words: format!("{} {}", item["message"], item["next"]),
        }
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

        let verdict = Verdict::of(&file, &answer, &[]);
        let why = &answer.why;
        assert!(answer.accepts(&verdict), "{name}: {why}\n{verdict:?}");

        let verdict = Verdict::of(&file, &answer, &["--printers", NO_PRINTERS]);
        let report = format!("{name}, without Printers: {why}\n{verdict:?}");
        if WRONG_WITHOUT_PRINTERS
            .iter()
            .any(|(wrong, _)| *wrong == name)
        {
            assert!(!answer.accepts(&verdict), "listed as wrong: {report}");
            let is_well = matches!(verdict.state.as_str(), "Ready" | "Running" | "Finished");
            assert!(!is_well, "{report}");
        } else {
            assert!(answer.accepts(&verdict), "{report}");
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
