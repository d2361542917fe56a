//! Works out the shape of a JSONPath's matches, and judges each step on the way.

use std::collections::BTreeSet;

use jsonpath_rust::parser::model::{
    Comparable, Comparison, Filter, FilterAtom, FnArg, Literal, Segment, Selector, SingularQuery,
    SingularQuerySegment, Test, TestFunction,
};

use super::judgement::{Judgement, Judgements, Part, find_word};
use super::other_releases::OtherReleases;
use super::shape::{Form, Shape};
use super::{compare, field};
use crate::engine::expr::{CelType, Path, check_regex};
use crate::engine::printer::{InExpression, Site};

/// Checks the path at `site`, which starts at `root`, and returns the shape of one match.
pub fn check(
    source: &str,
    site: &Site,
    root: &Shape,
    other_releases: &OtherReleases,
    judgements: &mut Judgements,
) -> Shape {
    // The compiler reports a syntax error.
    let Ok(path) = Path::compile(source) else {
        return Shape::any();
    };
    let mut visitor = PathVisitor {
        source,
        site,
        root,
        other_releases,
        judgements,
        cursor: 0,
        steps_judged: 0,
    };
    visitor.segments(root, &path.query.segments)
}

struct PathVisitor<'a> {
    source: &'a str,
    site: &'a Site,
    root: &'a Shape,
    other_releases: &'a OtherReleases,
    judgements: &'a mut Judgements,
    /// A parsed path has no positions, so its words are found again in `source`, from left to
    /// right. This is the offset of the character after the last one found.
    cursor: usize,
    steps_judged: u64,
}

