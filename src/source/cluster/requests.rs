//! A query as requests, and their answers as objects.

use std::collections::HashSet;
use std::time::Duration;

use http::StatusCode;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use smol_str::format_smolstr;

use super::transport::{Get, RequestError, Transport};
use crate::base::object::{GroupKind, Object};
use crate::base::selector::Selector;
use crate::base::value::{Value, value};
use crate::engine::snapshot::{Gap, Query, Resource, Subresource};

const METADATA: &str =
    "application/json;g=meta.k8s.io;v=v1;as=PartialObjectMetadataList,application/json";
const PAGE_SIZE: u32 = 500;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// What a query is for, which sets how long it is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The objects that the command is about.
    Targets,
    /// The lists of all kinds. Fewer are sent at a time, to be kind to the server.
    Survey,
    /// Related objects. A summary can do without them, and then says so.
    Context,
    /// Names to complete, for which only the metadata is read.
    Names,
}

/// The reading of one query.
pub struct Fetch<'a> {
    pub transport: &'a Transport,
    pub resource: &'a Resource,
    pub query: &'a Query,
    pub purpose: Purpose,
    /// `--chunk-size`.
    pub chunk_size: Option<u32>,
}

impl Fetch<'_> {
    pub async fn objects(&self) -> Result<Vec<Object>, Gap> {
        let query = self.query;
        for name in query.name.iter().chain(&query.namespace) {
            // No object has such a name, and in a path it would lead somewhere else.
            if matches!(name.as_str(), "" | "." | "..") || name.contains(['/', '%']) {
                return Ok(Vec::new());
            }
        }
        let Some(name) = &query.name else {
            return self.select(&query.fields).await;
        };
        if let Some(subresource) = self.resource.subresource {
            match self.get_subresource(subresource, name).await {
                // An API that lacks the subresource says so in plain text.
                Err(error) if error.code() == Some(StatusCode::NOT_FOUND) => Ok(Vec::new()),
                outcome => outcome.map_err(as_gap),
            }
        } else if query.namespace.is_some() || !self.resource.namespaced {
            self.get(name).await.or_else(as_absence)
        } else {
            // A name in any namespace takes a list.
            self.select(&query.fields.clone().and("metadata.name", name))
                .await
        }
    }

    /// Lists by a field selector. A server can select each kind by only a few fields, so if it
    /// refuses, all objects are listed and the query is tested here.
    async fn select(&self, fields: &Selector) -> Result<Vec<Object>, Gap> {
        match self.list(fields).await {
            Err(error) if error.code() == Some(StatusCode::BAD_REQUEST) && !fields.is_empty() => {}
            outcome => return outcome.map_err(as_gap),
        }
        let mut objects = self.list(&Selector::default()).await.map_err(as_gap)?;
        if self.purpose == Purpose::Targets && !objects.is_empty() {
            // If neither the server nor any object knows a field, the user has mistyped it.
            for field in self.query.fields.keys() {
                if objects.iter().all(|object| object.at(field).is_null()) {
                    return Err(Gap::Failed(format!("none of them has the field {field:?}")));
                }
            }
        }
        objects.retain(|object| self.query.matches(object));
        Ok(objects)
    }

    async fn get(&self, name: &str) -> Result<Vec<Object>, RequestError> {
        let path = format!(
            "{}/{}",
            self.collection(&self.resource.plural),
            escape(name)
        );
        let object = self
            .transport
            .value(Get::json(&path, self.idle_timeout()))
            .await?;
        if object["metadata"]["name"].is_empty() {
            return Err(RequestError::Malformed);
        }
        Ok(vec![Object::new(object)])
    }

    /// The answer has no name of its own, and is given its parent's.
    async fn get_subresource(
        &self,
        subresource: &Subresource,
        parent: &str,
    ) -> Result<Vec<Object>, RequestError> {
        let namespace = &self.query.namespace;
        let parents = self.collection(match namespace {
            Some(_) => subresource.namespaced_parent,
            None => subresource.cluster_parent,
        });
        let Subresource {
            name,
            limit,
            timeout,
            ..
        } = subresource;
        let path = format!("{parents}/{}/{name}?limit={limit}", escape(parent));
        let answer = self.transport.value(Get::json(&path, *timeout)).await?;
        let metadata = value!({"name": parent, "namespace": namespace});
        Ok(vec![Object::new(answer.with("metadata", metadata))])
    }

    /// Reads every page of a list.
    async fn list(&self, fields: &Selector) -> Result<Vec<Object>, RequestError> {
        let mut objects = Vec::new();
        let mut next_page = String::new();
        let mut tokens = HashSet::new();
        loop {
            let path = self.page_path(fields, &next_page);
            let mut get = Get::json(&path, self.idle_timeout());
            if self.purpose == Purpose::Names {
                get.accept = METADATA;
            }
            let page = self.transport.get(get).await?;
            let metadata = page
                .items(|item| objects.push(self.with_kind(item)))
                .await?;
            match metadata["continue"].non_empty_str() {
                Some(token) if !tokens.insert(token.to_owned()) => {
                    return Err(RequestError::RepeatedPage);
                }
                Some(token) => token.clone_into(&mut next_page),
                None => return Ok(objects),
            }
        }
    }

    /// The path of a page of the list. `token` is empty for the first.
    fn page_path(&self, fields: &Selector, token: &str) -> String {
        // Version 0 is served from the server's cache, which ignores `limit`. A consistent list may
        // read every object from etcd, so it is made only for a user who asks for pages.
        let wants_pages = self.chunk_size.unwrap_or(0) > 0;
        let version = if token.is_empty() && !wants_pages {
            "0"
        } else {
            ""
        };
        let page_size = self.chunk_size.unwrap_or(PAGE_SIZE);
        let mut parameters = Vec::new();
        for (key, value) in [
            (
                "labelSelector",
                self.query.labels.label_parameter().as_str(),
            ),
            ("fieldSelector", &fields.field_parameter()),
            ("limit", &page_size.to_string()),
            ("resourceVersion", version),
            ("continue", token),
        ] {
            if !value.is_empty() {
                parameters.push(format!("{key}={}", escape(value)));
            }
        }
        format!(
            "{}?{}",
            self.collection(&self.resource.plural),
            parameters.join("&")
        )
    }

    /// Adds `apiVersion` and `kind`, which the server leaves off the items of a built-in type.
    fn with_kind(&self, item: Value) -> Object {
        let GroupKind { group, kind } = &self.resource.kind;
        if item["kind"].str() == kind {
            return Object::new(item);
        }
        let version = &self.resource.version;
        let api_version = if group.is_empty() {
            version.as_str().into()
        } else {
            format_smolstr!("{group}/{version}").as_str().into()
        };
        let identity = [
            ("apiVersion".into(), api_version),
            ("kind".into(), kind.as_str().into()),
        ];
        Object::new(Value::map(item.entries().iter().cloned().chain(identity)))
    }

    fn collection(&self, plural: &str) -> String {
        let root = api_root(&self.resource.kind.group, &self.resource.version);
        match &self.query.namespace {
            Some(namespace) if self.resource.namespaced => {
                format!("{root}/namespaces/{}/{}", escape(namespace), escape(plural))
            }
            _ => format!("{root}/{}", escape(plural)),
        }
    }

    fn idle_timeout(&self) -> Duration {
        let is_essential = matches!(self.purpose, Purpose::Targets | Purpose::Survey);
        if is_essential && self.query.kind != GroupKind::printer() {
            // The server itself gives up after a minute, and says why.
            Duration::from_secs(65)
        } else {
            Duration::from_secs(10)
        }
    }
}

/// What a failed get means. The API server's "not found" is an answer, and not a gap. It comes with
/// a message, unlike that of a proxy which has lost its way to the server.
fn as_absence(error: RequestError) -> Result<Vec<Object>, Gap> {
    match &error {
        RequestError::Status { code, message }
            if *code == StatusCode::NOT_FOUND && !message.is_empty() =>
        {
            Ok(Vec::new())
        }
        _ => Err(as_gap(error)),
    }
}

/// A list of nothing succeeds, even in a namespace that does not exist. So every failure is a gap.
fn as_gap(error: RequestError) -> Gap {
    match error.code() {
        Some(StatusCode::FORBIDDEN) => Gap::Denied,
        _ => Gap::Failed(error.to_string()),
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
