//! Files, folders and standard input, read as kubectl reads them.

pub mod local;
pub mod printers;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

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
    // Editors, macOS and mounted ConfigMaps all leave hidden files that repeat or shadow the real ones.
    let visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let is_manifest = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        EXTENSIONS
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
            && !path.is_dir()
    };
    let entries = walk
        .into_iter()
        .filter_entry(visible)
        .map(|entry| match entry {
            Ok(entry) => Ok(entry.into_path()),
            Err(error) => Err(Cause::Io(error.into()).at(path.display())),
        });
    let found: Vec<_> = entries
        .filter(|entry| entry.as_ref().map_or(true, is_manifest))
        .collect();
    if found.is_empty() {
        vec![Err(Cause::NoFiles { recursive }.at(path.display()))]
    } else {
        found
    }
}

fn parse(path: &Path) -> Result<Parsed, Error> {
    let name = if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    };
    let parsed = read_text(path).and_then(|text| Ok((document::parse(&text)?, text)));
    match parsed {
        Ok((documents, text)) => Ok(Parsed {
            name,
            text,
            documents,
        }),
        Err(cause) => Err(cause.at(name)),
    }
}

pub fn read_text(path: &Path) -> Result<String, Cause> {
    const LIMIT: u64 = MAX_MEBIBYTES << 20;
    let input: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false if path.metadata()?.len() > LIMIT => return Err(Cause::TooLarge),
        false => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    if input.take(LIMIT + 1).read_to_end(&mut bytes)? as u64 > LIMIT {
        return Err(Cause::TooLarge);
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => Err(Cause::Encoding(
            Position::of(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)).line,
        )),
    }
}

/// Every object in these paths, and what could not be read.
pub fn objects(paths: &[PathBuf], recursive: bool) -> (Vec<Object>, Vec<Error>) {
    let (mut objects, mut errors) = (Vec::new(), Vec::new());
    for file in paths.iter().flat_map(|path| read(path, recursive)) {
        let Ok(Parsed {
            name, documents, ..
        }) = file.map_err(|error| errors.push(error))
        else {
            continue;
        };
        for (number, document) in (1..).zip(documents) {
            for item in document::items(&document) {
                match ["kind", "apiVersion"]
                    .into_iter()
                    .find(|key| item[key].non_empty_str().is_none())
                {
                    Some(missing) => errors.push(Cause::NotAnObject { number, missing }.at(&name)),
                    None => objects.push(Object::new(item)),
                }
            }
        }
    }
    (objects, errors)
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether a path can be read only once.
pub fn is_pipe(path: &Path) -> bool {
    is_standard_input(path) || (path.exists() && !path.is_file() && !path.is_dir())
}
