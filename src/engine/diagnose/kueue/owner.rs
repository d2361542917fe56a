//! `--for`: the Workloads of a job that is known by its name.

use std::str::FromStr;

use crate::base::object::{GroupKind, Object};
use crate::base::text::plural;
use crate::engine::diagnose::{Context, Effort};
use crate::engine::snapshot::{Query, Reader, Types};

/// Kinds that no Workload names as its owner, though they have Workloads through their children or parents.
const INDIRECT: [(&str, &str); 4] = [
    ("apps", "Deployment"),
    ("batch", "CronJob"),
    ("batch", "Job"),
    ("", "Pod"),
];

/// `NAME`, `TYPE/NAME` or `TYPE.GROUP/NAME`.
#[derive(Clone, Debug)]
pub struct Owner {
    kind: Option<String>,
    name: String,
}

#[derive(Debug, thiserror::Error)]
#[error("expected NAME, TYPE/NAME or TYPE.GROUP/NAME")]
pub struct OwnerError;

impl FromStr for Owner {
    type Err = OwnerError;

    fn from_str(text: &str) -> Result<Self, OwnerError> {
        let (kind, name) = text
            .split_once('/')
            .map_or((None, text), |(kind, name)| (Some(kind), name));
        let is_valid = kind != Some("") && !name.is_empty() && !name.contains('/');
        is_valid
            .then(|| Self {
                kind: kind.map(str::to_lowercase),
                name: name.to_owned(),
            })
            .ok_or(OwnerError)
    }
}

impl Owner {
    /// Those of the Workloads that belong to this owner, which is looked for in `namespace`.
    pub fn keep(
        &self,
        context: &Context<'_>,
        namespace: Option<&str>,
        workloads: &[Object],
    ) -> Vec<Object> {
        let reader = context.reader;
        let types = &reader.snapshot.types;
        let kinds: Vec<GroupKind> = match self.kind {
            Some(_) => types
                .distinct(|resource| self.is_kind(&resource.kind, types))
                .iter()
                .map(|one| one.kind.clone())
                .collect(),
            None => INDIRECT
                .iter()
                .map(|(group, kind)| GroupKind::new(group, kind))
                .collect(),
        };
        let quiet = Reader::new(reader.snapshot);
        let finder = if self.kind.is_some() { reader } else { &quiet };
        let objects = kinds
            .into_iter()
            .flat_map(|kind| finder.find(&Query::all(kind).within(namespace).named(&self.name)));
        let theirs: Vec<(Object, Vec<String>)> = objects
            .flatten()
            .filter_map(|job| {
                Some((
                    job.clone(),
                    context
                        .reading(&quiet)
                        .report_from_relatives(&job, Effort::Brief)
                        .job?
                        .workloads
                        .clone(),
                ))
            })
            .collect();
        let is_ours = |workload: &&Object| {
            let names = |(job, names): &(Object, Vec<String>)| {
                job.namespace() == workload.namespace()
                    && names.iter().any(|name| name == workload.name())
            };
            let mut owners = workload.owners().iter();
            theirs.iter().any(names)
                || owners.any(|owner| {
                    owner["name"].str() == self.name && self.is_kind(&GroupKind::of(owner), types)
                })
        };
        workloads.iter().filter(is_ours).cloned().collect()
    }

    fn is_kind(&self, kind: &GroupKind, types: &Types) -> bool {
        let Some(word) = &self.kind else { return true };
        let (word, group) = word
            .split_once('.')
            .map_or((word.as_str(), None), |(word, group)| (word, Some(group)));
        let (singular, served) = (kind.kind.to_lowercase(), types.of(kind));
        let is_alias = served.is_some_and(|served| {
            served.plural == word || served.short_names.iter().any(|short| short == word)
        });
        let is_in = |group: &str| {
            group == kind.group
                || served
                    .is_some_and(|served| group == format!("{}.{}", served.version, kind.group))
        };
        (word == singular || word == plural(&singular) || is_alias) && group.is_none_or(is_in)
    }
}
