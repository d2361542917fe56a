//! Refuses a Printer that does not compile.

use kube::core::admission::{AdmissionRequest, AdmissionResponse};

use super::set::{Entry, Fault};
use crate::engine::printer::{Catalog, Definition};
use crate::server::Server;
use crate::server::whole::Whole;

pub fn review(server: &Server, request: &AdmissionRequest<Whole>) -> AdmissionResponse {
    let mut response = AdmissionResponse::from(request);
    let Some(mut document) = request.object.as_ref().map(Whole::parse) else {
        return response;
    };
    if request.name.is_empty() {
        let metadata = &document["metadata"];
        document = document.with(
            "metadata",
            metadata.with("name", metadata["generateName"].clone()),
        );
    }
    let (new, stored) = (
        Definition::of_cluster(&document),
        server.printers.documents.get().unwrap_or_default(),
    );
    let others = stored
        .iter()
        .filter(|(name, _)| **name != new.name)
        .map(|(_, other)| Definition::of_cluster(other));
    let catalog = Catalog::new(others.chain([new.clone()]).collect());

    match Entry::compile(&catalog, &new).outcome {
        Ok(_) => {}
        // Its base may come later in the same apply.
        Err(Fault::BadBase(problems)) => response.warnings = Some(problems),
        Err(fault) => response = response.deny(fault),
    }
    response
}
