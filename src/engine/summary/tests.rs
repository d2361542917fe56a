use crate::base::document;
use crate::base::object::Object;
use crate::engine::export::Record;
use crate::engine::fake_cluster::{FakeCluster, patched, yaml};
use crate::engine::model::State;
use crate::engine::render::{self, Format, Style};
use crate::engine::summary::{Options, Summariser};

const BACKUP: &str = "
apiVersion: example.com/v1
kind: Backup
metadata: {name: b, namespace: lab, uid: b, labels: {example.com/team: db}}
spec: {storeRef: {name: s3}, servers: [{hosts: [a, b]}, {hosts: [c]}], gone: null}
status:
  conditions: [{type: Ready, status: 'True'}]
  parts: [{name: one, bytes: 2048, ok: true}, {name: two, ok: false}, {name: three, ok: false}]
";

fn world(spec: &str) -> FakeCluster {
    let head =
        "apiVersion: kubectl-precis.dev/v1alpha1\nkind: Printer\nmetadata: {name: p}\nspec:\n";
    let printer = yaml(&format!(
        "{head}  match: {{group: example.com, kinds: [Backup]}}\n{spec}"
    ));
    let store = yaml(
        "{apiVersion: example.com/v1, kind: Store, metadata: {name: s3, namespace: lab, uid: s3}, spec: {url: 's3://x'}}",
    );
    FakeCluster {
        printers: vec![printer],
        ..FakeCluster::default()
    }
    .with([yaml(BACKUP), store])
}

/// The text below the name.
fn body(world: &FakeCluster) -> String {
    world
        .describe("Backup/b")
        .text
        .split_once('\n')
        .unwrap()
        .1
        .to_owned()
}

const STORE: &str =
    "  related: [{name: store, group: example.com, kind: Store, refs: '[self.spec.storeRef]'}]\n";

#[test]
fn a_state_quotes_the_newest_event_or_does_without() {
    let event = |name: &str, time: &str| {
        yaml(&format!(
            "{{apiVersion: v1, kind: Event, metadata: {{name: {name}, namespace: lab}}, type: Warning,
              involvedObject: {{kind: Backup, name: b, uid: b}}, message: {name}, lastTimestamp: '{time}'}}"
        ))
    };
    let spec = r#"
  extends: common
  states: [{state: Failed, messageExpression: "['broken', lastWarning(self)]"}]
"#;
    let mut cluster = world(spec).with([
        event("newer", "2026-01-01T11:59:00Z"),
        event("older", "2026-01-01T11:00:00Z"),
    ]);
    let finding = cluster.describe("Backup/b").summary.finding;
    assert_eq!(finding.message, "broken; newer");

    cluster.denied = vec![("Event", false)];
    let outcome = cluster.describe("Backup/b");
    assert_eq!(outcome.summary.finding.message, "broken");
    assert!(outcome.text.contains("Events (you may not read them)"));
}

#[test]
fn a_printer_becomes_a_summary() {
    let spec = r#"
  functions: [{name: broken, params: [part], expression: "!part.ok"}]
  variables: [{name: failed, expression: "self.status.parts.filter(p, broken(p))"}]
  states:
    - {when: "self.nope.x == 1", state: Ready}
    - {when: "size(variables.failed) > 0", state: Failed, messageExpression: "count(size(variables.failed), 'part')", next: Retry.}
  fields:
    - {name: Team, jsonPath: '.metadata.labels.example\.com/team'}
    - {name: Hosts, jsonPath: ".spec.servers[*].hosts"}
    - {name: Absent, expression: self.spec.gone.x}
    - {name: Owner, jsonPath: .spec.owner, default: nobody}
    - {name: Store, expression: "related.store.map(s, s.spec.url)"}
    - name: Parts
      each: .status.parts[*]
      limit: 2
      columns: [{name: Part, jsonPath: .name}, {name: Size, type: bytes, jsonPath: .bytes}, {name: Void, jsonPath: .x}]
    - name: Servers
      each: .spec.servers[*]
      as: server
      variables: [{name: total, expression: size(server.hosts)}]
      titleExpression: "count(variables.total, 'host')"
      fields:
        - {name: Names, eachExpression: server.hosts, titleExpression: "item + '/' + text(size(server.hosts))", when: variables.total > 1}
"#;
    let expected = "\
Status:  Failed: 2 parts
Next:    Retry.
Team:    db
Hosts:   a, b, c
Owner:   nobody
Store:   s3://x
Parts:
  PART  SIZE
  one   2Ki
  two
  +1 more
Servers:
  2 hosts
    Names:
      a/2
      b/2
  1 host
";
    assert_eq!(body(&world(&format!("{STORE}{spec}"))), expected);
}

