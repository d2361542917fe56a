//! A work queue. A key is in it at most once, only one worker has a key at a time, fresh changes go
//! before the backlog, and namespaces take turns.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::Notify;

use super::fair_order::{FairOrder, Turn};

/// The backlog goes first once in this many tasks, so that no flood of changes can starve it.
const BACKLOG_EVERY: u64 = 8;

/// What the queue must know of a key.
pub trait Namespaced {
    /// It is empty for a cluster-scoped object.
    fn namespace(&self) -> &str;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Something has just changed, and a person may be waiting to see the result.
    Change,
    /// The server is catching up, or trying again.
    Backlog,
}

/// A key as a worker gets it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task<K> {
    pub key: K,
    /// How many attempts in a row have failed.
    pub failures: u32,
    /// When the server saw the change that caused this task. It is `None` for the backlog.
    pub changed_at: Option<Instant>,
}

/// It takes keys only while it is open, so a replica that does not lead gathers no work.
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
pub struct OpenGuard<'a, K>(&'a Queue<K>);

impl<K> Drop for OpenGuard<'_, K> {
    fn drop(&mut self) {
        *self.0.schedule.lock() = None;
    }
}

impl<K: Clone + Eq + Hash + Namespaced> Queue<K> {
    #[must_use]
    pub fn open(&self) -> OpenGuard<'_, K> {
        self.open_for(usize::MAX)
    }

    /// Opens the queue for so many keys. Beyond that it drops those whose turn would come last, and
    /// the caller must find them again: see [`Self::take_overflow`].
    #[must_use]
    pub fn open_for(&self, capacity: usize) -> OpenGuard<'_, K> {
        *self.schedule.lock() = Some(Schedule::new(capacity));
        OpenGuard(self)
    }

    /// Whether keys were dropped since the last call.
    pub fn take_overflow(&self) -> bool {
        match self.schedule.lock().as_mut() {
            Some(schedule) => std::mem::take(&mut schedule.has_overflowed),
            None => false,
        }
    }

    pub fn add(&self, keys: impl IntoIterator<Item = K>, priority: Priority) {
        let now = Instant::now();
        if let Some(schedule) = self.schedule.lock().as_mut() {
            for key in keys {
                schedule.add(key, priority, now);
            }
            self.changed.notify_waiters();
        }
    }

    /// Waits for a task that is due. The worker must then call [`Self::finish`].
    pub async fn next(&self) -> Task<K> {
        loop {
            // This comes before the look at the schedule, so that no change in between is missed.
            let changed = self.changed.notified();
            let mut next_due = None;
            if let Some(schedule) = self.schedule.lock().as_mut() {
                if let Some(task) = schedule.take(Instant::now()) {
                    return task;
                }
                next_due = schedule.next_due();
            }
            match next_due {
                Some(due) => {
                    let _ = tokio::time::timeout_at(due.into(), changed).await;
                }
                None => changed.await,
            }
        }
    }

    /// Ends a worker's hold on a key. With `retry_at`, the attempt failed and is made again then.
    pub fn finish(&self, key: &K, retry_at: Option<Instant>) {
        if let Some(schedule) = self.schedule.lock().as_mut() {
            schedule.finish(key, retry_at);
            self.changed.notify_waiters();
        }
    }

    /// How many keys are waiting or being processed.
    pub fn len(&self) -> usize {
        match self.schedule.lock().as_ref() {
            Some(schedule) => schedule.entries.len(),
            None => 0,
        }
    }

    /// Whether any key that is waiting or being processed passes the test.
    pub fn any(&self, test: impl Fn(&K) -> bool) -> bool {
        match self.schedule.lock().as_ref() {
            Some(schedule) => schedule.entries.keys().any(test),
            None => false,
        }
    }

    /// Drops the waiting keys that are not wanted. Those that a worker has stay.
    pub fn retain(&self, is_wanted: impl Fn(&K) -> bool) {
        if let Some(schedule) = self.schedule.lock().as_mut() {
            schedule.retain(is_wanted);
        }
    }

    /// Everything that is waiting or being processed, in no order.
    pub fn tasks(&self) -> Vec<Task<K>> {
        let mut tasks = Vec::new();
        if let Some(schedule) = self.schedule.lock().as_ref() {
            for (key, entry) in &schedule.entries {
                tasks.push(entry.task(key));
            }
        }
        tasks
    }
}

/// When a key that has failed is tried again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RetryTime {
    due: Instant,
    /// Keeps the keys that are due at the same instant in order of arrival.
    serial: u64,
}

enum Stage {
    BackingOff(RetryTime),
    Waiting(Priority, Turn),
    Processing,
    /// The key was added again while a worker had it. That worker may have read the object before
    /// the change, so the key goes back into the queue when the worker finishes.
    ProcessingStale(Priority, Instant),
}

