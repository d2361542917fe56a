mod guesses;

use super::verdict;
use crate::base::document;
use crate::base::object::Object;
use crate::engine::model::State::{self, *};

/// Each case is the inside of a YAML map, its state, and a part of the message.
#[track_caller]
fn check(api_version: &str, kind: &str, cases: &[(&str, State, &str)]) {
    for (body, state, evidence) in cases {
        let text = format!("{{apiVersion: {api_version}, kind: {kind}, {body}}}");
        let found = verdict(&Object::new(document::parse(&text).unwrap().remove(0)));
        assert_eq!(found.state, *state, "{body}\n{found:?}");
        assert!(
            found.reason.starts_with(char::is_uppercase)
                && found.reason.chars().all(char::is_alphanumeric),
            "{body}\n{found:?}"
        );
        assert!(
            crate::engine::render::message(&found).contains(evidence),
            "{body}\n{found:?}"
        );
    }
}

#[track_caller]
fn widgets(cases: &[(&str, State, &str)]) {
    check("example.com/v1", "Widget", cases);
}

#[track_caller]
fn conditions(cases: &[(&str, State, &str)]) {
    for (list, state, evidence) in cases {
        widgets(&[(
            &format!("status: {{conditions: [{list}]}}"),
            *state,
            evidence,
        )]);
    }
}

#[test]
fn no_evidence_is_unknown() {
    widgets(&[
        ("spec: {replicas: 2}", Unknown, "no status"),
        (
            "status: {conditions: [], url: x}",
            Unknown,
            "nothing in its status",
        ),
        ("status: {phase: Mauve}", Unknown, "phase is Mauve"),
        (
            "status: {conditions: [{type: Failed, status: 'False'}]}",
            Unknown,
            "",
        ),
        ("status: {desiredState: Running}", Unknown, ""),
    ]);
}

#[test]
fn reasons_tell_failure_from_progress() {
    conditions(&[
        (
            "{type: Ready, status: 'False', reason: DialFailed, message: no route}",
            Failed,
            "no route (Ready=False, DialFailed)",
        ),
        (
            "{type: Ready, status: 'False', reason: Provisioning}",
            Progressing,
            "Provisioning",
        ),
        (
            "{type: Ready, status: 'False', reason: Provisioning, message: 'error: no quota'}",
            Failed,
            "no quota",
        ),
        (
            "{type: Ready, status: 'False', reason: WaitingForDisk}",
            Waiting,
            "WaitingForDisk",
        ),
        (
            "{type: Ready, status: 'False', reason: ApprovalRequired}",
            Blocked,
            "ApprovalRequired",
        ),
        ("{type: Ready, status: 'False', reason: Odd}", Failed, "Odd"),
        (
            "{type: Ready, status: 'False', reason: Odd, message: 1/3 Pods up}",
            Progressing,
            "1/3",
        ),
        (
            "{type: Ready, status: 'False', reason: DiskMissing, severity: Info}",
            Progressing,
            "DiskMissing",
        ),
        (
            "{type: Ready, status: 'False', reason: Cloning, severity: Error}",
            Failed,
            "Cloning",
        ),
        (
            "{type: Ready, status: Unknown, reason: DiskMissing}",
            Progressing,
            "Ready=Unknown",
        ),
    ]);
}

