//! Turns the first of a Printer's `states` that holds into a finding.

use super::evaluator::Evaluator;
use crate::base::redact;
use crate::engine::diagnose::PRINTER_STATE;
use crate::engine::expr::EvalError;
use crate::engine::model::{Cell, Finding, State, Step};
use crate::engine::printer::{StateRule, Wording};

impl Evaluator<'_> {
    pub fn state(&self) -> Option<Finding> {
        for rule in &self.printer.states {
            match self.holds(rule.when.as_ref(), &self.root) {
                Ok(true) => return Some(self.finding(rule)),
                Ok(false) | Err(EvalError::Unknown) => {}
                // Going on to the next state could call a broken object well.
                Err(error) => {
                    let message = Cell::error(error).text;
                    return Some(Finding {
                        has_error: true,
                        ..Finding::new(State::Unknown, "PrinterError", message)
                    });
                }
            }
        }
        None
    }

    fn finding(&self, rule: &StateRule) -> Finding {
        let message = self.words(&rule.message, "; ");
        let next = self.words(&rule.next, "\n");
        let mut finding = Finding {
            has_error: message.is_err() || next.is_err(),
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

fn text_or_error(words: Result<String, EvalError>) -> String {
    match words {
        Ok(text) => text,
        Err(error) => Cell::error(error).text,
    }
}