struct Entry {
    stage: Stage,
    failures: u32,
    changed_at: Option<Instant>,
}

impl Entry {
    fn task<K: Clone>(&self, key: &K) -> Task<K> {
        Task {
            key: key.clone(),
            failures: self.failures,
            changed_at: self.changed_at,
        }
    }
}

/// The contents of an open queue. The time is an argument, so that tests need not wait.
struct Schedule<K> {
    entries: HashMap<K, Entry>,
    /// The keys that are due, indexed by [`Priority`].
    waiting: [FairOrder<K>; 2],
    backing_off: BTreeMap<RetryTime, K>,
    retries: u64,
    taken: u64,
    capacity: usize,
    has_overflowed: bool,
}

impl<K: Clone + Eq + Hash + Namespaced> Schedule<K> {
    fn new(capacity: usize) -> Self {
        Self {
            entries: HashMap::new(),
            waiting: [FairOrder::new(), FairOrder::new()],
            backing_off: BTreeMap::new(),
            retries: 0,
            taken: 0,
            capacity,
            has_overflowed: false,
        }
    }

    fn add(&mut self, key: K, priority: Priority, now: Instant) {
        if let Some(entry) = self.entries.get_mut(&key) {
            match entry.stage {
                // A change moves a key out of the backlog, and ends its back-off.
                Stage::BackingOff(_) | Stage::Waiting(Priority::Backlog, _)
                    if priority == Priority::Change =>
                {
                    self.remove(&key);
                }
                Stage::BackingOff(_)
                | Stage::Waiting(..)
                | Stage::ProcessingStale(Priority::Change, _) => return,
                Stage::Processing | Stage::ProcessingStale(Priority::Backlog, _) => {
                    entry.stage = Stage::ProcessingStale(priority, now);
                    return;
                }
            }
        }
        let entry = Entry {
            stage: self.enqueue(key.clone(), priority),
            failures: 0,
            changed_at: (priority == Priority::Change).then_some(now),
        };
        self.entries.insert(key, entry);
        if self.entries.len() > self.capacity {
            self.drop_last();
        }
    }

    fn enqueue(&mut self, key: K, priority: Priority) -> Stage {
        let namespace = key.namespace().to_owned();
        let turn = self.waiting[priority as usize].push(namespace, key);
        Stage::Waiting(priority, turn)
    }

    /// Drops the last key of the longest line, so a namespace that floods the queue loses its own.
    fn drop_last(&mut self) {
        let longest = self.waiting.iter().max_by_key(|order| order.len());
        let last = match longest {
            Some(order) if order.len() > self.backing_off.len() => order.last(),
            _ => self.backing_off.values().next_back(),
        };
        if let Some(key) = last.cloned() {
            self.remove(&key);
            self.has_overflowed = true;
        }
    }

    /// Removes a key, unless a worker has it.
    fn remove(&mut self, key: &K) {
        match self.entries.get(key).map(|entry| &entry.stage) {
            Some(Stage::BackingOff(time)) => drop(self.backing_off.remove(time)),
            Some(Stage::Waiting(priority, turn)) => self.waiting[*priority as usize].remove(*turn),
            _ => return,
        }
        self.entries.remove(key);
    }

    /// Hands out the task whose turn it is, if any is due.
    fn take(&mut self, now: Instant) -> Option<Task<K>> {
        self.end_back_offs(now);
        let [changes, backlog] = &mut self.waiting;
        let is_backlogs_turn = (self.taken + 1).is_multiple_of(BACKLOG_EVERY);
        let key = if changes.len() == 0 || (is_backlogs_turn && backlog.len() > 0) {
            backlog.pop()?
        } else {
            changes.pop()?
        };
        self.taken += 1;
        let entry = self.entries.get_mut(&key)?;
        entry.stage = Stage::Processing;
        Some(entry.task(&key))
    }

    /// Moves the keys whose time has come to the backlog.
    fn end_back_offs(&mut self, now: Instant) {
        while let Some(first) = self.backing_off.first_entry()
            && first.key().due <= now
        {
            let key = first.remove();
            let stage = self.enqueue(key.clone(), Priority::Backlog);
            if let Some(entry) = self.entries.get_mut(&key) {
                entry.stage = stage;
            }
        }
    }

    fn next_due(&self) -> Option<Instant> {
        let (time, _) = self.backing_off.first_key_value()?;
        Some(time.due)
    }

