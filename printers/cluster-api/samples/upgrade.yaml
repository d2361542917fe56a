# args: clusters.cluster.x-k8s.io,kcp,md,machines
# What the recordings in tests/offline/operators/cluster-api lack: an upgrade, in which one Machine drains and another never joins.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: prod, namespace: fleet, uid: c, creationTimestamp: "2025-06-01T00:00:00Z"}
spec:
  topology: {classRef: {name: standard}, version: v1.34.0}
  controlPlaneEndpoint: {host: prod.example.com, port: 6443}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: prod-cp}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DevCluster, name: prod}
status:
  phase: Provisioned
  conditions:
    - {type: Available, status: "True", reason: Available}
    - {type: InfrastructureReady, status: "True", reason: Ready}
    - {type: RollingOut, status: "True", reason: RollingOut, message: "* MachineDeployment prod-md: Rolling out 1 not up-to-date replicas"}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: prod-cp, namespace: fleet, uid: cp, creationTimestamp: "2025-06-01T00:00:00Z", labels: {cluster.x-k8s.io/cluster-name: prod}}
spec: {replicas: 1, version: v1.34.0, machineTemplate: {spec: {infrastructureRef: {kind: DevMachineTemplate, name: cp}}}}
status:
  readyReplicas: 1
  version: v1.34.0
  conditions: [{type: Available, status: "True", reason: Available}, {type: EtcdClusterHealthy, status: "True", reason: Healthy}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: prod-cp-a, namespace: fleet, uid: m0, creationTimestamp: "2025-12-31T19:00:00Z", ownerReferences: [{apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, name: prod-cp, uid: cp}]}
spec: {clusterName: prod, version: v1.34.0}
status: {phase: Running, nodeRef: {name: cp-a}, certificatesExpiryDate: "2026-12-31T19:00:00Z", conditions: [{type: Ready, status: "True", reason: Ready}]}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: prod-md, namespace: fleet, uid: md, creationTimestamp: "2025-06-01T00:00:00Z"}
spec:
  clusterName: prod
  replicas: 1
  selector: {matchLabels: {pool: md}}
  template: {spec: {version: v1.34.0, infrastructureRef: {kind: DevMachineTemplate, name: worker}, bootstrap: {configRef: {kind: KubeadmConfigTemplate, name: worker}}}}
status:
  conditions: [{type: Available, status: "True", reason: Available}, {type: RollingOut, status: "True", reason: RollingOut, message: Rolling out 1 not up-to-date replicas}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata: {name: prod-md-new, namespace: fleet, uid: ms, creationTimestamp: "2025-12-31T20:00:00Z", ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, name: prod-md, uid: md}]}
spec: {clusterName: prod, replicas: 1}
status: {replicas: 1, readyReplicas: 0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: prod-md-new-a, namespace: fleet, uid: m1, creationTimestamp: "2025-12-31T20:00:00Z", labels: {pool: md}, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineSet, name: prod-md-new, uid: ms}]}
spec: {clusterName: prod, version: v1.34.0, providerID: "dev://new-a", infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DevMachine, name: prod-md-new-a}}
status:
  phase: Provisioned
  lastUpdated: "2025-12-31T20:03:00Z"
  addresses: [{type: InternalIP, address: 192.0.2.7}]
  conditions:
    - {type: Ready, status: Unknown, reason: ReadyUnknown, message: "* NodeHealthy: Waiting for a Node with spec.providerID dev://new-a to exist"}
    - {type: InfrastructureReady, status: "True", reason: Ready}
    - {type: NodeHealthy, status: Unknown, reason: InspectionFailed, message: "Waiting for a Node with spec.providerID dev://new-a to exist"}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: prod-md-old-a, namespace: fleet, uid: m2, creationTimestamp: "2025-06-01T00:00:00Z", deletionTimestamp: "2025-12-31T23:40:00Z", finalizers: [machine.cluster.x-k8s.io], labels: {pool: md}}
spec: {clusterName: prod, version: v1.33.4}
status:
  phase: Deleting
  nodeRef: {name: old-a}
  conditions:
    - {type: Ready, status: "False", reason: NotReady, message: "* Deleting: Machine deletion in progress, stage: DrainingNode"}
    - {type: UpToDate, status: "False", reason: NotUpToDate, message: "* Version v1.33.4, v1.34.0 required"}
    - type: Deleting
      status: "True"
      reason: DrainingNode
      message: "Drain not completed yet (started at 2025-12-31T23:40:00Z):\n* Pod shop/db-0: cannot evict pod as it would violate the pod's disruption budget."
