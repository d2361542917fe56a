//! Visits every expression of a Printer, with the names that it can see.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cel::ParseCache;
use super::environment::Environment;
use super::judgement::{Judgement, Judgements, Part};
use super::other_releases::OtherReleases;
use super::shape::{Form, Shape};
use super::{cel, field, kinds, path, shown_as};
use crate::base::object::GroupKind;
use crate::engine::authoring::Schemas;
use crate::engine::expr::CelType;
use crate::engine::printer::{Definition, Entry, KindPattern, Merged, Resolved, Site, spec};

/// Functions that call one another with ever new shapes take exponential time, so work is limited.
const MAX_STEPS: usize = 500_000;
const MAX_CALLS: usize = 2000;

pub fn check(
    resolved: &Resolved,
    schemas: &Schemas,
    judgements: &mut Judgements,
    parsed: &mut ParseCache,
) {
    let merged = Merged::of(resolved);
    let object = match &merged.matches {
        Some(Entry { site, value }) => kinds::matched(site, value, schemas, judgements),
        None => Shape::any(),
    };
    let mut checker = Checker {
        other_releases: OtherReleases::read(&merged.other_releases, judgements),
        judgements,
        parsed,
        schemas,
        merged: &merged,
        top_level: Environment::top_level(object, merged.functions.len()),
        variable_shapes: BTreeMap::new(),
        related_shapes: BTreeMap::new(),
        calls: Vec::new(),
        steps: 0,
    };
    checker.check_all(&resolved.lineage());
    if !checker.take_step() {
        let cause = "this Printer is too intricate to be checked in full".to_owned();
        judgements.record(&Site::spec(&resolved.definition), Judgement::Doubt(cause));
    }
}

/// The state of the check of one Printer.
pub struct Checker<'a> {
    pub judgements: &'a mut Judgements,
    pub parsed: &'a mut ParseCache,
    pub other_releases: OtherReleases,
    schemas: &'a Schemas,
    merged: &'a Merged<'a>,
    top_level: Environment,
    /// The shapes that have been worked out, by name. A name that is unknown or that leads back to
    /// itself may be anything; the compiler reports both.
    variable_shapes: BTreeMap<String, Shape>,
    related_shapes: BTreeMap<String, Shape>,
    calls: Vec<Call>,
    steps: usize,
}

/// A call of one of the Printer's functions that has been checked.
struct Call {
    /// The function's index in the merged list.
    function: usize,
    arguments: Vec<Shape>,
    result: Shape,
}

