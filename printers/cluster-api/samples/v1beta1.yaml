# args: machines
# The older API, v1beta1, which has other conditions and tells of a failure in fields of its own.
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: terminated, namespace: fleet, uid: m1, creationTimestamp: "2025-12-01T00:00:00Z"}
spec: {clusterName: old, version: v1.29.4, bootstrap: {dataSecretName: terminated}}
status:
  phase: Failed
  failureReason: UpdateError
  failureMessage: 'Failure detected from referenced resource AWSMachine with name "terminated": EC2 instance state "terminated" is unexpected'
  nodeRef: {name: node-4}
  conditions:
    - {type: Ready, status: "False", severity: Error, reason: InstanceTerminated, message: 1 of 2 completed, lastTransitionTime: "2025-12-31T23:50:00Z"}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: draining, namespace: fleet, uid: m2, creationTimestamp: "2025-12-01T00:00:00Z", deletionTimestamp: "2025-12-31T20:00:00Z", finalizers: [machine.cluster.x-k8s.io]}
spec: {clusterName: old, version: v1.29.4, bootstrap: {dataSecretName: draining}}
status:
  phase: Deleting
  nodeRef: {name: node-5}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2025-12-01T00:05:00Z"}
    - {type: DrainingSucceeded, status: "False", severity: Warning, reason: DrainingFailed, message: "Cannot evict pod shop/db-0 as it would violate the pod's disruption budget.", lastTransitionTime: "2025-12-31T20:00:00Z"}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: node-down, namespace: fleet, uid: m3, creationTimestamp: "2025-12-01T00:00:00Z"}
spec: {clusterName: old, version: v1.29.4, bootstrap: {dataSecretName: node-down}}
status:
  phase: Running
  nodeRef: {name: node-6}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2025-12-01T00:05:00Z"}
    - {type: InfrastructureReady, status: "True", lastTransitionTime: "2025-12-01T00:05:00Z"}
    - {type: NodeHealthy, status: "False", severity: Warning, reason: NodeConditionsFailed, message: "Node condition Ready is False.", lastTransitionTime: "2025-12-31T20:00:00Z"}
