//! Turns the first of a Printer's `states` that holds into a finding.

use super::evaluator::Evaluator;
use crate::base::redact;
use crate::engine::diagnose::{PRINTER_STATE, last_change};
use crate::engine::expr::EvalError;
use crate::engine::model::{Cell, Deadline, Finding, State, Step};
use crate::engine::printer::{StateRule, Wording};

impl Evaluator<'_> {
    pub fn state(&self) -> Option<Finding> {
        for rule in &self.printer.states {
            match self.holds(rule.when.as_ref(), &self.root) {
                Ok(true) => return Some(self.finding(rule)),
                Ok(false) | Err(EvalError::Unknown) => {}
                // Going on to the next state could call a broken object well.
                Err(error) => return Some(printer_error(error)),
            }
        }
        None
    }

    fn finding(&self, rule: &StateRule) -> Finding {
        let message = self.words(&rule.message, "; ");
        let next = self.words(&rule.next, "\n");
        let deadline = match self.deadline(rule) {
            Ok(deadline) => deadline,
            Err(error) => return printer_error(error),
        };
        let mut finding = Finding {
            has_error: message.is_err() || next.is_err(),
            deadline,
            ..Finding::new(rule.state, PRINTER_STATE, text_or_error(message))
        };
        for line in text_or_error(next).lines() {
            // The Printer format says that a line of `next` is a command if it starts with kubectl.
            finding.steps.push(match line.split(' ').next() {
                Some("kubectl") => Step::Command(line.to_owned()),
                _ => Step::Advice(line.to_owned()),
            });
        }
        finding
    }

    fn deadline(&self, rule: &StateRule) -> Result<Option<Deadline>, EvalError> {
        let Some(seconds) = rule.progress_deadline_seconds.map(i64::from) else {
            return Ok(None);
        };
        let since = match &rule.since {
            // The API server may fill in a condition that is dated 1970.
            None => last_change(self.object).max(self.object.created()),
            Some(expression) => match self.value(expression, &self.root) {
                Ok(time) => time.time(),
                Err(EvalError::Unknown) => None,
                Err(error) => return Err(error),
            },
        };
        Ok(since.map(|since| Deadline { since, seconds }))
    }

    /// The computed text, with `separator` between its parts, or the fixed text if that is empty.
    fn words(&self, wording: &Wording, separator: &str) -> Result<String, EvalError> {
        let mut parts = Vec::new();
        if let Some(computed) = &wording.computed {
            match self.elements(computed, &self.root) {
                Ok(elements) => parts.extend(
                    elements
                        .iter()
                        .filter(|part| !part.is_empty())
                        .map(|part| redact::shown(part).to_string()),
                ),
                Err(error @ EvalError::Failed(_)) => return Err(error),
                Err(_) => {}
            }
        }
        if parts.is_empty() {
            return Ok(wording.fixed.trim().to_owned());
        }
        Ok(parts.join(separator).trim().to_owned())
    }
}

fn printer_error(error: EvalError) -> Finding {
    Finding {
        has_error: true,
        ..Finding::new(State::Unknown, "PrinterError", Cell::error(error).text)
    }
}

fn text_or_error(words: Result<String, EvalError>) -> String {
    match words {
        Ok(text) => text,
        Err(error) => Cell::error(error).text,
    }
}
