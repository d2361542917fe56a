# why: "The Backup names the Cluster orders, which does not exist."
# args: ["backups.postgresql.cnpg.io/nightly", "-n", "pg-backup-missing-cluster"]
# now: "2026-12-25T21:08:09Z"
# states: ["Blocked", "Failed"]
# says: [["orders"]]
# absent: ["Nothing to fix"]
--- {apiVersion: postgresql.cnpg.io/v1, kind: Backup, metadata: {creationTimestamp: '2026-12-25T20:18:39Z', generation: 1, name: nightly, namespace: pg-backup-missing-cluster, uid: u1}, spec: {cluster: {name: orders}, method: barmanObjectStore}, status: {phase: pending}}
--- {apiVersion: v1, kind: Event, metadata: {name: nightly.18f498b0b1ad8d06, namespace: pg-backup-missing-cluster}, involvedObject: {kind: Backup, namespace: pg-backup-missing-cluster, name: nightly, uid: u1, apiVersion: postgresql.cnpg.io/v1}, reason: FindingCluster, message: 'Unknown cluster orders, will retry in 30 seconds', source: {component: cloudnative-pg-backup}, firstTimestamp: '2026-12-25T20:20:35Z', lastTimestamp: '2026-12-25T20:35:36Z', count: 31, type: Warning}
