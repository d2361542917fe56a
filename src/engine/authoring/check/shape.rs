//! All that a value might be, as far as schemas and expressions tell.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::base::text::or_list;
use crate::engine::authoring::node::Node;
use crate::engine::expr::CelType;

/// A shape that grows past these is taken to be anything, which keeps the work on it small.
const MAX_FORMS: usize = 20_000;
const MAX_DEPTH: usize = 16;

/// One thing that a value might be.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// A value of which only the type is known.
    Opaque(CelType),
    /// A string that a schema describes.
    Text(Node),
    /// A map that a schema describes.
    Object(Node),
    /// A map that an expression wrote out, with the shape of each field.
    Record(BTreeMap<String, Shape>),
    /// A list, with the shape of its elements.
    List(Shape),
    Optional(Shape),
}

impl Form {
    pub fn cel_type(&self) -> CelType {
        match self {
            Self::Opaque(cel_type) => *cel_type,
            Self::Text(_) => CelType::Text,
            Self::Object(_) | Self::Record(_) => CelType::Map,
            Self::List(_) => CelType::List,
            Self::Optional(_) => CelType::Optional,
        }
    }

    /// The shapes directly inside it.
    fn parts(&self) -> Vec<&Shape> {
        match self {
            Self::Record(fields) => fields.values().collect(),
            Self::List(inner) | Self::Optional(inner) => vec![inner],
            _ => Vec::new(),
        }
    }

    /// Widens this form to cover the other, and returns whether it could. Lists merge with lists,
    /// records with records and optionals with optionals, so a shape has at most one of each.
    fn absorb(&mut self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(own), Self::List(more)) | (Self::Optional(own), Self::Optional(more)) => {
                *own = own.or(more);
                true
            }
            (Self::Record(own), Self::Record(more)) => {
                for (name, shape) in more {
                    let merged = match own.get(name) {
                        Some(own) => own.or(shape),
                        None => shape.clone(),
                    };
                    own.insert(name.clone(), merged);
                }
                true
            }
            (own, other) => own == other,
        }
    }

    fn elements(&self) -> Shape {
        match self {
            Self::List(elements) => elements.clone(),
            Self::Opaque(CelType::Any | CelType::List) => Shape::any(),
            _ => Shape::absent(),
        }
    }

    fn one_or_many(&self) -> Shape {
        match self.cel_type() {
            CelType::List => self.elements(),
            _ => self.clone().into(),
        }
    }

    fn children(&self) -> Shape {
        match self {
            Self::Object(node) => {
                let mut children = Vec::new();
                for (_, child) in node.properties() {
                    children.push(Shape::of(&child));
                }
                if let Some(value) = node.map_value() {
                    children.push(Shape::of(&value));
                } else if node.is_open() {
                    children.push(Shape::any());
                }
                children.into_iter().collect()
            }
            Self::Record(fields) => fields.values().cloned().collect(),
            Self::Opaque(CelType::Map) => Shape::any(),
            other => other.elements(),
        }
    }

    fn unwrapped(&self) -> Shape {
        match self {
            Self::Optional(inner) => inner.clone(),
            other => other.clone().into(),
        }
    }

    fn plain(&self) -> Shape {
        match self {
            Self::Optional(inner) => inner.plain(),
            Self::List(elements) => elements.plain().listed(),
            Self::Record(fields) => {
                let mut plain = BTreeMap::new();
                for (name, shape) in fields {
                    plain.insert(name.clone(), shape.plain());
                }
                Self::Record(plain).into()
            }
            Self::Opaque(CelType::Time | CelType::Duration) => CelType::Text.into(),
            other => other.clone().into(),
        }
    }
}

/// The set of forms that a value might have.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    /// How many forms it has, counting those inside others.
    size: usize,
    depth: usize,
    forms: Rc<[Form]>,
}

impl Shape {
    fn new(forms: Vec<Form>) -> Self {
        let mut size = forms.len();
        let mut depth = 1;
        for part in forms.iter().flat_map(Form::parts) {
            size += part.size;
            depth = depth.max(part.depth + 1);
        }
        if size > MAX_FORMS || depth > MAX_DEPTH {
            return Self::any();
        }
        Self {
            size,
            depth,
            forms: forms.into(),
        }
    }

    pub fn any() -> Self {
        CelType::Any.into()
    }

