//! Follows a JSONPath through shapes.

use std::collections::BTreeSet;

use jsonpath_rust::parser::model::{
    Comparable, Filter, FilterAtom, FnArg, Literal, Segment, Selector, SingularQuery,
    SingularQuerySegment, Test, TestFunction,
};

use super::ledger::{Ledger, Site, find_word};
use super::select::{self, Excuses, Judgement};
use super::shape::{Form, Shape, Sort};
use crate::engine::expr::Path;

/// The shape of the path's matches.
pub fn follow(
    source: &str,
    root: &Shape,
    site: &Site,
    excuses: &Excuses,
    ledger: &mut Ledger,
) -> Shape {
    let Ok(path) = Path::compile(source) else {
        return Shape::any();
    };
    Follower {
        source,
        root,
        site,
        excuses,
        ledger,
        cursor: 0,
        places: 0,
    }
    .segments(root, &path.query.segments)
}

/// The names in a path, such as `.spec.rules.name` or `..name`: the form that [`Excuses`] holds.
pub fn names(path: &Path) -> String {
    fn spell(segment: &Segment) -> String {
        match segment {
            Segment::Selector(Selector::Name(name)) => format!(".{name}"),
            Segment::Descendant(inner) => format!(".{}", spell(inner)),
            _ => String::new(),
        }
    }
    path.query.segments.iter().map(spell).collect()
}

struct Follower<'a> {
    source: &'a str,
    root: &'a Shape,
    site: &'a Site,
    excuses: &'a Excuses,
    ledger: &'a mut Ledger,
    /// A parsed path has no positions, so its words are found again from left to right.
    cursor: usize,
    places: u64,
}

impl Follower<'_> {
    fn judge(&mut self, word: &str, judgement: Judgement) {
        let found = find_word(self.source, self.cursor, word);
        let offset = found.unwrap_or(self.cursor);
        self.cursor = found.map_or(offset, |start| start + word.chars().count());
        self.places += 1;
        self.ledger
            .judge_within(self.site, self.places, judgement, || {
                Some((self.source.to_owned(), offset))
            });
    }

    fn segments(&mut self, start: &Shape, segments: &[Segment]) -> Shape {
        segments.iter().fold(start.clone(), |holder, segment| {
            self.segment(&holder, segment)
        })
    }

    fn segment(&mut self, holder: &Shape, segment: &Segment) -> Shape {
        match segment {
            Segment::Descendant(inner) => self.segment(&descendants(holder), inner),
            Segment::Selector(selector) => self.selector(holder, selector),
            Segment::Selectors(selectors) => selectors
                .iter()
                .map(|one| self.selector(holder, one))
                .collect(),
        }
    }

    fn selector(&mut self, holder: &Shape, selector: &Selector) -> Shape {
        match selector {
            Selector::Name(name) => self.name(holder, name),
            Selector::Index(_) | Selector::Slice(..) => {
                self.inside(holder, &[Sort::List], holder.elements())
            }
            Selector::Wildcard => self.inside(holder, &[Sort::List, Sort::Map], holder.children()),
            Selector::Filter(filter) => {
                let children = self.inside(holder, &[Sort::List, Sort::Map], holder.children());
                self.filter(&children, filter);
                children
            }
        }
    }

    fn name(&mut self, holder: &Shape, name: &str) -> Shape {
        let (found, mut judgement) =
            select::field(holder, name, self.excuses, "; put [*] before it");
        let is_label = |form: &Form| matches!(form, Form::Some(Sort::Text));
        if let Judgement::Wrong(cause) = &mut judgement {
            cause.push_str(match name {
                _ if holder.forms().iter().all(is_label) => {
                    "; write a key that has dots as ['example.com/key']"
                }
                _ if self.places > 0 => "",
                "self" | "item" | "variables" | "related" => {
                    "; for CEL, use expression instead of a path"
                }
                "metadata" | "spec" | "status" if is_element(holder) => {
                    "; inside each, a path starts at the element"
                }
                _ => "",
            });
        }
        self.judge(name.split('.').next().unwrap_or(name), judgement);
        found
    }

    fn inside(&mut self, holder: &Shape, sorts: &[Sort], children: Shape) -> Shape {
        let fits = sorts.iter().any(|sort| holder.may_be(*sort));
        let judgement = match fits {
            true => Judgement::Fits,
            false => Judgement::Wrong(format!("this is {}, not a list", holder.words())),
        };
        self.judge(if self.source.contains('[') { "[" } else { "*" }, judgement);
        if fits { children } else { Shape::any() }
    }

    fn filter(&mut self, current: &Shape, filter: &Filter) {
        match filter {
            Filter::Or(parts) | Filter::And(parts) => {
                parts.iter().for_each(|part| self.filter(current, part))
            }
            Filter::Atom(FilterAtom::Filter { expr, .. }) => self.filter(current, expr),
            Filter::Atom(FilterAtom::Test { expr, .. }) => self.test(current, expr),
            Filter::Atom(FilterAtom::Comparison(comparison)) => {
                let (left, right) = comparison.vals();
                let shapes = (
                    self.comparable(current, left),
                    self.comparable(current, right),
                );
                match (select::equality(&shapes.0, &shapes.1), right) {
                    (Judgement::Fits, Comparable::Literal(Literal::String(text))) => {
                        self.judge(text, select::value(&shapes.0, text, self.excuses));
                    }
                    (judgement, _) => self.judge("", judgement),
                }
            }
        }
    }

    fn test(&mut self, current: &Shape, test: &Test) {
        match test {
            Test::RelQuery(segments) => drop(self.segments(current, segments)),
            Test::AbsQuery(query) => drop(self.segments(self.root, &query.segments)),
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
    }

    fn comparable(&mut self, current: &Shape, comparable: &Comparable) -> Shape {
        let (start, steps) = match comparable {
            Comparable::Literal(Literal::String(_)) => return Sort::Text.into(),
            Comparable::Literal(Literal::Bool(_)) => return Sort::Bool.into(),
            Comparable::Literal(Literal::Int(_) | Literal::Float(_)) => return Sort::Int.into(),
            Comparable::Literal(Literal::Null) => return Shape::default(),
            Comparable::Function(function) => {
                self.function(current, function);
                return Shape::any();
            }
            Comparable::SingularQuery(SingularQuery::Current(steps)) => (current, steps),
            Comparable::SingularQuery(SingularQuery::Root(steps)) => (self.root, steps),
        };
        steps.iter().fold(start.clone(), |holder, step| match step {
            SingularQuerySegment::Name(name) => self.name(&holder, name),
            SingularQuerySegment::Index(_) => {
                self.inside(&holder, &[Sort::List], holder.elements())
            }
        })
    }
}

fn is_element(start: &Shape) -> bool {
    !start
        .forms()
        .iter()
        .any(|form| matches!(form, Form::Object(node) if node.trail.is_empty()))
}

/// A value and all the maps and lists below it. A schema may contain itself, so each definition is entered once.
fn descendants(top: &Shape) -> Shape {
    let (mut found, mut waiting, mut entered) = (Vec::new(), top.forms().to_vec(), BTreeSet::new());
    while let Some(form) = waiting.pop() {
        let shape = Shape::from(form.clone());
        match &form {
            Form::Object(node) if !entered.insert(node.identity()) => continue,
            Form::Object(_) | Form::Record(_) | Form::List(_) => {
                waiting.extend_from_slice(shape.children().forms())
            }
            Form::Some(Sort::Any | Sort::Map | Sort::List) => return Shape::any(),
            _ => continue,
        }
        found.push(shape);
    }
    found.into_iter().collect()
}
