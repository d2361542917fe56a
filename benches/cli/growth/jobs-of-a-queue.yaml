# Jobs that run and wait in one queue, and its Nodes
# run: describe clusterqueue/shared
# run: describe localqueue/main
# run: describe resourceflavor/spot
# run: describe job/wait-1
# run: get jobs
# run: describe workloads
# run: get workloads -o snapshot
# run: triage -A
apiVersion: v1
kind: List
items:
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: spot}, spec: {nodeLabels: {pool: spot}}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: shared}
  spec:
    namespaceSelector: {}
    resourceGroups: [{coveredResources: [cpu], flavors: [{name: spot, resources: [{name: cpu, nominalQuota: $COUNT}]}]}]
  status: {conditions: [{type: Active, status: "True"}], flavorsReservation: [{name: spot, resources: [{name: cpu, total: $COUNT}]}]}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {name: main, namespace: lab}
  spec: {clusterQueue: shared}
  status: {conditions: [{type: Active, status: "True"}]}
# repeat:
- apiVersion: v1
  kind: Node
  metadata: {name: node-$N, labels: {pool: spot}}
  status: {allocatable: {cpu: 1, pods: 9}, conditions: [{type: Ready, status: "True"}]}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: run-$N, namespace: lab, uid: run-$N, labels: {kueue.x-k8s.io/queue-name: main}}
  spec: {suspend: false}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: job-run-$N
    namespace: lab
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {kueue.x-k8s.io/job-uid: run-$N}
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: run-$N, uid: run-$N, controller: true}]
  spec:
    queueName: main
    podSets: [{name: main, count: 1, template: {spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}]}}}]
  status:
    admission: {clusterQueue: shared, podSetAssignments: [{name: main, flavors: {cpu: spot}, resourceUsage: {cpu: 1}}]}
    conditions:
    - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
    - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
- apiVersion: v1
  kind: Pod
  metadata:
    name: run-$N-a
    namespace: lab
    uid: run-$N-a
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {batch.kubernetes.io/controller-uid: run-$N}
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: run-$N, uid: run-$N, controller: true}]
  spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}], nodeName: node-$N}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: wait-$N, namespace: lab, uid: wait-$N, labels: {kueue.x-k8s.io/queue-name: main}}
  spec: {suspend: true}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: job-wait-$N
    namespace: lab
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {kueue.x-k8s.io/job-uid: wait-$N}
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: wait-$N, uid: wait-$N, controller: true}]
  spec:
    queueName: main
    podSets: [{name: main, count: 1, template: {spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}]}}}]
  status:
    conditions:
    - type: QuotaReserved
      status: "False"
      reason: Pending
      message: "couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor spot, 1 more needed"
      lastTransitionTime: "2026-01-01T00:00:00Z"
