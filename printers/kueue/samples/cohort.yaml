# Two queues in a cohort. One borrows from the other, whose job waits for what it lent.
apiVersion: v1
kind: List
items:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: campus}}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    metadata: {name: spot}
    spec:
      nodeLabels: {example.com/capacity: spot}
      nodeTaints: [{key: spot, value: "true", effect: NoSchedule}]
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: physics}
    spec:
      cohortName: campus
      namespaceSelector: {matchLabels: {faculty: physics}}
      preemption: {withinClusterQueue: LowerPriority}
      resourceGroups:
        - {coveredResources: [cpu], flavors: [{name: spot, resources: [{name: cpu, nominalQuota: 10, lendingLimit: 8}]}]}
    status:
      pendingWorkloads: 2
      conditions: &active [{type: Active, status: "True"}]
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: ClusterQueue
    metadata: {name: biology}
    spec:
      cohort: campus
      namespaceSelector: {}
      resourceGroups:
        - {coveredResources: [cpu], flavors: [{name: spot, resources: [{name: cpu, nominalQuota: 4, borrowingLimit: 6}]}]}
    status:
      admittedWorkloads: 1
      reservingWorkloads: 1
      conditions: *active
      flavorsReservation: [{name: spot, resources: [{name: cpu, total: 10, borrowed: 6}]}]
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata: {name: main, namespace: optics}
    spec: {clusterQueue: physics}
    status: {pendingWorkloads: 2, conditions: *active}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: trace, namespace: optics, uid: trace, labels: {kueue.x-k8s.io/queue-name: main}}
    spec: {suspend: true}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    metadata:
      name: job-trace-1
      namespace: optics
      creationTimestamp: "2025-12-31T23:00:00Z"
      labels: {kueue.x-k8s.io/job-uid: trace}
      ownerReferences: [{apiVersion: batch/v1, kind: Job, name: trace, uid: trace, controller: true}]
    spec: {queueName: main, podSets: [{name: main, count: 2}]}
    status:
      resourceRequests: [{name: main, resources: {cpu: 6}}]
      conditions:
        - type: QuotaReserved
          status: "False"
          reason: Pending
          message: "couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor spot, 2 more needed"
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    metadata: {name: by-hand, namespace: optics, creationTimestamp: "2025-12-31T22:00:00Z"}
    spec:
      queueName: main
      podSets: [{name: main, count: 1, template: {spec: {containers: [{resources: {requests: {cpu: 1}}}]}}}]
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    metadata:
      name: job-fold-1
      namespace: genes
      ownerReferences: [{apiVersion: batch/v1, kind: Job, name: fold, uid: fold, controller: true}]
    spec: {queueName: main, priority: 50, podSets: [{name: main, count: 5}]}
    status:
      admission: {clusterQueue: biology, podSetAssignments: [{name: main, flavors: {cpu: spot}, resourceUsage: {cpu: 10}}]}
      conditions:
        - {type: QuotaReserved, status: "True", lastTransitionTime: "2025-12-31T20:00:00Z"}
        - {type: Admitted, status: "True", lastTransitionTime: "2025-12-31T20:00:00Z"}
        - {type: PodsReady, status: "True"}
