//! How much work the expressions of one summary may do.
//!
//! Fuel is counted in steps and not in time, so that a result never depends on the machine.

use std::cell::Cell;

/// The steps that one expression may take, before its input adds more.
const BASE_FUEL: i64 = 500_000;
const FUEL_PER_NODE: i64 = 40;
const MOST_FUEL: i64 = 4 * BASE_FUEL;
/// All of a summary's expressions together may cost this many times what one may.
const SHARES: i64 = 3;

pub struct Budget {
    /// What one expression may cost.
    allowance: Cell<i64>,
    spent: Cell<i64>,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            allowance: Cell::new(BASE_FUEL),
            spent: Cell::new(0),
        }
    }

    /// Raises the limit for input of this size, since a large object is no runaway.
    pub fn allow_for(&self, nodes: usize) {
        let more = steps(nodes).saturating_mul(FUEL_PER_NODE);
        self.allowance
            .set(self.allowance.get().saturating_add(more).min(MOST_FUEL));
    }

    /// The fuel for the next expression.
    pub fn fuel(&self) -> i64 {
        let allowance = self.allowance.get();
        allowance.min(allowance * SHARES - self.spent.get())
    }

    pub fn spend(&self, fuel: i64) {
        self.spent.set(self.spent.get().saturating_add(fuel.max(0)));
    }

    /// Does work whose first `credit` steps are free.
    pub fn with_credit<T>(&self, credit: i64, work: impl FnOnce() -> T) -> T {
        let before = self.spent.get();
        let result = work();
        self.spent.set(before.max(self.spent.get() - credit));
        result
    }
}

/// A size as a number of steps.
pub fn steps(nodes: usize) -> i64 {
    i64::try_from(nodes).unwrap_or(i64::MAX)
}
