//! Runs the engine's pure work and the cluster's requests by turns, until the work lacks nothing.

use jiff::Timestamp;

use super::cluster::{self, Cluster, Connection, Purpose};
use crate::engine::snapshot::{Coverage, Query, Snapshot};

/// Reading ends after this many rounds, whatever is still wanted.
const MOST_ROUNDS: usize = 16;
/// For a single object, this many narrow requests for one kind are cheaper than one wide one.
const NARROW_REQUESTS: usize = 8;
/// Of many items, about this many go first, to find out what must be read.
const SAMPLE_SIZE: usize = 16;

/// A snapshot, and the cluster that can add to it.
pub struct Source {
    pub snapshot: Snapshot,
    pub cluster: Option<Cluster>,
}

impl Source {
    /// Connects to a cluster, and reads its types and nothing else.
    pub fn connect(connection: &Connection) -> Result<Self, cluster::Error> {
        let cluster = Cluster::open(connection)?;
        Ok(Self {
            snapshot: Snapshot::new(Coverage::Live, cluster.types()?, Timestamp::now()),
            cluster: Some(cluster),
        })
    }

    /// Runs pure work again and again, until the snapshot holds all that it asks for.
    pub fn settle<T>(&mut self, work: impl Fn(&Snapshot) -> T) -> T {
        let mut round = 0;
        loop {
            let deferred = self.snapshot.deferred();
            let result = work(&self.snapshot);
            if self.snapshot.deferred() == deferred {
                return result;
            }
            round += 1;
            self.read(round, NARROW_REQUESTS, Purpose::Targets);
        }
    }

    /// Reads those of these lists that have not been tried yet.
    pub fn read_lists(&mut self, lists: &[Query]) {
        for list in lists {
            // Asking for it puts it among the next round's requests.
            let _ = self.snapshot.find(list);
        }
        self.read(1, NARROW_REQUESTS, Purpose::Survey);
    }

    /// Like [`settle`](Self::settle) for each item. What all the items lack is read together, so
    /// the number of requests does not grow with theirs.
    pub fn settle_each<I, T>(&mut self, items: &[I], work: impl Fn(&Snapshot, &I) -> T) -> Vec<T> {
        let mut results = Vec::new();
        results.resize_with(items.len(), Option::default);
        // Work that lacks something is thrown away. What an evenly spread sample asks for is read
        // widely enough to serve most other items, whose work is then done once and not every
        // round. For 200 Jobs that makes 234 summaries in place of 600.
        if items.len() > 4 * SAMPLE_SIZE {
            self.settle_every(items.len() / SAMPLE_SIZE, items, &mut results, &work);
        }
        self.settle_every(1, items, &mut results, &work);
        results.into_iter().flatten().collect()
    }

    /// Fills in the result of every `step`th item.
    fn settle_every<I, T>(
        &mut self,
        step: usize,
        items: &[I],
        results: &mut [Option<T>],
        work: &impl Fn(&Snapshot, &I) -> T,
    ) {
        let most_separate = if items.len() == 1 { NARROW_REQUESTS } else { 1 };
        for round in 1.. {
            let mut is_settled = true;
            for (item, slot) in items.iter().zip(&mut *results).step_by(step) {
                if slot.is_some() {
                    continue;
                }
                let deferred = self.snapshot.deferred();
                let result = work(&self.snapshot, item);
                if self.snapshot.deferred() == deferred {
                    *slot = Some(result);
                } else {
                    is_settled = false;
                }
            }
            if is_settled {
                return;
            }
            self.read(round, most_separate, Purpose::Context);
        }
    }

    /// Answers the queries that were put off.
    fn read(&mut self, round: usize, most_separate: usize, purpose: Purpose) {
        let cluster = match &self.cluster {
            Some(cluster) if round <= MOST_ROUNDS => cluster,
            _ => return self.snapshot.give_up(),
        };
        let requests = self.snapshot.plan(most_separate);
        let outcomes = cluster.read(&self.snapshot.types, &requests, purpose);
        for (query, outcome) in requests.into_iter().zip(outcomes) {
            self.snapshot.answer(query, outcome);
        }
    }
}
