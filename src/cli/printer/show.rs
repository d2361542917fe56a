//! `printer show`: a Printer's text, to copy and change.

use std::sync::Arc;

use super::list::{all_matched, read_catalog};
use crate::base::text::{did_you_mean, or_list, plural};
use crate::cli::console::Console;
use crate::cli::flags::{ConnectionFlags, PrinterFlags};
use crate::engine::authoring;
use crate::engine::diagnose::PREFERRED_KINDS;
use crate::engine::printer::{Catalog, Definition};
use crate::engine::snapshot::{Resource, Types};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A Printer's name, or a kind, whose winning Printer is shown
    #[arg(value_name = "NAME|TYPE")]
    word: String,
    #[command(flatten)]
    printers: PrinterFlags,
    #[command(flatten)]
    connection: ConnectionFlags,
}

pub fn run(args: &Args, console: &mut Console) {
    let catalog = read_catalog(&args.printers, &args.connection, console);
    let word = &args.word;
    let Some(definition) = catalog
        .named(word)
        .or_else(|| for_type(word, &catalog, console))
    else {
        let hint = hint(word, &catalog);
        return console.error(format!(
            "there is no Printer called, or for, {word:?}{hint}"
        ));
    };
    match authoring::printer_text(&definition) {
        Ok(text) => {
            console.print(&text);
        }
        Err(error) => console.error(error),
    }
}

/// The winning Printer of the kind that a word stands for, among the kinds that have one.
fn for_type(word: &str, catalog: &Catalog, console: &Console) -> Option<Arc<Definition>> {
    let mut types = Types::default();
    for matched in all_matched(catalog) {
        let pattern = matched.pattern();
        let kind = &matched.kind;
        if !pattern.is_literal() {
            let mut names = catalog.category_names(kind);
            names.extend_from_slice(pattern.categories);
            if names.iter().any(|name| name.eq_ignore_ascii_case(word)) {
                return winner(&catalog.candidates_for_pattern(pattern), catalog);
            }
            continue;
        }
        types.resources.push(Resource {
            kind: kind.clone(),
            plural: plural(&kind.kind.to_lowercase()),
            short_names: catalog.short_names(kind),
            ..Resource::default()
        });
    }
    let meaning = types.resolve(word, PREFERRED_KINDS).ok()?;
    let chosen = meaning.resources.first()?;
    if !meaning.alternatives.is_empty() {
        console.warn(format!(
            "{word:?} is read as {}; it could also mean {}",
            chosen.full_name(),
            or_list(&meaning.alternative_names())
        ));
    }
    winner(&catalog.candidates(&chosen.kind), catalog)
}

/// The first that compiles, or else the first.
fn winner(candidates: &[Arc<Definition>], catalog: &Catalog) -> Option<Arc<Definition>> {
    let winner = candidates
        .iter()
        .find(|definition| catalog.compile(definition).is_ok());
    winner.or(candidates.first()).cloned()
}

/// The end of the message for a word that names no Printer and no kind.
fn hint(word: &str, catalog: &Catalog) -> String {
    let mut words = Vec::new();
    for definition in catalog.all() {
        words.push(definition.name.clone());
    }
    for matched in all_matched(catalog) {
        words.push(matched.kind.kind);
    }
    let hint = did_you_mean(word, words.iter().map(String::as_str));
    if hint.is_empty() {
        return "; `printer list` shows them all, and `printer new` drafts one".to_owned();
    }
    hint
}
