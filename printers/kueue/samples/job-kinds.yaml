# Each kind of job by itself, with no Workload: what its Printer says.
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly, namespace: lab, uid: cron}
spec:
  schedule: "0 2 * * *"
  timeZone: Europe/Oslo
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template: {spec: {containers: [{name: main, image: "example.com/app:1"}]}}
status: {lastScheduleTime: "2025-12-31T01:00:00Z"}
---
apiVersion: v1
kind: List
items:
  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: nightly-1
      namespace: lab
      uid: job
      creationTimestamp: "2025-12-31T01:00:00Z"
      ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: nightly, uid: cron, controller: true}]
    spec:
      completions: 5
      parallelism: 2
      backoffLimit: 1
      activeDeadlineSeconds: 5400
      template: &pod {spec: {containers: [{name: main, image: "example.com/app:1"}]}}
    status:
      succeeded: 3
      failed: 2
      conditions: [{type: Failed, status: "True", message: Job has reached the specified backoff limit}]
  - apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata: {name: sweep, namespace: lab}
    spec:
      failurePolicy: {maxRestarts: 3}
      replicatedJobs:
        - {name: driver, template: {spec: {template: *pod}}}
        - {name: workers, replicas: 2, template: {spec: {parallelism: 4, template: *pod}}}
    status:
      restarts: 1
      replicatedJobsStatus: [{name: driver, active: 1, ready: 1}, {name: workers, active: 2, ready: 1}]
  - apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
    metadata: {name: solver, namespace: lab}
    spec:
      runPolicy: {suspend: true}
      mpiReplicaSpecs: {Launcher: {template: *pod}, Worker: {replicas: 4, template: *pod}}
  - apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: tune, namespace: lab}
    spec:
      pytorchReplicaSpecs: {Master: {replicas: 1, template: *pod}, Worker: {replicas: 3, template: *pod}}
    status:
      conditions: [{type: Created, status: "True"}, {type: Running, status: "True"}]
      replicaStatuses: {Master: {active: 1}, Worker: {active: 3}}
  - apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    metadata: {name: finetune, namespace: lab}
    spec:
      runtimeRef: {name: torch-distributed}
      trainer: {numNodes: 2, image: "example.com/trainer:2"}
    status:
      conditions: [{type: Complete, status: "True", message: jobset completed successfully}]
      jobsStatus: [{name: node, active: 0, ready: 0, succeeded: 1}]
  - apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: shared, namespace: lab}
    spec: &ray
      enableInTreeAutoscaling: true
      headGroupSpec: {template: *pod}
      workerGroupSpecs: [{groupName: gpu, replicas: 3, minReplicas: 1, maxReplicas: 8, template: *pod}]
    status: {state: ready, readyWorkerReplicas: 2, desiredWorkerReplicas: 3, head: {serviceName: shared-head-svc}}
  - apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: score, namespace: lab}
    spec: {entrypoint: python score.py, rayClusterSpec: *ray}
    status:
      jobId: score-x7
      jobStatus: FAILED
      jobDeploymentStatus: Failed
      reason: AppFailed
      message: "Job entrypoint command failed\nwith exit code 1"
      rayClusterName: score-abcde
  - apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata: {name: serve, namespace: lab}
    spec: {replicas: 2, leaderWorkerTemplate: {size: 4, workerTemplate: *pod}}
    status: {readyReplicas: 2, conditions: [{type: Available, status: "True"}]}
