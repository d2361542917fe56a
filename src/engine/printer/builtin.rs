//! The Printers of `printers/`, which are part of the binary.
//!
//! `build.rs` writes an index of them, so that each is parsed only when a command uses it. What has
//! been parsed or compiled is kept for the whole process.

use std::sync::{Arc, OnceLock};

use super::compile::{Compiled, compile};
use super::{Catalog, Definition, Origin, Rank, Resolved};
use crate::base::document;
use crate::base::object::GroupKind;
use crate::base::text::wildcard;

/// One entry of the index.
struct BuiltIn {
    name: &'static str,
    /// Such as `printers/lib/common.yaml`.
    path: &'static str,
    /// The group and the kinds of its `match`, which may be inherited, as patterns that fit at least
    /// what it matches. A library has no kinds.
    group: &'static str,
    kinds: &'static [&'static str],
    /// Whether it is a library in `printers/lib/frozen/`, which only users' Printers extend.
    is_frozen: bool,
    text: &'static str,
}

/// In the order of their names.
const INDEX: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/printers.rs"));

static PARSED: [OnceLock<Option<Arc<Definition>>>; INDEX.len()] =
    [const { OnceLock::new() }; INDEX.len()];

static RESOLVED: [OnceLock<Option<Resolved>>; INDEX.len()] =
    [const { OnceLock::new() }; INDEX.len()];

static COMPILED: [OnceLock<Compiled>; INDEX.len()] = [const { OnceLock::new() }; INDEX.len()];

/// All but the frozen libraries, which are found only by name.
pub fn current() -> impl Iterator<Item = Arc<Definition>> {
    (0..INDEX.len())
        .filter(|position| !INDEX[*position].is_frozen)
        .filter_map(definition_at)
}

pub fn named(name: &str) -> Option<Arc<Definition>> {
    definition_at(position_of(name)?)
}

/// A built-in, with those that it builds on.
pub fn resolved(name: &str) -> Option<&'static Resolved> {
    let resolve = || Catalog::default().resolve(&named(name)?).ok();
    RESOLVED[position_of(name)?].get_or_init(resolve).as_ref()
}

/// Whether a frozen library may have an entry of this name. It is told without parsing any.
pub fn may_be_frozen(name: &str) -> bool {
    let declarations = ['\n', '\r', ','].map(|end| format!("name: {name}{end}"));
    let mut frozen = INDEX.iter().filter(|one| one.is_frozen);
    frozen.any(|one| declarations.iter().any(|line| one.text.contains(line)))
}

/// A built-in's kind that differs from this one only in case or punctuation.
pub fn misspelt_kind(kind: &GroupKind) -> Option<&'static str> {
    let letters = kind.kind.replace(|c: char| !c.is_alphanumeric(), "");
    let in_group = INDEX.iter().filter(|one| one.group == kind.group);
    let mut known = in_group.flat_map(|one| one.kinds).copied();
    known.find(|known| known.eq_ignore_ascii_case(&letters) && *known != kind.kind)
}

/// Those that may match a kind, depending on its version and its categories.
pub fn for_kind(kind: &GroupKind) -> impl Iterator<Item = Arc<Definition>> {
    (0..INDEX.len())
        .filter(|position| INDEX[*position].matches(kind))
        .filter_map(definition_at)
}

/// A built-in builds only on other built-ins, so it is compiled only once.
pub fn compile_cached(resolved: &Resolved) -> Compiled {
    let own = &resolved.definition;
    if own.origin.is_embedded()
        && let Some(position) = position_of(&own.name)
    {
        return COMPILED[position].get_or_init(|| compile(resolved)).clone();
    }
    compile(resolved)
}

fn position_of(name: &str) -> Option<usize> {
    INDEX.iter().position(|built_in| built_in.name == name)
}

fn definition_at(position: usize) -> Option<Arc<Definition>> {
    PARSED[position]
        .get_or_init(|| INDEX[position].parse())
        .clone()
}

impl BuiltIn {
    fn matches(&self, kind: &GroupKind) -> bool {
        wildcard::matches(self.group, &kind.group)
            && self
                .kinds
                .iter()
                .any(|one| wildcard::matches(one, &kind.kind))
    }

    fn parse(&self) -> Option<Arc<Definition>> {
        let document = document::parse(self.text).ok()?.pop()?;
        let origin = Origin {
            rank: Rank::BuiltIn,
            file: Some((self.path.to_owned(), self.text.into())),
        };
        Some(Definition::new(document, origin))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::base::text::tree;

    #[test]
    fn every_built_in_compiles_and_is_found_for_its_kinds() {
        let catalog = Catalog::default();
        for built_in in INDEX {
            let definition = named(built_in.name).expect(built_in.path);
            if let Err(problems) = catalog.compile(&definition) {
                let lines: Vec<String> = problems.iter().map(ToString::to_string).collect();
                panic!("{}", lines.join("\n"));
            }
            let matches = catalog.matches(&definition);
            for pattern in matches.patterns() {
                let found = catalog.printer_for_pattern(pattern, "v1");
                assert_eq!(found.unwrap().name(), built_in.name);
            }
        }
    }

    #[test]
    fn a_problem_in_a_built_in_cites_its_file() {
        for built_in in INDEX {
            let problem = named(built_in.name).unwrap().problem("spec", "wrong");
            let report = problem.to_string();
            let (path, _) = report.split_once(':').unwrap();
            let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
            assert_eq!(fs::read_to_string(&path).expect(&path), built_in.text);
        }
    }

    /// Anything longer is an algorithm, and belongs in Rust or in several named parts.
    #[test]
    fn no_current_built_in_has_a_long_expression() {
        const LONGEST: usize = 400;
        for definition in current() {
            for leaf in tree::leaves(&definition.document["spec"]) {
                let length = leaf.value.str().chars().count();
                let place = format!("{}: {}", definition.name, leaf.path);
                assert!(length <= LONGEST, "{place} has {length} characters");
            }
        }
    }

    #[test]
    fn no_current_built_in_is_or_uses_a_frozen_library() {
        let catalog = Catalog::default();
        for definition in current() {
            for base in catalog.resolve(&definition).unwrap().all() {
                let base = &INDEX[position_of(&base.name).unwrap()];
                assert!(!base.is_frozen, "{} uses {}", definition.name, base.path);
            }
        }
    }
}
