//! Files as people save them, files that are wrong, and what a run then prints and exits with.

use std::fs;
use std::process::Stdio;

use crate::run::{Outcome, command, precis, precis_with_input};

const WIDGET: &str =
    "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: größe\nspec:\n  mode: 0644\n";
const JSON: &str = r#"{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "größe"}, "spec": {"mode": 420}}"#;

fn describe(input: impl AsRef<[u8]>) -> Outcome {
    precis_with_input(&["--local", "-f", "-"], input)
}

#[track_caller]
fn assert_fails(outcome: &Outcome, code: i32, words: &str) {
    assert!(
        outcome.code == code && outcome.err.contains(words),
        "no {words:?} with exit code {code} in {outcome:?}"
    );
}

#[test]
fn every_way_to_save_a_file_reads_alike() {
    let clean = describe(WIDGET).success();
    assert!(clean.contains("größe") && clean.contains("420"), "{clean}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let variants: [Vec<u8>; 9] = [
        WIDGET.replace('\n', "\r\n").into(),
        format!("\u{feff}{WIDGET}").into(),
        format!("\u{feff}{JSON}").into(),
        utf16(&WIDGET.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(JSON, u16::to_be_bytes),
        format!("---\n# nothing\n---\n{WIDGET}---\n...\n").into(),
        WIDGET.trim_end().into(),
        format!(r#"{{"apiVersion": "v1", "kind": "List", "items": [{JSON}]}}"#).into(),
        format!("apiVersion: v1\nkind: List\nitems:\n- {JSON}\n").into(),
    ];
    for variant in variants {
        assert_eq!(describe(variant).success(), clean);
    }
}

#[test]
fn a_bad_file_is_named_with_its_line_and_the_others_still_print() {
    let folder = tempfile::tempdir().unwrap();
    let files: [(&str, &[u8]); 6] = [
        ("good.yaml", WIDGET.as_bytes()),
        ("hash.yaml", b"kind: A\ncommit: 1234e567\n"),
        ("latin1.yaml", b"kind: A\nname: gr\xf6\xdfe\n"),
        ("indent.yml", b"a: 1\nb:\n  c: 1\n d: 2\n"),
        ("short.json", b"{\n\"a\": [1,\n"),
        ("values.yaml", b"replicas: 3\n"),
    ];
    files
        .iter()
        .for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let outcome = precis(&["--local", "-f", folder.path().to_str().unwrap()]);
    assert_eq!(outcome.out, describe(WIDGET).out);
    for words in [
        "hash.yaml: line 2",
        "latin1.yaml: line 2: not valid text",
        "indent.yml: line 4",
        "short.json: line 3",
        "values.yaml: document 1",
    ] {
        assert_fails(&outcome, 1, words);
    }
}

#[test]
fn what_pasting_and_typing_leave_behind_is_named() {
    for (input, words) in [
        (
            format!("```yaml\n{WIDGET}```\n"),
            "line 1, column 1: this is a Markdown fence",
        ),
        (
            format!("// saved\n{}", JSON.replace(", ", ",\n")),
            "line 1, column 1: neither JSON nor YAML has //",
        ),
        (
            WIDGET.replacen(": ", ":\u{a0}", 1),
            "line 1, column 1: this line has a no-break space",
        ),
    ] {
        assert_fails(&describe(input), 1, words);
    }
    let policy = |kind| {
        describe(format!(
            "apiVersion: kyverno.io/v1\nkind: {kind}\nmetadata: {{name: a}}"
        ))
    };
    for kind in ["clusterpolicy", "CLUSTERPOLICY", "ClusterPolicy."] {
        assert_fails(&policy(kind), 0, "did you mean \"ClusterPolicy\"?");
    }
    assert_eq!(policy("ClusterPolicy").err, "");
}

#[test]
fn limits_are_stated() {
    assert_fails(
        &describe(format!("a: {}", "[".repeat(100_000))),
        1,
        "limit of 100 levels",
    );
    assert_fails(
        &describe(format!("{{\"a\": {}", "[".repeat(100_000))),
        1,
        "limit",
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(257 << 20).unwrap();
    assert_fails(
        &precis(&["--local", "-f", file.path().to_str().unwrap()]),
        1,
        "limit of 256 MiB",
    );
}

#[test]
fn aliases_may_repeat_only_so_much() {
    let file = |text: usize, aliases: usize| {
        let (text, aliases) = ("x".repeat(text), "*a,".repeat(aliases));
        format!("{WIDGET}  text: &a {text}\n  copies: [{aliases}]\n")
    };
    describe(file(1000, 100)).success();
    let levels = (1..12).map(|n| format!("l{n}: &l{n} [{}]\n", format!("*l{},", n - 1).repeat(9)));
    let nested = format!("l0: &l0 x\n{}", String::from_iter(levels));
    for bomb in [file(50_000, 16_000), file(1, 60_000), nested] {
        assert_fails(&describe(bomb), 1, "aliases (*name) repeat too much");
    }
}

#[test]
fn a_printers_own_text_is_not_repeated_without_limit() {
    let long = "x".repeat(16_000);
    // The labels of the first field use up most of the budget, and print nothing.
    let run = |default: &str| {
        let printer = format!(
            "apiVersion: kubectl-precis.dev/v1alpha1\nkind: Printer\nmetadata: {{name: p}}\nspec:
  match: {{group: example.com, kinds: [Widget]}}
  fields:
  - name: Labels
    eachExpression: lists.range(1430)
    fields: [{{name: {long}, jsonPath: .absent}}]
  - name: Defaults
    eachExpression: lists.range(500)
    fields: [{{name: A, jsonPath: .absent, default: {default}}}]\n"
        );
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, printer).unwrap();
        let path = file.path().to_str().unwrap();
        precis_with_input(&["--local", "-f-", "-ojson", "--printers", path], WIDGET)
    };
    let refusal = run(&"x".repeat(100_000));
    assert_fails(&refusal, 1, "default: is longer than the limit of 16 KiB");
    let rows = |default| {
        run(default).items()[0]["fields"]["Defaults"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(rows("none"), 500);
    assert!(rows(&long) < 50);
}

#[test]
fn invisible_characters_are_spelt_out_and_survive_as_data() {
    let hidden = [
        '\u{61c}',
        '\u{200b}',
        '\u{200e}',
        '\u{200f}',
        '\u{2060}',
        '\u{e0041}',
    ];
    let name = format!("a{}z", String::from_iter(hidden));
    let input = JSON.replace("größe", &name);
    let run = |format| precis_with_input(&["--local", "-f-", "-o", format], &input);
    for format in ["text", "wide", "name", "tree", "json", "yaml", "snapshot"] {
        assert!(!run(format).success().contains(hidden), "{format}");
    }
    let text = run("text").success();
    assert!(text.contains(r"\u{200f}\u{2060}\u{e0041}z"), "{text}");
    assert_eq!(run("json").items()[0]["name"], name);
    assert_eq!(describe(run("snapshot").success()).success(), text);

    let joined = "می\u{200c}خواهم 👩\u{200d}🔬";
    assert!(
        describe(JSON.replace("größe", joined))
            .success()
            .contains(joined)
    );
}

#[test]
fn an_ambiguous_type_names_only_a_few_others() {
    let widgets = (0..500).map(|n| JSON.replace("example.com", &format!("g{n:03}.example.com")));
    let outcome = precis_with_input(&["--local", "-f-", "widgets"], String::from_iter(widgets));
    assert!(
        outcome
            .err
            .ends_with("widgets.g004.example.com and +495 more\n"),
        "{}",
        outcome.err
    );
}

#[test]
fn a_wrong_call_exits_with_2_and_a_miss_with_1() {
    for call in [
        "describe",
        "--local",
        "job job/a",
        "job -o xml",
        "job -l a=b=c=(",
        "job --now noon",
        "get job --state Asleep",
        "job -f x",
    ] {
        assert_eq!(
            precis(&call.split(' ').collect::<Vec<_>>()).code,
            2,
            "{call}"
        );
    }
    let outcome = precis_with_input(&["--local", "-f", "-", "widget", "größe", "gröse"], WIDGET);
    assert_fails(&outcome, 1, "\"gröse\" not found");
    assert_eq!(outcome.out, describe(WIDGET).out);
    assert_fails(&describe(""), 1, "no objects");
    assert_fails(
        &precis(&["--local", "-f", "nowhere.yaml"]),
        1,
        "nowhere.yaml",
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command()
        .args(["--local", "-f", "examples/stuck-job.yaml"])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[test]
fn no_output_holds_a_control_character_or_a_secret() {
    let hostile = r#""ok\u001b[2J\r\u009b\u202ebad""#;
    let input = format!(
        r#"{{"apiVersion": "v1", "kind": "Secret", "metadata": {{"name": {hostile}, "labels": {{{hostile}: "x"}},
            "annotations": {{"kubectl.kubernetes.io/last-applied-configuration": "hunter2"}}}}, "data": {{"key": "hunter2"}},
            "status": {{"conditions": [{{"type": "Ready", "status": "False", "message": {hostile}}}]}}}}"#
    );
    for (verb, format) in ["describe", "get"]
        .into_iter()
        .flat_map(|verb| ["text", "wide", "json", "yaml", "snapshot"].map(|format| (verb, format)))
    {
        let Outcome { out, err, .. } = precis_with_input(
            &[
                verb,
                "--local",
                "-f",
                "-",
                "-o",
                format,
                "secret",
                "ok\u{1b}[2J\r\u{9b}\u{202e}bad",
                "\u{1b}",
            ],
            &input,
        );
        assert!(
            out.contains("bad") && err.contains("not found"),
            "{out}{err}"
        );
        assert!(
            !(out.clone() + &err).contains(['\u{1b}', '\r', '\u{9b}', '\u{202e}'])
                && !out.contains("hunter2"),
            "{format}: {out:?}{err:?}"
        );
    }
}

#[test]
fn a_broken_printer_costs_only_its_own_kind() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = |kind: &str| {
        let head =
            "apiVersion: kubectl-precis.dev/v1alpha1\nkind: Printer\nmetadata: {name: p}\nspec:\n";
        fs::write(
            &file,
            format!("{head}  match: {{group: example.com, kinds: [{kind}]}}\n  colums: []\n"),
        )
        .unwrap();
        precis_with_input(
            &[
                "--local",
                "-f",
                "-",
                "--printers",
                file.path().to_str().unwrap(),
            ],
            WIDGET,
        )
    };
    for (kind, code) in [("Gadget", 0), ("Widget", 1)] {
        let outcome = run(kind);
        assert_fails(
            &outcome,
            code,
            r#":6:3: Printer p: spec.colums: unknown key "colums"; did you mean "columns"?"#,
        );
        assert_eq!(outcome.out, describe(WIDGET).out);
    }
}

#[test]
fn a_flags_printer_wins_over_the_config_folders() {
    let home = tempfile::tempdir().unwrap();
    let write = |path: &str, label: &str| {
        let path = home.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let spec = format!(
            "{{match: {{group: example.com, kinds: [Widget]}}, fields: [{{name: {label}, jsonPath: .kind}}]}}"
        );
        fs::write(
            &path,
            format!("{{apiVersion: kubectl-precis.dev/v1alpha1, kind: Printer, metadata: {{name: p}}, spec: {spec}}}"),
        )
        .unwrap();
        path
    };
    let (_, flag) = (
        write(".config/kubectl-precis/team/p.yaml", "Config"),
        write("p.yaml", "Flag"),
    );
    let run = |more: &[&std::ffi::OsStr]| {
        crate::run::finish(
            command()
                .env("HOME", home.path())
                .args(["--local", "-f", "-"])
                .args(more),
            WIDGET.as_bytes(),
        )
        .success()
    };
    assert!(
        run(&[]).contains("Config:")
            && run(&["--printers".as_ref(), flag.as_ref()]).contains("Flag:")
    );
}

#[test]
fn strings_that_look_like_something_else_survive_a_snapshot() {
    let odd = r#"["yes", "on", "N", "0644", "1e3", "1234e567", "12:30", "~", "null", " a", "a\n", "a\n\n b", "1_000", "0o7", "=", "<<", "a: b #c"]"#;
    let input = JSON.replace("420", odd).replace("mode", "y");
    let snapshot = precis_with_input(&["--local", "-f", "-", "-o", "snapshot"], &input).success();
    let fields = |input: &str| {
        precis_with_input(&["--local", "-f", "-", "-o", "json"], input)
            .items()
            .remove(0)["fields"]
            .take()
    };
    assert_eq!(fields(&snapshot), fields(&input));
}

#[test]
fn a_snapshot_masks_what_the_summary_does() {
    let event = "{apiVersion: v1, kind: Event, metadata: {name: e}, involvedObject: {kind: Widget, name: größe}, message: 'dial db://u:hunter2@h'}";
    let input = format!("{WIDGET}  password: hunter2\n---\n{event}");
    let (text, snapshot) = (
        describe(&input).success(),
        precis_with_input(&["--local", "-f", "-", "-o", "snapshot"], &input).success(),
    );
    assert!(
        text.contains("db://u:***@h") && !text.contains("hunter2") && !snapshot.contains("hunter2"),
        "{text}{snapshot}"
    );
    assert_eq!(describe(snapshot).success(), text);
}
