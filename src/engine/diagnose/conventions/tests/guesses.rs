//! What is read from nested fields and from English words, and what must not be.

use super::*;
use crate::engine::model::Basis;

/// Each case is the inside of a status, its state, and a part of the message.
#[track_caller]
fn statuses(cases: &[(&str, State, &str)]) {
    for (status, state, evidence) in cases {
        widgets(&[(&format!("status: {{{status}}}"), *state, evidence)]);
    }
}

#[test]
fn a_broken_part_overrules_a_good_phase() {
    for (part, evidence) in [
        (
            "pool: {health: HEALTH_WARN, details: {A: {message: 2 disks down}}}",
            "2 disks down (pool.health is HEALTH_WARN)",
        ),
        (
            "members: [{name: a, state: Online}, {name: b, state: Offline}]",
            "members[b].state is Offline",
        ),
        (
            "zones: {east: {racks: [{id: r1, healthy: false}]}}",
            "zones.east.racks[r1].healthy is false",
        ),
        (
            "sinks: [{name: a, errorMessage: key revoked}]",
            "key revoked (status.sinks[a].errorMessage)",
        ),
        ("components: {db: Failed}", "components.db is Failed"),
        ("integrity: corrupted", "integrity is corrupted"),
        ("degradedDiskCount: 1", "degradedDiskCount is 1"),
        ("failedNodes: [a, b]", "failedNodes is a, b"),
        ("compliant: NON-COMPLIANT", "compliant is NON-COMPLIANT"),
        ("healthy: 'False'", "healthy is false"),
        ("syncFailed: true", "syncFailed is true"),
    ] {
        statuses(&[(&format!("phase: Ready, {part}"), Failed, evidence)]);
    }
    statuses(&[(
        "phase: Completed, copies: [{name: a, state: Failed}]",
        Failed,
        "copies[a]",
    )]);
}

#[test]
fn history_and_settings_are_no_trouble() {
    for harmless in [
        "history: [{name: a, state: Failed}]",
        "recentRuns: [{name: a, state: Failed}]",
        "copies: [{name: a, state: Failed, finishedAt: '2025-01-01T00:00:00Z'}]",
        "steps: [{name: a, endTime: '2025-01-01T00:00:00Z', conditions: [{type: Failed}]}]",
        "checks: [{at: '2025-01-01T00:00:00Z', state: Failed}, {at: '2025-01-02T00:00:00Z', state: OK}]",
        "startTime: '2025-01-01T00:00:00Z', workers: {a: FAILED, b: RUNNING}",
        "appliedConfig: {sink: {state: Failed}}",
        "logLevel: error, hook: {onError: Fail, failurePolicy: Fail, name: failed}",
        "failOnError: true, failedChecks: 2, degradedCount: 0, failedNodes: []",
        "members: [{name: a, state: Starting, ready: false}]",
    ] {
        statuses(&[(&format!("phase: Ready, {harmless}"), Ready, "")]);
    }
}

#[test]
fn a_broken_part_yields_to_work_on_the_whole() {
    statuses(&[(
        "phase: Creating, members: [{name: a, healthy: false}]",
        Progressing,
        "Creating",
    )]);
}

#[test]
fn conditions_that_are_only_ever_added_are_a_history() {
    let passing_through = |types: &[&str]| {
        let all = types
            .iter()
            .map(|one| format!("{{type: {one}, status: 'True'}}"));
        all.collect::<Vec<_>>().join(", ")
    };
    conditions(&[
        (&passing_through(&["ready", "error", "ready"]), Ready, ""),
        (&passing_through(&["error", "ready", "error"]), Failed, ""),
        (&passing_through(&["Degraded", "Ready"]), Failed, ""),
        (
            &passing_through(&["Warning", "Ready", "Warning"]),
            Ready,
            "",
        ),
    ]);
}

#[test]
fn a_sentence_is_read_whole() {
    for (sentence, state) in [
        ("Cluster in healthy state", Ready),
        ("Ready, 0 failed", Ready),
        ("Completed with 0 errors", Ready),
        ("Succeeded (passed: 3, failed: 0)", Finished),
        ("Provisioning complete", Finished),
        ("Ready, but 2 disks failed", Failed),
        ("Running with errors", Failed),
        ("Could not reach the active node", Failed),
        ("shard 0 failed", Failed),
        ("Creating the volume failed", Failed),
        ("Pod CrashLoopBackOff", Failed),
        ("Error: waiting for a disk", Failed),
        ("Failing over", Progressing),
        ("Replacing the failed node", Progressing),
        ("Recovering from failure", Progressing),
        ("Checking that the cluster is healthy", Progressing),
        ("The active node is being restarted", Progressing),
        ("Online upgrade in progress", Progressing),
        ("Waiting for the missing members", Waiting),
        ("Waiting for user action", Blocked),
        ("Will be ready soon", Unknown),
        ("The old primary is active in another zone", Unknown),
    ] {
        statuses(&[(&format!("phase: '{sentence}'"), state, sentence)]);
    }
}

