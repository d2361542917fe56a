//! Completion that needs no cluster.

use crate::run::precis;

fn complete(line: &str) -> String {
    let text = precis(
        &["__complete"]
            .into_iter()
            .chain(line.split(' '))
            .collect::<Vec<_>>(),
    )
    .success();
    text.lines()
        .map(|line| line.split('\t').next().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn verbs_flags_and_their_values_are_completed() {
    for (line, expected) in [
        ("ge", "get :4"),
        ("-n web des", "describe :4"),
        ("-n des", ":4"),
        ("tri", "triage :4"),
        ("triage -A --state Wa", "Waiting :4"),
        ("--all-n", "--all-namespaces :4"),
        ("get pods -A --wat", "--watch :4"),
        ("cpol -o sn", "snapshot :4"),
        ("cpol --output=js", "json :4"),
        ("job/a --wait Ru", "Running :4"),
        ("--local -f print", "printers/ :6"),
        ("printer te", "test :4"),
        ("completion z", "zsh :4"),
    ] {
        assert_eq!(complete(line), expected, "{line}");
    }
}

#[test]
#[cfg(unix)]
fn the_bash_script_fills_in_the_reply() {
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_kubectl-precis"))
        .parent()
        .unwrap();
    let script = r#"eval "$(kubectl-precis completion bash)"
        for COMP_LINE in "kubectl-precis ge" "kubectl-precis get --output=y" "kubectl-precis completion "; do
            COMP_POINT=${#COMP_LINE}; _kubectl_precis; echo "${COMPREPLY[*]}"
        done"#;
    let mut bash = std::process::Command::new("bash");
    bash.env_clear()
        .env("PATH", format!("{}:/usr/bin:/bin", folder.display()))
        .args(["-c", script]);
    assert_eq!(
        crate::run::finish(&mut bash, b"").success(),
        "get\nyaml\nbash zsh fish\n"
    );
}
