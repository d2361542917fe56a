//! Merges a Printer with those that it extends, and compiles every expression in it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::{
    Code, Definition, Each, Expression, Field, Printer, Problem, Related, Shape, StateRule,
    Variable, Wording,
};
use super::{Type, spec};
use crate::base::text::did_you_mean;
use crate::engine::expr::{Cel, CompileError, Function, Names, Path, Read};

/// How deep fields may nest.
pub const MAX_NESTING: usize = 5;
const MAX_EXPRESSIONS: usize = 2000;
const MAX_RELATED: usize = 20;
/// How many lookups may wait on one another.
const MAX_ROUNDS: usize = 3;

/// A place in one of the definitions.
#[derive(Clone)]
struct At<'a> {
    definition: &'a Definition,
    path: String,
}

impl At<'_> {
    fn key(&self, key: &str) -> Self {
        Self {
            path: format!("{}.{key}", self.path),
            ..*self
        }
    }

    fn element(&self, key: &str, index: usize) -> Self {
        self.key(&format!("{key}[{index}]"))
    }
}

/// Compiles `definitions[0]`, which extends `definitions[1]`, and so on.
pub fn compile(definitions: Vec<Arc<Definition>>) -> Result<Printer, Vec<Problem>> {
    let layers: Vec<&Definition> = definitions.iter().rev().map(Arc::as_ref).collect();
    let mut compiler = Compiler::default();
    compiler.problems.extend(
        layers
            .iter()
            .flat_map(|layer| layer.format_problems())
            .cloned(),
    );

    let related = merged(
        &layers,
        "related",
        |spec| &spec.related,
        |entry| &entry.name,
    );
    let variables = merged(
        &layers,
        "variables",
        |spec| &spec.variables,
        |variable| &variable.name,
    );
    for (at, entry) in &related {
        compiler.check_name(at, &entry.name, compiler.related.contains(&entry.name));
        compiler.related.push(entry.name.clone());
    }
    // Functions and related entries may name any variable. What they then read is checked where they are used.
    compiler.variables = variables
        .iter()
        .map(|(_, variable)| variable.name.clone())
        .collect();
    for (at, function) in merged(
        &layers,
        "functions",
        |spec| &spec.functions,
        |function| &function.name,
    ) {
        compiler.function(&at, function);
    }
    let compiled_related: Vec<Related> = related
        .iter()
        .map(|(at, entry)| compiler.related(at, entry))
        .collect();
    compiler.variables.clear();
    let variables: Vec<Variable> = variables
        .iter()
        .map(|(at, variable)| compiler.variable(at, variable))
        .collect();
    compiler.check_rounds(
        related.iter().map(|(at, _)| at).zip(&compiled_related),
        &variables,
    );

    let states = layers
        .iter()
        .rev()
        .flat_map(|layer| placed(layer, "states", &layer.spec().states));
    let states = states.map(|(at, rule)| compiler.state(&at, rule)).collect();
    compiler.hiders = layers.clone();
    let columns = merged(
        &layers,
        "columns",
        |spec| &spec.columns,
        |column| &column.name,
    );
    let columns = compiler.arranged(columns, |column| (&column.name, &column.before));
    let columns = columns
        .iter()
        .filter_map(|(at, column)| compiler.field(at, &(*column).into(), 1))
        .collect();
    let fields = merged(&layers, "fields", |spec| &spec.fields, |field| &field.name);
    let fields = compiler.arranged(fields, |field| (&field.name, &field.before));
    let fields = fields
        .iter()
        .filter_map(|(at, field)| compiler.field(at, field, 1))
        .collect();
    layers.iter().for_each(|layer| compiler.check_header(layer));

    let Compiler {
        problems,
        functions,
        ..
    } = compiler;
    if !problems.is_empty() {
        return Err(problems);
    }
    let (functions, related) = (functions.into(), compiled_related);
    Ok(Printer {
        functions,
        related,
        variables,
        states,
        columns,
        fields,
        definitions,
    })
}

