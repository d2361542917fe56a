# args: instances
# Errors that only the condition LastAsyncOperation tells of, and one that it tells of for too long.
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: instances.sql.example.com}, spec: {group: sql.example.com, scope: Cluster, names: {kind: Instance, plural: instances, categories: [crossplane, managed]}, versions: [{name: v1, served: true, storage: true}]}}
---
apiVersion: sql.example.com/v1
kind: Instance
metadata: {name: recovered, uid: m1, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {forProvider: {class: db.small}}
status:
  conditions:
    - {type: Synced, status: "True", reason: ReconcileSuccess, lastTransitionTime: "2025-12-19T08:31:18Z"}
    - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2025-12-19T08:31:14Z"}
    - {type: LastAsyncOperation, status: "False", reason: AsyncCreateFailure, message: "async create failed: 409 Conflict", lastTransitionTime: "2025-12-03T20:57:24Z"}
---
apiVersion: sql.example.com/v1
kind: Instance
metadata: {name: protected, uid: m2, creationTimestamp: "2025-10-01T00:00:00Z", deletionTimestamp: "2025-12-31T23:59:00Z", finalizers: [finalizer.managedresource.crossplane.io]}
spec: {forProvider: {class: db.small}}
status:
  conditions:
    - {type: Synced, status: "True", reason: ReconcileSuccess, lastTransitionTime: "2025-10-01T00:00:00Z"}
    - {type: Ready, status: "False", reason: Deleting, lastTransitionTime: "2025-12-31T23:59:00Z"}
    - {type: LastAsyncOperation, status: "False", reason: DestroyFailure, message: "destroy failed: deletion protection is enabled", lastTransitionTime: "2025-12-31T23:59:30Z"}
---
apiVersion: sql.example.com/v1
kind: Instance
metadata: {name: update-refused, uid: m3, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {forProvider: {class: db.huge}}
status:
  conditions:
    - {type: Synced, status: "True", reason: ReconcileSuccess, lastTransitionTime: "2025-10-01T00:00:00Z"}
    - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2025-10-01T00:10:00Z"}
    - {type: LastAsyncOperation, status: "False", reason: ApplyFailure, message: "apply failed: unknown class db.huge", lastTransitionTime: "2025-12-31T20:00:30Z"}
