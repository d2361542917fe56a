//! What a summary takes from a kind's CRD: its schema, and its own columns as a Printer.

use std::sync::Arc;

use super::Session;
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object};
use crate::base::value::{Value, value};
use crate::engine::expr::Path;
use crate::engine::printer::{Catalog, Definition, Origin, Printer, Rank, spec};
use crate::engine::snapshot::{Gap, Query};

/// A Printer with the `additionalPrinterColumns` of the object's CRD. It is compiled once for each
/// kind and version.
pub fn crd_columns(object: &Object, session: &Session<'_>) -> Option<Arc<Printer>> {
    let crd = match find(object, session) {
        Ok(found) => found?,
        Err(gap) => {
            session
                .reader
                .note_hidden(&gap, "the CRD's columns".to_owned());
            return None;
        }
    };
    let mut compiled = session.summariser.crd_columns.borrow_mut();
    compiled
        .entry((object.group_kind(), object.version().to_owned()))
        .or_insert_with(|| compile(&crd, object))
        .clone()
}

/// The schemas of the object's root keys. Without them a summary only shows more, so a CRD that
/// cannot be read hides nothing.
pub fn crd_schema(object: &Object, session: &Session<'_>) -> Value {
    let Ok(Some(crd)) = find(object, session) else {
        return Value::Null;
    };
    match version(&crd, object) {
        Some(version) => version.at("schema.openAPIV3Schema.properties").clone(),
        None => Value::Null,
    }
}

fn find(object: &Object, session: &Session<'_>) -> Result<Option<Object>, Gap> {
    let snapshot = session.reader.snapshot;
    match snapshot.types.of(&object.group_kind()) {
        Some(resource) if !is_built_in_group(object.group()) => {
            let query = Query::all(GroupKind::crd()).named(&resource.full_name());
            Ok(snapshot.find(&query)?.pop())
        }
        _ => Ok(None),
    }
}

fn version<'a>(crd: &'a Object, object: &Object) -> Option<&'a Value> {
    let versions = crd["spec"]["versions"].list();
    versions
        .iter()
        .find(|version| version["name"].str() == object.version())
}

fn compile(crd: &Object, object: &Object) -> Option<Arc<Printer>> {
    let version = version(crd, object)?;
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
