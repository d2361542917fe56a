apiVersion: v1
items:
- apiVersion: kubectl-precis.dev/v1alpha1
  kind: Snapshot
  metadata:
    name: snapshot
  spec:
    allRelated: false
    printers:
    - document:
        apiVersion: kubectl-precis.dev/v1alpha1
        kind: Printer
        metadata:
          name: stored
        spec:
          columns:
          - before: Reason
            default: false
            description: x
            format: x
            jsonPath: .spec.suspend
            name: Held
            priority: 1
            publish: false
            type: boolean
            when: "true"
          extends: jobs.batch
          fields:
          - expression: shout(variables.queue)
            name: Stored queue
          - columns:
            - jsonPath: .metadata.name
              name: Name
            eachExpression: related.owners
            limit: 1
            name: Stored owners
          - as: container
            each: .spec.template.spec.containers[*]
            fields:
            - expression: variables.cpu
              name: Cores
              type: quantity
            name: Stored containers
            titleExpression: container.name
            variables:
            - expression: container.resources.limits.cpu
              name: cpu
          functions:
          - expression: word.upperAscii()
            name: shout
            params:
            - word
          hide:
          - Images
          match:
            group: batch
            kinds:
            - Job
            shortNames:
              Job:
              - jb
            versions:
            - v1
          otherReleases:
          - .spec.old
          publish:
            columns: false
            summary: false
          related:
          - group: kueue.x-k8s.io
            kind: LocalQueue
            name: queues
            refs: "['main']"
          - fieldSelector: "{'spec.queueName': 'main'}"
            group: kueue.x-k8s.io
            kind: Workload
            name: owned
            ownedBy: self
            selector: "''"
          - filter: item.kind == 'Job'
            name: owners
            owns: related.owned
          - allNamespaces: true
            kind: Pod
            name: everywhere
            onDemand: true
          states:
          - message: a
            messageExpression: "'b'"
            next: c
            nextExpression: "'d'"
            state: Failed
            when: "false"
          variables:
          - expression: related.queues[0].spec.clusterQueue
            name: queue
      name: stored
      origin: flag
    - name: jobs.batch
      origin: built-in
    - name: queued-job
      origin: built-in
    reads:
    - query:
        fields:
        - key: involvedObject.kind
          test:
            in:
            - Job
        - key: involvedObject.name
          test:
            in:
            - asr-eval
        group: ""
        kind: Event
        namespace: speech
    - query:
        fields:
        - key: involvedObject.kind
          test:
            in:
            - Workload
        - key: involvedObject.name
          test:
            in:
            - job-asr-eval-5c1e7
        group: ""
        kind: Event
        namespace: speech
    - gap: notRead
      query:
        group: ""
        kind: Pod
        namespace: speech
    - query:
        group: batch
        kind: Job
        name: asr-eval
        namespace: speech
    - query:
        group: kueue.x-k8s.io
        kind: ClusterQueue
        name: research
    - query:
        group: kueue.x-k8s.io
        kind: LocalQueue
        name: main
        namespace: speech
    - query:
        fields:
        - key: status.admission.clusterQueue
          test:
            in:
            - research
        group: kueue.x-k8s.io
        kind: Workload
    - query:
        fields:
        - key: spec.queueName
          test:
            in:
            - main
        group: kueue.x-k8s.io
        kind: Workload
        namespace: speech
    - query:
        group: kueue.x-k8s.io
        kind: Workload
        labels:
        - key: kueue.x-k8s.io/job-uid
          test:
            in:
            - 00000000-0000-4000-8000-000000000001
        namespace: speech
    - query:
        group: visibility.kueue.x-k8s.io
        kind: PendingWorkloadsSummary
        name: main
    takenAt: "2026-01-01T00:00:00Z"
    targets:
    - group: batch
      kind: Job
      name: asr-eval
      namespace: speech
    types:
    - group: ""
      kind: Event
      namespaced: true
      plural: events
      shortNames:
      - ev
      version: v1
    - group: batch
      kind: Job
      namespaced: true
      plural: jobs
      shortNames:
      - jb
      version: v1
    - group: kueue.x-k8s.io
      kind: ClusterQueue
      namespaced: false
      plural: clusterqueues
      shortNames:
      - cq
      version: v1beta2
    - group: kueue.x-k8s.io
      kind: LocalQueue
      namespaced: true
      plural: localqueues
      shortNames:
      - lq
      - queue
      - queues
      version: v1beta2
    - group: kueue.x-k8s.io
      kind: Workload
      namespaced: true
      plural: workloads
      shortNames:
      - kwl
      - kueueworkload
      - kueueworkloads
      - wl
      version: v1beta2
    - group: visibility.kueue.x-k8s.io
      kind: PendingWorkloadsSummary
      namespaced: false
      plural: pendingworkloadssummaries
      version: v1beta2
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2025-12-31T23:49:00Z"
    labels:
      kueue.x-k8s.io/queue-name: main
    name: asr-eval
    namespace: speech
    uid: 00000000-0000-4000-8000-000000000001
  spec:
    suspend: true
    template:
      spec:
        containers:
        - args:
          - "***"
          - "***"
          image: registry.example.com/asr/eval:2.3
          name: main
          resources:
            limits:
              cpu: 4
              nvidia.com/gpu: 2
        restartPolicy: Never
