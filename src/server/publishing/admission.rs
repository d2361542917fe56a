//! Adds stamps to objects and columns to CRDs as they are admitted. It never denies anything.

use kube::core::admission::{AdmissionRequest, AdmissionResponse};

use super::crd::Crd;
use crate::engine::publish::{self, Publication, Stamps};
use crate::server::Server;
use crate::server::runtime::raw_object::RawObject;
use crate::server::runtime::{admission, annotations};

pub fn review_object(server: &Server, request: &AdmissionRequest<RawObject>) -> AdmissionResponse {
    let (Some(printers), Some(new)) = (server.printers.compiled(), &request.object) else {
        return request.into();
    };
    if server.cluster.is_own_request(request) {
        return request.into();
    }
    let kind = &request.kind;
    let wanted = match printers.publication(&kind.group, &kind.kind, &kind.version) {
        Some(publication) => stamps(publication, request.old_object.as_ref(), new),
        None => Stamps::new(),
    };
    let changes = annotations::changes(&new.metadata, publish::is_stamp, wanted);
    admission::allow(request, annotations::json_patch(&new.metadata, &changes))
}

fn stamps(publication: &Publication, old: Option<&RawObject>, new: &RawObject) -> Stamps {
    let Some(object) = new.parse_bounded() else {
        return Stamps::new();
    };
    // An update that changes no input must change no stamp, or `kubectl diff` would show drift. If
    // the stored stamps are wrong, the leader corrects them.
    if let Some(old) = old
        && let Some(stored) = old.parse_bounded()
        && publish::inputs(&stored) == publish::inputs(&object)
    {
        return stamps_on(old);
    }
    publication.stamps(&object)
}

fn stamps_on(object: &RawObject) -> Stamps {
    let mut annotations = object.metadata.annotations.clone().unwrap_or_default();
    annotations.retain(|key, _| publish::is_stamp(key));
    annotations
}

pub fn review_crd(server: &Server, request: &AdmissionRequest<Crd>) -> AdmissionResponse {
    let (Some(printers), Some(crd)) = (server.printers.compiled(), &request.object) else {
        return request.into();
    };
    admission::allow(request, crd.spec.json_patch(&printers))
}
