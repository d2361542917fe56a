//! Turns the queries that were put off into a few requests, however many objects asked.

use std::collections::BTreeMap;

use super::{Gap, Query, Snapshot};
use crate::base::object::GroupKind;
use crate::engine::diagnose::kueue::keys;

/// The most requests for one kind that are sent in place of a wider one that was denied.
const MOST_NARROW_REQUESTS: usize = 50;

impl Snapshot {
    /// The next round's requests. More than `apart` queries about one kind are joined into one request.
    pub fn plan(&mut self, apart: usize) -> Vec<Query> {
        let mut by_kind: BTreeMap<GroupKind, Vec<Query>> = BTreeMap::new();
        for query in self.wanted.take() {
            by_kind.entry(query.kind.clone()).or_default().push(query);
        }
        by_kind
            .into_values()
            .flat_map(|queries| self.requests_for(queries, apart))
            .collect()
    }

    /// Ends the reading: all that is still wanted stays unanswered.
    pub fn give_up(&mut self) {
        self.refuse(self.wanted.take(), &Gap::TooFar);
    }

    fn requests_for(&mut self, queries: Vec<Query>, apart: usize) -> Vec<Query> {
        // Kueue's list of who waits is a subresource of each queue, so there is no wider request for it.
        let can_join = queries
            .first()
            .is_some_and(|query| query.kind != keys::pending_workloads_kind());
        if !can_join {
            return self.capped(queries, &Gap::Failed("too many to read".to_owned()));
        }
        if queries.len() <= apart {
            let needed = |query: &&Query| {
                !queries
                    .iter()
                    .any(|other| other != *query && other.covers(query))
            };
            return queries.iter().filter(needed).cloned().collect();
        }
        let Some(joined) = queries.iter().cloned().reduce(|all, one| all.joined(&one)) else {
            return queries;
        };
        let Some(gap) = self.failure_of(&joined) else {
            return vec![joined];
        };
        if gap != Gap::Denied {
            self.refuse(queries, &gap);
            return Vec::new();
        }
        if joined.namespace.is_none() && queries.iter().any(|query| query.namespace.is_some()) {
            return self.by_namespace(queries, apart);
        }
        // Whoever may not list may still get.
        let (gets, lists): (Vec<Query>, Vec<Query>) =
            queries.into_iter().partition(|query| query.name.is_some());
        self.refuse(lists, &gap);
        self.capped(gets, &gap)
    }

    fn by_namespace(&mut self, queries: Vec<Query>, apart: usize) -> Vec<Query> {
        let mut groups: BTreeMap<Option<String>, Vec<Query>> = BTreeMap::new();
        for query in queries {
            groups
                .entry(query.namespace.clone())
                .or_default()
                .push(query);
        }
        let mut groups: Vec<Vec<Query>> = groups.into_values().collect();
        let beyond = groups.split_off(groups.len().min(MOST_NARROW_REQUESTS));
        self.refuse(beyond.into_iter().flatten(), &Gap::Denied);
        groups
            .into_iter()
            .flat_map(|group| self.requests_for(group, apart))
            .collect()
    }

    fn capped(&mut self, mut queries: Vec<Query>, gap: &Gap) -> Vec<Query> {
        let beyond = queries.split_off(queries.len().min(MOST_NARROW_REQUESTS));
        self.refuse(beyond, gap);
        queries
    }

    /// How an earlier request with the same reach failed. Selectors do not change what one may read.
    fn failure_of(&self, query: &Query) -> Option<Gap> {
        let outcomes = self.stores.get(&query.kind)?.outcomes.iter();
        let mut alike = outcomes
            .filter(|(sent, _)| sent.namespace == query.namespace && sent.name == query.name);
        alike.find_map(|(_, outcome)| outcome.clone().err())
    }

    fn refuse(&mut self, queries: impl IntoIterator<Item = Query>, gap: &Gap) {
        queries
            .into_iter()
            .for_each(|query| self.answer(query, Err(gap.clone())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::snapshot::{Coverage, Resource, Types};

    fn pod(namespace: &str, name: &str) -> Query {
        Query::all(GroupKind::pod())
            .within(Some(namespace))
            .named(name)
    }

    fn snapshot() -> Snapshot {
        let pods = Resource {
            kind: GroupKind::pod(),
            namespaced: true,
            ..Resource::default()
        };
        Snapshot::new(
            Coverage::Live,
            Types {
                resources: vec![pods],
                ..Types::default()
            },
            Default::default(),
        )
    }

    fn round(snapshot: &mut Snapshot, queries: &[Query]) -> Vec<Query> {
        queries.iter().for_each(|query| drop(snapshot.find(query)));
        snapshot.plan(1)
    }

    #[test]
    fn many_queries_become_one_request() {
        let mut snapshot = snapshot();
        let queries: Vec<Query> = (0..500).map(|n| pod("a", &n.to_string())).collect();
        let list = Query::all(GroupKind::pod()).within(Some("a"));
        assert_eq!(round(&mut snapshot, &queries), std::slice::from_ref(&list));
        snapshot.answer(list, Ok(Vec::new()));
        assert_eq!(snapshot.find(&queries[7]), Ok(Vec::new()));
        assert_eq!(round(&mut snapshot, &queries), []);
    }

    #[test]
    fn a_denied_request_is_narrowed_step_by_step() {
        let mut snapshot = snapshot();
        let queries = [pod("a", "1"), pod("a", "2"), pod("b", "3")];
        let all = Query::all(GroupKind::pod());
        let steps = [
            vec![all.clone()],
            vec![all.within(Some("a")), pod("b", "3")],
            queries[..2].to_vec(),
            Vec::new(),
        ];
        for expected in steps {
            assert_eq!(round(&mut snapshot, &queries), expected);
            expected
                .into_iter()
                .for_each(|query| snapshot.answer(query, Err(Gap::Denied)));
        }
        assert_eq!(snapshot.find(&queries[0]), Err(Gap::Denied));
    }

    #[test]
    fn a_kind_that_is_not_served_has_no_objects() {
        assert_eq!(
            snapshot().find(&Query::all(GroupKind::event())),
            Ok(Vec::new())
        );
    }
}
