//! A work queue: a key is in it once, with one worker at a time, and news goes before backlog.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::Notify;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Something just changed, and a person may be looking.
    News,
    /// Catching up, or trying again.
    Backlog,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task<K> {
    pub key: K,
    pub failures: u32,
    /// When the change that calls for this was seen. Backlog has no such moment.
    pub news_since: Option<Instant>,
}

/// Takes keys only while it is open, so a replica that does not write gathers no work.
pub struct Queue<K> {
    schedule: Mutex<Option<Schedule<K>>>,
    changed: Notify,
}

impl<K> Default for Queue<K> {
    fn default() -> Self {
        Self {
            schedule: Mutex::new(None),
            changed: Notify::new(),
        }
    }
}

/// Closes and empties the queue when dropped.
pub struct Open<'a, K>(&'a Queue<K>);

impl<K> Drop for Open<'_, K> {
    fn drop(&mut self) {
        *self.0.schedule.lock() = None;
    }
}

impl<K: Clone + Eq + Hash> Queue<K> {
    #[must_use]
    pub fn open(&self) -> Open<'_, K> {
        *self.schedule.lock() = Some(Schedule::new());
        Open(self)
    }

    pub fn add(&self, keys: impl IntoIterator<Item = K>, lane: Lane) {
        let now = Instant::now();
        self.change(|schedule| {
            keys.into_iter()
                .for_each(|key| schedule.add(key, lane, now))
        });
    }

    /// Waits for a task that is due. The worker must then call [`Self::finish`].
    pub async fn next(&self) -> Task<K> {
        loop {
            let changed = self.changed.notified();
            let next = self
                .schedule
                .lock()
                .as_mut()
                .map_or(Err(None), |s| s.take(Instant::now()));
            match next {
                Ok(task) => return task,
                Err(Some(due)) => drop(tokio::time::timeout_at(due.into(), changed).await),
                Err(None) => changed.await,
            }
        }
    }

    pub fn finish(&self, key: &K, retry_at: Option<Instant>) {
        self.change(|schedule| schedule.finish(key, retry_at));
    }

    pub fn len(&self) -> usize {
        self.schedule
            .lock()
            .as_ref()
            .map_or(0, |schedule| schedule.entries.len())
    }

    pub fn any(&self, pick: impl Fn(&K) -> bool) -> bool {
        self.schedule
            .lock()
            .iter()
            .flat_map(|schedule| schedule.entries.keys())
            .any(pick)
    }

    /// Drops the waiting keys that are no longer wanted.
    pub fn retain(&self, wanted: impl Fn(&K) -> bool) {
        self.change(|Schedule { entries, lanes, .. }| {
            entries.retain(|key, entry| matches!(entry.place, Place::InHand { .. }) || wanted(key));
            lanes
                .iter_mut()
                .for_each(|lane| lane.retain(|_, key| entries.contains_key(key)));
        });
    }

    /// Everything waiting or in hand, in no order.
    pub fn tasks(&self) -> Vec<Task<K>> {
        let schedule = self.schedule.lock();
        schedule
            .iter()
            .flat_map(|s| &s.entries)
            .map(|(key, entry)| entry.task(key))
            .collect()
    }

    fn change(&self, change: impl FnOnce(&mut Schedule<K>)) {
        if let Some(schedule) = self.schedule.lock().as_mut() {
            change(schedule);
            self.changed.notify_waiters();
        }
    }
}

/// When a key is due, and a serial number to break ties.
type Turn = (Instant, u64);

enum Place {
    Waiting(Lane, Turn),
    /// With a worker. If it is added meanwhile, that worker may have read too early.
    InHand {
        again: Option<(Lane, Instant)>,
    },
}

struct Entry {
    place: Place,
    failures: u32,
    news_since: Option<Instant>,
}

impl Entry {
    fn task<K: Clone>(&self, key: &K) -> Task<K> {
        Task {
            key: key.clone(),
            failures: self.failures,
            news_since: self.news_since,
        }
    }
}

struct Schedule<K> {
    entries: HashMap<K, Entry>,
    lanes: [BTreeMap<Turn, K>; 2],
    serial: u64,
}

impl<K: Clone + Eq + Hash> Schedule<K> {
    fn new() -> Self {
        Self {
            entries: HashMap::new(),
            lanes: Default::default(),
            serial: 0,
        }
    }