#[test]
fn a_type_has_the_polarity_of_its_words() {
    conditions(&[
        (
            "{type: Ready, status: 'True'}, {type: DiskPressure, status: 'True'}",
            Failed,
            "DiskPressure=True",
        ),
        (
            "{type: Ready, status: 'True'}, {type: Degraded, status: 'False', reason: SyncFailed}",
            Ready,
            "",
        ),
        (
            "{type: Ready, status: 'True'}, {type: Synced, status: 'False', reason: ApplyError}",
            Failed,
            "ApplyError",
        ),
        (
            "{type: Ready, status: 'True'}, {type: Active, status: 'False', reason: Idle}",
            Ready,
            "",
        ),
        (
            "{type: Ready, status: 'True'}, {type: Reconciling, status: 'True'}",
            Progressing,
            "Reconciling",
        ),
        (
            "{type: Stalled, status: 'True'}, {type: Reconciling, status: 'True'}",
            Failed,
            "Stalled",
        ),
        (
            "{type: NotReady, status: 'True', reason: Creating}",
            Progressing,
            "NotReady",
        ),
        (
            "{type: PartiallyReady, status: 'True', message: one zone failed}",
            Failed,
            "one zone",
        ),
        (
            "{type: example.com/db-ready, status: 'True'}",
            Ready,
            "db-ready",
        ),
        ("{type: NoErrors, status: 'True'}", Ready, "NoErrors"),
        ("{type: Created, status: 'True'}", Progressing, "Created"),
        (
            "{type: Running, status: 'False', reason: Ended}, {type: Succeeded, status: 'True'}",
            Finished,
            "Succeeded",
        ),
        (
            "{type: Available, status: 'True'}, {type: Completed, status: 'True'}",
            Ready,
            "Available",
        ),
    ]);
}

#[test]
fn trying_again_is_no_excuse() {
    let retry = "{type: Reconciling, status: 'True', reason: ProgressingWithRetry}";
    conditions(&[(
        &format!("{retry}, {{type: Ready, status: 'False', reason: RolledBack}}"),
        Failed,
        "RolledBack",
    )]);
}

#[test]
fn odd_shapes_are_read() {
    widgets(&[
        (
            "status: {conditions: [{type: Ready, status: true}]}",
            Ready,
            "",
        ),
        (
            "status: {conditions: [{type: SpecError, message: bad cron}]}",
            Failed,
            "bad cron",
        ),
        (
            "status: {conditions: {ready: {status: 'False', reason: Timeout}}}",
            Failed,
            "Timeout",
        ),
        (
            "status: {conditions: [{type: Ready, status: 'True'}, {type: Ready, status: Unknown}]}",
            Progressing,
            "",
        ),
        (
            "status: {conditions: [7, null, {type: 3}], phase: [], replicas: x}",
            Unknown,
            "",
        ),
        ("status: Failed", Failed, "status is Failed"),
    ]);
}

#[test]
fn plain_fields_are_read() {
    widgets(&[
        (
            "status: {phase: UPGRADE_FAILED, message: no disk}",
            Failed,
            "no disk (phase is UPGRADE_FAILED)",
        ),
        (
            "status: {phase: Ready, health: red}",
            Failed,
            "health is red",
        ),
        (
            "status: {health: {status: Healthy}}",
            Ready,
            "health.status",
        ),
        (
            "status: {state: Running, backupStatus: Disabled}",
            Running,
            "state",
        ),
        (
            "status: {phase: Resharding, conditions: [{type: Ready, status: 'True'}]}",
            Progressing,
            "Resharding",
        ),
        (
            "status: {phase: Completed, passed: false}",
            Failed,
            "passed is false",
        ),
        (
            "status: {ready: true, errorMessage: key revoked}",
            Failed,
            "key revoked",
        ),
        (
            "status: {ready: true, lastError: key revoked}",
            Ready,
            "ready is true",
        ),
        (
            "status: {lastOperation: {state: Failed}}",
            Failed,
            "lastOperation.state",
        ),
        ("status: {lastOperation: {state: Succeeded}}", Unknown, ""),
    ]);
}

