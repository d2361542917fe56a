//! The flags of `kubectl get` that shape a table.

use crate::run::precis_with_input;

const WIDGETS: &str = r#"
{apiVersion: shop.example.com/v1, kind: Widget, metadata: {name: a, labels: {example.com/team: red, tier: web}}}
---
{apiVersion: shop.example.com/v1, kind: Widget, metadata: {name: "b\e[2J\nc"}, status: {phase: Failed}}
"#;

fn get(flags: &[&str]) -> Vec<String> {
    let text =
        precis_with_input(&[&["get", "--local", "-f", "-"], flags].concat(), WIDGETS).success();
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn names_are_one_to_a_line_and_follow_the_filters() {
    assert_eq!(
        get(&["-o", "name", "--state", "Unknown"]),
        ["widget.shop.example.com/a"]
    );
    let all = get(&["-o", "name"]);
    assert!(all.len() == 2 && !all[1].contains('\x1b'), "{all:?}");
}

#[test]
fn labels_become_columns() {
    let table = get(&["-L", "example.com/team,absent", "-Ltier", "--show-labels"]);
    assert_eq!(
        table[..2],
        [
            "NAME STATE AGE TEAM ABSENT TIER LABELS",
            "a Unknown red web example.com/team=red,tier=web"
        ]
    );
    assert!(table[2].ends_with("Failed <none>"), "{table:?}");
}
