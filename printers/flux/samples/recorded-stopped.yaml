# args: kustomizations --now 2026-12-31T01:55:37Z
# Recorded from source-controller (commit 39b711b, after 1.9.1), kustomize-controller (186fb3b, after 1.9.4) and helm-controller 1.5.5
# on Kubernetes 1.34.3, and trimmed. A commit was pushed while kustomize-controller was stopped.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: fleet, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:04Z', uid: u1}
spec:
  interval: 10m
  ref: {branch: main}
  timeout: 60s
  url: http://127.0.0.1:8000/fleet.git
status:
  artifact: {lastUpdateTime: '2026-12-31T00:55:07Z', revision: 'main@sha1:7f364ff43dd15e75db829766b8f1463ab7bd9d7c'}
  conditions:
  - {lastTransitionTime: '2026-12-31T00:55:07Z', message: 'stored artifact for revision ''main@sha1:7f364ff43dd15e75db829766b8f1463ab7bd9d7c''',
    observedGeneration: 1, reason: Succeeded, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:55:07Z', message: 'stored artifact for revision ''main@sha1:7f364ff43dd15e75db829766b8f1463ab7bd9d7c''',
    observedGeneration: 1, reason: Succeeded, status: 'True', type: ArtifactInStorage}
  lastHandledReconcileAt: '27658'
  observedGeneration: 1
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: healthy, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:04Z', uid: u2}
spec:
  force: false
  interval: 10m
  path: ./base
  prune: true
  sourceRef: {kind: GitRepository, name: fleet}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:12Z', message: 'Applied revision: main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98', observedGeneration: 1,
    reason: ReconciliationSucceeded, status: 'True', type: Ready}
  history:
  - firstReconciled: '2026-12-31T00:52:12Z'
    lastReconciled: '2026-12-31T00:52:12Z'
    lastReconciledStatus: ReconciliationSucceeded
    metadata: {revision: 'main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98'}
    totalReconciliations: 1
  inventory:
    entries:
    - {id: shop_base__ConfigMap, v: v1}
  lastAppliedRevision: main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
  lastAttemptedRevision: main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
  observedGeneration: 1
