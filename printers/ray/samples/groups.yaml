# args: rayclusters,rayjobs -n lab --now 2026-01-01T12:00:00Z
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: slices, namespace: lab}
spec:
  enableInTreeAutoscaling: true
  headGroupSpec: {template: {spec: {containers: [{name: head, image: example.com/ray:2}]}}}
  workerGroupSpecs:
    - {groupName: tpu, replicas: 3, numOfHosts: 2, minReplicas: 1, maxReplicas: 2147483647}
    - {groupName: spare, replicas: 5, suspend: true}
status: {state: ready, desiredWorkerReplicas: 6, readyWorkerReplicas: 6}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: short-handed, namespace: lab}
spec:
  rayClusterSpec: {headGroupSpec: {template: {spec: {containers: [{name: head, image: example.com/ray:2}]}}}}
status:
  jobDeploymentStatus: Running
  jobStatus: RUNNING
  rayClusterStatus: {state: ready, desiredWorkerReplicas: 4, readyWorkerReplicas: 1}
