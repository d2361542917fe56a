apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: machinedeployments.cluster.x-k8s.io
spec:
  match:
    group: cluster.x-k8s.io
    kinds: [MachineDeployment]
    shortNames: {MachineDeployment: [md]}
  extends: machinesets.cluster.x-k8s.io
  related:
    - {name: machines, group: cluster.x-k8s.io, kind: Machine, selector: self.spec.selector}
    - {name: sets, group: cluster.x-k8s.io, kind: MachineSet, role: parts, ownedBy: self}