    fn add(&mut self, key: K, lane: Lane, now: Instant) {
        match self.entries.get_mut(&key).map(|entry| &mut entry.place) {
            Some(Place::InHand {
                again: Some((Lane::News, _)),
            }) => return,
            Some(Place::InHand { again }) => return *again = Some((lane, now)),
            Some(Place::Waiting(Lane::Backlog, turn)) if lane == Lane::News => {
                self.lanes[Lane::Backlog as usize].remove(turn);
            }
            Some(Place::Waiting(..)) => return,
            None => {}
        }
        let place = self.line_up(key.clone(), lane, now);
        let news_since = (lane == Lane::News).then_some(now);
        self.entries.insert(
            key,
            Entry {
                place,
                failures: 0,
                news_since,
            },
        );
    }

    fn line_up(&mut self, key: K, lane: Lane, due: Instant) -> Place {
        self.serial += 1;
        self.lanes[lane as usize].insert((due, self.serial), key);
        Place::Waiting(lane, (due, self.serial))
    }

    /// A task that is due, or else when the next one will be.
    fn take(&mut self, now: Instant) -> Result<Task<K>, Option<Instant>> {
        for lane in &mut self.lanes {
            if let Some(first) = lane.first_entry().filter(|first| first.key().0 <= now)
                && let key = first.remove()
                && let Some(entry) = self.entries.get_mut(&key)
            {
                entry.place = Place::InHand { again: None };
                return Ok(entry.task(&key));
            }
        }
        Err(self
            .lanes
            .iter()
            .filter_map(|lane| lane.keys().next())
            .map(|turn| turn.0)
            .min())
    }

    fn finish(&mut self, key: &K, retry_at: Option<Instant>) {
        let Some(entry) = self.entries.remove(key) else {
            return;
        };
        if let Some(due) = retry_at {
            let place = self.line_up(key.clone(), Lane::Backlog, due);
            let failures = entry.failures.saturating_add(1);
            self.entries.insert(
                key.clone(),
                Entry {
                    place,
                    failures,
                    ..entry
                },
            );
        }
        if let Place::InHand {
            again: Some((lane, since)),
        } = entry.place
        {
            self.add(key.clone(), lane, since);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn drain(schedule: &mut Schedule<&'static str>, now: Instant) -> Vec<&'static str> {
        std::iter::from_fn(|| schedule.take(now).ok())
            .map(|task| task.key)
            .collect()
    }

    #[test]
    fn news_goes_first_and_no_key_comes_twice() {
        let (mut schedule, now) = (Schedule::new(), Instant::now());
        for key in ["old", "promoted", "old"] {
            schedule.add(key, Lane::Backlog, now);
        }
        for key in ["new", "promoted", "new"] {
            schedule.add(key, Lane::News, now);
        }
        assert_eq!(drain(&mut schedule, now), ["new", "promoted", "old"]);
    }

    #[test]
    fn a_key_added_while_in_hand_comes_again_but_not_at_once() {
        let (mut schedule, now) = (Schedule::new(), Instant::now());
        schedule.add("job", Lane::News, now);
        assert_eq!(drain(&mut schedule, now), ["job"]);
        schedule.add("job", Lane::News, now);
        assert_eq!(schedule.take(now), Err(None));

        schedule.finish(&"job", None);
        assert_eq!(drain(&mut schedule, now), ["job"]);
        schedule.finish(&"job", None);
        assert!(schedule.entries.is_empty());
    }

    #[test]
    fn a_retry_waits_its_time_even_if_a_sweep_finds_it() {
        let (mut schedule, now) = (Schedule::new(), Instant::now());
        let later = now + Duration::from_secs(5);
        schedule.add("job", Lane::News, now);
        drain(&mut schedule, now);
        schedule.finish(&"job", Some(later));
        schedule.add("job", Lane::Backlog, now);

        assert_eq!(schedule.take(now), Err(Some(later)));
        assert_eq!(
            schedule.take(later),
            Ok(Task {
                key: "job",
                failures: 1,
                news_since: Some(now)
            })
        );
    }

    #[test]
    fn unwanted_keys_go_unless_a_worker_has_them() {
        let queue = Queue::default();
        let _open = queue.open();
        queue.add(["in hand", "unwanted", "wanted"], Lane::Backlog);
        queue.change(|schedule| drop(schedule.take(Instant::now())));
        queue.retain(|key| *key == "wanted");

        assert!(queue.any(|key| *key == "in hand"));
        queue.change(|schedule| assert_eq!(drain(schedule, Instant::now()), ["wanted"]));
    }

    #[test]
    fn a_closed_queue_holds_nothing() {
        let queue = Queue::default();
        let open = queue.open();
        queue.add(["kept"], Lane::News);
        assert_eq!(queue.len(), 1);
        drop(open);
        queue.add(["ignored"], Lane::News);
        assert_eq!(queue.len(), 0);
    }
}
