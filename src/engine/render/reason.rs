//! The few words in a table's REASON column.

use super::wrap::{one_line, truncate};
use crate::base::redact;
use crate::engine::model::{Basis, Finding, Link};

/// How much of a message is kept. `-o wide` has all of it.
const MAX_WIDTH: usize = 60;

/// The finding's label, or else the start of its root cause. It is empty unless it is unwell.
pub fn reason(finding: &Finding) -> String {
    if !finding.is_unwell() {
        return String::new();
    }
    let label = finding.table_label();
    if !label.is_empty() {
        return redact::message(&label).unwrap_or(label);
    }
    let mut root = finding.root_cause().clone();
    // The mark is added after the cut, so that it is never lost.
    root.basis = Basis::Reported;
    if root.subject != finding.subject {
        // With this above it, the message names the object that it is about.
        let top = Finding {
            state: finding.state,
            subject: finding.subject.clone(),
            ..Finding::default()
        };
        root = top.caused_by(Link::Via, root);
    }
    let short = Finding {
        label: truncate(&one_line(&super::message(&root)), MAX_WIDTH),
        basis: finding.root_cause().basis,
        ..Finding::default()
    };
    short.table_label()
}