impl Checker<'_> {
    /// Counts one step of work, and returns whether it is within the limits.
    pub fn take_step(&mut self) -> bool {
        self.steps += 1;
        self.steps <= MAX_STEPS && self.calls.len() <= MAX_CALLS
    }

    fn check_all(&mut self, lineage: &[Arc<Definition>]) {
        let merged = self.merged;
        let top = self.top_level.clone();
        for variable in &merged.variables {
            self.variable(&variable.value.name);
        }
        for entry in &merged.related {
            self.related(&entry.value.name);
        }
        // Each definition is visited whole, since a field that is replaced here is used elsewhere.
        for definition in lineage.iter().rev() {
            let site = Site::spec(definition);
            let spec = definition.spec();
            for Entry { site, value: rule } in site.entries("states", &spec.states) {
                self.predicate(&site.key("when"), &rule.when, &top);
                let message = site.key("messageExpression");
                self.cel(&message, &rule.message_expression, &top);
                self.cel(&site.key("nextExpression"), &rule.next_expression, &top);
                self.cel(&site.key("sinceExpression"), &rule.since_expression, &top);
            }
            self.columns_and_fields(&site, &spec.columns, &spec.fields, &top);
        }
        self.check_uncalled_functions();
    }

    /// The last function goes first, since it may be the only caller of an earlier one.
    fn check_uncalled_functions(&mut self) {
        for (index, function) in self.merged.functions.iter().enumerate().rev() {
            if !self.calls.iter().any(|call| call.function == index) {
                // Absent arguments prove nothing either way. With arguments that might be anything,
                // the functions that this one calls would fit whatever they did.
                let arguments = vec![Shape::absent(); function.value.params.len()];
                self.call_at(index, &arguments);
            }
        }
    }

    /// The result of a call, if `name` is one of the Printer's first `visible` functions.
    pub fn call(&mut self, name: &str, arguments: &[Shape], visible: usize) -> Option<Shape> {
        let mut functions = self.merged.functions.iter().take(visible);
        let index = functions.rposition(|function| function.value.name == name)?;
        Some(self.call_at(index, arguments))
    }

    fn call_at(&mut self, index: usize, arguments: &[Shape]) -> Shape {
        for call in &self.calls {
            if call.function == index && call.arguments == arguments {
                return call.result.clone();
            }
        }
        let Entry { site, value } = &self.merged.functions[index];
        let mut environment = self.top_level.clone();
        environment.visible_functions = index;
        for (param, argument) in value.params.iter().zip(arguments) {
            environment.bind(param, argument.clone());
        }
        let site = site.key("expression");
        let result = cel::check(&value.expression, &site, environment, self);
        self.calls.push(Call {
            function: index,
            arguments: arguments.to_vec(),
            result: result.clone(),
        });
        result
    }

    /// The shape of `variables.NAME`. Its expression is checked on first use.
    pub fn variable(&mut self, name: &str) -> Shape {
        if let Some(shape) = self.variable_shapes.get(name) {
            return shape.clone();
        }
        let mut variables = self.merged.variables.iter();
        let Some(Entry { site, value }) = variables.rfind(|entry| entry.value.name == name) else {
            return Shape::any();
        };
        self.variable_shapes.insert(name.to_owned(), Shape::any());
        let site = site.key("expression");
        let shape = cel::check(&value.expression, &site, self.top_level.clone(), self);
        self.variable_shapes.insert(name.to_owned(), shape.clone());
        shape
    }

    /// The shape of `related.NAME`. Its entry is checked on first use.
    pub fn related(&mut self, name: &str) -> Shape {
        if let Some(shape) = self.related_shapes.get(name) {
            return shape.clone();
        }
        let mut entries = self.merged.related.iter();
        let Some(Entry { site, value }) = entries.rfind(|entry| entry.value.name == name) else {
            return Shape::any();
        };
        self.related_shapes.insert(name.to_owned(), Shape::any());
        let shape = self.related_entry(site, value).listed();
        self.related_shapes.insert(name.to_owned(), shape.clone());
        shape
    }

    /// Checks a related entry, and returns the shape of one object that it finds.
    fn related_entry(&mut self, site: &Site, entry: &spec::Related) -> Shape {
        let top = self.top_level.clone();
        for (key, source) in [
            ("kindExpression", &entry.kind_expression),
            ("selector", &entry.selector),
            ("fieldSelector", &entry.field_selector),
        ] {
            if let Some(shape) = self.cel(&site.key(key), source, &top) {
                let types = [CelType::Text, CelType::Map];
                self.expect(site, key, &shape, &types, "a string or a map");
            }
        }
        for (key, source) in [("ownedBy", &entry.owned_by), ("owns", &entry.owns)] {
            if let Some(shape) = self.cel(&site.key(key), source, &top) {
                self.expect(site, key, &shape.one_or_many(), &[CelType::Map], "objects");
            }
        }
        let reference = self.refs(site, entry, &top);
        let pattern =
            KindPattern::of_related(&entry.group, entry.kind.as_deref(), &entry.categories);
        let object = if let Some(pattern) = pattern {
            kinds::related_by_pattern(site, pattern, self.schemas, self.judgements)
        } else if let Some(kind) = &entry.kind {
            let declared = GroupKind::new(&entry.group, kind);
            kinds::related(site, &declared, &reference, self.schemas, self.judgements)
        } else {
            kinds::any_object()
        };
        let inside_filter = top.with_element(object.clone(), None);
        self.predicate(&site.key("filter"), &entry.filter, &inside_filter);
        object
    }

    /// Checks a related entry's `refs`, and returns the shape of one reference.
    fn refs(&mut self, site: &Site, entry: &spec::Related, top: &Environment) -> Shape {
        let refs = site.key("refs");
        let Some(shape) = self.cel(&refs, &entry.refs, top) else {
            return Shape::absent();
        };
        let reference = shape.one_or_many();
        let types = [CelType::Text, CelType::Map];
        self.expect(site, "refs", &reference, &types, "names or references");
        if !reference.may_be(CelType::Text) {
            let (_, has_name) = field::select(&reference, "name", &self.other_releases, "");
            // The parser numbers nodes from 1, so this is a place of its own.
            self.judgements
                .record_part(&refs, Part::Node(0), has_name, || None);
        }
        reference
    }

    /// Judges whether the value of `key` has one of these types. `wanted` names them in an error.
    fn expect(&mut self, entry: &Site, key: &str, shape: &Shape, types: &[CelType], wanted: &str) {
        let judgement = if shape.may_be_one_of(types) {
            Judgement::Fits
        } else {
            Judgement::Wrong(format!("{key} takes {wanted}, not {}", shape.describe()))
        };
        self.judgements.record(&entry.key(key), judgement);
    }

    fn columns_and_fields(
        &mut self,
        site: &Site,
        columns: &[spec::Column],
        fields: &[spec::Field],
        environment: &Environment,
    ) {
        for column in site.entries("columns", columns) {
            self.field(&column.site, &column.value.into(), environment);
        }
        for field in site.entries("fields", fields) {
            self.field(&field.site, field.value, environment);
        }
    }

    fn field(&mut self, site: &Site, field: &spec::Field, outer: &Environment) {
        self.predicate(&site.key("when"), &field.when, outer);
        let each_path = self.path(&site.key("each"), &field.each, outer);
        let each_cel = self.cel(&site.key("eachExpression"), &field.each_expression, outer);
        let mut inner = match each_path.or(each_cel) {
            Some(found) => self.inside_each(site, field, &found, outer),
            None => outer.clone(),
        };
        for Entry { site, value } in site.entries("variables", &field.variables) {
            let site = site.key("expression");
            let shape = cel::check(&value.expression, &site, inner.clone(), self);
            inner.field_variables.push((value.name.clone(), shape));
        }

        let matched = self.path(&site.key("jsonPath"), &field.json_path, &inner);
        let computed = self.cel(&site.key("expression"), &field.expression, &inner);
        let value = match matched {
            // Every match of a path is shown, so its value is a list.
            Some(matched) => Some(matched.one_or_many().listed()),
            None => computed,
        };
        if let Some(value) = value {
            let judgement = shown_as::judge(field.shown_as, &value);
            self.judgements.record(&site.key("type"), judgement);
        }
        let title = site.key("titleExpression");
        self.cel(&title, &field.title_expression, &inner);
        self.columns_and_fields(site, &field.columns, &field.fields, &inner);
    }

    /// The environment inside a field whose `each` has `found` this.
    fn inside_each(
        &mut self,
        site: &Site,
        field: &spec::Field,
        found: &Shape,
        outer: &Environment,
    ) -> Environment {
        let alias = field.alias.as_deref();
        let elements = found.one_or_many();
        let Some(key_name) = &field.key_as else {
            let judgement = if is_keyed_by_user(found) {
                let cause = "this map is taken as one element; add keyAs to go over its entries";
                Judgement::Doubt(cause.to_owned())
            } else {
                Judgement::Fits
            };
            let key = if field.each.is_some() {
                "each"
            } else {
                "eachExpression"
            };
            self.judgements.record(&site.key(key), judgement);
            return outer.with_element(elements, alias);
        };
        self.expect(site, "keyAs", &elements, &[CelType::Map], "a map");
        let mut inner = outer.with_element(elements.children(), alias);
        inner.bind(key_name, CelType::Text.into());
        inner
    }

    /// Checks a JSONPath if there is one, and returns the shape of a match.
    fn path(
        &mut self,
        site: &Site,
        source: &Option<String>,
        environment: &Environment,
    ) -> Option<Shape> {
        Some(path::check(
            source.as_ref()?,
            site,
            &environment.path_root,
            &self.other_releases,
            self.judgements,
        ))
    }

    /// Checks a CEL expression if there is one, and returns the shape of its result.
    fn cel(
        &mut self,
        site: &Site,
        source: &Option<String>,
        environment: &Environment,
    ) -> Option<Shape> {
        Some(cel::check(source.as_ref()?, site, environment.clone(), self).plain())
    }

    /// Checks a CEL expression that has to give a boolean, if there is one.
    fn predicate(&mut self, site: &Site, source: &Option<String>, environment: &Environment) {
        let Some(shape) = self.cel(site, source, environment) else {
            return;
        };
        let judgement = if shape.may_be(CelType::Bool) {
            Judgement::Fits
        } else {
            let found = shape.describe();
            Judgement::Wrong(format!("this must be true or false, not {found}"))
        };
        self.judgements.record(site, judgement);
    }
}

/// Whether it is always a map whose keys the user chooses, such as labels, and not itself an element.
fn is_keyed_by_user(shape: &Shape) -> bool {
    let is_keyed = |form: &Form| match form {
        Form::Object(node) => node.map_value().is_some() && !node.path.ends_with(['*', ']']),
        _ => false,
    };
    !shape.is_absent() && shape.forms().iter().all(is_keyed)
}
