//! The only write that the command line sends: a create or an update with `dryRun=All`, which goes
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
        Some(resource) => match attempt(transport, resource, submission).await {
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

async fn attempt(
    transport: &Transport,
    resource: &Resource,
    submission: &Submission,
) -> Result<Reply, RequestError> {
    if !submission.is_update {
        return exchange(transport, resource, submission, Method::POST).await;
    }
    let applied = exchange(transport, resource, submission, Method::PATCH).await?;
    let Outcome::Refused { code: 422, message } = &applied.outcome else {
        return Ok(applied);
    };
    // A server-side apply keeps the fields that the file has dropped, and they may clash with new
    // ones. `kubectl apply` removes them, as a replace does.
    let mut replaced = exchange(transport, resource, submission, Method::PUT).await?;
    if !matches!(replaced.outcome, Outcome::Accepted(_)) {
        return Ok(applied);
    }
    replaced.warnings.push(format!(
        "it passes only if the fields that the file leaves out are removed, which a server-side \
         apply may not do: {message}"
    ));
    Ok(replaced)
}

async fn exchange(
    transport: &Transport,
    resource: &Resource,
    submission: &Submission,
    method: Method,
) -> Result<Reply, RequestError> {
    let build = || request(resource, submission, method.clone());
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

fn request(
    resource: &Resource,
    submission: &Submission,
    method: Method,
) -> Result<Request<Body>, RequestError> {
    let metadata = &submission.body["metadata"];
    let mut path = api_root(&resource.kind.group, &resource.version);
    if resource.namespaced {
        path.push_str(&format!(
            "/namespaces/{}",
            escape(metadata["namespace"].str())
        ));
    }
    path.push_str(&format!("/{}", escape(&resource.plural)));
    if method != Method::POST {
        path.push_str(&format!("/{}", escape(metadata["name"].str())));
    }
    path.push_str(&format!("?{PARAMETERS}"));
    let mut content_type = JSON;
    if method == Method::PATCH {
        path.push_str("&force=true");
        content_type = "application/apply-patch+yaml";
    }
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
