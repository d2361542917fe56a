# args: vcjob
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: well, namespace: ml, uid: well}
spec:
  queue: research
  minAvailable: 2
  policies: [{event: PodEvicted, action: RestartJob}]
  tasks:
    - name: worker
      replicas: 2
      template: {spec: {containers: [{image: "train:1", resources: {requests: {cpu: 4}, limits: {nvidia.com/gpu: 1}}}]}}
status: {state: {phase: Running}, running: 2, taskStatusCount: {worker: {phase: {Running: 2}}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: stuck, namespace: ml, uid: stuck}
spec:
  queue: research
  minAvailable: 2
  policies: [{event: PodEvicted, action: RestartJob}]
  tasks:
    - name: worker
      replicas: 2
      template: {spec: {containers: [{image: "train:1", resources: {requests: {cpu: 4}, limits: {nvidia.com/gpu: 1}}}]}}
status: {state: {phase: Pending}, pending: 2}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: lost, namespace: ml, uid: lost}
spec:
  queue: research
  minAvailable: 2
  policies: [{event: PodEvicted, action: RestartJob}]
  tasks:
    - name: worker
      replicas: 2
      template: {spec: {containers: [{image: "train:1", resources: {requests: {cpu: 4}, limits: {nvidia.com/gpu: 1}}}]}}
status: {state: {phase: Failed}, failed: 2, retryCount: 3}
---
apiVersion: v1
kind: Pod
metadata:
  name: stuck-worker-0
  namespace: ml
  labels: {volcano.sh/job-name: stuck}
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: stuck, uid: stuck}]
status:
  phase: Pending
  containerStatuses: [{name: main, image: "train:1", state: {waiting: {reason: ImagePullBackOff, message: 'Back-off pulling "train:1"'}}}]
