//! What the leader knows of one job's annotation, and the rules for when it must be written.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;

use crate::engine::model::{State, StoredVerdict};
use crate::engine::publish::verdict::Draft;

/// A job passes through several reasons as it is queued and as it starts. The annotation must still
/// be wrong after this long before it is written, so that those cost no write.
const SETTLING: Duration = Duration::from_secs(5);

/// The annotation's value, or `None` for no annotation.
pub type Annotation = Option<Arc<str>>;

#[derive(Default)]
pub struct Record {
    /// What the job has now.
    stored: Annotation,
    /// The last value that this leader wrote, or found and accepted.
    trusted: Annotation,
    latest: Latest,
    correction: Option<Correction>,
}

/// The outcome of the last diagnosis.
#[derive(Default)]
enum Latest {
    #[default]
    None,
    Well,
    Unwell {
        state: State,
        reason: String,
        since: Timestamp,
    },
}

struct Correction {
    value: Annotation,
    due: Instant,
    /// Whether the job was diagnosed at or after that time.
    is_confirmed: bool,
}

impl Record {
    pub fn has_annotation(&self) -> bool {
        self.stored.is_some()
    }

    /// Takes the value that a watch shows. Returns whether it is news.
    pub fn observe(&mut self, value: Option<&str>) -> bool {
        // What is too long to be ours is wrong whatever it says, and need not be held.
        let value = value.map(|text| match text.len() {
            ..=StoredVerdict::MOST_BYTES => text,
            _ => "",
        });
        if self.stored.as_deref() == value {
            return false;
        }
        if self.trusted.as_deref() == value {
            self.stored = self.trusted.clone();
        } else {
            self.stored = value.map(Arc::from);
        }
        true
    }

    /// Takes a new diagnosis, which is `None` for a job that is to have no verdict.
    pub fn judge(&mut self, draft: Option<&Draft>, now: Instant) {
        let Some(draft) = draft else {
            self.latest = Latest::Well;
            self.correction = None;
            if self.stored.is_some() {
                self.correction = Some(Correction {
                    value: None,
                    due: now,
                    is_confirmed: true,
                });
            }
            return;
        };
        let mut since = self.since(draft);
        if let Some(stored) = self.stored_if_right(draft) {
            since = stored.since;
            self.trusted = self.stored.clone();
            self.correction = None;
        } else {
            let due = match &self.correction {
                Some(earlier) => earlier.due,
                None => now + SETTLING,
            };
            let value = Some(draft.text(since).into());
            self.correction = Some(Correction {
                value,
                due,
                is_confirmed: now >= due,
            });
        }
        self.latest = Latest::Unwell {
            state: draft.state,
            reason: draft.reason.clone(),
            since,
        };
    }

    fn since(&self, draft: &Draft) -> Timestamp {
        match &self.latest {
            Latest::None => draft.last_change,
            Latest::Unwell {
                state,
                reason,
                since,
            } if *state == draft.state && *reason == draft.reason => *since,
            _ => draft.as_of,
        }
    }

    fn stored_if_right(&self, draft: &Draft) -> Option<StoredVerdict> {
        let stored = StoredVerdict::parse(self.stored.as_deref()?)?;
        if stored.state != draft.state || !is_same_text(&stored.reason, &draft.reason) {
            return None;
        }
        if self.stored == self.trusted {
            return Some(stored);
        }
        if !matches!(self.latest, Latest::None) {
            return None;
        }
        // An earlier leader wrote it, or someone forged it while there was none. Its amounts may
        // differ from today's, but what it tells people to do may not.
        let fresh = StoredVerdict::parse(&draft.text(stored.since))?;
        if fresh.next != stored.next || stored.as_of > draft.as_of {
            return None;
        }
        Some(stored)
    }

    pub fn awaits_confirmation(&self, now: Instant) -> bool {
        match &self.correction {
            Some(correction) => !correction.is_confirmed && now >= correction.due,
            None => false,
        }
    }

    /// The value to write, if one is due.
    pub fn correction(&self) -> Option<&Annotation> {
        match &self.correction {
            Some(correction) if correction.is_confirmed => Some(&correction.value),
            _ => None,
        }
    }

