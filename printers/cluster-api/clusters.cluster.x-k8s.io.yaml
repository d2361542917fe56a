apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: clusters.cluster.x-k8s.io
spec:
  match:
    group: cluster.x-k8s.io
    kinds: [Cluster]
    shortNames: {Cluster: [cl]}
  extends: cluster-api-machines
  related:
    - {name: infrastructure, role: parts, refs: self.spec.infrastructureRef}
    - {name: controlPlane, role: parts, refs: self.spec.controlPlaneRef}
    - {name: deployments, group: cluster.x-k8s.io, kind: MachineDeployment, role: parts, filter: item.spec.clusterName == self.metadata.name}
    - {name: pools, group: cluster.x-k8s.io, kind: MachinePool, role: parts, filter: item.spec.clusterName == self.metadata.name}
    - {name: machines, group: cluster.x-k8s.io, kind: Machine, filter: item.spec.clusterName == self.metadata.name}
    - {name: ownMachines, group: cluster.x-k8s.io, kind: Machine, role: parts, ownedBy: self}
  variables:
    - name: missing
      expression: >-
        (reasonOf(self, 'InfrastructureReady') == 'ObjectDoesNotExist' && has(self.spec.infrastructureRef) ? [self.spec.infrastructureRef] : [])
        + (reasonOf(self, 'ControlPlaneAvailable') == 'ObjectDoesNotExist' && has(self.spec.controlPlaneRef) ? [self.spec.controlPlaneRef] : [])
    - {name: class, expression: "self.spec.topology.?classRef.name.or(self.spec.topology.?class)"}
  states:
    - when: size(variables.missing) > 0 && !has(self.metadata.deletionTimestamp) && state(self) != 'Suspended'
      state: Blocked
      messageExpression: variables.missing.map(ref, named(ref) + ' does not exist')
      next: Create it, or correct the reference in the Cluster's spec.
  columns:
    - {name: Class, expression: variables.class}
    - {name: Version, expression: "self.spec.?topology.version.orValue(self.?status.controlPlane.versions.orValue([]).map(v, v.version))"}
    - {name: Control plane, type: usage, expression: "[self.status.controlPlane.?readyReplicas.orValue(0), self.status.controlPlane.desiredReplicas]"}
    - {name: Workers, type: usage, expression: "[self.status.workers.?readyReplicas.orValue(0), self.status.workers.desiredReplicas]"}
  fields:
    - {name: Class, before: Outdated, expression: variables.class}
    - {name: Version, before: Outdated, jsonPath: .spec.topology.version}
    - name: Topology
      before: Outdated
      expression: saidPlainly(self, 'TopologyReconciled')
      when: isFalse(self, 'TopologyReconciled') && reasonOf(self, 'TopologyReconciled') != 'ReconcileFailed'
    - {name: Endpoint, before: Outdated, expression: "self.spec.controlPlaneEndpoint.host + ':' + string(self.spec.controlPlaneEndpoint.port)"}
    - {name: Infrastructure, before: Outdated, expression: "withReadiness(self.spec.infrastructureRef, 'InfrastructureReady')"}
    - name: Groups
      before: Outdated
      eachExpression: >-
        (known(related.controlPlane) ? related.controlPlane : []) + (known(related.deployments) ? related.deployments : [])
        + (known(related.pools) ? related.pools : [])
      columns:
        - {name: Kind, jsonPath: .kind}
        - {name: Name, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
        - {name: Ready, type: usage, expression: "[item.?status.readyReplicas.orValue(0), item.spec.replicas]"}
        - {name: Version, expression: "item.spec.?version.or(item.spec.?template.spec.version)"}
