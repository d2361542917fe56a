//! The index that `build.rs` makes of `printers/`, tried on scratch folders.

use super::Folder;

#[path = "../../../build.rs"]
#[allow(dead_code, clippy::print_stdout, reason = "only `index` is called")]
mod build;

fn printer(name: &str, spec: &str) -> String {
    format!("kind: Printer\nmetadata: {{name: {name}}}\nspec: {{{spec}}}\n")
}

fn index(files: &[(&str, &str)]) -> Result<String, String> {
    build::index(Folder::with(files).0.path())
}

#[test]
fn printers_are_found_at_any_depth_with_the_match_that_they_inherit() {
    let base = "kind: Printer\nmetadata: {name: base}\nspec:\n  match:\n    group: example.com\n    \
                kinds:\n      - Backup\n      - Store\n";
    let own = "extends: base, match: {kinds: [Pod]}";
    let index = index(&[
        ("printers/a/b/c/base.yaml", base),
        ("printers/a/heir.yaml", &printer("heir", "extends: base")),
        ("printers/a/own.yaml", &printer("own", own)),
        ("printers/lib/frozen/old.yaml", &printer("old", "")),
        ("printers/a/samples/one.txt", ""),
        ("printers/a/samples/one.yaml", "kind: Backup"),
        ("printers/a/.own.yaml.swp", ""),
        ("printers/README.md", ""),
    ])
    .unwrap();
    let backups = r#"group: "example.com", kinds: &["Backup", "Store"], is_frozen: false"#;
    let expected = [
        format!(r#"name: "base", path: "printers/a/b/c/base.yaml", {backups}"#),
        format!(r#"name: "heir", path: "printers/a/heir.yaml", {backups}"#),
        r#"path: "printers/lib/frozen/old.yaml", group: "", kinds: &[], is_frozen: true"#.into(),
        r#"path: "printers/a/own.yaml", group: "", kinds: &["Pod"]"#.into(),
    ];
    let entries: Vec<&str> = index.split("BuiltIn").skip(1).collect();
    assert_eq!(entries.len(), expected.len(), "{index}");
    for (entry, expected) in entries.iter().zip(expected) {
        assert!(entry.contains(&expected), "{entry}");
    }
}

#[test]
fn a_file_that_cannot_be_indexed_fails_the_build_by_name() {
    let plain = printer("b", "");
    let matching = printer("b", "match: {kinds: [Pod]}");
    for (path, text, cause) in [
        ("x/b.yaml", printer("b", "fields: [a"), "line 3"),
        ("x/b.yaml", printer("b", "match: {}"), "kinds"),
        ("x/b.yaml", String::new(), ""),
        ("x/b.yaml", format!("{plain}---\n{plain}"), "multiple"),
        ("x/b.yaml", plain.replace("Printer", "Pod"), "not Printer"),
        ("x/b.yaml", printer("c", ""), "a file c.yaml"),
        ("x/b.yaml", printer("b", "extends: c"), "no c to extend"),
        ("x/b.yaml", printer("b", "extends: b"), "loop"),
        ("x/a.yaml", printer("a", ""), "printers/lib/a.yaml has"),
        ("x/b.yml", plain.clone(), "stray"),
        ("b.txt", String::new(), "stray"),
        ("lib/frozen/b.yaml", matching, "may not match"),
    ] {
        let path = format!("printers/{path}");
        let files = [("printers/lib/a.yaml", &*printer("a", "")), (&path, &text)];
        let error = index(&files).expect_err(&text);
        assert!(
            error.starts_with(&format!("{path}: ")) && error.contains(cause),
            "{error}"
        );
    }
}
