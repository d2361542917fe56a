//! A Printer's Ready condition, which sums up what `status` found for each of its kinds.

use jiff::Timestamp;

use crate::base::value::Value;
use crate::base::{object, text};
use crate::engine::printer::status::{Condition, KindStatus, SkippedColumn};
use crate::server::printers::{ClusterPrinter, PrinterError};

/// A longer message is cut. Nothing is lost, because `status.kinds` has the same facts.
const LONGEST_MESSAGE: usize = 4000;

/// What a Printer does for one kind.
#[derive(Default)]
pub struct KindReport {
    pub status: KindStatus,
    /// Whether the kind's CRD has yet to get the columns.
    pub awaits_columns: bool,
}

/// The condition for a Printer. `stored` is the Printer with its present status, whose
/// `lastTransitionTime` is kept unless readiness changes.
pub fn condition(printer: &ClusterPrinter, reports: &[KindReport], stored: &Value) -> Condition {
    let (reason, message) = match &printer.outcome {
        Ok(_) => {
            let overview = Overview::of(reports);
            (overview.reason(), overview.message())
        }
        Err(error @ PrinterError::MayNotPublish(_)) => (Reason::MayNotPublish, error.to_string()),
        Err(error) => (Reason::DoesNotCompile, error.to_string()),
    };
    let status = if reason.is_ready() { "True" } else { "False" };
    let old = object::condition(stored, "Ready");
    let last_transition_time = match old["lastTransitionTime"].non_empty_str() {
        Some(time) if old["status"].str() == status => time.to_owned(),
        _ => format!("{:.0}", Timestamp::now()),
    };
    let generation = printer.definition.document.at("metadata.generation");
    Condition {
        r#type: "Ready",
        status,
        reason: reason.as_str(),
        message: text::cut(&message, LONGEST_MESSAGE),
        observed_generation: generation.int().unwrap_or_default(),
        last_transition_time,
    }
}

#[derive(Clone, Copy)]
enum Reason {
    Compiles,
    Published,
    DoesNotCompile,
    MayNotPublish,
    KindNotFound,
    Shadowed,
    MissingRights,
    ColumnsPending,
}

impl Reason {
    fn is_ready(self) -> bool {
        matches!(self, Self::Compiles | Self::Published)
    }

    fn as_str(self) -> &'static str {
        match self {
            Self::Compiles => "Compiles",
            Self::Published => "Published",
            Self::DoesNotCompile => "DoesNotCompile",
            Self::MayNotPublish => "MayNotPublish",
            Self::KindNotFound => "KindNotFound",
            Self::Shadowed => "Shadowed",
            Self::MissingRights => "MissingRights",
            Self::ColumnsPending => "ColumnsPending",
        }
    }
}

/// The kinds of a Printer that compiles, sorted by what the message says of them.
#[derive(Default)]
struct Overview {
    kind_count: usize,
    absent: Vec<String>,
    /// The Printer that wins and the kind, as `name (Kind)`.
    shadowed: Vec<String>,
    missing_rights: Vec<String>,
    awaiting_columns: Vec<String>,
    with_summary: Vec<String>,
    with_columns: Vec<String>,
    /// A sentence for each column that is skipped.
    skipped: Vec<String>,
}

impl Overview {
    fn of(reports: &[KindReport]) -> Self {
        let mut overview = Self::default();
        for report in reports {
            overview.add(report);
        }
        overview
    }

    fn add(&mut self, report: &KindReport) {
        let status = &report.status;
        let kind = &status.kind;
        self.kind_count += 1;
        if !status.exists {
            self.absent.push(kind.clone());
        }
        if let Some(winner) = &status.shadowed_by {
            self.shadowed.push(format!("{winner} ({kind})"));
        }
        if report.awaits_columns {
            self.awaiting_columns.push(kind.clone());
        }
        if status.summary {
            self.with_summary.push(kind.clone());
        }
        if !status.columns.is_empty() {
            self.with_columns.push(kind.clone());
        }
        for right in &status.missing_rights {
            push_once(&mut self.missing_rights, right.clone());
        }
        for SkippedColumn { name, reason } in &status.skipped_columns {
            push_once(
                &mut self.skipped,
                format!("Column {name} is skipped: {reason}."),
            );
        }
    }

    fn reason(&self) -> Reason {
        if self.kind_count == 0 {
            Reason::Compiles
        } else if self.absent.len() == self.kind_count {
            Reason::KindNotFound
        } else if self.absent.len() + self.shadowed.len() == self.kind_count {
            Reason::Shadowed
        } else if !self.missing_rights.is_empty() {
            Reason::MissingRights
        } else if !self.awaiting_columns.is_empty() {
            Reason::ColumnsPending
        } else if self.with_summary.is_empty() && self.with_columns.is_empty() {
            Reason::Compiles
        } else {
            Reason::Published
        }
    }

    fn message(&self) -> String {
        let mut sentences = vec!["It compiles.".to_owned()];
        for (opening, items) in [
            ("The cluster does not serve", &self.absent),
            ("An earlier Printer wins:", &self.shadowed),
            ("The server lacks the rights to", &self.missing_rights),
            ("Columns are not yet on the CRD of", &self.awaiting_columns),
            ("The summary is published for", &self.with_summary),
            ("Columns are published for", &self.with_columns),
        ] {
            if !items.is_empty() {
                sentences.push(format!("{opening} {}.", text::and_list(items)));
            }
        }
        sentences.extend_from_slice(&self.skipped);
        sentences.join(" ")
    }
}

fn push_once(list: &mut Vec<String>, item: String) {
    if !list.contains(&item) {
        list.push(item);
    }
}
