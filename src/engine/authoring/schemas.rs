//! The schemas that are at hand, from CRDs or from a cluster's OpenAPI v3.

use std::collections::BTreeMap;

use super::node::Node;
use crate::base::object::GroupKind;
use crate::base::value::Value;
use crate::engine::snapshot::{Resource, Types};

/// One served version of a kind, in one release of its CRD.
pub struct ServedVersion {
    pub version: String,
    pub root: Node,
    /// The CRD's `additionalPrinterColumns`.
    pub columns: Value,
}

#[derive(Default)]
pub struct Schemas {
    /// The kinds that are known to exist, with or without a schema.
    pub types: Types,
    /// Whether `types` has all the kinds of a cluster, so that any other is known not to exist.
    pub is_cluster: bool,
    served: BTreeMap<GroupKind, Vec<ServedVersion>>,
}

impl Schemas {
    pub fn of_cluster(types: Types) -> Self {
        Self {
            types,
            is_cluster: true,
            ..Self::default()
        }
    }

    /// Adds a CRD's served versions. Another release of the same CRD adds to them.
    pub fn add_crd(&mut self, crd: &Value) {
        let spec = &crd["spec"];
        let names = &spec["names"];
        let kind = GroupKind::new(spec["group"].str(), names["kind"].str());
        if kind.kind.is_empty() {
            return;
        }
        for version in served_versions(spec) {
            // apiextensions.k8s.io/v1beta1 had one schema for all versions, under `validation`.
            let schema = &version["schema"].or(&spec["validation"])["openAPIV3Schema"];
            let root = if schema.is_map() {
                Node::root(&kind.kind, schema, &Value::Null)
            } else {
                Node::without_schema(&kind.kind)
            };
            let short_names = names["shortNames"].list();
            let categories = names["categories"].list();
            self.types.resources.push(Resource {
                kind: kind.clone(),
                version: version["name"].to_string(),
                plural: names["plural"].to_string(),
                namespaced: spec["scope"].str() != "Cluster",
                short_names: short_names.iter().map(Value::to_string).collect(),
                categories: categories.iter().map(Value::to_string).collect(),
                ..Resource::default()
            });
            let served = ServedVersion {
                version: version["name"].to_string(),
                root,
                columns: version["additionalPrinterColumns"].clone(),
            };
            self.served.entry(kind.clone()).or_default().push(served);
        }
    }

    /// Adds the kinds of one group and version, from the API server's OpenAPI document for them.
    pub fn add_openapi(&mut self, group: &str, version: &str, document: &Value) {
        let definitions = &document["components"]["schemas"];
        for (_, schema) in definitions.entries() {
            for gvk in schema["x-kubernetes-group-version-kind"].list() {
                if gvk["group"].str() != group || gvk["version"].str() != version {
                    continue;
                }
                // The document also has kinds that are no resource, such as each kind's List.
                let kind = GroupKind::new(group, gvk["kind"].str());
                if self.types.of(&kind).is_some() {
                    let served = ServedVersion {
                        version: version.to_owned(),
                        root: Node::root(&kind.kind, schema, definitions),
                        columns: Value::Null,
                    };
                    self.served.entry(kind).or_default().push(served);
                }
            }
        }
    }

    /// The versions of a kind whose schema is at hand.
    pub fn served(&self, kind: &GroupKind) -> &[ServedVersion] {
        self.served.get(kind).map_or(&[], Vec::as_slice)
    }

    pub fn of(&self, resource: &Resource) -> Option<&ServedVersion> {
        self.served(&resource.kind)
            .iter()
            .find(|served| served.version == resource.version)
    }

    /// The kinds of a group that have a schema.
    pub fn kinds_in(&self, group: &str) -> impl Iterator<Item = &GroupKind> {
        self.served.keys().filter(move |kind| kind.group == group)
    }
}

/// The served versions of a CRD's spec, with the stored one first and deprecated ones last.
fn served_versions(spec: &Value) -> Vec<Value> {
    if spec["versions"].is_empty() {
        // apiextensions.k8s.io/v1beta1 could name a single version instead.
        return vec![Value::map([("name", spec["version"].clone())])];
    }
    let mut versions = spec["versions"].list().to_vec();
    versions.retain(|version| !version["served"].is_false());
    versions.sort_by_key(|version| {
        (
            version["deprecated"].is_true(),
            !version["storage"].is_true(),
        )
    });
    versions
}
