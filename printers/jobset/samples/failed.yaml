# A JobSet that has used up its restarts.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: pretrain, namespace: ml, creationTimestamp: "2025-12-31T18:00:00Z"}
spec:
  failurePolicy: {maxRestarts: 2}
  replicatedJobs:
    - name: workers
      replicas: 2
      template:
        spec:
          parallelism: 4
          template: {spec: {containers: [{name: main, image: "example.com/train:3"}]}}
status:
  restarts: 2
  terminalState: Failed
  replicatedJobsStatus: [{name: workers, active: 0, ready: 0, succeeded: 0, failed: 1}]
  conditions:
    - type: Failed
      status: "True"
      reason: ReachedMaxRestarts
      message: "jobset failed due to reaching max number of restarts (first failed job: pretrain-workers-1)"
