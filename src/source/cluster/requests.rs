//! A query as requests, and their answers as objects.

use std::time::Duration;

use http::StatusCode;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::transport::{Get, JSON, RequestError, Transport};
use crate::base::object::{GroupKind, Object};
use crate::base::selector::Selector;
use crate::base::value::{Value, value};
use crate::engine::diagnose::kueue::keys;
use crate::engine::snapshot::{Gap, Query, Resource};

const METADATA: &str =
    "application/json;g=meta.k8s.io;v=v1;as=PartialObjectMetadataList,application/json";
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// What a query is for, which sets how long it is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The objects that the command is about.
    Targets,
    /// What a summary can do without, and then says so.
    Context,
    /// Only the metadata is read.
    Names,
}

pub struct Reading<'a> {
    pub transport: &'a Transport,
    pub resource: &'a Resource,
    pub query: &'a Query,
    pub purpose: Purpose,
    pub page_size: u32,
}

impl Reading<'_> {
    pub async fn objects(&self) -> Result<Vec<Object>, Gap> {
        let Self {
            query, resource, ..
        } = *self;
        // No object has such a name, and in a path it would lead somewhere else.
        let is_impossible =
            |name: &String| matches!(name.as_str(), "" | "." | "..") || name.contains(['/', '%']);
        if query.name.iter().chain(&query.namespace).any(is_impossible) {
            return Ok(Vec::new());
        }
        let outcome = match &query.name {
            Some(queue) if query.kind == keys::pending_workloads_kind() => {
                self.pending(queue).await
            }
            Some(name) if query.namespace.is_some() || !resource.namespaced => {
                let path = format!("{}/{}", self.collection(&resource.plural), escape(name));
                self.one(&path)
                    .await
                    .map(|object| vec![Object::new(object)])
            }
            name => {
                let fields = name.iter().fold(query.fields.clone(), |fields, name| {
                    fields.and("metadata.name", name)
                });
                match self.list(&fields).await {
                    // Each kind and version has its own few fields that it can be selected by.
                    Err(error)
                        if error.code() == Some(StatusCode::BAD_REQUEST) && !fields.is_empty() =>
                    {
                        let all = self.list(&Selector::default()).await;
                        if let Some(field) =
                            all.as_ref().ok().and_then(|all| self.mistyped_field(all))
                        {
                            return Err(Gap::Failed(format!(
                                "none of them has the field {field:?}"
                            )));
                        }
                        all.map(|all| {
                            all.into_iter()
                                .filter(|object| query.matches(object))
                                .collect()
                        })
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

    /// A field that a user selects by, and that neither the server nor any object knows.
    fn mistyped_field(&self, all: &[Object]) -> Option<&str> {
        let is_absent = |field: &&str| all.iter().all(|object| object.at(field).is_null());
        self.query
            .fields
            .keys()
            .find(is_absent)
            .filter(|_| self.purpose == Purpose::Targets && !all.is_empty())
    }

    fn silence(&self) -> Duration {
        Duration::from_secs(match self.purpose {
            // Kueue's own Pod answers this from memory, if it is up.
            _ if self.query.kind == keys::pending_workloads_kind() => 4,
            // The server gives up after a minute, and says why.
            Purpose::Targets if self.query.kind != GroupKind::printer() => 65,
            _ => 10,
        })
    }

    fn collection(&self, plural: &str) -> String {
        let root = api_root(&self.resource.kind.group, &self.resource.version);
        let namespace = self
            .query
            .namespace
            .as_deref()
            .filter(|_| self.resource.namespaced);
        let namespace = namespace
            .map(|namespace| format!("/namespaces/{}", escape(namespace)))
            .unwrap_or_default();
        format!("{root}{namespace}/{}", escape(plural))
    }

    async fn one(&self, path: &str) -> Result<Value, RequestError> {
        self.transport.value(Get::json(path, self.silence())).await
    }

    async fn list(&self, fields: &Selector) -> Result<Vec<Object>, RequestError> {
        let (labels, fields) = (
            self.query.labels.label_parameter(),
            fields.field_parameter(),
        );
        let (collection, limit) = (
            self.collection(&self.resource.plural),
            self.page_size.to_string(),
        );
        let accept = if self.purpose == Purpose::Names {
            METADATA
        } else {
            JSON
        };
        let Resource {
            kind: GroupKind { group, kind },
            version,
            ..
        } = self.resource;
        let api_version = format!("{group}/{version}");
        let identity = [
            ("apiVersion", api_version.trim_start_matches('/')),
            ("kind", kind),
        ];
        // The server leaves the kind off the items of a built-in type.
        let typed = |item: Value| match item["kind"].str() == kind {
            true => item,
            false => Value::map(
                item.entries()
                    .iter()
                    .cloned()
                    .chain(identity.map(|(k, v)| (k.into(), v.into()))),
            ),
        };

        let (mut objects, mut next) = (Vec::new(), String::new());
        loop {
            // Version 0 is served from the server's cache. A consistent list may read every object from etcd.
            let position = if next.is_empty() {
                ("resourceVersion", "0")
            } else {
                ("continue", next.as_str())
            };
            let parameters = [
                ("labelSelector", &*labels),
                ("fieldSelector", &fields),
                ("limit", &limit),
                position,
            ];
            let set = parameters.iter().filter(|(_, value)| !value.is_empty());
            let parameters: Vec<String> = set
                .map(|(key, value)| format!("{key}={}", escape(value)))
                .collect();
            let path = format!("{collection}?{}", parameters.join("&"));
            let page = self
                .transport
                .get(Get {
                    accept,
                    ..Get::json(&path, self.silence())
                })
                .await?;
            let metadata = page
                .items(|item| objects.push(Object::new(typed(item))))
                .await?;
            match metadata["continue"].non_empty_str() {
                Some(token) if token == next => return Err(RequestError::Malformed),
                Some(token) => token.clone_into(&mut next),
                None => return Ok(objects),
            }
        }
    }

    /// Kueue's list of who waits in a queue. It comes with no name, and gets the queue's.
    async fn pending(&self, queue: &str) -> Result<Vec<Object>, RequestError> {
        const MOST: usize = 20_000;
        let namespace = &self.query.namespace;
        let queues = self.collection(if namespace.is_some() {
            "localqueues"
        } else {
            "clusterqueues"
        });
        let summary = self
            .one(&format!(
                "{queues}/{}/pendingworkloads?limit={MOST}",
                escape(queue)
            ))
            .await?;
        Ok(vec![Object::new(summary.with(
            "metadata",
            value!({"name": queue, "namespace": namespace}),
        ))])
    }
}

/// `/api/v1`, or `/apis/GROUP/VERSION`.
pub fn api_root(group: &str, version: &str) -> String {
    match group {
        "" => format!("/api/{}", escape(version)),
        _ => format!("/apis/{}/{}", escape(group), escape(version)),
    }
}

pub fn escape(text: &str) -> impl std::fmt::Display {
    utf8_percent_encode(text, RESERVED)
}
