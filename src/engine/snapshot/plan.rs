//! Turns the queries that were put off into a few requests, however many objects asked.

use std::collections::BTreeMap;

use super::{Gap, Query, Snapshot};
use crate::base::object::GroupKind;

/// The most requests for one kind that are sent where one wide request is denied or impossible.
const MOST_NARROW_REQUESTS: usize = 50;

/// How much a request asks for.
pub(super) enum Breadth {
    /// No more than the queries need.
    Narrowest,
    /// The whole kind, in this namespace or in all, so that no kind is listed twice.
    WholeKinds(Option<String>),
}

impl Snapshot {
    /// From here on, a query in this namespace, or with `None` in any, is answered from one list of
    /// its whole kind. Secrets and ConfigMaps are not read at all.
    pub fn read_whole_kinds(&mut self, namespace: Option<&str>) {
        self.breadth = Breadth::WholeKinds(namespace.map(str::to_owned));
    }

    /// The next round's requests. Up to `most_separate` queries about one kind are sent as they
    /// are, and more than that are joined into one request.
    pub fn plan(&mut self, most_separate: usize) -> Vec<Query> {
        let mut by_kind: BTreeMap<GroupKind, Vec<Query>> = BTreeMap::new();
        for query in self.wanted.take() {
            by_kind.entry(query.kind.clone()).or_default().push(query);
        }
        let mut requests = Vec::new();
        for (kind, queries) in by_kind {
            if let Some(resource) = self.types.of(&kind)
                && resource.subresource.is_some()
            {
                // A subresource cannot be listed, so its queries cannot be joined.
                requests.extend(self.capped(queries, &Gap::Failed("too many to read".to_owned())));
            } else if let Breadth::WholeKinds(namespace) = &self.breadth {
                let mut list = Query::all(kind);
                if self.types.is_namespaced(&list.kind) {
                    list.namespace.clone_from(namespace);
                }
                requests.extend(self.whole_kind(list, queries));
            } else {
                requests.extend(self.requests_for(queries, most_separate));
            }
        }
        requests
    }

    /// The requests for queries about one kind, of which `list` is to answer all that it can.
    fn whole_kind(&mut self, list: Query, queries: Vec<Query>) -> Vec<Query> {
        let kind = &list.kind;
        if kind.group.is_empty() && matches!(kind.kind.as_str(), "Secret" | "ConfigMap") {
            self.refuse(queries, &Gap::NotRead);
            return Vec::new();
        }
        if self.types.unwatchable.contains(kind) {
            let (gets, lists) = split_gets(queries);
            self.refuse(lists, &Gap::NotRead);
            return self.capped(gets, &Gap::NotRead);
        }
        let (inside, outside): (Vec<Query>, Vec<Query>) =
            queries.into_iter().partition(|query| list.covers(query));
        let mut requests = self.requests_for(outside, 1);
        match self.failure_of(&list) {
            None if inside.is_empty() => {}
            None => requests.push(list),
            // Whoever may not list may still get.
            Some(Gap::Denied) => {
                let (gets, lists) = split_gets(inside);
                self.refuse(lists, &Gap::Denied);
                requests.extend(self.capped(gets, &Gap::Denied));
            }
            Some(gap) => self.refuse(inside, &gap),
        }
        without_covered(&requests)
    }

    /// Ends the reading: all that is still wanted stays unanswered.
    pub fn give_up(&mut self) {
        self.refuse(self.wanted.take(), &Gap::TooFar);
    }

    /// The requests for queries about one kind. If the joined request was denied in an earlier
    /// round, it is narrowed: first to each namespace, and then to each name.
    fn requests_for(&mut self, queries: Vec<Query>, most_separate: usize) -> Vec<Query> {
        if queries.len() <= most_separate {
            return without_covered(&queries);
        }
        let mut joined = queries[0].clone();
        for query in &queries[1..] {
            joined = joined.joined(query);
        }
        let Some(gap) = self.failure_of(&joined) else {
            return vec![joined];
        };
        if gap != Gap::Denied {
            self.refuse(queries, &gap);
            return Vec::new();
        }
        if joined.namespace.is_none() && queries.iter().any(|query| query.namespace.is_some()) {
            return self.by_namespace(queries, most_separate);
        }
        // Whoever may not list may still get.
        let (gets, lists) = split_gets(queries);
        self.refuse(lists, &gap);
        self.capped(gets, &gap)
    }

