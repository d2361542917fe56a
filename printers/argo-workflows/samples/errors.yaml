# args: workflows
# Steps that fail in what Argo does around them, and a run that does not end.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: no-output, namespace: etl, uid: w1, creationTimestamp: "2025-12-31T23:00:00Z"}
spec: {entrypoint: main, arguments: {parameters: [{name: day, value: "2025-12-30"}]}}
status:
  phase: Error
  startedAt: "2025-12-31T23:00:00Z"
  finishedAt: "2025-12-31T23:01:00Z"
  message: "Error (exit code 64): failed to put file: Access Denied."
  nodes:
    no-output: {id: no-output, displayName: no-output, type: Pod, templateName: main, phase: Error, hostNodeName: n1, message: "Error (exit code 64): failed to put file: Access Denied.", startedAt: "2025-12-31T23:00:00Z", finishedAt: "2025-12-31T23:01:00Z"}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: bad-item, namespace: etl, uid: w2, creationTimestamp: "2025-12-31T23:00:00Z"}
spec: {entrypoint: main}
status:
  phase: Error
  startedAt: "2025-12-31T23:00:00Z"
  finishedAt: "2025-12-31T23:01:00Z"
  nodes:
    bad-item: {id: bad-item, displayName: bad-item, type: DAG, templateName: main, phase: Error, children: [bad-item-1], startedAt: "2025-12-31T23:00:00Z", finishedAt: "2025-12-31T23:01:00Z"}
    bad-item-1: {id: bad-item-1, displayName: list, type: Pod, templateName: list, phase: Succeeded, hostNodeName: n1, startedAt: "2025-12-31T23:00:00Z", finishedAt: "2025-12-31T23:00:50Z"}
    bad-item-2: {id: bad-item-2, displayName: load, type: Skipped, templateName: load, phase: Error, message: "withParam value could not be parsed as a JSON list: a b", startedAt: "2025-12-31T23:01:00Z", finishedAt: "2025-12-31T23:01:00Z"}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: never-ends, namespace: etl, uid: w3, creationTimestamp: "2025-12-29T00:00:00Z"}
spec: {entrypoint: main}
status:
  phase: Running
  startedAt: "2025-12-29T00:00:00Z"
  progress: 1/1
  nodes:
    never-ends: {id: never-ends, displayName: never-ends, type: Steps, templateName: main, phase: Running, startedAt: "2025-12-29T00:00:00Z"}
    never-ends-1: {id: never-ends-1, displayName: load, type: Pod, templateName: load, phase: Succeeded, hostNodeName: n1, startedAt: "2025-12-29T00:00:00Z", finishedAt: "2025-12-29T00:02:00Z"}
