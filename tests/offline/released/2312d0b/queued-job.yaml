# Job asr-eval wants two GPUs, and two other jobs hold seven of the ClusterQueue's eight.
#   kubectl-precis --local -f examples/stuck-job.yaml job/asr-eval
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100, creationTimestamp: "2025-11-03T09:00:00Z"}
spec:
  nodeLabels: {example.com/pool: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research, creationTimestamp: "2025-11-03T09:00:00Z"}
spec:
  namespaceSelector: {}
  queueingStrategy: BestEffortFIFO
  resourceGroups:
    - coveredResources: [cpu, nvidia.com/gpu]
      flavors:
        - name: h100
          resources: [{name: cpu, nominalQuota: 64}, {name: nvidia.com/gpu, nominalQuota: 8}]
status:
  admittedWorkloads: 2
  reservingWorkloads: 2
  pendingWorkloads: 2
  conditions:
    - {type: Active, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2025-11-03T09:00:00Z"}
  flavorsReservation:
    - name: h100
      resources: [{name: cpu, total: 16}, {name: nvidia.com/gpu, total: 7}]
---
apiVersion: v1
kind: List
items:
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata: {name: main, namespace: speech, creationTimestamp: "2025-11-03T09:00:00Z"}
    spec: {clusterQueue: research}
    status:
      admittedWorkloads: 1
      reservingWorkloads: 1
      pendingWorkloads: 2
      conditions: &ready
        - {type: Active, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2025-11-03T09:00:00Z"}
      flavorsReservation:
        - name: h100
          resources: [{name: cpu, total: 8}, {name: nvidia.com/gpu, total: 4}]
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata: {name: main, namespace: vision, creationTimestamp: "2025-11-03T09:00:00Z"}
    spec: {clusterQueue: research}
    status: {admittedWorkloads: 1, reservingWorkloads: 1, conditions: *ready}

  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: asr-eval
      namespace: speech
      uid: 00000000-0000-4000-8000-000000000001
      creationTimestamp: "2025-12-31T23:49:00Z"
      labels: {kueue.x-k8s.io/queue-name: main}
    spec:
      suspend: true
      template: &eval
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/asr/eval:2.3
              args: [--token, not-for-tickets]
              resources: {limits: {cpu: 4, nvidia.com/gpu: 2}}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    metadata:
      name: job-asr-eval-5c1e7
      namespace: speech
      uid: 00000000-0000-4000-8000-000000000002
      creationTimestamp: "2025-12-31T23:49:00Z"
      labels: {kueue.x-k8s.io/job-uid: 00000000-0000-4000-8000-000000000001}
      ownerReferences:
        - {apiVersion: batch/v1, kind: Job, name: asr-eval, uid: 00000000-0000-4000-8000-000000000001, controller: true}
    spec:
      queueName: main
      podSets: [{name: main, count: 1, template: *eval}]
    status:
      conditions:
        - type: QuotaReserved
          status: "False"
          reason: Pending
          lastTransitionTime: "2025-12-31T23:49:00Z"
          message: &refusal >-
            couldn't assign flavors to pod set main: insufficient unused quota for nvidia.com/gpu in flavor h100, 1 more
            needed
  - apiVersion: v1
    kind: Event
    metadata: {name: job-asr-eval-5c1e7.1, namespace: speech}
    involvedObject: {kind: Workload, name: job-asr-eval-5c1e7, namespace: speech, uid: 00000000-0000-4000-8000-000000000002}
    type: Warning
    reason: Pending
    message: *refusal
    lastTimestamp: "2025-12-31T23:49:00Z"

  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    metadata:
      name: job-full-retrain-9a04d
      namespace: speech
      creationTimestamp: "2025-12-31T22:00:00Z"
      ownerReferences: [{apiVersion: batch/v1, kind: Job, name: full-retrain, uid: full-retrain, controller: true}]
    spec:
      queueName: main
      podSets: [{name: main, count: 6, template: *eval}]
    status:
      conditions:
        - type: QuotaReserved
          status: "False"
          reason: Pending
          lastTransitionTime: "2025-12-31T22:00:00Z"
          message: >-
            couldn't assign flavors to pod set main: insufficient quota for nvidia.com/gpu in flavor h100, previously
            considered podsets requests (0) + current podset request (12) > maximum capacity (8)
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    metadata:
      name: job-whisper-tune-27b3f
      namespace: speech
      creationTimestamp: "2025-12-31T18:00:00Z"
      ownerReferences: [{apiVersion: batch/v1, kind: Job, name: whisper-tune, uid: whisper-tune, controller: true}]
    spec:
      queueName: main
      podSets: [{name: main, count: 2, template: *eval}]
    status:
      admission:
        clusterQueue: research
        podSetAssignments:
          - {name: main, count: 2, flavors: &h100 {cpu: h100, nvidia.com/gpu: h100}, resourceUsage: {cpu: 8, nvidia.com/gpu: 4}}
      conditions: &running
        - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2025-12-31T18:00:00Z"}
        - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2025-12-31T18:00:00Z"}
        - {type: PodsReady, status: "True", reason: Started, message: "", lastTransitionTime: "2025-12-31T18:01:00Z"}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    metadata:
      name: job-segment-e81c0
      namespace: vision
      creationTimestamp: "2025-12-31T18:00:00Z"
      ownerReferences: [{apiVersion: batch/v1, kind: Job, name: segment, uid: segment, controller: true}]
    spec:
      queueName: main
      podSets:
        - name: main
          count: 1
          template:
            spec:
              containers: [{name: main, image: registry.example.com/vision/unreleased:1, resources: {limits: {cpu: 8, nvidia.com/gpu: 3}}}]
    status:
      admission:
        clusterQueue: research
        podSetAssignments: [{name: main, count: 1, flavors: *h100, resourceUsage: {cpu: 8, nvidia.com/gpu: 3}}]
      conditions: *running
---
# What Kueue's visibility API says of LocalQueue speech/main.
apiVersion: visibility.kueue.x-k8s.io/v1beta2
kind: PendingWorkloadsSummary
metadata: {}
items:
  - {metadata: {name: job-full-retrain-9a04d, namespace: speech}, positionInClusterQueue: 0}
  - {metadata: {name: job-asr-eval-5c1e7, namespace: speech}, positionInClusterQueue: 1}
