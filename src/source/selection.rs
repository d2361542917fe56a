//! Which objects a command is about: kubectl's argument forms, and finding what they name.

use crate::base::object::{GroupKind, Object};
use crate::base::text::{and_list, did_you_mean};
use crate::engine::diagnose::{PREFERRED_KINDS, implied_objects};
use crate::engine::snapshot::{Gap, Query, Resource, Snapshot, TypeError, Types};

#[derive(Debug, thiserror::Error)]
pub enum ArgumentError {
    #[error("{0:?} is not TYPE/NAME; give every object in that form, or one TYPE and then names")]
    Mixed(String),
    #[error("a name cannot be empty")]
    EmptyName,
}

/// Something that was asked for and cannot be printed. `place` and `hint` are empty, or bring the
/// space or punctuation that joins them to the sentence.
#[derive(Debug, thiserror::Error)]
pub enum Miss {
    #[error("{kind} {name:?} not found{place}{hint}")]
    NotFound {
        kind: String,
        name: String,
        place: String,
        hint: String,
    },
    #[error("forbidden: you may not {verb} {what}{place}")]
    Denied {
        verb: &'static str,
        what: String,
        place: String,
    },
    #[error("cannot read {what}: {why}")]
    Failed { what: String, why: String },
}

/// A TYPE that several kinds answer to.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{word:?} is read as {chosen}; it could also mean {}", and_list(.others))]
pub struct Ambiguity {
    word: String,
    chosen: String,
    others: Vec<String>,
}

/// A TYPE as it was typed, and perhaps a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub word: String,
    pub name: Option<String>,
}

impl Argument {
    fn named(word: &str, name: &str) -> Result<Self, ArgumentError> {
        if name.is_empty() {
            return Err(ArgumentError::EmptyName);
        }
        Ok(Self {
            word: word.to_owned(),
            name: Some(name.to_owned()),
        })
    }
}

/// Reads `TYPE[,TYPE] [NAME...]` or `TYPE/NAME...`.
pub fn parse(words: &[String]) -> Result<Vec<Argument>, ArgumentError> {
    let mut arguments = Vec::new();
    if words.iter().any(|word| word.contains('/')) {
        for word in words {
            let (kind, name) = word.split_once('/').unwrap_or_default();
            if kind.is_empty() || kind.contains(',') || name.contains('/') {
                return Err(ArgumentError::Mixed(word.clone()));
            }
            arguments.push(Argument::named(kind, name)?);
        }
    } else if let Some((kinds, names)) = words.split_first() {
        for kind in kinds.trim_end_matches(',').split(',') {
            if names.is_empty() {
                arguments.push(Argument {
                    word: kind.to_owned(),
                    name: None,
                });
            }
            for name in names {
                arguments.push(Argument::named(kind, name)?);
            }
        }
    }
    Ok(arguments)
}

/// What a name in the arguments stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NameMatch {
    #[default]
    Exact,
    /// If no object has the name, it stands for all that start with it, as in `kubectl describe`.
    ExactOrPrefix,
}

/// The queries that a command's arguments stand for.
#[derive(Debug, Default)]
pub struct Selection {
    /// The namespace and the selectors that apply to every argument. It has no kind.
    template: Query,
    name_match: NameMatch,
    queries: Vec<Query>,
    pub ambiguities: Vec<Ambiguity>,
    pub unknown_types: Vec<TypeError>,
}

impl Selection {
    pub fn new(template: Query, name_match: NameMatch) -> Self {
        Self {
            template,
            name_match,
            ..Self::default()
        }
    }

    /// Resolves the types, and makes `types` prefer the versions that were asked for.
    pub fn add_arguments(&mut self, arguments: &[Argument], types: &mut Types) {
        // A TYPE that comes with several names is resolved, and complained of, only once.
        for same_type in arguments.chunk_by(|a, b| a.word == b.word) {
            let resources = self.resolve(&same_type[0].word, types);
            for argument in same_type {
                for resource in &resources {
                    types.prefer(&resource.kind, &resource.version);
                    self.queries.push(Query {
                        kind: resource.kind.clone(),
                        name: argument.name.clone(),
                        ..self.template.clone()
                    });
                }
            }
        }
    }

    fn resolve(&mut self, word: &str, types: &Types) -> Vec<Resource> {
        let meaning = match types.resolve(word, PREFERRED_KINDS) {
            Ok(meaning) => meaning,
            Err(error) => {
                self.unknown_types.push(error);
                return Vec::new();
            }
        };
        if let [chosen] = meaning.resources[..]
            && !meaning.alternatives.is_empty()
        {
            self.ambiguities.push(Ambiguity {
                word: word.to_owned(),
                chosen: chosen.full_name(),
                others: meaning.alternative_names(),
            });
        }
        meaning.resources.into_iter().cloned().collect()
    }

