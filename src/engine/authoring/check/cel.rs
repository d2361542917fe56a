//! Follows a CEL expression through shapes.

use std::collections::BTreeMap;

use cel::IdedExpr;
use cel::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, MapExpr, SourceInfo,
    operators as op,
};

use super::ledger::{Site, find_word};
use super::printer::{Checker, Scope};
use super::select::{self, Judgement};
use super::shape::{Form, Shape, Sort};
use super::signatures;
use crate::engine::expr::{self, Read};

pub fn follow(source: &str, site: &Site, scope: &Scope, checker: &mut Checker<'_>) -> Shape {
    // Variables and functions lead from one expression into the next.
    stacker::maybe_grow(4 << 20, 16 << 20, || {
        let Some(parsed) = checker.ledger.parsed(source) else {
            return Shape::any();
        };
        let (tree, places) = &*parsed;
        Follower {
            site,
            places,
            scope: scope.clone(),
            checker,
            type_tests: 0,
        }
        .shape(tree)
    })
}

struct Follower<'a, 'c> {
    site: &'a Site,
    places: &'a SourceInfo,
    scope: Scope,
    checker: &'a mut Checker<'c>,
    /// How often `type(x)` has been met. What follows one may be meant for another type than the schemas allow.
    type_tests: usize,
}

impl Follower<'_, '_> {
    /// `word` is the text to point at, which stands at or after the node's own position.
    fn judge(&mut self, id: u64, word: &str, judgement: Judgement) {
        let source = &self.places.source;
        self.checker
            .ledger
            .judge_within(self.site, id, judgement, || {
                let start = self
                    .places
                    .offset_for(id)
                    .map_or(0, |(start, _)| start as usize);
                let start = source
                    .get(..start)
                    .map_or(start, |before| before.chars().count());
                Some((
                    source.clone(),
                    find_word(source, start, word).unwrap_or(start),
                ))
            });
    }

    fn judge_types(&mut self, id: u64, judgement: Judgement) {
        if self.type_tests == 0 {
            self.judge(id, "", judgement);
        }
    }

    fn shape(&mut self, tree: &IdedExpr) -> Shape {
        if !self.checker.take_step() {
            return Shape::any();
        }
        match expr::read_of(tree) {
            Some((read, false)) => return self.read(&read),
            Some((read, true)) => return self.read(&read).unwrapped().optional(),
            None => {}
        }
        match &tree.expr {
            Expr::Ident(name) => self.scope.local(name),
            Expr::Literal(LiteralValue::Boolean(_)) => Sort::Bool.into(),
            Expr::Literal(LiteralValue::Int(_)) => Sort::Int.into(),
            Expr::Literal(LiteralValue::Double(_)) => Sort::Double.into(),
            Expr::Literal(LiteralValue::String(_)) => Sort::Text.into(),
            Expr::Literal(LiteralValue::Null) => Shape::default(),
            Expr::Select(select) => {
                let holder = self.shape(&select.operand);
                let found = self.field(tree.id, &holder, &select.field);
                if select.test {
                    Sort::Bool.into()
                } else {
                    found
                }
            }
            Expr::List(list) => {
                let elements =
                    list.elements.iter().enumerate().map(|(index, element)| {
                        match self.shape(element) {
                            shape if list.optional_indices.contains(&index) => shape.unwrapped(),
                            shape => shape,
                        }
                    });
                elements.collect::<Shape>().listed()
            }
            Expr::Map(map) => self.map(map),
            Expr::Call(call) => self.call(tree.id, call),
            Expr::Comprehension(each) => self.comprehension(tree.id, each),
            _ => Shape::any(),
        }
    }

    fn read(&mut self, read: &Read) -> Shape {
        match read {
            Read::Variable(name) => self
                .scope
                .variable(name)
                .unwrap_or_else(|| self.checker.variable(name)),
            Read::Related(name) => self.checker.related(name),
        }
    }

    /// A field of an optional is optional too.
    fn field(&mut self, id: u64, holder: &Shape, name: &str) -> Shape {
        let inner = holder.unwrapped();
        let (found, judgement) = select::field(
            &inner,
            name,
            &self.checker.excuses,
            "; use [0] or .map(x, ...)",
        );
        if self.type_tests == 0 || inner.may_be(Sort::Map) {
            self.judge(id, name, judgement);
        }
        as_optional_as(holder, found)
    }

    fn map(&mut self, map: &MapExpr) -> Shape {
        let mut fields = Some(BTreeMap::new());
        for entry in &map.entries {
            let EntryExpr::MapEntry(entry) = &entry.expr else {
                continue;
            };
            self.shape(&entry.key);
            let value = self.shape(&entry.value);
            match (text_of(&entry.key), &mut fields) {
                (Some(key), Some(fields)) => {
                    fields.insert(
                        key.to_owned(),
                        if entry.optional {
                            value.unwrapped()
                        } else {
                            value
                        },
                    );
                }
                _ => fields = None,
            }
        }
        fields.map_or(Form::Some(Sort::Map), Form::Record).into()
    }

