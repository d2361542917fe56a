//! Evaluates one Printer's expressions for one object. Variables and related lists are worked out when first read.

use std::cell::{OnceCell, RefCell};

use super::session::Session;
use crate::base::object::Object;
use crate::base::value::Value;
use crate::engine::expr::{Bindings, Bound, Cel, EvalError, Read, Run};
use crate::engine::model::{State, Verdict};
use crate::engine::printer::{Code, Expression, Printer, StateRule, Variable, Wording};

/// An expression that ran away this often in one command is not tried again.
const MOST_RUNAWAYS: usize = 3;
/// How often an expression runs again, after questions that it asked were answered.
const MOST_PASSES: usize = 4;

/// The names that a field adds to those around it.
#[derive(Default)]
pub(super) struct Scope<'a> {
    outer: Option<&'a Scope<'a>>,
    /// The element of `each`, and its other name.
    element: Option<(Value, Option<&'a str>)>,
    variables: &'a [Variable],
    values: Vec<OnceCell<Bound>>,
}

impl<'a> Scope<'a> {
    pub fn inner(
        &'a self,
        variables: &'a [Variable],
        element: Option<(Value, Option<&'a str>)>,
    ) -> Self {
        Self {
            outer: Some(self),
            element,
            variables,
            values: vec![OnceCell::new(); variables.len()],
        }
    }

    /// This scope, then each one around it.
    fn chain(&self) -> impl Iterator<Item = &Scope<'_>> {
        std::iter::successors(Some(self), |scope| scope.outer)
    }
}

pub(super) struct Evaluator<'a> {
    pub session: &'a Session<'a>,
    pub printer: &'a Printer,
    pub object: &'a Object,
    pub root: Scope<'a>,
    related: Vec<OnceCell<Bound>>,
    run: RefCell<Run>,
}

impl<'a> Evaluator<'a> {
    pub fn new(session: &'a Session<'a>, printer: &'a Printer, object: &'a Object) -> Self {
        let values = vec![OnceCell::new(); printer.variables.len()];
        let (now, wide, functions) = (
            session.now(),
            session.options().wide,
            printer.functions.clone(),
        );
        Self {
            session,
            printer,
            object,
            root: Scope {
                variables: &printer.variables,
                values,
                ..Scope::default()
            },
            related: vec![OnceCell::new(); printer.related.len()],
            run: Run {
                now,
                wide,
                functions,
                ..Run::default()
            }
            .into(),
        }
    }

    /// Every match of a path, or the elements of a CEL list.
    pub fn elements(
        &self,
        expression: &Expression,
        scope: &Scope<'_>,
    ) -> Result<Vec<Value>, EvalError> {
        match &expression.code {
            Code::Cel(_) => Ok(self.value(expression, scope)?.one_or_many().to_vec()),
            Code::Path(path) => {
                let element = scope.chain().find_map(|scope| scope.element.as_ref());
                self.permit(expression, element.is_some())?;
                let start = element.map_or(self.object.value(), |(element, _)| element);
                let found = self.metered(expression, |run| path.matches(start, run))?;
                Ok(found.iter().flat_map(Value::one_or_many).cloned().collect())
            }
        }
    }

    /// The value. An absent one is null.
    pub fn value(&self, expression: &Expression, scope: &Scope<'_>) -> Result<Value, EvalError> {
        let value = match &expression.code {
            Code::Cel(cel) => {
                self.permit(expression, false)?;
                let bindings = self.bindings(cel, scope);
                self.metered(expression, |run| cel.evaluate(&bindings, run))
            }
            Code::Path(_) => {
                self.elements(expression, scope)
                    .map(|found| match <[Value; 1]>::try_from(found) {
                        Ok([only]) => only,
                        Err(found) if found.is_empty() => Value::Null,
                        Err(found) => found.into(),
                    })
            }
        };
        value.or_else(|fault| {
            if fault == EvalError::Absent {
                Ok(Value::Null)
            } else {
                Err(fault)
            }
        })
    }

