use crate::base::document;
use crate::base::object::Object;
use crate::engine::printer::Catalog;
use crate::engine::render::{self, Style};
use crate::engine::snapshot::Snapshot;
use crate::engine::summary::{Options, Summariser};

const WIDGET: &str = "
apiVersion: example.com/v1
kind: Widget
metadata: {name: a}
spec:
  respectPDBs: true
  revisionHistoryLimit: 10
  highAvailabilitySettings:
    failoverGracePeriodSeconds: 30
    preferredAvailabilityZones: [europe-west4-a, europe-west4-b, europe-west4-c]
  template:
    spec:
      dnsPolicy: ClusterFirst
      containers:
        - {name: web, image: 'nginx:1.27', env: [{name: A, value: hunter2}], resources: {requests: {cpu: 1}}}
status:
  observedGeneration: 1
  syncedAt: '2025-12-31T21:00:00Z'
  conditions:
    - {type: Ready, status: 'False', reason: DialFailed, message: no route, lastTransitionTime: '2025-12-31T23:00:00Z'}
    - {type: Accepted, status: 'True'}
  members:
    - {name: b, conditions: [{type: Synced, status: 'False', reason: Behind}]}
";

fn describe(wide: bool) -> String {
    let (object, now) = (
        Object::new(document::parse(WIDGET).unwrap().remove(0)),
        "2026-01-01T00:00:00Z".parse().unwrap(),
    );
    let (catalog, snapshot) = (
        Catalog::default(),
        Snapshot::of_objects([object.clone()], now),
    );
    let summary = Summariser::new(
        &catalog,
        Options {
            wide,
            ..Options::default()
        },
    )
    .summary(&snapshot, &object);
    render::describe(
        &summary,
        now,
        Style {
            width: 120,
            wide,
            colour: false,
            terminal: false,
        },
    )
}

#[test]
fn a_summary_says_each_thing_once() {
    let expected = "\
Name:    a (Widget)
Status:  Failed: no route (Ready=False, DialFailed)
Since:   60m ago
Conditions:
  OF          TYPE    STATUS  REASON
  members[b]  Synced  False   Behind
spec:
  highAvailabilitySettings:
    failoverGracePeriodSeconds:  30
    preferredAvailabilityZones:  europe-west4-a, europe-west4-b, europe-west4-c
  respectPDBs:  true
  template:     containers web (nginx:1.27; requests cpu=1); +2 more fields
status:
  members:   {name=b}
  syncedAt:  3h ago
";
    assert_eq!(describe(false), expected);
}

#[test]
fn wide_leaves_out_only_what_is_masked() {
    let text = describe(true);
    for kept in [
        "Accepted",
        "revisionHistoryLimit",
        "ClusterFirst",
        "2025-12-31T21:00:00Z",
        "value=***",
    ] {
        assert!(text.contains(kept), "{kept}\n{text}");
    }
    assert!(!text.contains("hunter2"));
}
