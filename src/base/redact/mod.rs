//! The one redactor. It masks what looks like a credential in summaries, snapshots and annotations.
//!
//! `names` decides from a name whether its value is a credential. `inline` finds credentials inside
//! a text, with `url` for the parts of a URL. `tree` walks an object and applies both, and
//! `embedded` does so for YAML or JSON in a string. `secret` masks a Secret, `commands` what a
//! workload runs, and `template` a text whose `{{ variables }}` should stay readable.
//!
//! It all runs in linear time and compiles no regular expression. `docs/redaction.md` has the rules.

mod commands;
mod embedded;
mod inline;
mod names;
mod secret;
mod template;
mod tree;
mod url;

pub use self::commands::{commands_with, containers};
use self::inline::Syntax;
pub use self::names::{is_secret, suggests_credential};
pub(super) use self::secret::without_values;
pub use self::template::{literals, literals_with, url_literals};
use self::tree::Redactor;
use crate::base::object::Object;
use crate::base::value::Value;

/// What stands in for a value that must not be shown.
pub const MASK: &str = "***";

/// Gives the text that takes the place of a credential. It is called once for each, in an order
/// that depends only on the input.
pub type Replace<'a> = &'a dyn Fn(&str) -> String;

/// The usual [`Replace`].
pub fn mask(_credential: &str) -> String {
    MASK.to_owned()
}

/// The object with all that looks like a credential masked.
pub fn object(object: &Object) -> Object {
    object_with(object, &mask)
}

/// Like [`object`], but the caller says what replaces each credential.
pub fn object_with(object: &Object, replace: Replace<'_>) -> Object {
    match Redactor::new(replace).node("", object) {
        Some(redacted) => Object::new(redacted),
        None => object.clone(),
    }
}

/// A controller's message, or any other sentence, with its credentials masked, if it has any.
pub fn message(text: &str) -> Option<String> {
    inline::redact(text, Syntax::Prose, &mask)
}

/// A value that is about to be shown, with each string in it treated as a [`message`].
pub fn shown(value: &Value) -> Value {
    value.rewrite(&|_, node| message(node.as_str()?).map(Value::from))
}

#[cfg(test)]
mod tests;
