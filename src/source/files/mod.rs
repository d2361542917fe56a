//! Files, folders and standard input, read as kubectl reads them.
//!
//! This module parses them. `printers` picks the Printers out, and `local` lets the objects stand
//! in for a cluster.

pub mod local;
pub mod printers;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::base::document::{self, Position, SyntaxError};
use crate::base::object::Object;
use crate::base::value::Value;

const MAX_MEBIBYTES: u64 = 256;
const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct Error {
    pub file: String,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("larger than the limit of {MAX_MEBIBYTES} MiB")]
    TooLarge,
    #[error(
        "line {0}: not valid text; save the file as UTF-8, or as UTF-16 with a byte order mark"
    )]
    Encoding(usize),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("the folder holds no .yaml, .yml or .json file{}", if *.recursive { "" } else { " (-R reads subfolders)" })]
    NoFiles { recursive: bool },
    #[error("document {number} is not a Kubernetes object: it has no {missing}")]
    NotAnObject {
        number: usize,
        missing: &'static str,
    },
    #[error("holds no Printer")]
    NoPrinter,
    #[error("URLs are not read; download the file, or pipe it to -f -")]
    Url,
}

impl Cause {
    pub fn at(self, file: impl ToString) -> Error {
        Error {
            file: file.to_string(),
            cause: self,
        }
    }
}

/// A file that parsed.
pub struct Parsed {
    pub name: String,
    pub text: String,
    pub documents: Vec<Value>,
}

/// Reads a file, each file in a folder, or (for `-`) standard input.
pub fn read(path: &Path, recursive: bool) -> impl Iterator<Item = Result<Parsed, Error>> {
    list(path, recursive).into_iter().map(|path| parse(&path?))
}

fn list(path: &Path, recursive: bool) -> Vec<Result<PathBuf, Error>> {
    if path.starts_with("https:") || path.starts_with("http:") {
        return vec![Err(Cause::Url.at(path.display()))];
    }
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let walk = WalkDir::new(path)
        .max_depth(if recursive { usize::MAX } else { 1 })
        .sort_by_file_name();
    let mut found = Vec::new();
    for entry in walk.into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) if is_manifest(entry.path()) => found.push(Ok(entry.into_path())),
            Ok(_) => {}
            Err(error) => found.push(Err(Cause::Io(error.into()).at(path.display()))),
        }
    }
    if found.is_empty() {
        found.push(Err(Cause::NoFiles { recursive }.at(path.display())));
    }
    found
}

/// Editors, macOS and mounted ConfigMaps all leave hidden files that repeat or shadow the real
/// ones.
fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
}

fn is_manifest(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
        && !path.is_dir()
}

fn parse(path: &Path) -> Result<Parsed, Error> {
    let name = if is_standard_input(path) {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    };
    let text = read_text(path).map_err(|cause| cause.at(&name))?;
    match document::parse(&text) {
        Ok(documents) => Ok(Parsed {
            name,
            text,
            documents,
        }),
        Err(error) => Err(Cause::Syntax(error).at(name)),
    }
}

/// Reads UTF-8 or, if it has a byte order mark, UTF-16.
pub fn read_text(path: &Path) -> Result<String, Cause> {
    const LIMIT: u64 = MAX_MEBIBYTES << 20;
    let input: Box<dyn Read> = if is_standard_input(path) {
        Box::new(io::stdin())
    } else if path.metadata()?.len() > LIMIT {
        return Err(Cause::TooLarge);
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    if input.take(LIMIT + 1).read_to_end(&mut bytes)? as u64 > LIMIT {
        return Err(Cause::TooLarge);
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Cause::Encoding(Position::of(&text, offset).line));
    }
    Ok(text.into_owned())
}

/// Every object in these paths, and what could not be read.
pub fn objects(paths: &[PathBuf], recursive: bool) -> (Vec<Object>, Vec<Error>) {
    read_each(paths, recursive, Object::new)
}

/// The same as they are written, with a Secret's values. They are to be sent, and never shown.
pub fn manifests(paths: &[PathBuf], recursive: bool) -> (Vec<Value>, Vec<Error>) {
    read_each(paths, recursive, std::convert::identity)
}

fn read_each<T>(paths: &[PathBuf], recursive: bool, make: fn(Value) -> T) -> (Vec<T>, Vec<Error>) {
    let mut objects = Vec::new();
    let mut errors = Vec::new();
    for file in paths.iter().flat_map(|path| read(path, recursive)) {
        let file = match file {
            Ok(file) => file,
            Err(error) => {
                errors.push(error);
                continue;
            }
        };
        for (number, document) in (1..).zip(file.documents) {
            for item in document::items(&document) {
                match missing_key(&item) {
                    Some(missing) => {
                        errors.push(Cause::NotAnObject { number, missing }.at(&file.name))
                    }
                    None => objects.push(make(item)),
                }
            }
        }
    }
    (objects, errors)
}

/// The first key that every Kubernetes object has and this item lacks.
fn missing_key(item: &Value) -> Option<&'static str> {
    ["kind", "apiVersion"]
        .into_iter()
        .find(|key| item[key].non_empty_str().is_none())
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether a path can be read only once.
pub fn is_pipe(path: &Path) -> bool {
    is_standard_input(path) || (path.exists() && !path.is_file() && !path.is_dir())
}
