apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: small, namespace: ml, uid: small}
spec:
  queue: research
  minAvailable: 2
  policies: [{event: PodEvicted, action: RestartJob}]
  tasks:
    - name: worker
      replicas: 2
      template: {spec: {containers: [{image: "train:1", resources: {requests: {cpu: 4}, limits: {nvidia.com/gpu: 1}}}]}}
status: {state: {phase: Pending, lastTransitionTime: "2025-12-31T23:00:00Z"}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: small
  namespace: ml
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: small, uid: small}]
spec: {queue: research, minMember: 2, minResources: {cpu: "8", nvidia.com/gpu: "2"}}
status:
  phase: Pending
  conditions: [{type: Unschedulable, status: "True", reason: NotEnoughResources, message: 2/2 tasks in gang unschedulable}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: huge, namespace: ml, uid: huge}
spec:
  queue: research
  minAvailable: 2
  policies: [{event: PodEvicted, action: RestartJob}]
  tasks:
    - name: worker
      replicas: 2
      template: {spec: {containers: [{image: "train:1", resources: {requests: {cpu: 4}, limits: {nvidia.com/gpu: 8}}}]}}
status: {state: {phase: Pending, lastTransitionTime: "2025-12-31T23:00:00Z"}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: huge
  namespace: ml
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: huge, uid: huge}]
spec: {queue: research, minMember: 2, minResources: {cpu: "8", nvidia.com/gpu: "16"}}
status:
  phase: Pending
  conditions: [{type: Unschedulable, status: "True", reason: NotEnoughResources, message: 2/2 tasks in gang unschedulable}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: late, namespace: ml, uid: late}
spec:
  queue: retired
  minAvailable: 2
  policies: [{event: PodEvicted, action: RestartJob}]
  tasks:
    - name: worker
      replicas: 2
      template: {spec: {containers: [{image: "train:1", resources: {requests: {cpu: 4}, limits: {nvidia.com/gpu: 1}}}]}}
status: {state: {phase: Pending, lastTransitionTime: "2025-12-31T23:00:00Z"}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec: {weight: 2, capability: {cpu: "64", nvidia.com/gpu: "8"}, guarantee: {resource: {cpu: "16"}}}
status: {state: Open, running: 3, pending: 2, allocated: {cpu: "40", memory: 96Gi, nvidia.com/gpu: "8"}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: retired}
spec: {weight: 1}
status: {state: Closed}
