# ../guard.yaml lets the server change only its own annotations.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubectl-precis-flavors
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, resourceflavors]
    verbs: [list, watch]
  - apiGroups: [kueue.x-k8s.io]
    resources: [localqueues]
    verbs: [get, list, watch, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubectl-precis-flavors
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubectl-precis-flavors}
subjects:
  - {kind: ServiceAccount, name: kubectl-precis, namespace: kubectl-precis}
