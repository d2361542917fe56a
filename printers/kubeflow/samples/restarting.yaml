# A TFJob that is restarting after one of its workers failed.
apiVersion: kubeflow.org/v1
kind: TFJob
metadata: {name: ranker, namespace: ml, creationTimestamp: "2025-12-31T23:20:00Z"}
spec:
  runPolicy: {activeDeadlineSeconds: 7200}
  tfReplicaSpecs:
    PS:
      replicas: 1
      template: &pod {spec: {containers: [{name: tensorflow, image: "example.com/ranker:7"}]}}
    Worker: {replicas: 3, restartPolicy: ExitCode, template: *pod}
status:
  replicaStatuses: {PS: {active: 1}, Worker: {active: 2, failed: 1}}
  conditions:
    - {type: Created, status: "True", reason: TFJobCreated}
    - type: Restarting
      status: "True"
      reason: TFJobRestarting
      message: TFJob ranker is restarting because 1 Worker replica(s) failed.
