# args: analysisruns,rollouts --show-events=false
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata: {name: passed, namespace: web}
spec:
  metrics: [{name: latency, successCondition: result < 300}]
status:
  phase: Successful
  metricResults: [{name: latency, phase: Failed, dryRun: true, failed: 1, measurements: [{phase: Failed, value: "900"}]}]
---
# Only the metric that counts explains the failure.
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata: {name: failed, namespace: web}
spec:
  metrics: [{name: latency, successCondition: result < 300}, {name: errors, successCondition: result < 1}]
status:
  phase: Failed
  metricResults:
    - {name: latency, phase: Failed, dryRun: true, failed: 1, measurements: [{phase: Failed, value: "900"}]}
    - {name: errors, phase: Failed, failed: 1, measurements: [{phase: Failed, value: "4"}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: overslept, namespace: web}
spec: {strategy: {canary: {steps: [{setWeight: 20}, {pause: {duration: 600}}]}}}
status:
  phase: Paused
  currentPodHash: new
  stableRS: old
  currentStepIndex: 1
  pauseConditions: [{reason: CanaryPauseStep, startTime: "2025-12-31T20:00:00Z"}]
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: promoted, namespace: web}
spec: {strategy: {canary: {steps: [{setWeight: 20}, {pause: {}}]}}}
status: {phase: Paused, controllerPause: true, currentPodHash: new, stableRS: old, currentStepIndex: 1}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: unrouted, namespace: web, uid: unrouted}
spec: {strategy: {canary: {steps: [{setWeight: 20}]}}}
status: {phase: Progressing, message: more replicas need to be updated, currentPodHash: new, stableRS: old, currentStepIndex: 0}
---
apiVersion: v1
kind: Event
metadata: {name: unrouted.1, namespace: web}
involvedObject: {kind: Rollout, name: unrouted, uid: unrouted}
type: Warning
reason: TrafficRoutingError
message: HTTP Route 'primary' is not found in the defined Virtual Service.
count: 30
lastTimestamp: "2025-12-31T23:59:00Z"
