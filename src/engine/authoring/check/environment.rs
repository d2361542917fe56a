//! The names that one expression can see, and their shapes.

use super::shape::Shape;
use crate::engine::expr::CelType;

/// The Printer's own variables and related lists are the same everywhere, and are not kept here.
#[derive(Clone)]
pub struct Environment {
    /// `self`, `now`, `item`, parameters and loop variables. A later one hides an earlier namesake.
    pub locals: Vec<(String, Shape)>,
    /// The `variables` of the fields that the expression is in.
    pub field_variables: Vec<(String, Shape)>,
    /// How many of the Printer's functions may be called, counting from the first.
    pub visible_functions: usize,
    /// Where a JSONPath starts: at the object, or at the element of the nearest `each`.
    pub path_root: Shape,
}

impl Environment {
    /// The environment outside any field or function.
    pub fn top_level(object: Shape, visible_functions: usize) -> Self {
        Self {
            locals: vec![
                ("self".to_owned(), object.clone()),
                ("now".to_owned(), CelType::Time.into()),
            ],
            field_variables: Vec::new(),
            visible_functions,
            path_root: object,
        }
    }

    /// The environment inside an `each` or a `filter`.
    pub fn with_element(&self, element: Shape, alias: Option<&str>) -> Self {
        let mut inner = self.clone();
        if let Some(alias) = alias {
            inner.bind(alias, element.clone());
        }
        inner.bind("item", element.clone());
        inner.path_root = element;
        inner
    }

    pub fn bind(&mut self, name: &str, shape: Shape) {
        self.locals.push((name.to_owned(), shape));
    }

    pub fn local(&self, name: &str) -> Option<Shape> {
        innermost(&self.locals, name)
    }

    pub fn field_variable(&self, name: &str) -> Option<Shape> {
        innermost(&self.field_variables, name)
    }
}

fn innermost(bindings: &[(String, Shape)], sought: &str) -> Option<Shape> {
    let (_, shape) = bindings.iter().rfind(|(name, _)| name == sought)?;
    Some(shape.clone())
}
