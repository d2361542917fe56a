//! Holds every commit to the release at 2312d0b: what was written against it keeps working, and what was stored with
//! it opens whole.
//!
//! The files in `2312d0b/` are that release's samples and what its binary printed. They never change, and a later
//! release gets a folder of its own. More may be added and messages may be reworded, so the tests ask for "at least
//! these". They use only the binary and what is installed, so that the source may be laid out in any way.

mod built_ins;
mod cel;
mod commands;
mod extensions;
mod install;
mod items;
mod schema;
mod stored;

use std::fs;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::run::ROOT;

/// The clock at which the frozen results were made.
const NOW: &str = "2026-01-01T00:00:00Z";

fn path(name: &str) -> String {
    format!("{ROOT}/tests/offline/released/2312d0b/{name}")
}

fn frozen_text(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn frozen(name: &str) -> Value {
    serde_json::from_str(&frozen_text(name)).unwrap()
}

#[track_caller]
fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn printer(name: &str, spec: Value) -> Value {
    json!({"apiVersion": "kubectl-precis.dev/v1alpha1", "kind": "Printer", "metadata": {"name": name}, "spec": spec})
}

/// One file for many Printers, so that one run checks them all.
fn file_of(printers: &[Value]) -> NamedTempFile {
    let file = NamedTempFile::with_suffix(".yaml").unwrap();
    let mut documents = String::new();
    for printer in printers {
        documents += &format!("---\n{printer:#}\n");
    }
    fs::write(&file, documents).unwrap();
    file
}
