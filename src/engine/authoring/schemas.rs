//! The schemas that are at hand, from CRDs or from a cluster's OpenAPI v3.

use std::collections::BTreeMap;

use super::node::Node;
use crate::base::object::GroupKind;
use crate::base::value::Value;
use crate::engine::snapshot::{Resource, Types};

/// One served version of a kind, in one release.
pub struct Served {
    pub version: String,
    pub root: Node,
    /// The CRD's `additionalPrinterColumns`.
    pub columns: Value,
}

#[derive(Default)]
pub struct Schemas {
    /// The kinds that are known to exist, with or without a schema.
    pub types: Types,
    /// Whether `types` is a cluster's whole list.
    pub is_cluster: bool,
    served: BTreeMap<GroupKind, Vec<Served>>,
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
        let (spec, names) = (&crd["spec"], &crd["spec"]["names"]);
        let kind = GroupKind::new(spec["group"].str(), names["kind"].str());
        // apiextensions.k8s.io/v1beta1 had one version and one schema at the top.
        let lone = [Value::map([("name", spec["version"].clone())])];
        let versions = if spec["versions"].is_empty() {
            &lone
        } else {
            spec["versions"].list()
        };
        let mut versions: Vec<&Value> = versions
            .iter()
            .filter(|version| !version["served"].is_false())
            .collect();
        versions.sort_by_key(|version| {
            (
                version["deprecated"].is_true(),
                !version["storage"].is_true(),
            )
        });
        for version in versions.into_iter().filter(|_| !kind.kind.is_empty()) {
            let schema = &version["schema"].or(&spec["validation"])["openAPIV3Schema"];
            let root = if schema.is_map() {
                Node::root(&kind.kind, schema, &Value::Null)
            } else {
                Node::unseen(&kind.kind)
            };
            let (name, columns) = (version["name"].to_string(), own_columns(version));
            self.types.resources.push(Resource {
                kind: kind.clone(),
                version: name.clone(),
                plural: names["plural"].to_string(),
                namespaced: spec["scope"].str() != "Cluster",
                short_names: names["shortNames"]
                    .list()
                    .iter()
                    .map(Value::to_string)
                    .collect(),
                ..Resource::default()
            });
            self.served.entry(kind.clone()).or_default().push(Served {
                version: name,
                root,
                columns,
            });
        }
    }

    /// Adds the kinds of one group and version, from the document that the API server has for them.
    pub fn add_openapi(&mut self, group: &str, version: &str, document: &Value) {
        let definitions = &document["components"]["schemas"];
        for (_, schema) in definitions.entries() {
            let named = schema["x-kubernetes-group-version-kind"].list().iter();
            for name in named
                .filter(|name| name["group"].str() == group && name["version"].str() == version)
            {
                let kind = GroupKind::new(group, name["kind"].str());
                if self.types.of(&kind).is_some() {
                    let root = Node::root(&kind.kind, schema, definitions);
                    let served = Served {
                        version: version.to_owned(),
                        root,
                        columns: Value::Null,
                    };
                    self.served.entry(kind).or_default().push(served);
                }
            }
        }
    }

    pub fn served(&self, kind: &GroupKind) -> &[Served] {
        self.served.get(kind).map_or(&[], Vec::as_slice)
    }

    pub fn of(&self, resource: &Resource) -> Option<&Served> {
        self.served(&resource.kind)
            .iter()
            .find(|served| served.version == resource.version)
    }

    /// The kinds of a group that have a schema.
    pub fn kinds_in(&self, group: &str) -> impl Iterator<Item = &GroupKind> {
        self.served.keys().filter(move |kind| kind.group == group)
    }
}

/// A CRD version's columns, without those that our server computes.
fn own_columns(version: &Value) -> Value {
    let all = version["additionalPrinterColumns"].list().iter();
    all.filter(|column| !column["jsonPath"].str().contains("kubectl-precis"))
        .cloned()
        .collect()
}