#[test]
fn a_failure_stays_in_its_field_and_names_its_place() {
    let text = body(&world(
        "  fields: [{name: A, expression: \"1 / 0\"}, {name: B, jsonPath: .metadata.name}]",
    ));
    assert!(
        text.contains(
            "<error: Printer p, spec.fields[0].expression: division by zero>\nB:       b\n"
        ),
        "{text}"
    );
}

#[test]
fn a_state_that_fails_is_never_passed_over() {
    let world = world("  states: [{when: \"1 / 0 == 1\", state: Failed}, {state: Ready}]");
    assert_eq!(
        world.describe("Backup/b").summary.finding.state,
        State::Unknown
    );
}

#[test]
fn absent_is_not_unreadable() {
    let spec = "  states: [{when: size(related.store) == 0, state: Blocked}]
  fields: [{name: Store, expression: 'related.store.map(s, s.spec.url)', default: none}]";
    let world = world(&format!("{STORE}{spec}"));
    let absent = world.clone().patch("Store/s3", "metadata: {name: other}");
    assert_eq!(body(&absent), "Status:  Blocked\nStore:   none\n");
    let denied = FakeCluster {
        denied: vec![("Store", false)],
        ..world
    };
    assert_eq!(
        body(&denied),
        "Status:  Ready\nHidden:  Store s3 (you may not read it)\n"
    );
}

