//! Asks the server what types it has.

use std::time::Duration;

use futures::{StreamExt, stream};
use http::StatusCode;
use serde::{Deserialize, Serialize};

use super::PARALLEL_REQUESTS;
use super::requests::escape;
use super::transport::{Get, RequestError, Transport};
use crate::base::object::GroupKind;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys;
use crate::engine::snapshot::{Resource, Types};

/// The aggregated form where there is one, and else a list of groups.
const ACCEPT: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,\
                      application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json";
/// The server answers from memory, so a longer silence means that it is out of reach.
const SERVER_SILENCE: Duration = Duration::from_secs(10);
/// One group may be served by a Pod that hangs.
const GROUP_SILENCE: Duration = Duration::from_secs(4);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Discovery {
    core: Document,
    named: Document,
}

/// What `/api` or `/apis` said.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Document {
    etag: Option<String>,
    types: Types,
}

/// One version of a group. It has no resources if its server does not answer.
struct GroupVersion {
    group: String,
    version: String,
    resources: Option<Vec<Resource>>,
}

impl Discovery {
    /// The server's types as they are now. What has not changed since `self` is not sent again.
    pub async fn refreshed(&self, transport: &Transport) -> Result<Self, RequestError> {
        let (core, named) = (
            self.core.refreshed(transport, "/api"),
            self.named.refreshed(transport, "/apis"),
        );
        let (core, named) = futures::try_join!(core, named)?;
        Ok(Self { core, named })
    }

    pub fn has_the_types_of(&self, other: &Self) -> bool {
        self.core.types == other.core.types && self.named.types == other.named.types
    }

    pub fn types(&self) -> Types {
        let (core, named) = (&self.core.types, &self.named.types);
        Types {
            resources: core
                .resources
                .iter()
                .chain(&named.resources)
                .cloned()
                .collect(),
            unavailable: &core.unavailable | &named.unavailable,
        }
    }
}

impl Document {
    async fn refreshed(&self, transport: &Transport, path: &str) -> Result<Self, RequestError> {
        let get = Get {
            path,
            accept: ACCEPT,
            etag: self.etag.as_deref(),
            silence: SERVER_SILENCE,
        };
        let answer = match transport.get(get).await {
            Err(error) if error.code() == Some(StatusCode::NOT_MODIFIED) => return Ok(self.clone()),
            answer => answer?,
        };
        let (etag, document) = (answer.etag.clone(), answer.whole().await?);
        let (etag, versions) = match document["kind"].str() {
            "APIGroupDiscoveryList" => (etag, aggregated(&document)),
            // The list of groups stays the same when a group's types change, so its ETag would prove nothing.
            "APIGroupList" | "APIVersions" => (None, one_by_one(transport, path, &document).await),
            _ => return Err(RequestError::Malformed),
        };
        Ok(Self {
            etag,
            types: types(versions),
        })
    }
}

fn aggregated(document: &Value) -> Vec<GroupVersion> {
    let read = |group: &Value, entry: &Value| {
        let (group, version) = (
            group["metadata"]["name"].to_string(),
            entry["version"].to_string(),
        );
        let resources = entry["resources"].list().iter().map(|entry| Resource {
            plural: entry["resource"].to_string(),
            namespaced: entry["scope"].str() == "Namespaced",
            ..resource(&group, &version, &entry["responseKind"]["kind"], entry)
        });
        let resources = (entry["freshness"].str() != "Stale").then(|| resources.collect());
        GroupVersion {
            group,
            version,
            resources,
        }
    };
    let groups = document["items"].list().iter();
    groups
        .flat_map(|group| {
            group["versions"]
                .list()
                .iter()
                .map(move |version| read(group, version))
        })
        .collect()
}

/// Discovery as it was before Kubernetes 1.27: a request for each version of each group.
async fn one_by_one(transport: &Transport, root: &str, document: &Value) -> Vec<GroupVersion> {
    let mut wanted: Vec<(&str, &str)> = document["versions"]
        .list()
        .iter()
        .map(|version| ("", version.str()))
        .collect();
    for group in document["groups"].list() {
        let mut versions: Vec<&Value> = group["versions"]
            .list()
            .iter()
            .map(|entry| &entry["version"])
            .collect();
        versions.sort_by_key(|version| **version != group["preferredVersion"]["version"]);
        wanted.extend(
            versions
                .iter()
                .map(|version| (group["name"].str(), version.str())),
        );
    }
    let read = async |(group, version): (&str, &str)| {
        let path = format!("{root}/{}/{}", escape(group), escape(version)).replace("//", "/");
        let list = transport.value(Get::json(&path, GROUP_SILENCE)).await;
        let resources = list.ok().map(|list| {
            let entries = list["resources"].list().iter().map(|entry| {
                match entry["name"].str().split_once('/') {
                    Some(_) => Resource::default(),
                    None => Resource {
                        plural: entry["name"].to_string(),
                        namespaced: entry["namespaced"].is_true(),
                        ..resource(group, version, &entry["kind"], entry)
                    },
                }
            });
            entries.collect()
        });
        GroupVersion {
            group: group.to_owned(),
            version: version.to_owned(),
            resources,
        }
    };
    stream::iter(wanted)
        .map(read)
        .buffered(PARALLEL_REQUESTS)
        .collect()
        .await
}

/// The parts that both forms spell alike.
fn resource(group: &str, version: &str, kind: &Value, entry: &Value) -> Resource {
    let words = |key: &str| entry[key].list().iter().map(Value::to_string).collect();
    Resource {
        kind: GroupKind::new(group, kind.str()),
        version: version.to_owned(),
        short_names: words("shortNames"),
        categories: words("categories"),
        ..Resource::default()
    }
}

fn types(versions: Vec<GroupVersion>) -> Types {
    let (mut types, pending) = (Types::default(), keys::pending_workloads_kind());
    for GroupVersion {
        group,
        version,
        resources,
    } in versions
    {
        match resources {
            None => drop(types.unavailable.insert(group)),
            // Who waits in a queue is a subresource of types that serve nothing else, and whose names are taken.
            Some(_) if group == pending.group => {
                let (kind, plural) = (pending.clone(), "pendingworkloads".to_owned());
                types.resources.push(Resource {
                    kind,
                    version,
                    plural,
                    namespaced: true,
                    ..Resource::default()
                });
            }
            // A subresource has no kind here.
            Some(resources) => types.resources.extend(
                resources
                    .into_iter()
                    .filter(|one| !one.kind.kind.is_empty()),
            ),
        }
    }
    types.unavailable.retain(|group| {
        types
            .resources
            .iter()
            .all(|resource| resource.kind.group != *group)
    });
    types
}
