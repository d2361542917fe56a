//! Works out the shape of a CEL expression's result, and judges each node on the way.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::slice;

use cel::IdedExpr;
use cel::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, ListExpr, LiteralValue, MapExpr, SourceInfo,
    operators as op,
};

use super::environment::Environment;
use super::judgement::{Judgement, Part, find_word};
use super::printer::Checker;
use super::shape::{Form, Shape};
use super::{compare, field, signatures};
use crate::engine::expr::{self, Argument, Cel, CelType, Read};
use crate::engine::printer::{InExpression, Site};

/// Checking one expression leads into the variables and functions that it uses, so the recursion
/// can be deep. With less stack left than the first size, another of the second size is made.
const STACK_RESERVE: usize = 4 << 20;
const STACK_GROWTH: usize = 16 << 20;

/// Checks the expression at `site`, and returns the shape of its result.
pub fn check(
    source: &str,
    site: &Site,
    environment: Environment,
    checker: &mut Checker<'_>,
) -> Shape {
    stacker::maybe_grow(STACK_RESERVE, STACK_GROWTH, || {
        // The compiler reports a syntax error.
        let Some(parsed) = checker.parsed.parse(source) else {
            return Shape::any();
        };
        let (tree, source_info) = &*parsed;
        let mut visitor = CelVisitor {
            site,
            source_info,
            environment,
            checker,
            has_type_test: false,
        };
        visitor.shape(tree)
    })
}

/// Syntax trees by their source, so that a function is parsed once however often it is called.
#[derive(Default)]
pub struct ParseCache(BTreeMap<String, Option<Rc<(IdedExpr, SourceInfo)>>>);

impl ParseCache {
    fn parse(&mut self, source: &str) -> Option<Rc<(IdedExpr, SourceInfo)>> {
        if let Some(parsed) = self.0.get(source) {
            return parsed.clone();
        }
        let parsed = Cel::parse(source).ok().map(Rc::new);
        self.0.insert(source.to_owned(), parsed.clone());
        parsed
    }
}

struct CelVisitor<'a, 'c> {
    site: &'a Site,
    source_info: &'a SourceInfo,
    environment: Environment,
    checker: &'a mut Checker<'c>,
    /// Whether a `type(x)` has been met. What follows one may be meant for a type that the schemas
    /// at hand do not allow, so types are not judged from there on.
    has_type_test: bool,
}

/// An argument of a call.
struct Operand<'a> {
    tree: &'a IdedExpr,
    shape: &'a Shape,
}

impl CelVisitor<'_, '_> {
    /// Records a judgement of the node `id`. An error points at the next `word` from that node on.
    fn judge(&mut self, id: u64, word: &str, judgement: Judgement) {
        let source_info = self.source_info;
        self.checker
            .judgements
            .record_part(self.site, Part::Node(id), judgement, || {
                Some(locate(source_info, id, word))
            });
    }

    fn judge_types(&mut self, id: u64, judgement: Judgement) {
        if !self.has_type_test {
            self.judge(id, "", judgement);
        }
    }

    fn shape(&mut self, tree: &IdedExpr) -> Shape {
        if !self.checker.take_step() {
            return Shape::any();
        }
        if let Some((read, is_optional)) = expr::read_of(tree) {
            let shape = self.read(&read);
            return if is_optional {
                shape.unwrapped().optional()
            } else {
                shape
            };
        }
        match &tree.expr {
            Expr::Ident(name) => self.environment.local(name).unwrap_or_else(Shape::any),
            Expr::Literal(LiteralValue::Boolean(_)) => CelType::Bool.into(),
            Expr::Literal(LiteralValue::Int(_)) => CelType::Int.into(),
            Expr::Literal(LiteralValue::Double(_)) => CelType::Double.into(),
            Expr::Literal(LiteralValue::String(_)) => CelType::Text.into(),
            Expr::Literal(LiteralValue::Null) => Shape::absent(),
            Expr::Select(select) => {
                let holder = self.shape(&select.operand);
                let found = self.field(tree.id, &holder, &select.field);
                // `has(a.b)` is parsed as a selection that only tests.
                if select.test {
                    CelType::Bool.into()
                } else {
                    found
                }
            }
            Expr::List(list) => self.list(list),
            Expr::Map(map) => self.map(map),
            Expr::Call(call) => self.call(tree.id, call),
            Expr::Comprehension(comprehension) => self.comprehension(tree.id, comprehension),
            _ => Shape::any(),
        }
    }

    /// The shape of `variables.NAME` or `related.NAME`.
    fn read(&mut self, read: &Read) -> Shape {
        match read {
            Read::Variable(name) => match self.environment.field_variable(name) {
                Some(shape) => shape,
                None => self.checker.variable(name),
            },
            Read::Related(name) => self.checker.related(name),
        }
    }

