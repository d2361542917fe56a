//! The README's "before" is what stock kubectl prints.

use crate::harness::OutputExt;

#[test]
fn the_readme_quotes_stock_kubectl() {
    let Some(plane) = super::plane() else { return };
    plane
        .admin
        .kubectl(&["create", "-f", "examples/require-labels.yaml"])
        .success();
    let stock = plane
        .admin
        .kubectl(&["describe", "clusterpolicy/require-labels"])
        .success();
    let readme = include_str!("../../../README.md");
    let quoted = readme
        .split("```text\n")
        .nth(1)
        .unwrap()
        .split("...\n")
        .next()
        .unwrap();
    assert!(stock.contains(quoted), "{stock}");
    assert!(
        readme.contains(&format!("in {} lines", stock.lines().count())),
        "it is {} lines",
        stock.lines().count()
    );
}
