use super::*;
use crate::base::document;
use crate::base::value::Value;
use crate::engine::printer::{Origin, Rank};

const CRDS: &str = include_str!("../../../../examples/tutorial/crds.yaml");
const MATCH: &str = "match: {group: example.com, kinds: [Backup]}";
const STORE: &str =
    "related: [{name: store, group: example.com, kind: Store, refs: '[self.spec.storeRef]'}]";

fn schemas(texts: &[&str]) -> Schemas {
    let mut schemas = Schemas::default();
    texts
        .iter()
        .flat_map(|text| document::parse(text).unwrap())
        .for_each(|crd| schemas.add_crd(&crd));
    schemas
}

/// The findings for Printers called p0, p1 and so on, which have these specs.
fn findings(specs: &[&str], schemas: &Schemas) -> Vec<Diagnostic> {
    let printers: Vec<_> = (specs.iter().enumerate())
        .map(|(number, spec)| {
            let head = "apiVersion: kubectl-precis.dev/v1alpha1, kind: Printer";
            let text = format!("{{{head}, metadata: {{name: p{number}}}, spec: {{{spec}}}}}");
            Definition::new(
                document::parse(&text).unwrap().remove(0),
                Origin {
                    rank: Rank::Flag,
                    file: None,
                },
            )
        })
        .collect();
    check(&printers, &Catalog::new(printers.clone()), schemas)
}

fn report(specs: &[&str], schemas: &Schemas) -> String {
    let line = |found: &Diagnostic| format!("{:?}: {}", found.severity, found.problem.cause);
    findings(specs, schemas)
        .iter()
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}

fn of_spec(spec: &str) -> String {
    report(&[&format!("{MATCH}, {spec}")], &schemas(&[CRDS]))
}

fn field(key: &str, source: &str) -> String {
    format!(
        "{STORE}, fields: [{{name: A, {key}: {}}}]",
        serde_json::Value::from(source)
    )
}