    fn field(&mut self, id: u64, holder: &Shape, name: &str) -> Shape {
        let inner = holder.unwrapped();
        let list_hint = "; use [0] or .map(x, ...)";
        let (found, judgement) =
            field::select(&inner, name, &self.checker.other_releases, list_hint);
        // A type test can excuse taking a list or a string for a map, but not a wrong name.
        if !self.has_type_test || inner.may_be(CelType::Map) {
            self.judge(id, name, judgement);
        }
        optional_like(holder, found)
    }

    fn list(&mut self, list: &ListExpr) -> Shape {
        let mut elements = Vec::new();
        for (index, element) in list.elements.iter().enumerate() {
            let shape = self.shape(element);
            // `[?x]` holds the value of the optional `x`, if it has one.
            if list.optional_indices.contains(&index) {
                elements.push(shape.unwrapped());
            } else {
                elements.push(shape);
            }
        }
        Shape::from_iter(elements).listed()
    }

    fn map(&mut self, map: &MapExpr) -> Shape {
        let mut fields = BTreeMap::new();
        let mut are_keys_known = true;
        for entry in &map.entries {
            let EntryExpr::MapEntry(entry) = &entry.expr else {
                continue;
            };
            self.shape(&entry.key);
            let mut value = self.shape(&entry.value);
            if entry.optional {
                value = value.unwrapped();
            }
            if let Some(key) = string_literal(&entry.key) {
                fields.insert(key.to_owned(), value);
            } else {
                are_keys_known = false;
            }
        }
        if are_keys_known {
            Form::Record(fields).into()
        } else {
            CelType::Map.into()
        }
    }

    /// The parser expands each macro, such as `map` or `all`, to a loop with an accumulator.
    fn comprehension(&mut self, id: u64, comprehension: &ComprehensionExpr) -> Shape {
        let range = self.shape(&comprehension.iter_range);
        let element = self.loop_variable(id, &range);
        let initial = self.shape(&comprehension.accu_init);

        let outer_locals = self.environment.locals.len();
        let accumulator = &comprehension.accu_var;
        self.environment.bind(&comprehension.iter_var, element);
        self.environment.bind(accumulator, initial.clone());
        // `cel.bind` and its like expand to a loop that never runs, whose variable starts with `#`.
        if !comprehension.iter_var.starts_with('#') {
            let after = self.shape(&comprehension.loop_step).or(&initial);
            self.environment.bind(accumulator, after);
        }
        let result = self.shape(&comprehension.result);
        self.environment.locals.truncate(outer_locals);
        result
    }

    /// Judges a loop over `range`, and returns the shape of a list's elements or a map's keys.
    fn loop_variable(&mut self, id: u64, range: &Shape) -> Shape {
        if !range.may_be_one_of(&[CelType::List, CelType::Map]) {
            let found = describe_with_hint(range);
            let cause = format!("only a list or a map can be looped over, not {found}");
            self.judge_types(id, Judgement::Wrong(cause));
            return Shape::any();
        }
        self.judge_types(id, Judgement::Fits);
        let keys = if may_have_any_keys(range) {
            Shape::any()
        } else if range.may_be(CelType::Map) && !range.is_absent() {
            CelType::Text.into()
        } else {
            Shape::absent()
        };
        range.elements().or(&keys)
    }

    fn call(&mut self, id: u64, call: &CallExpr) -> Shape {
        let (name, trees) = self.name_and_arguments(call);
        let mut shapes = Vec::new();
        for tree in &trees {
            shapes.push(self.shape(tree));
        }
        if name == "type" {
            self.has_type_test = true;
        }
        let visible = self.environment.visible_functions;
        if let Some(result) = self.checker.call(&name, &shapes, visible) {
            return result;
        }
        let mut operands = Vec::new();
        for (tree, shape) in trees.iter().zip(&shapes) {
            operands.push(Operand { tree, shape });
        }
        if let Some(result) = self.operator(id, &name, &operands) {
            return result;
        }
        for (position, tree) in trees.iter().enumerate() {
            let argument = Argument {
                function: &name,
                position,
                count: trees.len(),
            };
            self.constant(argument, tree);
        }
        if expr::is_library_function(&name) {
            shapes = shapes.iter().map(Shape::plain).collect();
        }
        let (result, judgement) = signatures::call(&name, &shapes);
        self.judge_types(id, judgement);
        result
    }

    /// Judges the strings that an argument writes out, by itself or as the branches of a `?:`.
    fn constant(&mut self, argument: Argument<'_>, tree: &IdedExpr) {
        if let Some(text) = string_literal(tree)
            && let Err(cause) = expr::check_constant(argument, text)
        {
            self.judge(tree.id, "", Judgement::Wrong(cause));
        } else if let Expr::Call(call) = &tree.expr
            && call.func_name == op::CONDITIONAL
        {
            for branch in call.args.iter().skip(1) {
                self.constant(argument, branch);
            }
        }
    }

