# args: taskruns,pipelineruns
# Runs that were ended from outside: by a timeout, by an eviction and by a person.
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: slow, namespace: ci, uid: t1, creationTimestamp: "2025-12-31T22:00:00Z"}
spec: {taskRef: {name: e2e}, timeout: 1h0m0s, params: [{name: revision, value: 4f2a9c1}, {name: db-password, value: two words}, {name: flags, value: [-v, -race]}]}
status:
  podName: slow-pod
  startTime: "2025-12-31T22:00:00Z"
  completionTime: "2025-12-31T23:00:00Z"
  conditions: [{type: Succeeded, status: "False", reason: TaskRunTimeout, message: TaskRun "slow" failed to finish within "1h0m0s", lastTransitionTime: "2025-12-31T23:00:00Z"}]
  steps:
    - {name: clone, container: step-clone, terminationReason: Completed, terminated: {exitCode: 0, reason: Completed, startedAt: "2025-12-31T22:00:05Z", finishedAt: "2025-12-31T22:00:09Z"}}
    - {name: test, container: step-test, terminationReason: TaskRunTimeout, terminated: {exitCode: 1, reason: TaskRunTimeout, startedAt: "2025-12-31T22:00:05Z", finishedAt: "2025-12-31T23:00:00Z"}}
    - {name: report, container: step-report, terminationReason: TaskRunTimeout, terminated: {exitCode: 1, reason: TaskRunTimeout, startedAt: "2025-12-31T22:00:05Z", finishedAt: "2025-12-31T23:00:00Z"}}
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: evicted, namespace: ci, uid: t2, creationTimestamp: "2025-12-31T23:00:00Z"}
spec: {taskRef: {name: image}}
status:
  podName: evicted-pod
  startTime: "2025-12-31T23:00:00Z"
  completionTime: "2025-12-31T23:10:00Z"
  conditions: [{type: Succeeded, status: "False", reason: Failed, message: "The node was low on resource: ephemeral-storage.", lastTransitionTime: "2025-12-31T23:10:00Z"}]
  steps: [{name: build, container: step-build, terminationReason: Error, terminated: {exitCode: 137, reason: Error, startedAt: "2025-12-31T23:00:05Z", finishedAt: "2025-12-31T23:10:00Z"}}]
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: called-off, namespace: ci, uid: p1, creationTimestamp: "2025-12-31T23:00:00Z"}
spec: {pipelineRef: {name: ship}, status: Cancelled}
status:
  startTime: "2025-12-31T23:00:00Z"
  completionTime: "2025-12-31T23:02:00Z"
  conditions: [{type: Succeeded, status: "False", reason: Cancelled, message: PipelineRun "called-off" was cancelled, lastTransitionTime: "2025-12-31T23:02:00Z"}]
