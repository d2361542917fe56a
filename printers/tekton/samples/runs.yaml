# args: pipelineruns,taskruns
# What the recordings in tests/offline/operators/tekton lack: parallel, ignored, cancelled and skipped tasks, a Pod that
# is gone, and runs that nothing works on.
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: release, namespace: ci, uid: p1, creationTimestamp: "2025-12-31T23:40:00Z"}
spec: {pipelineRef: {resolver: git}, timeouts: {pipeline: 1h0m0s}}
status:
  startTime: "2025-12-31T23:40:00Z"
  conditions: [{type: Succeeded, status: Unknown, reason: PipelineRunStopping, message: "Tasks Completed: 2 (Failed: 2 (Ignored: 1), Cancelled 0), Incomplete: 2, Skipped: 2"}]
  pipelineSpec:
    tasks: [{name: lint}, {name: test}, {name: build}, {name: sign}, {name: deploy}]
    finally: [{name: notify}]
  skippedTasks: [{name: sign, reason: When Expressions evaluated to false}, {name: deploy, reason: PipelineRun was stopping}]
  childReferences:
    - {apiVersion: tekton.dev/v1, kind: TaskRun, name: release-lint, pipelineTaskName: lint}
    - {apiVersion: tekton.dev/v1, kind: TaskRun, name: release-test, pipelineTaskName: test}
    - {apiVersion: tekton.dev/v1, kind: TaskRun, name: release-build, pipelineTaskName: build}
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: release-lint, namespace: ci, uid: t1, creationTimestamp: "2025-12-31T23:40:02Z", labels: {tekton.dev/pipelineTask: lint}}
spec: {taskRef: {name: lint}}
status:
  podName: release-lint-pod
  startTime: "2025-12-31T23:40:02Z"
  completionTime: "2025-12-31T23:41:00Z"
  conditions: [{type: Succeeded, status: "False", reason: FailureIgnored, message: '"step-vet" exited with code 1: Error', lastTransitionTime: "2025-12-31T23:41:00Z"}]
  steps: [{name: vet, container: step-vet, terminationReason: Error, terminated: {exitCode: 1, reason: Error, startedAt: "2025-12-31T23:40:10Z", finishedAt: "2025-12-31T23:40:58Z"}}]
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: release-test, namespace: ci, uid: t2, creationTimestamp: "2025-12-31T23:40:01Z", labels: {tekton.dev/pipelineTask: test}}
spec: {taskRef: {name: go-test}, retries: 1}
status:
  podName: release-test-pod-retry1
  startTime: "2025-12-31T23:45:00Z"
  completionTime: "2025-12-31T23:50:00Z"
  conditions: [{type: Succeeded, status: "False", reason: StepFailed, message: '"step-unit" exited with code 2: Error', lastTransitionTime: "2025-12-31T23:50:00Z"}]
  retriesStatus: [{podName: release-test-pod}]
  steps:
    - {name: cache, container: step-cache, terminationReason: Continued, terminated: {exitCode: 7, reason: Completed, startedAt: "2025-12-31T23:45:05Z", finishedAt: "2025-12-31T23:45:06Z"}}
    - {name: unit, container: step-unit, terminationReason: Error, terminated: {exitCode: 2, reason: Error, startedAt: "2025-12-31T23:45:06Z", finishedAt: "2025-12-31T23:49:58Z"}}
    - {name: report, container: step-report, terminationReason: Skipped, terminated: {exitCode: 1, reason: Error, startedAt: "2025-12-31T23:49:58Z", finishedAt: "2025-12-31T23:49:58Z"}}
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: release-build, namespace: ci, uid: t3, creationTimestamp: "2025-12-31T23:40:03Z", labels: {tekton.dev/pipelineTask: build}}
spec: {taskRef: {name: image}, timeout: 1h0m0s}
status:
  podName: release-build-pod
  startTime: "2025-12-31T23:40:03Z"
  conditions: [{type: Succeeded, status: Unknown, reason: Running, message: Not all Steps in the Task have finished executing}]
  steps:
    - {name: compile, container: step-compile, running: {startedAt: "2025-12-31T23:40:10Z"}}
    - {name: push, container: step-push, running: {startedAt: "2025-12-31T23:40:10Z"}}
---
{apiVersion: v1, kind: Pod, metadata: {name: release-test-pod-retry1, namespace: ci}, spec: {containers: [{name: step-unit}]}, status: {phase: Failed}}
---
apiVersion: v1
kind: Pod
metadata: {name: release-build-pod, namespace: ci}
spec: {containers: [{name: step-compile}, {name: step-push}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: held, namespace: ci, uid: p2, creationTimestamp: "2025-12-31T20:00:00Z"}
spec: {pipelineRef: {name: ship}, status: PipelineRunPending}
status: {conditions: [{type: Succeeded, status: Unknown, reason: PipelineRunPending, message: PipelineRun "held" is pending}]}
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: unseen, namespace: ci, uid: p3, creationTimestamp: "2025-12-31T20:00:00Z"}
spec: {pipelineRef: {name: ship}}
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: forgotten, namespace: ci, uid: t4, creationTimestamp: "2025-12-30T00:00:00Z"}
spec: {taskRef: {name: image}, timeout: 1h0m0s}
status:
  startTime: "2025-12-30T00:00:00Z"
  conditions: [{type: Succeeded, status: Unknown, reason: Running, message: Not all Steps in the Task have finished executing}]
  steps: [{name: compile, container: step-compile, running: {startedAt: "2025-12-30T00:00:10Z"}}]
