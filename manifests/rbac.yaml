# docs/operations.md gives the reason for each right, and guard.yaml narrows the writes.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: kubectl-precis
  namespace: kubectl-precis
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: kubectl-precis
  namespace: kubectl-precis
rules:
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [kubectl-precis-ca]
    verbs: [get, list, watch, update]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [kubectl-precis]
    verbs: [get, patch]
  # RBAC cannot limit a create by name, so guard.yaml does.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: kubectl-precis
  namespace: kubectl-precis
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: kubectl-precis}
subjects:
  - {kind: ServiceAccount, name: kubectl-precis, namespace: kubectl-precis}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubectl-precis
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [workloads]
    verbs: [list, watch]
  - apiGroups: [kubectl-precis.dev]
    resources: [printers]
    verbs: [list, watch]
  - apiGroups: [kubectl-precis.dev]
    resources: [printers/status]
    verbs: [patch]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations]
    resourceNames: [kubectl-precis]
    verbs: [get, list, watch, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubectl-precis
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubectl-precis}
subjects:
  - {kind: ServiceAccount, name: kubectl-precis, namespace: kubectl-precis}
---
# The kinds that Kueue makes owners of Workloads. Keep the rules in webhook.yaml the same.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubectl-precis-jobs
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, patch]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, watch, patch]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch, patch]
  - apiGroups: [jobset.x-k8s.io]
    resources: [jobsets]
    verbs: [get, list, watch, patch]
  - apiGroups: [kubeflow.org]
    resources: [jaxjobs, mpijobs, paddlejobs, pytorchjobs, tfjobs, xgboostjobs]
    verbs: [get, list, watch, patch]
  - apiGroups: [leaderworkerset.x-k8s.io]
    resources: [leaderworkersets]
    verbs: [get, list, watch, patch]
  - apiGroups: [ray.io]
    resources: [rayclusters, rayjobs, rayservices]
    verbs: [get, list, watch, patch]
  - apiGroups: [sparkoperator.k8s.io]
    resources: [sparkapplications]
    verbs: [get, list, watch, patch]
  - apiGroups: [trainer.kubeflow.org]
    resources: [trainjobs]
    verbs: [get, list, watch, patch]
  - apiGroups: [workload.codeflare.dev]
    resources: [appwrappers]
    verbs: [get, list, watch, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubectl-precis-jobs
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubectl-precis-jobs}
subjects:
  - {kind: ServiceAccount, name: kubectl-precis, namespace: kubectl-precis}
---
# Gathers the ClusterRoles with which an admin adds job kinds, and kinds to publish on.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubectl-precis-added
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        kubectl-precis.dev/aggregate-to-server: "true"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubectl-precis-added
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubectl-precis-added}
subjects:
  - {kind: ServiceAccount, name: kubectl-precis, namespace: kubectl-precis}
---
# Printers are for everyone to read. They run with each reader's credentials, so no role here
# lets anyone write them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubectl-precis-printer-reader
rules:
  - apiGroups: [kubectl-precis.dev]
    resources: [printers]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubectl-precis-printer-reader
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubectl-precis-printer-reader}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
