//! All that a value might be, as far as schemas and expressions tell.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::base::text::or_list;
use crate::engine::authoring::node::Node;

/// A shape that grows past these is taken for anything, which keeps the work on it small.
const MOST_FORMS: usize = 20_000;
const MOST_DEPTH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Any,
    Bool,
    Int,
    Double,
    Text,
    Time,
    Duration,
    List,
    Map,
    Optional,
}

/// One thing that a value might be.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// Nothing is known but its sort.
    Some(Sort),
    /// A string field of a schema.
    Text(Node),
    Object(Node),
    /// A map that an expression wrote out.
    Record(BTreeMap<String, Shape>),
    List(Shape),
    Optional(Shape),
}

impl Form {
    pub fn sort(&self) -> Sort {
        match self {
            Self::Some(sort) => *sort,
            Self::Text(_) => Sort::Text,
            Self::Object(_) | Self::Record(_) => Sort::Map,
            Self::List(_) => Sort::List,
            Self::Optional(_) => Sort::Optional,
        }
    }

    fn parts(&self) -> Vec<&Shape> {
        match self {
            Self::Record(fields) => fields.values().collect(),
            Self::List(inner) | Self::Optional(inner) => vec![inner],
            _ => Vec::new(),
        }
    }

    /// Takes in another form of its own variant, so that a shape has at most one list, record and optional.
    fn absorb(&mut self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(own), Self::List(more)) | (Self::Optional(own), Self::Optional(more)) => {
                *own = own.or(more)
            }
            (Self::Record(own), Self::Record(more)) => {
                for (name, shape) in more {
                    own.entry(name.clone())
                        .and_modify(|own| *own = own.or(shape))
                        .or_insert_with(|| shape.clone());
                }
            }
            (own, other) => return own == other,
        }
        true
    }
}

/// A set of forms. With none, the value is always absent, and nothing that is done with it is wrong.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    size: usize,
    depth: usize,
    forms: Rc<[Form]>,
}

impl Shape {
    pub fn any() -> Self {
        Sort::Any.into()
    }

    pub fn of(node: &Node) -> Self {
        Self::of_within(node, MOST_DEPTH)
    }

    fn of_within(node: &Node, room: usize) -> Self {
        let types = node.types();
        let Some(room) = room.checked_sub(1).filter(|_| !types.is_empty()) else {
            return Self::any();
        };
        let shape = |json_type: &str| match json_type {
            "boolean" => Sort::Bool.into(),
            "integer" => Sort::Int.into(),
            // A whole number is read as an integer.
            "number" => Self::from(Sort::Int).or(&Sort::Double.into()),
            "string" => Form::Text(node.clone()).into(),
            "array" => Self::of_within(&node.element(), room).listed(),
            "object" => Form::Object(node.clone()).into(),
            _ => Self::any(),
        };
        types.into_iter().map(shape).collect()
    }

    pub fn forms(&self) -> &[Form] {
        &self.forms
    }

    pub fn is_absent(&self) -> bool {
        self.forms.is_empty()
    }

    pub fn or(&self, other: &Self) -> Self {
        [self.clone(), other.clone()].into_iter().collect()
    }

    pub fn listed(self) -> Self {
        Form::List(self).into()
    }

    pub fn optional(self) -> Self {
        Form::Optional(self).into()
    }

    /// Whether using it as this sort could be right.
    pub fn may_be(&self, sort: Sort) -> bool {
        sort == Sort::Any
            || self.is_absent()
            || self
                .forms
                .iter()
                .any(|form| [sort, Sort::Any].contains(&form.sort()))
    }

    pub fn flat_map(&self, each: impl FnMut(&Form) -> Self) -> Self {
        self.forms.iter().map(each).collect()
    }

    /// The elements, if it is a list.
    pub fn elements(&self) -> Self {
        self.flat_map(|form| match form {
            Form::List(elements) => elements.clone(),
            Form::Some(Sort::Any | Sort::List) => Self::any(),
            _ => Self::default(),
        })
    }

    /// The elements of a list, or a lone value itself.
    pub fn one_or_many(&self) -> Self {
        self.flat_map(|form| {
            if form.sort() == Sort::List {
                Self::from(form.clone()).elements()
            } else {
                form.clone().into()
            }
        })
    }

    /// The elements of a list and the values of a map.
    pub fn children(&self) -> Self {
        self.flat_map(|form| match form {
            Form::Object(node) => {
                let rest = node
                    .entry()
                    .map(|entry| Self::of(&entry))
                    .or(node.is_open().then(Self::any));
                node.properties()
                    .map(|(_, child)| Self::of(&child))
                    .chain(rest)
                    .collect()
            }
            Form::Record(fields) => fields.values().cloned().collect(),
            Form::Some(Sort::Map) => Self::any(),
            other => Self::from(other.clone()).elements(),
        })
    }

    /// What is inside an optional, or a value that is not one.
    pub fn unwrapped(&self) -> Self {
        self.flat_map(|form| {
            if let Form::Optional(inner) = form {
                inner.clone()
            } else {
                form.clone().into()
            }
        })
    }

    /// As it leaves CEL, for printing or for a function of ours: no optionals, and times as strings.
    pub fn plain(&self) -> Self {
        self.flat_map(|form| match form {
            Form::Optional(inner) => inner.plain(),
            Form::List(elements) => elements.plain().listed(),
            Form::Record(fields) => Form::Record(
                fields
                    .iter()
                    .map(|(name, shape)| (name.clone(), shape.plain()))
                    .collect(),
            )
            .into(),
            Form::Some(Sort::Time | Sort::Duration) => Sort::Text.into(),
            other => other.clone().into(),
        })
    }

    /// Such as `a string or a list`.
    pub fn words(&self) -> String {
        let mut words = Vec::new();
        for form in self.forms() {
            let word = match form.sort() {
                Sort::Any => "a value",
                Sort::Bool => "a boolean",
                Sort::Int => "an integer",
                Sort::Double => "a double",
                Sort::Text => "a string",
                Sort::Time => "a timestamp",
                Sort::Duration => "a duration",
                Sort::List => "a list",
                Sort::Map => "a map",
                Sort::Optional => "an optional",
            };
            words.extend((!words.contains(&word)).then_some(word));
        }
        if words.is_empty() {
            "a value".to_owned()
        } else {
            or_list(&words)
        }
    }

    fn new(forms: Vec<Form>) -> Self {
        let parts = || forms.iter().flat_map(Form::parts);
        let size = forms.len() + parts().map(|part| part.size).sum::<usize>();
        let depth = 1 + parts().map(|part| part.depth).max().unwrap_or(0);
        if size > MOST_FORMS || depth > MOST_DEPTH {
            Self::any()
        } else {
            Self {
                size,
                depth,
                forms: forms.into(),
            }
        }
    }
}

impl From<Form> for Shape {
    fn from(form: Form) -> Self {
        Self::new(vec![form])
    }
}

impl From<Sort> for Shape {
    fn from(sort: Sort) -> Self {
        Form::Some(sort).into()
    }
}

/// The union.
impl FromIterator<Shape> for Shape {
    fn from_iter<I: IntoIterator<Item = Shape>>(shapes: I) -> Self {
        let mut forms: Vec<Form> = Vec::new();
        for shape in shapes {
            for form in shape.forms() {
                if !forms.iter_mut().any(|known| known.absorb(form)) {
                    forms.push(form.clone());
                }
            }
        }
        Self::new(forms)
    }
}
