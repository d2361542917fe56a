//! The only write that the command line sends: a create or an apply with `dryRun=All`, which goes
//! through admission and is not stored.

use std::time::Duration;

use http::header::{ACCEPT, CONTENT_TYPE, WARNING};
use http::{HeaderValue, Method, Request};
use kube::client::Body;

use super::requests::{api_root, escape};
use super::transport::{JSON, RequestError, Transport};
use crate::base::object::{GroupKind, split_api_version};
use crate::engine::preflight::{Outcome, Reply, Submission};
use crate::engine::snapshot::{Resource, Types};

/// The server itself gives up after a minute, and says why.
const IDLE_TIMEOUT: Duration = Duration::from_secs(65);
/// `kubectl apply` validates strictly too.
const PARAMETERS: &str = "dryRun=All&fieldManager=kubectl-precis&fieldValidation=Strict";

pub async fn submit(transport: &Transport, types: &Types, submission: &Submission) -> Reply {
    let kind = GroupKind::of(&submission.body);
    let version = split_api_version(submission.body["apiVersion"].str()).1;
    let mut served = types.resources.iter();
    let outcome = match served.find(|one| one.kind == kind && one.version == version) {
        Some(resource) => match exchange(transport, resource, submission).await {
            Ok(reply) => return reply,
            Err(error) => Outcome::Unanswered(error.to_string()),
        },
        None => Outcome::NotServed,
    };
    Reply {
        outcome,
        warnings: Vec::new(),
    }
}

async fn exchange(
    transport: &Transport,
    resource: &Resource,
    submission: &Submission,
) -> Result<Reply, RequestError> {
    let build = || request(resource, submission);
    let (head, answer) = transport.exchange(build, IDLE_TIMEOUT).await?;
    let body = answer.into_whole_value().await?;
    let outcome = if head.status.is_success() {
        Outcome::Accepted(body)
    } else {
        Outcome::Refused {
            code: head.status.as_u16(),
            message: body["message"].to_string(),
        }
    };
    let warnings = head.headers.get_all(WARNING).iter().map(warning_text);
    Ok(Reply {
        outcome,
        warnings: warnings.collect(),
    })
}

fn request(resource: &Resource, submission: &Submission) -> Result<Request<Body>, RequestError> {
    let metadata = &submission.body["metadata"];
    let mut path = api_root(&resource.kind.group, &resource.version);
    if resource.namespaced {
        path.push_str(&format!(
            "/namespaces/{}",
            escape(metadata["namespace"].str())
        ));
    }
    path.push_str(&format!("/{}", escape(&resource.plural)));
    let (method, content_type) = if submission.is_update {
        let name = escape(metadata["name"].str());
        path.push_str(&format!("/{name}?{PARAMETERS}&force=true"));
        (Method::PATCH, "application/apply-patch+yaml")
    } else {
        path.push_str(&format!("?{PARAMETERS}"));
        (Method::POST, JSON)
    };
    let body = serde_json::to_vec(&submission.body).map_err(RequestError::connection)?;
    Request::builder()
        .method(method)
        .uri(path)
        .header(ACCEPT, JSON)
        .header(CONTENT_TYPE, content_type)
        .body(Body::from(body))
        .map_err(RequestError::connection)
}

/// A header reads `299 - "TEXT"`, with a backslash before each quote and backslash.
fn warning_text(header: &HeaderValue) -> String {
    let header = String::from_utf8_lossy(header.as_bytes());
    let quoted = &header[header.find('"').unwrap_or(0)..];
    serde_json::from_str(quoted).unwrap_or(quoted.to_owned())
}
