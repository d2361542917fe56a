# These take the built-ins' place and say nothing, so their kinds get the generic state and the usual walk.
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata: {name: no-tekton}
spec:
  match: {group: tekton.dev, kinds: [PipelineRun, TaskRun]}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata: {name: no-cloudnative-pg}
spec:
  match: {group: postgresql.cnpg.io, kinds: [Cluster, Backup, ScheduledBackup]}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata: {name: no-cluster-api}
spec:
  match: {group: cluster.x-k8s.io, kinds: [Cluster, MachineDeployment, MachineSet, Machine]}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata: {name: no-control-plane}
spec:
  match: {group: controlplane.cluster.x-k8s.io, kinds: [KubeadmControlPlane]}