    /// Whether a `when` holds. One that is left out does.
    pub fn holds(&self, when: Option<&Expression>, scope: &Scope<'_>) -> Result<bool, EvalError> {
        let Some(when) = when else { return Ok(true) };
        match self.value(when, scope)? {
            Value::Bool(truth) => Ok(truth),
            Value::Null => Ok(false),
            _ => Err(EvalError::Failed(format!(
                "{}: must be true or false",
                when.site
            ))),
        }
    }

    /// The first state that holds.
    pub fn verdict(&self) -> Option<Verdict> {
        let verdict = self.printer.states.iter().find_map(|rule| {
            match self.holds(rule.when.as_ref(), &self.root) {
                Ok(true) => Some(self.stated(rule)),
                Ok(false) | Err(EvalError::Unknown) => None,
                // Going on to the next state could call a broken object well.
                Err(fault) => Some(Verdict::new(State::Unknown, format!("<error: {fault}>"))),
            }
        });
        // So far `state(self)` has been the generic rule's. Fields must get the Printer's.
        self.run.borrow_mut().answers.forget(self.object);
        verdict
    }

    fn stated(&self, rule: &StateRule) -> Verdict {
        let words = |wording: &Wording, separator: &str| match wording
            .computed
            .as_ref()
            .map(|computed| self.elements(computed, &self.root))
        {
            Some(Ok(parts)) if parts.iter().any(|part| !part.is_empty()) => {
                let parts = parts
                    .iter()
                    .filter(|part| !part.is_empty())
                    .map(Value::to_string);
                parts.collect::<Vec<_>>().join(separator).trim().to_owned()
            }
            Some(Err(fault @ EvalError::Failed(_))) => format!("<error: {fault}>"),
            _ => wording.fixed.trim().to_owned(),
        };
        Verdict {
            state: rule.state,
            message: words(&rule.message, "; "),
            next: words(&rule.next, "\n"),
        }
    }

    fn permit(&self, expression: &Expression, in_each: bool) -> Result<(), EvalError> {
        let is_withheld = self
            .session
            .summariser
            .withhold
            .is_some_and(|withhold| withhold(expression, in_each));
        if is_withheld {
            Err(EvalError::Unknown)
        } else {
            Ok(())
        }
    }

    fn bindings<'b>(&'b self, cel: &'b Cel, scope: &'b Scope<'_>) -> Bindings<'b> {
        let elements = scope.chain().filter_map(|scope| scope.element.as_ref());
        let named = elements.flat_map(|(element, alias)| {
            alias
                .iter()
                .chain(&["item"])
                .map(move |&name| (name, element))
        });
        let mut locals: Vec<_> = named.collect();
        locals.reverse();
        // Variables may form a long chain, each reading the one before.
        let reads = stacker::maybe_grow(128 * 1024, 1024 * 1024, || {
            cel.reads
                .iter()
                .map(|read| (read, self.read(read, scope)))
                .collect()
        });
        Bindings {
            object: self.object,
            locals,
            reads,
        }
    }

    fn read(&self, read: &Read, scope: &Scope<'_>) -> Bound {
        let found = match read {
            Read::Variable(name) => scope.chain().find_map(|scope| {
                let (variable, cell) = scope
                    .variables
                    .iter()
                    .zip(&scope.values)
                    .find(|(one, _)| one.name == *name)?;
                Some(once(cell, || self.variable(&variable.value, scope)))
            }),
            Read::Related(name) => {
                let entry = self
                    .printer
                    .related
                    .iter()
                    .zip(&self.related)
                    .find(|(entry, _)| entry.name == *name);
                entry.map(|(entry, cell)| {
                    once(cell, || {
                        Ok(Bound::new(
                            &self
                                .related(entry)?
                                .iter()
                                .map(|one| one.value().clone())
                                .collect(),
                        ))
                    })
                })
            }
        };
        found.unwrap_or_else(|| Bound::fault(EvalError::Absent))
    }

