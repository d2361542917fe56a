//! `printer list` and `printer show`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::places::{self, Live};
use crate::base::object::GroupKind;
use crate::base::text::{did_you_mean, or_list, plural};
use crate::base::value::Value;
use crate::cli::console::Console;
use crate::cli::gather::report_broken_printers;
use crate::engine::authoring;
use crate::engine::model::Cell;
use crate::engine::printer::{Catalog, Definition};
use crate::engine::render;
use crate::engine::snapshot::{Resource, Types};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Leave out the headings
    #[arg(long)]
    no_headers: bool,
    #[command(flatten)]
    places: places::Args,
}

#[derive(Debug, clap::Args)]
pub struct ShowArgs {
    /// A Printer's name, or a kind, whose winning Printer is shown
    #[arg(value_name = "NAME|TYPE")]
    word: String,
    #[command(flatten)]
    places: places::Args,
}

/// Both commands are useful with no cluster, so they go on without one.
fn catalog(places: &places::Args, console: &mut Console) -> Catalog {
    let mut live = places
        .flags
        .resolve()
        .use_cluster
        .then(|| Live::open(&places.connection.resolve()))
        .and_then(|opened| {
            let unexpected = opened
                .as_ref()
                .err()
                .filter(|error| !error.is_unconfigured());
            unexpected.inspect(|error| {
                console.warn(format!("the cluster's Printers are not used: {error}"))
            });
            opened.ok()
        });
    Catalog::new(places.printers(live.as_mut(), console))
}

/// The Printers that match each kind, in the order in which they win.
fn by_kind(catalog: &Catalog) -> BTreeMap<GroupKind, Vec<Arc<Definition>>> {
    let mut kinds: BTreeMap<GroupKind, Vec<_>> = BTreeMap::new();
    for definition in catalog.all() {
        let matches = catalog.match_of(&definition);
        for kind in matches["kinds"].one_or_many() {
            kinds
                .entry(GroupKind::new(matches["group"].str(), kind.str()))
                .or_default()
                .push(definition.clone());
        }
    }
    kinds
}

fn versions(catalog: &Catalog, definition: &Arc<Definition>) -> Vec<String> {
    catalog.match_of(definition)["versions"]
        .one_or_many()
        .iter()
        .map(Value::to_string)
        .collect()
}

pub fn run(args: &Args, console: &mut Console) {
    let catalog = catalog(&args.places, console);
    let mut rows = Vec::new();
    for (kind, definitions) in by_kind(&catalog) {
        // The empty version stands for all those that no Printer names.
        let mut named: Vec<String> = definitions
            .iter()
            .flat_map(|one| versions(&catalog, one))
            .collect();
        named.sort();
        named.dedup();
        for version in named.iter().map(String::as_str).chain([""]) {
            let Some(printer) = catalog.printer_for(&kind, version) else {
                continue;
            };
            let [winner, bases @ ..] = printer.definitions.as_slice() else {
                continue;
            };
            let later = definitions
                .iter()
                .skip_while(|other| !Arc::ptr_eq(other, winner))
                .skip(1);
            let beaten = later.filter(|other| !bases.iter().any(|base| Arc::ptr_eq(base, other)));
            let beaten = beaten
                .map(|other| format!("{} ({})", other.name, other.origin))
                .collect();
            let group = [kind.group.as_str(), version]
                .join("/")
                .trim_matches('/')
                .to_owned();
            let base = bases
                .first()
                .map(|base| base.name.clone())
                .unwrap_or_default();
            let cells = [
                kind.kind.clone(),
                group,
                winner.name.clone(),
                winner.origin.to_string(),
                base,
            ];
            rows.push(
                cells
                    .map(Cell::text)
                    .into_iter()
                    .chain([Cell::list(beaten, usize::MAX)])
                    .collect(),
            );
        }
    }
    report_broken_printers(&catalog, console);
    let headings = ["Kind", "Group", "Printer", "From", "Extends", "Overrides"];
    console.print(&render::plain_table(
        &headings,
        &rows,
        !args.no_headers,
        console.style(true),
    ));
}

pub fn show(args: &ShowArgs, console: &mut Console) {
    let catalog = catalog(&args.places, console);
    let named = catalog.named(&args.word);
    let Some(definition) = named.or_else(|| for_type(&args.word, &catalog, console)) else {
        let names: Vec<String> = catalog
            .all()
            .map(|definition| definition.name.clone())
            .collect();
        let kinds: Vec<String> = by_kind(&catalog)
            .into_keys()
            .map(|kind| kind.kind)
            .collect();
        let hint = match did_you_mean(&args.word, names.iter().chain(&kinds).map(String::as_str)) {
            hint if hint.is_empty() => {
                "; `printer list` shows them all, and `printer new` drafts one".to_owned()
            }
            hint => hint,
        };
        return console.error(format!(
            "there is no Printer called, or for, {:?}{hint}",
            args.word
        ));
    };
    match authoring::printer_text(&definition) {
        Ok(text) => drop(console.print(&text)),
        Err(error) => console.error(error),
    }
}

/// The winning Printer of the kind that a word stands for, among the kinds that have one.
fn for_type(word: &str, catalog: &Catalog, console: &Console) -> Option<Arc<Definition>> {
    let kinds = by_kind(catalog);
    let resource = |kind: &GroupKind| Resource {
        kind: kind.clone(),
        plural: plural(&kind.kind.to_lowercase()),
        short_names: catalog.short_names(kind),
        ..Resource::default()
    };
    let types = Types {
        resources: kinds.keys().map(resource).collect(),
        ..Types::default()
    };
    let meaning = types.resolve(word).ok()?;
    let chosen = meaning.resources.first()?;
    if !meaning.alternatives.is_empty() {
        let others: Vec<String> = meaning
            .alternatives
            .iter()
            .map(|other| other.full_name())
            .collect();
        console.warn(format!(
            "{word:?} is read as {}; it could also mean {}",
            chosen.full_name(),
            or_list(&others)
        ));
    }
    let candidates = kinds.get(&chosen.kind)?;
    candidates
        .iter()
        .find(|definition| catalog.compile(definition).is_ok())
        .or(candidates.first())
        .cloned()
}
