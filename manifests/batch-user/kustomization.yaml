# Lets Kueue's batch users read Pods and Events. It needs nothing else of ours: see docs/queues.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - rbac.yaml
labels:
  - pairs:
      app.kubernetes.io/name: kubectl-precis
