# args: applications
# The last operation stays in the status, whatever has happened in Git since.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: reverted, namespace: argocd}
spec: {syncPolicy: {automated: {}}}
status:
  reconciledAt: "2025-12-29T00:00:00Z"
  health: {status: Healthy}
  sync: {status: Synced, revision: v3}
  operationState: {phase: Failed, message: a Service was refused, syncResult: {revision: v2}}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: held-up, namespace: argocd}
spec: {syncPolicy: {automated: {}}}
status:
  health: {status: Degraded}
  sync: {status: OutOfSync, revision: v3}
  operationState:
    {phase: Running, message: waiting for healthy state of apps/Deployment/cart, startedAt: "2025-12-31T20:00:00Z", syncResult: {revision: v2}}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: just-overtaken, namespace: argocd}
spec: {syncPolicy: {automated: {}}}
status:
  health: {status: Progressing}
  sync: {status: OutOfSync, revision: v3}
  operationState: {phase: Running, startedAt: "2025-12-31T23:58:00Z", syncResult: {revision: v2}}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: retrying, namespace: argocd}
spec: {syncPolicy: {automated: {}}}
status:
  health: {status: Healthy}
  sync: {status: OutOfSync, revision: v3}
  operationState:
    phase: Running
    retryCount: 3
    startedAt: "2025-12-31T23:55:00Z"
    message: 'one or more objects failed to apply, reason: namespaces "shop" not found. Retrying attempt #3 at 11:59PM.'
    syncResult: {revision: v3}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: unconfirmed, namespace: argocd}
spec: {syncPolicy: {automated: {prune: true}}}
status:
  health: {status: Healthy}
  sync: {status: OutOfSync, revision: v3}
  operationState:
    {phase: Running, startedAt: "2025-12-31T23:55:00Z", message: Waiting for pruning confirmation of v1/Namespace/old, syncResult: {revision: v3}}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: fought-over, namespace: argocd}
spec: {syncPolicy: {automated: {selfHeal: true}}}
status:
  health: {status: Healthy}
  sync: {status: OutOfSync, revision: v3}
  resources: [{kind: ConfigMap, name: settings, status: OutOfSync}]
  operationState: {phase: Succeeded, operation: {sync: {autoHealAttemptsCount: 12}}, syncResult: {revision: v3}}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: in-line
  namespace: argocd
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: regions, uid: regions}]
spec: {}
status: {health: {status: Healthy}, sync: {status: OutOfSync, revision: v3}}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: regions, namespace: argocd, uid: regions}
spec: {strategy: {type: RollingSync}}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: skipped, namespace: argocd, annotations: {argocd.argoproj.io/skip-reconcile: "true"}}
spec: {}
status: {health: {status: Healthy}, sync: {status: Synced, revision: v1}}
---
# Argo CD 3 keeps the health of each resource out of the status.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: degraded, namespace: argocd}
spec: {destination: {name: in-cluster, namespace: shop}}
status:
  health: {status: Degraded}
  sync: {status: Synced, revision: v3}
  resourceHealthSource: appTree
  resources: [{group: apps, version: v1, kind: StatefulSet, namespace: shop, name: db, status: Synced}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop, uid: db}
spec: {replicas: 1}
status: {replicas: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: db-0
  namespace: shop
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: db, controller: true}]
spec: {containers: [{name: db, image: "db:none"}]}
status:
  phase: Pending
  containerStatuses: [{name: db, image: "db:none", state: {waiting: {reason: ImagePullBackOff}}}]