    /// The target of a method is its first argument, unless it is a namespace, as in `math.abs(x)`.
    fn name_and_arguments<'t>(&self, call: &'t CallExpr) -> (String, Vec<&'t IdedExpr>) {
        let mut name = call.func_name.clone();
        let mut arguments = Vec::new();
        if let Some(target) = call.target.as_deref() {
            match &target.expr {
                Expr::Ident(namespace) if self.environment.local(namespace).is_none() => {
                    name = format!("{namespace}.{name}");
                }
                _ => arguments.push(target),
            }
        }
        arguments.extend(&call.args);
        (name, arguments)
    }

    /// The result of an operator that a signature cannot describe, if `name` is one.
    fn operator(&mut self, id: u64, name: &str, operands: &[Operand<'_>]) -> Option<Shape> {
        match (name, operands) {
            (op::INDEX, [holder, key]) => Some(self.index(id, holder.shape, key.tree)),
            (op::OPT_INDEX | op::OPT_SELECT, [holder, key]) => {
                let holder = holder.shape.unwrapped();
                Some(self.index(id, &holder, key.tree).optional())
            }
            (op::CONDITIONAL, [test, yes, no]) => {
                self.conditional_test(id, test.shape);
                Some(yes.shape.or(no.shape))
            }
            (op::EQUALS | op::NOT_EQUALS, [left, right]) => {
                self.judge_types(id, compare::equality(left.shape, right.shape));
                self.enum_value(left.shape, right.tree);
                self.enum_value(right.shape, left.tree);
                Some(CelType::Bool.into())
            }
            (op::IN, [sought, holder])
                if holder.shape.may_be_one_of(&[CelType::List, CelType::Map]) =>
            {
                self.membership(id, sought, holder);
                Some(CelType::Bool.into())
            }
            _ => None,
        }
    }

    fn conditional_test(&mut self, id: u64, test: &Shape) {
        let judgement = if test.may_be(CelType::Bool) {
            Judgement::Fits
        } else {
            let found = describe_with_hint(test);
            Judgement::Wrong(format!("a test must be true or false, not {found}"))
        };
        self.judge_types(id, judgement);
    }

    /// The shape of `holder[key]`.
    fn index(&mut self, id: u64, holder: &Shape, key: &IdedExpr) -> Shape {
        if let Some(name) = string_literal(key) {
            return self.field(id, holder, name);
        }
        let inner = holder.unwrapped();
        let is_number = matches!(key.expr, Expr::Literal(LiteralValue::Int(_)));
        let found = if !is_number || may_have_any_keys(&inner) {
            inner.children()
        } else if inner.may_be(CelType::List) {
            self.judge_types(id, Judgement::Fits);
            inner.elements()
        } else {
            let cause = format!("this is {}, not a list", inner.describe());
            self.judge_types(id, Judgement::Wrong(cause));
            Shape::any()
        };
        optional_like(holder, found)
    }

    /// Judges `sought in holder`, which looks for an element of a list or a key of a map.
    fn membership(&mut self, id: u64, sought: &Operand<'_>, holder: &Operand<'_>) {
        if !holder.shape.may_be(CelType::Map) {
            let elements = holder.shape.elements();
            self.judge_types(id, compare::equality(sought.shape, &elements));
            self.enum_value(&elements, sought.tree);
        } else if !holder.shape.may_be(CelType::List)
            && let Some(name) = string_literal(sought.tree)
        {
            self.field(sought.tree.id, holder.shape, name);
        }
        if let Expr::List(list) = &holder.tree.expr {
            for element in &list.elements {
                self.enum_value(sought.shape, element);
            }
        }
    }

    /// If `field` is compared with a string literal, judges whether the field allows that value.
    fn enum_value(&mut self, field: &Shape, other: &IdedExpr) {
        if let Some(text) = string_literal(other) {
            let judgement = compare::enum_value(field, text, &self.checker.other_releases);
            self.judge(other.id, text, judgement);
        }
    }
}

/// Finds the next `word` from the node `id` on, or else the node itself.
fn locate(source_info: &SourceInfo, id: u64, word: &str) -> InExpression {
    let source = &source_info.source;
    let (byte, _) = source_info.offset_for(id).unwrap_or_default();
    let start = match source.get(..byte as usize) {
        Some(before) => before.chars().count(),
        None => byte as usize,
    };
    InExpression {
        source: source.clone(),
        offset: find_word(source, start, word).unwrap_or(start),
    }
}

/// Makes `found` an optional where `holder` is one, since a part of an optional is optional too.
fn optional_like(holder: &Shape, found: Shape) -> Shape {
    holder.flat_map(|form| match form.cel_type() {
        CelType::Optional => found.clone().optional(),
        _ => found.clone(),
    })
}

/// Whether it may be a map that an expression computed. Only those have keys other than strings.
fn may_have_any_keys(shape: &Shape) -> bool {
    shape.forms().contains(&Form::Opaque(CelType::Map))
}

fn describe_with_hint(shape: &Shape) -> String {
    shape.describe() + compare::conversion_hint(slice::from_ref(shape))
}

fn string_literal(tree: &IdedExpr) -> Option<&str> {
    match &tree.expr {
        Expr::Literal(LiteralValue::String(text)) => Some(text.inner()),
        _ => None,
    }
}
