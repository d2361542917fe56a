//! Visits every expression of a Printer, with the names that it can see.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ledger::{Ledger, Site};
use super::select::{self, Excuses, Judgement};
use super::shape::{Form, Shape, Sort};
use super::{cel, kinds, path};
use crate::base::object::GroupKind;
use crate::engine::authoring::Schemas;
use crate::engine::expr::Path;
use crate::engine::model::Type;
use crate::engine::printer::Definition;
use crate::engine::printer::spec::{self, Spec};

/// Functions that call one another with ever new shapes could keep the checker busy for years.
const MOST_STEPS: usize = 500_000;
const MOST_CALLS: usize = 2000;

/// The names that an expression sees, besides the Printer's own variables and related lists.
#[derive(Clone)]
pub struct Scope {
    pub locals: Vec<(String, Shape)>,
    /// How many of the Printer's functions may be called.
    pub functions: usize,
    /// Those of enclosing fields.
    variables: Vec<(String, Shape)>,
    /// Where a path starts.
    start: Shape,
}

impl Scope {
    pub fn local(&self, name: &str) -> Shape {
        innermost(&self.locals, name).unwrap_or_else(Shape::any)
    }

    pub fn variable(&self, name: &str) -> Option<Shape> {
        innermost(&self.variables, name)
    }

    fn with_element(&self, element: Shape, alias: Option<&str>) -> Self {
        let names = alias
            .into_iter()
            .chain(["item"])
            .map(|name| (name.to_owned(), element.clone()));
        Self {
            locals: self.locals.iter().cloned().chain(names).collect(),
            start: element,
            ..self.clone()
        }
    }
}

fn innermost(names: &[(String, Shape)], sought: &str) -> Option<Shape> {
    names
        .iter()
        .rfind(|(name, _)| name == sought)
        .map(|(_, shape)| shape.clone())
}

