//! `printer test`: each sample is rendered and compared with the text beside it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use clap::{CommandFactory, Parser};
use jiff::Timestamp;
use similar::TextDiff;

use crate::base::document;
use crate::base::object::Object;
use crate::base::value::Value;
use crate::cli::console::Console;
use crate::cli::show::{self, Verb};
use crate::cli::{Command, arguments};
use crate::engine::printer::{Catalog, Definition, Origin, Rank};
use crate::engine::render::neutralise;
use crate::source::files::printers;
use crate::source::files::{self, Cause, Parsed};
use crate::source::gather::Sample;

pub const HELP: &str = "\
Each CASE.yaml below FOLDER that holds objects other than Printers is a sample, and CASE.txt is what it must print.
Printers come from FOLDER and --printers, then from the built-ins; never from the config folder or a cluster.
The clock stands at 2026-01-01T00:00:00Z.

Every object of a sample is described, unless a comment at its top gives other arguments:
  # args: get backups -o wide --now 2026-03-01T12:00:00Z";

const CLOCK: Timestamp = Timestamp::constant(1_767_225_600, 0);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder of samples, or one sample
    #[arg(value_name = "FOLDER", required = true)]
    paths: Vec<PathBuf>,
    /// Write what each sample prints as its expected text
    #[arg(long)]
    update: bool,
    /// Add Printers from a file or a folder; may be repeated
    #[arg(long, value_name = "PATH")]
    printers: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("its args line has an unclosed quote")]
    Quote,
    #[error("its args line is wrong: {0}")]
    Arguments(String),
    #[error("its args line must be for describe or get")]
    Verb,
    #[error("it prints an error\n{0}")]
    Errors(String),
    #[error("{0} is missing; --update writes it with this text\n{1}")]
    Missing(String, String),
    #[error("it prints something else; --update accepts the change\n{0}")]
    Differs(String),
    #[error(transparent)]
    File(#[from] files::Error),
}

struct Case {
    file: String,
    /// What follows `# args:`.
    arguments: String,
    objects: Vec<Object>,
}

pub fn run(args: &Args, console: &mut Console) {
    let mut printers = Vec::new();
    for loaded in args
        .printers
        .iter()
        .map(|path| printers::load(path, Rank::Flag))
    {
        loaded
            .errors
            .into_iter()
            .for_each(|error| console.error(error));
        printers.extend(loaded.definitions);
    }
    let mut cases = Vec::new();
    for file in args.paths.iter().flat_map(|path| files::read(path, true)) {
        match file {
            Ok(file) => cases.extend(sort_out(file, &mut printers)),
            Err(error) => console.error(error),
        }
    }
    let catalog = Catalog::new(printers.clone());
    let problems = printers
        .iter()
        .filter_map(|printer| catalog.compile(printer).err())
        .flatten();
    problems.for_each(|problem| console.error(problem));
    if cases.is_empty() && !console.has_failed() {
        console
            .error("there is no sample: put objects in a .yaml file, then run again with --update");
    }
    // Without all its Printers a sample would print, and --update would keep, the wrong text.
    if !console.has_failed() {
        report(&cases, &printers, args.update, console);
    }
}

/// Adds a file's Printers to `printers`, and makes a case of its other objects.
fn sort_out(
    Parsed {
        name,
        text,
        documents,
    }: Parsed,
    printers: &mut Vec<Arc<Definition>>,
) -> Option<Case> {
    let comments = text
        .lines()
        .filter(|line| !line.trim().is_empty() && *line != "---");
    let mut comments = comments.map_while(|line| line.strip_prefix('#'));
    let arguments = comments
        .find_map(|line| line.trim().strip_prefix("args:"))
        .unwrap_or_default()
        .to_owned();
    let origin = Origin {
        rank: Rank::Flag,
        file: Some((name.clone(), text.into())),
    };
    let (own, others): (Vec<Value>, Vec<Value>) = documents
        .iter()
        .flat_map(document::items)
        .partition(Definition::is_printer);
    printers.extend(
        own.into_iter()
            .map(|printer| Definition::new(printer, origin.clone())),
    );
    // kustomize's own file is no sample, but Flux has a kind of the same name.
    let is_kustomize =
        |item: &Value| item["kind"].str() == "Kustomization" && item["spec"].is_null();
    let is_object = |item: &Value| item["kind"].non_empty_str().is_some() && !is_kustomize(item);
    let objects: Vec<Object> = others
        .into_iter()
        .filter(is_object)
        .map(Object::new)
        .collect();
    (!objects.is_empty()).then_some(Case {
        file: name,
        arguments,
        objects,
    })
}