- apiVersion: v1
  involvedObject:
    kind: Workload
    name: job-asr-eval-5c1e7
    namespace: speech
    uid: 00000000-0000-4000-8000-000000000002
  kind: Event
  lastTimestamp: "2025-12-31T23:49:00Z"
  message: "couldn't assign flavors to pod set main: insufficient unused quota for nvidia.com/gpu in flavor h100, 1 more needed"
  metadata:
    name: job-asr-eval-5c1e7.1
    namespace: speech
  reason: Pending
  type: Warning
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: "2025-11-03T09:00:00Z"
    name: research
  spec:
    namespaceSelector: {}
    queueingStrategy: BestEffortFIFO
    resourceGroups:
    - coveredResources:
      - cpu
      - nvidia.com/gpu
      flavors:
      - name: h100
        resources:
        - name: cpu
          nominalQuota: 64
        - name: nvidia.com/gpu
          nominalQuota: 8
  status:
    admittedWorkloads: 2
    conditions:
    - lastTransitionTime: "2025-11-03T09:00:00Z"
      message: Ready
      reason: Ready
      status: "True"
      type: Active
    flavorsReservation:
    - name: h100
      resources:
      - name: cpu
        total: 16
      - name: nvidia.com/gpu
        total: 7
    pendingWorkloads: 2
    reservingWorkloads: 2
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata:
    creationTimestamp: "2025-11-03T09:00:00Z"
    name: main
    namespace: speech
  spec:
    clusterQueue: research
  status:
    admittedWorkloads: 1
    conditions:
    - lastTransitionTime: "2025-11-03T09:00:00Z"
      message: Ready
      reason: Ready
      status: "True"
      type: Active
    flavorsReservation:
    - name: h100
      resources:
      - name: cpu
        total: 8
      - name: nvidia.com/gpu
        total: 4
    pendingWorkloads: 2
    reservingWorkloads: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: "2025-12-31T23:49:00Z"
    labels:
      kueue.x-k8s.io/job-uid: 00000000-0000-4000-8000-000000000001
    name: job-asr-eval-5c1e7
    namespace: speech
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: asr-eval
      uid: 00000000-0000-4000-8000-000000000001
    uid: 00000000-0000-4000-8000-000000000002
  spec:
    podSets:
    - count: 1
      name: main
      template:
        spec:
          containers:
          - args:
            - "***"
            - "***"
            image: registry.example.com/asr/eval:2.3
            name: main
            resources:
              limits:
                cpu: 4
                nvidia.com/gpu: 2
          restartPolicy: Never
    queueName: main
  status:
    conditions:
    - lastTransitionTime: "2025-12-31T23:49:00Z"
      message: "couldn't assign flavors to pod set main: insufficient unused quota for nvidia.com/gpu in flavor h100, 1 more needed"
      reason: Pending
      status: "False"
      type: QuotaReserved
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: "2025-12-31T18:00:00Z"
    name: job-whisper-tune-27b3f
    namespace: speech
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: whisper-tune
      uid: whisper-tune
  spec:
    podSets:
    - count: 2
      name: main
      template:
        spec:
          containers:
          - args:
            - "***"
            - "***"
            image: registry.example.com/asr/eval:2.3
            name: main
            resources:
              limits:
                cpu: 4
                nvidia.com/gpu: 2
          restartPolicy: Never
    queueName: main
  status:
    admission:
      clusterQueue: research
      podSetAssignments:
      - count: 2
        flavors:
          cpu: h100
          nvidia.com/gpu: h100
        name: main
        resourceUsage:
          cpu: 8
          nvidia.com/gpu: 4
    conditions:
    - lastTransitionTime: "2025-12-31T18:00:00Z"
      message: ""
      reason: QuotaReserved
      status: "True"
      type: QuotaReserved
    - lastTransitionTime: "2025-12-31T18:00:00Z"
      message: ""
      reason: Admitted
      status: "True"
      type: Admitted
    - lastTransitionTime: "2025-12-31T18:01:00Z"
      message: ""
      reason: Started
      status: "True"
      type: PodsReady
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: "2025-12-31T18:00:00Z"
    name: job-segment-e81c0
    namespace: vision
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: segment
      uid: segment
  spec:
    podSets:
    - count: 1
      name: main
      template:
        spec:
          containers:
          - resources:
              limits:
                cpu: 8
                nvidia.com/gpu: 3
    queueName: main
  status:
    admission:
      clusterQueue: research
      podSetAssignments:
      - count: 1
        flavors:
          cpu: h100
          nvidia.com/gpu: h100
        name: main
        resourceUsage:
          cpu: 8
          nvidia.com/gpu: 3
    conditions:
    - lastTransitionTime: "2025-12-31T18:00:00Z"
      message: ""
      reason: QuotaReserved
      status: "True"
      type: QuotaReserved
    - lastTransitionTime: "2025-12-31T18:00:00Z"
      message: ""
      reason: Admitted
      status: "True"
      type: Admitted
    - lastTransitionTime: "2025-12-31T18:01:00Z"
      message: ""
      reason: Started
      status: "True"
      type: PodsReady
- apiVersion: visibility.kueue.x-k8s.io/v1beta2
  items:
  - metadata:
      name: job-full-retrain-9a04d
      namespace: speech
    positionInClusterQueue: 0
  - metadata:
      name: job-asr-eval-5c1e7
      namespace: speech
    positionInClusterQueue: 1
  kind: PendingWorkloadsSummary
  metadata: {}
kind: List
