# Keeps the verdict of each queued job that is not running in an annotation on it. Switch it on in ../kustomization.yaml.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
patches:
  - target: {kind: Deployment, name: kubectl-precis}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/command/-, value: --annotate-verdicts}
