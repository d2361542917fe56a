//! Which objects a command is about: kubectl's argument forms, and finding what they name.

use crate::base::object::{GroupKind, Object};
use crate::base::selector::Selector;
use crate::base::text::{and_list, did_you_mean};
use crate::engine::snapshot::{Gap, Query, Resource, Snapshot, TypeError, Types};

#[derive(Debug, thiserror::Error)]
pub enum ArgumentError {
    #[error("{0:?} is not TYPE/NAME; give every object in that form, or one TYPE and then names")]
    Mixed(String),
    #[error("a name cannot be empty")]
    EmptyName,
}

/// Something that was asked for and cannot be printed.
#[derive(Debug, thiserror::Error)]
pub enum Miss {
    #[error(transparent)]
    Type(#[from] TypeError),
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

/// A TYPE as it was typed, and perhaps a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub word: String,
    pub name: Option<String>,
}

/// Reads `TYPE[,TYPE] [NAME...]` or `TYPE/NAME...`.
pub fn parse(words: &[String]) -> Result<Vec<Argument>, ArgumentError> {
    let argument = |word: &str, name: Option<&str>| match name {
        Some("") => Err(ArgumentError::EmptyName),
        _ => Ok(Argument {
            word: word.to_owned(),
            name: name.map(str::to_owned),
        }),
    };
    if words.iter().any(|word| word.contains('/')) {
        let pair = |word: &String| match word.split('/').collect::<Vec<_>>().as_slice() {
            [kind, name] if !kind.is_empty() && !kind.contains(',') => argument(kind, Some(name)),
            _ => Err(ArgumentError::Mixed(word.clone())),
        };
        return words.iter().map(pair).collect();
    }
    let Some((kinds, names)) = words.split_first() else {
        return Ok(Vec::new());
    };
    let names: Vec<Option<&str>> = if names.is_empty() {
        vec![None]
    } else {
        names.iter().map(|name| Some(name.as_str())).collect()
    };
    let kinds = kinds.trim_end_matches(',').split(',');
    kinds
        .flat_map(|kind| names.iter().map(move |name| argument(kind, *name)))
        .collect()
}

/// Where to look, and for what labels and fields.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// `None` is every namespace.
    pub namespace: Option<String>,
    pub labels: Selector,
    pub fields: Selector,
}

impl Scope {
    pub fn query(&self, kind: GroupKind) -> Query {
        let Self {
            namespace,
            labels,
            fields,
        } = self.clone();
        Query {
            namespace,
            labels,
            fields,
            ..Query::all(kind)
        }
    }
}

/// The queries that a command's arguments stand for.
#[derive(Debug, Default)]
pub struct Selection {
    queries: Vec<Query>,
    /// Whether a name that is not found stands for all names that start with it, as in `kubectl describe`.
    prefixes: bool,
    pub notes: Vec<String>,
    pub unknown_types: Vec<TypeError>,
}

impl Selection {
    pub fn new(prefixes: bool) -> Self {
        Self {
            prefixes,
            ..Self::default()
        }
    }

    /// Resolves the types, and makes `types` prefer the versions that were asked for.
    pub fn add_arguments(&mut self, arguments: &[Argument], scope: &Scope, types: &mut Types) {
        for (at, Argument { word, name }) in arguments.iter().enumerate() {
            let is_new = arguments[..at]
                .last()
                .is_none_or(|earlier| earlier.word != *word);
            let resources: Vec<Resource> = match types.resolve(word) {
                Ok(meaning) => {
                    if let ([chosen], [_, ..], true) =
                        (&meaning.resources[..], &meaning.alternatives[..], is_new)
                    {
                        let others: Vec<String> = meaning
                            .alternatives
                            .iter()
                            .map(|other| other.full_name())
                            .collect();
                        let (chosen, others) = (chosen.full_name(), and_list(&others));
                        self.notes.push(format!(
                            "{word:?} is read as {chosen}; it could also mean {others}"
                        ));
                    }
                    meaning.resources.into_iter().cloned().collect()
                }
                Err(error) => {
                    self.unknown_types.extend(is_new.then_some(error));
                    continue;
                }
            };
            for resource in resources {
                types.prefer(&resource.kind, &resource.version);
                self.queries.push(Query {
                    name: name.clone(),
                    ..scope.query(resource.kind)
                });
            }
        }
    }

    /// Adds the live counterpart of a manifest.
    pub fn add_manifest(&mut self, manifest: &Object, scope: &Scope, types: &mut Types) {
        let kind = manifest.group_kind();
        if types.of(&kind).is_none() {
            self.unknown_types.push(TypeError::Unknown {
                word: kind.to_string(),
                hint: String::new(),
            });
        } else if scope.labels.matches_labels(&manifest["metadata"]["labels"]) {
            types.prefer(&kind, manifest.version());
            let namespace = manifest.namespace().or(scope.namespace.as_deref());
            self.queries
                .push(Query::all(kind).within(namespace).named(manifest.name()));
        }
    }

    pub fn queries(&self) -> &[Query] {
        &self.queries
    }

    /// The objects, in the order of the arguments and then by name.
    pub fn pick(&self, snapshot: &Snapshot) -> (Vec<Object>, Vec<Miss>) {
        let (mut objects, mut misses) = (Vec::new(), Vec::new());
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
        let resource = snapshot.types.of(&query.kind);
        let kind = resource.map_or_else(|| query.kind.to_string(), Resource::full_name);
        let namespace = query
            .namespace
            .as_ref()
            .filter(|_| resource.is_some_and(|resource| resource.namespaced));
        let place = namespace
            .map(|namespace| format!(" in namespace {namespace:?}"))
            .unwrap_or_default();
        let what = query
            .name
            .as_ref()
            .map_or_else(|| kind.clone(), |name| format!("{kind} {name:?}"));
        let found = match snapshot.find(query) {
            Ok(found) => found,
            Err(Gap::NotRead) => Vec::new(),
            Err(Gap::Pending) => return Ok(Vec::new()),
            Err(Gap::Failed(why)) => return Err(Miss::Failed { what, why }),
            Err(Gap::TooFar) => {
                let why = "too many lookups in a row".to_owned();
                return Err(Miss::Failed { what, why });
            }
            Err(Gap::Denied) => {
                let is_everywhere =
                    namespace.is_none() && resource.is_some_and(|resource| resource.namespaced);
                let place = if is_everywhere {
                    " in all namespaces".to_owned()
                } else {
                    place
                };
                return Err(Miss::Denied {
                    verb: if query.name.is_some() { "get" } else { "list" },
                    what,
                    place,
                });
            }
        };
        let Some(name) = query.name.clone().filter(|_| found.is_empty()) else {
            return Ok(found);
        };
        let all = snapshot
            .find(&Query {
                name: None,
                ..query.clone()
            })
            .unwrap_or_default();
        let longer = all
            .iter()
            .filter(|object| self.prefixes && object.name().starts_with(&name));
        match longer.cloned().collect::<Vec<_>>() {
            none if none.is_empty() => Err(Miss::NotFound {
                hint: did_you_mean(&name, all.iter().map(Object::name)),
                kind,
                name,
                place,
            }),
            longer => Ok(longer),
        }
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
