//! `--sort-by`.

use crate::base::object::Object;
use crate::base::text::quantity;
use crate::base::value::Value;
use crate::engine::expr::{Path, Run};

/// None of the objects has the field.
pub struct NoSuchField;

/// What an object is sorted by: first the size, and then the text.
struct Key {
    /// The size of a number or a quantity. A missing field is below all, and other text above all.
    size: f64,
    text: String,
}

impl Key {
    fn of(object: &Object, path: &Path) -> Self {
        let mut run = Run {
            fuel: 1_000_000,
            ..Run::default()
        };
        let found = path.matches(object, &mut run).unwrap_or_default();
        let value = found.first().unwrap_or(&Value::Null);
        let size = if value.is_null() {
            f64::NEG_INFINITY
        } else {
            quantity::of(value).unwrap_or(f64::INFINITY)
        };
        Self {
            size,
            text: value.to_string(),
        }
    }
}

/// Sorts by a field. Objects that lack it come first, as in kubectl.
pub fn by_path(objects: &mut Vec<Object>, path: &Path) -> Result<(), NoSuchField> {
    let mut keyed = Vec::with_capacity(objects.len());
    for object in objects.drain(..) {
        keyed.push((Key::of(&object, path), object));
    }
    keyed.sort_by(|(a, _), (b, _)| a.size.total_cmp(&b.size).then_with(|| a.text.cmp(&b.text)));
    let outcome = match keyed.last() {
        Some((key, _)) if key.size == f64::NEG_INFINITY => Err(NoSuchField),
        _ => Ok(()),
    };
    for (_, object) in keyed {
        objects.push(object);
    }
    outcome
}
