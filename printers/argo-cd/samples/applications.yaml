apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: well
  namespace: argocd
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: shops, uid: set}]
spec:
  project: web
  source: {repoURL: "https://git.example.com/shop", path: well, targetRevision: main}
  destination: {name: prod, namespace: well}
  syncPolicy: {automated: {prune: true, selfHeal: true}}
status:
  health: {status: Healthy}
  sync: {status: Synced, revision: 1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
  summary: {images: ["shop:1.4"]}
  resources: [{kind: Deployment, name: shop, status: Synced}, {kind: Service, name: a, status: Synced}, {kind: Service, name: b, status: Synced}]
  operationState: {phase: Succeeded, finishedAt: "2025-12-31T20:00:00Z", syncResult: {revision: 1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: drifted
  namespace: argocd
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: shops, uid: set}]
spec:
  project: web
  source: {repoURL: "https://git.example.com/shop", path: drifted, targetRevision: main}
  destination: {name: prod, namespace: drifted}
  syncPolicy: {automated: {}}
status:
  health: {status: Healthy}
  sync: {status: OutOfSync, revision: 1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
  resources: [{kind: Deployment, namespace: drifted, name: shop, status: OutOfSync}]
  operationState: {phase: Succeeded, finishedAt: "2025-12-31T20:00:00Z", syncResult: {revision: 1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: degraded
  namespace: argocd
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: shops, uid: set}]
spec:
  project: web
  source: {repoURL: "https://git.example.com/shop", path: degraded, targetRevision: main}
  destination: {name: prod, namespace: degraded}
  syncPolicy: {}
status:
  health: {status: Degraded}
  sync: {status: Synced, revision: 1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
  resources: [{kind: Deployment, name: shop, status: Synced, health: {status: Degraded, message: exceeded its progress deadline}}]
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: hook
  namespace: argocd
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: shops, uid: set}]
spec:
  project: web
  source: {repoURL: "https://git.example.com/shop", path: hook, targetRevision: main}
  destination: {name: prod, namespace: hook}
  syncPolicy: {}
status:
  health: {status: Healthy}
  sync: {status: OutOfSync, revision: 2222222bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb}
  operationState:
    phase: Failed
    message: one or more tasks failed
    finishedAt: "2025-12-31T23:30:00Z"
    operation: {initiatedBy: {username: admin}}
    syncResult: {revision: 2222222bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb, resources: [{kind: Job, name: migrate, hookType: PreSync, hookPhase: Failed, message: backoff limit reached}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: unreadable
  namespace: argocd
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: shops, uid: set}]
spec:
  project: web
  source: {repoURL: "https://git.example.com/shop", path: unreadable, targetRevision: main}
  destination: {name: prod, namespace: unreadable}
  syncPolicy: {}
status:
  health: {status: Healthy}
  sync: {status: Unknown}
  conditions: [{type: ComparisonError, message: the path does not exist}, {type: OrphanedResourceWarning, message: 2 orphans}]
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: shops, namespace: argocd, uid: set}
spec:
  generators: [{matrix: {generators: [{git: {}}, {clusters: {}}]}}]
  template: {metadata: {name: "{{path}}"}, spec: {project: web}}
status: {conditions: [{type: ErrorOccurred, status: "False"}, {type: ResourcesUpToDate, status: "True"}]}
