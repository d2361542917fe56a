# args: leaderworkerset/serve -n lab --now 2026-01-01T12:00:00Z
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve, namespace: lab}
spec:
  replicas: 3
  leaderWorkerTemplate: {size: 4, workerTemplate: {spec: {containers: [{name: main, image: example.com/app:1}]}}}
status:
  readyReplicas: 2
  conditions: [{type: Available, status: 'True', reason: AllGroupsReady}]
