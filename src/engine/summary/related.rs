//! Looks up a Printer's related objects.

use std::collections::BTreeSet;

use super::budget;
use super::evaluator::{Element, Evaluator};
use crate::base::object::{GroupKind, Object, split_api_version};
use crate::base::reference::Reference;
use crate::base::selector::{self, Selector};
use crate::base::value::Value;
use crate::engine::diagnose;
use crate::engine::expr::EvalError;
use crate::engine::printer::{Expression, KindPattern, Related};
use crate::engine::snapshot::{Gap, Query, join_lookups};

/// A Printer runs with its reader's credentials, so what one entry may ask for is capped.
const MOST_REFERENCES: usize = 1000;
const MOST_KINDS: usize = 20;
/// The limit for a pattern or a category, whose kinds are those that the cluster serves.
const MOST_KINDS_OF_PATTERN: usize = 200;

/// Going through a long list is no runaway, so each object pays this much towards its own filter.
const FILTER_CREDIT: i64 = 200;
const FILTER_CREDIT_PER_NODE: i64 = 20;

struct Lookup {
    query: Query,
    /// The UID that the answer must have, if the reference gave one.
    uid: Option<String>,
}

impl Evaluator<'_> {
    /// The objects, in the order of their references or else by name.
    pub fn related(&self, entry: &Related) -> Result<Vec<Object>, EvalError> {
        if entry.on_demand && !self.session.options().all_related {
            return Err(EvalError::Unknown);
        }
        let lookups = self.lookups(entry)?;
        let kinds: BTreeSet<&GroupKind> = lookups.iter().map(|lookup| &lookup.query.kind).collect();
        let most_kinds = match entry.pattern() {
            Some(_) => MOST_KINDS_OF_PATTERN,
            None => MOST_KINDS,
        };
        // The usual kinds of children are ours to choose, and are bounded where they are chosen.
        let has_too_many_kinds = kinds.len() > most_kinds && !seeks_usual_children(entry);
        if lookups.len() > MOST_REFERENCES || has_too_many_kinds {
            return Err(EvalError::Failed(format!(
                "Printer {}, related.{}: over the limit of {MOST_REFERENCES} references of {most_kinds} kinds",
                self.printer.name(),
                entry.name
            )));
        }
        let mut distinct = Vec::new();
        let mut seen = BTreeSet::new();
        for object in join_lookups(lookups.iter().map(|lookup| self.look_up(entry, lookup)))? {
            if seen.insert(Reference::of(&object)) {
                self.session.budget.allow_for(object.size());
                distinct.push(object);
            }
        }
        if entry.name_paths.len() > 1 && entry.refs.is_none() {
            sort_by_name(&mut distinct);
        }
        Ok(distinct)
    }

    fn look_up(&self, entry: &Related, lookup: &Lookup) -> Result<Vec<Object>, EvalError> {
        let mut failure = None;
        let found = self.context.reader.select(&lookup.query, |object| {
            if failure.is_some() {
                return false;
            }
            match self.accepts(entry, lookup, object) {
                Ok(is_accepted) => is_accepted,
                Err(error) => {
                    failure = Some(error);
                    false
                }
            }
        });
        if let Some(error) = failure {
            return Err(error);
        }
        // Files need not hold every kind among which children are sought.
        if found == Err(Gap::NotRead) && seeks_usual_children(entry) {
            return Ok(Vec::new());
        }
        let mut found = found.or(Err(EvalError::Unknown))?;
        sort_by_name(&mut found);
        Ok(found)
    }

    fn accepts(
        &self,
        entry: &Related,
        lookup: &Lookup,
        object: &Object,
    ) -> Result<bool, EvalError> {
        if let (Some(wanted), Some(own)) = (&lookup.uid, object.uid())
            && wanted != own
        {
            return Ok(false);
        }
        let Some(filter) = &entry.filter else {
            return Ok(true);
        };
        let scope = self.root.inner(
            &[],
            Some(Element {
                value: object.value().clone(),
                alias: None,
                key: None,
            }),
        );
        let credit = FILTER_CREDIT + FILTER_CREDIT_PER_NODE * budget::steps(object.size());
        self.session
            .budget
            .with_credit(credit, || self.holds(Some(filter), &scope))
    }

    fn lookups(&self, entry: &Related) -> Result<Vec<Lookup>, EvalError> {
        let Some(base) = self.base_query(entry)? else {
            return Ok(Vec::new());
        };
        let Some(pattern) = entry.pattern() else {
            return self.lookups_from(entry, base);
        };
        let kinds = self.kinds_of(pattern);
        let mut lookups = Vec::new();
        let mut seen = BTreeSet::new();
        for kind in &kinds {
            let base = Query {
                kind: kind.clone(),
                ..base.clone()
            };
            for lookup in self.lookups_from(entry, base)? {
                // A reference that gives its own kind comes up once for each kind of the pattern.
                if kinds.contains(&lookup.query.kind) && seen.insert(lookup.query.clone()) {
                    lookups.push(lookup);
                }
            }
            if lookups.len() > MOST_REFERENCES {
                break;
            }
        }
        Ok(lookups)
    }

    /// The kinds that a pattern stands for.
    ///
    /// Where there may be kinds that we do not know of, it adds one that no cluster serves. The
    /// snapshot answers for that as for any such kind: a cluster has none, an API that is down is a
    /// failure, and files do not say.
    fn kinds_of(&self, pattern: KindPattern<'_>) -> BTreeSet<GroupKind> {
        let types = &self.context.reader.snapshot.types;
        let mut kinds = BTreeSet::from_iter(pattern.kinds_among(types));
        // The groups of a category are not known, and any API that is down would hide them all.
        if pattern.group != "*" {
            for group in &types.unavailable {
                if pattern.fits_group(group) {
                    kinds.insert(GroupKind::new(group, &format!("{group} object")));
                }
            }
        }
        if kinds.is_empty() {
            kinds.insert(GroupKind::new(pattern.group, &pattern.to_string()));
        }
        kinds
    }

    /// The lookups of an entry, given the query for its selectors and one kind.
    fn lookups_from(&self, entry: &Related, base: Query) -> Result<Vec<Lookup>, EvalError> {
        let mut lookups = Vec::new();
        if let Some(references) = &entry.refs {
            for reference in self.elements(references, &self.root)? {
                lookups.extend(by_reference(&base, &reference));
            }
        } else if let Some(owners) = &entry.owned_by {
            for owner in self.elements(owners, &self.root)? {
                // A manifest has no UID yet, so nothing is known about what it owns.
                let uid = owner["metadata"]["uid"]
                    .non_empty_str()
                    .ok_or(EvalError::Unknown)?;
                let query = beside(&base, entry, &owner).owned_by(uid);
                let kinds = if entry.limits_kinds() {
                    vec![base.kind.clone()]
                } else {
                    diagnose::child_kinds(&self.context, &Object::new(owner.clone()))
                };
                for kind in kinds {
                    lookups.push(Lookup {
                        query: Query {
                            kind,
                            ..query.clone()
                        },
                        uid: None,
                    });
                }
            }
        } else if let Some(children) = &entry.owns {
            for child in self.elements(children, &self.root)? {
                for owner in child["metadata"]["ownerReferences"].list() {
                    lookups.extend(by_reference(&beside(&base, entry, &child), owner));
                }
            }
            lookups.retain(|lookup| !entry.limits_kinds() || lookup.query.kind == base.kind);
        } else if !entry.name_paths.is_empty() {
            for path in &entry.name_paths {
                lookups.push(Lookup {
                    query: base.clone().having(path, self.object.name()),
                    uid: None,
                });
            }
        } else {
            lookups.push(Lookup {
                query: base,
                uid: None,
            });
        }
        Ok(lookups)
    }

    /// The query for an entry's kind and selectors. It is `None` if a selector is absent, which
    /// selects nothing, as it does in Kubernetes, or if the computed kind is.
    fn base_query(&self, entry: &Related) -> Result<Option<Query>, EvalError> {
        let labels = self.selector(entry.selector.as_ref(), Selector::parse_labels)?;
        let fields = self.selector(entry.field_selector.as_ref(), Selector::parse_fields)?;
        let (Some(labels), Some(fields)) = (labels, fields) else {
            return Ok(None);
        };
        let mut kind = GroupKind::new(&entry.group, entry.kind.as_deref().unwrap_or_default());
        if let Some(expression) = &entry.kind_expression {
            kind = match self.value(expression, &self.root)? {
                Value::Str(name) => GroupKind::new(&entry.group, &name),
                reference => kind_of(&reference, &kind),
            };
            if kind.kind.is_empty() {
                return Ok(None);
            }
        }
        let namespace = if entry.all_namespaces {
            None
        } else {
            self.object.namespace()
        };
        Ok(Some(Query {
            labels,
            fields,
            ..Query::all(kind).within(namespace)
        }))
    }

    fn selector(
        &self,
        expression: Option<&Expression>,
        parse: fn(&str) -> Result<Selector, selector::Error>,
    ) -> Result<Option<Selector>, EvalError> {
        let Some(expression) = expression else {
            return Ok(Some(Selector::default()));
        };
        let site = &expression.site;
        let selector = match self.value(expression, &self.root)? {
            Value::Null => return Ok(None),
            Value::Str(text) => parse(&text),
            map @ Value::Map(_) => Selector::from_value(&map),
            _ => {
                return Err(EvalError::Failed(format!(
                    "{site}: must be a string or a map"
                )));
            }
        };
        match selector {
            Ok(selector) => Ok(Some(selector)),
            Err(error) => Err(EvalError::Failed(format!("{site}: {error}"))),
        }
    }
}

