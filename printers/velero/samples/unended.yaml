# args: schedules,backups.velero.io -n velero
# Backups that never end, and one that holds nothing.
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: monthly, namespace: velero, uid: s1, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {schedule: 0 2 27 * *, template: {}}
status: {phase: Enabled, lastBackup: "2025-12-27T02:00:00Z"}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: monthly-1227, namespace: velero, uid: b1, creationTimestamp: "2025-12-27T02:00:00Z", labels: {velero.io/schedule-name: monthly}}
spec: {storageLocation: default, itemOperationTimeout: 4h0m0s}
status: {phase: InProgress, startTimestamp: "2025-12-27T02:00:00Z", progress: {itemsBackedUp: 48, totalItems: 48}}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: going, namespace: velero, uid: b2, creationTimestamp: "2025-11-01T02:00:00Z"}
spec: {storageLocation: default}
status: {phase: Deleting, startTimestamp: "2025-11-01T02:00:00Z", completionTimestamp: "2025-11-01T02:04:00Z", expiration: "2025-12-01T02:00:00Z"}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: empty, namespace: velero, uid: b3, creationTimestamp: "2025-12-31T02:00:00Z"}
spec: {storageLocation: default, labelSelector: {matchLabels: {app: shpo}}}
status: {phase: Completed, startTimestamp: "2025-12-31T02:00:00Z", completionTimestamp: "2025-12-31T02:00:02Z", progress: {}}
