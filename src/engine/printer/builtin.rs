//! The Printers in `printers/`, each parsed only when it might be used.
//!
//! A file is named after its Printer, and a Printer's name ends with the group that it matches.

use std::sync::{Arc, OnceLock};

use super::catalog::Compiled;
use super::compile::compile;
use super::{Definition, Origin, Rank};
use crate::base::document;
use crate::base::object::GroupKind;

/// Names and texts, listed by `build.rs`.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/printers.rs"));

static PARSED: [OnceLock<Option<Arc<Definition>>>; FILES.len()] =
    [const { OnceLock::new() }; FILES.len()];

static COMPILED: [OnceLock<Compiled>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

/// Compiles a lineage. One that is all built in is compiled once for the whole process.
pub fn compile_once(lineage: Vec<Arc<Definition>>) -> Compiled {
    let own = lineage
        .first()
        .filter(|_| lineage.iter().all(|one| one.origin.is_embedded()));
    let kept = own.and_then(|own| {
        FILES
            .iter()
            .zip(&COMPILED)
            .find(|((name, _), _)| *name == own.name)
    });
    let work = || compile(lineage).map(Arc::new);
    match kept {
        Some((_, kept)) => kept.get_or_init(work).clone(),
        None => work(),
    }
}

fn select(wanted: impl Fn(&str, &str) -> bool) -> impl Iterator<Item = Arc<Definition>> {
    let files = FILES
        .iter()
        .zip(&PARSED)
        .filter(move |((name, text), _)| wanted(name, text));
    files.filter_map(|((name, text), parsed)| parsed.get_or_init(|| parse(name, text)).clone())
}

fn parse(name: &str, text: &str) -> Option<Arc<Definition>> {
    let origin = Origin {
        rank: Rank::BuiltIn,
        file: Some((format!("printers/{name}.yaml"), text.into())),
    };
    Some(Definition::new(
        document::parse(text).ok()?.into_iter().next()?,
        origin,
    ))
}

pub fn all() -> impl Iterator<Item = Arc<Definition>> {
    select(|_, _| true)
}

pub fn named(sought: &str) -> impl Iterator<Item = Arc<Definition>> {
    select(move |name, _| name == sought)
}

/// Those that may match a kind, found without parsing any other.
pub fn candidates(kind: &GroupKind) -> impl Iterator<Item = Arc<Definition>> {
    select(|name, text| {
        let lists_kind = |line: &str| {
            line.split(|c: char| !c.is_alphanumeric())
                .any(|word| word == kind.kind)
        };
        name.split_once('.').map_or("", |(_, group)| group) == kind.group
            && text
                .lines()
                .find(|line| line.contains("kinds: ["))
                .is_some_and(lists_kind)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::printer::Catalog;

    #[test]
    fn every_built_in_compiles_and_is_found_for_its_kinds() {
        let catalog = Catalog::default();
        for (name, text) in FILES {
            document::parse(text).unwrap_or_else(|error| panic!("{name}: {error}"));
            let definition = named(name).next().unwrap();
            assert_eq!(definition.name, *name);
            if let Err(problems) = catalog.compile(&definition) {
                panic!(
                    "{}",
                    problems
                        .iter()
                        .map(|problem| format!("{problem}\n"))
                        .collect::<String>()
                );
            }
            let matches = catalog.match_of(&definition);
            for kind in matches["kinds"].list() {
                let found =
                    catalog.printer_for(&GroupKind::new(matches["group"].str(), kind.str()), "v1");
                assert_eq!(found.unwrap().name(), *name);
            }
        }
    }
}
