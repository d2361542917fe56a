//! Writes the index of the built-in Printers that `src/engine/printer/builtin.rs` includes.
//!
//! Every file under `printers/`, at any depth, has to be a Printer called `NAME.yaml`. Folders
//! called `samples`, files called `README.md` and hidden files are passed over.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use serde::Deserialize;

/// The folder of the libraries that only users' Printers still extend.
const FROZEN: &str = "printers/lib/frozen/";

/// As much of a Printer as the index needs. The crate's tests compile the rest.
#[derive(Deserialize)]
struct Document {
    kind: String,
    metadata: Metadata,
    spec: Spec,
}

#[derive(Deserialize)]
struct Metadata {
    name: String,
}

#[derive(Deserialize)]
struct Spec {
    #[serde(rename = "match")]
    matches: Option<Match>,
    extends: Option<String>,
    #[serde(default)]
    imports: Vec<String>,
}

#[derive(Clone, Default, Deserialize)]
struct Match {
    #[serde(default)]
    group: String,
    #[serde(default)]
    kinds: Vec<String>,
    #[serde(default)]
    categories: Vec<String>,
}

impl Match {
    /// The index holds no categories, so what they leave open becomes a wildcard.
    fn widened(mut self) -> Self {
        if !self.categories.is_empty() && self.group.is_empty() {
            self.group = "*".to_owned();
        }
        if !self.categories.is_empty() && self.kinds.is_empty() {
            self.kinds.push("*".to_owned());
        }
        self
    }
}

struct File {
    /// From the package's root, with `/` on every system.
    path: String,
    spec: Spec,
}

/// The Printers by name.
type Files = BTreeMap<String, File>;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=printers");
    match write_index() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            println!("cargo::error={}", error.to_string().replace('\n', " "));
            ExitCode::FAILURE
        }
    }
}

fn write_index() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("printers.rs"), index(Path::new("."))?)?;
    Ok(())
}

/// The index of the package at `root`, as a Rust expression. An error names the file at fault.
pub(crate) fn index(root: &Path) -> Result<String, String> {
    let mut files = Files::new();
    add_folder(root, "printers", &mut files)?;
    let mut index = String::from("&[\n");
    for (name, file) in &files {
        let Match { group, kinds, .. } = inherited_match(file, &files)?.widened();
        let path = &file.path;
        if file.spec.matches.is_some() && kinds.is_empty() {
            return Err(format!("{path}: its match has no kinds or categories"));
        }
        for import in &file.spec.imports {
            if !files.contains_key(import) {
                return Err(format!("{path}: there is no {import} to import"));
            }
        }
        let is_frozen = path.starts_with(FROZEN);
        if is_frozen && !kinds.is_empty() {
            return Err(format!("{path}: a frozen library may not match any kind"));
        }
        index += &format!(
            "BuiltIn {{ name: {name:?}, path: {path:?}, group: {group:?}, kinds: &{kinds:?}, \
             is_frozen: {is_frozen}, \
             text: include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?})) }},\n"
        );
    }
    Ok(index + "]")
}

fn add_folder(root: &Path, folder: &str, files: &mut Files) -> Result<(), String> {
    let names = sorted_names(&root.join(folder)).map_err(|error| format!("{folder}: {error}"))?;
    for name in names {
        if name == "samples" || name == "README.md" || name.starts_with('.') {
            continue;
        }
        let path = format!("{folder}/{name}");
        if root.join(&path).is_dir() {
            add_folder(root, &path, files)?;
            continue;
        }
        let Some(name) = name.strip_suffix(".yaml") else {
            return Err(format!(
                "{path}: a stray file; a Printer is called NAME.yaml, and a sample goes in samples/"
            ));
        };
        if let Some(other) = files.get(name) {
            return Err(format!("{path}: {} has the same name", other.path));
        }
        let spec =
            read_spec(&root.join(&path), name).map_err(|error| format!("{path}: {error}"))?;
        files.insert(name.to_owned(), File { path, spec });
    }
    Ok(())
}

fn sorted_names(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}

/// Reads a file that has to hold the Printer called `name`, and nothing else.
fn read_spec(file: &Path, name: &str) -> Result<Spec, Box<dyn Error>> {
    let options = serde_saphyr::options! { with_snippet: false };
    let document: Document =
        serde_saphyr::from_str_with_options(&fs::read_to_string(file)?, options)?;
    if document.kind != "Printer" {
        return Err(format!("its kind is {}, not Printer", document.kind).into());
    }
    let own_name = document.metadata.name;
    if own_name != name {
        return Err(format!("the Printer {own_name} belongs in a file {own_name}.yaml").into());
    }
    Ok(document.spec)
}

/// A Printer's own `match`, or else that of its nearest base. A library gets one with no kinds.
fn inherited_match(file: &File, files: &Files) -> Result<Match, String> {
    let mut nearest = None;
    let mut current = file;
    // A chain of bases that is longer than the list of files has a loop in it.
    for _ in 0..files.len() {
        nearest = nearest.or(current.spec.matches.as_ref());
        let Some(name) = &current.spec.extends else {
            return Ok(nearest.cloned().unwrap_or_default());
        };
        let Some(base) = files.get(name) else {
            return Err(format!("{}: there is no {name} to extend", current.path));
        };
        current = base;
    }
    Err(format!("{}: `extends` goes round in a loop", file.path))
}