fn placed<'a, T>(definition: &'a Definition, key: &str, entries: &'a [T]) -> Vec<(At<'a>, &'a T)> {
    let at = |index: usize| At {
        definition,
        path: format!("spec.{key}[{index}]"),
    };
    entries
        .iter()
        .enumerate()
        .map(|(index, entry)| (at(index), entry))
        .collect()
}

/// One section of all the layers. An entry takes the place of those of its name in earlier layers.
fn merged<'a, T>(
    layers: &[&'a Definition],
    key: &str,
    section: fn(&spec::Spec) -> &Vec<T>,
    name: fn(&T) -> &String,
) -> Vec<(At<'a>, &'a T)> {
    // Tables print headings in capitals, and people copy them from there.
    let is_label = matches!(key, "columns" | "fields");
    let same =
        |a: &T, b: &T| name(a) == name(b) || is_label && name(a).eq_ignore_ascii_case(name(b));
    let mut all: Vec<(At<'a>, &T)> = Vec::new();
    for layer in layers {
        for (at, entry) in placed(layer, key, section(layer.spec())) {
            let replaces = |(old_at, old): &(At<'_>, &T)| {
                !std::ptr::eq(old_at.definition, *layer) && same(old, entry)
            };
            let place = all.iter().position(replaces).unwrap_or(all.len());
            all.retain(|old| !replaces(old));
            all.insert(place, (at, entry));
        }
    }
    all
}

#[derive(Default)]
struct Compiler<'a> {
    functions: Vec<Function>,
    related: Vec<String>,
    variables: Vec<String>,
    locals: Vec<String>,
    /// The layers, whose `hide` lists apply to those before them.
    hiders: Vec<&'a Definition>,
    field_names: BTreeSet<String>,
    expressions: usize,
    problems: Vec<Problem>,
}

