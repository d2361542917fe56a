# A LeaderWorkerSet that is still available while it rolls out a change.
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: chat, namespace: ml, creationTimestamp: "2025-12-20T00:00:00Z"}
spec:
  replicas: 3
  leaderWorkerTemplate:
    size: 2
    leaderTemplate: {spec: {containers: [{name: leader, image: "example.com/router:5"}]}}
    workerTemplate: {spec: {containers: [{name: worker, image: "example.com/model:5"}]}}
status:
  replicas: 3
  readyReplicas: 2
  updatedReplicas: 1
  conditions:
    - {type: Available, status: "True", reason: AllGroupsReady}
    - {type: UpdateInProgress, status: "True", reason: GroupsUpdating}
