# ../guard.yaml lets the server change only printer columns.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubectl-precis-columns
rules:
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list, watch, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubectl-precis-columns
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubectl-precis-columns}
subjects:
  - {kind: ServiceAccount, name: kubectl-precis, namespace: kubectl-precis}