pub struct Checker<'a> {
    pub ledger: &'a mut Ledger,
    pub excuses: Excuses,
    schemas: &'a Schemas,
    top: Scope,
    functions: Vec<(Site, &'a spec::Function)>,
    variables: Vec<(Site, &'a spec::Variable)>,
    related: Vec<(Site, &'a spec::Related)>,
    /// The shapes of variables and related lists, by section and name.
    settled: BTreeMap<(&'static str, String), Shape>,
    /// Each function's index, its arguments and its result.
    calls: Vec<(usize, Vec<Shape>, Shape)>,
    steps: usize,
}

/// Checks `lineage[0]`, which extends `lineage[1]`, and so on.
pub fn check(lineage: &[Arc<Definition>], schemas: &Schemas, ledger: &mut Ledger) {
    let layers: Vec<(Site, &Spec)> = lineage
        .iter()
        .rev()
        .map(|layer| (Site::spec(layer), layer.spec()))
        .collect();
    let Some((own, _)) = layers.last() else {
        return;
    };
    let matches = layers
        .iter()
        .rev()
        .find_map(|(site, spec)| Some((site.key("match"), spec.matches.as_ref()?)));
    let object = matches.map_or_else(Shape::any, |(site, matches)| {
        kinds::matched(&site, matches, schemas, ledger)
    });
    let functions = merged(
        &layers,
        "functions",
        |spec| &spec.functions,
        |function| &function.name,
    );
    let locals = vec![
        ("self".to_owned(), object.clone()),
        ("now".to_owned(), Sort::Time.into()),
    ];
    let mut checker = Checker {
        excuses: excuses(&layers, ledger),
        ledger,
        schemas,
        top: Scope {
            locals,
            functions: functions.len(),
            variables: Vec::new(),
            start: object,
        },
        functions,
        variables: merged(
            &layers,
            "variables",
            |spec| &spec.variables,
            |variable| &variable.name,
        ),
        related: merged(
            &layers,
            "related",
            |spec| &spec.related,
            |entry| &entry.name,
        ),
        settled: BTreeMap::new(),
        calls: Vec::new(),
        steps: 0,
    };
    checker.everything(&layers);
    if !checker.take_step() {
        checker.ledger.judge(
            own,
            Judgement::Doubt("this Printer is too intricate to be checked in full".to_owned()),
        );
    }
}

/// One section of all the layers. An entry takes the place of an earlier one of its name.
fn merged<'a, T>(
    layers: &[(Site, &'a Spec)],
    key: &str,
    section: fn(&Spec) -> &Vec<T>,
    name: fn(&T) -> &String,
) -> Vec<(Site, &'a T)> {
    let mut all: Vec<(Site, &T)> = Vec::new();
    for (site, entry) in layers
        .iter()
        .flat_map(|(site, spec)| site.each(key, section(spec)))
    {
        match all.iter_mut().find(|(_, old)| name(old) == name(entry)) {
            Some(old) => *old = (site, entry),
            None => all.push((site, entry)),
        }
    }
    all
}

fn excuses(layers: &[(Site, &Spec)], ledger: &mut Ledger) -> Excuses {
    let mut excuses = Excuses::default();
    for (site, source) in layers
        .iter()
        .flat_map(|(site, spec)| site.each("otherReleases", &spec.other_releases))
    {
        match Path::compile(source) {
            Ok(path) => excuses.0.push(path::names(&path)),
            Err(error) => ledger.judge(&site, Judgement::Wrong(error.cause)),
        }
    }
    excuses
}

impl Checker<'_> {
    /// Whether there is time for one more.
    pub fn take_step(&mut self) -> bool {
        self.steps += 1;
        self.steps <= MOST_STEPS && self.calls.len() <= MOST_CALLS
    }

    fn everything(&mut self, layers: &[(Site, &Spec)]) {
        let top = self.top.clone();
        self.variables
            .clone()
            .iter()
            .for_each(|(_, variable)| drop(self.variable(&variable.name)));
        self.related
            .clone()
            .iter()
            .for_each(|(_, entry)| drop(self.related(&entry.name)));
        for (site, spec) in layers {
            for (site, rule) in site.each("states", &spec.states) {
                self.test(&site.key("when"), &rule.when, &top);
                self.cel(
                    &site.key("messageExpression"),
                    &rule.message_expression,
                    &top,
                );
                self.cel(&site.key("nextExpression"), &rule.next_expression, &top);
            }
            self.columns_and_fields(site, &spec.columns, &spec.fields, &top);
        }
        // Last first, since a function that nothing calls may call earlier ones. What it is given is not known, and
        // taking that for anything would make the functions that it calls fit whatever they do.
        for (index, (_, function)) in self.functions.clone().iter().enumerate().rev() {
            if !self.calls.iter().any(|(called, ..)| *called == index) {
                self.call(
                    &function.name,
                    &vec![Shape::default(); function.params.len()],
                    index + 1,
                );
            }
        }
    }

    /// The result of one of the Printer's first `visible` functions, if `name` is one.
    pub fn call(&mut self, name: &str, arguments: &[Shape], visible: usize) -> Option<Shape> {
        let index = self
            .functions
            .iter()
            .take(visible)
            .rposition(|(_, function)| function.name == name)?;
        if let Some((.., result)) = self
            .calls
            .iter()
            .find(|(called, given, _)| *called == index && given == arguments)
        {
            return Some(result.clone());
        }
        let (site, function) = self.functions[index].clone();
        let mut scope = Scope {
            functions: index,
            ..self.top.clone()
        };
        scope.locals.extend(
            function
                .params
                .iter()
                .cloned()
                .zip(arguments.iter().cloned()),
        );
        let result = cel::follow(&function.expression, &site.key("expression"), &scope, self);
        self.calls.push((index, arguments.to_vec(), result.clone()));
        Some(result)
    }

    pub fn variable(&mut self, name: &str) -> Shape {
        self.once("variables", name, |checker| {
            let (site, variable) = checker
                .variables
                .iter()
                .find(|(_, variable)| variable.name == name)?
                .clone();
            Some(cel::follow(
                &variable.expression,
                &site.key("expression"),
                &checker.top.clone(),
                checker,
            ))
        })
    }

    pub fn related(&mut self, name: &str) -> Shape {
        self.once("related", name, |checker| {
            let (site, entry) = checker
                .related
                .iter()
                .find(|(_, entry)| entry.name == name)?
                .clone();
            Some(checker.related_object(&site, entry).listed())
        })
    }

    /// An unknown name, or one that leads back to itself, is anything. The compiler reports both.
    fn once(
        &mut self,
        section: &'static str,
        name: &str,
        work: impl FnOnce(&mut Self) -> Option<Shape>,
    ) -> Shape {
        let key = (section, name.to_owned());
        if let Some(settled) = self.settled.get(&key) {
            return settled.clone();
        }
        self.settled.insert(key.clone(), Shape::any());
        let shape = work(self).unwrap_or_else(Shape::any);
        self.settled.insert(key, shape.clone());
        shape
    }

    fn related_object(&mut self, site: &Site, entry: &spec::Related) -> Shape {
        const SELECTOR: (&[Sort], &str) = (&[Sort::Text, Sort::Map], "a string or a map");
        const OBJECTS: (&[Sort], &str) = (&[Sort::Map], "objects");
        let mut references = Shape::default();
        for (key, source, (sorts, wanted)) in [
            ("selector", &entry.selector, SELECTOR),
            ("fieldSelector", &entry.field_selector, SELECTOR),
            ("ownedBy", &entry.owned_by, OBJECTS),
            ("owns", &entry.owns, OBJECTS),
            ("refs", &entry.refs, (SELECTOR.0, "names or references")),
        ] {
            let site = site.key(key);
            let Some(shape) = self.cel(&site, source, &self.top.clone()) else {
                continue;
            };
            let shape = if key.ends_with("elector") {
                shape
            } else {
                shape.one_or_many()
            };
            self.expect(&site, &shape, sorts, || {
                format!("{key} takes {wanted}, not {}", shape.words())
            });
            if key == "refs" {
                references = shape;
            }
        }
        if !references.may_be(Sort::Text) {
            self.ledger.judge_within(
                &site.key("refs"),
                0,
                select::field(&references, "name", &self.excuses, "").1,
                || None,
            );
        }
        let declared = entry
            .kind
            .as_ref()
            .map(|kind| GroupKind::new(&entry.group, kind));
        let object = kinds::related(site, declared, &references, self.schemas, self.ledger);
        self.test(
            &site.key("filter"),
            &entry.filter,
            &self.top.with_element(object.clone(), None),
        );
        object
    }

    fn columns_and_fields(
        &mut self,
        site: &Site,
        columns: &[spec::Column],
        fields: &[spec::Field],
        scope: &Scope,
    ) {
        site.each("columns", columns)
            .into_iter()
            .for_each(|(site, column)| self.field(&site, &column.into(), scope));
        site.each("fields", fields)
            .into_iter()
            .for_each(|(site, field)| self.field(&site, field, scope));
    }

    fn field(&mut self, site: &Site, field: &spec::Field, outer: &Scope) {
        self.test(&site.key("when"), &field.when, outer);
        let elements = self.path(&site.key("each"), &field.each, outer);
        let elements =
            elements.or(self.cel(&site.key("eachExpression"), &field.each_expression, outer));
        let mut scope = match elements {
            Some(elements) => outer.with_element(elements.one_or_many(), field.alias.as_deref()),
            None => outer.clone(),
        };
        for (site, variable) in site.each("variables", &field.variables) {
            let shape = cel::follow(&variable.expression, &site.key("expression"), &scope, self);
            scope.variables.push((variable.name.clone(), shape));
        }
        let matches = self.path(&site.key("jsonPath"), &field.json_path, &scope);
        let value = matches.map(|matches| matches.one_or_many().listed());
        if let Some(value) = value.or(self.cel(&site.key("expression"), &field.expression, &scope))
        {
            self.ledger
                .judge(&site.key("type"), shown_as(field.shown_as, &value));
        }
        self.cel(
            &site.key("titleExpression"),
            &field.title_expression,
            &scope,
        );
        self.columns_and_fields(site, &field.columns, &field.fields, &scope);
    }

    fn path(&mut self, site: &Site, source: &Option<String>, scope: &Scope) -> Option<Shape> {
        Some(path::follow(
            source.as_ref()?,
            &scope.start,
            site,
            &self.excuses,
            self.ledger,
        ))
    }

    fn cel(&mut self, site: &Site, source: &Option<String>, scope: &Scope) -> Option<Shape> {
        Some(cel::follow(source.as_ref()?, site, scope, self).plain())
    }

    fn test(&mut self, site: &Site, source: &Option<String>, scope: &Scope) {
        if let Some(shape) = self.cel(site, source, scope) {
            self.expect(site, &shape, &[Sort::Bool], || {
                format!("this must be true or false, not {}", shape.words())
            });
        }
    }

    fn expect(
        &mut self,
        site: &Site,
        shape: &Shape,
        sorts: &[Sort],
        cause: impl FnOnce() -> String,
    ) {
        let fits = sorts.iter().any(|sort| shape.may_be(*sort));
        self.ledger.judge(
            site,
            if fits {
                Judgement::Fits
            } else {
                Judgement::Wrong(cause())
            },
        );
    }
}

/// Whether a value could be shown as this type.
fn shown_as(shown_as: Type, value: &Shape) -> Judgement {
    let one = value.one_or_many();
    let fits = |form: &Form| {
        // Free text may spell anything. What a schema declares as a string is no number, and a word is no date.
        let (is_declared, is_word, is_time) = match form {
            Form::Text(node) => (
                true,
                !node.get("enum").is_empty(),
                node.get("format").str().starts_with("date"),
            ),
            _ => (false, false, false),
        };
        match (shown_as, form.sort()) {
            (Type::String | Type::List | Type::Lines, _) | (_, Sort::Any) => true,
            (Type::Integer | Type::Number, Sort::Text) => !is_declared,
            (Type::Boolean, Sort::Text) => !is_time,
            (Type::Date | Type::Age, Sort::Text) => !is_word,
            (_, Sort::Text) => !is_word && !is_time,
            (Type::Boolean, sort) => sort == Sort::Bool,
            (Type::Selector, sort) => sort == Sort::Map,
            (Type::Date | Type::Age, _) => false,
            (_, sort) => matches!(sort, Sort::Int | Sort::Double),
        }
    };
    let name = serde_json::to_value(shown_as).unwrap_or_default();
    if shown_as == Type::Usage && !value.may_be(Sort::List) {
        Judgement::Wrong(format!(
            "the type {name} takes [used, total], not {}",
            value.words()
        ))
    } else if one.is_absent() || one.forms().iter().any(fits) {
        Judgement::Fits
    } else {
        let words = match one.forms() {
            [Form::Text(node), ..] if node.get("format").str().starts_with("date") => {
                "a date".to_owned()
            }
            _ => one.words(),
        };
        Judgement::Wrong(format!(
            "the type {name} does not fit the value, which is {words}"
        ))
    }
}