#[test]
fn replicas_are_counted() {
    widgets(&[
        (
            "spec: {replicas: 3}, status: {phase: Running, readyReplicas: 2}",
            Progressing,
            "2 of 3 replicas ready",
        ),
        (
            "spec: {replicas: 3}, status: {replicas: 3}",
            Progressing,
            "0 of 3",
        ),
        (
            "spec: {replicas: 3}, status: {readyReplicas: 3, updatedReplicas: 1}",
            Progressing,
            "1 of 3 replicas updated",
        ),
        (
            "spec: {replicas: 3}, status: {readyReplicas: 3}",
            Ready,
            "3 of 3",
        ),
        (
            "spec: {replicas: 0}, status: {replicas: 0}",
            Ready,
            "scaled to zero",
        ),
        (
            "status: {expectedShards: 4, readyShards: 1}",
            Progressing,
            "1 of 4 shards",
        ),
    ]);
}

#[test]
fn one_part_in_trouble_is_named() {
    let part = |name: &str, ok: bool, generation: u8| {
        let condition = format!(
            "{{type: Accepted, status: {ok}, reason: Mauve, observedGeneration: {generation}}}"
        );
        format!("{{parentRef: {{name: {name}}}, conditions: [{condition}]}}")
    };
    let parents = |a: String, b: String| {
        format!("metadata: {{generation: 2}}, status: {{parents: [{a}, {b}]}}")
    };
    let refused = |name, generation| part(name, false, generation).replace("Mauve", "NotAllowed");
    widgets(&[
        (
            &parents(part("a", true, 2), refused("b", 2)),
            Failed,
            "parents[b]: Accepted=false",
        ),
        (
            &parents(part("a", true, 2), refused("b", 1)),
            Failed,
            "parents[b]",
        ),
        (
            &parents(part("a", true, 2), refused("a", 1)),
            Ready,
            "parents[a]",
        ),
        (
            &parents(part("a", true, 2), "{name: b, conditions: []}".to_owned()),
            Unknown,
            "parents[b]",
        ),
        (
            &parents(part("a", true, 1), part("b", true, 1)),
            Progressing,
            "generation 1",
        ),
    ]);
}

#[test]
fn a_stale_status_is_not_well_but_keeps_its_failure() {
    widgets(&[
        (
            "metadata: {generation: 3}, status: {observedGeneration: 2, phase: Ready}",
            Progressing,
            "the spec is at 3",
        ),
        (
            "metadata: {generation: 3}, status: {observedGeneration: '2', phase: Failed}",
            Failed,
            "the spec is at 3",
        ),
        (
            "metadata: {generation: 3}, status: {conditions: [{type: Ready, observedGeneration: 2}]}",
            Progressing,
            "at 3",
        ),
        (
            "metadata: {generation: 3}, status: {observedGeneration: 5f7c, phase: Ready}",
            Ready,
            "",
        ),
    ]);
}

#[test]
fn pausing_and_deletion_do_not_hide_a_failure() {
    widgets(&[
        (
            "spec: {suspend: true}, status: {phase: Failed}",
            Suspended,
            "spec.suspend is true; its last report: phase is Failed",
        ),
        (
            "spec: {suspend: true}, status: {phase: Succeeded}",
            Finished,
            "",
        ),
        (
            "spec: {runPolicy: {suspend: true}}",
            Suspended,
            "spec.runPolicy.suspend",
        ),
        (
            "spec: {backup: {suspend: true}}, status: {phase: Ready}",
            Ready,
            "",
        ),
        (
            "metadata: {annotations: {example.com/paused: 'true'}}",
            Suspended,
            "example.com/paused",
        ),
        (
            "metadata: {deletionTimestamp: '2026-01-01T00:00:00Z'}, status: {phase: Error}",
            Progressing,
            "deleted; its last",
        ),
    ]);
}

#[test]
fn a_message_loses_its_credentials_and_keeps_its_prose() {
    let status =
        "status: {phase: Failed, message: 'secret: not found; dial db://app:hunter2@db?token=abc'}";
    widgets(&[(
        status,
        Failed,
        "secret: not found; dial db://app:***@db?token=*** (",
    )]);
}