    fn comprehension(&mut self, id: u64, each: &ComprehensionExpr) -> Shape {
        let range = self.shape(&each.iter_range);
        let keys = if range.may_be(Sort::Map) && !range.is_absent() {
            Sort::Text.into()
        } else {
            Shape::default()
        };
        // Only a written map can have keys that are not strings.
        let keys = if range.forms().contains(&Form::Some(Sort::Map)) {
            Shape::any()
        } else {
            keys
        };
        let fits = range.may_be(Sort::List) || range.may_be(Sort::Map);
        let advice = select::conversion(std::slice::from_ref(&range));
        let misfit = || {
            Judgement::Wrong(format!(
                "only a list or a map can be looped over, not {}{advice}",
                range.words()
            ))
        };
        self.judge_types(id, if fits { Judgement::Fits } else { misfit() });

        let (start, outer) = (self.shape(&each.accu_init), self.scope.locals.len());
        let element = if fits {
            range.elements().or(&keys)
        } else {
            Shape::any()
        };
        self.scope.locals.extend([
            (each.iter_var.clone(), element),
            (each.accu_var.clone(), start.clone()),
        ]);
        // `cel.bind` and its like are loops of no turns.
        if !each.iter_var.starts_with('#') {
            let after = self.shape(&each.loop_step).or(&start);
            self.scope.locals.push((each.accu_var.clone(), after));
        }
        let result = self.shape(&each.result);
        self.scope.locals.truncate(outer);
        result
    }

    fn call(&mut self, id: u64, call: &CallExpr) -> Shape {
        let namespace = call.target.as_ref().and_then(|target| match &target.expr {
            Expr::Ident(name) if !self.scope.locals.iter().any(|(local, _)| local == name) => {
                Some(name)
            }
            _ => None,
        });
        let name = namespace.map_or_else(
            || call.func_name.clone(),
            |space| format!("{space}.{}", call.func_name),
        );
        let target = call.target.as_deref().filter(|_| namespace.is_none());
        let trees: Vec<&IdedExpr> = target.into_iter().chain(&call.args).collect();
        let mut shapes: Vec<Shape> = trees.iter().map(|tree| self.shape(tree)).collect();
        self.type_tests += usize::from(name == "type");
        if let Some(result) = self.checker.call(&name, &shapes, self.scope.functions) {
            return result;
        }
        match (name.as_str(), trees.as_slice(), shapes.as_slice()) {
            (op::INDEX, [_, key], [holder, _]) => return self.index(id, holder, key),
            (op::OPT_INDEX | op::OPT_SELECT, [_, key], [holder, _]) => {
                return self.index(id, &holder.unwrapped(), key).optional();
            }
            (op::CONDITIONAL, _, [test, yes, no]) => {
                let advice = select::conversion(std::slice::from_ref(test));
                let misfit = || {
                    Judgement::Wrong(format!(
                        "a test must be true or false, not {}{advice}",
                        test.words()
                    ))
                };
                self.judge_types(
                    id,
                    if test.may_be(Sort::Bool) {
                        Judgement::Fits
                    } else {
                        misfit()
                    },
                );
                return yes.or(no);
            }
            (op::EQUALS | op::NOT_EQUALS, [left, right], [a, b]) => {
                self.judge_types(id, select::equality(a, b));
                self.value(a, right);
                self.value(b, left);
                return Sort::Bool.into();
            }
            (op::IN, [sought, among], [a, b]) if b.may_be(Sort::List) || b.may_be(Sort::Map) => {
                self.membership(id, (sought, a), (among, b));
                return Sort::Bool.into();
            }
            _ if expr::is_library_function(&name) => {
                shapes = shapes.iter().map(Shape::plain).collect()
            }
            _ => {}
        }
        let (result, judgement) = signatures::call(&name, &shapes);
        self.judge_types(id, judgement);
        result
    }

    fn index(&mut self, id: u64, holder: &Shape, key: &IdedExpr) -> Shape {
        let inner = holder.unwrapped();
        match &key.expr {
            Expr::Literal(LiteralValue::String(name)) => self.field(id, holder, name.inner()),
            Expr::Literal(LiteralValue::Int(_))
                if !inner.forms().contains(&Form::Some(Sort::Map)) =>
            {
                let fits = inner.may_be(Sort::List);
                let misfit = || Judgement::Wrong(format!("this is {}, not a list", inner.words()));
                self.judge_types(id, if fits { Judgement::Fits } else { misfit() });
                as_optional_as(holder, if fits { inner.elements() } else { Shape::any() })
            }
            _ => as_optional_as(holder, inner.children()),
        }
    }

    fn membership(
        &mut self,
        id: u64,
        (sought, sought_shape): (&IdedExpr, &Shape),
        (among, holder): (&IdedExpr, &Shape),
    ) {
        if !holder.may_be(Sort::Map) {
            self.judge_types(id, select::equality(sought_shape, &holder.elements()));
            self.value(&holder.elements(), sought);
        } else if let Some(name) = text_of(sought).filter(|_| !holder.may_be(Sort::List)) {
            self.field(sought.id, holder, name);
        }
        if let Expr::List(list) = &among.expr {
            list.elements
                .iter()
                .for_each(|element| self.value(sought_shape, element));
        }
    }

    /// Checks a string that is compared with a field against the values that the field may have.
    fn value(&mut self, field: &Shape, other: &IdedExpr) {
        if let Some(text) = text_of(other) {
            self.judge(
                other.id,
                text,
                select::value(field, text, &self.checker.excuses),
            );
        }
    }
}

fn as_optional_as(holder: &Shape, found: Shape) -> Shape {
    holder.flat_map(|form| {
        if form.sort() == Sort::Optional {
            found.clone().optional()
        } else {
            found.clone()
        }
    })
}

fn text_of(tree: &IdedExpr) -> Option<&str> {
    if let Expr::Literal(LiteralValue::String(text)) = &tree.expr {
        Some(text.inner())
    } else {
        None
    }
}
