//! The Events of a summary, and which of them to keep when not all fit.

use jiff::Timestamp;

use super::{Cell, Table};
use crate::base::text::time;

/// An Event, or several that say the same.
#[derive(Clone, Debug)]
pub struct Event {
    /// The kind of the object that it is about.
    pub kind: String,
    pub is_warning: bool,
    pub reason: String,
    pub message: String,
    /// The message as it was written, if that has several lines. It is for parsing, and not masked.
    pub lines: Option<String>,
    pub count: i64,
    pub last_seen: Option<Timestamp>,
}

impl Event {
    pub fn with_line_breaks(&self) -> &str {
        self.lines.as_deref().unwrap_or(&self.message)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// The oldest is first.
    pub events: Vec<Event>,
    /// The most that are shown. A layout that is short of room may show fewer.
    pub limit: usize,
    /// Whether the Events are of several objects, so that each must say which.
    pub names_objects: bool,
    /// The time from which their ages are counted.
    pub now: Timestamp,
}

impl Timeline {
    /// A table of at most `limit` Events.
    pub fn table(&self, limit: usize) -> Table {
        let kept = self.most_telling(limit);
        let has_warning = kept.iter().any(|event| event.is_warning);
        let mut rows = Vec::new();
        for event in &kept {
            rows.push(self.row(event, has_warning));
        }
        let mut table = Table::new(&["Age", "Type", "Object", "Reason", "Message"], rows);
        table.left_out = self.events.len() - kept.len();
        table
    }

    /// The newest Events take half of the rows. Older warnings come before other Events for the rest.
    fn most_telling(&self, limit: usize) -> Vec<&Event> {
        let excess = self.events.len().saturating_sub(limit);
        let (older, newest) = self
            .events
            .split_at(self.events.len().saturating_sub(limit / 2));
        let normal = older.iter().filter(|event| !event.is_warning).count();
        let mut normal_to_drop = excess.min(normal);
        let mut warnings_to_drop = excess - normal_to_drop;
        let mut kept = Vec::new();
        for event in older {
            let to_drop = if event.is_warning {
                &mut warnings_to_drop
            } else {
                &mut normal_to_drop
            };
            if *to_drop > 0 {
                *to_drop -= 1;
            } else {
                kept.push(event);
            }
        }
        kept.extend(newest);
        kept
    }

    fn row(&self, event: &Event, shows_type: bool) -> Vec<Cell> {
        let mut age = String::new();
        if let Some(seen) = event.last_seen {
            age = time::age(seen, self.now);
        }
        if event.count > 1 {
            age.push_str(&format!(" (x{})", event.count));
        }
        let mut event_type = Cell::default();
        if shows_type {
            event_type = Cell::text(if event.is_warning {
                "Warning"
            } else {
                "Normal"
            });
        }
        let mut object = Cell::default();
        if self.names_objects {
            object = Cell::text(&event.kind);
        }
        vec![
            Cell::text(age),
            event_type,
            object,
            Cell::text(&event.reason),
            Cell::text(&event.message),
        ]
    }
}