impl Compiler<'_> {
    fn fail(&mut self, at: &At<'_>, cause: impl Into<String>) {
        self.problems.push(at.definition.problem(&at.path, cause));
    }

    fn fail_within(&mut self, at: &At<'_>, source: &str, error: CompileError) {
        let within = Some((source.to_owned(), error.offset));
        self.problems.push(Problem {
            within,
            ..at.definition.problem(&at.path, error.cause)
        });
    }

    fn check_name(&mut self, at: &At<'_>, name: &str, taken: bool) {
        let is_identifier = name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_identifier {
            self.fail(
                at,
                format!("{name:?} is not a CEL name: use letters, digits and _"),
            );
        } else if taken {
            self.fail(at, format!("the name {name:?} is already taken"));
        }
    }

    fn add_local(&mut self, at: &At<'_>, name: &str) {
        self.check_name(
            at,
            name,
            ["self", "now", "variables", "related"].contains(&name),
        );
        self.locals.push(name.to_owned());
    }

    /// A broken expression gives a placeholder, so that the rest is still checked.
    fn compile_cel(&mut self, at: &At<'_>, source: &str) -> Cel {
        self.expressions += 1;
        if self.expressions > MAX_EXPRESSIONS {
            if self.expressions == MAX_EXPRESSIONS + 1 {
                self.fail(
                    at,
                    format!("more than the limit of {MAX_EXPRESSIONS} expressions"),
                );
            }
            return Cel::default();
        }
        let Self {
            functions,
            locals,
            variables,
            related,
            ..
        } = self;
        let compile = if at.definition.origin.is_embedded() {
            Cel::compile_trusted
        } else {
            Cel::compile
        };
        compile(
            source,
            Names {
                functions,
                locals,
                variables,
                related,
            },
        )
        .unwrap_or_else(|errors| {
            errors
                .into_iter()
                .for_each(|error| self.fail_within(at, source, error));
            Cel::default()
        })
    }

    fn expression(at: &At<'_>, code: Code) -> Expression {
        Expression {
            site: format!("Printer {}, {}", at.definition.name, at.path),
            code,
        }
    }

    fn cel(&mut self, at: &At<'_>, key: &str, source: &Option<String>) -> Option<Expression> {
        let at = at.key(key);
        Some(Self::expression(
            &at,
            Code::Cel(self.compile_cel(&at, source.as_ref()?)),
        ))
    }

    fn path(&mut self, at: &At<'_>, key: &str, source: &Option<String>) -> Option<Expression> {
        let (at, source) = (at.key(key), source.as_ref()?);
        let code = Path::compile(source)
            .map(Code::Path)
            .unwrap_or_else(|error| {
                self.fail_within(&at, source, error);
                Code::Cel(Cel::default())
            });
        Some(Self::expression(&at, code))
    }

    fn function(&mut self, at: &At<'_>, function: &spec::Function) {
        let taken = self
            .functions
            .iter()
            .any(|earlier| earlier.name == function.name);
        self.check_name(&at.key("name"), &function.name, taken);
        function
            .params
            .iter()
            .for_each(|param| self.add_local(&at.key("params"), param));
        let body = self.compile_cel(&at.key("expression"), &function.expression);
        self.functions.push(Function {
            name: function.name.clone(),
            params: std::mem::take(&mut self.locals),
            body,
        });
    }

    fn variable(&mut self, at: &At<'_>, variable: &spec::Variable) -> Variable {
        self.check_name(
            &at.key("name"),
            &variable.name,
            self.variables.contains(&variable.name),
        );
        let at = at.key("expression");
        let value = Self::expression(&at, Code::Cel(self.compile_cel(&at, &variable.expression)));
        self.variables.push(variable.name.clone());
        Variable {
            name: variable.name.clone(),
            value,
        }
    }

    fn related(&mut self, at: &At<'_>, entry: &spec::Related) -> Related {
        if entry.kind.is_none() && entry.refs.is_none() && entry.owns.is_none() {
            self.fail(at, "needs a kind");
        }
        if [&entry.refs, &entry.owned_by, &entry.owns]
            .into_iter()
            .flatten()
            .count()
            > 1
        {
            self.fail(at, "takes only one of refs, ownedBy and owns");
        }
        self.locals.push("item".to_owned());
        let filter = self.cel(at, "filter", &entry.filter);
        self.locals.pop();
        Related {
            name: entry.name.clone(),
            group: entry.group.clone(),
            kind: entry.kind.clone(),
            refs: self.cel(at, "refs", &entry.refs),
            selector: self.cel(at, "selector", &entry.selector),
            field_selector: self.cel(at, "fieldSelector", &entry.field_selector),
            owned_by: self.cel(at, "ownedBy", &entry.owned_by),
            owns: self.cel(at, "owns", &entry.owns),
            filter,
            all_namespaces: entry.all_namespaces,
            on_demand: entry.on_demand,
        }
    }

    /// A related entry may build only on earlier ones, directly or through variables, and only so deep.
    fn check_rounds<'r>(
        &mut self,
        entries: impl Iterator<Item = (&'r At<'r>, &'r Related)>,
        variables: &[Variable],
    ) {
        let mut behind: HashMap<&str, BTreeSet<String>> = HashMap::new();
        for variable in variables {
            let lists = lists_read(&variable.value, &behind);
            behind.insert(&variable.name, lists);
        }
        let mut rounds: HashMap<&str, usize> = HashMap::new();
        for (at, entry) in entries {
            let needed: BTreeSet<String> = entry
                .expressions()
                .flat_map(|used| lists_read(used, &behind))
                .collect();
            let round = 1 + needed
                .iter()
                .filter_map(|name| rounds.get(name.as_str()))
                .max()
                .unwrap_or(&0);
            if let Some(later) = needed
                .iter()
                .find(|name| !rounds.contains_key(name.as_str()))
            {
                self.fail(
                    at,
                    format!("reads related.{later}, but may build only on earlier entries"),
                );
            } else if round > MAX_ROUNDS {
                self.fail(
                    at,
                    format!("is {round} lookups deep; the limit is {MAX_ROUNDS}"),
                );
            } else if rounds.len() == MAX_RELATED {
                self.fail(
                    at,
                    format!("more than the limit of {MAX_RELATED} related entries"),
                );
            }
            rounds.insert(&entry.name, round);
        }
    }

    fn state(&mut self, at: &At<'_>, rule: &spec::StateRule) -> StateRule {
        let when = self.cel(at, "when", &rule.when);
        let mut wording = |key: &str, computed: &Option<String>, fixed: &Option<String>| Wording {
            computed: self.cel(at, key, computed),
            fixed: fixed.clone().unwrap_or_default(),
        };
        let message = wording("messageExpression", &rule.message_expression, &rule.message);
        StateRule {
            when,
            state: rule.state,
            message,
            next: wording("nextExpression", &rule.next_expression, &rule.next),
        }
    }

    /// Moves each entry that has a `before` to that place.
    fn arranged<'e, T>(
        &mut self,
        mut entries: Vec<(At<'e>, &'e T)>,
        keys: fn(&T) -> (&String, &Option<String>),
    ) -> Vec<(At<'e>, &'e T)> {
        for (at, entry) in entries.clone() {
            let Some(next) = keys(entry).1 else { continue };
            entries.retain(|(_, other)| !std::ptr::eq(*other, entry));
            let place = entries
                .iter()
                .position(|(_, other)| keys(other).0.eq_ignore_ascii_case(next));
            if place.is_none() {
                let hint = did_you_mean(
                    next,
                    entries.iter().map(|(_, other)| keys(other).0.as_str()),
                );
                self.fail(
                    &at.key("before"),
                    format!("no other entry of this list is called {next:?}{hint}"),
                );
            }
            entries.insert(place.unwrap_or(entries.len()), (at, entry));
        }
        entries
    }

    fn field(&mut self, at: &At<'_>, field: &spec::Field, depth: usize) -> Option<Field> {
        self.field_names.insert(field.name.clone());
        let mut later = self
            .hiders
            .iter()
            .skip_while(|layer| !std::ptr::eq(**layer, at.definition))
            .skip(1);
        if later.any(|layer| {
            layer
                .spec()
                .hide
                .iter()
                .any(|name| name.eq_ignore_ascii_case(&field.name))
        }) {
            return None;
        }
        // A key that was misspelt has been reported, and is not missing as well.
        let is_own = |problem: &Problem| {
            problem
                .path
                .rsplit_once('.')
                .is_some_and(|(entry, _)| entry == at.path)
        };
        if let Some(cause) =
            misfit(field, depth).filter(|_| !at.definition.format_problems().iter().any(is_own))
        {
            self.fail(at, cause);
        }
        let (outer_locals, outer_variables) = (self.locals.len(), self.variables.len());
        let when = self.cel(at, "when", &field.when);
        let elements = self.path(at, "each", &field.each).or(self.cel(
            at,
            "eachExpression",
            &field.each_expression,
        ));
        if elements.is_some() {
            self.locals.push("item".to_owned());
            field
                .alias
                .iter()
                .for_each(|alias| self.add_local(&at.key("as"), alias));
        }
        let each = elements.map(|elements| Each {
            elements,
            alias: field.alias.clone(),
        });
        let variables = field.variables.iter().enumerate();
        let variables = variables
            .map(|(index, inner)| self.variable(&at.element("variables", index), inner))
            .collect();
        let value = self.path(at, "jsonPath", &field.json_path).or(self.cel(
            at,
            "expression",
            &field.expression,
        ));
        let title = self.cel(at, "titleExpression", &field.title_expression);
        let columns = field
            .columns
            .iter()
            .map(spec::Field::from)
            .collect::<Vec<_>>();
        let columns = self.inner_fields(at, "columns", &columns, depth);
        let fields = self.inner_fields(at, "fields", &field.fields, depth + 1);
        self.locals.truncate(outer_locals);
        self.variables.truncate(outer_variables);

        // An age column, as CRDs write it, reads "41d" and not "41d ago".
        let is_age = field.shown_as == Type::Date && field.name.eq_ignore_ascii_case("age");
        let shape = match (value, each) {
            (Some(value), _) => {
                Shape::Value(value, if is_age { Type::Age } else { field.shown_as })
            }
            (None, None) => Shape::Group(fields),
            (None, Some(each)) if field.columns.is_empty() => Shape::Blocks(each, title, fields),
            (None, Some(each)) => Shape::Table(each, columns),
        };
        Some(Field {
            name: field.name.clone(),
            wide_only: field.priority > 0,
            withheld: field.withheld,
            when,
            default: field.default.clone().unwrap_or_default().into(),
            limit: field.limit.map(|limit| limit as usize),
            variables,
            shape,
        })
    }

    fn inner_fields(
        &mut self,
        at: &At<'_>,
        key: &str,
        fields: &[spec::Field],
        depth: usize,
    ) -> Vec<Field> {
        if let Some(index) = fields.iter().position(|field| field.before.is_some()) {
            self.fail(
                &at.element(key, index).key("before"),
                "is only for the outermost columns and fields",
            );
        }
        fields
            .iter()
            .enumerate()
            .filter_map(|(index, field)| self.field(&at.element(key, index), field, depth))
            .collect()
    }

    fn check_header(&mut self, definition: &Definition) {
        let (spec, at) = (
            definition.spec(),
            At {
                definition,
                path: "spec".to_owned(),
            },
        );
        for (index, name) in spec.hide.iter().enumerate() {
            if !self
                .field_names
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
            {
                let hint = did_you_mean(name, self.field_names.iter().map(String::as_str));
                self.fail(
                    &at.element("hide", index),
                    format!("no column or field is called {name:?}{hint}"),
                );
            }
        }
        if spec
            .matches
            .as_ref()
            .is_some_and(|matches| matches.kinds.is_empty())
        {
            self.fail(&at.key("match.kinds"), "names no kind");
        }
        let prints = !(spec.columns.is_empty() && spec.fields.is_empty() && spec.states.is_empty());
        if prints && spec.extends.is_none() && definition.document["spec"]["match"].is_null() {
            self.fail(&at, "the key \"match\" is missing");
        }
    }
}

