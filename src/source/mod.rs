//! Where objects come from: files or a cluster. All input and output of the reading commands is here.

pub mod cluster;
pub mod files;
pub mod gather;
pub mod printers;
mod problem;
pub mod selection;

use self::cluster::{Cluster, Purpose};
pub use self::problem::Problem;
use crate::engine::snapshot::Snapshot;

/// Reading ends after this many rounds, whatever is still wanted.
const MOST_ROUNDS: usize = 16;
/// For a single object this many narrow requests for one kind are cheaper than one wide one.
const NARROW_REQUESTS: usize = 8;
/// Of many items about this many go first, to find out what must be read.
const SCOUTS: usize = 16;

/// A snapshot, and the cluster that can add to it.
pub struct Source {
    pub snapshot: Snapshot,
    pub cluster: Option<Cluster>,
}

impl Source {
    /// Runs pure work until the snapshot holds all that it asks for.
    pub fn settle<T>(&mut self, work: impl Fn(&Snapshot) -> T) -> T {
        let mut round = 0;
        loop {
            if let Some(result) = self.attempt(&work) {
                return result;
            }
            round += 1;
            self.read(round, NARROW_REQUESTS, Purpose::Targets);
        }
    }

    /// Like [`settle`](Self::settle) for each item. What all the items lack is read together, so the number of
    /// requests does not grow with theirs.
    pub fn settle_each<I, T>(&mut self, items: &[I], work: impl Fn(&Snapshot, &I) -> T) -> Vec<T> {
        let mut results: Vec<Option<T>> = items.iter().map(|_| None).collect();
        // Work that lacks something is thrown away. What a spread of items asks for is read widely enough to serve
        // most others, whose work is then done once, and not once for each round.
        let spread = (items.len() > 4 * SCOUTS).then_some(items.len() / SCOUTS);
        for stride in spread.into_iter().chain([1]) {
            for round in 1.. {
                let misses = self.snapshot.deferred();
                let picked = items.iter().zip(&mut results).step_by(stride);
                for (item, result) in picked.filter(|(_, result)| result.is_none()) {
                    *result = self.attempt(|snapshot| work(snapshot, item));
                }
                if self.snapshot.deferred() == misses {
                    break;
                }
                self.read(
                    round,
                    if items.len() == 1 { NARROW_REQUESTS } else { 1 },
                    Purpose::Context,
                );
            }
        }
        results.into_iter().flatten().collect()
    }

    fn attempt<T>(&self, work: impl FnOnce(&Snapshot) -> T) -> Option<T> {
        let misses = self.snapshot.deferred();
        Some(work(&self.snapshot)).filter(|_| self.snapshot.deferred() == misses)
    }

    fn read(&mut self, round: usize, apart: usize, purpose: Purpose) {
        let Some(cluster) = self.cluster.as_ref().filter(|_| round <= MOST_ROUNDS) else {
            return self.snapshot.give_up();
        };
        let requests = self.snapshot.plan(apart);
        for (query, outcome) in cluster.read(&self.snapshot.types, requests, purpose) {
            self.snapshot.answer(query, outcome);
        }
    }
}