#[test]
fn workloads_of_kubernetes() {
    let deployment = |ready: u8, available: bool, progressing: &str| {
        let conditions = format!(
            "[{{type: Available, status: {available}}}, {{type: Progressing, {progressing}}}]"
        );
        format!(
            "spec: {{replicas: 2}}, status: {{replicas: 2, availableReplicas: {ready}, conditions: {conditions}}}"
        )
    };
    check(
        "apps/v1",
        "Deployment",
        &[
            (
                &deployment(2, true, "status: true, reason: NewReplicaSetAvailable"),
                Ready,
                "2 of 2 replicas ready",
            ),
            (
                &deployment(0, false, "status: true, reason: NewReplicaSetAvailable"),
                Failed,
                "0 of 2",
            ),
            (
                &deployment(2, true, "status: true, reason: ReplicaSetUpdated"),
                Progressing,
                "ReplicaSetUpdated",
            ),
            (
                &deployment(2, true, "status: false, reason: ProgressDeadlineExceeded"),
                Failed,
                "Deadline",
            ),
        ],
    );
    let updating = "status: {replicas: 2, readyReplicas: 2, currentRevision: a, updateRevision: b}";
    check(
        "apps/v1",
        "StatefulSet",
        &[
            (
                &format!("spec: {{replicas: 2}}, {updating}"),
                Progressing,
                "0 of 2 replicas updated",
            ),
            (
                &format!("spec: {{replicas: 2, updateStrategy: {{type: OnDelete}}}}, {updating}"),
                Ready,
                "2 of 2",
            ),
        ],
    );
    check(
        "batch/v1",
        "CronJob",
        &[
            (
                "status: {lastScheduleTime: '2026-01-02T00:00:00Z', lastSuccessfulTime: '2026-01-01T00:01:00Z'}",
                Failed,
                "01-02",
            ),
            (
                "status: {lastScheduleTime: '2026-01-02T00:00:00Z', lastSuccessfulTime: '2026-01-02T00:01:00Z'}",
                Ready,
                "succeeded",
            ),
        ],
    );
}

#[test]
fn other_kinds_of_kubernetes() {
    let ready = "{type: Ready, status: 'True'}";
    check(
        "v1",
        "Node",
        &[
            (
                &format!("spec: {{unschedulable: true}}, status: {{conditions: [{ready}]}}"),
                Suspended,
                "cordoned",
            ),
            (
                &format!(
                    "status: {{conditions: [{ready}, {{type: MemoryPressure, status: 'True'}}]}}"
                ),
                Failed,
                "Memory",
            ),
            (
                &format!(
                    "status: {{conditions: [{ready}, {{type: NetworkUnavailable, status: 'False'}}]}}"
                ),
                Ready,
                "",
            ),
        ],
    );
    check(
        "v1",
        "PersistentVolumeClaim",
        &[
            ("status: {phase: Bound}", Ready, "Bound"),
            ("status: {phase: Pending}", Waiting, "Pending"),
            ("status: {phase: Lost}", Failed, "Lost"),
        ],
    );
    check(
        "v1",
        "PersistentVolume",
        &[("status: {phase: Released}", Blocked, "claim")],
    );
    check(
        "v1",
        "Service",
        &[
            (
                "spec: {type: LoadBalancer}, status: {loadBalancer: {}}",
                Progressing,
                "no address",
            ),
            (
                "spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}",
                Ready,
                "192.0.2.1",
            ),
        ],
    );
    check(
        "policy/v1",
        "PodDisruptionBudget",
        &[
            (
                "status: {currentHealthy: 1, desiredHealthy: 2}",
                Failed,
                "1 healthy of the 2",
            ),
            (
                "status: {currentHealthy: 2, desiredHealthy: 2, disruptionsAllowed: 0}",
                Ready,
                "none may be evicted",
            ),
        ],
    );
    check(
        "autoscaling/v2",
        "HorizontalPodAutoscaler",
        &[
            (
                "status: {conditions: [{type: ScalingActive, status: 'False', reason: FailedGetResourceMetric}]}",
                Failed,
                "Metric",
            ),
            (
                "status: {conditions: [{type: ScalingActive, status: 'True'}, {type: ScalingLimited, status: 'True'}]}",
                Ready,
                "",
            ),
        ],
    );
}

