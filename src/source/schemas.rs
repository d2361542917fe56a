//! The schemas of kinds, from a cluster's OpenAPI documents or from CRDs in files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::problem::why_unread;
use super::{Problem, Source, files};
use crate::base::document;
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object};
use crate::base::value::Value;
use crate::engine::authoring::Schemas;
use crate::engine::snapshot::{Query, Resource};

/// All of a cluster's types, with the schemas of those in these groups.
pub fn from_cluster(
    source: &Source,
    groups: &BTreeSet<String>,
    problems: &mut Vec<Problem>,
) -> Schemas {
    let types = &source.snapshot.types;
    let mut schemas = Schemas::of_cluster(types.clone());
    let Some(cluster) = &source.cluster else {
        return schemas;
    };
    let mut versions = BTreeSet::new();
    for resource in &types.resources {
        if groups.contains(&resource.kind.group) {
            versions.insert((resource.kind.group.as_str(), resource.version.as_str()));
        }
    }
    let versions = Vec::from_iter(versions);
    for ((group, version), document) in versions.iter().zip(cluster.openapi(&versions)) {
        match document {
            Ok(document) => schemas.add_openapi(group, version, &document),
            Err(error) => problems.push(Problem::Schemas {
                api_version: format!("{group}/{version}"),
                why: error.to_string(),
            }),
        }
    }
    schemas
}

/// A resource's `additionalPrinterColumns`. They are only in its CRD, which not everyone may read.
pub fn crd_columns(source: &mut Source, resource: &Resource, problems: &mut Vec<Problem>) -> Value {
    let query = Query::all(GroupKind::crd()).named(&resource.full_name());
    let crds = match source.settle(|snapshot| snapshot.find(&query)) {
        Ok(crds) => crds,
        Err(gap) => {
            problems.push(Problem::CrdColumns(why_unread(gap)));
            return Value::Null;
        }
    };
    for crd in &crds {
        for version in crd["spec"]["versions"].list() {
            if version["name"].str() == resource.version {
                return version["additionalPrinterColumns"].clone();
            }
        }
    }
    Value::Null
}

/// The objects of a custom kind in a namespace, or else in that of the context. A draft can do
/// without them, so there are none if they cannot be listed.
pub fn samples(source: &mut Source, resource: &Resource, namespace: Option<&str>) -> Vec<Object> {
    let Some(cluster) = &source.cluster else {
        return Vec::new();
    };
    if is_built_in_group(&resource.kind.group) {
        return Vec::new();
    }
    let mut query = Query::all(resource.kind.clone());
    if resource.namespaced {
        query = query.within(Some(namespace.unwrap_or(&cluster.namespace)));
    }
    source
        .settle(|snapshot| snapshot.find(&query))
        .unwrap_or_default()
}

/// The CRDs in these files and below these folders. Other documents are passed over.
pub fn from_files(paths: &[PathBuf], problems: &mut Vec<Problem>) -> Schemas {
    let mut schemas = Schemas::default();
    for path in paths {
        add_crds(path, &mut schemas, problems);
    }
    schemas
}

fn add_crds(path: &Path, schemas: &mut Schemas, problems: &mut Vec<Problem>) {
    let known_before = schemas.types.resources.len();
    let mut has_failed = false;
    for file in files::read(path, true) {
        match file {
            Ok(file) => {
                for item in file.documents.iter().flat_map(document::items) {
                    if GroupKind::of(&item) == GroupKind::crd() {
                        schemas.add_crd(&item);
                    }
                }
            }
            // A chart's folder holds templates too, which are not YAML.
            Err(error) if path.is_dir() && matches!(error.cause, files::Cause::Syntax(_)) => {
                problems.push(Problem::SkippedFile(error));
            }
            Err(error) => {
                has_failed = true;
                problems.push(Problem::File(error));
            }
        }
    }
    if schemas.types.resources.len() == known_before && !has_failed {
        problems.push(Problem::NoCrds(path.to_owned()));
    }
}
