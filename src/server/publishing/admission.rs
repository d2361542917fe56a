//! Stamps objects and injects columns as they are admitted. It never denies anything.

use kube::core::admission::{AdmissionRequest, AdmissionResponse};

use super::crd::Crd;
use crate::engine::publish::{self, Stamps};
use crate::server::whole::Whole;
use crate::server::{Server, annotations, webhook};

pub fn review_object(server: &Server, request: &AdmissionRequest<Whole>) -> AdmissionResponse {
    let (Some(printers), Some(new)) = (server.printers.compiled(), &request.object) else {
        return request.into();
    };
    if server.is_sender_of(request) {
        return request.into();
    }
    let (kind, object) = (&request.kind, new.parse());
    let wanted = match &request.old_object {
        // An update that changes no input must change no stamp, or `kubectl diff` would show drift. If the stored
        // ones are behind the Printer, the leader sees to that.
        Some(old) if publish::inputs(&old.parse()) == publish::inputs(&object) => stamps_on(old),
        _ => {
            let publication = printers.publication(&kind.group, &kind.kind, &kind.version);
            publication
                .map(|publication| publication.stamps(&object))
                .unwrap_or_default()
        }
    };
    let changes = annotations::changes(&new.metadata, publish::is_stamp, wanted);
    webhook::allow(request, annotations::json_patch(&new.metadata, &changes))
}

fn stamps_on(object: &Whole) -> Stamps {
    let mut annotations = object.metadata.annotations.clone().unwrap_or_default();
    annotations.retain(|key, _| publish::is_stamp(key));
    annotations
}

pub fn review_crd(server: &Server, request: &AdmissionRequest<Crd>) -> AdmissionResponse {
    let (Some(printers), Some(crd)) = (server.printers.compiled(), &request.object) else {
        return request.into();
    };
    webhook::allow(request, crd.spec.json_patch(&printers))
}
