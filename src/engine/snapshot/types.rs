//! The types that a cluster serves, and what the words for them mean.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{KindName, Resource, Subresource};
use crate::base::object::GroupKind;
use crate::base::text::{did_you_mean, first_few};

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
    /// Kinds that cannot be both listed and watched, such as reviews and metrics. They are computed
    /// on request, and no controller keeps a status in them.
    pub unwatchable: BTreeSet<GroupKind>,
}

impl Meaning<'_> {
    /// The full names of the first few alternatives, and how many more there are.
    pub fn alternative_names(&self) -> Vec<String> {
        const MOST_NAMED: usize = 4;
        let names = self.alternatives.iter().map(|other| other.full_name());
        first_few(names, MOST_NAMED)
    }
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
        let mut first = None;
        for (at, resource) in self.resources.iter().enumerate() {
            if resource.kind != *kind {
                continue;
            }
            let first = *first.get_or_insert(at);
            if resource.version == version {
                return self.resources.swap(first, at);
            }
        }
    }

    /// Notes which resources are read as one of these subresources.
    pub fn mark_subresources(&mut self, subresources: &'static [Subresource]) {
        for subresource in subresources {
            for resource in &mut self.resources {
                if subresource.kind.is(&resource.kind) {
                    resource.subresource = Some(subresource);
                }
            }
        }
    }

    /// Reads `TYPE`, `TYPE.GROUP` or `TYPE.VERSION.GROUP` as kubectl does, except that a kind in
    /// `preferred` wins over others that answer to the same word.
    pub fn resolve(&self, word: &str, preferred: &[KindName]) -> Result<Meaning<'_>, TypeError> {
        let lower = word.to_lowercase();
        let mut named = self.named(&lower);
        named.sort_by_key(|resource| !preferred.iter().any(|kind| kind.is(&resource.kind)));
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
        for group in &self.unavailable {
            if lower.ends_with(&format!(".{group}")) {
                return Err(TypeError::Unavailable(group.clone()));
            }
        }
        Err(TypeError::Unknown {
            word: word.to_owned(),
            hint: self.hint(&lower),
        })
    }

    /// The kinds that answer to a lower-case word in the closest way that any does.
    pub fn named(&self, word: &str) -> Vec<&Resource> {
        for closeness in [
            Closeness::Name,
            Closeness::ShortName,
            Closeness::GroupPrefix,
        ] {
            let found = self.distinct(|resource| answers_to(resource, word, closeness));
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    /// The first version of each kind that passes the test.
    pub fn distinct(&self, test: impl Fn(&Resource) -> bool) -> Vec<&Resource> {
        let mut seen = BTreeSet::new();
        let mut found = Vec::new();
        for resource in &self.resources {
            if test(resource) && seen.insert(&resource.kind) {
                found.push(resource);
            }
        }
        found
    }

    /// The end of the message for an unknown word: a similar word, or a group that may hide it.
    fn hint(&self, word: &str) -> String {
        let mut words = Vec::new();
        for resource in &self.resources {
            words.push(resource.plural.clone());
            words.push(resource.kind.kind.to_lowercase());
            words.push(resource.full_name());
            words.extend_from_slice(&resource.short_names);
        }
        let hint = did_you_mean(word, words.iter().map(String::as_str));
        match self.unavailable.first() {
            Some(group) if hint.is_empty() => format!(" (the API group {group} is unavailable)"),
            _ => hint,
        }
    }
}

/// The ways in which a word can name a resource, closest first.
#[derive(Clone, Copy)]
enum Closeness {
    /// The plural or the kind, perhaps with `.GROUP` or `.VERSION.GROUP`.
    Name,
    /// The same with a short name.
    ShortName,
    /// Any of its names, with only the start of its group.
    GroupPrefix,
}

fn answers_to(resource: &Resource, word: &str, closeness: Closeness) -> bool {
    let group = &resource.kind.group;
    let (name, is_in_group, starts_group) = match word.split_once('.') {
        Some((name, rest)) => {
            let is_in_group =
                rest == group || rest.split_once('.') == Some((&resource.version, group));
            (name, is_in_group, group.starts_with(rest))
        }
        None => (word, true, false),
    };
    let is_name = resource.plural == name || resource.kind.kind.eq_ignore_ascii_case(name);
    let is_short_name = resource.short_names.iter().any(|short| short == name);
    match closeness {
        Closeness::Name => is_name && is_in_group,
        Closeness::ShortName => is_short_name && is_in_group,
        Closeness::GroupPrefix => (is_name || is_short_name) && starts_group,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::plural;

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
            subresource: None,
        };
        let resources = [
            ("batch", "v1", "Job", "j"),
            ("scheduling.k8s.io", "v1alpha1", "Workload", "w"),
            ("batch.volcano.sh", "v1alpha1", "Job", "vcjob"),
            ("queue.example.com", "v1beta2", "Workload", "kwl"),
            ("queue.example.com", "v1beta1", "Workload", "kwl"),
        ];
        Types {
            resources: resources.map(resource).into(),
            unavailable: ["metrics.k8s.io".to_owned()].into(),
            ..Types::default()
        }
    }

    fn meaning(word: &str) -> String {
        let spell = |resource: &&Resource| format!("{}/{}", resource.kind.group, resource.version);
        let preferred = KindName {
            group: "queue.example.com",
            kind: "Workload",
        };
        match types().resolve(word, &[preferred]) {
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
            meaning("workloads.v1beta1.queue.example.com"),
            "queue.example.com/v1beta1 | "
        );
        assert_eq!(meaning("workloads.queue"), "queue.example.com/v1beta2 | ");
    }

    #[test]
    fn a_preferred_kind_wins_over_its_namesakes() {
        assert_eq!(
            meaning("workloads"),
            "queue.example.com/v1beta2 | scheduling.k8s.io/v1alpha1"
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
