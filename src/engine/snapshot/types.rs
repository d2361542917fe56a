//! The types that a cluster serves, and what the words for them mean.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::base::object::{GroupKind, Object};
use crate::base::text::{did_you_mean, plural};
use crate::engine::diagnose::kueue::keys::KUEUE_GROUP;

/// One version of one resource.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Resource {
    #[serde(flatten)]
    pub kind: GroupKind,
    pub version: String,
    pub plural: String,
    pub namespaced: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub short_names: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<String>,
}

impl Resource {
    /// What can be told from an object alone.
    pub fn guessed(object: &Object) -> Self {
        Self {
            kind: object.group_kind(),
            version: object.version().to_owned(),
            plural: plural(&object.kind().to_lowercase()),
            namespaced: object.namespace().is_some(),
            ..Self::default()
        }
    }

    /// `plural.group`, which is also the name of its CRD.
    pub fn full_name(&self) -> String {
        format!("{}.{}", self.plural, self.kind.group)
            .trim_end_matches('.')
            .to_owned()
    }

    fn is_named(&self, name: &str) -> bool {
        self.plural == name || self.kind.kind.eq_ignore_ascii_case(name)
    }

    /// Whether it is in `GROUP` or `VERSION.GROUP`.
    fn is_in(&self, qualifier: &str) -> bool {
        qualifier == self.kind.group
            || qualifier.split_once('.') == Some((&self.version, &self.kind.group))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TypeError {
    #[error("there is no resource type {word:?}{hint}")]
    Unknown { word: String, hint: String },
    #[error("the API group {0} is unavailable: the server that provides it does not answer")]
    Unavailable(String),
}

/// What a word stands for: one resource, or all those of a category.
#[derive(Debug)]
pub struct Meaning<'a> {
    pub resources: Vec<&'a Resource>,
    /// Other kinds that answer to the same word.
    pub alternatives: Vec<&'a Resource>,
}

/// Resources in the server's order of preference.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Types {
    pub resources: Vec<Resource>,
    /// Groups that are registered but did not answer.
    pub unavailable: BTreeSet<String>,
}

impl Types {
    /// The preferred version of a kind.
    pub fn of(&self, kind: &GroupKind) -> Option<&Resource> {
        self.resources
            .iter()
            .find(|resource| resource.kind == *kind)
    }

    pub fn is_namespaced(&self, kind: &GroupKind) -> bool {
        matches!(self.of(kind), Some(resource) if resource.namespaced)
    }

    /// Makes this version the one that is read, if it is served.
    pub fn prefer(&mut self, kind: &GroupKind, version: &str) {
        let first = self
            .resources
            .iter()
            .position(|resource| resource.kind == *kind);
        let asked = self
            .resources
            .iter()
            .position(|resource| resource.kind == *kind && resource.version == version);
        if let (Some(first), Some(asked)) = (first, asked) {
            self.resources.swap(first, asked);
        }
    }