fn lists_read(
    expression: &Expression,
    behind: &HashMap<&str, BTreeSet<String>>,
) -> BTreeSet<String> {
    let Code::Cel(cel) = &expression.code else {
        return BTreeSet::new();
    };
    let lists = cel.reads.iter().flat_map(|read| match read {
        Read::Related(name) => BTreeSet::from([name.clone()]),
        Read::Variable(name) => behind.get(name.as_str()).cloned().unwrap_or_default(),
    });
    lists.collect()
}

/// Why a field's keys do not go together.
fn misfit(field: &spec::Field, depth: usize) -> Option<String> {
    let values = [&field.json_path, &field.expression]
        .into_iter()
        .flatten()
        .count();
    let eaches = [&field.each, &field.each_expression]
        .into_iter()
        .flatten()
        .count();
    let (columns, fields, title) = (
        !field.columns.is_empty(),
        !field.fields.is_empty(),
        field.title_expression.is_some(),
    );
    let cause = match (values, eaches) {
        _ if depth > MAX_NESTING => {
            return Some(format!(
                "fields nest deeper than the limit of {MAX_NESTING}"
            ));
        }
        (2, _) => "takes jsonPath or expression, not both",
        (_, 2) => "takes each or eachExpression, not both",
        (1, _) if eaches == 1 || columns || fields => {
            "has a value, so it cannot have each, columns or fields"
        }
        (_, 0) if columns || title || field.alias.is_some() => {
            "needs each for columns, titleExpression or as"
        }
        (0, 0) if !fields => "needs a jsonPath or an expression",
        (0, 1) if columns && (fields || title) => {
            "takes columns (a table) or fields and a title (blocks), not both"
        }
        (0, 1) if !(columns || fields || title) => {
            "needs columns or fields to show for each element"
        }
        _ => return None,
    };
    Some(cause.to_owned())
}
