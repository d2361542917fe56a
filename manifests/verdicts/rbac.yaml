# What a diagnosis reads. The right to annotate jobs is in the base, and ../guard.yaml narrows it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubectl-precis-verdicts
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources:
      - admissionchecks
      - clusterqueues
      - cohorts
      - localqueues
      - resourceflavors
      - topologies
      - workloadpriorityclasses
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [limitranges, namespaces, nodes, resourcequotas]
    verbs: [list, watch]
  # The rest is read only for the jobs that need it.
  - apiGroups: [""]
    resources: [events, persistentvolumeclaims]
    verbs: [list]
  - apiGroups: [apps]
    resources: [deployments, replicasets]
    verbs: [list]
  - apiGroups: [autoscaling.x-k8s.io]
    resources: [provisioningrequests]
    verbs: [list]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list]
  # Kueue's own, which shows whether it runs.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [c1f6bfd2.kueue.x-k8s.io]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubectl-precis-verdicts
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubectl-precis-verdicts}
subjects:
  - {kind: ServiceAccount, name: kubectl-precis, namespace: kubectl-precis}
