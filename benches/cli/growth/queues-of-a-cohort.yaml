# ClusterQueues of one cohort, each with a job that runs and one that waits
# run: describe cohort/campus
# run: describe job/wait-1
# run: get clusterqueues
# run: get workloads
# run: triage -A
apiVersion: v1
kind: List
items:
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: spot}, spec: {nodeLabels: {pool: spot}}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: campus}}
# repeat:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: queue-$N}
  spec:
    cohortName: campus
    namespaceSelector: {}
    resourceGroups: [{coveredResources: [cpu], flavors: [{name: spot, resources: [{name: cpu, nominalQuota: 1}]}]}]
  status: {conditions: [{type: Active, status: "True"}], flavorsReservation: [{name: spot, resources: [{name: cpu, total: 1}]}]}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {name: main, namespace: team-$N}
  spec: {clusterQueue: queue-$N}
  status: {conditions: [{type: Active, status: "True"}]}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: job-run-$N
    namespace: team-$N
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {kueue.x-k8s.io/job-uid: run-$N}
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: run-$N, uid: run-$N, controller: true}]
  spec:
    queueName: main
    podSets: [{name: main, count: 1, template: {spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}]}}}]
  status:
    admission: {clusterQueue: queue-$N, podSetAssignments: [{name: main, flavors: {cpu: spot}, resourceUsage: {cpu: 1}}]}
    conditions:
    - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
    - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: wait-$N, namespace: team-$N, uid: wait-$N, labels: {kueue.x-k8s.io/queue-name: main}}
  spec: {suspend: true}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: job-wait-$N
    namespace: team-$N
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
