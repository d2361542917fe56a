//! Compiles a merged Printer, and finds every mistake in it that takes no schema to see.
//!
//! This file has the order of the work, the names that an expression may use, and the simple lists.
//! `related` and `fields` compile the lists that have rules of their own.

mod fields;
mod related;

use std::collections::BTreeSet;
use std::sync::Arc;

#[cfg(test)]
pub use self::fields::MAX_NESTING;
use super::{
    Code, Definition, Entry, Expression, InExpression, Merged, Printer, Problem, Resolved, Site,
    StateRule, Variable, Wording, spec,
};
use crate::engine::expr::{Cel, CompileError, Function, Names, Path};

pub const MAX_EXPRESSIONS: usize = 2000;

/// A problem in an expression holds a copy of it, and one expression can have thousands.
const MAX_PROBLEMS: usize = 200;

/// The names that every expression has, and that a parameter or an alias therefore may not take.
const RESERVED_NAMES: [&str; 4] = ["self", "now", "variables", "related"];

/// A Printer, or all that is wrong with it.
pub type Compiled = Result<Arc<Printer>, Vec<Problem>>;

pub fn compile(resolved: &Resolved) -> Compiled {
    let merged = Merged::of(resolved);
    let lineage = resolved.lineage();
    let sources = resolved.all();
    let mut compiler = Compiler {
        lineage: &lineage,
        former_variables: &merged.former_variables,
        ..Compiler::default()
    };
    for definition in sources.iter().rev() {
        let problems = definition.format_problems();
        compiler.problems.extend_from_slice(problems);
    }

    // Functions and related entries may name any variable and any related list. Whether that makes
    // a loop is checked where a function is called, and in `check_rounds`.
    for entry in &merged.related {
        compiler.declare_related(entry);
    }
    for variable in &merged.variables {
        compiler.variables.push(variable.value.name.clone());
    }
    for function in &merged.functions {
        compiler.function(function);
    }
    let mut related = Vec::new();
    for entry in &merged.related {
        related.push(compiler.related(entry));
    }

    // A variable may name only earlier variables, so they are declared again one by one.
    compiler.variables.clear();
    let variables = compiler.variables(&merged.variables);
    compiler.check_rounds(&merged.related, &related, &variables);

    let mut states = Vec::new();
    for rule in &merged.states {
        states.push(compiler.state(rule));
    }
    let columns = compiler.outermost_fields(merged.columns);
    let fields = compiler.outermost_fields(merged.fields);
    for definition in lineage.iter().rev() {
        compiler.check_hide(definition);
        compiler.check_match(definition);
    }

    if !compiler.problems.is_empty() {
        return Err(compiler.problems);
    }
    Ok(Arc::new(Printer {
        functions: compiler.functions.into(),
        related,
        variables,
        states,
        columns,
        fields,
        generic_summary: merged.generic_summary,
        definitions: lineage,
        sources,
    }))
}

/// It goes on after a mistake, with a placeholder for what is broken, to find all the others too.
#[derive(Default)]
struct Compiler<'a> {
    lineage: &'a [Arc<Definition>],
    former_variables: &'a [String],
    /// These four hold what the next expression may name.
    functions: Vec<Function>,
    related: Vec<String>,
    variables: Vec<String>,
    locals: Vec<String>,
    /// The names of the columns and fields that have been met, at any depth.
    labels: BTreeSet<String>,
    expression_count: usize,
    problems: Vec<Problem>,
}