    /// Adds the live counterpart of a manifest.
    pub fn add_manifest(&mut self, manifest: &Object, types: &mut Types) {
        let kind = manifest.group_kind();
        if types.of(&kind).is_none() {
            self.unknown_types.push(TypeError::Unknown {
                word: kind.to_string(),
                hint: String::new(),
            });
        } else if self
            .template
            .labels
            .matches_labels(&manifest["metadata"]["labels"])
        {
            types.prefer(&kind, manifest.version());
            let namespace = manifest.namespace().or(self.template.namespace.as_deref());
            self.queries
                .push(Query::all(kind).within(namespace).named(manifest.name()));
        }
    }

    pub fn queries(&self) -> &[Query] {
        &self.queries
    }

    pub fn has_several_kinds(&self) -> bool {
        self.queries
            .windows(2)
            .any(|pair| pair[0].kind != pair[1].kind)
    }

    /// The objects, in the order of the arguments and then by name, and what could not be found.
    pub fn pick(&self, snapshot: &Snapshot) -> (Vec<Object>, Vec<Miss>) {
        let mut objects = Vec::new();
        let mut misses = Vec::new();
        for query in &self.queries {
            match self.find(query, snapshot) {
                Ok(mut found) => {
                    found.sort_by(|a, b| (a.namespace(), a.name()).cmp(&(b.namespace(), b.name())));
                    objects.extend(found);
                }
                Err(miss) => misses.push(miss),
            }
        }
        (objects, misses)
    }

    fn find(&self, query: &Query, snapshot: &Snapshot) -> Result<Vec<Object>, Miss> {
        let types = &snapshot.types;
        let mut found = match snapshot.find(query) {
            Ok(found) => found,
            Err(Gap::NotRead) => Vec::new(),
            Err(Gap::Pending) => return Ok(Vec::new()),
            Err(Gap::Failed(why)) => return Err(failed(query, types, why)),
            Err(Gap::TooFar) => {
                return Err(failed(query, types, "too many lookups in a row".to_owned()));
            }
            Err(Gap::Denied) => return Err(denied(query, types)),
        };
        if query.name.is_some() && found.is_empty() {
            found = implied_objects(snapshot, &query.kind);
            found.retain(|object| query.matches(object));
        }
        match &query.name {
            Some(name) if found.is_empty() => self.find_by_prefix(name, query, snapshot),
            _ => Ok(found),
        }
    }

    /// For a name that no object has: the objects whose names start with it, or else a miss that
    /// suggests a similar name.
    fn find_by_prefix(
        &self,
        name: &str,
        query: &Query,
        snapshot: &Snapshot,
    ) -> Result<Vec<Object>, Miss> {
        let any_name = Query {
            name: None,
            ..query.clone()
        };
        let all = snapshot.find(&any_name).unwrap_or_default();
        if self.name_match == NameMatch::ExactOrPrefix {
            let mut longer = all.clone();
            longer.retain(|object| object.name().starts_with(name));
            if !longer.is_empty() {
                return Ok(longer);
            }
        }
        Err(Miss::NotFound {
            kind: type_name(&query.kind, &snapshot.types),
            name: name.to_owned(),
            place: place(query, &snapshot.types),
            hint: did_you_mean(name, all.iter().map(Object::name)),
        })
    }
}

fn failed(query: &Query, types: &Types, why: String) -> Miss {
    Miss::Failed {
        what: subject(query, types),
        why,
    }
}

fn denied(query: &Query, types: &Types) -> Miss {
    let place = if query.namespace.is_none() && types.is_namespaced(&query.kind) {
        " in all namespaces".to_owned()
    } else {
        place(query, types)
    };
    Miss::Denied {
        verb: if query.name.is_some() { "get" } else { "list" },
        what: subject(query, types),
        place,
    }
}

fn type_name(kind: &GroupKind, types: &Types) -> String {
    match types.of(kind) {
        Some(resource) => resource.full_name(),
        None => kind.to_string(),
    }
}

/// Such as `jobs.batch` or `jobs.batch "train"`.
fn subject(query: &Query, types: &Types) -> String {
    let kind = type_name(&query.kind, types);
    match &query.name {
        Some(name) => format!("{kind} {name:?}"),
        None => kind,
    }
}

/// Such as ` in namespace "speech"`. It is empty for a cluster-scoped kind.
fn place(query: &Query, types: &Types) -> String {
    match &query.namespace {
        Some(namespace) if types.is_namespaced(&query.kind) => {
            format!(" in namespace {namespace:?}")
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Result<String, ArgumentError> {
        let arguments = parse(&line.split(' ').map(str::to_owned).collect::<Vec<_>>())?;
        let spell = |Argument { word, name }| format!("{word}:{}", name.unwrap_or_default());
        Ok(arguments
            .into_iter()
            .map(spell)
            .collect::<Vec<_>>()
            .join(" "))
    }

    #[test]
    fn the_forms_are_kubectls() {
        assert_eq!(parsed("job,pod").unwrap(), "job: pod:");
        assert_eq!(parsed("job,pod a b").unwrap(), "job:a job:b pod:a pod:b");
        assert_eq!(parsed("job/a pod/b").unwrap(), "job:a pod:b");
        for wrong in ["job job/a", "job/a b", "job/a/b", "job/", "/a", "job,pod/a"] {
            assert!(parsed(wrong).is_err(), "{wrong}");
        }
    }
}
