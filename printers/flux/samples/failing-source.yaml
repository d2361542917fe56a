# Flux calls the Kustomization Ready, though no commit can reach it.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: web}
spec: {sourceRef: {kind: GitRepository, name: fleet, namespace: flux-system}, interval: 10m, prune: true}
status: {lastAppliedRevision: "main@sha1:1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", conditions: [{type: Ready, status: "True"}]}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: fleet, namespace: flux-system}
spec: {url: "ssh://git@git.example.com/fleet", ref: {branch: main}, interval: 1m, secretRef: {name: deploy-key}}
status:
  artifact: {revision: "main@sha1:1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", lastUpdateTime: "2025-12-20T00:00:00Z"}
  conditions: [{type: Ready, status: "False", reason: AuthenticationFailed, message: the key was refused}]
