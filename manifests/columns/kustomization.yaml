# Publishes columns as well as summaries. Apply it in place of ../publish, having read docs/publishing.md: a CRD
# that two field managers apply will then conflict.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - rbac.yaml
  - ../publish
patches:
  - target: {kind: Printer}
    patch: |
      - {op: add, path: /spec/publish/columns, value: true}
labels:
  - pairs:
      app.kubernetes.io/name: kubectl-precis
