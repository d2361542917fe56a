# args: clusters.postgresql.cnpg.io,scheduledbackups,backups.postgresql.cnpg.io
# What the recordings in tests/offline/operators/cnpg lack, since no PostgreSQL ran for them: backups and WAL archiving.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: orders, namespace: db, uid: c1, creationTimestamp: "2025-10-01T00:00:00Z"}
spec:
  instances: 2
  storage: {size: 100Gi, storageClass: fast}
  plugins: [{name: barman-cloud.cloudnative-pg.io, isWALArchiver: true}]
status:
  phase: Cluster in healthy state
  readyInstances: 2
  currentPrimary: orders-2
  targetPrimary: orders-2
  currentPrimaryTimestamp: "2025-12-29T04:00:00.000000Z"
  conditions: [{type: Ready, status: "True", reason: ClusterIsReady}, {type: ContinuousArchiving, status: "True", reason: ContinuousArchivingSuccess}]
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: orders-nightly, namespace: db, uid: s1, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {cluster: {name: orders}, schedule: 0 0 2 * * *, method: plugin, pluginConfiguration: {name: barman-cloud.cloudnative-pg.io}}
status: {lastCheckTime: "2025-12-31T02:00:00Z", nextScheduleTime: "2026-01-01T02:00:00Z"}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: orders-1230, namespace: db, uid: b0, creationTimestamp: "2025-12-30T02:00:00Z", labels: {cnpg.io/scheduled-backup: orders-nightly}}
spec: {cluster: {name: orders}, method: plugin}
status: {phase: failed, error: "rpc error: code = Unknown desc = exit status 4", instanceID: {podName: orders-1}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: orders-1231, namespace: db, uid: b1, creationTimestamp: "2025-12-31T02:00:00Z", labels: {cnpg.io/scheduled-backup: orders-nightly}}
spec: {cluster: {name: orders}, method: plugin}
status: {phase: completed, backupId: 20251231T020001, startedAt: "2025-12-31T02:00:01Z", stoppedAt: "2025-12-31T02:14:00Z", instanceID: {podName: orders-1}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: users, namespace: db, uid: c2, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {instances: 1, storage: {size: 10Gi}, backup: {barmanObjectStore: {destinationPath: "s3://backups/users"}}}
status:
  phase: Cluster in healthy state
  readyInstances: 1
  currentPrimary: users-1
  targetPrimary: users-1
  lastSuccessfulBackup: "2025-12-27T02:05:00Z"
  firstRecoverabilityPoint: "2025-12-01T02:05:00Z"
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
    - {type: ContinuousArchiving, status: "False", reason: ContinuousArchivingFailing, message: "unexpected failure invoking barman-cloud-wal-archive: exit status 2"}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: users-nightly, namespace: db, uid: s2, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {cluster: {name: users}, schedule: 0 0 2 * * *}
status: {lastCheckTime: "2025-12-28T02:00:00Z", nextScheduleTime: "2025-12-29T02:00:00Z"}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: users-1228, namespace: db, uid: b2, creationTimestamp: "2025-12-28T02:00:00Z", labels: {cnpg.io/scheduled-backup: users-nightly}}
spec: {cluster: {name: users}}
status: {phase: walArchivingFailing}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: typo, namespace: db, uid: b3, creationTimestamp: "2025-12-31T23:00:00Z"}
spec: {cluster: {name: order}}
status: {phase: pending}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: asleep, namespace: db, uid: c3, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {instances: 1}
status:
  phase: Cluster in healthy state
  conditions: [{type: Ready, status: "True", reason: ClusterIsReady}, {type: cnpg.io/hibernation, status: "True", reason: Hibernated}]
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: fenced, namespace: db, uid: c4, creationTimestamp: "2025-10-01T00:00:00Z", annotations: {cnpg.io/fencedInstances: '["*"]'}}
spec: {instances: 1}
status: {phase: Cluster in healthy state, currentPrimary: fenced-1, targetPrimary: fenced-1}
