# args: clusterqueue/research cohort/campus resourceflavor/h100 topology/racks
# Trimmed from Kueue v0.19.2 with the real scheduler. There was no kubelet, so a script wrote the Nodes' and Pods' status.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  cohortName: labs
  namespaceSelector: {}
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors:
    - name: h100
      resources:
      - {name: cpu, nominalQuota: '32'}
      - {lendingLimit: '8', name: nvidia.com/gpu, nominalQuota: '32'}
status:
  admittedWorkloads: 1
  conditions:
  - {reason: Ready, status: 'True', type: Active}
  flavorsReservation:
  - name: h100
    resources:
    - {name: cpu, total: '1'}
    - {name: nvidia.com/gpu, total: '1'}
  pendingWorkloads: 0
  reservingWorkloads: 1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: teaching}
spec:
  cohortName: campus
  namespaceSelector: {}
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors:
    - name: h100
      resources:
      - {name: cpu, nominalQuota: '32'}
      - {borrowingLimit: '2', name: nvidia.com/gpu, nominalQuota: '4'}
status:
  admittedWorkloads: 0
  conditions:
  - {reason: Ready, status: 'True', type: Active}
  flavorsReservation:
  - name: h100
    resources:
    - {name: cpu, total: '0'}
    - {name: nvidia.com/gpu, total: '0'}
  pendingWorkloads: 0
  reservingWorkloads: 0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: labs}
spec: {parentName: campus}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec:
  nodeLabels: {pool: h100}
  topologyName: racks
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: racks}
spec:
  levels:
  - {nodeLabel: example.com/rack}
  - {nodeLabel: kubernetes.io/hostname}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: r1, kubernetes.io/hostname: r1-a, pool: h100}
  name: r1-a
status:
  allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: r1, kubernetes.io/hostname: r1-b, pool: h100}
  name: r1-b
status:
  allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: r2, kubernetes.io/hostname: r2-a, pool: h100}
  name: r2-a
spec: {unschedulable: true}
status:
  allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: r2, kubernetes.io/hostname: r2-b, pool: h100}
  name: r2-b
status:
  allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'False', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {kubernetes.io/hostname: new-a, pool: h100}
  name: new-a
status:
  allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Pod
metadata:
  name: train-qsqcq
  namespace: research
  annotations: {kueue.x-k8s.io/podset-unconstrained-topology: 'true', kueue.x-k8s.io/workload: job-train-6b35a}
  labels: {kueue.x-k8s.io/cluster-queue-name: research, kueue.x-k8s.io/local-queue-name: main, kueue.x-k8s.io/podset: main}
spec:
  nodeName: r1-b
  containers:
  - name: main
    image: app:1
    resources:
      limits: {nvidia.com/gpu: '1'}
      requests: {cpu: '1', nvidia.com/gpu: '1'}
status:
  phase: Running
  conditions:
  - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Pod
metadata: {name: burn-in, namespace: ops}
spec:
  nodeName: r1-b
  containers:
  - name: main
    image: stress:1
    resources:
      limits: {nvidia.com/gpu: '2'}
      requests: {cpu: '1', nvidia.com/gpu: '2'}
status:
  phase: Running
  conditions:
  - {type: Ready, status: 'True'}
