# args: nodeclaims --show-events=false
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: kept
  uid: kept
  creationTimestamp: "2025-12-20T00:00:00Z"
  labels:
    karpenter.sh/nodepool: general
    karpenter.sh/capacity-type: spot
    node.kubernetes.io/instance-type: m.large
    topology.kubernetes.io/zone: west-1a
spec:
  expireAfter: 720h
  nodeClassRef: {group: karpenter.example.com, kind: ExampleNodeClass, name: default}
  resources: {requests: {cpu: 1500m, pods: "4"}}
status:
  nodeName: node-1
  allocatable: {cpu: 1930m, memory: 7Gi}
  conditions:
    - {type: Launched, status: "True"}
    - {type: Registered, status: "True"}
    - {type: Initialized, status: "True"}
    - {type: Ready, status: "True"}
    - {type: Drifted, status: "True", reason: NodePoolDrifted}
---
apiVersion: v1
kind: Event
metadata: {name: kept.1, namespace: default}
involvedObject: {kind: NodeClaim, name: kept, uid: kept}
type: Normal
reason: DisruptionBlocked
message: Pdb prevents pod evictions (PodDisruptionBudget=[web/db])
lastTimestamp: "2025-12-31T23:58:00Z"
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: node-down}
status:
  nodeName: node-2
  conditions:
    - {type: Launched, status: "True"}
    - {type: Registered, status: "True"}
    - {type: Initialized, status: "True"}
    - {type: Ready, status: "True"}
---
apiVersion: v1
kind: Node
metadata: {name: node-2}
status:
  conditions:
    - {type: Ready, status: Unknown, reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastTransitionTime: "2025-12-31T23:00:00Z"}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: new, uid: new, creationTimestamp: "2025-12-31T23:59:58Z"}
status: {conditions: [{type: Launched, status: Unknown, reason: AwaitingReconciliation}]}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: unlaunched}
status: {conditions: [{type: Launched, status: Unknown, reason: LaunchFailed, message: the account's limit of CPUs is reached}]}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: unjoined}
status:
  conditions:
    - {type: Launched, status: "True", lastTransitionTime: "2025-12-31T23:48:00Z"}
    - {type: Registered, status: Unknown, reason: NodeNotFound, message: Node not registered with cluster}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: tainted}
status:
  nodeName: node-3
  conditions:
    - {type: Launched, status: "True"}
    - {type: Registered, status: "True", lastTransitionTime: "2025-12-31T23:59:00Z"}
    - {type: Initialized, status: Unknown, reason: StartupTaintsExist, message: 'StartupTaint "example.com/agent:NoExecute" still exists'}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: leaving, deletionTimestamp: "2025-12-31T23:50:00Z", finalizers: [karpenter.sh/termination]}
status: {nodeName: node-4, conditions: [{type: Ready, status: "True"}, {type: Drained, status: Unknown, reason: Draining}]}
---
apiVersion: v1
kind: Node
metadata: {name: node-4, uid: node-4}
---
apiVersion: v1
kind: Event
metadata: {name: node-4.1, namespace: default}
involvedObject: {kind: Node, name: node-4, uid: node-4}
type: Warning
reason: FailedDraining
message: Failed to drain node, 2 pods are waiting to be evicted
lastTimestamp: "2025-12-31T23:58:00Z"
