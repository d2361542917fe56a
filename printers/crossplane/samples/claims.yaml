# args: databases,xdatabases,instances -A
# The CRDs give the kinds their categories.
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: databases.platform.example.com}, spec: {group: platform.example.com, scope: Namespaced, names: {kind: Database, plural: databases, categories: [claim]}, versions: [{name: v1, served: true, storage: true}]}}
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xdatabases.platform.example.com}, spec: {group: platform.example.com, scope: Cluster, names: {kind: XDatabase, plural: xdatabases, categories: [composite]}, versions: [{name: v1, served: true, storage: true}]}}
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: instances.sql.example.com}, spec: {group: sql.example.com, scope: Cluster, names: {kind: Instance, plural: instances, categories: [crossplane, managed]}, versions: [{name: v1, served: true, storage: true}]}}
---
apiVersion: platform.example.com/v1
kind: Database
metadata: {name: orders, namespace: shop, uid: c1, creationTimestamp: "2025-12-31T23:30:00Z"}
spec: {size: huge, resourceRef: {apiVersion: platform.example.com/v1, kind: XDatabase, name: orders-x7k2p}}
status:
  conditions:
    - {type: Synced, status: "True", reason: ReconcileSuccess, lastTransitionTime: "2025-12-31T23:30:00Z"}
    - {type: Ready, status: "False", reason: Waiting, message: Claim is waiting for composite resource to become Ready, lastTransitionTime: "2025-12-31T23:30:00Z"}
---
apiVersion: platform.example.com/v1
kind: XDatabase
metadata: {name: orders-x7k2p, uid: x1, creationTimestamp: "2025-12-31T23:30:00Z"}
spec:
  resourceRefs:
    - {apiVersion: sql.example.com/v1, kind: Instance, name: orders-replica}
    - {apiVersion: sql.example.com/v1, kind: Instance, name: orders-main}
status:
  conditions:
    - {type: Synced, status: "True", reason: ReconcileSuccess, lastTransitionTime: "2025-12-31T23:30:00Z"}
    - {type: Ready, status: "False", reason: Creating, message: "Unready resources: main and replica", lastTransitionTime: "2025-12-31T23:30:00Z"}
---
apiVersion: sql.example.com/v1
kind: Instance
metadata: {name: orders-main, uid: m1, creationTimestamp: "2025-12-31T23:30:00Z", annotations: {crossplane.io/composition-resource-name: main}}
spec: {deletionPolicy: Delete, forProvider: {class: db.huge, password: hunter2}}
status:
  conditions:
    - {type: Synced, status: "False", reason: ReconcileError, message: "create failed: InvalidParameterValue: unknown instance class db.huge", lastTransitionTime: "2025-12-31T23:30:10Z"}
    - {type: Ready, status: "False", reason: Creating, lastTransitionTime: "2025-12-31T23:30:10Z"}
---
apiVersion: sql.example.com/v1
kind: Instance
metadata: {name: orders-replica, uid: m2, creationTimestamp: "2025-12-31T23:30:00Z", annotations: {crossplane.io/composition-resource-name: replica}}
spec: {deletionPolicy: Delete, forProvider: {sourceRef: {name: orders-main}}}
status:
  conditions:
    - {type: Synced, status: "False", reason: ReconcileError, message: "cannot resolve references: mg.Spec.ForProvider.Source: referenced field was empty (referenced resource may not yet be ready)", lastTransitionTime: "2025-12-31T23:30:10Z"}
---
apiVersion: platform.example.com/v1
kind: XDatabase
metadata: {name: reports, uid: x2, creationTimestamp: "2025-12-31T20:00:00Z"}
spec:
  crossplane:
    resourceRefs:
      - {apiVersion: sql.example.com/v1, kind: Instance, name: reports}
      - {apiVersion: sql.example.com/v1, kind: ProviderConfig, name: reports}
status:
  conditions:
    - {type: Synced, status: "True", reason: ReconcileSuccess, lastTransitionTime: "2025-12-31T20:00:00Z"}
    - {type: Ready, status: "False", reason: Creating, message: "Unready resources: login", lastTransitionTime: "2025-12-31T20:00:00Z"}
---
{apiVersion: sql.example.com/v1, kind: ProviderConfig, metadata: {name: reports, uid: p1, annotations: {crossplane.io/composition-resource-name: login}}, spec: {}}
---
apiVersion: sql.example.com/v1
kind: Instance
metadata: {name: reports, uid: m3, creationTimestamp: "2025-12-31T20:00:00Z", annotations: {crossplane.io/external-name: db-4711}}
spec: {deletionPolicy: Orphan, forProvider: {class: db.small}}
status: {conditions: [{type: Synced, status: "True", reason: ReconcileSuccess}, {type: Ready, status: "True", reason: Available}]}
---
apiVersion: sql.example.com/v1
kind: Instance
metadata: {name: expired-login, uid: m4, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {managementPolicies: [Observe], forProvider: {}}
status: {conditions: [{type: Synced, status: "False", reason: ReconcileError, message: "observe failed: ExpiredToken"}, {type: Ready, status: "True", reason: Available}]}
---
apiVersion: sql.example.com/v1
kind: Instance
metadata: {name: half-made, uid: m5, creationTimestamp: "2025-12-31T00:00:00Z"}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Synced, status: "False", reason: ReconcileError, message: cannot determine creation result - remove the crossplane.io/external-create-pending annotation if it is safe to proceed}
    - {type: Ready, status: "False", reason: Creating}
---
apiVersion: sql.example.com/v1
kind: Instance
metadata: {name: paused, uid: m6, creationTimestamp: "2025-10-01T00:00:00Z", annotations: {crossplane.io/paused: "true"}}
spec: {forProvider: {}}
status: {conditions: [{type: Synced, status: "False", reason: ReconcilePaused}, {type: Ready, status: "True", reason: Available}]}
---
{apiVersion: sql.example.com/v1, kind: Instance, metadata: {name: no-provider, uid: m7, creationTimestamp: "2025-12-31T00:00:00Z"}, spec: {forProvider: {}}}