#[test]
fn work_that_has_not_ended_has_not_failed() {
    conditions(&[
        (
            "{type: Ready, status: Unknown, reason: CouldNotCheck}",
            Progressing,
            "",
        ),
        (
            "{type: Succeeded, status: Unknown, reason: ExceededQuota}",
            Waiting,
            "ExceededQuota",
        ),
        (
            "{type: Succeeded, status: Unknown, reason: ImagePullFailed}",
            Blocked,
            "ImagePullFailed",
        ),
        (
            "{type: Succeeded, status: 'False', reason: Odd}",
            Failed,
            "",
        ),
        (
            "{type: Provisioned, status: 'False', reason: Odd}",
            Progressing,
            "",
        ),
        (
            "{type: Provisioned, status: 'False', reason: RoomNotFound, message: will look later}",
            Waiting,
            "",
        ),
        (
            "{type: Provisioned, status: 'False', reason: ZoneNotFound}",
            Failed,
            "",
        ),
        ("{type: Accepted, status: 'False', reason: Odd}", Failed, ""),
    ]);
    statuses(&[(
        "phase: Scheduled, conditions: [{type: Ready, status: 'False', reason: NoGuest}]",
        Progressing,
        "NoGuest",
    )]);
}

#[test]
fn a_false_condition_that_is_beside_the_point_is_not_the_verdict() {
    for irrelevant in [
        "type: Restore",
        "type: Drifted, reason: NotDrifted",
        "type: Migratable, reason: NotSupported, message: its disk is local",
        "type: UpgradeAvailable, reason: Odd",
        "type: BackupReady, reason: BackupDisabled",
        "type: ProxyReady, reason: NotRequired",
    ] {
        let list =
            format!("{{{irrelevant}, status: 'False'}}, {{type: Installed, status: 'True'}}");
        conditions(&[(&list, Ready, "Installed=True")]);
    }
    conditions(&[
        (
            "{type: Ready, status: 'False', reason: Disabled}",
            Suspended,
            "",
        ),
        (
            "{type: Discoverable, status: 'False', reason: LookupError}",
            Failed,
            "",
        ),
    ]);
}

#[test]
fn faint_signs_count_only_where_there_is_nothing_else() {
    statuses(&[
        ("message: failed to reach the bucket", Failed, "bucket"),
        (
            "phase: Ready, message: failed to reach the bucket",
            Ready,
            "",
        ),
        ("members: [{name: a, state: Online}]", Unknown, ""),
        ("phase: Mauve, synced: true", Unknown, ""),
        ("conditions: [{type: Degraded, status: 'False'}]", Ready, ""),
        ("scale: {statusReplicas: 1/3}", Progressing, "1/3"),
        ("expectedMachines: 3, currentHealthy: 3", Ready, "3 of 3"),
    ]);
}

#[test]
fn a_verdict_from_words_alone_is_inferred() {
    for (status, basis) in [
        ("phase: Failed", Basis::Reported),
        ("phase: Provisioning", Basis::Reported),
        (
            "conditions: [{type: Ready, status: 'False', reason: Odd}]",
            Basis::Reported,
        ),
        ("phase: Orphaned", Basis::Inferred),
        ("phase: all is healthy", Basis::Inferred),
        ("phase: all is healthy, ready: true", Basis::Reported),
        (
            "phase: Ready, disks: [{name: a, state: Failed}]",
            Basis::Inferred,
        ),
        (
            "conditions: [{type: Fencing, status: 'False', reason: Timeout}]",
            Basis::Inferred,
        ),
        (
            "phase: Orphaned, conditions: [{type: Degraded, status: 'True'}]",
            Basis::Reported,
        ),
    ] {
        let text = format!("{{apiVersion: example.com/v1, kind: Widget, status: {{{status}}}}}");
        let found = verdict(&Object::new(document::parse(&text).unwrap().remove(0)));
        assert_eq!(found.basis, basis, "{status}");
    }
}