    fn finish(&mut self, key: &K, retry_at: Option<Instant>) {
        let Some(entry) = self.entries.remove(key) else {
            return;
        };
        if let Some(due) = retry_at {
            self.retries += 1;
            let time = RetryTime {
                due,
                serial: self.retries,
            };
            self.backing_off.insert(time, key.clone());
            let retry = Entry {
                stage: Stage::BackingOff(time),
                failures: entry.failures.saturating_add(1),
                changed_at: entry.changed_at,
            };
            self.entries.insert(key.clone(), retry);
        }
        if let Stage::ProcessingStale(priority, added_at) = entry.stage {
            self.add(key.clone(), priority, added_at);
        }
    }

    fn retain(&mut self, is_wanted: impl Fn(&K) -> bool) {
        let keys = self.entries.keys();
        let unwanted: Vec<K> = keys.filter(|key| !is_wanted(key)).cloned().collect();
        for key in unwanted {
            self.remove(&key);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// A key's namespace is what stands before its slash, if it has one.
    impl Namespaced for &'static str {
        fn namespace(&self) -> &str {
            self.split_once('/').unwrap_or_default().0
        }
    }

    fn drain(schedule: &mut Schedule<&'static str>, now: Instant) -> Vec<&'static str> {
        std::iter::from_fn(|| schedule.take(now))
            .map(|task| task.key)
            .collect()
    }

    #[test]
    fn changes_go_first_and_no_key_comes_twice() {
        let (mut schedule, now) = (Schedule::new(100), Instant::now());
        for key in ["old", "promoted", "old"] {
            schedule.add(key, Priority::Backlog, now);
        }
        for key in ["new", "promoted", "new"] {
            schedule.add(key, Priority::Change, now);
        }
        assert_eq!(drain(&mut schedule, now), ["new", "promoted", "old"]);
    }

    #[test]
    fn a_key_added_while_being_processed_comes_again_but_not_at_once() {
        let (mut schedule, now) = (Schedule::new(100), Instant::now());
        schedule.add("job", Priority::Change, now);
        assert_eq!(drain(&mut schedule, now), ["job"]);
        schedule.add("job", Priority::Change, now);
        assert_eq!(schedule.take(now), None);
        assert_eq!(schedule.next_due(), None);

        schedule.finish(&"job", None);
        assert_eq!(drain(&mut schedule, now), ["job"]);
        schedule.finish(&"job", None);
        assert!(schedule.entries.is_empty());
    }

    #[test]
    fn a_retry_waits_its_time_even_if_a_sweep_finds_it() {
        let (mut schedule, now) = (Schedule::new(100), Instant::now());
        let later = now + Duration::from_secs(5);
        schedule.add("job", Priority::Change, now);
        drain(&mut schedule, now);
        schedule.finish(&"job", Some(later));
        schedule.add("job", Priority::Backlog, now);

        assert_eq!(schedule.take(now), None);
        assert_eq!(schedule.next_due(), Some(later));
        assert_eq!(
            schedule.take(later),
            Some(Task {
                key: "job",
                failures: 1,
                changed_at: Some(now)
            })
        );
    }

    #[test]
    fn unwanted_keys_go_unless_a_worker_has_them() {
        let (mut schedule, now) = (Schedule::new(100), Instant::now());
        for key in ["taken", "unwanted", "wanted"] {
            schedule.add(key, Priority::Backlog, now);
        }
        schedule.take(now);
        schedule.retain(|key| *key == "wanted");

        assert!(schedule.entries.contains_key("taken"));
        assert!(!schedule.entries.contains_key("unwanted"));
        assert_eq!(drain(&mut schedule, now), ["wanted"]);
    }

    #[test]
    fn a_namespace_that_floods_the_queue_delays_and_loses_only_its_own() {
        let (mut schedule, now) = (Schedule::new(5), Instant::now());
        for key in ["a/1", "a/2", "a/3", "a/4", "a/5", "b/1", "b/2"] {
            schedule.add(key, Priority::Change, now);
        }
        assert_eq!(
            drain(&mut schedule, now),
            ["a/1", "b/1", "a/2", "b/2", "a/3"]
        );
        assert!(schedule.has_overflowed);
    }

    #[test]
    fn changes_do_not_starve_the_backlog() {
        let (mut schedule, now) = (Schedule::new(100), Instant::now());
        schedule.add("old", Priority::Backlog, now);
        for key in ["1", "2", "3", "4", "5", "6", "7", "8"] {
            schedule.add(key, Priority::Change, now);
        }
        assert_eq!(drain(&mut schedule, now)[6..], ["7", "old", "8"]);
    }

    #[test]
    fn a_closed_queue_holds_nothing() {
        let queue = Queue::default();
        let open = queue.open();
        queue.add(["kept"], Priority::Change);
        assert_eq!(queue.len(), 1);
        drop(open);
        queue.add(["ignored"], Priority::Change);
        assert_eq!(queue.len(), 0);
    }
}
