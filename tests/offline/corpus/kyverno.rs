//! Kyverno's policy library: the summaries are short, and lose nothing that an admin looks for.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::run::precis;

/// A list may be cut after this many kinds.
const FIRST_FEW: usize = 8;

/// The rows of a folder's index, by column.
fn index(folder: &str) -> Vec<BTreeMap<String, String>> {
    let text = fs::read_to_string(super::path(&format!("{folder}/index.tsv"))).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let headings: Vec<String> = rows.next().unwrap().collect();
    rows.map(|row| headings.iter().cloned().zip(row).collect())
        .collect()
}

/// The summary of each file, in order.
fn summaries(files: &[String], flags: &[&str]) -> Vec<String> {
    let named = files.iter().flat_map(|file| ["-f", file]);
    let args: Vec<&str> = ["--local"]
        .into_iter()
        .chain(flags.iter().copied())
        .chain(named)
        .collect();
    let text = precis(&args).success();
    assert_eq!(text.lines().find(|line| line.contains("<error:")), None);
    let summaries: Vec<String> = text.split("\n\n").map(str::to_owned).collect();
    assert_eq!(summaries.len(), files.len());
    summaries
}

fn library() -> Vec<String> {
    index("kyverno")
        .iter()
        .map(|row| super::path(&format!("kyverno/{}", row["file"])))
        .collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn strings(value: &Value) -> impl Iterator<Item = &str> {
    list(value).iter().filter_map(Value::as_str)
}

/// Wrapping may break a line anywhere.
fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

fn matched_kinds(block: &Value) -> impl Iterator<Item = &str> {
    let filters = list(&block["any"])
        .iter()
        .chain(list(&block["all"]))
        .chain([block]);
    filters.flat_map(|filter| strings(&filter["resources"]["kinds"]).take(FIRST_FEW))
}

fn messages(checks: &Value) -> impl Iterator<Item = &str> {
    list(checks)
        .iter()
        .flat_map(|check| [&check["message"], &check["messageExpression"]])
        .filter_map(Value::as_str)
}

/// What a policy's summary must contain, worked out without the Printer.
fn essentials(policy: &Value) -> Vec<String> {
    let spec = &policy["spec"];
    let mut wanted: Vec<&str> = matched_kinds(&spec["match"])
        .chain(messages(&spec["validations"]))
        .collect();
    for rule in list(&spec["matchConstraints"]["resourceRules"]) {
        wanted.extend(strings(&rule["resources"]).take(FIRST_FEW));
    }
    let mut titles = Vec::new();
    for rule in list(&spec["rules"]) {
        wanted.extend(matched_kinds(&rule["match"]).chain(rule["validate"]["message"].as_str()));
        wanted.extend(messages(&rule["validate"]["cel"]["expressions"]));
        let kind = ["validate", "verifyImages", "mutate", "generate"]
            .into_iter()
            .find(|key| !rule[key].is_null());
        // The library sets the action only on the spec.
        let action = match (kind, spec["validationFailureAction"].as_str()) {
            (Some("mutate" | "generate"), _) => "",
            (_, Some("Enforce" | "enforce")) => ", Enforce",
            _ => ", Audit",
        };
        titles.push(format!(
            "{} ({}{action})",
            rule["name"].as_str().unwrap(),
            kind.unwrap()
        ));
    }
    if policy["kind"]
        .as_str()
        .unwrap()
        .ends_with("ValidatingPolicy")
    {
        let actions: Vec<&str> = strings(&spec["validationActions"]).collect();
        titles.push(format!(
            "Action: {}",
            if actions.is_empty() {
                "Deny".to_owned()
            } else {
                actions.join(", ")
            }
        ));
    }
    titles
        .into_iter()
        .chain(wanted.into_iter().map(str::to_owned))
        .collect()
}

#[test]
#[ignore = "needs the corpus"]
fn the_library_is_short_and_loses_nothing() {
    let files = library();
    let summaries = summaries(&files, &[]);

    let mut checked = 0;
    for (file, summary) in files.iter().zip(&summaries) {
        let policy: Value = serde_saphyr::from_str(&fs::read_to_string(file).unwrap()).unwrap();
        for essential in essentials(&policy) {
            assert!(
                without_spaces(summary).contains(&without_spaces(&essential)),
                "{file}: {essential}\n{summary}"
            );
            checked += 1;
        }
    }

    let rows = |line: &str| line.chars().count().div_ceil(120).max(1);
    let mut lengths: Vec<usize> = summaries
        .iter()
        .map(|summary| summary.lines().map(rows).sum())
        .collect();
    lengths.sort_unstable();
    let (median, longest, total) = (
        lengths[lengths.len() / 2],
        lengths[lengths.len() - 1],
        lengths.iter().sum::<usize>(),
    );
    // The one policy that an API server refuses has no count, so it weighs against us.
    let kubectl: usize = index("kyverno")
        .iter()
        .filter_map(|row| row["kubectl_describe_lines"].parse::<usize>().ok())
        .sum();
    println!(
        "{} policies: median {median} lines, longest {longest}, {total} in all, {:.1}% of kubectl's {kubectl}; \
         {checked} rules, kinds, actions and messages found",
        files.len(),
        100.0 * total as f64 / kubectl as f64,
    );
    assert!(median <= 14 && total * 100 <= kubectl * 35);
}

#[test]
#[ignore = "needs the corpus"]
fn wide_leaves_nothing_cut() {
    let cut =
        regex::Regex::new(r"\+\d+\s+(more|chars)|Left out:|<PUBLIC KEY>|<CERTIFICATE>").unwrap();
    for summary in summaries(&library(), &["-o", "wide"]) {
        assert!(!cut.is_match(&summary), "{summary}");
    }
}

/// Each file with a status, its state, and what else its summary must say. Model-labelled, from the files.
const WITH_STATUS: &[(&str, &str, &[&str])] = &[
    ("cleanpol-executed", "Ready: last ran", &["Deletes: Pod"]),
    (
        "cpol-not-ready",
        "Blocked",
        &[
            "protect-node-taints (validate, Enforce)",
            "ClusterRole cluster-admin",
        ],
    ),
    (
        "cpol-not-ready-old",
        "Blocked",
        &["generate-resourcequota (generate)"],
    ),
    (
        "cpol-old-autogen-in-spec",
        "Ready",
        &[
            "validate-registries (validate, Enforce)",
            "Autogen: CronJob, DaemonSet",
        ],
    ),
    (
        "cpol-ready-assert",
        "Ready",
        &["require-labels (validate, Enforce)", "No effect:"],
    ),
    (
        "cpol-ready-autogen",
        "Ready",
        &["validate-image-tag (validate, Audit) Match: Pod Autogen: CronJob, DaemonSet"],
    ),
    (
        "cpol-ready-autogen-empty-blocks",
        "Ready",
        &[
            "validate-registries (validate, Enforce)",
            "Autogen: CronJob",
        ],
    ),
    (
        "cpol-ready-lowercase-action",
        "Ready",
        &["check-labels (validate, Enforce)"],
    ),
    (
        "cpol-ready-mixed-actions",
        "Ready",
        &[
            "purpose-label (validate, Enforce)",
            "env-label (validate, Audit)",
        ],
    ),
    (
        "cpol-ready-overrides",
        "Ready",
        &["(validate, Enforce; Audit in namespaces labelled kyverno-audit=true)"],
    ),
    (
        "cpol-ready-with-exception",
        "Ready",
        &[
            "(validate, Enforce)",
            "blocks nothing",
            "mynewpolex",
            "Results: 1 skip",
        ],
    ),
    (
        "cpolr-fail-mixed-actions",
        "Failed: 1 fail, 1 pass",
        &["require-ns-env-label (fail)"],
    ),
    (
        "ivpol-ready-autogen",
        "Ready",
        &["Action: Deny", "Autogen: daemonsets"],
    ),
    (
        "openreport-pass-namespaced-policy",
        "Ready: 1 pass",
        &["default/add-labels"],
    ),
    (
        "pol-ready-autogen-empty-spec",
        "Ready",
        &["Rules: none", "autogen-require-label-app"],
    ),
    (
        "polex-cel",
        "Unknown",
        &["ValidatingPolicy check-deployment-labels"],
    ),
    (
        "polex-legacy",
        "Unknown",
        &["ConfigMap named emergency", "require-team"],
    ),
    ("polex-legacy-wildcard", "Unknown", &["require-*"]),
    (
        "polr-fail-docs",
        "Failed: 2 fail, 10 pass",
        &["Not listed: 1 fail, 9 pass"],
    ),
    (
        "polr-fail-podsecurity",
        "Failed: 1 fail",
        &["Pod default/badpod01"],
    ),
    ("polr-fail-vpol", "Failed: 1 fail", &["found env=staging"]),
    (
        "polr-skip-exception",
        "Ready: 1 skip",
        &["exception mynewpolex"],
    ),
    ("ur-failed", "Failed", &["cpol-rejected-create (generate)"]),
    (
        "ur-pending",
        "Waiting",
        &["Namespace cpol-rejected-create-ns"],
    ),
    (
        "vpol-not-ready-rbac",
        "Blocked: not ready for reports, but applied at admission",
        &["Action: Deny"],
    ),
    (
        "vpol-not-ready-webhook",
        "Blocked: not ready, so it is not applied at admission",
        &["Action: Audit"],
    ),
    (
        "vpol-ready-autogen",
        "Ready",
        &["Action: Deny", "Autogen: cronjobs, daemonsets"],
    ),
    (
        "vpol-ready-background-only",
        "Ready",
        &["Action: Audit", "blocks nothing", "Results: 1 fail"],
    ),
    (
        "vpol-ready-vap-generated",
        "Ready",
        &["Action: Audit", "Native:", "Exceptions: check-name"],
    ),
];

#[test]
#[ignore = "needs the corpus"]
fn objects_with_a_status_give_their_readiness_and_action() {
    assert_eq!(WITH_STATUS.len(), index("kyverno-status").len());
    let files: Vec<String> = WITH_STATUS
        .iter()
        .map(|(name, ..)| super::path(&format!("kyverno-status/{name}.yaml")))
        .collect();

    let summaries = summaries(&files, &["--all-related", "--now", "2026-08-20T09:00:30Z"]);

    for ((name, state, facts), summary) in WITH_STATUS.iter().zip(summaries) {
        for fact in facts
            .iter()
            .copied()
            .chain([format!("Status: {state}").as_str()])
        {
            assert!(
                without_spaces(&summary).contains(&without_spaces(fact)),
                "{name}: {fact}\n{summary}"
            );
        }
    }
}
