# args: clusters.postgresql.cnpg.io
# Clusters that take no writes, or that wait for a person.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: full, namespace: db, uid: c1, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {instances: 2, storage: {size: 20Gi}, walStorage: {size: 2Gi}}
status:
  phase: Not enough disk space
  phaseReason: Insufficient disk space detected in one or more pods is preventing PostgreSQL from running.
  readyInstances: 1
  currentPrimary: full-1
  targetPrimary: full-1
  conditions: [{type: Ready, status: "False", reason: ClusterIsNotReady, message: Cluster Is Not Ready, lastTransitionTime: "2025-12-31T23:50:00Z"}]
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: failing-over, namespace: db, uid: c2, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {instances: 3, storage: {size: 20Gi}}
status:
  phase: Failing over
  phaseReason: Initiating a failover from failing-over-1
  readyInstances: 2
  currentPrimary: failing-over-1
  targetPrimary: pending
  targetPrimaryTimestamp: "2025-12-31T23:20:00.000000Z"
  conditions: [{type: Ready, status: "False", reason: ClusterIsNotReady, message: Cluster Is Not Ready, lastTransitionTime: "2025-12-31T23:20:00Z"}]
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: supervised, namespace: db, uid: c3, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {instances: 3, primaryUpdateStrategy: supervised, storage: {size: 20Gi}}
status:
  phase: Waiting for user action
  phaseReason: User must issue a supervised switchover
  readyInstances: 3
  currentPrimary: supervised-1
  targetPrimary: supervised-1
  conditions: [{type: Ready, status: "False", reason: ClusterIsNotReady, lastTransitionTime: "2025-12-31T23:20:00Z"}]
