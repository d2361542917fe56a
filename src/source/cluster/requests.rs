//! A query as requests, and their answers as objects.

use http::StatusCode;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::transport::{RequestError, Transport};
use crate::document;
use crate::object::{GroupKind, Object};
use crate::selector::Selector;
use crate::snapshot::{Gap, Query, Resource, Types};
use crate::value::value;

const JSON: &str = "application/json";
const PAGE: &str = "500";
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

pub async fn read(transport: &Transport, types: &Types, query: &Query) -> Result<Vec<Object>, Gap> {
    let Some(resource) = types.of(&query.kind) else { return Ok(Vec::new()) };
    // No object has such a name, and in a path it would lead somewhere else.
    let is_impossible = |name: &String| matches!(name.as_str(), "" | "." | "..") || name.contains(['/', '%']);
    if query.name.iter().chain(&query.namespace).any(is_impossible) {
        return Ok(Vec::new());
    }
    let outcome = match &query.name {
        Some(queue) if query.kind == GroupKind::pending_workloads() => pending(transport, resource, query, queue).await,
        Some(name) if query.namespace.is_some() || !resource.namespaced => {
            let path = format!("{}/{}", collection(resource, query), escape(name));
            transport.get(&path, JSON).await.map(|object| vec![Object::new(object)])
        }
        name => {
            let fields = name.iter().fold(query.fields.clone(), |fields, name| fields.and("metadata.name", name));
            match list(transport, resource, query, &fields).await {
                // Each kind and version has its own few fields that it can be selected by.
                Err(error) if error.code() == Some(StatusCode::BAD_REQUEST) && !fields.is_empty() => {
                    let all = list(transport, resource, query, &Selector::default()).await;
                    all.map(|all| all.into_iter().filter(|object| query.matches(object)).collect())
                }
                outcome => outcome,
            }
        }
    };
    outcome.or_else(|error| match error.code() {
        Some(StatusCode::NOT_FOUND) => Ok(Vec::new()),
        Some(StatusCode::FORBIDDEN) => Err(Gap::Denied),
        _ => Err(Gap::Failed(error.to_string())),
    })
}

pub(super) fn escape(text: &str) -> impl std::fmt::Display {
    utf8_percent_encode(text, RESERVED)
}

fn collection(resource: &Resource, query: &Query) -> String {
    let root = match resource.kind.group.as_str() {
        "" => "/api".to_owned(),
        group => format!("/apis/{}", escape(group)),
    };
    let namespace = query.namespace.as_deref().filter(|_| resource.namespaced);
    let namespace = namespace.map(|namespace| format!("/namespaces/{}", escape(namespace))).unwrap_or_default();
    format!("{root}/{}{namespace}/{}", escape(&resource.version), escape(&resource.plural))
}

async fn list(
    transport: &Transport,
    resource: &Resource,
    query: &Query,
    fields: &Selector,
) -> Result<Vec<Object>, RequestError> {
    let (labels, fields) = (query.labels.label_parameter(), fields.field_parameter());
    let (mut objects, mut next) = (Vec::new(), String::new());
    loop {
        // Version 0 is served from the server's cache. A consistent list may read every object from etcd.
        let position = if next.is_empty() { ("resourceVersion", "0") } else { ("continue", next.as_str()) };
        let parameters = [("labelSelector", labels.as_str()), ("fieldSelector", &fields), ("limit", PAGE), position];
        let set = parameters.iter().filter(|(_, value)| !value.is_empty());
        let parameters: Vec<String> = set.map(|(key, value)| format!("{key}={}", escape(value))).collect();
        let page = transport.get(&format!("{}?{}", collection(resource, query), parameters.join("&")), JSON).await?;
        objects.extend(document::typed_items(&page, &resource.kind.kind).map(Object::new));
        next = page["metadata"]["continue"].to_string();
        if next.is_empty() {
            return Ok(objects);
        }
    }
}

/// Kueue's list of who waits in a queue. It comes with no name, and gets the queue's.
async fn pending(
    transport: &Transport,
    resource: &Resource,
    query: &Query,
    queue: &str,
) -> Result<Vec<Object>, RequestError> {
    const MOST: usize = 20_000;
    let plural = if query.namespace.is_some() { "localqueues" } else { "clusterqueues" };
    let queues = Resource { plural: plural.to_owned(), ..resource.clone() };
    let path = format!("{}/{}/pendingworkloads?limit={MOST}", collection(&queues, query), escape(queue));
    let summary = transport.get(&path, JSON).await?;
    Ok(vec![Object::new(summary.with("metadata", value!({"name": queue, "namespace": query.namespace})))])
}