impl Compiler<'_> {
    fn fail(&mut self, site: &Site, cause: impl Into<String>) {
        self.problems.push(site.problem(cause));
    }

    fn fail_within(&mut self, site: &Site, source: &str, error: CompileError) {
        if self.problems.len() >= MAX_PROBLEMS {
            return;
        }
        self.problems.push(Problem {
            within: Some(InExpression {
                source: source.to_owned(),
                offset: error.offset,
            }),
            ..site.problem(error.cause)
        });
    }

    fn check_name(&mut self, site: &Site, name: &str, is_taken: bool) {
        if !is_cel_name(name) {
            let cause = format!("{name:?} is not a CEL name: use letters, digits and _");
            self.fail(site, cause);
        } else if is_taken {
            self.fail(site, format!("the name {name:?} is already taken"));
        }
    }

    fn declare_local(&mut self, site: &Site, name: &str) {
        self.check_name(site, name, RESERVED_NAMES.contains(&name));
        self.locals.push(name.to_owned());
    }

    fn compile_cel(&mut self, site: &Site, source: &str) -> Cel {
        self.expression_count += 1;
        if self.expression_count == MAX_EXPRESSIONS + 1 {
            let cause = format!("more than the limit of {MAX_EXPRESSIONS} expressions");
            self.fail(site, cause);
        }
        if self.expression_count > MAX_EXPRESSIONS {
            return Cel::default();
        }
        let names = Names {
            functions: &self.functions,
            locals: &self.locals,
            variables: &self.variables,
            related: &self.related,
        };
        let compiled = if site.definition.origin.is_embedded() {
            Cel::compile_trusted(source, names)
        } else {
            Cel::compile(source, names)
        };
        match compiled {
            Ok(cel) => cel,
            Err(errors) => {
                for error in errors {
                    self.fail_within(site, source, error);
                }
                Cel::default()
            }
        }
    }

    /// Compiles the CEL at `key` of the entry at `site`, if the entry has that key.
    fn cel(&mut self, site: &Site, key: &str, source: &Option<String>) -> Option<Expression> {
        let source = source.as_ref()?;
        let site = site.key(key);
        let cel = self.compile_cel(&site, source);
        Some(expression(&site, Code::Cel(cel)))
    }

    /// Compiles the JSONPath at `key` of the entry at `site`, if the entry has that key.
    fn path(&mut self, site: &Site, key: &str, source: &Option<String>) -> Option<Expression> {
        let source = source.as_ref()?;
        let site = site.key(key);
        let code = match Path::compile(source) {
            Ok(path) => Code::Path(path),
            Err(error) => {
                self.fail_within(&site, source, error);
                Code::Cel(Cel::default())
            }
        };
        Some(expression(&site, code))
    }

    /// Compiles a function, and declares it for the expressions after it.
    fn function(&mut self, Entry { site, value }: &Entry<'_, spec::Function>) {
        let is_taken = self.functions.iter().any(|other| other.name == value.name);
        self.check_name(&site.key("name"), &value.name, is_taken);
        for param in &value.params {
            self.declare_local(&site.key("params"), param);
        }
        let body = self.compile_cel(&site.key("expression"), &value.expression);
        self.functions.push(Function {
            name: value.name.clone(),
            params: std::mem::take(&mut self.locals),
            body,
        });
    }

    /// Compiles variables, and declares each for the expressions after it.
    fn variables(&mut self, entries: &[Entry<'_, spec::Variable>]) -> Vec<Variable> {
        let mut variables = Vec::with_capacity(entries.len());
        for Entry { site, value } in entries {
            let is_taken = self.variables.contains(&value.name)
                && !self.former_variables.contains(&value.name);
            self.check_name(&site.key("name"), &value.name, is_taken);
            let site = site.key("expression");
            let cel = self.compile_cel(&site, &value.expression);
            self.variables.push(value.name.clone());
            variables.push(Variable {
                name: value.name.clone(),
                value: expression(&site, Code::Cel(cel)),
            });
        }
        variables
    }

    fn state(&mut self, Entry { site, value: rule }: &Entry<'_, spec::StateRule>) -> StateRule {
        if rule.progress_deadline_seconds.is_some() && !rule.state.is_promise() {
            let key = site.key("progressDeadlineSeconds");
            self.fail(&key, "is only for the states Progressing and Waiting");
        }
        if rule.since_expression.is_some() && rule.progress_deadline_seconds.is_none() {
            self.fail(
                &site.key("sinceExpression"),
                "needs progressDeadlineSeconds",
            );
        }
        StateRule {
            when: self.cel(site, "when", &rule.when),
            state: rule.state,
            message: Wording {
                computed: self.cel(site, "messageExpression", &rule.message_expression),
                fixed: rule.message.clone().unwrap_or_default(),
            },
            next: Wording {
                computed: self.cel(site, "nextExpression", &rule.next_expression),
                fixed: rule.next.clone().unwrap_or_default(),
            },
            progress_deadline_seconds: rule.progress_deadline_seconds,
            since: self.cel(site, "sinceExpression", &rule.since_expression),
        }
    }

    fn check_match(&mut self, definition: &Arc<Definition>) {
        let site = Site::spec(definition);
        let spec = definition.spec();
        if let Some(matches) = &spec.matches
            && matches.is_empty()
        {
            let key = if definition.document["spec"]["match"]["kinds"].is_null() {
                "match"
            } else {
                "match.kinds"
            };
            self.fail(&site.key(key), "names no kind: give kinds or categories");
        }
        // A `match` that could not be decoded has been reported, so the document is asked for it.
        let has_match = !definition.document["spec"]["match"].is_null();
        let is_library =
            spec.columns.is_empty() && spec.fields.is_empty() && spec.states.is_empty();
        if !has_match && !is_library && spec.extends.is_none() {
            self.fail(&site, "the key \"match\" is missing");
        }
    }
}

fn expression(site: &Site, code: Code) -> Expression {
    Expression {
        site: format!("Printer {}, {}", site.definition.name, site.path),
        code,
    }
}

fn is_cel_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