/// Each case has exactly one finding: an error that contains these words.
#[track_caller]
fn assert_errors<S: AsRef<str>>(cases: impl IntoIterator<Item = (S, &'static str)>) {
    let wrong = cases.into_iter().filter_map(|(spec, words)| {
        let report = of_spec(spec.as_ref());
        let is_right =
            report.starts_with("Error: ") && report.contains(words) && !report.contains('\n');
        (!is_right).then(|| format!("{}\n  {report}\n", spec.as_ref()))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn wrong_paths_are_found() {
    let cases = [
        (
            ".spec.scheduel",
            r#".spec of Backup has no field "scheduel"; did you mean "schedule"?"#,
        ),
        (".schedule", "did you mean .spec.schedule?"),
        (".spec.store", r#"did you mean "storeRef"?"#),
        ("self.spec", "use expression"),
        (".spec.zzz", "it has databases, schedule and storeRef"),
        (".metadata.lables.a", r#"did you mean "labels"?"#),
        (".metadata.labels.example.com/team", "['example.com/key']"),
        (
            ".metadata.ownerReferences[0].nmae",
            r#"did you mean "name"?"#,
        ),
        (".status.parts.name", "put [*] before it"),
        (".spec.schedule[0]", "this is a string, not a list"),
        (
            ".status.parts[?(@.okk==true)].name",
            r#"did you mean "ok"?"#,
        ),
        (
            ".status.parts[?(@.ok=='true')].name",
            "a boolean never equals a string",
        ),
        (
            "$.status.parts[?length(@.nme) > 1]",
            r#"did you mean "name"?"#,
        ),
        (".status..nmae", r#"did you mean "name"?"#),
    ];
    assert_errors(cases.map(|(path, words)| (field("jsonPath", path), words)));
}

#[test]
fn wrong_selections_are_found_wherever_a_value_flows() {
    let cases = [
        "self.?status.?parts.orValue([]).filter(p, p.ok).map(p, p.nmae)",
        "has(self.spec.storeRef.nmae)",
        "self.spec['storeRef']['nmae']",
        "'nmae' in self.spec.storeRef",
        "cel.bind(parts, self.status.parts, parts[0].nmae)",
        "self.status.parts.sortBy(p, p.bytes)[0].nmae",
        "self.?spec.storeRef.optMap(r, r.nmae)",
        "(true ? self.spec.storeRef : self.status.parts[0]).nmae",
        "[{'ref': self.spec.storeRef}].map(x, x.ref.nmae)",
        "asList(self.?spec.storeRef).compact()[0].nmae",
        "([self.status.parts].flatten() + [])[0].nmae",
        "self.?spec.storeRef.orValue({}).?nmae",
        "related.store.map(s, s.metadata.nmae)",
    ];
    assert_errors(cases.map(|cel| {
        (
            field("expression", cel),
            r#"has no field "nmae"; did you mean "name"?"#,
        )
    }));
    let cases = [
        "variables: [{name: v, expression: self.status.parts}], fields: [{name: A, expression: 'variables.v[0].nmae'}]",
        "functions: [{name: f, params: [p], expression: p.nmae}], fields: [{name: A, expression: f(self.spec.storeRef)}]",
        "functions: [{name: f, expression: self.spec.storeRef}], columns: [{name: A, expression: f().nmae}]",
        "functions: [{name: unused, params: [x], expression: self.metadata.nmae}]",
        "fields: [{name: A, each: '.status.parts[*]', columns: [{name: B, jsonPath: .nmae}]}]",
        "fields: [{name: A, eachExpression: self.status.parts, as: part, titleExpression: part.nmae}]",
        "fields: [{name: A, each: .status.parts, variables: [{name: v, expression: item}], \
         fields: [{name: B, expression: variables.v.nmae}]}]",
        "related: [{name: r, group: example.com, kind: Store, filter: item.metadata.nmae == 'a'}]",
        "states: [{state: Failed, nextExpression: self.spec.storeRef.nmae}]",
    ];
    assert_errors(cases.map(|spec| (spec, r#"has no field "nmae""#)));
    assert_errors([
        (
            field("expression", "related.store[0].spec.ulr"),
            r#".spec of Store has no field "ulr""#,
        ),
        (
            field("expression", "condition(related.store[0], 'Ready').reasn"),
            r#"did you mean "reason"?"#,
        ),
    ]);
}

#[test]
fn types_that_cannot_fit_are_found() {
    let cases = [
        ("self.status.expires < now", "timestamp(...)"),
        ("'has ' + size(self.status.parts)", "string(...)"),
        ("self.?status.phase == 'Failed'", ".orValue(...)"),
        ("self.?status.parts.map(p, p.name)", "not an optional"),
        ("self.spec.schedule.orValue('')", "optional with .?"),
        ("self.spec.databases.contains('a')", "x in list"),
        ("self.status.parts[0].bytes * 1.5", "double(...)"),
        ("self.spec.schedule ? 1 : 2", "true or false"),
        ("self.spec.schedule.join(',')", "does not take a string"),
        (
            "condition(related.store[0], 'Ready').status == true",
            "'True'",
        ),
        (
            "self.status.phase == 'Faild'",
            r#"is never "Faild"; did you mean "Failed"?"#,
        ),
        (
            "self.status.phase in ['Failed', 'Broken']",
            "it is Completed, Failed or Running",
        ),
    ];
    assert_errors(cases.map(|(cel, words)| (field("expression", cel), words)));
    assert_errors([
        (
            "columns: [{name: A, type: date, jsonPath: '.status.parts[*].bytes'}]",
            "which is an integer",
        ),
        (
            "columns: [{name: A, type: integer, jsonPath: .spec.schedule}]",
            "which is a string",
        ),
        (
            "columns: [{name: A, type: bytes, jsonPath: .status.expires}]",
            "which is a date",
        ),
        (
            "columns: [{name: A, type: usage, expression: '1'}]",
            "[used, total]",
        ),
        (
            "states: [{state: Failed, when: self.status.phase}]",
            "true or false, not a string",
        ),
        (
            "related: [{name: r, group: example.com, kind: Store, ownedBy: self.metadata.name}]",
            "takes objects",
        ),
        (
            "related: [{name: r, group: example.com, kind: Store, refs: self.spec}]",
            r#"no field "name""#,
        ),
    ]);
}

#[test]
fn right_expressions_pass() {
    for cel in [
        "self.metadata.labels['a.b/c'] + self.apiVersion + self.kind",
        "timestamp(self.status.expires) - now < duration('1h') ? relative(now) : text(self.?spec)",
        "self.?status.parts.orValue([]).exists(p, !p.?ok.orValue(true) || p.bytes > 0.5)",
        "self.spec.map(key, key.upperAscii() + text(self.spec[key]))",
        "[self.spec.schedule, self.spec.storeRef].map(x, type(x) == map ? x.name : x)",
        "type(self.spec.schedule) == list ? self.spec.schedule[0].anything : ''",
        "fromYaml(self.spec.schedule).anything[0].at.all",
        "[self.?spec.schedule].compact()[0].startsWith('a') && self.status.phase != null",
        "{1: 'a'}[1] + {'a': 'b'}[self.spec.schedule] + [?self.?spec.schedule][0]",
        "math.greatest(self.status.parts.map(p, p.bytes)) + self.status.parts.map(p, p.bytes).sum()",
        "self.status.parts.map(p, p.name).tally().map(name, name.size())",
        "known(related.store) && has(related.store) && related.?store.orValue([]).all(s, state(s) == 'Ready')",
    ] {
        assert_eq!(of_spec(&field("expression", cel)), "", "{cel}");
    }
    for path in [
        r".metadata.labels.a\.b/c",
        "..bytes",
        ".spec.*",
        ".status.parts[-1:]['name','ok']",
        "{.spec.databases[0]}",
    ] {
        assert_eq!(of_spec(&field("jsonPath", path)), "", "{path}");
    }
    assert_eq!(
        of_spec("columns: [{name: A, type: integer, jsonPath: .metadata.annotations.count}]"),
        ""
    );
}

#[test]
fn a_function_is_right_if_one_of_its_uses_is() {
    let function = "functions: [{name: f, params: [x], expression: 'x.?bytes.orValue(0)'}]";
    let uses = |cel: &str| {
        of_spec(&format!(
            "{function}, fields: [{{name: A, expression: '{cel}'}}]"
        ))
    };
    assert_eq!(uses("f(self.spec) + f(self.status.parts[0])"), "");
    assert!(uses("f(self.spec) + f(self.status)").starts_with("Error"));
}

#[test]
fn a_field_of_any_served_version_or_release_passes() {
    let old = CRDS.replace("schedule: {", "cron: {");
    let spec = format!(
        "{MATCH}, fields: [{{name: A, jsonPath: .spec.cron}}, {{name: B, jsonPath: .spec.schedule}}]"
    );
    assert_eq!(report(&[&spec], &schemas(&[CRDS, &old])), "");
    assert!(
        report(
            &[&spec],
            &schemas(&[CRDS, &old.replace("served: true", "served: false")])
        )
        .contains("\"cron\"")
    );
    let only_v1 = spec.replace("[Backup]", "[Backup], versions: [v1]");
    assert!(
        report(
            &[&only_v1],
            &schemas(&[CRDS, &old.replace("name: v1", "name: v0")])
        )
        .contains("\"cron\"")
    );
}

#[test]
fn what_cannot_be_known_is_a_note() {
    let excused = "otherReleases: [.status.old.ready, '.status.parts[*].size', .status.phase], fields: [{name: A, \
                   expression: \"[self.status.old.ready.x, self.status.parts[0].size, self.status.phase == 'Old']\"}]";
    assert_eq!(
        of_spec(excused),
        "Note: only other releases have .status.old and .status.parts[*].size"
    );
    let pods = "related: [{name: pods, kind: Pod}], fields: [{name: A, expression: 'related.pods[0].spec.nodeName'}]";
    assert_eq!(
        of_spec(pods),
        "Note: the schema of Pod is not at hand, so its fields are not checked"
    );
    let two = "match: {group: example.com, kinds: [Backup, Restore]}, fields: [{name: A, jsonPath: .spec.from}]";
    assert!(!report(&[two], &schemas(&[CRDS])).contains("Error"));
    let open = CRDS.replace(
        "required: [schedule, storeRef]",
        "x-kubernetes-preserve-unknown-fields: true",
    );
    let typo = format!(
        "{MATCH}, fields: [{{name: A, jsonPath: .spec.free}}, {{name: B, jsonPath: .spec.scheduel}}]"
    );
    let report = report(&[&typo], &schemas(&[&open]));
    assert_eq!(
        report,
        r#"Note: .spec of Backup has no field "scheduel"; did you mean "schedule"?"#
    );
}

#[test]
fn a_match_that_names_no_kind_says_what_was_meant() {
    for (matches, words) in [
        (
            "kinds: [MutatingWebhookConfiguration]",
            r#"is in the group "admissionregistration.k8s.io""#,
        ),
        ("kinds: [Backup]", r#"is in the group "example.com""#),
        ("group: apps, kinds: [Job]", r#"is in the group "batch""#),
        ("kinds: [Widget]", "name its group"),
        (
            "group: exmaple.com, kinds: [Backup]",
            r#"is in the group "example.com""#,
        ),
        (
            "group: example.com/v1, kinds: [Backup]",
            r#"did you mean "example.com"?"#,
        ),
        (
            "group: example.com, kinds: [backups]",
            r#"did you mean "Backup"?"#,
        ),
        (
            "group: example.com, kinds: [bk]",
            r#"did you mean "Backup"?"#,
        ),
        (
            "group: example.com, kinds: [Bakcup]",
            r#"did you mean "Backup"?"#,
        ),
        (
            "group: example.com, kinds: [Backup], shortNames: {backup: [b]}",
            "not one of the kinds",
        ),
        (
            "group: example.com, kinds: [Backup], versions: [v2]",
            "only v1",
        ),
    ] {
        let report = report(&[&format!("match: {{{matches}}}")], &schemas(&[CRDS]));
        assert!(
            report.starts_with("Error") && report.contains(words),
            "{matches}: {report}"
        );
    }
    for absent in [
        "group: batch.example.org, kinds: [Job]",
        "group: events.k8s.io, kinds: [Event]",
        "group: example.com, kinds: [Restore]",
    ] {
        assert!(
            report(&[&format!("match: {{{absent}}}")], &schemas(&[CRDS])).starts_with("Note"),
            "{absent}"
        );
    }
}

#[test]
fn a_base_is_checked_through_the_printers_that_extend_it() {
    let base = "variables: [{name: url, expression: self.spec.url}, {name: typo, expression: self.spec.ulr}]";
    let (backups, stores) = (
        format!("extends: p0, {MATCH}"),
        "extends: p0, match: {group: example.com, kinds: [Store]}",
    );
    let found = findings(&[base, &backups, stores], &schemas(&[CRDS]));
    let places: Vec<_> = found
        .iter()
        .map(|found| (&*found.problem.printer, &*found.problem.path))
        .collect();
    assert_eq!(places, [("p0", "spec.variables[1].expression")]);
    assert!(
        report(&[MATCH, MATCH], &schemas(&[CRDS]))
            .starts_with("Note: Backup gets the Printer p0 instead")
    );
}

#[test]
fn an_extension_replaces_the_variables_and_functions_of_its_base() {
    let base = "variables: [{name: v, expression: self.spec.schedule}], \
                functions: [{name: f, expression: self.spec.schedule}]";
    let extension = format!(
        "extends: p0, {MATCH}, variables: [{{name: v, expression: self.spec.storeRef}}], \
         functions: [{{name: f, expression: self.spec.storeRef}}], \
         fields: [{{name: A, expression: variables.v.name + f().name}}]"
    );
    assert_eq!(report(&[base, &extension], &schemas(&[CRDS])), "");
}

#[test]
fn a_column_that_cannot_be_published_is_an_error_until_it_is_withheld() {
    let spec =
        "publish: {columns: true}, columns: [{name: Parts, expression: size(self.status.parts)}]";
    assert_errors([(spec, r#"the column "Parts" cannot be published"#)]);
    assert_eq!(
        of_spec(&spec.replace("name: Parts", "name: Parts, publish: false")),
        ""
    );
    let core = report(
        &["match: {kinds: [Secret]}, publish: {summary: true}"],
        &Schemas::default(),
    );
    assert!(
        core.contains("Error: nothing is published on the core group"),
        "{core}"
    );
}

#[test]
fn a_schema_that_contains_itself_is_followed() {
    let tree = "{$ref: '#/components/schemas/Tree'}";
    let text = format!(
        "components: {{schemas: {{Tree: {{type: object, properties: {{leaf: {{type: string}}, more: {{allOf: [{tree}]}}}}, \
         x-kubernetes-group-version-kind: [{{group: example.com, version: v1, kind: Backup}}]}}}}}}"
    );
    let (mut cluster, document): (_, Vec<Value>) = (
        Schemas::of_cluster(schemas(&[CRDS]).types),
        document::parse(&text).unwrap(),
    );
    cluster.add_openapi("example.com", "v1", &document[0]);
    let spec = format!(
        "{MATCH}, fields: [{{name: A, jsonPath: ..leaf}}, {{name: B, jsonPath: .more.more.laef}}]"
    );
    assert_eq!(
        report(&[&spec], &cluster),
        r#"Error: .more.more of Backup has no field "laef"; did you mean "leaf"?"#
    );
}

#[test]
fn printers_that_explode_are_still_checked_quickly() {
    let function = |n: usize| {
        format!(
            "{{name: f{n}, params: [x], expression: \"[f{0}({{'a': x}}), f{0}([x])]\"}}",
            n - 1
        )
    };
    let functions: Vec<String> = (1..40).map(function).collect();
    let spec = format!(
        "functions: [{{name: f0, params: [x], expression: x}}, {}], fields: [{{name: A, expression: f39(self)}}]",
        functions.join(", ")
    );
    assert!(of_spec(&spec).contains("too intricate"));
}

#[test]
fn each_over_a_map_is_checked() {
    let each = |keys: &str| of_spec(&format!("fields: [{{name: A, {keys}}}]"));
    let labels = "each: .metadata.labels, titleExpression: text(item)";
    assert!(each(labels).starts_with("Note: this map is taken as one element"));
    assert_eq!(each(&format!("{labels}, keyAs: k")), "");
    assert_eq!(each("each: .spec.storeRef, titleExpression: item.name"), "");
    let key_is_text = each("each: .metadata.labels, keyAs: k, titleExpression: k + 1");
    assert!(key_is_text.contains("does not take a string and an integer"));
    assert_eq!(
        each("each: .spec.databases, keyAs: k, titleExpression: k"),
        "Error: keyAs takes a map, not a string"
    );
}

#[test]
fn an_imported_library_is_checked_with_its_importer() {
    let library = "functions: [{name: said, expression: self.spec.scheduel}]";
    let importer =
        format!("{MATCH}, imports: [p0, common], fields: [{{name: A, expression: said()}}]");
    let report = report(&[library, &importer], &schemas(&[CRDS]));
    assert!(report.contains(r#"Error: .spec of Backup has no field "scheduel""#));
    assert!(report.contains("Note: the base or an earlier import keeps its own said()"));
}

#[test]
fn constants_that_can_never_be_parsed_are_found() {
    let cases = [
        ("self.spec.schedule.matches('(a')", "unclosed group"),
        (
            "findAll(self.spec.schedule, '[a')",
            "unclosed character class",
        ),
        (
            "self.spec.schedule.replaceRegex('(?=a)', '')",
            "look-around",
        ),
        ("duration('7d')", "is no duration"),
        ("duration('1h30')", "is no duration"),
        ("duration(has(self.spec) ? '1h' : '2 h')", "is no duration"),
        ("timestamp('2026-01-01')", "refused by timestamp"),
        ("quantity('1GB')", "refused by quantity"),
        ("cidr('192.0.2.0')", "refused by cidr"),
        ("semver('v1.2')", "refused by semver"),
    ];
    assert_errors(cases.map(|(source, words)| (field("expression", source), words)));
    let path = ".status.parts[?match(@.name, '(a')]";
    assert_errors([(field("jsonPath", path), "unclosed group")]);
    for source in [
        "duration('-1.5h30m') + duration('0')",
        "semver('v1.2', true)",
        "'(a'.matches(self.spec.schedule)",
        "self.spec.schedule.replaceRegex('a', '(')",
    ] {
        assert_eq!(of_spec(&field("expression", source)), "", "{source}");
    }
}

#[test]
fn escaped_keys_and_both_variables_of_a_loop_are_checked() {
    let cases = [
        ("self.spec.store__dash__ref", r#"has no field "store-ref""#),
        (
            "self.status.parts.all(i, p, p.okay)",
            r#"did you mean "ok"?"#,
        ),
        (
            "self.status.parts.exists(i, p, i == 'a')",
            "an integer never equals a string",
        ),
        (
            "self.metadata.labels.transformList(k, v, k + 1)",
            "a string and an integer",
        ),
        (
            "self.status.parts.first().value().okay",
            r#"did you mean "ok"?"#,
        ),
    ];
    assert_errors(cases.map(|(source, words)| (field("expression", source), words)));
}
