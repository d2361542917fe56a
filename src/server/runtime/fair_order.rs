//! A line in which namespaces take turns. In each round, every namespace that waits is served once.

use std::collections::{BTreeMap, HashMap};

/// An item's place in a [`FairOrder`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    round: u64,
    /// Keeps the items of one round in order of arrival.
    serial: u64,
}

pub struct FairOrder<T> {
    items: BTreeMap<Turn, T>,
    /// The round that is being served.
    round: u64,
    /// For each namespace, the round after that of its last item.
    next_rounds: HashMap<String, u64>,
    serial: u64,
}

impl<T> FairOrder<T> {
    pub fn new() -> Self {
        Self {
            items: BTreeMap::new(),
            round: 0,
            next_rounds: HashMap::new(),
            serial: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn push(&mut self, namespace: String, item: T) -> Turn {
        let next_round = self.next_rounds.entry(namespace).or_default();
        let turn = Turn {
            round: self.round.max(*next_round),
            serial: self.serial,
        };
        *next_round = turn.round + 1;
        self.serial += 1;
        self.items.insert(turn, item);
        turn
    }

    pub fn pop(&mut self) -> Option<T> {
        let (turn, item) = self.items.pop_first()?;
        if self.items.is_empty() {
            self.next_rounds.clear();
        } else if turn.round > self.round {
            self.next_rounds.retain(|_, next| *next > turn.round);
        }
        self.round = turn.round;
        Some(item)
    }

    /// The item that would be served last. It belongs to the namespace that has queued the most.
    pub fn last(&self) -> Option<&T> {
        self.items.values().next_back()
    }

    pub fn remove(&mut self, turn: Turn) {
        self.items.remove(&turn);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_namespace_joins_the_round_under_way() {
        let mut order = FairOrder::new();
        for item in ["a1", "a2", "a3", "a4"] {
            order.push("a".into(), item);
        }
        assert_eq!([order.pop(), order.pop()], [Some("a1"), Some("a2")]);
        for item in ["b1", "b2"] {
            order.push("b".into(), item);
        }
        let rest: Vec<_> = std::iter::from_fn(|| order.pop()).collect();
        assert_eq!(rest, ["b1", "a3", "b2", "a4"]);
    }
}
