//! The real objects in `../shared/corpus`.

use std::fs;

use super::{ROOT, User};

pub fn path(path: &str) -> String {
    format!("{ROOT}/../shared/corpus/{path}")
}

/// Applies the CRDs of these projects, and waits until they are served.
pub fn install_crds(admin: &User, projects: &[&str]) {
    let files = projects
        .iter()
        .flat_map(|project| fs::read_dir(path(&format!("crds/{project}"))).unwrap());
    let crds: Vec<String> = files
        .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    admin.apply_crds(&crds.join("\n---\n"));
}