fn sort_by_name(objects: &mut [Object]) {
    objects.sort_by(|a, b| (a.namespace(), a.name()).cmp(&(b.namespace(), b.name())));
}

fn seeks_usual_children(entry: &Related) -> bool {
    entry.owned_by.is_some() && !entry.limits_kinds()
}

/// The base query, moved to the namespace of another object.
fn beside(base: &Query, entry: &Related, object: &Value) -> Query {
    match object["metadata"]["namespace"].non_empty_str() {
        Some(namespace) if !entry.all_namespaces => base.clone().within(Some(namespace)),
        _ => base.clone(),
    }
}

/// The kind that a reference gives. What it leaves out comes from `default`.
fn kind_of(reference: &Value, default: &GroupKind) -> GroupKind {
    let kind = reference["kind"].non_empty_str().unwrap_or(&default.kind);
    let group = match (
        reference["group"]
            .as_str()
            .or(reference["apiGroup"].as_str()),
        reference["apiVersion"].non_empty_str(),
    ) {
        (Some(group), _) => group,
        (None, Some(api_version)) => split_api_version(api_version).0,
        (None, None) => &default.group,
    };
    GroupKind::new(group, kind)
}

/// The lookup for a name or a reference. What the reference leaves out comes from `base`.
fn by_reference(base: &Query, reference: &Value) -> Option<Lookup> {
    let name = reference
        .non_empty_str()
        .or(reference["name"].non_empty_str())?;
    let kind = kind_of(reference, &base.kind);
    if kind.kind.is_empty() {
        return None;
    }
    let namespace = reference["namespace"]
        .non_empty_str()
        .or(base.namespace.as_deref());
    let query = Query {
        kind,
        ..base.clone()
    };
    Some(Lookup {
        query: query.within(namespace).named(name),
        uid: reference["uid"].non_empty_str().map(str::to_owned),
    })
}
