//! Evaluates one Printer's expressions for one object.
//!
//! Variables and related lists are worked out when they are first read, so a Printer makes only the
//! lookups that this object needs.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use super::session::Session;
use crate::base::object::Object;
use crate::base::value::Value;
use crate::engine::diagnose::Context;
use crate::engine::expr::{Bindings, Bound, Cel, EvalError, Read, Run};
use crate::engine::printer::{Code, Expression, Printer, Variable};

/// An expression that went over its cost limit this often in one command is not tried again.
const MOST_RUNAWAYS: usize = 3;

/// The names that one field adds to those of the fields around it.
pub(super) struct Scope<'a> {
    outer: Option<&'a Scope<'a>>,
    element: Option<Element<'a>>,
    variables: &'a [Variable],
    /// One for each variable.
    values: Rc<[OnceCell<Bound>]>,
}

/// What `each` or a `filter` is looking at. Expressions call it `item`, or by its alias.
pub(super) struct Element<'a> {
    pub value: Value,
    pub alias: Option<&'a str>,
    /// For the value of a map's entry: what expressions call its key, and the key.
    pub key: Option<(&'a str, Value)>,
}

impl<'a> Scope<'a> {
    pub fn inner(&'a self, variables: &'a [Variable], element: Option<Element<'a>>) -> Self {
        Self {
            outer: Some(self),
            element,
            variables,
            values: empty_cells(variables.len()),
        }
    }

    /// This scope, then each one around it.
    fn outwards(&self) -> impl Iterator<Item = &Scope<'_>> {
        std::iter::successors(Some(self), |scope| scope.outer)
    }

    fn nearest_element(&self) -> Option<&Element<'_>> {
        self.outwards().find_map(|scope| scope.element.as_ref())
    }
}

fn empty_cells(count: usize) -> Rc<[OnceCell<Bound>]> {
    std::iter::repeat_n(OnceCell::new(), count).collect()
}

/// What has been worked out so far for one Printer and one object. Clones share it.
#[derive(Clone)]
pub(super) struct Memory {
    variables: Rc<[OnceCell<Bound>]>,
    related: Rc<[OnceCell<Bound>]>,
    run: Rc<RefCell<Run>>,
    /// The errors of variables and related lists. Each says already where it is written, so an
    /// expression that fails by reading one passes it on as it is.
    errors: Rc<RefCell<BTreeSet<String>>>,
}

impl Memory {
    pub fn new(session: &Session<'_>, printer: &Printer) -> Self {
        let run = Run {
            now: session.now(),
            wide: session.options().wide,
            functions: printer.functions.clone(),
            ..Run::default()
        };
        Self {
            variables: empty_cells(printer.variables.len()),
            related: empty_cells(printer.related.len()),
            run: Rc::new(RefCell::new(run)),
            errors: Rc::default(),
        }
    }

    pub fn forget_answers_about(&self, object: &Object) {
        self.run.borrow_mut().answers.forget(object);
    }
}

