//! What every other folder builds on: values, objects, selectors, resource amounts and text.
//!
//! `document` parses text into a `value`, and `object` makes an object of one, less what must never
//! be shown. A `reference` names an object, and a `selector` picks some. `resources` adds up
//! requests, `redact` masks credentials, and `text` puts numbers, times and trees into words.
//!
//! It knows Kubernetes' own conventions, but no vendor's kinds.

pub mod admission;
pub mod document;
pub mod kubernetes;
pub mod object;
pub mod pod_sets;
pub mod redact;
pub mod reference;
pub mod resources;
pub mod scheduling;
pub mod selector;
pub mod text;
pub mod value;
