//! Looks up a Printer's related objects.

use std::collections::BTreeSet;

use super::evaluator::Evaluator;
use crate::base::object::{GroupKind, Object, split_api_version};
use crate::base::selector::{self, Selector};
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::printer::{Expression, Related};
use crate::engine::snapshot::{Query, join_lookups};

/// A Printer runs with its reader's credentials, so what one entry may ask for is capped.
const MOST_REFERENCES: usize = 1000;
const MOST_KINDS: usize = 20;

/// A query, and the UID that its answer must have.
type Lookup = (Query, Option<String>);

impl Evaluator<'_> {
    /// The objects, in the order of their references or else by name.
    pub fn related(&self, entry: &Related) -> Result<Vec<Object>, EvalError> {
        if entry.on_demand && !self.session.options().all_related {
            return Err(EvalError::Unknown);
        }
        let lookups = self.lookups(entry)?;
        let kinds: BTreeSet<&GroupKind> = lookups.iter().map(|(query, _)| &query.kind).collect();
        if lookups.len() > MOST_REFERENCES || kinds.len() > MOST_KINDS {
            let limit = format!("{MOST_REFERENCES} references of {MOST_KINDS} kinds");
            let name = self.printer.name();
            return Err(EvalError::Failed(format!(
                "Printer {name}, related.{}: over the limit of {limit}",
                entry.name
            )));
        }
        let mut found = join_lookups(lookups.iter().map(|lookup| self.look(entry, lookup)))?;
        let mut seen = BTreeSet::new();
        found.retain(|object| seen.insert((object.group_kind(), object.full_name())));
        self.session
            .allow_for(found.iter().map(|object| object.size()).sum());
        Ok(found)
    }

    fn look(&self, entry: &Related, (query, uid): &Lookup) -> Result<Vec<Object>, EvalError> {
        let mut failure = None;
        let found = self.session.reader.select(query, |object| {
            if failure.is_some()
                || uid
                    .as_deref()
                    .zip(object.uid())
                    .is_some_and(|(wanted, own)| wanted != own)
            {
                return false;
            }
            let Some(filter) = &entry.filter else {
                return true;
            };
            // Looking through a long list is no runaway: each object pays for a modest filter itself.
            let (spent, credit) = (self.session.spent.get(), 200 + 20 * object.size() as i64);
            let passes = self.holds(
                Some(filter),
                &self.root.inner(&[], Some((object.value().clone(), None))),
            );
            self.session
                .spent
                .set(spent.max(self.session.spent.get() - credit));
            passes
                .map_err(|fault| failure = Some(fault))
                .unwrap_or(false)
        });
        let mut found = failure.map_or(found.map_err(|_| EvalError::Unknown), Err)?;
        found.sort_by(|a, b| (a.namespace(), a.name()).cmp(&(b.namespace(), b.name())));
        Ok(found)
    }

    fn lookups(&self, entry: &Related) -> Result<Vec<Lookup>, EvalError> {
        let labels = self.selector(entry.selector.as_ref(), Selector::parse_labels)?;
        let fields = self.selector(entry.field_selector.as_ref(), Selector::parse_fields)?;
        // An absent selector selects nothing, as it does in Kubernetes.
        let (Some(labels), Some(fields)) = (labels, fields) else {
            return Ok(Vec::new());
        };
        let kind = GroupKind::new(&entry.group, entry.kind.as_deref().unwrap_or_default());
        let namespace = self.object.namespace().filter(|_| !entry.all_namespaces);
        let base = Query {
            labels,
            fields,
            ..Query::all(kind).within(namespace)
        };
        let beside = |object: &Value| match object["metadata"]["namespace"].non_empty_str() {
            Some(namespace) if !entry.all_namespaces => base.clone().within(Some(namespace)),
            _ => base.clone(),
        };
        if let Some(refs) = &entry.refs {
            Ok(self
                .elements(refs, &self.root)?
                .iter()
                .filter_map(|one| referred(&base, one))
                .collect())
        } else if let Some(owners) = &entry.owned_by {
            // A manifest has no UID yet, so nothing is known about what it owns.
            let owned = |owner: &Value| {
                Some((
                    beside(owner).owned_by(owner["metadata"]["uid"].non_empty_str()?),
                    None,
                ))
            };
            self.elements(owners, &self.root)?
                .iter()
                .map(|owner| owned(owner).ok_or(EvalError::Unknown))
                .collect()
        } else if let Some(children) = &entry.owns {
            let children = self.elements(children, &self.root)?;
            let owners = children.iter().flat_map(|child| {
                child["metadata"]["ownerReferences"]
                    .list()
                    .iter()
                    .filter_map(|owner| referred(&beside(child), owner))
            });
            Ok(owners
                .filter(|(query, _)| entry.kind.is_none() || query.kind == base.kind)
                .collect())
        } else {
            Ok(vec![(base, None)])
        }
    }

    fn selector(
        &self,
        expression: Option<&Expression>,
        parse: fn(&str) -> Result<Selector, selector::Error>,
    ) -> Result<Option<Selector>, EvalError> {
        let Some(expression) = expression else {
            return Ok(Some(Selector::default()));
        };
        let selector = match self.value(expression, &self.root)? {
            Value::Null => return Ok(None),
            Value::Str(text) => parse(&text),
            map @ Value::Map(_) => Selector::from_value(&map),
            _ => {
                return Err(EvalError::Failed(format!(
                    "{}: must be a string or a map",
                    expression.site
                )));
            }
        };
        selector
            .map(Some)
            .map_err(|error| EvalError::Failed(format!("{}: {error}", expression.site)))
    }
}

/// The lookup for a name or a reference. What the reference leaves out comes from `base`.
fn referred(base: &Query, reference: &Value) -> Option<Lookup> {
    let name = reference
        .non_empty_str()
        .or(reference["name"].non_empty_str())?;
    let versioned = reference["apiVersion"]
        .non_empty_str()
        .map(|api_version| split_api_version(api_version).0);
    let group = reference["group"]
        .as_str()
        .or(reference["apiGroup"].as_str())
        .or(versioned);
    let kind = reference["kind"].non_empty_str().unwrap_or(&base.kind.kind);
    let namespace = reference["namespace"]
        .non_empty_str()
        .or(base.namespace.as_deref());
    let query = Query {
        kind: GroupKind::new(group.unwrap_or(&base.kind.group), kind),
        ..base.clone()
    };
    (!kind.is_empty()).then(|| {
        (
            query.within(namespace).named(name),
            reference["uid"].non_empty_str().map(str::to_owned),
        )
    })
}
