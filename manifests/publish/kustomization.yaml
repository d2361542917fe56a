# Publishes the Kyverno and Kueue summaries. Apply it after the base, which brings the Printer CRD.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - rbac.yaml
  - printers.yaml
labels:
  - pairs:
      app.kubernetes.io/name: kubectl-precis
