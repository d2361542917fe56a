# No image is published. Build one, and name it here or in an overlay: see docs/server.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - printer-crd.yaml
  - namespace.yaml
  - guard.yaml
  - rbac.yaml
  - deployment.yaml
  - webhook.yaml
# Uncomment `components`, and what you want of them. `flavors` shows tenants the flavors behind their LocalQueues,
# and `verdicts` shows on each queued job why it is not running.
# components:
#   - flavors
#   - verdicts
labels:
  - pairs:
      app.kubernetes.io/name: kubectl-precis
images:
  - name: kubectl-precis
    newName: kubectl-precis
    newTag: 0.1.0
