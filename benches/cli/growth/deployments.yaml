# Deployments in one namespace whose Pods find no Node, and Nodes
# run: get deployments
# run: describe deployments
# run: describe nodes
# run: triage -A
# run: triage -A -o snapshot
apiVersion: v1
kind: List
items:
# repeat:
- apiVersion: v1
  kind: Node
  metadata: {name: node-$N, labels: {pool: spot}}
  status: {allocatable: {cpu: 1, pods: 9}, conditions: [{type: Ready, status: "True"}]}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web-$N, namespace: lab, uid: web-$N}
  spec: {replicas: 1, selector: {matchLabels: {app: web-$N}}}
  status: {replicas: 1}
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: web-$N-a
    namespace: lab
    uid: web-$N-a
    labels: {app: web-$N}
    ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web-$N, uid: web-$N, controller: true}]
  spec: {replicas: 1, selector: {matchLabels: {app: web-$N}}}
  status: {replicas: 1}
- {apiVersion: v1, kind: Service, metadata: {name: web-$N, namespace: lab}, spec: {selector: {app: web-$N}}}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-$N-a-a
    namespace: lab
    uid: web-$N-a-a
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {app: web-$N}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-$N-a, uid: web-$N-a, controller: true}]
  spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}]}
  status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: "0/9 nodes are available: 9 Insufficient cpu.", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