pub(super) struct Evaluator<'a> {
    pub session: &'a Session<'a>,
    pub context: Context<'a>,
    pub printer: &'a Printer,
    pub object: &'a Object,
    /// The scope of the Printer's own variables.
    pub root: Scope<'a>,
    memory: Memory,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        session: &'a Session<'a>,
        context: Context<'a>,
        printer: &'a Printer,
        object: &'a Object,
    ) -> Self {
        Self::with_memory(
            session,
            context,
            printer,
            object,
            Memory::new(session, printer),
        )
    }

    /// Goes on from an earlier evaluator of the same Printer and object.
    pub fn with_memory(
        session: &'a Session<'a>,
        context: Context<'a>,
        printer: &'a Printer,
        object: &'a Object,
        memory: Memory,
    ) -> Self {
        let root = Scope {
            outer: None,
            element: None,
            variables: &printer.variables,
            values: memory.variables.clone(),
        };
        Self {
            session,
            context,
            printer,
            object,
            root,
            memory,
        }
    }

    /// Every match of a path, or the elements of a CEL list.
    pub fn elements(
        &self,
        expression: &Expression,
        scope: &Scope<'_>,
    ) -> Result<Vec<Value>, EvalError> {
        let Code::Path(path) = &expression.code else {
            return Ok(self.value(expression, scope)?.one_or_many().to_vec());
        };
        let element = scope.nearest_element();
        self.permit(expression, element.is_some())?;
        let start = match element {
            Some(element) => &element.value,
            None => self.object.value(),
        };
        let matches = self.metered(expression, |run| path.matches(start, run))?;
        Ok(matches
            .iter()
            .flat_map(Value::one_or_many)
            .cloned()
            .collect())
    }

    /// The value of an expression. An absent one is null.
    pub fn value(&self, expression: &Expression, scope: &Scope<'_>) -> Result<Value, EvalError> {
        let value = match &expression.code {
            Code::Cel(cel) => {
                self.permit(expression, false)?;
                let bindings = self.bindings(cel, scope);
                self.metered(expression, |run| cel.evaluate(&bindings, run))
            }
            Code::Path(_) => self.elements(expression, scope).map(one_value),
        };
        match value {
            Err(EvalError::Absent) => Ok(Value::Null),
            other => other,
        }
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

    /// Fails as unknown if the expression may not run, as some may not when they are published.
    fn permit(&self, expression: &Expression, in_each: bool) -> Result<(), EvalError> {
        match self.session.summariser.withhold {
            Some(withhold) if withhold(expression, in_each) => Err(EvalError::Unknown),
            _ => Ok(()),
        }
    }

    fn bindings<'b>(&'b self, cel: &'b Cel, scope: &'b Scope<'_>) -> Bindings<'b> {
        let mut locals = Vec::new();
        for scope in scope.outwards() {
            let Some(element) = &scope.element else {
                continue;
            };
            if let Some(alias) = element.alias {
                locals.push((alias, &element.value));
            }
            if let Some((name, key)) = &element.key {
                locals.push((*name, key));
            }
            locals.push(("item", &element.value));
        }
        // Of two locals with one name the later wins, and that must be the inner one.
        locals.reverse();
        let mut reads = Vec::new();
        for read in &cel.reads {
            // Variables may form a long chain, each reading the one before.
            let bound = stacker::maybe_grow(128 * 1024, 1024 * 1024, || self.read(read, scope));
            reads.push((read, bound));
        }
        Bindings {
            object: self.object,
            locals,
            reads: reads.into_iter().collect(),
        }
    }

    fn read(&self, read: &Read, scope: &Scope<'_>) -> Bound {
        match read {
            Read::Variable(name) => {
                for scope in scope.outwards() {
                    for (variable, cell) in scope.variables.iter().zip(scope.values.iter()) {
                        if variable.name == *name {
                            return self.once(cell, || self.variable(&variable.value, scope));
                        }
                    }
                }
            }
            Read::Related(name) => {
                for (entry, cell) in self.printer.related.iter().zip(self.memory.related.iter()) {
                    if entry.name == *name {
                        return self.once(cell, || Ok(Bound::new(&list_of(&self.related(entry)?))));
                    }
                }
            }
        }
        Bound::fault(EvalError::Absent)
    }

    /// Like `get_or_init`, which would panic if a function led back to the variable being worked out.
    fn once(
        &self,
        cell: &OnceCell<Bound>,
        work: impl FnOnce() -> Result<Bound, EvalError>,
    ) -> Bound {
        if let Some(known) = cell.get() {
            return known.clone();
        }
        let result = work();
        if let Err(EvalError::Failed(error)) = &result {
            self.memory.errors.borrow_mut().insert(error.clone());
        }
        let bound = result.unwrap_or_else(Bound::fault);
        cell.get_or_init(|| bound).clone()
    }

    fn variable(&self, expression: &Expression, scope: &Scope<'_>) -> Result<Bound, EvalError> {
        let Code::Cel(cel) = &expression.code else {
            return Err(EvalError::Absent);
        };
        self.permit(expression, false)?;
        let bindings = self.bindings(cel, scope);
        self.metered(expression, |run| cel.bind(&bindings, run))
    }

    /// Runs an expression within the budget, and says in any error where it is written.
    fn metered<T>(
        &self,
        expression: &Expression,
        work: impl Fn(&mut Run) -> Result<T, EvalError>,
    ) -> Result<T, EvalError> {
        let site = &expression.site;
        let runaways = &self.session.summariser.runaways;
        let is_barred = runaways.borrow().get(site).copied().unwrap_or(0) >= MOST_RUNAWAYS;
        let result = if is_barred {
            Err(EvalError::Runaway)
        } else {
            self.until_answered(work)
        };
        let error = match result {
            Ok(_) | Err(EvalError::Absent | EvalError::Unknown) => return result,
            Err(error) => error,
        };
        match &error {
            EvalError::Failed(cause) if self.memory.errors.borrow().contains(cause) => {
                return Err(error);
            }
            EvalError::Runaway => *runaways.borrow_mut().entry(site.clone()).or_default() += 1,
            _ => {}
        }
        Err(EvalError::Failed(format!("{site}: {error}")))
    }

    /// A function such as `state(x)` cannot call back into the session from inside an expression.
    /// It leaves a question instead, and the expression runs again once that is answered. Every
    /// answer costs fuel, so this ends.
    fn until_answered<T>(
        &self,
        work: impl Fn(&mut Run) -> Result<T, EvalError>,
    ) -> Result<T, EvalError> {
        let budget = &self.session.budget;
        loop {
            let fuel = budget.fuel();
            let mut run = self.memory.run.borrow_mut();
            run.fuel = fuel;
            let result = work(&mut run);
            budget.spend((fuel - run.fuel.max(0)).max(1));
            let asked = std::mem::take(&mut run.asked);
            // Answering may come back to this Printer and object.
            drop(run);
            if asked.is_empty() || matches!(result, Err(EvalError::Runaway)) {
                return result;
            }
            for (question, about) in asked {
                if budget.fuel() <= 0 {
                    return Err(EvalError::Runaway);
                }
                if self
                    .memory
                    .run
                    .borrow()
                    .answers
                    .get(question, &about)
                    .is_none()
                {
                    let answer = self.session.answer(&self.context, question, &about);
                    self.memory
                        .run
                        .borrow_mut()
                        .answers
                        .insert(question, &about, answer);
                }
            }
        }
    }
}

/// The matches of a path as one value: null for none, and a list for several.
fn one_value(mut matches: Vec<Value>) -> Value {
    if matches.len() > 1 {
        return matches.into();
    }
    matches.pop().unwrap_or_default()
}

fn list_of(objects: &[Object]) -> Value {
    objects.iter().map(Object::value).cloned().collect()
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
