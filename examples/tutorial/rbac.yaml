# Lets the server annotate Backups.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubectl-precis-backups
  labels:
    kubectl-precis.dev/aggregate-to-server: "true"
rules:
  - apiGroups: [example.com]
    resources: [backups]
    verbs: [get, list, watch, patch]
