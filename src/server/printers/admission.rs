//! Refuses a Printer that does not compile.

use kube::core::admission::{AdmissionRequest, AdmissionResponse};

use super::set::{ClusterPrinter, PrinterError};
use crate::base::value::Value;
use crate::engine::printer::{Catalog, Definition};
use crate::server::Server;
use crate::server::runtime::raw_object::{LARGEST_PARSED, RawObject};

/// Compiled, it can take two hundred times as much. `kubectl apply` stores a second copy of it.
const LARGEST_SPEC: usize = LARGEST_PARSED / 2;

/// Compiles the new Printer among the stored ones, since it may extend any of them.
pub fn review(server: &Server, request: &AdmissionRequest<RawObject>) -> AdmissionResponse {
    let mut response = AdmissionResponse::from(request);
    let Some(object) = &request.object else {
        return response;
    };
    let Some(mut document) = parse(object) else {
        let most = LARGEST_SPEC >> 10;
        return response.deny(format!(
            "a Printer's spec may take {most} KiB as JSON, and the whole Printer twice that"
        ));
    };
    if request.name.is_empty() {
        // The API server generates a name only after admission, so the prefix stands in for it.
        let metadata = &document["metadata"];
        let named = metadata.with("name", metadata["generateName"].clone());
        document = document.with("metadata", named);
    }
    let new = Definition::of_cluster(&document);

    let mut definitions = Vec::new();
    let stored = server.printers.documents.get().unwrap_or_default();
    for (name, other) in stored.iter() {
        if *name != new.name {
            definitions.push(Definition::of_cluster(other));
        }
    }
    definitions.push(new.clone());

    match ClusterPrinter::compile(&Catalog::new(definitions), &new).outcome {
        Ok(_) => {}
        // Its base may come later in the same apply.
        Err(PrinterError::BadBase(problems)) => response.warnings = Some(problems),
        Err(error) => response = response.deny(error),
    }
    response
}

fn parse(printer: &RawObject) -> Option<Value> {
    let document = printer.parse_bounded()?;
    let spec = serde_json::to_vec(&document["spec"]).ok()?;
    (spec.len() <= LARGEST_SPEC).then_some(document)
}
