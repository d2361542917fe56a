//! A fixed amount of something that clients share, such as bytes or connections.
//!
//! When it runs out, the oldest claim is revoked. If the newest had to wait instead, clients that
//! stall could keep the API server out. It is done in milliseconds, so its claims are never old.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;

#[derive(Clone)]
pub struct Budget(Arc<Mutex<Claims>>);

struct Claims {
    capacity: usize,
    used: usize,
    /// Counts claims and renewals, and so orders them.
    clock: u64,
    by_id: HashMap<u64, Held>,
}

struct Held {
    amount: usize,
    since: u64,
    revocation: Arc<Notify>,
}

/// A share of a [`Budget`], which is given back when this is dropped.
pub struct Claim {
    budget: Budget,
    id: u64,
    revocation: Arc<Notify>,
}

impl Budget {
    pub fn new(capacity: usize) -> Self {
        Self(Arc::new(Mutex::new(Claims {
            capacity,
            used: 0,
            clock: 0,
            by_id: HashMap::new(),
        })))
    }

    /// A claim to nothing so far.
    pub fn claim(&self) -> Claim {
        let revocation = Arc::new(Notify::new());
        let mut claims = self.0.lock();
        claims.clock += 1;
        let id = claims.clock;
        let held = Held {
            amount: 0,
            since: id,
            revocation: revocation.clone(),
        };
        claims.by_id.insert(id, held);
        Claim {
            budget: self.clone(),
            id,
            revocation,
        }
    }
}

impl Claim {
    /// Takes more, and revokes the oldest claims until the rest fit. This one may be among them.
    pub fn grow(&self, amount: usize) {
        let mut claims = self.budget.0.lock();
        let Some(held) = claims.by_id.get_mut(&self.id) else {
            return;
        };
        held.amount += amount;
        claims.used += amount;
        while claims.used > claims.capacity {
            let holders = claims.by_id.iter().filter(|(_, held)| held.amount > 0);
            let Some((&oldest, held)) = holders.min_by_key(|(_, held)| held.since) else {
                return;
            };
            held.revocation.notify_one();
            claims.release(oldest);
        }
    }

    /// Makes this the newest claim.
    pub fn renew(&self) {
        let mut claims = self.budget.0.lock();
        claims.clock += 1;
        let now = claims.clock;
        if let Some(held) = claims.by_id.get_mut(&self.id) {
            held.since = now;
        }
    }

    /// Waits until the claim is revoked. Its holder must then free what it has.
    pub async fn revoked(&self) {
        self.revocation.notified().await;
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.budget.0.lock().release(self.id);
    }
}

impl Claims {
    fn release(&mut self, id: u64) {
        if let Some(held) = self.by_id.remove(&id) {
            self.used -= held.amount;
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn the_oldest_claims_that_hold_something_make_room() {
        let budget = Budget::new(10);
        let claims = [0, 4, 3, 3].map(|amount| {
            let claim = budget.claim();
            claim.grow(amount);
            claim
        });
        claims[1].renew();

        let newest = budget.claim();
        newest.grow(2);
        drop(newest);
        budget.claim().grow(3);

        let revoked = claims.map(|claim| claim.revoked().now_or_never().is_some());
        assert_eq!(revoked, [false, false, true, false]);
        assert_eq!(budget.0.lock().used, 0);
    }
}
