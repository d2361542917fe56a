# The kinds of printers.yaml. ../guard.yaml lets the server change only its own annotations.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubectl-precis-publish
rules:
  - apiGroups: [kyverno.io]
    resources:
      - cleanuppolicies
      - clustercleanuppolicies
      - clusterpolicies
      - policies
      - policyexceptions
    verbs: [get, list, watch, patch]
  - apiGroups: [policies.kyverno.io]
    resources:
      - deletingpolicies
      - generatingpolicies
      - imagevalidatingpolicies
      - mutatingpolicies
      - namespaceddeletingpolicies
      - namespacedgeneratingpolicies
      - namespacedimagevalidatingpolicies
      - namespacedmutatingpolicies
      - namespacedvalidatingpolicies
      - policyexceptions
      - validatingpolicies
    verbs: [get, list, watch, patch]
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, localqueues, resourceflavors]
    verbs: [get, list, watch, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubectl-precis-publish
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubectl-precis-publish}
subjects:
  - {kind: ServiceAccount, name: kubectl-precis, namespace: kubectl-precis}