    /// The shape with no form. The value is never there, so nothing that is done with it is wrong.
    pub fn absent() -> Self {
        Self::default()
    }

    /// The shape of the values that a schema allows.
    pub fn of(node: &Node) -> Self {
        Self::of_nested(node, 0)
    }

    /// `depth` counts the lists around `node`, because a list may be declared as its own element.
    fn of_nested(node: &Node, depth: usize) -> Self {
        let types = node.types();
        if types.is_empty() || depth == MAX_DEPTH {
            return Self::any();
        }
        let mut shapes = Vec::new();
        for json_type in types {
            shapes.push(match json_type {
                "boolean" => CelType::Bool.into(),
                "integer" => CelType::Int.into(),
                // A whole number is read as an integer.
                "number" => Self::from(CelType::Int).or(&CelType::Double.into()),
                "string" => Form::Text(node.clone()).into(),
                "array" => Self::of_nested(&node.element(), depth + 1).listed(),
                "object" => Form::Object(node.clone()).into(),
                _ => Self::any(),
            });
        }
        shapes.into_iter().collect()
    }

    pub fn forms(&self) -> &[Form] {
        &self.forms
    }

    pub fn is_absent(&self) -> bool {
        self.forms.is_empty()
    }

    /// The union of two shapes.
    pub fn or(&self, other: &Self) -> Self {
        [self.clone(), other.clone()].into_iter().collect()
    }

    /// A list of these.
    pub fn listed(self) -> Self {
        Form::List(self).into()
    }

    /// An optional of this.
    pub fn optional(self) -> Self {
        Form::Optional(self).into()
    }

    /// Whether using it as this type could be right.
    pub fn may_be(&self, wanted: CelType) -> bool {
        wanted == CelType::Any
            || self.is_absent()
            || self.types().any(|own| own == wanted || own == CelType::Any)
    }

    pub fn may_be_one_of(&self, types: &[CelType]) -> bool {
        types.iter().any(|wanted| self.may_be(*wanted))
    }

    /// Whether it is known to have this type and no other.
    pub fn is_always(&self, wanted: CelType) -> bool {
        !self.is_absent() && self.types().all(|own| own == wanted)
    }

    /// The type of each form.
    pub fn types(&self) -> impl Iterator<Item = CelType> {
        self.forms.iter().map(Form::cel_type)
    }

    /// The union of what `each` makes of each form.
    pub fn flat_map(&self, each: impl FnMut(&Form) -> Self) -> Self {
        self.forms.iter().map(each).collect()
    }

    /// The elements, if it is a list.
    pub fn elements(&self) -> Self {
        self.flat_map(Form::elements)
    }

    /// The elements of a list, or a lone value itself.
    pub fn one_or_many(&self) -> Self {
        self.flat_map(Form::one_or_many)
    }

    /// The elements of a list and the values of a map.
    pub fn children(&self) -> Self {
        self.flat_map(Form::children)
    }

    /// What is inside an optional, or a value that is not one.
    pub fn unwrapped(&self) -> Self {
        self.flat_map(Form::unwrapped)
    }

    /// The value as it leaves CEL, to be printed or passed to one of our functions. Optionals are
    /// unwrapped at any depth, and times and durations become strings.
    pub fn plain(&self) -> Self {
        self.flat_map(Form::plain)
    }

    /// Its types for a message, such as `a string or a list`.
    pub fn describe(&self) -> String {
        if self.is_absent() {
            return noun(CelType::Any).to_owned();
        }
        let mut nouns = Vec::new();
        for noun in self.types().map(noun) {
            if !nouns.contains(&noun) {
                nouns.push(noun);
            }
        }
        or_list(&nouns)
    }
}

fn noun(cel_type: CelType) -> &'static str {
    match cel_type {
        CelType::Any => "a value",
        CelType::Bool => "a boolean",
        CelType::Int => "an integer",
        CelType::Double => "a double",
        CelType::Text => "a string",
        CelType::Time => "a timestamp",
        CelType::Duration => "a duration",
        CelType::List => "a list",
        CelType::Map => "a map",
        CelType::Optional => "an optional",
    }
}

impl From<Form> for Shape {
    fn from(form: Form) -> Self {
        Self::new(vec![form])
    }
}

impl From<CelType> for Shape {
    fn from(cel_type: CelType) -> Self {
        Form::Opaque(cel_type).into()
    }
}

/// Collecting shapes gives their union.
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