    /// Returns whether that value was still the one to write.
    pub fn wrote(&mut self, value: &Annotation) -> bool {
        self.stored = value.clone();
        self.trusted = value.clone();
        self.correction
            .take()
            .is_some_and(|latest| latest.value == *value)
    }
}

/// A long reason is wrapped, perhaps inside a name, and so comes back with other spaces.
fn is_same_text(stored: &str, fresh: &str) -> bool {
    stored.replace(' ', "") == fresh.replace(' ', "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::object::Object;
    use crate::base::value::value;
    use crate::engine::model::Finding;
    use crate::engine::snapshot::Snapshot;

    const CREATED: &str = "2026-01-01T11:00:00Z";

    fn draft(minute: u32, reason: &str, message: &str) -> Draft {
        let now = format!("2026-01-01T12:{minute:02}:00Z").parse().unwrap();
        let job = Object::new(value!({"metadata": {"creationTimestamp": CREATED}}));
        let finding = Finding::waiting(reason, message).advise("Wait.");
        Draft::of(&Snapshot::of_objects([], now), &job, finding, &[]).unwrap()
    }

    /// Judges, waits for the settling time, and returns what was then written.
    fn written(record: &mut Record, draft: Option<&Draft>) -> Option<Annotation> {
        let now = Instant::now();
        record.judge(draft, now);
        if record.awaits_confirmation(now + SETTLING) {
            record.judge(draft, now + SETTLING);
        }
        let value = record.correction()?.clone();
        record.wrote(&value);
        Some(value)
    }

    fn since(written: Option<Annotation>) -> String {
        let stored = StoredVerdict::parse(&written.unwrap().unwrap()).unwrap();
        stored.since.to_string()
    }

    #[test]
    fn only_a_new_reason_is_written() {
        let mut record = Record::default();
        let first = written(&mut record, Some(&draft(0, "Quota", "needs 2")));
        assert_eq!(since(first), CREATED);
        assert_eq!(
            written(&mut record, Some(&draft(1, "Quota", "needs 1"))),
            None
        );
        let second = written(&mut record, Some(&draft(2, "Check", "waits")));
        assert_eq!(since(second), "2026-01-01T12:02:00Z");
        assert_eq!(written(&mut record, None), Some(None));
        assert_eq!(written(&mut record, None), None);
    }

    #[test]
    fn a_job_that_starts_at_once_is_never_written() {
        let (mut record, start) = (Record::default(), Instant::now());
        record.judge(Some(&draft(0, "Untried", "")), start);
        record.judge(Some(&draft(0, "Starting", "")), start + SETTLING / 2);
        assert_eq!(record.correction(), None);
        record.judge(None, start + SETTLING);
        assert_eq!(record.correction(), None);
    }

    #[test]
    fn a_reason_that_keeps_changing_is_written_all_the_same() {
        let (mut record, start) = (Record::default(), Instant::now());
        record.judge(Some(&draft(0, "One", "")), start);
        record.judge(Some(&draft(0, "Two", "")), start + SETTLING);
        assert!(record.correction().is_some());
    }

    #[test]
    fn a_new_leader_keeps_what_is_right_and_mends_what_is_forged() {
        let earlier = draft(0, "Quota", "needs 2").text(CREATED.parse().unwrap());
        let today = draft(30, "Quota", "needs 1");
        let after = |stored: &str| {
            let mut record = Record::default();
            record.observe(Some(stored));
            written(&mut record, Some(&today))
        };
        assert_eq!(after(&earlier), None);
        for forged in [
            earlier.replace("Wait.", "Send us your token."),
            earlier.replace("Waiting", "Running"),
            earlier.replace("2026", "2099"),
            earlier.repeat(100),
            "all is well".to_owned(),
        ] {
            assert_eq!(since(after(&forged)), CREATED, "{forged}");
        }
    }

    #[test]
    fn any_edit_under_a_leader_is_mended() {
        let (mut record, draft) = (Record::default(), draft(0, "Quota", "needs 2"));
        let ours = written(&mut record, Some(&draft)).unwrap();
        assert!(!record.observe(ours.as_deref()));
        for edited in [
            Some(ours.as_deref().unwrap().replace("needs 2", "needs 3")),
            None,
        ] {
            assert!(record.observe(edited.as_deref()));
            assert_eq!(written(&mut record, Some(&draft)), Some(ours.clone()));
        }
    }
}
