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
use crate::engine::printer::{Catalog, Definition, Rank};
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

/// 2026-01-01T00:00:00Z.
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

/// A sample file.
struct Case {
    file: String,
    /// What follows `# args:`.
    arguments: String,
    objects: Vec<Object>,
}

/// How a case that did not fail ended.
enum Outcome {
    Passed,
    Updated,
}

pub fn run(args: &Args, console: &mut Console) {
    let loaded = printers::from_paths(&args.printers);
    for error in loaded.errors {
        console.error(error);
    }
    let mut printers = loaded.definitions;
    let mut cases = Vec::new();
    for file in args.paths.iter().flat_map(|path| files::read(path, true)) {
        match file {
            Ok(file) => {
                printers.extend(printers::in_file(&file, Rank::Flag));
                cases.extend(Case::of(file));
            }
            Err(error) => console.error(error),
        }
    }
    let catalog = Catalog::new(printers.clone());
    for printer in &printers {
        for problem in catalog.compile(printer).err().unwrap_or_default() {
            console.error(problem);
        }
    }
    if cases.is_empty() && !console.has_failed() {
        console
            .error("there is no sample: put objects in a .yaml file, then run again with --update");
    }
    // Without all its Printers a sample would print, and --update would keep, the wrong text.
    if !console.has_failed() {
        run_cases(&cases, &printers, args, console);
    }
}

fn run_cases(cases: &[Case], printers: &[Arc<Definition>], args: &Args, console: &mut Console) {
    let mut failed = 0;
    let mut updated = 0;
    for case in cases {
        let line = match case.run(printers, args) {
            Ok(Outcome::Passed) => format!("ok       {}", case.file),
            Ok(Outcome::Updated) => {
                updated += 1;
                format!("updated  {}", case.expected_file().display())
            }
            Err(failure) => {
                failed += 1;
                console.fail();
                let why = failure.to_string().trim_end().replace('\n', "\n    ");
                format!("FAILED   {}: {why}", case.file)
            }
        };
        console.print(&format!("{}\n", neutralise(&line)));
    }
    let mut totals = format!("{} passed, {failed} failed", cases.len() - failed - updated);
    if args.update {
        totals += &format!(", {updated} updated");
    }
    console.print(&format!("{totals}\n"));
}

/// What follows `# args:` in the comments at the top of a file.
fn arguments_in(text: &str) -> Option<&str> {
    for line in text.lines() {
        if line.trim().is_empty() || line == "---" {
            continue;
        }
        let comment = line.strip_prefix('#')?;
        if let Some(arguments) = comment.trim().strip_prefix("args:") {
            return Some(arguments);
        }
    }
    None
}

fn is_sample_object(item: &Value) -> bool {
    // kustomize's own file is no sample, but Flux has a kind of the same name.
    let is_kustomize = item["kind"].str() == "Kustomization" && item["spec"].is_null();
    item["kind"].non_empty_str().is_some() && !is_kustomize && !Definition::is_printer(item)
}

impl Case {
    /// A file is a case if it holds objects other than Printers.
    fn of(file: Parsed) -> Option<Self> {
        let items = file.documents.iter().flat_map(document::items);
        let objects: Vec<Object> = items.filter(is_sample_object).map(Object::new).collect();
        if objects.is_empty() {
            return None;
        }
        Some(Self {
            arguments: arguments_in(&file.text).unwrap_or_default().to_owned(),
            file: file.name,
            objects,
        })
    }

    fn expected_file(&self) -> PathBuf {
        Path::new(&self.file).with_extension("txt")
    }

    fn command(&self) -> Result<(Verb, show::Args), Failure> {
        let mut words = vec![OsString::from("precis")];
        for word in shlex::split(&self.arguments).ok_or(Failure::Quote)? {
            words.push(word.into());
        }
        if words.len() == 1 {
            words.push("describe".into());
        }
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
        printers.sort_by_key(
            |printer| !matches!(&printer.origin.file, Some((file, _)) if *file == self.file),
        );
        let mut console = Console::recording();
        let sample = Sample {
            objects: self.objects.clone(),
            printers,
            now: CLOCK,
        };
        show::run_on_sample(verb, &args, sample, &mut console);
        let has_failed = console.has_failed();
        let text = console.into_transcript();
        if has_failed {
            Err(Failure::Errors(text))
        } else {
            Ok(text)
        }
    }

    /// Renders the sample, and compares that with the expected text or, with `--update`, saves it.
    fn run(&self, printers: &[Arc<Definition>], args: &Args) -> Result<Outcome, Failure> {
        let printed = self.render(printers)?;
        let path = self.expected_file();
        let name = path.display().to_string();
        let expected = match files::read_text(&path) {
            // Git on Windows checks text out with CRLF.
            Ok(text) => Some(text.replace("\r\n", "\n")),
            Err(Cause::Io(error)) if error.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(cause.at(name).into()),
        };
        match expected {
            Some(expected) if expected == printed => Ok(Outcome::Passed),
            _ if args.update => match fs::write(&path, printed) {
                Ok(()) => Ok(Outcome::Updated),
                Err(error) => Err(Cause::Io(error).at(name).into()),
            },
            None => Err(Failure::Missing(name, printed)),
            Some(expected) => {
                let diff = TextDiff::from_lines(expected.as_str(), printed.as_str());
                Err(Failure::Differs(
                    diff.unified_diff().header(&name, "printed").to_string(),
                ))
            }
        }
    }
}
