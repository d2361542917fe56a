//! The verdict that the server stores in an annotation on a queued job.
//!
//! People read it in `kubectl describe`, so it is text, laid out like a summary:
//!
//! ```text
//! Status:  Blocked: LocalQueue mian does not exist; did you mean main?
//! Next:    Move it to a queue that exists:
//!          kubectl label job/train -n lab --overwrite kueue.x-k8s.io/queue-name=main
//! Reason:  LocalQueueDoesNotExist (LocalQueue mian)
//! Since:   2026-01-01T11:00:00Z
//! As of:   2026-01-01T11:00:05Z (written again only when the state or the reason changes)
//! ```

use std::collections::HashMap;

use jiff::Timestamp;

use super::State;

#[derive(Clone, Debug, PartialEq)]
pub struct StoredVerdict {
    pub state: State,
    /// The state and its cause, as on a summary's Status line.
    pub status: String,
    /// The lines of the next steps.
    pub next: Vec<String>,
    /// The reason code, and the queue in which it holds.
    pub reason: String,
    /// When this state and reason began.
    pub since: Timestamp,
    /// When the words were chosen. Their ages and amounts are those of that time.
    pub as_of: Timestamp,
}

impl StoredVerdict {
    pub const KEY: &str = "kubectl-precis.dev/verdict";
    /// The server writes no longer value.
    pub const MOST_BYTES: usize = 4000;

    pub const STATUS: &str = "Status";
    pub const NEXT: &str = "Next";
    pub const REASON: &str = "Reason";
    pub const SINCE: &str = "Since";
    pub const AS_OF: &str = "As of";

    /// `None` for text that the server cannot have written.
    pub fn parse(text: &str) -> Option<Self> {
        if text.len() > Self::MOST_BYTES {
            return None;
        }
        let mut fields = fields(text)?;
        let status = fields.get(Self::STATUS)?.join(" ");
        let state = status.split(':').next()?;
        let time = |label| fields.get(label)?.first()?.split(' ').next()?.parse().ok();
        Some(Self {
            state: *State::ALL.iter().find(|one| one.to_string() == state)?,
            reason: fields.get(Self::REASON)?.join(" "),
            since: time(Self::SINCE)?,
            as_of: time(Self::AS_OF)?,
            next: fields.remove(Self::NEXT).unwrap_or_default(),
            status,
        })
    }

    /// The reason code alone.
    pub fn code(&self) -> &str {
        self.reason.split(' ').next().unwrap_or_default()
    }
}

/// The lines under each label. An indented line goes on from the one before.
fn fields(text: &str) -> Option<HashMap<&str, Vec<String>>> {
    let mut fields: HashMap<&str, Vec<String>> = HashMap::new();
    let mut label = "";
    for line in text.lines() {
        let mut value = line;
        if !line.starts_with(' ') {
            (label, value) = line.split_once(':')?;
        }
        fields
            .entry(label)
            .or_default()
            .push(value.trim().to_owned());
    }
    Some(fields)
}