    fn by_namespace(&mut self, queries: Vec<Query>, most_separate: usize) -> Vec<Query> {
        let mut groups: BTreeMap<Option<String>, Vec<Query>> = BTreeMap::new();
        for query in queries {
            groups
                .entry(query.namespace.clone())
                .or_default()
                .push(query);
        }
        let mut requests = Vec::new();
        for (number, group) in groups.into_values().enumerate() {
            if number < MOST_NARROW_REQUESTS {
                requests.extend(self.requests_for(group, most_separate));
            } else {
                self.refuse(group, &Gap::Denied);
            }
        }
        requests
    }

    /// Keeps as many queries as may be sent, and answers the others with the gap.
    fn capped(&mut self, mut queries: Vec<Query>, gap: &Gap) -> Vec<Query> {
        let beyond = queries.split_off(queries.len().min(MOST_NARROW_REQUESTS));
        self.refuse(beyond, gap);
        queries
    }

    /// How an earlier request for the same namespace and name failed. Selectors are ignored, since
    /// they do not change what one may read.
    pub fn failure_of(&self, query: &Query) -> Option<Gap> {
        for (sent, outcome) in &self.stores.get(&query.kind)?.outcomes {
            if let Err(gap) = outcome
                && sent.namespace == query.namespace
                && sent.name == query.name
            {
                return Some(gap.clone());
            }
        }
        None
    }

    fn refuse(&mut self, queries: impl IntoIterator<Item = Query>, gap: &Gap) {
        for query in queries {
            self.answer(query, Err(gap.clone()));
        }
    }
}

/// The queries for one object, and then the others.
fn split_gets(queries: Vec<Query>) -> (Vec<Query>, Vec<Query>) {
    queries.into_iter().partition(|query| query.name.is_some())
}

/// Leaves out each query whose answer is part of another's.
fn without_covered(queries: &[Query]) -> Vec<Query> {
    let mut needed = Vec::new();
    for query in queries {
        if !queries
            .iter()
            .any(|other| other != query && other.covers(query))
        {
            needed.push(query.clone());
        }
    }
    needed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::snapshot::{Coverage, KindName, Resource, Subresource, Types};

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
    fn a_whole_kind_is_listed_once_and_not_again_if_that_is_denied() {
        let mut snapshot = snapshot();
        snapshot.read_whole_kinds(None);
        let all = Query::all(GroupKind::pod());
        let queries = [pod("a", "1"), all.clone().within(Some("b"))];
        assert_eq!(round(&mut snapshot, &queries), std::slice::from_ref(&all));
        snapshot.answer(all, Err(Gap::Denied));
        assert_eq!(round(&mut snapshot, &queries), queries[..1]);
        assert_eq!(snapshot.find(&queries[1]), Err(Gap::Denied));
    }

    #[test]
    fn a_subresource_is_never_listed() {
        let mut snapshot = snapshot();
        snapshot.types.mark_subresources(&[Subresource {
            kind: KindName {
                group: "",
                kind: "Pod",
            },
            name: "log",
            namespaced_parent: "pods",
            cluster_parent: "",
            limit: 1,
            timeout: std::time::Duration::ZERO,
        }]);
        let queries = [pod("a", "1"), pod("a", "2")];
        assert_eq!(round(&mut snapshot, &queries), queries);
    }

    #[test]
    fn a_kind_that_is_not_served_has_no_objects() {
        assert_eq!(
            snapshot().find(&Query::all(GroupKind::event())),
            Ok(Vec::new())
        );
    }
}