    /// Reads `TYPE`, `TYPE.GROUP` or `TYPE.VERSION.GROUP` as kubectl does.
    pub fn resolve(&self, word: &str) -> Result<Meaning<'_>, TypeError> {
        let lower = word.to_lowercase();
        let mut named = self.named(&lower);
        // Kueue's Workload came first, and is what people mean by `workloads`.
        if let Some(kueue) = named
            .iter()
            .position(|resource| resource.kind.group == KUEUE_GROUP)
        {
            let is_workload = named[kueue].kind.kind == "Workload";
            named[..=kueue].rotate_right(usize::from(is_workload));
        }
        if let Some((first, others)) = named.split_first() {
            return Ok(Meaning {
                resources: vec![first],
                alternatives: others.to_vec(),
            });
        }
        let resources = self.distinct(|resource| resource.categories.contains(&lower));
        if !resources.is_empty() {
            return Ok(Meaning {
                resources,
                alternatives: Vec::new(),
            });
        }
        match self
            .unavailable
            .iter()
            .find(|group| lower.ends_with(&format!(".{group}")))
        {
            Some(group) => Err(TypeError::Unavailable(group.clone())),
            None => Err(TypeError::Unknown {
                word: word.to_owned(),
                hint: self.hint(&lower),
            }),
        }
    }

    /// Every kind that answers to a lower-case word, the likeliest first.
    pub fn named(&self, word: &str) -> Vec<&Resource> {
        let (name, qualifier) = word
            .split_once('.')
            .map_or((word, None), |(name, rest)| (name, Some(rest)));
        let exact =
            |resource: &Resource| qualifier.is_none_or(|qualifier| resource.is_in(qualifier));
        let prefix = |resource: &Resource| {
            qualifier.is_some_and(|start| resource.kind.group.starts_with(start))
        };
        let short = |resource: &Resource| resource.short_names.iter().any(|short| short == name);
        let tries: [&dyn Fn(&Resource) -> bool; 3] = [
            &|resource| resource.is_named(name) && exact(resource),
            &|resource| short(resource) && exact(resource),
            &|resource| (resource.is_named(name) || short(resource)) && prefix(resource),
        ];
        tries
            .iter()
            .map(|test| self.distinct(test))
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// The first version of each kind that passes.
    pub fn distinct(&self, test: impl Fn(&Resource) -> bool) -> Vec<&Resource> {
        let mut seen = BTreeSet::new();
        self.resources
            .iter()
            .filter(|resource| test(resource) && seen.insert(&resource.kind))
            .collect()
    }

    fn hint(&self, word: &str) -> String {
        let spellings = |resource: &Resource| {
            [
                resource.plural.clone(),
                resource.kind.kind.to_lowercase(),
                resource.full_name(),
            ]
            .into_iter()
            .chain(resource.short_names.clone())
        };
        let words: Vec<String> = self.resources.iter().flat_map(spellings).collect();
        match (
            did_you_mean(word, words.iter().map(String::as_str)),
            self.unavailable.first(),
        ) {
            (hint, Some(group)) if hint.is_empty() => {
                format!(" (the API group {group} is unavailable)")
            }
            (hint, _) => hint,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn types() -> Types {
        let resource = |(group, version, kind, short): (&str, &str, &str, &str)| Resource {
            kind: GroupKind::new(group, kind),
            version: version.to_owned(),
            plural: plural(&kind.to_lowercase()),
            short_names: vec![short.to_owned()],
            categories: if kind == "Job" {
                vec!["all".to_owned()]
            } else {
                Vec::new()
            },
            namespaced: true,
        };
        let resources = [
            ("batch", "v1", "Job", "j"),
            ("scheduling.k8s.io", "v1alpha1", "Workload", "w"),
            ("batch.volcano.sh", "v1alpha1", "Job", "vcjob"),
            ("kueue.x-k8s.io", "v1beta2", "Workload", "kwl"),
            ("kueue.x-k8s.io", "v1beta1", "Workload", "kwl"),
        ];
        Types {
            resources: resources.map(resource).into(),
            unavailable: ["metrics.k8s.io".to_owned()].into(),
        }
    }

    fn meaning(word: &str) -> String {
        let spell = |resource: &&Resource| format!("{}/{}", resource.kind.group, resource.version);
        match types().resolve(word) {
            Ok(meaning) => [meaning.resources, meaning.alternatives]
                .map(|resources| resources.iter().map(spell).collect::<Vec<_>>().join(" "))
                .join(" | "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn words_resolve_as_in_kubectl() {
        assert_eq!(meaning("Job"), "batch/v1 | batch.volcano.sh/v1alpha1");
        assert_eq!(meaning("jobs.batch"), "batch/v1 | ");
        assert_eq!(meaning("vcjob"), "batch.volcano.sh/v1alpha1 | ");
        assert_eq!(meaning("all"), "batch/v1 batch.volcano.sh/v1alpha1 | ");
        assert_eq!(
            meaning("workloads.v1beta1.kueue.x-k8s.io"),
            "kueue.x-k8s.io/v1beta1 | "
        );
        assert_eq!(meaning("workloads.kueue"), "kueue.x-k8s.io/v1beta2 | ");
    }

    #[test]
    fn workloads_are_kueues() {
        assert_eq!(
            meaning("workloads"),
            "kueue.x-k8s.io/v1beta2 | scheduling.k8s.io/v1alpha1"
        );
    }

    #[test]
    fn a_miss_says_why() {
        assert_eq!(
            meaning("worklods"),
            r#"there is no resource type "worklods"; did you mean "workloads"?"#
        );
        assert!(
            meaning("pods.metrics.k8s.io")
                .starts_with("the API group metrics.k8s.io is unavailable")
        );
    }
}
