# Pods of one queued Deployment, each with a Workload
# run: describe deployment/web
# run: describe deployment/web -o tree
# run: get pods
# run: triage -A
apiVersion: v1
kind: List
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: lab, uid: web, labels: {kueue.x-k8s.io/queue-name: main}}
  spec: {replicas: $COUNT, selector: {matchLabels: {app: web}}}
  status: {replicas: $COUNT}
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: web-a
    namespace: lab
    uid: web-a
    labels: {app: web}
    ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: web, controller: true}]
  spec: {replicas: $COUNT, selector: {matchLabels: {app: web}}}
  status: {replicas: $COUNT}
- {apiVersion: v1, kind: Service, metadata: {name: web, namespace: lab}, spec: {selector: {app: web}}}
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
    name: web-a-$N
    namespace: lab
    uid: web-a-$N
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {app: web, kueue.x-k8s.io/queue-name: main}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-a, uid: web-a, controller: true}]
  spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}], nodeName: node}
  status: {phase: Running, containerStatuses: [{name: main, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}}]}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: pod-web-$N
    namespace: lab
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {kueue.x-k8s.io/job-uid: web-a-$N}
    ownerReferences: [{apiVersion: v1, kind: Pod, name: web-a-$N, uid: web-a-$N, controller: true}]
  spec:
    queueName: main
    podSets: [{name: main, count: 1, template: {spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}]}}}]
  status:
    admission: {clusterQueue: shared, podSetAssignments: [{name: main, flavors: {cpu: spot}, resourceUsage: {cpu: 1}}]}
    conditions:
    - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
    - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
