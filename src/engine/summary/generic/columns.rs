//! A CRD's own columns, as a Printer.

use std::sync::Arc;

use super::Session;
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object};
use crate::base::value::value;
use crate::engine::expr::Path;
use crate::engine::printer::{Catalog, Definition, Origin, Printer, Rank, spec};
use crate::engine::snapshot::{Query, Resource};

/// A Printer with the `additionalPrinterColumns` of the object's CRD. It is compiled once for each
/// kind and version.
pub fn crd_columns(object: &Object, session: &Session<'_>) -> Option<Arc<Printer>> {
    let kind = object.group_kind();
    if is_built_in_group(&kind.group) {
        return None;
    }
    let snapshot = session.reader.snapshot;
    let name = snapshot.types.of(&kind).map(Resource::full_name)?;
    let crd = match snapshot.find(&Query::all(GroupKind::crd()).named(&name)) {
        Ok(mut found) => found.pop()?,
        Err(gap) => {
            session
                .reader
                .note_hidden(&gap, "the CRD's columns".to_owned());
            return None;
        }
    };
    let mut compiled = session.summariser.crd_columns.borrow_mut();
    compiled
        .entry((kind, object.version().to_owned()))
        .or_insert_with(|| compile(&crd, object))
        .clone()
}

fn compile(crd: &Object, object: &Object) -> Option<Arc<Printer>> {
    let versions = crd["spec"]["versions"].list();
    let version = versions
        .iter()
        .find(|version| version["name"].str() == object.version())?;
    let mut columns = Vec::new();
    for column in version["additionalPrinterColumns"].list() {
        // The API server accepts paths that do not parse.
        if Path::compile(column["jsonPath"].str()).is_ok() {
            columns.push(column);
        }
    }
    let document = value!({
        "apiVersion": spec::API_VERSION,
        "kind": "Printer",
        "metadata": {"name": crd.name()},
        "spec": {"match": {"group": object.group(), "kinds": [object.kind()]}, "columns": columns},
    });
    let origin = Origin {
        rank: Rank::BuiltIn,
        file: None,
    };
    Catalog::default()
        .compile(&Definition::new(document, origin))
        .ok()
}