#[test]
fn related_entries_build_on_each_other() {
    let spec = "  related:
    - {name: runs, group: example.com, kind: Run, ownedBy: self}
    - {name: steps, group: example.com, kind: Step, ownedBy: related.runs, filter: \"item.metadata.name != 'skip'\"}
    - {name: parents, owns: related.steps}
    - {name: all, group: example.com, kind: Step, onDemand: true}
  fields:
    - {name: Found, expression: '(related.runs + related.steps + related.parents).map(o, o.metadata.name)'}
    - {name: All, expression: size(related.all)}";
    let child = |kind: &str, name: &str, owner: &str| {
        let owner =
            format!("{{apiVersion: example.com/v1, kind: Run, name: {owner}, uid: {owner}}}");
        yaml(&format!(
            "{{apiVersion: example.com/v1, kind: {kind}, metadata: {{name: {name}, uid: {name}, namespace: lab, ownerReferences: [{owner}]}}}}"
        ))
    };
    let mut world = world(spec).with([
        child("Run", "r", "b"),
        child("Run", "x", "c"),
        child("Step", "s", "r"),
        child("Step", "skip", "r"),
    ]);
    assert_eq!(body(&world), "Status:  Ready\nFound:   r, s, r\n");
    world.options.all_related = true;
    assert!(body(&world).ends_with("All:     2\n"));
}

#[test]
fn related_kinds_may_be_a_pattern_or_computed() {
    let spec = "  related:
    - {name: fitting, group: '*.com', kind: 'Sto*'}
    - {name: named, group: example.com, kind: '*', refs: '[self.spec.storeRef]'}
    - {name: computed, group: example.com, kindExpression: \"'Sto' + 'ck'\"}
    - {name: none, categories: [managed]}
  fields:
    - {name: Fitting, expression: 'related.fitting.map(o, o.kind)'}
    - {name: Named, expression: 'related.named.map(o, o.kind)'}
    - {name: Computed, expression: 'related.computed.map(o, o.kind)'}
    - {name: None, expression: size(related.none)}";
    let stock =
        yaml("{apiVersion: example.com/v1, kind: Stock, metadata: {name: a, namespace: lab}}");
    let mut world = world(spec).with([stock]);
    assert_eq!(
        body(&world),
        "Status:    Ready\nFitting:   Stock, Store\nNamed:     Store\nComputed:  Stock\nNone:      0\n"
    );
    // One kind that may not be read makes the whole list unknown.
    world.denied.push(("Stock", false));
    let text = body(&world);
    assert!(
        !text.contains("Fitting") && text.contains("Stocks"),
        "{text}"
    );
}

#[test]
fn runaways_are_stopped_and_named() {
    let cube = "lists.range(1000).map(a, lists.range(1000).map(b, lists.range(1000).map(c, 1)))";
    let text = body(&world(&format!(
        "  fields: [{{name: A, expression: '{cube}'}}, {{name: B, jsonPath: .kind}}]"
    )));
    assert!(
        text.contains("spec.fields[0].expression: stopped as a runaway")
            && text.ends_with("Backup\n"),
        "{text}"
    );

    let nest = |inner: &str| {
        format!("{{name: Level, eachExpression: 'lists.range(50)', fields: [{inner}]}}")
    };
    let field = (0..4).fold("{name: V, expression: '1'}".to_owned(), |inner, _| {
        nest(&inner)
    });
    let text = body(&world(&format!("  fields: [{field}]")));
    assert!(text.lines().count() < 200_000 && text.contains(" more\n"));
}

#[test]
fn a_state_may_ask_for_states_without_end() {
    let spec = "  related: [{name: all, group: example.com, kind: Backup}]
  states: [{when: \"related.all.all(b, state(b) == 'Ready')\", state: Running}]";
    let others = (0..6).map(|n| {
        patched(
            &yaml(BACKUP),
            &format!("metadata: {{name: b{n}, uid: u{n}}}"),
        )
    });
    assert_ne!(
        world(spec)
            .with(others)
            .describe("Backup/b")
            .summary
            .finding
            .state,
        State::Failed
    );
}

#[test]
fn events_are_matched_by_uid_and_folded() {
    let event = |name: &str, uid: &str, message: &str, count: u32| {
        yaml(&format!(
            "{{apiVersion: v1, kind: Event, metadata: {{name: {name}, namespace: lab}}, reason: R, message: {message}, count: {count},
              involvedObject: {{kind: Backup, name: b, uid: '{uid}'}}, lastTimestamp: '2026-01-01T11:00:00Z'}}"
        ))
    };
    let events = [
        event("a", "b", "same", 2),
        event("b", "b", "same", 3),
        event("c", "old", "stale", 1),
        event("d", "", "bare", 1),
    ];
    let text = body(&world("  fields: [{name: A, jsonPath: .x}]").with(events));
    assert!(
        text.ends_with(
            "  AGE       REASON  MESSAGE\n  60m (x5)  R       same\n  60m       R       bare\n"
        ),
        "{text}"
    );
}

#[test]
fn a_snapshot_replays_to_the_same_text_with_what_was_denied() {
    let spec =
        format!("{STORE}  fields: [{{name: Store, expression: 'related.store[0].spec.url'}}]");
    let world = FakeCluster {
        denied: vec![("Event", false)],
        ..world(&spec)
    };
    let (live, catalog) = (world.describe("Backup/b"), world.catalog());
    let options = Options {
        events: true,
        ..Options::default()
    };
    live.snapshot.track_usage();
    Summariser::new(&catalog, options).summary(&live.snapshot, &live.summary.object);
    let saved = live
        .snapshot
        .export(vec![live.summary.object.clone()], &catalog.used(), options);

    let items = document::items(&yaml(&render::encode(&saved, Format::Yaml).unwrap()));
    let objects: Vec<Object> = items.into_iter().map(Object::new).collect();
    let record = Record::read(&objects[0]).unwrap().unwrap();
    let (catalog, snapshot) = (
        crate::engine::printer::Catalog::new(record.printers().collect()),
        record.replay(&objects, record.taken_at),
    );
    let summary =
        Summariser::new(&catalog, options).summary(&snapshot, &record.targets(&objects)[0]);
    assert_eq!(
        render::describe(&summary, record.taken_at, Style::default()),
        live.text
    );
    assert!(live.text.contains("s3://x") && live.text.contains("Hidden:  Events"));
}

fn add_printer(world: &mut FakeCluster, name: &str, spec: &str) {
    let head = "apiVersion: kubectl-precis.dev/v1alpha1, kind: Printer";
    let printer = format!("{{{head}, metadata: {{name: {name}}}, spec: {{{spec}}}}}");
    world.printers.push(yaml(&printer));
}

#[test]
fn the_base_wins_over_an_import_and_the_printer_over_both() {
    let mut world = world(
        "  extends: base
  imports: [lib]
  functions: [{name: c, expression: \"'own'\"}]
  fields: [{name: From, expression: '[a(), b(), c()]'}]
",
    );
    let function = |name, value| format!("{{name: {name}, expression: \"'{value}'\"}}");
    add_printer(
        &mut world,
        "base",
        &format!("functions: [{}]", function("a", "base")),
    );
    let functions = ["a", "b", "c"].map(|name| function(name, "lib")).join(", ");
    add_printer(&mut world, "lib", &format!("functions: [{functions}]"));
    let text = body(&world);
    assert!(text.contains("base, lib, own"), "{text}");
}

#[test]
fn each_goes_over_a_map_with_its_keys() {
    let text = body(&world(
        "  fields:
    - {name: Labels, each: .metadata.labels, keyAs: k, columns: [{name: K, expression: k}, {name: V, expression: item}]}
    - {name: Spec, each: .spec, keyAs: k, as: v, limit: 1, titleExpression: \"k + ':' + text(size(v))\"}
    - {name: Nested, eachExpression: \"{'x': {'n': 1}}\", keyAs: k, columns: [{name: Num, jsonPath: .n}]}
    - {name: Lone, each: .spec.storeRef, columns: [{name: Store, jsonPath: .name}]}
    - {name: Absent, each: .spec.gone, keyAs: k, titleExpression: k}
    - {name: Wrong, each: .metadata.name, keyAs: k, titleExpression: k}
",
    ));
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "Labels: K V example.com/team db",
        "servers:2",
        "1 more",
        "Nested: NUM 1",
        "Lone: STORE s3 Wrong:",
        "spec.fields[5].each: keyAs needs a map",
    ] {
        assert!(words.contains(part), "no {part:?} in\n{text}");
    }
}

#[test]
fn a_state_passes_on_the_next_steps_of_a_related_object() {
    let rule =
        "  states: [{state: Blocked, message: held, nextExpression: 'next(related.store[0])'}]\n";
    let mut world = world(&format!("{STORE}{rule}"));
    let store = "match: {group: example.com, kinds: [Store]},
        states: [{state: Failed, next: \"Renew its key.\\nkubectl get secrets\"}]";
    add_printer(&mut world, "stores", store);
    let text = body(&world);
    assert!(
        text.contains("Next:    Renew its key.\n         kubectl get secrets\n"),
        "{text}"
    );
}

#[test]
fn fields_may_be_added_to_the_generic_summary() {
    let spec = "  columns: [{name: Team, expression: \"'column'\"}, {name: Kept, expression: '1'}]
  fields: [{name: Team, expression: \"'field'\"}]
";
    assert!(!body(&world(spec)).contains("storeRef"));
    let text = body(&world(&format!("  genericSummary: true\n{spec}")));
    let places = ["field", "Kept:", "storeRef"].map(|part| text.find(part).expect(part));
    assert!(places.is_sorted() && !text.contains("column"), "{text}");
}
