# The label adds these rights to kueue-batch-user-role, so they hold wherever that is bound.
# A Pod's spec shows its environment, so batch users who share a namespace can then read each other's.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubectl-precis-batch-user
  labels:
    rbac.kueue.x-k8s.io/batch-user: "true"
rules:
  - apiGroups: [""]
    resources: [pods, events]
    verbs: [get, list, watch]
