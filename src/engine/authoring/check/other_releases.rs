//! A Printer's `otherReleases`: the paths that it may use although no schema at hand has them.

use jsonpath_rust::parser::model::{Segment, Selector};

use super::judgement::{Judgement, Judgements};
use crate::engine::expr::Path;
use crate::engine::printer::Entry;

#[derive(Default)]
pub struct OtherReleases {
    /// Each path as its names alone, with a dot after each, such as `.spec.rules.name.`. One that
    /// starts with `..` stands for any depth.
    paths: Vec<String>,
}

impl OtherReleases {
    /// Reads the entries of `otherReleases`, and records those that are no path as wrong.
    pub fn read(entries: &[Entry<'_, String>], judgements: &mut Judgements) -> Self {
        let mut paths = Vec::new();
        for Entry { site, value } in entries {
            match Path::compile(value) {
                Ok(path) => {
                    let names: String = path.query.segments.iter().map(name_of).collect();
                    paths.push(format!("{names}."));
                }
                Err(error) => judgements.record(site, Judgement::Wrong(error.cause)),
            }
        }
        Self { paths }
    }

    /// Whether the path of a schema's node is one of these, is below one or leads to one.
    pub fn cover(&self, path: &str) -> bool {
        let path = format!("{}.", path.replace("[*]", "").replace(".*", ""));
        self.paths.iter().any(|listed| {
            if listed.starts_with("..") {
                path.contains(&listed[1..])
            } else {
                path.starts_with(listed) || listed.starts_with(&path)
            }
        })
    }
}

/// `.name` or `..name`. An index, a wildcard or a filter has no name.
fn name_of(segment: &Segment) -> String {
    match segment {
        Segment::Selector(Selector::Name(name)) => format!(".{name}"),
        Segment::Descendant(inner) => format!(".{}", name_of(inner)),
        _ => String::new(),
    }
}
