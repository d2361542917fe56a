//! Asks the server what types it has.

use std::time::Duration;

use futures::{StreamExt, stream};
use http::StatusCode;
use serde::{Deserialize, Serialize};

use super::PARALLEL_REQUESTS;
use super::requests::api_root;
use super::transport::{Get, RequestError, Transport};
use crate::base::object::GroupKind;
use crate::base::value::Value;
use crate::engine::diagnose::SUBRESOURCES;
use crate::engine::snapshot::{Resource, Types};

/// Asks for aggregated discovery. An older server answers with a list of groups.
const ACCEPT: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,\
                      application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json";
/// The server answers from memory, so a longer silence means that it is out of reach.
const SERVER_TIMEOUT: Duration = Duration::from_secs(10);
/// One group may be served by a Pod that hangs.
const GROUP_TIMEOUT: Duration = Duration::from_secs(4);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Discovery {
    core: Document,
    named: Document,
}

/// The answer of `/api` or `/apis`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Document {
    etag: Option<String>,
    types: Types,
}

/// One version of a group. It has no resources if its server does not answer.
struct GroupVersion {
    group: String,
    version: String,
    resources: Option<Vec<Served>>,
}

struct Served {
    resource: Resource,
    is_watchable: bool,
}

impl Served {
    /// `entry` is the resource in either form of discovery.
    fn new(entry: &Value, resource: Resource) -> Self {
        let verbs: Vec<&str> = entry["verbs"].list().iter().map(Value::str).collect();
        Self {
            resource,
            is_watchable: verbs.contains(&"list") && verbs.contains(&"watch"),
        }
    }
}

impl Discovery {
    /// The server's types as they are now. What has not changed since `self` is not sent again.
    pub async fn refreshed(&self, transport: &Transport) -> Result<Self, RequestError> {
        let (core, named) = futures::try_join!(
            self.core.refreshed(transport, "/api"),
            self.named.refreshed(transport, "/apis"),
        )?;
        Ok(Self { core, named })
    }

    pub fn has_the_types_of(&self, other: &Self) -> bool {
        self.core.types == other.core.types && self.named.types == other.named.types
    }

    pub fn types(&self) -> Types {
        let mut types = self.core.types.clone();
        types
            .resources
            .extend_from_slice(&self.named.types.resources);
        types
            .unavailable
            .extend(self.named.types.unavailable.clone());
        types
            .unwatchable
            .extend(self.named.types.unwatchable.clone());
        types.mark_subresources(SUBRESOURCES);
        types
    }
}

impl Document {
    async fn refreshed(&self, transport: &Transport, path: &str) -> Result<Self, RequestError> {
        let get = Get {
            path,
            accept: ACCEPT,
            etag: self.etag.as_deref(),
            idle_timeout: SERVER_TIMEOUT,
        };
        let answer = match transport.get(get).await {
            Err(error) if error.code() == Some(StatusCode::NOT_MODIFIED) => return Ok(self.clone()),
            answer => answer?,
        };
        let etag = answer.etag.clone();
        let document = answer.into_value().await?;
        let (etag, versions) = match document["kind"].str() {
            "APIGroupDiscoveryList" => (etag, aggregated(&document)),
            // The list of groups stays the same when a group's types change, so its ETag would
            // prove nothing.
            "APIGroupList" | "APIVersions" => (None, one_by_one(transport, &document).await),
            _ => return Err(RequestError::Malformed),
        };
        Ok(Self {
            etag,
            types: types(versions),
        })
    }
}

/// Reads aggregated discovery, which lists every resource in one document.
fn aggregated(document: &Value) -> Vec<GroupVersion> {
    let mut versions = Vec::new();
    for item in document["items"].list() {
        let group = item["metadata"]["name"].str();
        for served in item["versions"].list() {
            let version = served["version"].str();
            let mut resources = Vec::new();
            for entry in served["resources"].list() {
                let resource = Resource {
                    plural: entry["resource"].to_string(),
                    namespaced: entry["scope"].str() == "Namespaced",
                    ..resource(group, version, &entry["responseKind"]["kind"], entry)
                };
                resources.push(Served::new(entry, resource));
            }
            let is_fresh = served["freshness"].str() != "Stale";
            versions.push(GroupVersion {
                group: group.to_owned(),
                version: version.to_owned(),
                resources: is_fresh.then_some(resources),
            });
        }
    }
    versions
}

/// Discovery as it was before Kubernetes 1.27: a request for each version of each group.
async fn one_by_one(transport: &Transport, document: &Value) -> Vec<GroupVersion> {
    let mut requests = Vec::new();
    for version in document["versions"].list() {
        requests.push(read_version(transport, "", version.str()));
    }
    for group in document["groups"].list() {
        let preferred = &group["preferredVersion"]["version"];
        let mut versions = Vec::from_iter(group["versions"].list());
        versions.sort_by_key(|entry| entry["version"] != *preferred);
        for entry in versions {
            requests.push(read_version(
                transport,
                group["name"].str(),
                entry["version"].str(),
            ));
        }
    }
    stream::iter(requests)
        .buffered(PARALLEL_REQUESTS)
        .collect()
        .await
}

async fn read_version(transport: &Transport, group: &str, version: &str) -> GroupVersion {
    let mut found = GroupVersion {
        group: group.to_owned(),
        version: version.to_owned(),
        resources: None,
    };
    let path = api_root(group, version);
    let Ok(list) = transport.value(Get::json(&path, GROUP_TIMEOUT)).await else {
        return found;
    };
    let resources = found.resources.insert(Vec::new());
    for entry in list["resources"].list() {
        // A name such as `pods/log` is a subresource.
        if !entry["name"].str().contains('/') {
            let resource = Resource {
                plural: entry["name"].to_string(),
                namespaced: entry["namespaced"].is_true(),
                ..resource(group, version, &entry["kind"], entry)
            };
            resources.push(Served::new(entry, resource));
        }
    }
    found
}

/// The parts of a resource that both forms of discovery spell alike.
fn resource(group: &str, version: &str, kind: &Value, entry: &Value) -> Resource {
    Resource {
        kind: GroupKind::new(group, kind.str()),
        version: version.to_owned(),
        short_names: entry["shortNames"]
            .list()
            .iter()
            .map(Value::to_string)
            .collect(),
        categories: entry["categories"]
            .list()
            .iter()
            .map(Value::to_string)
            .collect(),
        ..Resource::default()
    }
}

fn types(versions: Vec<GroupVersion>) -> Types {
    let mut types = Types::default();
    for GroupVersion {
        group,
        version,
        resources,
    } in versions
    {
        let Some(resources) = resources else {
            types.unavailable.insert(group);
            continue;
        };
        if let Some(subresource) = SUBRESOURCES.iter().find(|known| known.kind.group == group) {
            // The parents in such a group cannot be read, and would shadow the real kinds that have
            // their names. So only the subresource is listed.
            types.resources.push(Resource {
                kind: subresource.kind.into(),
                version,
                plural: subresource.name.to_owned(),
                namespaced: true,
                ..Resource::default()
            });
        } else {
            for served in resources {
                // A resource with no kind is only there to hold subresources.
                if served.resource.kind.kind.is_empty() {
                    continue;
                }
                if !served.is_watchable && types.of(&served.resource.kind).is_none() {
                    types.unwatchable.insert(served.resource.kind.clone());
                }
                types.resources.push(served.resource);
            }
        }
    }
    // A group is available if any of its versions is.
    for resource in &types.resources {
        types.unavailable.remove(&resource.kind.group);
    }
    types
}
