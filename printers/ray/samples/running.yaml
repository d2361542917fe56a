# A RayJob that is running, and the RayCluster that was made for it.
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: embed, namespace: ml, uid: job, creationTimestamp: "2025-12-31T23:30:00Z"}
spec:
  entrypoint: python embed.py
  rayClusterSpec:
    headGroupSpec:
      template: &pod {spec: {containers: [{name: ray, image: "example.com/ray:2"}]}}
    workerGroupSpecs: [{groupName: cpu, replicas: 2, template: *pod}]
status:
  jobId: embed-k4
  jobStatus: RUNNING
  jobDeploymentStatus: Running
  rayClusterName: embed-x9
  dashboardURL: embed-x9-head-svc.ml.svc.cluster.local:8265
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: embed-x9
  namespace: ml
  creationTimestamp: "2025-12-31T23:31:00Z"
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: embed, uid: job, controller: true}]
spec:
  headGroupSpec:
    template: &pod {spec: {containers: [{name: ray, image: "example.com/ray:2"}]}}
  workerGroupSpecs: [{groupName: cpu, replicas: 2, template: *pod}]
status:
  state: ready
  readyWorkerReplicas: 2
  desiredWorkerReplicas: 2
  head: {serviceName: embed-x9-head-svc}
  conditions: [{type: HeadPodReady, status: "True", reason: HeadPodRunningAndReady}]