    fn variable(&self, expression: &Expression, scope: &Scope<'_>) -> Result<Bound, EvalError> {
        let Code::Cel(cel) = &expression.code else {
            return Err(EvalError::Absent);
        };
        self.permit(expression, false)?;
        let bindings = self.bindings(cel, scope);
        self.metered(expression, |run| cel.bind(&bindings, run))
    }

    /// Runs an expression within the cost limit, answers what it asks, and names it in any failure.
    fn metered<T>(
        &self,
        expression: &Expression,
        work: impl Fn(&mut Run) -> Result<T, EvalError>,
    ) -> Result<T, EvalError> {
        let (session, site) = (self.session, &expression.site);
        let runaways = &session.summariser.runaways;
        let mut result = Err(EvalError::Runaway);
        let is_barred = runaways
            .borrow()
            .get(site)
            .is_some_and(|count| *count >= MOST_RUNAWAYS);
        for _ in 0..if is_barred { 0 } else { MOST_PASSES } {
            let fuel = session.fuel();
            let asked = {
                let mut run = self.run.borrow_mut();
                run.fuel = fuel;
                result = work(&mut run);
                session
                    .spent
                    .set(session.spent.get() + (fuel - run.fuel.max(0)).max(0));
                std::mem::take(&mut run.asked)
            };
            if asked.is_empty() || matches!(result, Err(EvalError::Runaway)) {
                break;
            }
            result = Err(EvalError::Runaway);
            for (question, about) in asked {
                if session.fuel() > 0 && self.run.borrow().answers.get(question, &about).is_none() {
                    let answer = session.answer(question, &about);
                    self.run
                        .borrow_mut()
                        .answers
                        .insert(question, &about, answer);
                }
            }
        }
        result.map_err(|fault| match fault {
            EvalError::Absent | EvalError::Unknown => fault,
            // It came from a variable, and names that already.
            EvalError::Failed(cause) if cause.starts_with("Printer ") => EvalError::Failed(cause),
            _ => {
                *runaways.borrow_mut().entry(site.clone()).or_default() +=
                    usize::from(fault == EvalError::Runaway);
                EvalError::Failed(format!("{site}: {fault}"))
            }
        })
    }
}

/// Like `get_or_init`, which would panic if a function led back to the variable that it is working out.
fn once(cell: &OnceCell<Bound>, work: impl FnOnce() -> Result<Bound, EvalError>) -> Bound {
    cell.get().cloned().unwrap_or_else(|| {
        let bound = work().unwrap_or_else(Bound::fault);
        cell.get_or_init(|| bound).clone()
    })
}

#[cfg(test)]
mod tests {
    use crate::base::object::Object;
    use crate::base::value::value;
    use crate::engine::model::Body;
    use crate::engine::printer::{Catalog, Definition, Origin, Rank, spec};
    use crate::engine::snapshot::Snapshot;
    use crate::engine::summary::{Options, Summariser};

    #[test]
    fn states_see_the_generic_verdict_and_fields_see_the_printers() {
        let printer = value!({"apiVersion": spec::API_VERSION, "kind": "Printer", "metadata": {"name": "a"}, "spec": {
            "match": {"kinds": ["Widget"]},
            "states": [{"when": "state(self) == 'Ready'", "state": "Blocked"}],
            "fields": [{"name": "Seen", "expression": "state(self)"}],
        }});
        let catalog = Catalog::new(vec![Definition::new(
            printer,
            Origin {
                rank: Rank::Flag,
                file: None,
            },
        )]);
        let object = Object::new(
            value!({"apiVersion": "v1", "kind": "Widget", "status": {"phase": "Ready"}}),
        );
        let snapshot = Snapshot::of_objects([], Default::default());
        let summary = Summariser::new(&catalog, Options::default()).summary(&snapshot, &object);
        assert!(
            matches!(&summary.entries[0].body, Body::Value(cell) if cell.text == "Blocked"),
            "{summary:?}"
        );
    }
}
