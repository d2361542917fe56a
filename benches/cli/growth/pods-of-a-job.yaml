# Pods of one queued Job
# run: describe job/train
# run: describe job/train -o tree
# run: get pods
# run: describe pods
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
- apiVersion: batch/v1
  kind: Job
  metadata: {name: train, namespace: lab, uid: train, labels: {kueue.x-k8s.io/queue-name: main}}
  spec: {suspend: false, parallelism: $COUNT}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: job-train
    namespace: lab
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {kueue.x-k8s.io/job-uid: train}
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: train, controller: true}]
  spec:
    queueName: main
    podSets: [{name: main, count: $COUNT, template: {spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}]}}}]
  status:
    admission: {clusterQueue: shared, podSetAssignments: [{name: main, flavors: {cpu: spot}, resourceUsage: {cpu: $COUNT}}]}
    conditions:
    - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
    - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
# repeat:
- apiVersion: v1
  kind: Pod
  metadata:
    name: train-$N
    namespace: lab
    uid: train-$N
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {batch.kubernetes.io/controller-uid: train}
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: train, controller: true}]
  spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}]}
  status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: 0/9 nodes are available, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
