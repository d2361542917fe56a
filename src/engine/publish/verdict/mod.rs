//! Puts the finding on a queued job into words for its annotation.
//!
//! The finding must come from a snapshot that `is_for_annotation`. `trim` cuts objects down to what
//! such a finding needs, so that the server can hold thousands.

pub mod trim;

use jiff::Timestamp;

use super::braces::defuse;
use crate::base::object::Object;
use crate::base::redact;
use crate::engine::diagnose::kueue::keys;
use crate::engine::diagnose::last_change;
use crate::engine::model::{Body, Cell, Entry, Finding, Form, Link, State, Step, StoredVerdict};
use crate::engine::render::{self, Style};
use crate::engine::snapshot::{Query, Snapshot};

/// `kubectl describe` indents an annotation's lines by 20 columns, and cuts them at 138 bytes.
const WIDTH: usize = 100;
/// In bytes.
const LONGEST_STATUS: usize = 800;
const LONGEST_CODE: usize = 100;
const AS_OF_NOTE: &str = "(written again only when the state or the reason changes)";

/// What is to be said on a job that is not running.
#[derive(Clone, Debug)]
pub struct Draft {
    pub state: State,
    /// The reason code, and the queue in which it holds.
    pub reason: String,
    status: String,
    steps: Vec<Step>,
    /// When the job or its Workload last changed a condition. It stands in for the time at which
    /// the reason began, if nobody saw that.
    pub last_change: Timestamp,
    pub as_of: Timestamp,
}

impl Draft {
    /// `None` for a job that runs or has finished. `workloads` are the names of the job's.
    pub fn of(
        snapshot: &Snapshot,
        job: &Object,
        finding: Finding,
        workloads: &[String],
    ) -> Option<Self> {
        if finding.state.is_well() {
            return None;
        }
        let finding = within_namespace(finding, job);
        let mut steps = Vec::new();
        for step in &finding.steps {
            steps.push(match step {
                Step::Advice(text) => Step::Advice(storable(text)),
                Step::Command(text) => Step::Command(storable(text)),
            });
        }
        let status = render::one_line(&render::status(&finding));
        Some(Self {
            state: finding.state,
            status: cut(&defuse(&status), LONGEST_STATUS),
            steps,
            reason: render::one_line(&defuse(&reason(&finding, job))),
            last_change: last_change_of(snapshot, job, workloads),
            as_of: snapshot.now,
        })
    }

    /// The annotation's value. Next steps that would make it too long are left out.
    pub fn text(&self, since: Timestamp) -> String {
        let mut steps = self.steps.clone();
        loop {
            let text = self.lay_out(&steps, since);
            if text.len() <= StoredVerdict::MOST_BYTES || steps.pop().is_none() {
                return text;
            }
        }
    }

    fn lay_out(&self, steps: &[Step], since: Timestamp) -> String {
        let lines: Vec<&str> = steps.iter().map(Step::text).collect();
        let next = Cell {
            form: Form::Steps(steps.to_vec()),
            ..Cell::text(lines.join("\n"))
        };
        let as_of = format!("{:.0} {AS_OF_NOTE}", self.as_of);
        let entries = [
            Entry::text(StoredVerdict::STATUS, &self.status),
            Entry::new(StoredVerdict::NEXT, Body::Value(next)),
            Entry::text(StoredVerdict::REASON, &self.reason),
            Entry::text(StoredVerdict::SINCE, format!("{since:.0}")),
            Entry::text(StoredVerdict::AS_OF, as_of),
        ];
        let style = Style {
            width: WIDTH,
            ..Style::default()
        };
        render::entries(&entries, style).trim_end().to_owned()
    }
}

/// `NotFound (Secret db, LocalQueue main)`. It has the names that would make the rest untrue if they
/// changed while the code stayed.
fn reason(finding: &Finding, job: &Object) -> String {
    let mut code = cut(&finding.reason.replace(' ', ""), LONGEST_CODE);
    if code.is_empty() {
        code = finding.state.to_string();
    }
    let mut names = Vec::new();
    if let Some(missing) = &finding.root_cause().subject
        && finding.reason == "NotFound"
    {
        names.push(cut(
            &format!("{} {}", missing.kind, missing.name),
            LONGEST_CODE,
        ));
    }
    if let Some(queue) = job.label(keys::QUEUE_NAME) {
        names.push(format!("LocalQueue {queue}"));
    }
    if names.is_empty() {
        return code;
    }
    format!("{code} ({})", names.join(", "))
}

/// It counts bytes, since one character with its accents can have any number of them.
fn cut(text: &str, most_bytes: usize) -> String {
    if text.len() <= most_bytes {
        return text.to_owned();
    }
    format!("{}...", &text[..text.floor_char_boundary(most_bytes)])
}

fn storable(text: &str) -> String {
    defuse(redact::message(text).as_deref().unwrap_or(text))
}

/// Cuts the chain of causes where it leaves the job's namespace. The server may read what the job's
/// users may not. Kueue's rules avoid such causes themselves, but a job's own references can lead
/// anywhere.
fn within_namespace(mut finding: Finding, job: &Object) -> Finding {
    let Some(mut cause) = finding.cause.take() else {
        return finding;
    };
    let is_elsewhere = |link: &Finding| match &link.subject {
        Some(subject) => {
            subject.namespace.is_some() && subject.namespace.as_deref() != job.namespace()
        }
        None => false,
    };
    if cause.finding.chain().any(is_elsewhere) {
        // A finding takes its steps from its cause.
        finding.steps = vec![Step::Advice("An admin can see which, and why.".to_owned())];
    }
    if is_elsewhere(&cause.finding) {
        let message = "it depends on an object in another namespace";
        let stand_in = Finding::new(finding.state, &finding.reason, message);
        return finding.caused_by(Link::Also, stand_in);
    }
    cause.finding = within_namespace(cause.finding, job);
    finding.cause = Some(cause);
    finding
}

fn last_change_of(snapshot: &Snapshot, job: &Object, workloads: &[String]) -> Timestamp {
    let mut latest = last_change(job).max(job.created());
    for name in workloads {
        let query = Query::all(keys::workload_kind()).within(job.namespace());
        for workload in snapshot.already_read(&query.named(name)) {
            latest = latest.max(last_change(&workload));
        }
    }
    latest.unwrap_or(snapshot.now).min(snapshot.now)
}
