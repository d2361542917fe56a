//! Asks the server what types it has.

use super::transport::{RequestError, Transport};
use crate::object::GroupKind;
use crate::snapshot::{Resource, Types};
use crate::value::Value;

const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";

pub async fn types(transport: &Transport) -> Result<Types, RequestError> {
    let (core, named) = futures::try_join!(transport.get("/api", AGGREGATED), transport.get("/apis", AGGREGATED))?;
    let mut types = Types::default();
    for group in core["items"].list().iter().chain(named["items"].list()) {
        let name = group["metadata"]["name"].str();
        for version in group["versions"].list() {
            if version["freshness"].str() == "Stale" {
                types.unavailable.insert(name.to_owned());
            }
            let resources = version["resources"].list().iter();
            types.resources.extend(resources.map(|entry| resource(name, version["version"].str(), entry)));
        }
    }
    // Who waits in a queue is a subresource of a type that serves nothing else.
    let pending = GroupKind::pending_workloads();
    let version = types.resources.iter().find(|resource| resource.kind.group == pending.group);
    let version = version.map(|resource| resource.version.clone());
    types.resources.retain(|resource| resource.kind.group != pending.group);
    let plural = "pendingworkloads".to_owned();
    let resource = |version| Resource { kind: pending, version, plural, namespaced: true, ..Resource::default() };
    types.resources.extend(version.map(resource));
    Ok(types)
}

fn resource(group: &str, version: &str, entry: &Value) -> Resource {
    let words = |key: &str| entry[key].list().iter().map(Value::to_string).collect();
    Resource {
        kind: GroupKind::new(group, entry["responseKind"]["kind"].str()),
        version: version.to_owned(),
        plural: entry["resource"].to_string(),
        namespaced: entry["scope"].str() == "Namespaced",
        short_names: words("shortNames"),
        categories: words("categories"),
    }
}
