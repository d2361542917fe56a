apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: fleet, namespace: flux-system}
spec: {url: "https://bot:hunter2@git.example.com/fleet", ref: {branch: main}, interval: 1m}
status:
  artifact: {revision: "main@sha1:2222222bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb", lastUpdateTime: "2025-12-31T23:00:00Z"}
  conditions: [{type: Ready, status: "True", reason: Succeeded}]
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: base, namespace: flux-system}
spec: {sourceRef: {kind: GitRepository, name: fleet}, path: ./base, interval: 10m, prune: true, wait: true}
status:
  lastAppliedRevision: main@sha1:2222222bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
  lastAttemptedRevision: main@sha1:2222222bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
  inventory: {entries: [{id: web_a_apps_Deployment}, {id: web_b_apps_Deployment}, {id: _web__Namespace}]}
  conditions: [{type: Ready, status: "True", reason: ReconciliationSucceeded}]
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: infra, namespace: flux-system}
spec: {sourceRef: {kind: GitRepository, name: fleet}, path: ./infra, interval: 10m, prune: true}
status:
  lastAppliedRevision: main@sha1:1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  lastAttemptedRevision: main@sha1:2222222bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
  conditions:
    - {type: Reconciling, status: "True", reason: ProgressingWithRetry}
    - {type: Ready, status: "False", reason: BuildFailed, message: "kustomize build failed: dns.yaml: no such file"}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec: {sourceRef: {kind: GitRepository, name: fleet}, path: ./apps, interval: 10m, prune: false, dependsOn: [{name: base}, {name: infra}]}
status:
  lastAppliedRevision: main@sha1:1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  conditions: [{type: Ready, status: "False", reason: DependencyNotReady, message: dependency infra is not ready}]
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: legacy, namespace: flux-system}
spec: {sourceRef: {kind: GitRepository, name: fleet}, interval: 1h, prune: true, suspend: true}
status: {lastAppliedRevision: "main@sha1:1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", conditions: [{type: Ready, status: "True"}]}