#[test]
fn the_reason_is_the_controllers_own_or_else_names_the_evidence() {
    for (status, reason) in [
        (
            "conditions: [{type: Ready, status: 'False', reason: DialFailed}]",
            "DialFailed",
        ),
        (
            "conditions: [{type: Ready, status: 'False', reason: dial 10.0.0.1 failed}]",
            "NotReady",
        ),
        (
            "conditions: [{type: Ready, status: Unknown}]",
            "ReadyUnknown",
        ),
        (
            "conditions: [{type: example.com/disk-pressure, status: 'True'}]",
            "DiskPressure",
        ),
        ("phase: Failed, reason: Evicted", "Evicted"),
        ("phase: UPGRADE_FAILED", "UpgradeFailed"),
        ("phase: failed after 3 tries", "ReportedFailed"),
        ("healthy: false", "NotHealthy"),
        ("errorMessage: key revoked", "ErrorReported"),
        (
            "failureReason: InvalidConfiguration",
            "InvalidConfiguration",
        ),
        ("replicas: 2, readyReplicas: 1", "ReplicasNotReady"),
        ("replicas: 0", "ScaledToZero"),
        ("url: x", "NoEvidence"),
    ] {
        let text = format!("{{apiVersion: example.com/v1, kind: Widget, status: {{{status}}}}}");
        let found = verdict(&Object::new(document::parse(&text).unwrap().remove(0)));
        assert_eq!(found.reason, reason, "{status}");
    }
}

#[test]
fn a_phase_that_speaks_of_replicas_is_not_taken_for_their_count() {
    widgets(&[(
        "status: {state: all replicas ready, conditions: [{type: Available, status: 'True'}]}",
        Ready,
        "Available=True",
    )]);
}

#[test]
fn a_check_that_came_too_early_yields_to_progress() {
    for (check, state) in [
        (
            "reason: ProbeFailed, message: not connected yet",
            Progressing,
        ),
        ("reason: NotFound, message: no members to ask", Progressing),
        ("reason: NotFound, message: secret key not found", Failed),
        ("reason: ProbeFailed, message: access denied", Failed),
    ] {
        let condition = format!("{{type: Probe, status: 'False', {check}}}");
        let status = |phase| format!("status: {{phase: {phase}, conditions: [{condition}]}}");
        widgets(&[
            (&status("Creating"), state, ""),
            (&status("Ready"), Failed, "Probe=False"),
        ]);
    }
}

#[test]
fn a_last_attempt_counts_only_where_nothing_speaks_for_the_whole() {
    let last = "{type: LastBackupSucceeded, status: 'False', reason: BackupFailed}";
    conditions(&[
        (last, Failed, "BackupFailed"),
        (
            &format!("{last}, {{type: Ready, status: 'True'}}"),
            Ready,
            "",
        ),
    ]);
}

#[test]
fn what_is_missing_is_trouble_unless_it_is_being_made() {
    conditions(&[
        (
            "{type: ScalingUp, status: 'True', message: it is blocked because Image does not exist}",
            Blocked,
            "Image does not exist",
        ),
        (
            "{type: Issuing, status: 'True', message: Issuing as Secret does not exist}",
            Progressing,
            "",
        ),
        (
            "{type: Ready, status: 'False', reason: DoesNotExist, message: Issuing as Secret does not exist}",
            Progressing,
            "",
        ),
    ]);
}

#[test]
fn a_bulleted_message_reads_as_a_sentence() {
    conditions(&[(
        r#"{type: Ready, status: 'False', message: "* Disk:\n  * Made: WaitingForZone\n* Net: down"}"#,
        Waiting,
        "Disk: Made: WaitingForZone; Net: down (Ready=False)",
    )]);
}
