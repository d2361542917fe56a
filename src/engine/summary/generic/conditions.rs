//! The table of the conditions that call for attention.

use jiff::Timestamp;

use super::Session;
use crate::base::value::Value;
use crate::engine::diagnose::conventions::{self, Condition};
use crate::engine::model::{Body, Cell, Entry, Quote, Table, Type};

const ROWS_SHOWN: usize = 8;
const HEADINGS: &[&str] = &["Of", "Type", "Status", "For", "Reason", "Message"];

pub struct ConditionEntries {
    /// Since when the condition that the verdict quotes has held. That is all that its row would add.
    pub since: Entry,
    /// The other conditions that are not normal. A wide summary has every condition here.
    pub table: Entry,
}

pub fn entries(status: &Value, quotes: &[&Quote], session: &Session<'_>) -> ConditionEntries {
    let (options, now) = (session.options(), session.now());
    let mut since = None;
    let mut rows = Vec::new();
    for condition in conventions::all_conditions(status) {
        if !options.wide {
            if condition.is_normal() {
                continue;
            }
            if since.is_none() && quotes.contains(&&Quote::Condition(condition.id())) {
                since = Some(cell(&condition, "lastTransitionTime", Type::Date, now));
                continue;
            }
        }
        rows.push(row(&condition, now));
    }
    let table = Table::new(HEADINGS, rows).first(options.limit(ROWS_SHOWN));
    ConditionEntries {
        since: Entry::new("Since", Body::Value(since.unwrap_or_default())),
        table: Entry::new("Conditions", Body::Table(table)),
    }
}

fn row(condition: &Condition, now: Timestamp) -> Vec<Cell> {
    vec![
        Cell::text(&condition.part),
        Cell::text(&condition.condition_type),
        cell(condition, "status", Type::String, now),
        cell(condition, "lastTransitionTime", Type::Age, now),
        cell(condition, "reason", Type::String, now),
        cell(condition, "message", Type::String, now),
    ]
}

fn cell(condition: &Condition, key: &str, shown_as: Type, now: Timestamp) -> Cell {
    Cell::typed(condition.fields[key].clone(), shown_as, now, 1)
}
