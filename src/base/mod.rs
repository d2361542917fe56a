//! What every other folder builds on: values, objects, selectors, resource amounts and text.
//!
//! It knows Kubernetes' own conventions, but no vendor's kinds.

pub mod document;
pub mod kubernetes;
pub mod object;
pub mod redact;
pub mod reference;
pub mod resources;
pub mod scheduling;
pub mod selector;
pub mod text;
pub mod value;
