//! A CRD's own columns, as a Printer.

use std::sync::Arc;

use super::Session;
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object};
use crate::base::value::{Value, value};
use crate::engine::expr::Path;
use crate::engine::printer::{Catalog, Definition, Origin, Printer, Rank, spec};
use crate::engine::snapshot::{Query, Resource};

pub fn crd_columns(object: &Object, session: &Session<'_>) -> Option<Arc<Printer>> {
    let (kind, snapshot) = (object.group_kind(), session.reader.snapshot);
    if is_built_in_group(&kind.group) {
        return None;
    }
    let name = snapshot.types.of(&kind).map(Resource::full_name)?;
    let crd = snapshot
        .find(&Query::all(GroupKind::crd()).named(&name))
        .inspect_err(|gap| {
            session
                .reader
                .note_hidden(gap, "the CRD's columns".to_owned());
        });
    let crd = crd.ok()?.pop()?;
    let mut compiled = session.summariser.crd_columns.borrow_mut();
    compiled
        .entry((kind, object.version().to_owned()))
        .or_insert_with(|| compile(&crd, object))
        .clone()
}

fn compile(crd: &Object, object: &Object) -> Option<Arc<Printer>> {
    let version = crd["spec"]["versions"]
        .list()
        .iter()
        .find(|version| version["name"].str() == object.version())?;
    // The API server accepts paths that do not parse.
    let parses = |column: &&Value| Path::compile(column["jsonPath"].str()).is_ok();
    let columns: Vec<&Value> = version["additionalPrinterColumns"]
        .list()
        .iter()
        .filter(parses)
        .collect();
    let document = value!({
        "apiVersion": spec::API_VERSION,
        "kind": "Printer",
        "metadata": {"name": crd.name()},
        "spec": {"match": {"group": object.group(), "kinds": [object.kind()]}, "columns": columns},
    });
    Catalog::default()
        .compile(&Definition::new(
            document,
            Origin {
                rank: Rank::BuiltIn,
                file: None,
            },
        ))
        .ok()
}