fn report(cases: &[Case], printers: &[Arc<Definition>], update: bool, console: &mut Console) {
    let (mut failed, mut updated) = (0, 0);
    for case in cases {
        let line = match case
            .render(printers)
            .and_then(|text| case.compare(&text, update))
        {
            Ok(false) => format!("ok       {}", case.file),
            Ok(true) => {
                updated += 1;
                format!("updated  {}", case.expected_file().display())
            }
            Err(failure) => {
                failed += 1;
                console.fail();
                format!(
                    "FAILED   {}: {}",
                    case.file,
                    failure.to_string().trim_end().replace('\n', "\n    ")
                )
            }
        };
        console.print(&format!("{}\n", neutralise(&line)));
    }
    let passed = cases.len() - failed - updated;
    let updated = if update {
        format!(", {updated} updated")
    } else {
        String::new()
    };
    console.print(&format!("{passed} passed, {failed} failed{updated}\n"));
}

impl Case {
    fn expected_file(&self) -> PathBuf {
        Path::new(&self.file).with_extension("txt")
    }

    fn command(&self) -> Result<(Verb, show::Args), Failure> {
        let words = shlex::split(&self.arguments).ok_or(Failure::Quote)?;
        let words = if words.is_empty() {
            vec!["describe".to_owned()]
        } else {
            words
        };
        let words = ["precis".to_owned()]
            .into_iter()
            .chain(words)
            .map(OsString::from)
            .collect();
        match Command::try_parse_from(arguments::with_verb_first(words, &Command::command())) {
            Ok(Command::Describe(args)) => Ok((Verb::Describe, args)),
            Ok(Command::Get(args)) => Ok((Verb::Get, args)),
            Ok(_) => Err(Failure::Verb),
            Err(error) => {
                let message = error.to_string();
                let first = message.split("\n\n").next().unwrap_or_default();
                Err(Failure::Arguments(
                    first.trim_start_matches("error: ").to_owned(),
                ))
            }
        }
    }

    fn render(&self, printers: &[Arc<Definition>]) -> Result<String, Failure> {
        let (verb, args) = self.command()?;
        let mut printers = printers.to_vec();
        // A Printer in the sample's own file wins over those of the other files.
        printers.sort_by_key(|printer| {
            printer
                .origin
                .file
                .as_ref()
                .is_none_or(|(file, _)| *file != self.file)
        });
        let mut console = Console::recording();
        let sample = Sample {
            objects: self.objects.clone(),
            printers,
            now: CLOCK,
        };
        show::run_on_sample(verb, &args, sample, &mut console);
        let (has_failed, text) = (console.has_failed(), console.into_transcript());
        if has_failed || text.contains("<error:") {
            Err(Failure::Errors(text))
        } else {
            Ok(text)
        }
    }

    /// Returns whether the expected text was rewritten.
    fn compare(&self, printed: &str, update: bool) -> Result<bool, Failure> {
        let path = self.expected_file();
        let name = path.display().to_string();
        let expected = match files::read_text(&path) {
            // Git on Windows checks text out with CRLF.
            Ok(text) => Some(text.replace("\r\n", "\n")),
            Err(Cause::Io(error)) if error.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(cause.at(name).into()),
        };
        match expected {
            Some(expected) if expected == printed => Ok(false),
            _ if update => Ok(fs::write(&path, printed)
                .map(|()| true)
                .map_err(|error| Cause::Io(error).at(name))?),
            None => Err(Failure::Missing(name, printed.to_owned())),
            Some(expected) => {
                let diff = TextDiff::from_lines(expected.as_str(), printed);
                Err(Failure::Differs(
                    diff.unified_diff().header(&name, "printed").to_string(),
                ))
            }
        }
    }
}
