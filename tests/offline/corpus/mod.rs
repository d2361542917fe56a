//! Tests on real objects in `../shared/corpus`, which is not part of the repository. Each is marked
//! `#[ignore]`, so `cargo test -- --ignored` runs them. `.ci/run` does that where the folder exists,
//! and elsewhere lists them as left out.

mod authoring;
mod generic;
mod health;
mod kueue;
mod kyverno;

/// A path in the corpus.
pub fn path(relative: &str) -> String {
    let path = format!("{}/../shared/corpus/{relative}", crate::run::ROOT);
    assert!(std::path::Path::new(&path).exists(), "{path} is missing");
    path
}