impl PathVisitor<'_> {
    /// Records a judgement of the next step. An error points at the next `word` in the source.
    fn judge(&mut self, word: &str, judgement: Judgement) {
        let mut offset = self.cursor;
        if let Some(start) = find_word(self.source, self.cursor, word) {
            offset = start;
            self.cursor = start + word.chars().count();
        }
        self.steps_judged += 1;
        let part = Part::Node(self.steps_judged);
        self.judgements.record_part(self.site, part, judgement, || {
            let source = self.source.to_owned();
            Some(InExpression { source, offset })
        });
    }

    fn segments(&mut self, start: &Shape, segments: &[Segment]) -> Shape {
        let mut shape = start.clone();
        for segment in segments {
            shape = self.segment(&shape, segment);
        }
        shape
    }

    fn segment(&mut self, holder: &Shape, segment: &Segment) -> Shape {
        match segment {
            Segment::Descendant(inner) => self.segment(&descendants(holder), inner),
            Segment::Selector(selector) => self.selector(holder, selector),
            Segment::Selectors(selectors) => selectors
                .iter()
                .map(|selector| self.selector(holder, selector))
                .collect(),
        }
    }

    fn selector(&mut self, holder: &Shape, selector: &Selector) -> Shape {
        match selector {
            Selector::Name(name) => self.field(holder, name),
            Selector::Index(_) | Selector::Slice(..) => self.elements(holder),
            Selector::Wildcard => self.children(holder),
            Selector::Filter(filter) => {
                let children = self.children(holder);
                self.filter(&children, filter);
                children
            }
        }
    }

    fn field(&mut self, holder: &Shape, name: &str) -> Shape {
        let (found, mut judgement) =
            field::select(holder, name, self.other_releases, "; put [*] before it");
        if let Judgement::Wrong(cause) = &mut judgement {
            cause.push_str(self.hint(holder, name));
        }
        // The dots in a name may be escaped in the source, so only its first part is looked for.
        self.judge(name.split('.').next().unwrap_or(name), judgement);
        found
    }

    /// Advice on the mistakes that people often make with a path, as the end of a sentence.
    fn hint(&self, holder: &Shape, name: &str) -> &'static str {
        let label_value = Form::Opaque(CelType::Text);
        if holder.forms().iter().all(|form| *form == label_value) {
            return "; write a key that has dots as ['example.com/key']";
        }
        if self.steps_judged > 0 {
            return "";
        }
        match name {
            "self" | "item" | "variables" | "related" => {
                "; for CEL, use expression instead of a path"
            }
            "metadata" | "spec" | "status" if !holder.forms().iter().any(is_object_root) => {
                "; inside each, a path starts at the element"
            }
            _ => "",
        }
    }

    /// The step of an index or a slice, which needs a list.
    fn elements(&mut self, holder: &Shape) -> Shape {
        if self.expect_container(holder, &[CelType::List]) {
            holder.elements()
        } else {
            Shape::any()
        }
    }

    /// The step of a wildcard or a filter, which needs a list or a map.
    fn children(&mut self, holder: &Shape) -> Shape {
        if self.expect_container(holder, &[CelType::List, CelType::Map]) {
            holder.children()
        } else {
            Shape::any()
        }
    }

    /// Judges whether `holder` may have one of these types, and returns the answer too.
    fn expect_container(&mut self, holder: &Shape, types: &[CelType]) -> bool {
        let fits = holder.may_be_one_of(types);
        let judgement = if fits {
            Judgement::Fits
        } else {
            Judgement::Wrong(format!("this is {}, not a list", holder.describe()))
        };
        let word = if self.source.contains('[') { "[" } else { "*" };
        self.judge(word, judgement);
        fits
    }

    /// `current` is the shape of `@`, here and below.
    fn filter(&mut self, current: &Shape, filter: &Filter) {
        match filter {
            Filter::Or(parts) | Filter::And(parts) => {
                for part in parts {
                    self.filter(current, part);
                }
            }
            Filter::Atom(FilterAtom::Filter { expr, .. }) => self.filter(current, expr),
            Filter::Atom(FilterAtom::Test { expr, .. }) => self.test(current, expr),
            Filter::Atom(FilterAtom::Comparison(comparison)) => {
                self.comparison(current, comparison);
            }
        }
    }

    fn comparison(&mut self, current: &Shape, comparison: &Comparison) {
        let (left, right) = comparison.vals();
        let left_shape = self.comparable(current, left);
        let right_shape = self.comparable(current, right);
        let judgement = compare::equality(&left_shape, &right_shape);
        if judgement == Judgement::Fits
            && let Comparable::Literal(Literal::String(text)) = right
        {
            let judgement = compare::enum_value(&left_shape, text, self.other_releases);
            self.judge(text, judgement);
        } else {
            self.judge("", judgement);
        }
    }

    fn test(&mut self, current: &Shape, test: &Test) {
        match test {
            Test::RelQuery(segments) => {
                self.segments(current, segments);
            }
            Test::AbsQuery(query) => {
                self.segments(self.root, &query.segments);
            }
            Test::Function(function) => self.function(current, function),
        }
    }

    fn function(&mut self, current: &Shape, function: &TestFunction) {
        let arguments: Vec<&FnArg> = match function {
            TestFunction::Custom(_, arguments) => arguments.iter().collect(),
            TestFunction::Length(argument) => vec![argument],
            TestFunction::Value(argument) | TestFunction::Count(argument) => vec![argument],
            TestFunction::Search(text, pattern) | TestFunction::Match(text, pattern) => {
                vec![text, pattern]
            }
        };
        for argument in arguments {
            match argument {
                FnArg::Test(test) => self.test(current, test),
                FnArg::Filter(filter) => self.filter(current, filter),
                FnArg::Literal(_) => {}
            }
        }
        if let TestFunction::Search(_, pattern) | TestFunction::Match(_, pattern) = function
            && let FnArg::Literal(Literal::String(pattern)) = pattern
            && let Err(cause) = check_regex(pattern)
        {
            self.judge(pattern, Judgement::Wrong(cause));
        }
    }

    /// The shape of one side of a comparison.
    fn comparable(&mut self, current: &Shape, comparable: &Comparable) -> Shape {
        match comparable {
            Comparable::Literal(Literal::String(_)) => CelType::Text.into(),
            Comparable::Literal(Literal::Bool(_)) => CelType::Bool.into(),
            Comparable::Literal(Literal::Int(_) | Literal::Float(_)) => CelType::Int.into(),
            Comparable::Literal(Literal::Null) => Shape::absent(),
            Comparable::Function(function) => {
                self.function(current, function);
                Shape::any()
            }
            Comparable::SingularQuery(SingularQuery::Current(steps)) => self.query(current, steps),
            Comparable::SingularQuery(SingularQuery::Root(steps)) => self.query(self.root, steps),
        }
    }

    fn query(&mut self, start: &Shape, steps: &[SingularQuerySegment]) -> Shape {
        let mut shape = start.clone();
        for step in steps {
            shape = match step {
                SingularQuerySegment::Name(name) => self.field(&shape, name),
                SingularQuerySegment::Index(_) => self.elements(&shape),
            };
        }
        shape
    }
}

fn is_object_root(form: &Form) -> bool {
    matches!(form, Form::Object(node) if node.is_root())
}

/// What `..` searches: a value, and all the maps and lists below it.
fn descendants(top: &Shape) -> Shape {
    let mut found = Vec::new();
    let mut waiting = top.forms().to_vec();
    // A schema may contain itself, so each definition is entered only once.
    let mut entered = BTreeSet::new();
    while let Some(form) = waiting.pop() {
        match &form {
            Form::Object(node) if !entered.insert(node.identity()) => {}
            Form::Object(_) | Form::Record(_) | Form::List(_) => {
                let shape = Shape::from(form);
                waiting.extend_from_slice(shape.children().forms());
                found.push(shape);
            }
            Form::Opaque(CelType::Any | CelType::Map | CelType::List) => return Shape::any(),
            _ => {}
        }
    }
    found.into_iter().collect()
}
