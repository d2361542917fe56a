//! The shape of the source: imports point down, the engine is pure, and vendors keep to their folders.

use std::fs;

use crate::run::ROOT;

/// From the top down. A module may use those in later rows, and none in its own row.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["server"],
    &["source"],
    &["engine/authoring", "engine/triage", "engine/preflight"],
    &["engine/export", "engine/publish"],
    &["engine/summary"],
    &["engine/render"],
    &["engine/diagnose"],
    &["engine/printer"],
    &["engine/expr", "engine/model"],
    &["engine/kyverno"],
    &["engine/snapshot"],
    &["base"],
];

/// Each source file's path below `src`, and its code without comments or tests.
fn sources() -> Vec<(String, String)> {
    let root = format!("{ROOT}/src/");
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let file = entry.unwrap().into_path();
        let path = file
            .strip_prefix(&root)
            .unwrap()
            .display()
            .to_string()
            .replace('\\', "/");
        if !path.ends_with(".rs") || path.contains("tests") || path.ends_with("fake_cluster.rs") {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines: Vec<&str> = code
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        sources.push((path, lines.join("\n")));
    }
    sources
}

/// The row and the module of a path such as `engine/render/grid.rs`.
fn layer(path: &str) -> Option<(usize, &'static str)> {
    for (row, modules) in LAYERS.iter().enumerate() {
        if let Some(module) = modules.iter().find(|module| path.starts_with(**module)) {
            return Some((row, module));
        }
    }
    None
}

/// What follows each `crate::`, as a path. `engine::{a, b}` gives two.
fn imports(code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for rest in code.split("crate::").skip(1) {
        match rest.strip_prefix("engine::{") {
            Some(list) => {
                let names = list.split('}').next().unwrap().split(',');
                paths.extend(names.map(|name| format!("engine/{}", name.trim())));
            }
            None => paths.push(rest.lines().next().unwrap().replace("::", "/")),
        }
    }
    paths
}

#[test]
fn imports_point_down() {
    for (path, code) in sources() {
        let Some((row, module)) = layer(&path) else {
            assert!(
                ["lib.rs", "main.rs", "engine/mod.rs"].contains(&path.as_str()),
                "{path} is in no layer"
            );
            continue;
        };
        for import in imports(&code) {
            if let Some((other_row, other)) = layer(&import) {
                assert!(
                    other == module || other_row > row,
                    "{path} may not use {import}"
                );
            }
        }
    }
}

#[test]
fn the_engine_uses_no_client_file_or_clock() {
    let impure = [
        "kube::",
        "tokio::",
        "futures::",
        "async fn",
        ".await",
        "std::fs",
        "std::io",
        "std::net",
        "std::env",
        "std::process",
        "std::thread",
        "Timestamp::now",
        "Zoned::now",
        "Utc::now",
        "SystemTime",
        "Instant",
    ];
    for (path, code) in sources() {
        if path.starts_with("engine/") || path.starts_with("base/") {
            for word in impure {
                assert!(!code.contains(word), "{path} uses {word}");
            }
        }
    }
}

#[test]
fn only_the_command_line_uses_clap() {
    for (path, code) in sources() {
        assert!(
            path.starts_with("cli/") || !code.contains("clap"),
            "{path} uses clap"
        );
    }
}

#[test]
fn a_vendor_is_named_only_by_its_own_features() {
    let allowed = [
        "cli/",
        "engine/diagnose/kueue/",
        // The list of diagnosers.
        "engine/diagnose/mod.rs",
        // The CEL functions `kueue` and `queue`.
        "engine/expr/library/objects.rs",
        // The CEL functions for Kyverno, and the list that has them.
        "engine/expr/library/kyverno.rs",
        "engine/expr/library/mod.rs",
        "engine/export/",
        "engine/kyverno/",
        // The list of modules.
        "engine/mod.rs",
        // The readers of each policy engine.
        "engine/diagnose/admission/",
        "engine/diagnose/policies/",
        "engine/publish/flavors.rs",
        "engine/publish/verdict/",
        "server/publishing/flavors.rs",
        // The list of the keys that the server reads.
        "server/runtime/metadata.rs",
        "server/verdicts/",
        "server/workloads/",
    ];
    for (path, code) in sources() {
        let code = code.to_lowercase();
        if code.contains("kueue") || code.contains("kyverno") {
            assert!(
                allowed.iter().any(|folder| path.starts_with(folder)),
                "{path} names a vendor"
            );
        }
    }
}
