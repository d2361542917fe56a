# Pods of one pod group
# run: describe workloads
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
# repeat:
- apiVersion: v1
  kind: Pod
  metadata:
    name: part-$N
    namespace: lab
    uid: part-$N
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {kueue.x-k8s.io/queue-name: main, kueue.x-k8s.io/pod-group-name: group}
  spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}], nodeName: node}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
# end:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  spec:
    queueName: main
    podSets: [{name: main, count: $COUNT, template: {spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}]}}}]
  status:
    admission: {clusterQueue: shared, podSetAssignments: [{name: main, flavors: {cpu: spot}, resourceUsage: {cpu: $COUNT}}]}
    conditions:
    - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
    - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
  metadata:
    name: group
    namespace: lab
    creationTimestamp: "2026-01-01T00:00:00Z"
    annotations: {kueue.x-k8s.io/is-group-workload: "true"}
    ownerReferences:
# repeat:
    - {apiVersion: v1, kind: Pod, name: part-$N, uid: part-$N}
